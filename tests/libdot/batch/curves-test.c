/* The elliptic curves on every engine: stage 1 against a ladder in GMP, and stage 2 against the
 * order of the point modulo a small prime. */
#include "tests/libdot/limbs/engines.h"
#include "tests/libdot/limbs/operands.h"

#include "batch/curves.h"
#include "batch/kernels.h"
#include "context.h"

#include <fenv.h>
#include <gmp.h>

enum { SPARE_BITS = 7, D_BITS = 42 };

static dot_limb results[3][DOT_MAX_LANES * (DOT_BATCH_MAX_SIZE + 1)];
static const bool never = false;

static dot_curves curves_for(mpz_srcptr n, const dot_curve_plan *plan, size_t first) {
    return (dot_curves){results[0],  results[1],      results[2], mpz_limbs_read(n),
                        mpz_size(n), (uint32_t)first, plan,       &never};
}

static mpz_srcptr lane_of(mpz_ptr view, const dot_curves *c, const dot_limb *limbs, size_t lane) {
    return mpz_roinit_n(view, limbs + lane * (c->size + 1), (mp_size_t)c->size + 1);
}

/* ---- Stage 1 ---- */

typedef struct point {
    mpz_t x, z;
} point;

/* r = p + q, given their difference, which is not r. */
static void add(point *r, const point *p, const point *q, const point *difference, mpz_srcptr n) {
    mpz_t u, v;
    mpz_inits(u, v, NULL);
    mpz_mul(u, p->x, q->x);
    mpz_submul(u, p->z, q->z);
    mpz_mul(v, p->x, q->z);
    mpz_submul(v, p->z, q->x);
    mpz_powm_ui(u, u, 2, n);
    mpz_powm_ui(v, v, 2, n);
    mpz_mul(r->x, u, difference->z);
    mpz_mul(r->z, v, difference->x);
    mpz_clears(u, v, NULL);
}

/* X = (X^2 - Z^2)^2 and Z = 4 X Z ((X - Z)^2 + 4 d X Z), both times 2^D_BITS. */
static void twice(point *p, uint64_t s, mpz_srcptr n) {
    mpz_t cross, u;
    mpz_inits(cross, u, NULL);
    mpz_mul(cross, p->x, p->z);
    mpz_mul_2exp(cross, cross, 2);
    mpz_sub(u, p->x, p->z);
    mpz_mul(u, u, u);
    mpz_mul_2exp(u, u, D_BITS);
    mpz_addmul_ui(u, cross, s * s);
    mpz_mul(p->x, p->x, p->x);
    mpz_submul(p->x, p->z, p->z);
    mpz_powm_ui(p->x, p->x, 2, n);
    mpz_mul_2exp(p->x, p->x, D_BITS);
    mpz_mul(p->z, cross, u);
    mpz_mod(p->z, p->z, n);
    mpz_clears(cross, u, NULL);
}

static void check_lane(const dot_curves *c, size_t lane, mpz_srcptr n) {
    point p[3]; /* the two rungs, and their difference */
    for (size_t i = 0; i < 3; i++) {
        mpz_init_set_ui(p[i].x, 2);
        mpz_init_set_ui(p[i].z, 1);
    }
    twice(&p[1], c->first + lane, n);
    for (size_t i = c->plan->multiplier_bits - 1; i-- > 0;) {
        const size_t bit = c->plan->multiplier[i / 64] >> i % 64 & 1;
        add(&p[1 - bit], &p[0], &p[1], &p[2], n);
        twice(&p[bit], c->first + lane, n);
    }
    mpz_t view;
    mpz_gcd(p[1].x, p[0].z, n); /* so that zeros cannot pass for the answer */
    mpz_gcd(p[1].z, lane_of(view, c, c->z, lane), n);
    assert_true(mpz_cmp(p[1].x, p[1].z) == 0);
    mpz_gcd(p[1].z, lane_of(view, c, c->product, lane), n);
    assert_true(mpz_cmp(p[1].x, p[1].z) == 0);
    mpz_mul(p[0].x, p[0].x, lane_of(view, c, c->z, lane));
    mpz_submul(p[0].x, p[0].z, lane_of(view, c, c->x, lane));
    assert_true(mpz_divisible_p(p[0].x, n));
    for (size_t i = 0; i < 3; i++)
        mpz_clears(p[i].x, p[i].z, NULL);
}

