/* Common divisors and modular inverses, by GMP's half-gcd, which spends its time in products. */
#include "theory/gcd.h"

#include "integer/isolate.h"
#include "integer/limbs.h"
#include "theory/modular.h"

/* GMP's temporaries, in lengths of an operand; and the length that may keep Ctrl-C waiting. */
enum { WORK_COPIES = 16, SLOW_LIMBS = 20000 };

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
