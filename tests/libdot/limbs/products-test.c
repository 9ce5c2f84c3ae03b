/* dot_mul and dot_sqr against GMP, up to the length at which the transform takes over. */
#include "tests/libdot/limbs/engines.h"
#include "tests/libdot/limbs/operands.h"

#include "limbs/adjust.h"

#include <fenv.h>
#include <gmp.h>
#include <stdlib.h>
#include <string.h>

static dot_limb expected[MOST_LIMBS];
static adjustable adjusted;

static void check(dot_ctx *ctx, const dot_limb *a, size_t an, const dot_limb *b, size_t bn) {
    assert_in_range(an + bn, 2, MOST_LIMBS);
    mpn_mul(expected, a, an, b, bn);
    dot_limb *r = operand(SLOT_R, an + bn, RANDOM);
    /* Fresh scratch is no longer than this product asks for, so a sanitizer sees an overrun. */
    dot_ctx_trim(ctx);
    dot_status status;
    if (a == b && an == bn)
        status = dot_sqr(ctx, r, a, an);
    else
        status =
            random_between(0, 1) ? dot_mul(ctx, r, a, an, b, bn) : dot_mul(ctx, r, b, bn, a, an);
    if (status != DOT_OK || memcmp(r, expected, (an + bn) * sizeof *r) != 0)
        fail_msg("%zu limbs by %zu limbs%s", an, bn, a == b ? " of the same number" : "");
}

static void check_mul(dot_ctx *ctx, size_t an, size_t bn, pattern p) {
    check(ctx, operand(SLOT_A, an, p), an, operand(SLOT_B, bn, p), bn);
}

static void check_sqr(dot_ctx *ctx, size_t n, pattern p) {
    const dot_limb *a = operand(SLOT_A, n, p);
    check(ctx, a, n, a, n);
}

static void check_each_shape(dot_ctx *ctx, size_t longest) {
    for (size_t an = 1; an <= longest; an++) {
        for (pattern p = 0; p < PATTERNS; p++)
            check_sqr(ctx, an, p);
        for (size_t bn = 1; bn <= an; bn++) {
            check_mul(ctx, an, bn, RANDOM);
            check_mul(ctx, an, bn, random_pattern());
        }
    }
}

static void check_random_shapes(dot_ctx *ctx, size_t count, size_t longest) {
    for (size_t i = effort(count); i > 0; i--) {
        const size_t an = random_between(1, longest), bn = random_between(1, an);
        const dot_limb *a = operand(SLOT_A, an, random_pattern());
        check(ctx, a, an, operand(SLOT_B, bn, random_pattern()), bn);
        check(ctx, a, an, a, i % 2 ? an : bn);
    }
}

static void each_short_shape(dot_ctx *ctx) {
    check_each_shape(ctx, 70);
}

static void random_shapes(dot_ctx *ctx) {
    check_random_shapes(ctx, 40, 1000);
}

static void both_sides_of_each_threshold(dot_ctx *ctx) {
    const dot_thresholds mul = ctx->backend->limbs->mul_from, sqr = ctx->backend->limbs->sqr_from;
    const size_t thresholds[] = {mul.columns, mul.karatsuba, mul.toom3, mul.transform,
                                 sqr.columns, sqr.karatsuba, sqr.toom3, sqr.transform};
    for (size_t t = 0; t < sizeof thresholds / sizeof *thresholds; t++)
        for (size_t n = thresholds[t] - 1; n <= thresholds[t] && thresholds[t] != DOT_NEVER; n++)
            for (pattern p = RANDOM; p <= ALL_ONES; p++) {
                check_sqr(ctx, n, p);
                const size_t longer[] = {n, 3 * ((n - 1) / 2), 3 * ((n - 1) / 2) + 1, 2 * n - 2,
                                         2 * n - 1};
                for (size_t i = 0; i < sizeof longer / sizeof *longer; i++)
                    check_mul(ctx, longer[i], n, p);
            }
}

