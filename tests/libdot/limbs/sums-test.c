/* dot_add, dot_sub and dot_mul_limb against GMP. */
#include "tests/libdot/limbs/engines.h"
#include "tests/libdot/limbs/operands.h"

#include <gmp.h>
#include <stdbool.h>
#include <string.h>

static dot_limb expected[MOST_LIMBS];

static void check_sum(dot_ctx *ctx, bool subtract, dot_limb *r, const dot_limb *a, size_t an,
                      const dot_limb *b, size_t bn) {
    const dot_limb carry = (subtract ? mpn_sub : mpn_add)(expected, a, an, b, bn);
    if ((subtract ? dot_sub : dot_add)(ctx, r, a, an, b, bn) != carry ||
        memcmp(r, expected, an * sizeof *r) != 0)
        fail_msg("%zu limbs %c %zu limbs", an, subtract ? '-' : '+', bn);
}

static void check_both(dot_ctx *ctx, const dot_limb *a, size_t an, const dot_limb *b, size_t bn) {
    check_sum(ctx, false, operand(SLOT_R, an, RANDOM), a, an, b, bn);
    check_sum(ctx, true, operand(SLOT_R, an, RANDOM), a, an, b, bn);
}

static void each_short_length(dot_ctx *ctx) {
    for (size_t an = 0; an <= 135; an++)
        for (size_t bn = 0; bn <= an; bn++)
            check_both(ctx, operand(SLOT_A, an, random_pattern()), an,
                       operand(SLOT_B, bn, random_pattern()), bn);
}

static void long_operands(dot_ctx *ctx) {
    for (size_t i = effort(200); i > 0; i--) {
        const size_t an = random_between(100, 3000), bn = i % 2 ? an : random_between(1, an);
        check_both(ctx, operand(SLOT_A, an, random_pattern()), an,
                   operand(SLOT_B, bn, random_pattern()), bn);
    }
}

/* Among random limbs, a run that passes a carry on, from every start to every end. */
static void carry_chains(dot_ctx *ctx) {
    enum { N = 133 };
    for (size_t start = 0; start < N; start++)
        for (size_t end = start; end <= N; end++)
            for (uint32_t subtract = 0; subtract < 2; subtract++) {
                dot_limb *a = operand(SLOT_A, N, RANDOM), *b = operand(SLOT_B, N, RANDOM);
                for (size_t i = start; i < end; i++)
                    b[i] = subtract ? a[i] : ~a[i];
                check_sum(ctx, subtract, operand(SLOT_R, N, RANDOM), a, N, b, N);
            }
}

/* One limb whose top 16 bits alone nearly decide its carry, or just fail to. */
static void carries_in_doubt(dot_ctx *ctx) {
    enum { N = 128 };
    for (size_t i = 0; i < 40 * N; i++) {
        dot_limb *a = operand(SLOT_A, N, RANDOM), *b = operand(SLOT_B, N, RANDOM);
        const bool subtract = random_between(0, 1);
        const dot_limb nudge = random_between(0, UINT64_C(1) << 50) - (UINT64_C(1) << 49);
        b[i % N] = (subtract ? a[i % N] : ~a[i % N]) + nudge;
        check_sum(ctx, subtract, operand(SLOT_R, N, RANDOM), a, N, b, N);
    }
}

static void all_ones_and_one(dot_ctx *ctx) {
    for (size_t n = 1; n <= 300; n++) {
        dot_limb *a = operand(SLOT_A, n, ALL_ONES), *one = operand(SLOT_B, n, RANDOM);
        memset(one, 0, n * sizeof *one);
        one[0] = 1;
        for (size_t round = 0; round < 2; round++) {
            check_both(ctx, a, n, one, n);
            check_both(ctx, a, n, one, 1);
            memset(a, 0, n * sizeof *a);
        }
    }
}

static void in_place(dot_ctx *ctx) {
    for (size_t i = effort(2000); i > 0; i--) {
        const size_t an = random_between(1, 200), bn = i % 2 ? an : random_between(0, an);
        dot_limb *a = operand(SLOT_A, an, random_pattern());
        dot_limb *b = operand(SLOT_B, an, random_pattern());
        check_sum(ctx, random_between(0, 1), a, a, an, b, bn);
        check_sum(ctx, random_between(0, 1), b, a, an, b, bn);
        check_sum(ctx, random_between(0, 1), a, a, an, a, bn);
    }
}

static void times_one_limb(dot_ctx *ctx) {
    for (size_t n = 1; n <= 100; n++)
        for (pattern p = 0; p < PATTERNS; p++) {
            dot_limb *a = operand(SLOT_A, n, p), *r = operand(SLOT_R, n, RANDOM);
            const dot_limb b = *operand(SLOT_B, 1, p), top = mpn_mul_1(expected, a, n, b);
            assert_int_equal(dot_mul_limb(ctx, r, a, n, b), top);
            assert_memory_equal(r, expected, n * sizeof *r);
            assert_int_equal(dot_mul_limb(ctx, a, a, n, b), top);
            assert_memory_equal(a, expected, n * sizeof *a);
        }
}

int main(void) {
    operands_open();
    const engine_test tests[] = {
        ON_EVERY_ENGINE(each_short_length), ON_EVERY_ENGINE(long_operands),
        ON_EVERY_ENGINE(carry_chains),      ON_EVERY_ENGINE(carries_in_doubt),
        ON_EVERY_ENGINE(all_ones_and_one),  ON_EVERY_ENGINE(in_place),
        ON_EVERY_ENGINE(times_one_limb),
    };
    return RUN_ON_ENGINES(tests, NULL);
}
