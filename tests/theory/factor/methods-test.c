/* Each method of factoring by itself, also at sizes that the schedule would take long to reach. */
#include "tests/support/support.h"

#include "theory/factor/ecm.h"
#include "theory/factor/rho.h"
#include "theory/factor/sieve/matrix.h"
#include "theory/factor/sieve/quadratic.h"
#include "theory/factor/sieve/sift.h"

#include <stdlib.h>
#include <string.h>

static void random_prime(mpz_ptr p, size_t bits) {
    mpz_set_ui(p, 6);
    for (size_t i = 3; i < bits; i++) {
        mpz_mul_2exp(p, p, 1);
        mpz_add_ui(p, p, random_below(2));
    }
    mpz_nextprime(p, p);
}

/* n has that many bits, and its prime p has `lesser`. */
static void random_product(mpz_ptr n, mpz_ptr p, size_t bits, size_t lesser) {
    random_prime(p, lesser);
    do
        random_prime(n, bits - lesser);
    while (mpz_cmp(n, p) == 0);
    mpz_mul(n, n, p);
}

static void assert_splits(const big *divisor, mpz_srcptr n) {
    mpz_t view;
    big_as_mpz(view, divisor);
    assert_true(mpz_cmp_ui(view, 1) > 0 && mpz_cmp(view, n) < 0 && mpz_divisible_p(n, view));
}

/* ---- Rho and the curves ---- */

static void rho_splits_short_and_long(void **state) {
    (void)state;
    mpz_t n, p;
    big divisor = {0};
    mpz_inits(n, p, NULL);
    for (size_t i = 0; i < rounds(300); i++) {
        const size_t lesser = 10 + random_below(12);
        random_product(n, p, i % 2 == 0 ? 2 * lesser : 64, lesser);
        const dot_limb found = rho_split_word(mpz_get_ui(n), UINT64_MAX);
        const big word = big_view(&found, 1, false), whole = view_of(n);
        assert_splits(&word, n);
        assert_true(rho_split(&test_arith, &divisor, &whole, NULL));
        assert_splits(&divisor, n);
    }
    assert_int_equal(rho_split_word(UINT64_C(4294967291) * 4294967279, 256), 1);
    big_free(&divisor);
    mpz_clears(n, p, NULL);
}

static void rho_splits_two_words(void **state) {
    (void)state;
    mpz_t n, p;
    big divisor = {0};
    mpz_inits(n, p, NULL);
    for (size_t i = 0; i < rounds(300); i++) {
        random_product(n, p, i % 2 == 0 ? RHO_PAIR_BITS : 65 + random_below(RHO_PAIR_BITS - 65),
                       11 + random_below(10));
        const big whole = view_of(n);
        assert_true(rho_split_pair(&test_arith, &divisor, &whole, 1 << 15));
        assert_value(&divisor, p);
    }
    big_free(&divisor);
    mpz_clears(n, p, NULL);
}

static void the_multiplier_is_a_least_common_multiple(void **state) {
    (void)state;
    mpz_t multiple;
    big r = {0};
    mpz_init_set_ui(multiple, 1);
    for (uint64_t bound = 2; bound < 7000; bound++) {
        mpz_lcm_ui(multiple, multiple, bound);
        if (bound < 130 || bound % 343 == 0) {
            assert_true(ecm_multiplier(&test_arith, &r, bound));
            assert_value(&r, multiple);
        }
    }
    big_free(&r);
    mpz_clear(multiple);
}

/* Levels up to 9 use every stride. Each is given a prime that it can hardly miss. */
static void each_level_finds_a_small_prime(void **state) {
    (void)state;
    mpz_t n, p;
    big divisor = {0};
    uint64_t curves = 0;
    mpz_inits(n, p, NULL);
    dot_ctx_set_threads(test_arith.dot, 3);
    for (size_t first = 0; first <= 9; first++) {
        random_product(n, p, 180, 16 + 3 * first);
        const big whole = view_of(n);
        size_t level = first;
        do
            assert_true(ecm_try_level(&test_arith, &divisor, &level, &curves, &whole, NULL));
        while (divisor.size == 0 && level < first + 4);
        assert_value(&divisor, p);
    }
    dot_ctx_set_threads(test_arith.dot, 1);
    big_free(&divisor);
    mpz_clears(n, p, NULL);
}