static void long_by_short(dot_ctx *ctx) {
    const size_t karatsuba = ctx->backend->limbs->mul_from.karatsuba;
    const size_t shorter[] = {1, 2, 7, karatsuba - 1, karatsuba};
    for (size_t i = 0; i < sizeof shorter / sizeof *shorter; i++)
        for (size_t pieces = 1; pieces <= 3; pieces++)
            for (size_t n = pieces * DOT_COLUMNS_LONGEST - 1; n <= pieces * DOT_COLUMNS_LONGEST + 1;
                 n++) {
                check_mul(ctx, n, shorter[i], ALL_ONES);
                check_mul(ctx, n, shorter[i], random_pattern());
            }
}

/* The shapes at which a long operand brings in the columns or the transform early. */
static void both_sides_of_each_unbalanced_threshold(dot_ctx *ctx) {
    const dot_thresholds from = ctx->backend->limbs->mul_from;
    const size_t quarter = (from.transform + 3) / 4;
    const size_t thresholds[] = {from.columns, from.transform};
    const size_t shortest[] = {(from.columns + 1) / 2,
                               quarter > from.karatsuba ? quarter : from.karatsuba};
    for (size_t i = from.columns == DOT_NEVER; i < 2; i++) {
        const size_t bn = shortest[i], an = (thresholds[i] * thresholds[i] + bn - 1) / bn;
        check_mul(ctx, an, bn, RANDOM);
        check_mul(ctx, an - 1, bn, RANDOM);
        check_mul(ctx, an, bn - 1, RANDOM);
    }
}

static void least_thresholds(dot_ctx *ctx) {
    dot_limb_kernels *limbs = adjust(ctx, &adjusted);
    limbs->mul_from = limbs->sqr_from =
        (dot_thresholds){limbs->mul != NULL ? DOT_LEAST_COLUMNS : DOT_NEVER, DOT_LEAST_KARATSUBA,
                         DOT_LEAST_TOOM3, DOT_NEVER};
    check_each_shape(ctx, 36);
    check_random_shapes(ctx, 20, 200);
}

/* Sends every length that the column kernels can take to them. */
static const dot_limb_kernels *widen_columns(dot_ctx *ctx) {
    dot_limb_kernels *limbs = adjust(ctx, &adjusted);
    if (limbs->mul == NULL)
        skip_because("this engine has no column kernels");
    assert_in_range(limbs->mul_from.karatsuba, DOT_LEAST_KARATSUBA, limbs->mul_limit + 1);
    assert_in_range(limbs->sqr_from.karatsuba, DOT_LEAST_KARATSUBA, limbs->sqr_limit + 1);
    limbs->mul_from =
        (dot_thresholds){DOT_LEAST_COLUMNS, limbs->mul_limit + 1, DOT_NEVER, DOT_NEVER};
    limbs->sqr_from =
        (dot_thresholds){DOT_LEAST_COLUMNS, limbs->sqr_limit + 1, DOT_NEVER, DOT_NEVER};
    return limbs;
}

static void columns_of_each_length(dot_ctx *ctx) {
    const dot_limb_kernels *limbs = widen_columns(ctx);
    check_each_shape(ctx, 28);
    for (size_t n = 1; n <= limbs->sqr_limit; n++) {
        check_sqr(ctx, n, random_pattern());
        check_mul(ctx, n, random_between(1, n), random_pattern());
    }
}

/* n limbs whose 48-bit digits all equal `digit`. */
static const dot_limb *repeated(slot s, size_t n, uint64_t digit) {
    dot_limb *limbs = operand(s, n, RANDOM);
    for (size_t i = 0; i < n; i++) {
        const uint32_t cut = i % 3 * 16;
        limbs[i] = digit >> cut | digit << (48 - cut);
    }
    return limbs;
}

/* The products of these digits have the largest high halves, and low halves just above 0, at one
 * half and just below 2^48: the largest errors of each direction of rounding. */
