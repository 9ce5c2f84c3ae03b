#include "scarcity.h"

#include "base/memory.h"

#include <errno.h>
#include <pthread.h>

ration memory_ration, thread_ration;
_Atomic int64_t live_blocks;

static bool grants(ration *r) {
    const uint64_t request = ++r->requests;
    const bool is_struck = r->first_refused != 0 && (r->stays_out ? request >= r->first_refused
                                                                  : request == r->first_refused);
    if (is_struck && r->cancels != NULL)
        *r->cancels = 1;
    return !is_struck || r->cancels != NULL;
}

static void *counted(void *block) {
    live_blocks += block != NULL;
    return block;
}

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker's names */
void *__real_mem_alloc(size_t bytes);
void *__real_mem_zeroed(size_t count, size_t each);
void *__real_mem_aligned(size_t bytes);
bool __real_mem_grow(void *array, size_t *room, size_t count, size_t each);
void __real_mem_free(void *block);
int __real_pthread_create(pthread_t *thread, const pthread_attr_t *how, void *(*work)(void *),
                          void *argument);

void *__wrap_mem_alloc(size_t bytes) {
    return grants(&memory_ration) ? counted(__real_mem_alloc(bytes)) : NULL;
}

void *__wrap_mem_zeroed(size_t count, size_t each) {
    return grants(&memory_ration) ? counted(__real_mem_zeroed(count, each)) : NULL;
}

void *__wrap_mem_aligned(size_t bytes) {
    return grants(&memory_ration) ? counted(__real_mem_aligned(bytes)) : NULL;
}

bool __wrap_mem_grow(void *array, size_t *room, size_t count, size_t each) {
    if (count <= *room)
        return true;
    const bool is_new = *room == 0;
    const bool grown = grants(&memory_ration) && __real_mem_grow(array, room, count, each);
    live_blocks += grown && is_new;
    return grown;
}

void __wrap_mem_free(void *block) {
    live_blocks -= block != NULL;
    __real_mem_free(block);
}

int __wrap_pthread_create(pthread_t *thread, const pthread_attr_t *how, void *(*work)(void *),
                          void *argument) {
    return grants(&thread_ration) ? __real_pthread_create(thread, how, work, argument) : EAGAIN;
}
/* NOLINTEND(bugprone-reserved-identifier) */