static void check_stage_one(dot_ctx *ctx, size_t bits, pattern shape, size_t multiplier_bits) {
    static dot_limb limbs[DOT_BATCH_MAX_SIZE];
    const size_t size = (bits + 63) / 64, lanes = dot_batch_lanes(ctx);
    dot_limb multiplier[2];
    fill(multiplier, 2, RANDOM);
    multiplier[(multiplier_bits - 1) / 64] |= UINT64_C(1) << (multiplier_bits - 1) % 64;
    fill(limbs, size, shape);
    limbs[size - 1] = (limbs[size - 1] | UINT64_C(1) << 63) >> (64 * size - bits);
    limbs[0] |= 1;
    mpz_t n;
    mpz_roinit_n(n, limbs, (mp_size_t)size);
    const dot_curve_plan plan = {.multiplier = multiplier, .multiplier_bits = multiplier_bits};
    const size_t last = DOT_CURVE_LIMIT - lanes; /* has the greatest d */
    const dot_curves c =
        curves_for(n, &plan, shape == ALL_ONES ? last : random_between(DOT_FIRST_CURVE, last));
    assert_int_equal(dot_curves_run(ctx, &c), DOT_OK);
    const size_t stride = size > 32 ? lanes / 2 + 1 : 1;
    for (size_t lane = 0; lane < lanes; lane += stride)
        check_lane(&c, lane, n);
}

/* The greatest modulus that each count of digits takes, and the least that it does not. */
static void stage_one_at_the_bounds(dot_ctx *ctx) {
    for (size_t digits = DOT_LEAST_FUSED; digits <= DOT_MOST_FUSED + 1; digits++) {
        const size_t bits = digits * ctx->backend->batch->fused_bits - SPARE_BITS;
        check_stage_one(ctx, bits, ALL_ONES, 100);
        check_stage_one(ctx, bits, RANDOM, 100);
        check_stage_one(ctx, bits + 1, SPARSE, 30);
    }
}

static void stage_one_at_any_length(dot_ctx *ctx) {
    for (size_t i = 0; i < effort(60); i++)
        check_stage_one(ctx, random_between(2, i % 2 == 0 ? 600 : 2000), random_pattern(),
                        random_between(1, 40));
    check_stage_one(ctx, 64 * DOT_BATCH_MAX_SIZE, ALL_ONES, 3);
}

static void any_rounding_mode(dot_ctx *ctx) {
    assert_int_equal(fesetround(FE_UPWARD), 0);
    check_stage_one(ctx, 250, RANDOM, 50);
    assert_int_equal(fegetround(), FE_UPWARD);
    fesetround(FE_TONEAREST);
}

/* ---- Stage 2 ---- */

enum { SMALL_PRIME = 131071, STRIDE = 30, GIANTS = 280, REACH = STRIDE * GIANTS };

static const uint16_t babies[] = {1, 7, 11, 13};

static int64_t squared(int64_t a) {
    return a % SMALL_PRIME * (a % SMALL_PRIME) % SMALL_PRIME;
}

/* The order of (x : z), or 0 if that is beyond reach or if a multiple has x = 0 first. */
static size_t order_of(int64_t x, int64_t z, int64_t s) {
    const int64_t d = s * s % SMALL_PRIME * (1 << (51 - D_BITS)) % SMALL_PRIME; /* as 2^17 = 1 */
    const int64_t cross = 4 * x * z % SMALL_PRIME;
    int64_t last[2] = {x, z};
    int64_t now[2] = {squared(x * x - z * z), cross * (squared(x - z) + d * cross) % SMALL_PRIME};
    for (size_t k = 2; k < REACH && last[0] != 0 && last[1] != 0; k++) {
        if (now[1] == 0)
            return k;
        const int64_t next[2] = {squared(now[0] * x - now[1] * z) * last[1] % SMALL_PRIME,
                                 squared(now[0] * z - now[1] * x) * last[0] % SMALL_PRIME};
        for (size_t i = 0; i < 2; i++) {
            last[i] = now[i];
            now[i] = next[i];
        }
    }
    return 0;
}