static void a_level_that_finds_everything_steps_back(void **state) {
    (void)state;
    const dot_limb limb = 1031 * 1033;
    const big n = big_view(&limb, 1, false);
    big divisor = {0};
    size_t level = 4;
    uint64_t curves = 0;
    assert_true(ecm_try_level(&test_arith, &divisor, &level, &curves, &n, NULL));
    assert_true(divisor.size == 0 && level == 3 && curves > 0);
    big_free(&divisor);
}

/* ---- The sieve ---- */

static void assert_relation(const sifted *s, const factor_base *base) {
    mpz_t product, view, kn;
    mpz_init_set_ui(product, s->relation.large);
    assert_true(s->relation.large <= base->large_limit);
    for (size_t i = 0; i < s->relation.factor_count; i++) {
        const size_t factor = s->factors[i];
        mpz_mul_si(product, product,
                   factor == FACTOR_MINUS_ONE ? -1
                   : factor == FACTOR_TWO     ? 2
                                              : (int32_t)base->primes[factor - FIRST_BASE_FACTOR]);
    }
    mpz_mul_2exp(product, product, 2U * s->relation.fours);
    mpz_add(product, product, big_as_mpz(kn, &base->kn));
    mp_limb_t y[Y_LIMBS];
    memcpy(y, s->relation.y, sizeof y);
    if (y[Y_LIMBS - 1] >> 63)
        mpn_neg(y, y, Y_LIMBS);
    mpz_roinit_n(view, y, Y_LIMBS);
    mpz_submul(product, view, view);
    assert_int_equal(mpz_sgn(product), 0);
    mpz_clear(product);
}

static void check_relations(size_t bits, size_t wanted) {
    mpz_t n, p;
    mpz_inits(n, p, NULL);
    random_product(n, p, bits, bits / 2);
    const big whole = view_of(n);
    const sieve_settings settings = quadratic_settings(bits);
    factor_base base;
    a_supply supply = {0};
    polynomial q;
    sifter s;
    sifted next;
    assert_true(factor_base_build(&test_arith, &base, &whole, &settings) &&
                polynomial_open(&test_arith, &q, &base) && sifter_open(&test_arith, &s, &q));
    for (size_t found = 0, tried = 0; found < wanted; tried++) {
        assert_true(tried < 5000);
        if (tried == 0 || !polynomial_next(&q)) {
            a_primes a;
            assert_true(a_supply_next(&test_arith, &supply, &a, &base));
            polynomial_start(&q, &a);
        }
        for (sifter_sieve(&s); sifter_next(&s, &next); found++)
            assert_relation(&next, &base);
    }
    sifter_close(&s);
    polynomial_close(&q);
    a_supply_free(&supply);
    factor_base_free(&base);
    mpz_clears(n, p, NULL);
}

static void relations_hold_at_every_size(void **state) {
    (void)state;
    for (size_t bits = QUADRATIC_LEAST_BITS; bits < 250; bits += 1 + random_below(20))
        check_relations(bits, 40);
    check_relations(280, 10);
    check_relations(QUADRATIC_MOST_BITS, 2);
}

static void assert_sieve_splits(mpz_srcptr n, const sieve_settings *settings) {
    const big whole = view_of(n);
    big divisor = {0};
    factor_base base;
    assert_true(factor_base_build(&test_arith, &base, &whole, settings) &&
                quadratic_split(&test_arith, &divisor, &whole, &base, NULL));
    assert_splits(&divisor, n);
    factor_base_free(&base);
    big_free(&divisor);
}

/* The greatest is given so many primes that its matrix is for block Lanczos. */
static void the_sieve_splits(void **state) {
    (void)state;
    mpz_t n, p;
    mpz_inits(n, p, NULL);
    for (size_t i = rounds(100); i-- > 0;) {
        const size_t bits = i == 0 ? 152 : QUADRATIC_LEAST_BITS + random_below(i < 10 ? 80 : 40);
        random_product(n, p, bits, 11 + random_below(bits / 2 - 10));
        dot_ctx_set_threads(test_arith.dot, i % 2 == 0 ? 3 : 1);
        sieve_settings settings = quadratic_settings(bits);
        if (i == 0)
            settings.primes = 3 * LEAST_LANCZOS_COLUMNS;
        assert_sieve_splits(n, &settings);
    }
    dot_ctx_set_threads(test_arith.dot, 1);
    mpz_clears(n, p, NULL);
}

