/* The transform's results, on every engine and in both rings. */
#include "ntt/convolve.h"
#include "ntt/ntt.h"
#include "tests/libdot/limbs/engines.h"
#include "tests/libdot/ntt/check.h"

#include <fenv.h>
#include <gmp.h>
#include <mpfr.h>
#include <stdlib.h>
#include <string.h>

#ifdef DOT_EMULATED
enum { LONG_LIMBS = 12000, ROUNDS = 2 };
#else
enum { LONG_LIMBS = 50000, ROUNDS = 8 };
#endif

#define LISTED(leaf) leaf,
static const uint32_t leaves[2][16] = {{NTT_MODULAR_LEAVES(LISTED)}, {NTT_COMPLEX_LEAVES(LISTED)}};

static retuned tuning;

static void in_each_ring(dot_ctx *ctx, void (*test)(dot_ctx *ctx, const dot_ntt_ring *ring)) {
    if (use_ring(ctx, &tuning, false))
        test(ctx, tuning.kernels.modular);
    if (use_ring(ctx, &tuning, true))
        test(ctx, tuning.kernels.complex);
}

static void check(dot_ctx *ctx, problem p) {
    if (solve(ctx, &p) != DOT_OK)
        fail_msg("call %d for %zu limbs of %zu by %zu", p.call, p.rn, p.x[0].count, p.x[1].count);
    problem_free(&p);
}

static void check_product(dot_ctx *ctx, size_t an, size_t bn) {
    check(ctx, (problem){MUL,
                         an + bn,
                         {number_new(an, random_pattern()), number_new(bn, random_pattern())}});
}

static void calls_in(dot_ctx *ctx, const dot_ntt_ring *ring) {
    (void)ring;
    for (size_t n = 4; n < LONG_LIMBS; n *= 2)
        for (size_t i = effort(n < 2000 ? ROUNDS * CALLS : CALLS); i-- > 0;)
            check(ctx, problem_new(ctx, (call)(i % CALLS), random_between(n, 2 * n)));
}

static void every_call(dot_ctx *ctx) {
    calls_in(ctx, NULL);
    in_each_ring(ctx, calls_in);
}

static void shapes_in(dot_ctx *ctx, const dot_ntt_ring *ring) {
    (void)ring;
    for (size_t n = 2; n < 100 * ROUNDS; n++) {
        const size_t an = random_between(1, n - 1);
        check_product(ctx, an, n - an);
    }
    for (size_t i = effort(5 * ROUNDS); i-- > 0;)
        check_product(ctx, random_between(1, 1 << i % 11), random_between(1, LONG_LIMBS / 2));
}

static void short_and_unbalanced(dot_ctx *ctx) {
    in_each_ring(ctx, shapes_in);
}

static void edges_in(dot_ctx *ctx, const dot_ntt_ring *ring) {
    (void)ring;
    for (size_t i = effort(20 * ROUNDS); i-- > 0;) {
        const size_t an = random_between(1, 2000);
        const size_t bn = random_between(1, an);
        const dot_limb *a = operand(SLOT_A, an, RANDOM);
        const dot_limb *b = operand(SLOT_B, bn, RANDOM);
        dot_limb *r = operand(SLOT_R, an + bn, RANDOM);
        mp_limb_t expected[4000];
        mpn_mul(expected, (const mp_limb_t *)a, (mp_size_t)an, (const mp_limb_t *)b, (mp_size_t)bn);
        assert_int_equal(dot_ntt_mul(ctx, r, a, an, b, bn), DOT_OK);
        assert_memory_equal(r, expected, (an + bn) * sizeof *r);
    }
}

static void stays_within_guard_pages(dot_ctx *ctx) {
    in_each_ring(ctx, edges_in);
}

/* ---- The bounds ---- */

typedef enum extreme { ONES, LEAST_DIGITS, GREATEST_DIGITS, EITHER_DIGIT, EXTREME_KINDS } extreme;

