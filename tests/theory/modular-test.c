/* src/theory against GMP, and the Baillie-PSW test against known pseudoprimes. */
#include "tests/support/support.h"

#include "theory/bpsw.h"
#include "theory/modular.h"

static arith *const ar = &test_arith;

typedef struct problem {
    mpz_t base, exponent, modulus;
    big operands[3], result;
} problem;

static modular_job pose(problem *p, size_t size, size_t exponent_size, bool odd) {
    mpz_inits(p->base, p->exponent, p->modulus, NULL);
    random_integer(p->base, random_below(4) > 0 ? size : random_below(3 * size + 1));
    random_natural(p->exponent, exponent_size);
    random_natural(p->modulus, size);
    if (odd)
        mpz_setbit(p->modulus, 0);
    if (random_below(20) == 0)
        mpz_neg(p->base, p->modulus);
    p->operands[0] = view_of(p->base);
    p->operands[1] = view_of(p->exponent);
    p->operands[2] = view_of(p->modulus);
    p->result = (big){0};
    return (modular_job){&p->result, &p->operands[0], &p->operands[1], &p->operands[2]};
}

static void mark(problem *p) {
    mpz_powm(p->base, p->base, p->exponent, p->modulus);
    assert_value(&p->result, p->base);
    big_free(&p->result);
    mpz_clears(p->base, p->exponent, p->modulus, NULL);
}

static void lone_powers(void **state) {
    (void)state;
    for (size_t turn = 0; turn < rounds(3000); turn++) {
        problem p;
        const modular_job job = pose(&p, random_size(6), random_below(3), random_below(2));
        assert_true(big_copy(ar, job.result, job.base));
        assert_true(modular_pow(ar, job.result, job.result, job.exponent, job.modulus));
        mark(&p);
    }
}

/* Both parts of an even modulus take every length, under a base that is odd, even or 2. */
static void long_exponents_and_even_moduli(void **state) {
    (void)state;
    for (size_t turn = 0; turn < rounds(400); turn++) {
        problem p;
        const size_t size = turn < 4 ? 130 : random_size(turn % 4 == 0 ? 40 : 8);
        const modular_job job = pose(&p, size, random_below(20), true);
        mpz_mul_2exp(p.modulus, p.modulus,
                     turn % 3 == 0 ? 64 * random_below(4) : random_below(700));
        if (turn % 5 == 0)
            mpz_set_si(p.base, turn % 2 == 0 ? 2 : -3);
        if (turn % 50 == 1) {
            /* An even base whose power is not yet 0 modulo the power of two. */
            mpz_mul_2exp(p.modulus, p.modulus, 2000);
            mpz_set_ui(p.base, 6);
            mpz_set_ui(p.exponent, 1990 + random_below(720));
        }
        p.operands[0] = view_of(p.base);
        p.operands[1] = view_of(p.exponent);
        p.operands[2] = view_of(p.modulus);
        assert_true(big_copy(ar, job.result, job.modulus));
        assert_true(modular_pow(ar, job.result, job.base, job.exponent, job.result));
        mark(&p);
    }
}

static void many_powers(void **state) {
    (void)state;
    enum { MOST = 40 };
    static const size_t usual_sizes[] = {1, 4, 5, 16, 33};
    for (size_t turn = 0; turn < rounds(60); turn++) {
        problem problems[MOST];
        modular_job jobs[MOST];
        const size_t usual =
            turn < 2 ? 100 + 285 * turn : usual_sizes[turn % COUNT_OF(usual_sizes)];
        const size_t count = turn < 2 ? 10 : random_below(MOST + 1);
        for (size_t i = 0; i < count; i++)
            jobs[i] = pose(&problems[i], random_below(4) > 0 ? usual : random_size(40),
                           random_below(8) > 0 ? 1 : random_below(3), random_below(8) > 0);
        dot_ctx_set_threads(ar->dot, 1 + turn % 3);
        assert_true(modular_pow_each(ar, jobs, count));
        for (size_t i = 0; i < count; i++)
            mark(&problems[i]);
    }
    dot_ctx_set_threads(ar->dot, 1);
}

