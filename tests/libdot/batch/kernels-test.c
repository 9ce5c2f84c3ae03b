/* libdot's batches against GMP, on every engine. */
#include "tests/libdot/limbs/engines.h"
#include "tests/libdot/limbs/operands.h"
#include "tests/support/skip.h"

#include "batch/slice.h"
#include "rounding.h"

#include <fenv.h>
#include <gmp.h>
#include <stdlib.h>
#include <string.h>

/* One more than the most lanes, so that the last vector is part-filled. */
enum { COUNT = 9, ROOM = COUNT * DOT_BATCH_MAX_SIZE };

#ifdef DOT_EMULATED
enum { EVERY_SIZE_TO = 34 };
#else
enum { EVERY_SIZE_TO = 132 };
#endif

static const dot_method methods[] = {0, DOT_SCHOOLBOOK, DOT_KARATSUBA,
                                     DOT_SCHOOLBOOK | DOT_PLAIN_REDUCTION,
                                     DOT_KARATSUBA | DOT_PLAIN_REDUCTION};
enum { PRODUCT_METHODS = 3, METHODS = sizeof methods / sizeof *methods };

static dot_limb a[ROOM], b[ROOM], moduli[ROOM], got[2 * ROOM];
static mpz_t expected;

#define OK(call) assert_int_equal(call, DOT_OK)
#define NUMBER(limbs, size) mpz_roinit_n((mpz_t){{0}}, limbs, (mp_size_t)(size))

static void assert_expected(const dot_limb *limbs, size_t size) {
    if (mpz_cmp(expected, NUMBER(limbs, size)) != 0)
        fail_msg("a result of %zu limbs is wrong", size);
}

/* The first number is all ones, and fills the columns to their bound. */
static void fill_each(dot_limb *limbs, size_t count, size_t size) {
    for (size_t i = 0; i < count; i++)
        fill(limbs + i * size, size, i == 0 ? ALL_ONES : random_pattern());
}

/* Odd: 2^k - 1, 2^k + 1 or anything, and often shorter than its limbs. */
static void fill_modulus(dot_limb *m, size_t size, size_t form) {
    const size_t k = random_between(0, 1) ? 64 * size - 1 : random_between(0, 64 * size - 1);
    fill(m, size, form == 0 ? ALL_ONES : random_pattern());
    if (form == 1 || form == 2) {
        memset(m, 0, size * sizeof *m);
        m[k / 64] = UINT64_C(1) << k % 64;
        if (form == 1)
            mpn_sub_1(m, m, (mp_size_t)size, 1);
    }
    m[0] |= 1;
}

static dot_batch *batch_of(dot_ctx *ctx, const dot_limb *limbs, size_t count, size_t size) {
    dot_batch *batch = NULL;
    OK(dot_batch_new(ctx, &batch, count, size));
    OK(dot_batch_set(ctx, batch, limbs));
    return batch;
}

static void check_products(dot_ctx *ctx, size_t count, size_t size) {
    fill_each(a, count, size);
    fill_each(b, count, size);
    dot_batch *x = batch_of(ctx, a, count, size), *y = batch_of(ctx, b, count, size);
    dot_batch *r = batch_of(ctx, b, count, size);
    for (size_t turn = 0; turn < 2 * PRODUCT_METHODS; turn++) {
        const dot_method method = methods[turn / 2];
        const bool square = turn % 2;
        OK(square ? dot_batch_sqr(ctx, r, x, method)
                  : dot_batch_mul(ctx, r, x, turn == 0 ? r : y, method));
        OK(dot_batch_get(ctx, got, r));
        for (size_t at = 0; at < count * size; at += size) {
            mpz_mul(expected, NUMBER(a + at, size), NUMBER((square ? a : b) + at, size));
            assert_expected(got + 2 * at, 2 * size);
        }
    }
    OK(dot_batch_get(ctx, got, x));
    assert_memory_equal(got, a, count * size * sizeof *a);
    dot_batch_free(ctx, x);
    dot_batch_free(ctx, y);
    dot_batch_free(ctx, r);
}

/* Each method works out (a b)^2, so that a residue is used again before it is reduced in full. */
static void check_montgomery(dot_ctx *ctx, size_t count, size_t size) {
    fill_each(a, count, size);
    fill_each(b, count, size);
    for (size_t i = 0; i < count; i++)
        fill_modulus(moduli + i * size, size, i == 0 ? 0 : random_between(1, 4));
    if (count > 2)
        memcpy(a + 2 * size, moduli + 2 * size, size * sizeof *a); /* a residue of 0 */
    dot_moduli *m = NULL;
    OK(dot_moduli_new(ctx, &m, moduli, count, size));
    dot_batch *x = batch_of(ctx, a, count, size), *y = batch_of(ctx, b, count, size);
    dot_batch *r = batch_of(ctx, a, count, size);
    OK(dot_batch_to_mont(ctx, x, x, m));
    OK(dot_batch_to_mont(ctx, y, y, m));
    for (size_t k = 0; k < METHODS; k++) {
        OK(dot_batch_mont_mul(ctx, r, x, y, m, methods[k]));
        OK(dot_batch_mont_sqr(ctx, r, r, m, methods[k]));
        OK(dot_batch_from_mont(ctx, r, r, m));
        OK(dot_batch_get(ctx, got, r));
        for (size_t at = 0; at < count * size; at += size) {
            mpz_mul(expected, NUMBER(a + at, size), NUMBER(b + at, size));
            mpz_powm_ui(expected, expected, 2, NUMBER(moduli + at, size));
            assert_expected(got + at, size);
        }
    }
    dot_batch_free(ctx, x);
    dot_batch_free(ctx, y);
    dot_batch_free(ctx, r);
    dot_moduli_free(ctx, m);
}