/* All ones is the worst for carries, but has balanced digits of zero. The digits are at their limit
 * in 1000...1000 and in 0111...0111. */
static number extreme_number(size_t count, uint32_t bits, extreme kind) {
    const number x = number_new(count, ALL_ONES);
    for (size_t digit = 0; kind != ONES && digit * bits < 64 * count; digit++) {
        const bool least = kind == EITHER_DIGIT ? random_between(0, 1) : kind == LEAST_DIGITS;
        const unsigned __int128 top = UINT64_C(1) << (bits - 1);
        const unsigned __int128 zeros = (least ? top - 1 : top) << digit * bits % 64;
        const size_t limb = digit * bits / 64;
        x.limbs[limb] &= ~(dot_limb)zeros;
        if (limb + 1 < count)
            x.limbs[limb + 1] &= ~(dot_limb)(zeros >> 64);
    }
    return x;
}

static void reduce_plus_one(mpz_t x, size_t limbs) {
    mpz_t high;
    mpz_init(high);
    while (mpz_size(x) > limbs + 1 || mpz_sizeinbase(x, 2) > 64 * limbs + 1) {
        mpz_tdiv_q_2exp(high, x, 64 * limbs);
        mpz_tdiv_r_2exp(x, x, 64 * limbs);
        mpz_sub(x, x, high);
    }
    mpz_ui_pow_ui(high, 2, 64 * limbs);
    mpz_add_ui(high, high, 1);
    mpz_tdiv_r(x, x, high);
    mpz_clear(high);
}

/* Fills a plan with as much as its load allows. */
static void check_limit(dot_ctx *ctx, dot_ntt_plan plan, dot_ntt_load load, extreme kind) {
    const size_t limbs = dot_ntt_limbs(plan);
    const number a =
        extreme_number(load == NTT_WRAPPED ? limbs - 1 : limbs / 2, plan.digit_bits, kind);
    const number b = extreme_number(a.count, plan.digit_bits, kind);
    const dot_ntt_operand x = {.limbs = a.limbs, .count = a.count};
    const dot_ntt_operand y = {.limbs = b.limbs, .count = b.count};
    const dot_ntt_pair pair = {x, y};
    const number r = number_new(limbs + 2, ALL_ONES);
    __int128 carry = 0;
    assert_int_equal(dot_ntt_convolve(ctx, plan, r.limbs, limbs, &carry, &pair, NULL), DOT_OK);
    r.limbs[limbs] = (dot_limb)carry;
    r.limbs[limbs + 1] = (dot_limb)(carry >> 64);

    mpz_t error;
    mpz_t view[3];
    mpz_init(error);
    mpz_mul(error, mpz_roinit_n(view[0], (const mp_limb_t *)a.limbs, (mp_size_t)a.count),
            mpz_roinit_n(view[1], (const mp_limb_t *)b.limbs, (mp_size_t)b.count));
    mpz_sub(error, error, mpz_roinit_n(view[2], (const mp_limb_t *)r.limbs, (mp_size_t)r.count));
    if (carry < 0) {
        mpz_init(view[2]);
        mpz_setbit(view[2], 64 * r.count);
        mpz_add(error, error, view[2]);
        mpz_clear(view[2]);
    }
    reduce_plus_one(error, limbs);
    if (mpz_sgn(error) != 0)
        fail_msg("leaf %u, %u levels, %u bits, load %d, kind %d", plan.leaf, plan.levels,
                 plan.digit_bits, load, kind);
    mpz_clear(error);
    free(a.limbs);
    free(b.limbs);
    free(r.limbs);
}