/* At the prompt the first, which GMP takes, runs in a child process. */
static void slow_powers_at_the_prompt(void **state) {
    (void)state;
    problem problems[2];
    const modular_job jobs[] = {pose(&problems[0], 1500, 2, true), pose(&problems[1], 2, 1, true)};
    mpz_set_ui(problems[0].modulus, 3);
    mpz_mul_2exp(problems[0].modulus, problems[0].modulus, 64 * 1500);
    problems[0].operands[2] = view_of(problems[0].modulus);
    ar->must_stay_interruptible = true;
    assert_true(modular_pow_each(ar, jobs, 2));
    ar->must_stay_interruptible = false;
    mark(&problems[0]);
    mark(&problems[1]);
}

static void inverses(void **state) {
    (void)state;
    mpz_t a, m, expected;
    mpz_inits(a, m, expected, NULL);
    big r = {0};
    for (size_t turn = 0; turn < rounds(1000); turn++) {
        random_integer(a, random_below(12));
        random_natural(m, random_size(4));
        if (turn < 40)
            mpz_set_ui(m, 1 + turn / 4);
        const big x = view_of(a), modulus = view_of(m);
        bool exists = false;
        assert_true(modular_inverse(ar, &r, &exists, &x, &modulus));
        mpz_gcd(expected, a, m);
        assert_int_equal(exists, mpz_cmp_ui(expected, 1) == 0);
        if (!exists)
            continue;
        mpz_t view;
        assert_true(!r.negative && big_compare(&r, &modulus) < 0);
        mpz_mul(expected, a, big_as_mpz(view, &r));
        mpz_sub_ui(expected, expected, 1);
        assert_true(mpz_divisible_p(expected, m));
    }
    big_free(&r);
    mpz_clears(a, m, expected, NULL);
}

static bool is_prime(mpz_srcptr n) {
    const big view = view_of(n);
    bool prime = false;
    assert_true(modular_is_prime(ar, &prime, &view));
    return prime;
}

static bool passes_base_two(mpz_srcptr n) {
    const dot_limb two = 2;
    const big view = view_of(n), base = big_view(&two, 1, false);
    big power = {0};
    bool passed = false;
    assert_true(bpsw_exponent(ar, &power, &view) && modular_pow(ar, &power, &base, &power, &view) &&
                bpsw_judge_power(ar, &passed, &power, &view));
    big_free(&power);
    return passed;
}

static bool passes_lucas(mpz_srcptr n) {
    const big view = view_of(n);
    bool passed = false;
    assert_true(bpsw_lucas(ar, &passed, &view));
    return passed;
}

static bool is_listed(uint32_t n, const uint32_t *list) {
    while (*list != 0 && *list != n)
        list++;
    return *list != 0;
}

/* Each half is fooled by just the composites that the literature lists (OEIS A001262, A217255). */
static void small_numbers_in_full(void **state) {
    (void)state;
    static const uint32_t base_two[] = {2047,  3277,  4033,  4681,  8321,
                                        15841, 29341, 42799, 49141, 0};
    static const uint32_t lucas[] = {5459,  5777,  10877, 16109, 18971,
                                     22499, 24569, 25199, 40309, 0};
    mpz_t n;
    mpz_init(n);
    for (int32_t i = -10; i < 50000; i++) {
        bool prime = i > 1;
        for (int32_t d = 2; prime && d * d <= i; d++)
            prime = i % d != 0;
        mpz_set_si(n, i);
        assert_int_equal(is_prime(n), prime);
        if (i < 3 || i % 2 == 0)
            continue;
        assert_int_equal(passes_base_two(n), prime || is_listed((uint32_t)i, base_two));
        assert_int_equal(passes_lucas(n), prime || is_listed((uint32_t)i, lucas));
    }
    mpz_clear(n);
}

static void strong_pseudoprimes_are_composite(void **state) {
    (void)state;
    static const char *const impostors[] = {
        "1194649",
        "12327121", /* squares of Wieferich primes */
        "1373653",
        "25326001",
        "3215031751",
        "2152302898747",
        "3474749660383",
        "341550071728321",
        "3825123056546413051",
        "318665857834031151167461",
        "3317044064679887385961981",
        "18446744073709551617",
        "340282366920938463463374607431768211457" /* Fermat's */};
    mpz_t n;
    mpz_init(n);
    for (size_t i = 0; i < COUNT_OF(impostors); i++) {
        mpz_set_str(n, impostors[i], 10);
        assert_true(passes_base_two(n));
        assert_false(is_prime(n));
    }
    mpz_clear(n);
}

