/* A number's buffer: how it grows, shrinks and changes hands. */
#include "base/memory.h"
#include "integer/internal.h"

#include <string.h>

enum { VECTOR_LIMBS = 8, LONGEST_DISCARD_KEPT = 1 << 14 };

/* Copying the whole structure would stall on the fields that were just written one by one. The
 * volatile keeps the compiler from joining the loads. */
static inline void assign(big *r, const volatile big *a) {
    r->limbs = a->limbs;
    r->size = a->size;
    r->room = a->room;
    r->negative = a->negative;
}

void big_free(big *a) {
    if (a->room > 0)
        mem_free(a->limbs);
    *a = (big){0};
}

void big_release(arith *ar, big *a) {
    if (a->room > 0 && ar->caches != NULL)
        shelf_put(&ar->caches->idle, (buffer){a->limbs, a->room});
    else if (a->room > 0)
        mem_free(a->limbs);
    *a = (big){0};
}

void big_discard(arith *ar, big *a) {
    if (a->room > LONGEST_DISCARD_KEPT)
        big_free(a);
    else
        big_release(ar, a);
}

/* An idle buffer of at least `least` limbs, or else a new one of `wanted`, or none. */
static buffer find_buffer(arith *ar, size_t least, size_t wanted) {
    if (ar->caches != NULL) {
        const buffer idle = shelf_take(&ar->caches->idle, least);
        if (idle.room > 0)
            return idle;
    }
    const size_t room = (wanted + VECTOR_LIMBS - 1) / VECTOR_LIMBS * VECTOR_LIMBS;
    if (!fault_unless_fits(&ar->fault, (double)least * sizeof(dot_limb), "the result"))
        return (buffer){0};
    dot_limb *const limbs = mem_aligned(room * sizeof(dot_limb));
    if (limbs != NULL)
        return (buffer){limbs, room};
    fault_no_memory(&ar->fault);
    return (buffer){0};
}

/* A number that creeps up gets half as much again, so that it moves only now and then. */
bool big_open_successor(arith *ar, big *fresh, const big *r, size_t limbs) {
    assert(limbs > 0);
    if (!arith_need_caches(ar))
        return false;
    const size_t wanted = greatest_size(limbs + limbs / 32, r->room + r->room / 2);
    const buffer found = find_buffer(ar, limbs, wanted);
    *fresh = (big){.limbs = found.limbs, .room = found.room};
    return found.room > 0;
}

bool big_adopt_successor(arith *ar, big *r, const big *fresh) {
    big_discard(ar, r);
    assign(r, fresh);
    return true;
}

bool big_replace_buffer(arith *ar, big *r, size_t limbs) {
    big fresh;
    return big_open_successor(ar, &fresh, r, limbs) && big_adopt_successor(ar, r, &fresh);
}

static void copy_into_room(big *r, const big *a) {
    assert(a->size <= r->room);
    if (a->size > 0 && r->limbs != a->limbs)
        memmove(r->limbs, a->limbs, a->size * sizeof(dot_limb));
    r->size = a->size;
    r->negative = a->negative;
}

static bool copy_into_new_room(arith *ar, big *r, const big *a, size_t limbs) {
    big fresh;
    if (!big_open_successor(ar, &fresh, r, limbs))
        return false;
    copy_into_room(&fresh, a);
    return big_adopt_successor(ar, r, &fresh);
}

bool big_move_to_snug_buffer(arith *ar, big *r) {
    const size_t limbs = r->size + 1;
    const buffer found = find_buffer(ar, limbs, limbs);
    if (found.room == 0)
        return true; /* the value is right where it is */
    big snug = {.limbs = found.limbs, .room = found.room};
    copy_into_room(&snug, r);
    big_release(ar, r);
    *r = snug;
    return true;
}

bool big_reserve(arith *ar, big *r, size_t limbs) {
    return limbs <= r->room || copy_into_new_room(ar, r, r, greatest_size(limbs, r->size));
}

bool big_copy(arith *ar, big *r, const big *a) {
    assert(big_is_normal(a));
    if (a->size > r->room)
        return copy_into_new_room(ar, r, a, a->size);
    copy_into_room(r, a);
    return big_tighten(ar, r);
}

bool big_set_limb(arith *ar, big *r, dot_limb value) {
    const big source = big_view(&value, 1, false);
    return big_copy(ar, r, &source);
}

bool big_set_mpz(arith *ar, big *r, mpz_srcptr a) {
    const big source = big_view(mpz_limbs_read(a), mpz_size(a), mpz_sgn(a) < 0);
    return big_copy(ar, r, &source);
}

bool big_deliver(arith *ar, big *r, big *work, bool succeeded) {
    if (!succeeded || r == NULL) {
        big_release(ar, work);
        return succeeded;
    }
    assert(r != work && big_is_normal(work));
    assert(work->room > 0 || work->size == 0);
    big_release(ar, r);
    assign(r, work);
    *work = (big){0};
    return big_tighten(ar, r);
}