static void columns_at_their_bounds_in_each_rounding_mode(dot_ctx *ctx) {
    const dot_limb_kernels *limbs = widen_columns(ctx);
    const size_t n = limbs->mul_limit, sn = limbs->sqr_limit;
    const uint64_t half = UINT64_C(1) << 47;
    const uint64_t digits[] = {0, 1, half - 1, half, half + 1, 2 * half - 1};
    const int modes[] = {FE_DOWNWARD, FE_UPWARD, FE_TOWARDZERO, FE_TONEAREST};
    for (size_t m = 0; m < sizeof modes / sizeof *modes; m++) {
        assert_int_equal(fesetround(modes[m]), 0);
        for (size_t i = 0; i < sizeof digits / sizeof *digits; i++) {
            const dot_limb *a = repeated(SLOT_A, sn, digits[i]);
            check(ctx, a, sn, a, sn);
            for (size_t j = 0; j < sizeof digits / sizeof *digits; j++)
                check(ctx, a, sn, repeated(SLOT_B, n, digits[j]), n);
        }
        check_random_shapes(ctx, 20, sn);
        assert_int_equal(fegetround(), modes[m]);
    }
}

static void *allocate_if_allowed(void *allowed, size_t bytes) {
    void *block = NULL;
    return *(bool *)allowed && posix_memalign(&block, 64, bytes) == 0 ? block : NULL;
}

static void release(void *allowed, void *block, size_t bytes) {
    (void)allowed;
    (void)bytes;
    free(block);
}

static void failed_allocation(dot_ctx *model) {
    bool allowed = true;
    const dot_allocator allocator = {allocate_if_allowed, release, &allowed};
    dot_ctx *ctx;
    assert_int_equal(dot_ctx_new(&ctx, dot_ctx_engine(model), &allocator), DOT_OK);
    const size_t n = ctx->backend->limbs->sqr_from.karatsuba + 1;
    const dot_limb *a = operand(SLOT_A, 2 * n, RANDOM);

    allowed = false;
    check_mul(ctx, 20, 12, RANDOM);
    assert_int_equal(dot_sqr(ctx, expected, a, n), DOT_NO_MEMORY);
    assert_int_equal(dot_mul(ctx, expected, a, n, a + n, n), DOT_NO_MEMORY);
    allowed = true;
    check_mul(ctx, n, n, RANDOM);
    dot_ctx_free(ctx);
}

static void long_by_short_can_be_cancelled(dot_ctx *ctx) {
    enum { LONG = 5000 };
    static volatile sig_atomic_t flag;
    dot_ctx_set_cancel(ctx, &flag);
    for (size_t bn = 1; bn < 300; bn *= 4) {
        flag = 1;
        const dot_limb *a = operand(SLOT_A, LONG, RANDOM), *b = operand(SLOT_B, bn, RANDOM);
        assert_int_equal(dot_mul(ctx, expected, a, LONG, b, bn), DOT_CANCELLED);
        flag = 0;
        check(ctx, a, LONG, b, bn);
    }
}

int main(void) {
    operands_open();
    const engine_test tests[] = {
        ON_EVERY_ENGINE(each_short_shape),
        ON_EVERY_ENGINE(random_shapes),
        ON_EVERY_ENGINE(both_sides_of_each_threshold),
        ON_EVERY_ENGINE(both_sides_of_each_unbalanced_threshold),
        ON_EVERY_ENGINE(long_by_short),
        ON_EVERY_ENGINE(least_thresholds),
        ON_EVERY_ENGINE(columns_of_each_length),
        ON_EVERY_ENGINE(columns_at_their_bounds_in_each_rounding_mode),
        ON_EVERY_ENGINE(failed_allocation),
        ON_EVERY_ENGINE(long_by_short_can_be_cancelled),
    };
    return RUN_ON_ENGINES(tests, NULL);
}