static void a_base_that_runs_out_of_polynomials_grows(void **state) {
    (void)state;
    mpz_t n, p;
    mpz_inits(n, p, NULL);
    for (size_t i = 0; i < rounds(10); i++) {
        random_product(n, p, 70, 35);
        sieve_settings settings = quadratic_settings(70);
        settings.primes = settings.unsieved = SHORT_LANES;
        assert_sieve_splits(n, &settings);
    }
    mpz_clears(n, p, NULL);
}

/* At these lengths the base is built beside the last curves, which find the shorter primes. */
static void curves_and_the_base_share_the_threads(void **state) {
    (void)state;
    mpz_t n, p;
    mpz_inits(n, p, NULL);
    dot_ctx_set_threads(test_arith.dot, 3);
    for (size_t i = 0; i < rounds(20); i++) {
        random_product(n, p, 130 + random_below(12), 20 + random_below(16));
        const big whole = view_of(n);
        factoring f = {0};
        assert_true(factor_integer(&test_arith, &f, &whole, NULL));
        assert_int_equal(f.primes.count, 2);
        assert_value(&f.primes.items[0].base, p);
        factoring_free(&f);
    }
    dot_ctx_set_threads(test_arith.dot, 1);
    mpz_clears(n, p, NULL);
}

/* ---- Linear algebra ---- */

enum { WEIGHT = 14, EXCESS = 40 };

/* Like the sieve's, it has dense rows first, and then rows with one entry or none. */
static sparse_matrix random_matrix(size_t rows) {
    sparse_matrix m = {rows, rows + EXCESS, calloc(rows + EXCESS + 1, sizeof(uint32_t)),
                       calloc((rows + EXCESS) * WEIGHT, sizeof(uint16_t))};
    for (size_t c = 0; c < m.columns; c++) {
        uint32_t end = m.starts[c];
        for (size_t row = random_below(3); row < rows && end < m.starts[c] + WEIGHT;
             row += 1 + random_below(2 * row + 2))
            m.entries[end++] = (uint16_t)row;
        m.starts[c + 1] = end;
    }
    return m;
}

/* The dimension of the space that the sets span. */
static size_t rank_of(const uint64_t *sets, size_t count) {
    uint64_t basis[64] = {0};
    size_t rank = 0;
    for (size_t c = 0; c < count; c++) {
        uint64_t word = sets[c];
        while (word != 0 && basis[__builtin_ctzll(word)] != 0)
            word ^= basis[__builtin_ctzll(word)];
        if (word != 0) {
            basis[__builtin_ctzll(word)] = word;
            rank++;
        }
    }
    return rank;
}

static void check_matrix(size_t rows) {
    sparse_matrix m = random_matrix(rows);
    uint64_t *const sets = calloc(m.columns + rows, sizeof *sets), *const sums = sets + m.columns;
    assert_true(matrix_solve(&test_arith, sets, &m, random_below(UINT64_MAX)));
    for (size_t c = 0; c < m.columns; c++)
        for (size_t i = m.starts[c]; i < m.starts[c + 1]; i++)
            sums[m.entries[i]] ^= sets[c];
    assert_int_equal(rank_of(sums, rows), 0);
    assert_in_range(rank_of(sets, m.columns), EXCESS / 2, 64);
    void *const owned[] = {sets, m.starts, m.entries};
    for (size_t i = 0; i < COUNT_OF(owned); i++)
        free(owned[i]);
}

static void sets_add_up_to_zero(void **state) {
    (void)state;
    for (size_t i = 0; i < rounds(20); i++)
        check_matrix(1 + random_below(i % 2 == 0 ? 300 : 2 * LEAST_LANCZOS_COLUMNS));
    check_matrix(12000);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(rho_splits_short_and_long),
                                       cmocka_unit_test(rho_splits_two_words),
                                       cmocka_unit_test(the_multiplier_is_a_least_common_multiple),
                                       cmocka_unit_test(each_level_finds_a_small_prime),
                                       cmocka_unit_test(a_level_that_finds_everything_steps_back),
                                       cmocka_unit_test(relations_hold_at_every_size),
                                       cmocka_unit_test(the_sieve_splits),
                                       cmocka_unit_test(a_base_that_runs_out_of_polynomials_grows),
                                       cmocka_unit_test(curves_and_the_base_share_the_threads),
                                       cmocka_unit_test(sets_add_up_to_zero)};
    return cmocka_run_group_tests(tests, start_tests, end_tests);
}
