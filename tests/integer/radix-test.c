/* Conversion to and from digits. */
#include "tests/support/support.h"

#include "integer/thresholds.h"

#include <math.h>
#include <stdlib.h>

static arith *const ar = &test_arith;

/* Random digits, broken by runs of the lowest and highest, which may reach either end. */
static void fill_digits(uint32_t *digits, size_t count, uint32_t base) {
    for (size_t done = 0; done < count;) {
        const uint64_t kind = random_below(3);
        for (size_t run = random_size(2 * count); run > 0 && done < count; run--)
            digits[done++] = kind == 2 ? (uint32_t)random_below(base) : (uint32_t)kind * (base - 1);
    }
}

static void value_of_digits(mpz_ptr r, const uint32_t *digits, size_t count, uint32_t base) {
    if (count <= 1) {
        mpz_set_ui(r, count > 0 ? digits[0] : 0);
        return;
    }
    mpz_t high, weight;
    mpz_inits(high, weight, NULL);
    value_of_digits(high, digits, count - count / 2, base);
    value_of_digits(r, digits + count - count / 2, count / 2, base);
    mpz_ui_pow_ui(weight, base, count / 2);
    mpz_addmul(r, high, weight);
    mpz_clears(high, weight, NULL);
}

static void check_narrow(const uint32_t *digits, size_t count, uint32_t base, mpz_srcptr value) {
    uint8_t *written = test_malloc(count + 1);
    const big a = view_of(value);
    big r = {0};
    assert_true(big_to_digits(ar, written, count, &a, base));
    size_t same = 0;
    while (same < count && written[same] == digits[same])
        same++;
    assert_int_equal(same, count);
    assert_true(big_from_digits(ar, &r, written, count, base));
    assert_value(&r, value);
    big_free(&r);
    test_free(written);
}

static void check_conversion(size_t count, uint32_t base) {
    uint32_t *digits = test_malloc((count + 1) * sizeof *digits);
    uint32_t *written = test_malloc((count + 1) * sizeof *written);
    mpz_t value;
    mpz_init(value);
    fill_digits(digits, count, base);
    value_of_digits(value, digits, count, base);
    big a = view_of(value);
    big_negate(&a);
    assert_true(big_to_wide_digits(ar, written, count, &a, base));
    assert_memory_equal(written, digits, count * sizeof *digits);
    if (base <= 256)
        check_narrow(digits, count, base, value);
    mpz_clear(value);
    test_free(digits);
    test_free(written);
}

static size_t digits_in_limbs(size_t limbs, uint32_t base) {
    return (size_t)((double)limbs * 64 / log2(base));
}

static void decimal(void **state) {
    (void)state;
    for (size_t count = 0; count < 100; count++)
        check_conversion(count, 10);
    for (size_t i = 0; i < rounds(150); i++)
        check_conversion(1000 + random_size(100000), 10);
}

static void decimal_at_the_thresholds(void **state) {
    (void)state;
    const size_t edges[] = {TO_DIGITS_LIMBS, TO_DIGITS_LEAF_LIMBS, 16 * TO_DIGITS_LEAF_LIMBS,
                            FROM_DIGITS_LIMBS * 5 / 6, 16 * FROM_DIGITS_LEAF_LIMBS};
    for (size_t i = 0; i < COUNT_OF(edges); i++)
        for (size_t step = 0; step < 160; step += 8)
            check_conversion(digits_in_limbs(edges[i], 10) - 80 + step, 10);
}

static void other_bases(void **state) {
    (void)state;
    const uint32_t chosen[] = {2, 3, 8, 16, 24, 255, 256, 257, 1000, 1 << 30, 3 << 29, INT32_MAX};
    for (size_t i = 0; i < rounds(240); i++) {
        const uint32_t base = i % 2 == 0 ? chosen[i / 2 % COUNT_OF(chosen)]
                                         : 1 + (uint32_t)random_size(INT32_MAX - 1);
        check_conversion(1 + random_below(digits_in_limbs(i % 5 == 0 ? 5 : 1200, base)), base);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(decimal),
                                       cmocka_unit_test(decimal_at_the_thresholds),
                                       cmocka_unit_test(other_bases)};
    return cmocka_run_group_tests(tests, start_tests, end_tests);
}
