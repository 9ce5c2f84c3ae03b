#include "tests/libdot-gmp/operations.h"

#include "libdot-gmp/arena.h"
#include "libdot-gmp/thresholds.h"

#include <stdlib.h>

#define OPERATION(name) static void name(mpz_ptr r, mpz_srcptr a, mpz_srcptr b)

OPERATION(square) {
    mpz_mul(r, a, a);
    mpz_addmul(r, b, b);
}

OPERATION(lopsided_products) {
    mpz_t part;
    mpz_init(part);
    mpz_set_ui(r, 0);
    for (size_t n = DOT_GMP_SHORTER_LIMBS - 1; n <= mpz_size(b); n += n < 18 ? 1 : 2 * n) {
        mpz_tdiv_r_2exp(part, b, 64 * n);
        mpz_submul(r, a, part);
    }
    mpz_clear(part);
}

/* The remainders are 0, b - 1 and a random one. */
OPERATION(divisions) {
    mpz_t n, q, rest;
    mpz_inits(n, q, rest, NULL);
    mpz_set_ui(r, 0);
    mpz_mul(n, a, b);
    for (int i = 0; i < 3; i++) {
        mpz_tdiv_qr(q, rest, n, b);
        mpz_addmul_ui(rest, q, 3);
        mpz_tdiv_q(q, n, b);
        mpz_addmul_ui(rest, q, 5);
        mpz_add(r, r, rest);
        if (i == 0)
            mpz_sub_ui(n, n, 1);
        else
            mpz_pow_ui(n, a, 3);
    }
    mpz_clears(n, q, rest, NULL);
}

OPERATION(exact_division) {
    mpz_mul(r, a, b);
    const int divisible = mpz_divisible_p(r, b);
    mpz_divexact(r, r, b);
    mpz_add_ui(r, r, divisible != 0);
}

OPERATION(extended_gcd) {
    mpz_t s, t;
    mpz_inits(s, t, NULL);
    mpz_gcdext(r, s, t, a, b);
    mpz_addmul_ui(r, s, 3);
    mpz_addmul_ui(r, t, 5);
    mpz_clears(s, t, NULL);
}

OPERATION(inverse) {
    if (mpz_invert(r, a, b) == 0)
        mpz_set_si(r, -1);
}

OPERATION(jacobi) {
    mpz_set_si(r, mpz_kronecker(a, b));
}

OPERATION(roots) {
    mpz_t n, root, rest;
    mpz_inits(n, root, rest, NULL);
    mpz_mul(n, a, b);
    mpz_sqrtrem(r, rest, n);
    mpz_add(r, r, rest);
    mpz_sqrt(root, n);
    mpz_add(r, r, root);
    mpz_rootrem(root, rest, n, 3);
    mpz_add(r, r, rest);
    mpz_root(root, n, 7);
    mpz_add(r, r, root);
    mpz_clears(n, root, rest, NULL);
}

OPERATION(perfect_powers) {
    mpz_pow_ui(r, a, 3);
    mpz_set_ui(r, 2U * (mpz_perfect_power_p(r) != 0) + (mpz_perfect_square_p(b) != 0));
}

/* Odd and even moduli take different methods. */
OPERATION(modular_powers) {
    mpz_t exponent, modulus;
    mpz_init_set_ui(exponent, 1000003);
    mpz_init_set(modulus, b);
    mpz_setbit(modulus, 0);
    mpz_powm(r, a, exponent, modulus);
    mpz_mul_2exp(modulus, modulus, 64 * mpz_size(b));
    mpz_setbit(r, 0);
    mpz_powm(r, r, exponent, modulus);
    mpz_powm_ui(r, r, 5, b);
    mpz_clears(exponent, modulus, NULL);
}

OPERATION(primality) {
    mpz_nextprime(r, a);
    mpz_add_ui(r, r, (unsigned long)mpz_probab_prime_p(b, 25));
}

OPERATION(radix_conversion) {
    (void)b;
    char *text = malloc(mpz_sizeinbase(a, 10) + 2);
    mpz_set_str(r, mpz_get_str(text, 10, a), 11);
    free(text);
}

OPERATION(removal) {
    mpz_pow_ui(r, b, 3);
    mpz_mul(r, r, a);
    const unsigned long count = mpz_remove(r, r, b);
    mpz_add_ui(r, r, count);
}

OPERATION(sequences) {
    const unsigned long n = 8 * mpz_size(a) + mpz_fdiv_ui(b, 8);
    mpz_t term;
    mpz_init(term);
    mpz_fac_ui(r, n);
    mpz_fib_ui(term, 12 * n);
    mpz_add(r, r, term);
    mpz_lucnum_ui(term, 12 * n);
    mpz_add(r, r, term);
    mpz_bin_uiui(term, 8 * n, 3 * n);
    mpz_add(r, r, term);
    mpz_primorial_ui(term, 6 * n);
    mpz_add(r, r, term);
    mpz_clear(term);
}

#define ROW(name, most_limbs) \
    { #name, name, most_limbs }

const operation operations[] = {ROW(mpz_mul, SIZE_MAX),
                                ROW(square, SIZE_MAX),
                                ROW(lopsided_products, 12000),
                                ROW(divisions, 12000),
                                ROW(exact_division, 12000),
                                ROW(mpz_gcd, 12000),
                                ROW(mpz_lcm, 2000),
                                ROW(extended_gcd, 12000),
                                ROW(inverse, 2000),
                                ROW(jacobi, 4000),
                                ROW(roots, 4000),
                                ROW(perfect_powers, 2000),
                                ROW(modular_powers, 1100),
                                ROW(primality, DOT_GMP_MUL_LIMBS),
                                ROW(radix_conversion, 12000),
                                ROW(removal, 2000),
                                ROW(sequences, 4000),
                                {0}};

#define AROUND(limbs) (limbs) - 1, (limbs), (limbs) + 1

const size_t operation_lengths[] = {2,
                                    AROUND(DOT_GMP_MUL_LIMBS),
                                    AROUND(DOT_GMP_SQR_LIMBS),
                                    80,
                                    AROUND(DOT_GMP_LOW_LIMBS),
                                    AROUND(DOT_GMP_WRAP_LIMBS),
                                    500,
                                    AROUND(DOT_GMP_ARENA_LIMBS / 2),
                                    1999,
                                    3900,
                                    11500,
                                    90000,
                                    0};

/* Random bits, long runs of one bit, or all ones, which wrap around to zero. */
static void choose(mpz_ptr r, gmp_randstate_t random, size_t limbs) {
    const unsigned long kind = gmp_urandomm_ui(random, 7);
    if (kind == 0) {
        mpz_set_ui(r, 0);
        mpz_setbit(r, 64 * limbs);
        mpz_sub_ui(r, r, 1);
    } else {
        (kind < 4 ? mpz_rrandomb : mpz_urandomb)(r, random, 64 * limbs);
        mpz_setbit(r, 64 * limbs - 1 - gmp_urandomm_ui(random, 64));
    }
}

uint64_t operation_digest(const operation *op, size_t limbs, unsigned long seed) {
    gmp_randstate_t random;
    gmp_randinit_lc_2exp_size(random, 64);
    gmp_randseed_ui(random, seed * 1000003 + limbs * 101 + (unsigned long)(op - operations));
    mpz_t r, a, b;
    mpz_inits(r, a, b, NULL);
    choose(a, random, limbs);
    choose(b, random, limbs);
    op->run(r, a, b);
    const uint64_t digest = mpz_fdiv_ui(r, UINT64_MAX - 58); /* a prime */
    mpz_clears(r, a, b, NULL);
    gmp_randclear(random);
    return digest;
}