/* Short plans get every kind of operand, and long ones the kinds in turn. */
static void limits_in(dot_ctx *ctx, const dot_ntt_ring *ring) {
    size_t turn = random_between(0, EXTREME_KINDS);
    for (const uint32_t *leaf = leaves[ring->complex]; *leaf != 0; leaf++) {
        for (dot_ntt_load load = NTT_WHOLE; load <= NTT_WRAPPED; load++) {
            for (uint32_t levels = 1; levels <= NTT_MAX_DEPTH; levels++) {
                const dot_ntt_plan plan = {ring, *leaf, levels,
                                           dot_ntt_safe_bits(ring, *leaf, levels, load)};
                const size_t limbs = dot_ntt_limbs(plan);
                if (limbs == 0 || limbs > effort(LONG_LIMBS))
                    continue;
                for (size_t i = limbs < LONG_LIMBS / 8 ? EXTREME_KINDS : 1; i-- > 0;)
                    check_limit(ctx, plan, load, (extreme)(turn++ % EXTREME_KINDS));
            }
        }
    }
}

static void exact_at_the_limit_of_each_plan(dot_ctx *ctx) {
    in_each_ring(ctx, limits_in);
}

/* For each size of digit beyond those above, the longest plan that has it. */
static void exact_at_the_limit_of_long_plans(dot_ctx *ctx) {
    const dot_ntt_kernels *kernels = ctx->backend->ntt;
    dot_ntt_plan last = dot_ntt_choose(kernels, LONG_LIMBS, NTT_WHOLE);
    size_t checked = 0;
    while (dot_ntt_limbs(last) < effort(50 * LONG_LIMBS)) {
        const dot_ntt_plan next = dot_ntt_choose(kernels, dot_ntt_limbs(last) + 1, NTT_WHOLE);
        if (next.digit_bits != last.digit_bits) {
            check_limit(ctx, last, NTT_WHOLE, LEAST_DIGITS);
            checked++;
        }
        last = next;
    }
    assert_true(checked > 0);
}

/* The bound counts on 0.84 2^-53. This takes u, u^2 and u^3 for some nodes of the last pass. */
static void twiddles_are_accurate(dot_ctx *ctx) {
    const dot_ntt_ring *ring = ctx->backend->ntt->complex;
    if (ring == NULL) {
        skip_because("this engine has no complex transform");
        return;
    }
    mpfr_t angle;
    mpfr_t parts[2];
    mpfr_inits2(128, angle, parts[0], parts[1], NULL);
    const size_t lanes = (size_t)1 << ring->lane_bits;
    for (uint32_t level = 0; dot_ntt_safe_bits(ring, 4, level + 6, NTT_WRAPPED) != 0; level += 2) {
        dot_ntt_field field;
        assert_int_equal(dot_ntt_fields(ctx, &field, ring, level + 6), DOT_OK);
        const uint32_t depth = ring->lane_bits + level + 4;
        for (size_t i = 0; i < 300; i++) {
            const size_t k = random_between(0, ((size_t)1 << depth) - 1);
            size_t reversed = 0;
            for (uint32_t t = 0; t < depth; t++)
                reversed = 2 * reversed + (k >> t & 1);
            mpfr_const_pi(angle, MPFR_RNDN);
            mpfr_mul_ui(angle, angle, (i % 3 + 1) * (1 + 4 * reversed), MPFR_RNDN);
            mpfr_div_2ui(angle, angle, depth + 3, MPFR_RNDN);
            mpfr_sin_cos(parts[1], parts[0], angle, MPFR_RNDN);
            const size_t node = k % ((size_t)16 << level);
            const double *entry = field.table[NTT_PASS + level + 5] +
                                  (3 * node + i % 3) * 2 * lanes + (k >> (level + 4));
            mpfr_sub_d(parts[0], parts[0], entry[0], MPFR_RNDN);
            mpfr_sub_d(parts[1], parts[1], entry[lanes], MPFR_RNDN);
            mpfr_hypot(angle, parts[0], parts[1], MPFR_RNDN);
            assert_true(mpfr_cmp_d(angle, 0.84 * 0x1p-53) < 0);
        }
    }
    mpfr_clears(angle, parts[0], parts[1], NULL);
    mpfr_free_cache();
}

