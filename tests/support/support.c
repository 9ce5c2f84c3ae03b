#include "tests/support/support.h"

#include "base/platform.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

arith test_arith;
static gmp_randstate_t generator;

static uint64_t setting(const char *name, uint64_t usual) {
    const char *text = getenv(name);
    return text != NULL ? strtoull(text, NULL, 10) : usual;
}

int start_tests(void **state) {
    (void)state;
    const uint64_t seed = setting("DOTBC_SEED", platform_entropy());
    printf("# DOTBC_SEED=%" PRIu64 "\n", seed);
    fflush(stdout);
    gmp_randinit_default(generator);
    gmp_randseed_ui(generator, seed);
    return arith_open(&test_arith, NULL, 1, NULL) ? 0 : -1;
}

int end_tests(void **state) {
    (void)state;
    arith_close(&test_arith);
    gmp_randclear(generator);
    return 0;
}

size_t rounds(size_t usual) {
    return usual * setting("DOTBC_EFFORT", 1);
}

uint64_t random_below(uint64_t limit) {
    return gmp_urandomm_ui(generator, limit);
}

size_t random_size(size_t most) {
    const size_t halvings = random_below(64 - (uint64_t)__builtin_clzll(most));
    return 1 + random_below(most >> halvings);
}

void random_natural(mpz_ptr r, size_t limbs) {
    mpz_set_ui(r, 0);
    if (limbs == 0)
        return;
    const uint64_t tops[] = {1, 64, 1 + random_below(64)};
    const uint64_t bits = 64 * (limbs - 1) + tops[random_below(COUNT_OF(tops))];
    switch (random_below(6)) {
    case 0:
        mpz_setbit(r, bits);
        mpz_sub_ui(r, r, 1);
        break;
    case 1:
        mpz_set_ui(r, random_below(2));
        break;
    case 2:
        mpz_rrandomb(r, generator, bits);
        break;
    default:
        mpz_urandomb(r, generator, bits);
    }
    mpz_setbit(r, bits - 1);
}

void random_integer(mpz_ptr r, size_t limbs) {
    random_natural(r, limbs);
    if (random_below(2) == 0)
        mpz_neg(r, r);
}

big view_of(mpz_srcptr a) {
    return big_view(mpz_limbs_read(a), mpz_size(a), mpz_sgn(a) < 0);
}

void assert_value(const big *a, mpz_srcptr expected) {
    assert_int_equal(a->size, mpz_size(expected));
    assert_int_equal(a->negative, mpz_sgn(expected) < 0);
    mpz_t view;
    assert_true(mpz_cmp(big_as_mpz(view, a), expected) == 0);
}