/* Every size at first, and then the longest for each width of digit, where columns are fullest. */
static void at_each_size(dot_ctx *ctx, void (*check)(dot_ctx *, size_t count, size_t size)) {
    for (size_t turn = 0; turn < effort(1); turn++)
        for (size_t size = 1; size <= DOT_BATCH_MAX_SIZE; size++)
            if (size <= EVERY_SIZE_TO)
                check(ctx, size <= 20 ? COUNT : 4, size);
            else if (size == DOT_BATCH_MAX_SIZE || size == 65 || size == 128 ||
                     dot_shape_for(ctx, size).bits != dot_shape_for(ctx, size + 1).bits)
                check(ctx, 2, size);
}

static void products(dot_ctx *ctx) {
    at_each_size(ctx, check_products);
}

static void montgomery_products(dot_ctx *ctx) {
    at_each_size(ctx, check_montgomery);
}

static void check_powers(dot_ctx *ctx, const dot_power *powers, size_t count, dot_method method) {
    OK(dot_batch_pow(ctx, powers, count, method));
    for (const dot_power *p = powers; p < powers + count; p++) {
        static const dot_limb zero = 0;
        const size_t limbs = (p->exponent_bits + 63) / 64;
        mpz_fdiv_r_2exp(expected, NUMBER(limbs > 0 ? p->exponent : &zero, limbs), p->exponent_bits);
        mpz_powm(expected, NUMBER(p->base, p->size), expected, NUMBER(p->modulus, p->size));
        assert_expected(p->result, p->size);
    }
}

static void check_mixed_powers(dot_ctx *ctx, size_t count, size_t most_size, size_t most_bits) {
    dot_power powers[COUNT];
    for (size_t i = 0, at = 0; i < count; i++, at += DOT_BATCH_MAX_SIZE) {
        const size_t size = i == 0 ? most_size : random_between(1, most_size);
        const size_t bits = i == 0 ? most_bits : random_between(0, most_bits);
        fill(a + at, size, random_pattern());
        fill(b + at, (bits + 63) / 64, random_pattern());
        fill_modulus(moduli + at, size, random_between(0, 4));
        powers[i] =
            (dot_power){got + at, a + at, bits > 0 ? b + at : NULL, moduli + at, size, bits};
    }
    check_powers(ctx, powers, count, methods[random_between(0, METHODS - 1)]);
}

static void powers_of_mixed_sizes(dot_ctx *ctx) {
    for (size_t turn = 0; turn < effort(EVERY_SIZE_TO); turn++)
        check_mixed_powers(ctx, random_between(1, COUNT), random_between(1, 12),
                           random_between(0, 130));
    for (size_t bits = 0; bits < 4; bits++)
        check_mixed_powers(ctx, COUNT, 16, bits);
    check_mixed_powers(ctx, 2, 65, 20);
    check_mixed_powers(ctx, 2, 128, 8);
}

/* Longer exponents and moduli get wider windows. */
static void powers_with_every_window(dot_ctx *ctx) {
    for (size_t bits = 8; bits <= 2048; bits *= 2)
        check_mixed_powers(ctx, 2, 8, bits);
    check_mixed_powers(ctx, 1, EVERY_SIZE_TO < 64 ? 16 : 64, 4096);
}

static void powers_stay_inside_their_limbs(dot_ctx *ctx) {
    for (size_t size = 1; size < 24; size++) {
        dot_limb *m = operand(SLOT_A, size, RANDOM), *e = operand(SLOT_B, 1, RANDOM);
        m[0] |= 1;
        fill(a, size, RANDOM);
        check_powers(ctx, &(dot_power){operand(SLOT_R, size, RANDOM), a, e, m, size, 64}, 1, 0);
    }
}

static void tiny_moduli_in_full(dot_ctx *ctx) {
    enum { LIMIT = 32, EXPONENTS = 8 };
    dot_limb values[LIMIT + 1];
    for (size_t i = 0; i <= LIMIT; i++)
        values[i] = i;
    for (size_t m = 1; m < LIMIT; m += 2) {
        dot_power powers[(LIMIT + 1) * EXPONENTS];
        size_t count = 0;
        for (size_t base = 0; base <= m + 1; base++)
            for (size_t e = 0; e < EXPONENTS; e++, count++)
                powers[count] =
                    (dot_power){&got[count], &values[base], &values[e], &values[m], 1, 3};
        check_powers(ctx, powers, count, 0);
    }
}