/* ---- Wrapping ---- */

/* Halves that differ by B^h / 2 or so are where the sign of a folded operand turns. */
static void folds_in(dot_ctx *ctx, const dot_ntt_ring *ring) {
    (void)ring;
    const size_t rn = dot_wrap_size(ctx, 700);
    for (size_t i = 0; i < 4 * 4 * 2; i++) {
        const number a = number_new(rn, ALL_ONES);
        memset(a.limbs, 0, rn * sizeof(dot_limb));
        dot_limb *half = a.limbs + i % 2 * (rn / 2);
        half[rn / 2 - 1] = (dot_limb)(i / 2 % 4) << 62;
        mpn_add_1((mp_limb_t *)half, (mp_limb_t *)half, (mp_size_t)rn / 2, i / 8);
        mpn_sub_1((mp_limb_t *)half, (mp_limb_t *)half, (mp_size_t)rn / 2, 2);
        check(ctx, (problem){WRAP, rn, {a, number_new(rn, RANDOM)}});
    }
}

static void folds_every_sign(dot_ctx *ctx) {
    in_each_ring(ctx, folds_in);
}

static void wrap_sizes_are_close_and_stable(dot_ctx *ctx) {
    for (size_t n = 1; n < (size_t)1 << 32; n += 1 + random_between(0, n / 100)) {
        const size_t rn = dot_wrap_size(ctx, n);
        assert_in_range(rn, n, n + n / 3);
        assert_int_equal(dot_wrap_size(ctx, rn), rn);
        assert_int_equal(dot_wrap_size(ctx, random_between(n, rn)), rn);
    }
    assert_int_equal(dot_wrap_size(ctx, SIZE_MAX), SIZE_MAX);
}

/* ---- The floating-point environment ---- */

static void rounding_in(dot_ctx *ctx, const dot_ntt_ring *ring) {
    (void)ring;
    /* Under its mode, each reciprocal differs from the nearest. */
    static const struct {
        int mode;
        double divisor;
    } cases[] = {{FE_UPWARD, 3}, {FE_DOWNWARD, -3}, {FE_TOWARDZERO, 10}};
    for (size_t i = 0; i < 3 * CALLS; i++) {
        volatile const double divisor = cases[i % 3].divisor;
        volatile const double nearest = 1 / divisor;
        assert_int_equal(fesetround(cases[i % 3].mode), 0);
        check(ctx, problem_new(ctx, (call)(i % CALLS), 3000));
        volatile const double directed = 1 / divisor;
        fesetround(FE_TONEAREST);
        assert_true(directed != nearest);
    }
}

static void any_rounding_mode_is_kept(dot_ctx *ctx) {
    in_each_ring(ctx, rounding_in);
}

static bool has_a_transform_of_its_own(const dot_backend *backend) {
    const dot_backend *earlier = NULL;
    for (size_t i = 0; strcmp(dot_engine_name(i), backend->name) != 0; i++)
        if (dot_backend_find(&earlier, dot_engine_name(i)) == DOT_OK &&
            earlier->ntt == backend->ntt)
            return false;
    return true;
}

int main(void) {
    operands_open();
    const engine_test tests[] = {
        ON_EVERY_ENGINE(every_call),
        ON_EVERY_ENGINE(short_and_unbalanced),
        ON_EVERY_ENGINE(stays_within_guard_pages),
        ON_EVERY_ENGINE(exact_at_the_limit_of_each_plan),
        ON_THE_BEST_ENGINE(exact_at_the_limit_of_long_plans),
        ON_EVERY_ENGINE(twiddles_are_accurate),
        ON_EVERY_ENGINE(folds_every_sign),
        ON_EVERY_ENGINE(wrap_sizes_are_close_and_stable),
        ON_EVERY_ENGINE(any_rounding_mode_is_kept),
    };
    return RUN_ON_ENGINES(tests, has_a_transform_of_its_own);
}