/* An order beyond half of the reach has one multiple within it, so just one pair can find it. */
static void check_stage_two(dot_ctx *ctx, size_t bits, size_t outcomes[2]) {
    static uint64_t pairs[GIANTS];
    const dot_limb multiplier = 16 * 9;
    const dot_curve_plan plan = {&multiplier, 8, STRIDE, babies, 4, pairs, GIANTS};
    mpz_t n, large, view;
    mpz_inits(n, large, NULL);
    mpz_setbit(large, bits);
    mpz_nextprime(large, large);
    mpz_mul_ui(n, large, SMALL_PRIME);
    for (size_t seen = 0; seen < effort(3);) {
        for (size_t g = 0; g < GIANTS; g++)
            pairs[g] = random_between(0, 15);
        dot_curve_plan first_stage = plan;
        first_stage.giant_count = 0;
        dot_curves c = curves_for(n, &first_stage, random_between(1, DOT_CURVE_LIMIT / 2));
        assert_int_equal(dot_curves_run(ctx, &c), DOT_OK);
        for (size_t lane = 0; lane < dot_batch_lanes(ctx); lane++) {
            const size_t order = order_of(
                (int64_t)mpz_fdiv_ui(lane_of(view, &c, c.x, lane), SMALL_PRIME),
                (int64_t)mpz_fdiv_ui(lane_of(view, &c, c.z, lane), SMALL_PRIME), c.first + lane);
            const size_t giant = (order + STRIDE / 2) / STRIDE;
            for (size_t i = 0; order > REACH / 2 + 2 * STRIDE && i < plan.baby_count; i++) {
                if (order != giant * STRIDE + babies[i] && order != giant * STRIDE - babies[i])
                    continue;
                c.plan = &plan;
                assert_int_equal(dot_curves_run(ctx, &c), DOT_OK);
                const bool found =
                    mpz_divisible_ui_p(lane_of(view, &c, c.product, lane), SMALL_PRIME);
                assert_int_equal(found, pairs[giant - 1] >> i & 1);
                assert_false(mpz_divisible_p(view, large));
                outcomes[found]++;
                seen++;
            }
        }
    }
    mpz_clears(n, large, NULL);
}

static void stage_two_finds_just_its_pairs(dot_ctx *ctx) {
    size_t outcomes[2] = {0};
    check_stage_two(ctx, 700, outcomes);
    for (size_t bits = 60; bits < 300 || outcomes[false] == 0 || outcomes[true] == 0; bits += 45)
        check_stage_two(ctx, bits, outcomes);
}

static void stops_when_asked(dot_ctx *ctx) {
    const dot_limb multiplier = 12345, modulus = SMALL_PRIME;
    const dot_curve_plan plan = {.multiplier = &multiplier, .multiplier_bits = 14};
    const volatile sig_atomic_t raised = 1;
    const bool always = true;
    mpz_t n;
    dot_curves c = curves_for(mpz_roinit_n(n, &modulus, 1), &plan, DOT_FIRST_CURVE);
    dot_ctx_set_cancel(ctx, &raised);
    assert_int_equal(dot_curves_run(ctx, &c), DOT_CANCELLED);
    dot_ctx_set_cancel(ctx, NULL);
    assert_int_equal(dot_curves_run(ctx, &c), DOT_OK);
    c.abandon = &always;
    assert_int_equal(dot_curves_run(ctx, &c), DOT_CANCELLED);
}

int main(void) {
    const engine_test tests[] = {
        ON_EVERY_ENGINE(stage_one_at_the_bounds), ON_EVERY_ENGINE(stage_one_at_any_length),
        ON_EVERY_ENGINE(any_rounding_mode), ON_EVERY_ENGINE(stage_two_finds_just_its_pairs),
        ON_THE_BEST_ENGINE(stops_when_asked)};
    operands_open();
    return RUN_ON_ENGINES(tests, NULL);
}
