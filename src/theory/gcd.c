/* Euclid's algorithm, by GMP's half-gcd, which spends its time in products. */
#include "theory/gcd.h"

#include "integer/isolate.h"
#include "integer/limbs.h"
#include "theory/modular.h"

/* GMP's temporaries, in lengths of an operand; and the length that may keep Ctrl-C waiting. */
enum { WORK_COPIES = 16, SLOW_LIMBS = 10000 };

/* Runs the work on the pair a, b, of which the longer has that many limbs. */
static bool run_on_pair(arith *ar, big *r, isolated_work *work, const big *a, const big *b,
                        size_t size, const char *what) {
    return fault_unless_fits(&ar->fault, (double)(WORK_COPIES * size * sizeof(dot_limb)), what) &&
           big_isolate(ar, r, work, (big[]){*a, *b}, size > SLOW_LIMBS);
}

static bool gmp_gcd(arith *ar, big *r, const void *argument) {
    const big *const pair = argument;
    mpz_t divisor, a, b;
    mpz_init(divisor);
    mpz_gcd(divisor, big_as_mpz(a, &pair[0]), big_as_mpz(b, &pair[1]));
    const bool ok = big_set_mpz(ar, r, divisor);
    mpz_clear(divisor);
    return ok;
}

bool gcd_of(arith *ar, big *r, const big *a, const big *b) {
    if (b->size == 0)
        return big_copy(ar, r, a);
    if (a->size > 0 && b->size == 1)
        return big_set_limb(ar, r, mpn_gcd_1(a->limbs, (mp_size_t)a->size, b->limbs[0]));
    return run_on_pair(ar, r, gmp_gcd, a, b, greatest_size(a->size, b->size), "the divisor");
}

/* Gives -1 if there is no inverse. */
static bool gmp_inverse(arith *ar, big *r, const void *argument) {
    const big *const pair = argument;
    mpz_t inverse, a, modulus;
    mpz_init(inverse);
    if (!mpz_invert(inverse, big_as_mpz(a, &pair[0]), big_as_mpz(modulus, &pair[1])))
        mpz_set_si(inverse, -1);
    const bool ok = big_set_mpz(ar, r, inverse);
    mpz_clear(inverse);
    return ok;
}

/* A number far longer than the modulus is first reduced by our division, which polls for Ctrl-C. */
bool modular_inverse(arith *ar, big *r, bool *exists, const big *a, const big *modulus) {
    const bool is_long = a->size > 2 * modulus->size;
    big reduced = {0}, inverse = {0};
    const bool ok = (!is_long || big_divide(ar, NULL, &reduced, a, modulus)) &&
                    run_on_pair(ar, &inverse, gmp_inverse, is_long ? &reduced : a, modulus,
                                modulus->size, "this modular inverse");
    *exists = ok && !inverse.negative;
    big_deliver(ar, r, &inverse, *exists);
    big_free(&reduced);
    return ok;
}

static bool gmp_first_weight(arith *ar, big *r, const void *argument) {
    const big *const pair = argument;
    mpz_t g, s, a, b;
    mpz_inits(g, s, NULL);
    mpz_gcdext(g, s, NULL, big_as_mpz(a, &pair[0]), big_as_mpz(b, &pair[1]));
    const bool ok = big_set_mpz(ar, r, s);
    mpz_clears(g, s, NULL);
    return ok;
}

/* g is from 1 to |b|, and equals a s modulo b. So one division gives both g and t. */
bool gcd_extended(arith *ar, big *g, big *s, big *t, const big *a, const big *b) {
    if (!run_on_pair(ar, s, gmp_first_weight, a, b, greatest_size(a->size, b->size),
                     "this extended gcd") ||
        !big_mul(ar, g, a, s))
        return false;
    if (b->size == 0)
        return big_set_zero(t);
    const big modulus = big_magnitude(b);
    if (!big_divide_once(ar, t, g, g, &modulus))
        return false;
    if ((g->negative || g->size == 0) &&
        !(big_add(ar, g, g, &modulus) && big_sub_limb(ar, t, t, 1)))
        return false;
    if (!b->negative)
        big_negate(t);
    return true;
}

/* Gives the symbol plus 1. */
static bool gmp_jacobi(arith *ar, big *r, const void *argument) {
    const big *const pair = argument;
    mpz_t a, n;
    const int32_t raised = mpz_jacobi(big_as_mpz(a, &pair[0]), big_as_mpz(n, &pair[1])) + 1;
    return big_set_limb(ar, r, (dot_limb)raised);
}

bool jacobi_symbol(arith *ar, int32_t *symbol, const big *a, const big *n) {
    big raised = {0};
    const bool ok =
        run_on_pair(ar, &raised, gmp_jacobi, a, n, greatest_size(a->size, n->size), "this symbol");
    *symbol = (int32_t)big_limb(&raised, 0) - 1;
    big_free(&raised);
    return ok;
}
