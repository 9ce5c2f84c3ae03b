/* GMP's own functions, found among the loaded objects when first called. RTLD_NEXT would miss a GMP
 * that came with a plug-in, as Python's does, and linking one would displace the host's choice. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier) */
#include "libdot-gmp/own.h"
#include "libdot-gmp/shelter.h"

#include <dlfcn.h>
#include <limits.h>
#include <link.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

/* Asks for the path of an object that was loaded after this one. In earlier objects, GMP's names
 * may lead back here. */
typedef struct object_query {
    size_t to_skip;
    bool is_past_ours;
    char path[PATH_MAX];
} object_query;

static bool holds(const struct dl_phdr_info *object, const void *address) {
    for (size_t i = 0; i < object->dlpi_phnum; i++) {
        const uintptr_t start = object->dlpi_addr + object->dlpi_phdr[i].p_vaddr;
        if (object->dlpi_phdr[i].p_type == PT_LOAD &&
            (uintptr_t)address - start < object->dlpi_phdr[i].p_memsz)
            return true;
    }
    return false;
}

/* Only copies: the loader holds a lock here that dlopen must not wait under. */
static int copy_path(struct dl_phdr_info *object, size_t size, void *argument) {
    (void)size;
    object_query *query = argument;
    if (!query->is_past_ours) {
        query->is_past_ours = holds(object, &dot_gmp_own);
        return 0;
    }
    if (query->to_skip-- > 0)
        return 0;
    snprintf(query->path, sizeof query->path, "%s", object->dlpi_name);
    return 1;
}

static bool is_in_this_object(const void *address) {
    Dl_info theirs, ours;
    return dladdr(address, &theirs) != 0 && dladdr(&dot_gmp_own, &ours) != 0 &&
           theirs.dli_fbase == ours.dli_fbase;
}

/* The symbol as that object and its dependencies define it, unless it is ours. An object that has
 * it is left open, so that the host cannot unload it. */
static void *find_in(const char *path, int flags, const char *symbol) {
    void *object = dlopen(path, RTLD_LAZY | flags);
    if (object == NULL)
        return NULL;
    void *address = dlsym(object, symbol);
    if (address != NULL && !is_in_this_object(address))
        return address;
    dlclose(object);
    return NULL;
}

/* NULL if there is none. Takes no lock of its own, since its caller may be a constructor that holds
 * the loader's. */
static void *find(const char *symbol) {
    dot_gmp_shelter shelter;
    dot_gmp_enter_shelter(&shelter);
    void *address = NULL;
    for (size_t i = 0; address == NULL; i++) {
        object_query query = {.to_skip = i};
        if (dl_iterate_phdr(copy_path, &query) == 0)
            break;
        address = find_in(query.path, RTLD_NOLOAD, symbol);
    }
    /* A linker leaves GMP out of a program that calls only the functions that we define. */
    if (address == NULL)
        address = find_in("libgmp.so.10", 0, symbol);
    dlerror(); /* The host must not take our misses for its own. */
    dot_gmp_leave_shelter(&shelter);
    return address;
}

const char *dot_gmp_version(void) {
    const char *const *version = find("__gmp_version");
    return version != NULL ? *version : "";
}

static void *find_function(const char *symbol) {
    void *address = find(symbol);
    if (address == NULL) {
        fprintf(stderr, "libdot-gmp: %s was called, and there is no GMP\n", symbol);
        abort();
    }
    return address;
}

#define FOUND(name)                                                                        \
    (__atomic_store_n(&dot_gmp_own.name, (dot_gmp_##name *)find_function("__gmpn_" #name), \
                      __ATOMIC_RELEASE),                                                   \
     DOT_GMP_OWN(name))

static mp_limb_t first_mul(mp_ptr r, mp_srcptr a, mp_size_t an, mp_srcptr b, mp_size_t bn) {
    return FOUND(mul)(r, a, an, b, bn);
}

static void first_mul_n(mp_ptr r, mp_srcptr a, mp_srcptr b, mp_size_t n) {
    FOUND(mul_n)(r, a, b, n);
}

static void first_sqr(mp_ptr r, mp_srcptr a, mp_size_t n) {
    FOUND(sqr)(r, a, n);
}

static void first_mullo_n(mp_ptr r, mp_srcptr a, mp_srcptr b, mp_size_t n) {
    FOUND(mullo_n)(r, a, b, n);
}

static void first_mulmod_bnm1(mp_ptr r, mp_size_t rn, mp_srcptr a, mp_size_t an, mp_srcptr b,
                              mp_size_t bn, mp_ptr scratch) {
    FOUND(mulmod_bnm1)(r, rn, a, an, b, bn, scratch);
}

static mp_size_t first_mulmod_bnm1_next_size(mp_size_t n) {
    return FOUND(mulmod_bnm1_next_size)(n);
}

#define INITIALIZER(name) .name = first_##name,
dot_gmp_functions dot_gmp_own = {DOT_GMP_FUNCTIONS(INITIALIZER)};