static void any_rounding_mode(dot_ctx *ctx) {
    const int32_t modes[] = {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};
    for (size_t i = 0; i < sizeof modes / sizeof *modes; i++) {
        fesetround(modes[i]);
        volatile double one = 1, ten = 10, before = one / ten, negative_before = -one / ten;
        check_products(ctx, COUNT, 20);
        check_products(ctx, 2, 43);
        check_montgomery(ctx, COUNT, 20);
        check_mixed_powers(ctx, COUNT, 20, 16);
        volatile bool kept = one / ten == before && -one / ten == negative_before;
        fesetround(FE_TONEAREST);
        assert_true(kept);
    }
}

/* The splitting FMA is inexact on purpose. */
static void a_trap_on_inexact_results(dot_ctx *ctx) {
#ifdef __x86_64__
    const uint64_t trapping = DOT_DEFAULT_ROUNDING & ~0x1000;
    const dot_limb five = 5, modulus = UINT64_MAX;
    dot_batch *x = batch_of(ctx, &modulus, 1, 1);
    const uint64_t before = dot_swap_rounding(trapping);
    const dot_status squared = dot_batch_sqr(ctx, x, x, 0);
    const dot_status raised =
        dot_batch_pow(ctx, &(dot_power){got, &five, &five, &modulus, 1, 3}, 1, 0);
    assert_int_equal(dot_swap_rounding(before) & 0xFF80, trapping);
    assert_true(squared == DOT_OK && raised == DOT_OK && got[0] == 3125);
    dot_batch_free(ctx, x);
#else
    (void)ctx;
    skip_because("only x86-64 traps inexact results");
#endif
}

static void refuses_bad_arguments(dot_ctx *ctx) {
    const dot_limb odd[2] = {7, 9}, even[2] = {7, 8};
    dot_batch *x = batch_of(ctx, odd, 2, 1), *longer = batch_of(ctx, odd, 1, 2), *none = x;
    dot_moduli *m = NULL;
    assert_int_equal(dot_batch_new(ctx, &none, 1, 0), DOT_INVALID);
    assert_null(none);
    assert_int_equal(dot_batch_new(ctx, &none, 1, DOT_BATCH_MAX_SIZE + 1), DOT_INVALID);
    assert_int_equal(dot_batch_new(ctx, &none, SIZE_MAX, 1), DOT_NO_MEMORY);
    assert_int_equal(dot_moduli_new(ctx, &m, even, 2, 1), DOT_INVALID);
    OK(dot_moduli_new(ctx, &m, odd, 2, 1));
    assert_int_equal(dot_batch_mul(ctx, x, x, longer, 0), DOT_INVALID);
    assert_int_equal(dot_batch_sqr(ctx, x, x, DOT_SCHOOLBOOK | DOT_KARATSUBA), DOT_INVALID);
    assert_int_equal(dot_batch_mont_sqr(ctx, x, x, m, 0), DOT_INVALID);
    OK(dot_batch_to_mont(ctx, x, x, m));
    assert_int_equal(dot_batch_get(ctx, got, x), DOT_INVALID);
    assert_int_equal(dot_batch_pow(ctx, &(dot_power){got, odd, odd, &even[1], 1, 3}, 1, 0),
                     DOT_INVALID);
    assert_int_equal(dot_batch_pow(ctx, &(dot_power){got, odd, odd, odd, 0, 3}, 1, 0), DOT_INVALID);
    OK(dot_batch_pow(ctx, NULL, 0, 0));
    dot_batch_free(ctx, x);
    dot_batch_free(ctx, longer);
    dot_moduli_free(ctx, m);
}

static void heeds_the_cancel_flag(dot_ctx *ctx) {
    static volatile sig_atomic_t cancel;
    const dot_limb seven = 7;
    dot_batch *x = batch_of(ctx, &seven, 1, 1);
    cancel = 1;
    dot_ctx_set_cancel(ctx, &cancel);
    assert_int_equal(dot_batch_sqr(ctx, x, x, 0), DOT_CANCELLED);
    assert_int_equal(dot_batch_pow(ctx, &(dot_power){got, &seven, &seven, &seven, 1, 3}, 1, 0),
                     DOT_CANCELLED);
    dot_batch_free(ctx, x);
    cancel = 0;
    check_mixed_powers(ctx, COUNT, 3, 10);
}

int main(void) {
    operands_open();
    mpz_init(expected);
    const engine_test tests[] = {
        ON_EVERY_ENGINE(products),
        ON_EVERY_ENGINE(montgomery_products),
        ON_EVERY_ENGINE(powers_of_mixed_sizes),
        ON_EVERY_ENGINE(powers_with_every_window),
        ON_EVERY_ENGINE(powers_stay_inside_their_limbs),
        ON_EVERY_ENGINE(tiny_moduli_in_full),
        ON_EVERY_ENGINE(any_rounding_mode),
        ON_EVERY_ENGINE(a_trap_on_inexact_results),
        ON_EVERY_ENGINE(refuses_bad_arguments),
        ON_EVERY_ENGINE(heeds_the_cancel_flag),
    };
    const int32_t failures = RUN_ON_ENGINES(tests, NULL);
    mpz_clear(expected);
    return failures;
}
