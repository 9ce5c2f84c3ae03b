/* Tells who multiplies. GMP's own long products take scratch from its allocator, and ours do not.
 */
#ifndef TESTS_LIBDOT_GMP_WATCH_H
#define TESTS_LIBDOT_GMP_WATCH_H

#include <gmp.h>
#include <stdbool.h>
#include <stdlib.h>

static _Thread_local size_t gmp_allocations;

static inline void *allocate_counted(size_t bytes) {
    gmp_allocations++;
    return malloc(bytes);
}

/* Before any thread starts. */
static inline void watch_gmp(void) {
    mp_set_memory_functions(allocate_counted, NULL, NULL);
}

/* Goes through mpz, so that it is GMP that calls the product. */
static inline bool libdot_is_under_gmp(void) {
    enum { BITS = 64 * 12000 };
    mpz_t a, square;
    mpz_init2(a, BITS + 64);
    mpz_init2(square, 2 * BITS + 256);
    mpz_setbit(a, BITS);
    mpz_sub_ui(a, a, 3);
    const size_t before = gmp_allocations;
    mpz_mul(square, a, a);
    const bool is_ours = gmp_allocations == before;
    mpz_clears(a, square, NULL);
    return is_ours;
}

#endif