/* 2^p - 1 passes the test to base 2 for every prime p. */
static void mersenne_numbers(void **state) {
    (void)state;
    static const uint32_t exponents[] = {2, 3, 5, 7, 13, 17, 19, 31, 61, 89, 107, 127, 521, 607, 0};
    mpz_t n;
    mpz_init(n);
    for (uint32_t p = 1; p < 700; p++) {
        mpz_ui_pow_ui(n, 2, p);
        mpz_sub_ui(n, n, 1);
        assert_int_equal(is_prime(n), is_listed(p, exponents));
    }
    mpz_clear(n);
}

/* For k 2^twos + 1 or - 1, one half of the test is nearly all doublings, which go in leaps. The
 * exponents straddle the length of one leap and of two. */
static void neighbours_of_powers_of_two(void **state) {
    (void)state;
    static const uint32_t exponents[] = {512, 513, 514, 515, 1025, 1026};
    mpz_t n;
    mpz_init(n);
    for (size_t i = 0; i < 2 * COUNT_OF(exponents); i++) {
        bool prime = false;
        for (uint32_t k = 1; !prime; k += 2) {
            mpz_set_ui(n, k);
            mpz_mul_2exp(n, n, exponents[i / 2]);
            (i % 2 == 0 ? mpz_add_ui : mpz_sub_ui)(n, n, 1);
            prime = mpz_probab_prime_p(n, 1) > 0;
            if (prime || k < 6)
                assert_int_equal(passes_lucas(n), prime);
            if (prime || k < 6)
                assert_int_equal(is_prime(n), prime);
        }
    }
    /* 2^(2^9) is -1 modulo 2^512 + 1, long before the first leap lands. */
    for (uint32_t twos = 512; twos <= 2048; twos *= 2) {
        mpz_ui_pow_ui(n, 2, twos);
        mpz_add_ui(n, n, 1);
        assert_true(passes_base_two(n));
        assert_false(passes_lucas(n));
    }
    mpz_clear(n);
}

static void check_next_prime(mpz_ptr n) {
    const big view = view_of(n);
    big r = {0};
    assert_true(big_copy(ar, &r, &view) && modular_next_prime(ar, &r, &r));
    mpz_nextprime(n, n);
    assert_value(&r, n);
    assert_true(is_prime(n));
    /* The prime before this one leads back to it. */
    if (mpz_cmp_ui(n, 2) > 0) {
        mpz_t before, after;
        mpz_init(after);
        assert_true(modular_previous_prime(ar, &r, &r));
        assert_true(mpz_probab_prime_p(big_as_mpz(before, &r), 1) > 0);
        mpz_nextprime(after, before);
        assert_int_equal(mpz_cmp(after, n), 0);
        mpz_clear(after);
    }
    big_free(&r);
}

static void next_primes(void **state) {
    (void)state;
    /* Among 200 gaps above 2^64, some outlast a run of the sieve. */
    static const char *const starts[] = {"-5", "0", "18446744073709551400", "18446744073709551615"};
    mpz_t n;
    mpz_init(n);
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        mpz_set_str(n, starts[i], 10);
        for (size_t step = 0; step < 200; step++)
            check_next_prime(n);
    }
    for (size_t turn = 0; turn < rounds(60); turn++) {
        dot_ctx_set_threads(ar->dot, 1 + turn % 3);
        random_natural(n, turn < 3 ? 16 : random_size(8));
        check_next_prime(n);
    }
    dot_ctx_set_threads(ar->dot, 1);
    mpz_clear(n);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(lone_powers),
                                       cmocka_unit_test(long_exponents_and_even_moduli),
                                       cmocka_unit_test(neighbours_of_powers_of_two),
                                       cmocka_unit_test(many_powers),
                                       cmocka_unit_test(slow_powers_at_the_prompt),
                                       cmocka_unit_test(inverses),
                                       cmocka_unit_test(small_numbers_in_full),
                                       cmocka_unit_test(strong_pseudoprimes_are_composite),
                                       cmocka_unit_test(mersenne_numbers),
                                       cmocka_unit_test(next_primes)};
    return cmocka_run_group_tests(tests, start_tests, end_tests);
}
