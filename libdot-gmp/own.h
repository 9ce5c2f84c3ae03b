/* GMP's own code for the functions that entries.c replaces. linked.c has the linker name it, and
 * loaded.c looks for it in the running process. */
#ifndef DOT_GMP_OWN_H
#define DOT_GMP_OWN_H

#include <gmp.h>
#include <stdbool.h>

/* Each is named without its prefix, mpn_ in source and __gmpn_ in objects. */
#define DOT_GMP_FUNCTIONS(X) \
    X(mul) X(mul_n) X(sqr) X(mullo_n) X(mulmod_bnm1) X(mulmod_bnm1_next_size)

typedef mp_limb_t dot_gmp_mul(mp_ptr r, mp_srcptr a, mp_size_t an, mp_srcptr b, mp_size_t bn);
typedef void dot_gmp_mul_n(mp_ptr r, mp_srcptr a, mp_srcptr b, mp_size_t n);
typedef void dot_gmp_sqr(mp_ptr r, mp_srcptr a, mp_size_t n);

/* These three are internal to GMP, and gmp.h does not declare them. */
typedef void dot_gmp_mullo_n(mp_ptr r, mp_srcptr a, mp_srcptr b, mp_size_t n);
typedef void dot_gmp_mulmod_bnm1(mp_ptr r, mp_size_t rn, mp_srcptr a, mp_size_t an, mp_srcptr b,
                                 mp_size_t bn, mp_ptr scratch);
typedef mp_size_t dot_gmp_mulmod_bnm1_next_size(mp_size_t n);

typedef struct dot_gmp_functions {
#define DOT_GMP_FIELD(name) dot_gmp_##name *name;
    DOT_GMP_FUNCTIONS(DOT_GMP_FIELD)
#undef DOT_GMP_FIELD
} dot_gmp_functions;

/* Safe to call at any time: a function that is not yet found finds itself first. */
#define DOT_GMP_OWN(name) __atomic_load_n(&dot_gmp_own.name, __ATOMIC_ACQUIRE)
extern __attribute__((visibility("hidden"))) dot_gmp_functions dot_gmp_own;

/* The version of that GMP, such as "6.2.1"; empty if it does not say. */
const char *dot_gmp_version(void);

#endif
