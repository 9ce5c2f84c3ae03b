#include "theory/gcd.h"

#include "integer/isolate.h"

enum { SLOW_GCD_LIMBS = 10000 };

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
    enum { GMP_WORK_COPIES = 16 };
    if (b->size == 0)
        return big_copy(ar, r, a);
    if (a->size > 0 && b->size == 1)
        return big_set_limb(ar, r, mpn_gcd_1(a->limbs, (mp_size_t)a->size, b->limbs[0]));
    const size_t size = a->size > b->size ? a->size : b->size;
    return fault_unless_fits(&ar->fault, (double)(GMP_WORK_COPIES * size * sizeof(dot_limb)),
                             "the divisor") &&
           big_isolate(ar, r, gmp_gcd, (big[]){*a, *b}, size > SLOW_GCD_LIMBS);
}
