/* The functions that GMP builds all its long algorithms on, under GMP's names. Each hands a short
 * call straight on, and keeps the rest out of line, so that a short call saves no register. */
#include "config.h"
#include "libdot-gmp/own.h"
#include "libdot-gmp/product.h"
#include "libdot-gmp/thresholds.h"

#include <string.h>

#if defined GMP_IS_WRAPPED && !defined DOT_GMP_STANDALONE
#define ENTRY(name) __wrap___gmpn_##name
#else
#define ENTRY(name) __gmpn_##name
#endif

#define DECLARATION(name) __attribute__((used, visibility("default"))) dot_gmp_##name ENTRY(name);
DOT_GMP_FUNCTIONS(DECLARATION) /* NOLINT(readability-redundant-declaration) */

#define OUT_OF_LINE static __attribute__((noinline))

_Static_assert(GMP_NUMB_BITS == 64, "GMP's limbs are libdot's");

/* Before adding a version, read every caller in it of the three internal functions of own.h, and
 * run its own tests under libdot-gmp.so. */
static bool is_checked_version(const char *version) {
    return strcmp(version, "6.2.1") == 0 || strcmp(version, "6.3.0") == 0;
}

static bool gmp_is_checked(void) {
    static enum { UNKNOWN, CHECKED, UNCHECKED } verdict;
    if (__atomic_load_n(&verdict, __ATOMIC_RELAXED) == UNKNOWN)
        __atomic_store_n(&verdict, is_checked_version(dot_gmp_version()) ? CHECKED : UNCHECKED,
                         __ATOMIC_RELAXED);
    return __atomic_load_n(&verdict, __ATOMIC_RELAXED) == CHECKED;
}

/* NOLINTNEXTLINE(readability-non-const-parameter): r is written through the product */
static bool by_libdot(dot_gmp_kind kind, mp_ptr r, mp_size_t rn, mp_srcptr a, mp_size_t an,
                      mp_srcptr b, mp_size_t bn) {
    const dot_gmp_product p = {kind, r, a, b, (size_t)rn, (size_t)an, (size_t)bn};
    return gmp_is_checked() && dot_gmp_run(&p);
}

OUT_OF_LINE mp_limb_t long_mul(mp_ptr r, mp_srcptr a, mp_size_t an, mp_srcptr b, mp_size_t bn) {
    return by_libdot(DOT_GMP_WHOLE, r, an + bn, a, an, b, bn) ? r[an + bn - 1]
                                                              : DOT_GMP_OWN(mul)(r, a, an, b, bn);
}

mp_limb_t ENTRY(mul)(mp_ptr r, mp_srcptr a, mp_size_t an, mp_srcptr b, mp_size_t bn) {
    if (__builtin_expect(bn < DOT_GMP_SHORTER_LIMBS, 1) || an < DOT_GMP_MUL_LIMBS)
        return DOT_GMP_OWN(mul)(r, a, an, b, bn);
    return long_mul(r, a, an, b, bn);
}

OUT_OF_LINE void long_mul_n(mp_ptr r, mp_srcptr a, mp_srcptr b, mp_size_t n) {
    if (!by_libdot(DOT_GMP_WHOLE, r, 2 * n, a, n, b, n))
        DOT_GMP_OWN(mul_n)(r, a, b, n);
}

void ENTRY(mul_n)(mp_ptr r, mp_srcptr a, mp_srcptr b, mp_size_t n) {
    if (__builtin_expect(n < DOT_GMP_MUL_LIMBS, 1))
        DOT_GMP_OWN(mul_n)(r, a, b, n);
    else
        long_mul_n(r, a, b, n);
}

OUT_OF_LINE void long_sqr(mp_ptr r, mp_srcptr a, mp_size_t n) {
    if (!by_libdot(DOT_GMP_WHOLE, r, 2 * n, a, n, a, n))
        DOT_GMP_OWN(sqr)(r, a, n);
}

void ENTRY(sqr)(mp_ptr r, mp_srcptr a, mp_size_t n) {
    if (__builtin_expect(n < DOT_GMP_SQR_LIMBS, 1))
        DOT_GMP_OWN(sqr)(r, a, n);
    else
        long_sqr(r, a, n);
}

OUT_OF_LINE void long_mullo_n(mp_ptr r, mp_srcptr a, mp_srcptr b, mp_size_t n) {
    if (!by_libdot(DOT_GMP_LOW, r, n, a, n, b, n))
        DOT_GMP_OWN(mullo_n)(r, a, b, n);
}

void ENTRY(mullo_n)(mp_ptr r, mp_srcptr a, mp_srcptr b, mp_size_t n) {
    if (__builtin_expect(n < DOT_GMP_LOW_LIMBS, 1))
        DOT_GMP_OWN(mullo_n)(r, a, b, n);
    else
        long_mullo_n(r, a, b, n);
}

/* A product that does not wrap has room for only its own an + bn limbs. */
void ENTRY(mulmod_bnm1)(mp_ptr r, mp_size_t rn, mp_srcptr a, mp_size_t an, mp_srcptr b,
                        mp_size_t bn, mp_ptr scratch) {
    const bool wraps = an + bn > rn;
    if (rn < DOT_GMP_WRAP_LIMBS ||
        !by_libdot(wraps ? DOT_GMP_WRAPPED : DOT_GMP_WHOLE, r, wraps ? rn : an + bn, a, an, b, bn))
        DOT_GMP_OWN(mulmod_bnm1)(r, rn, a, an, b, bn, scratch);
}

/* GMP's own wrapped product is right for any size, so it can still step in for a size of ours. */
mp_size_t ENTRY(mulmod_bnm1_next_size)(mp_size_t n) {
    const dot_ctx *engine = n >= DOT_GMP_WRAP_LIMBS && gmp_is_checked() ? dot_gmp_engine() : NULL;
    return engine != NULL ? (mp_size_t)dot_wrap_size(engine, (size_t)n)
                          : DOT_GMP_OWN(mulmod_bnm1_next_size)(n);
}
