/* Points are (X : Z), with Montgomery's formulas ("Speeding the Pollard and elliptic curve methods
 * of factorization", 1987). These are homogeneous, so the 1 / R of each product cancels and no
 * number has to enter or leave Montgomery's form.
 *
 * No sum is reduced. With R >= 128 N, and leaving out the 2^-30 N by which loose digits may stray:
 *
 *     a product of factors below 8 N    is below 64 N^2 / R + N <= 1.5 N
 *     a coordinate                      is a product or twice one, so below 3 N
 *     a sum of two coordinates          is below 6 N
 *     a difference, plus 4 N            is between N and 7 N
 *     d times that, plus a product      is below 7 N / 8 + N + 1.5 N, as d < 1 / 8
 *
 * So every factor is below 8 N, and every value is far below R. */
#include "batch/curves.h"

#include "batch/montgomery.h"
#include "context.h"
#include "rounding.h"

#include <assert.h>
#include <string.h>

enum {
    SPARE_BITS = 7,
    FACTOR_BOUND = 8, /* in multiples of N, as are the next two */
    COORDINATE_BOUND = 3,
    OFFSET = 4,
    D_BITS = 42, /* d = s^2 / 2^D_BITS, and no digit is narrower */
    GIANTS_AT_ONCE = 256
};

_Static_assert(2 * FACTOR_BOUND * FACTOR_BOUND <= 1 << SPARE_BITS, "a product is below 1.5 N");
_Static_assert(COORDINATE_BOUND < OFFSET, "a difference is positive");
_Static_assert(COORDINATE_BOUND + OFFSET < FACTOR_BOUND, "a sum or difference can be a factor");
_Static_assert(UINT64_C(1) << D_BITS >= (uint64_t)DOT_CURVE_LIMIT * DOT_CURVE_LIMIT * FACTOR_BOUND,
               "d < 1 / 8");

typedef struct point {
    uint64_t *x, *z;
} point;

typedef struct run {
    const dot_ctx *ctx;
    const dot_curves *job;
    dot_shape shape;
    const dot_residue_kernels *kernels;
    dot_sliced_modulus modulus;
    dot_ring ring;    /* for products too long to be fused */
    uint64_t *d;      /* d B, in one digit */
    uint64_t *one;    /* the number 1, which serves as any unit would */
    point spare[2];   /* for the formulas */
    uint64_t *unused; /* the rest of the scratch, whose first FIXED_SLICES start as zeros */
} run;

static bool must_stop(const run *c) {
    return dot_cancelled(c->ctx) || __atomic_load_n(c->job->abandon, __ATOMIC_RELAXED);
}

static uint64_t *take_slices(run *c, size_t count) {
    uint64_t *const slices = c->unused;
    c->unused += count * c->shape.words;
    return slices;
}

static point take_point(run *c) {
    uint64_t *const x = take_slices(c, 2);
    return (point){x, x + c->shape.words};
}

/* Points that were taken together lie in a row. */
static point point_at(const run *c, uint64_t *points, size_t index) {
    uint64_t *const x = points + 2 * index * c->shape.words;
    return (point){x, x + c->shape.words};
}

static void copy_point(const run *c, point r, point p) {
    memcpy(r.x, p.x, 2 * c->shape.words * sizeof *r.x);
}

static void swap_points(point *p, point *q) {
    const point held = *p;
    *p = *q;
    *q = held;
}

/* ---- Residues ---- */

static inline void mul(const run *c, uint64_t *r, const uint64_t *a, const uint64_t *b) {
    if (c->kernels->mul != NULL)
        c->kernels->mul(r, a, b, &c->modulus);
    else
        dot_ring_mul(&c->ring, r, a, b);
}

static inline void sqr(const run *c, uint64_t *r, const uint64_t *a) {
    if (c->kernels->sqr != NULL)
        c->kernels->sqr(r, a, &c->modulus);
    else
        dot_ring_mul(&c->ring, r, a, a);
}

/* ---- Points. The formulas take them mixed, as X + Z and X - Z. ---- */

static inline void mix(const run *c, point r, point p) {
    c->kernels->add_sub(r.x, r.z, p.x, p.z, &c->modulus);
}

/* r = 2 p, for a mixed p, which is spoilt. r is not p. */
static inline void double_mixed(const run *c, point r, point p) {
    sqr(c, p.x, p.x);
    sqr(c, p.z, p.z);
    c->kernels->sub(r.z, p.x, p.z, &c->modulus); /* 4 X Z */
    mul(c, r.x, p.x, p.z);
    c->kernels->scale_add(p.z, r.z, c->d, p.z, &c->modulus);
    mul(c, r.z, r.z, p.z);
}

/* r = p + q, for mixed p and q, but that X still lacks the factor Z of p - q, and Z its X. r is
 * neither p nor q. */
static inline void add_mixed(const run *c, point r, point p, point q) {
    mul(c, r.x, p.z, q.x);
    mul(c, r.z, p.x, q.z);
    mix(c, r, r);
    sqr(c, r.x, r.x);
    sqr(c, r.z, r.z);
}

static void double_point(const run *c, point r, point p) {
    mix(c, c->spare[0], p);
    double_mixed(c, r, c->spare[0]);
}

/* Moves two neighbours in a row of points one step on. The step is mixed. */
static void advance(const run *c, point *previous, point *current, point step) {
    const point sum = c->spare[1];
    mix(c, c->spare[0], *current);
    add_mixed(c, sum, c->spare[0], step);
    mul(c, sum.x, sum.x, previous->z);
    mul(c, previous->z, sum.z, previous->x);
    memcpy(previous->x, sum.x, c->shape.words * sizeof *sum.x);
    swap_points(previous, current);
}

/* ---- Stage 1 ---- */

/* Montgomery's ladder: the two rungs are k P and (k + 1) P, for the leading bits k. */
static bool stage_one(run *c, point *q) {
    const dot_curve_plan *plan = c->job->plan;
    const point rungs[2] = {take_point(c), take_point(c)};
    c->kernels->add(rungs[0].x, c->one, c->one, &c->modulus);
    memcpy(rungs[0].z, c->one, c->shape.words * sizeof *c->one);
    double_point(c, rungs[1], rungs[0]);
    for (size_t i = plan->multiplier_bits - 1; i-- > 0;) {
        if (must_stop(c))
            return false;
        const size_t bit = plan->multiplier[i / 64] >> i % 64 & 1;
        const point doubled = rungs[bit], sum = rungs[1 - bit];
        mix(c, c->spare[0], doubled);
        mix(c, c->spare[1], sum);
        add_mixed(c, sum, c->spare[0], c->spare[1]);
        c->kernels->add(sum.z, sum.z, sum.z, &c->modulus); /* the rungs differ by (2 : 1) */
        double_mixed(c, doubled, c->spare[0]);
    }
    *q = rungs[0];
    return true;
}

/* ---- Stage 2 ---- */

/* Puts the points over one denominator, so that comparing two costs a subtraction and no inverse is
 * needed. Each X becomes X / Z times `scale` times what is left in `denominator`. */
static bool share_denominator(const run *c, uint64_t *denominator, uint64_t *points, size_t count,
                              const uint64_t *scale) {
    const size_t bytes = c->shape.words * sizeof *scale;
    uint64_t *const before = c->spare[0].x;
    memcpy(before, scale, bytes);
    memcpy(denominator, c->one, bytes);
    for (size_t i = 0; i < count && !must_stop(c); i++) {
        const point rising = point_at(c, points, i), falling = point_at(c, points, count - 1 - i);
        mul(c, rising.x, rising.x, before);
        mul(c, before, before, rising.z);
        mul(c, falling.x, falling.x, denominator);
        mul(c, denominator, denominator, falling.z);
    }
    return !must_stop(c);
}

/* Fills in the baby steps, and makes `giant` the first giant step. */
static bool take_baby_steps(run *c, uint64_t *babies, point giant, point q) {
    const dot_curve_plan *plan = c->job->plan;
    const point step = take_point(c);
    point previous = take_point(c), current = take_point(c);
    double_point(c, step, q);
    mix(c, step, step);
    copy_point(c, previous, q); /* -Q has the same x */
    copy_point(c, current, q);
    for (size_t j = 1, kept = 0; j < plan->stride / 2; j += 2) {
        if (must_stop(c))
            return false;
        if (kept < plan->baby_count && plan->babies[kept] == j)
            copy_point(c, point_at(c, babies, kept++), current);
        advance(c, &previous, &current, step);
    }
    double_point(c, giant, current);
    return true;
}

/* Two products take turns, so that neither waits for itself. */
static void compare_row(const run *c, point *products, const uint64_t *giant, uint64_t *babies,
                        const uint64_t *row) {
    for (size_t w = 0; w < dot_curve_row_words(c->job->plan); w++) {
        for (uint64_t bits = row[w]; bits != 0; bits &= bits - 1) {
            const point baby = point_at(c, babies, 64 * w + (size_t)__builtin_ctzll(bits));
            c->kernels->sub(c->spare[0].x, giant, baby.z, &c->modulus);
            mul(c, products->x, products->x, c->spare[0].x);
            *products = (point){products->z, products->x};
        }
    }
}

static size_t giants_from(const dot_curve_plan *plan, size_t first) {
    const size_t left = plan->giant_count - first;
    return left < GIANTS_AT_ONCE ? left : GIANTS_AT_ONCE;
}

/* Multiplies the differences into the two products. */
static bool stage_two(run *c, point products, point q) {
    const dot_curve_plan *plan = c->job->plan;
    uint64_t *const babies = take_slices(c, 2 * plan->baby_count);
    uint64_t *const giants = take_slices(c, 2 * giants_from(plan, 0));
    uint64_t *const of_babies = take_slices(c, 1), *const of_giants = take_slices(c, 1);
    const point step = take_point(c);
    point current = take_point(c), next = take_point(c);
    if (!take_baby_steps(c, babies, current, q) ||
        !share_denominator(c, of_babies, babies, plan->baby_count, c->one))
        return false;
    mul(c, of_babies, of_babies, c->one);
    mix(c, step, current);
    double_point(c, next, current);
    for (size_t first = 0; first < plan->giant_count; first += GIANTS_AT_ONCE) {
        const size_t count = giants_from(plan, first);
        for (size_t g = 0; g < count && !must_stop(c); g++) {
            copy_point(c, point_at(c, giants, g), current);
            advance(c, &current, &next, step);
        }
        if (!share_denominator(c, of_giants, giants, count, of_babies))
            return false;
        /* A baby's Z is free by now, and takes its X over the denominator of these giants. */
        for (size_t j = 0; j < plan->baby_count; j++)
            mul(c, point_at(c, babies, j).z, point_at(c, babies, j).x, of_giants);
        for (size_t g = 0; g < count && !must_stop(c); g++)
            compare_row(c, &products, point_at(c, giants, g).x, babies,
                        plan->pairs + (first + g) * dot_curve_row_words(plan));
    }
    return !must_stop(c);
}

/* ---- The way in and out ---- */

/* Taken whatever the plan: the ring's constants, the offset, d and 1, then 11 points, and the 2
 * denominators of stage 2. */
enum { FIXED_SLICES = DOT_CONSTANT_SLICES + 3 + 2 * 11 + 2 };

static void choose_kernels(run *c) {
    const dot_batch_kernels *kernels = c->ctx->backend->batch;
    const dot_limb top = c->job->modulus[c->job->size - 1];
    const size_t radix_bits = 64 * c->job->size - (size_t)__builtin_clzll(top) + SPARE_BITS;
    size_t digits = (radix_bits + kernels->fused_bits - 1) / kernels->fused_bits;
    if (digits < DOT_LEAST_FUSED)
        digits = DOT_LEAST_FUSED;
    if (digits <= DOT_MOST_FUSED) {
        c->shape = (dot_shape){kernels, digits, digits * kernels->lanes, kernels->fused_bits};
        c->kernels = &kernels->fused[digits - DOT_LEAST_FUSED];
    } else {
        c->shape = dot_shape_for_bits(c->ctx, radix_bits);
        c->kernels = kernels->any_length;
    }
    assert(c->shape.digits * c->shape.bits >= radix_bits && c->shape.bits >= D_BITS);
}

static void set_constants(run *c, uint64_t *ring_scratch) {
    const dot_shape *shape = &c->shape;
    const size_t lanes = shape->kernels->lanes, words = shape->words;
    uint64_t *const constants = take_slices(c, DOT_CONSTANT_SLICES);
    uint64_t *const offset = take_slices(c, 1);
    c->d = take_slices(c, 1);
    c->one = take_slices(c, 1);
    dot_ring_prepare(c->ctx, shape, constants, 0, c->job->modulus, c->job->size, ring_scratch);
    for (size_t lane = 0; lane < lanes; lane++) {
        for (size_t i = 0; i < DOT_CONSTANT_SLICES * words; i += lanes)
            constants[i + lane] = constants[i];
        const uint64_t s = c->job->first + lane;
        c->d[lane] = s * s << (shape->bits - D_BITS);
        c->one[lane] = 1;
    }
    shape->kernels->encode(constants, DOT_CONSTANT_SLICES * shape->digits);
    shape->kernels->encode(c->d, 1);
    shape->kernels->encode(c->one, 1);
    c->ring = (dot_ring){shape, constants, 0, ring_scratch};
    c->modulus =
        (dot_sliced_modulus){constants + DOT_MODULUS * words, constants + DOT_MINUS_INVERSE * words,
                             offset, shape->digits, shape->bits};
    for (size_t i = 0; i < OFFSET; i++)
        c->kernels->add(offset, offset, c->modulus.value, &c->modulus);
}

/* The offset makes the value positive. The extra limb reads up to three digits past its top. */
static void give(const run *c, dot_limb *limbs, const uint64_t *a) {
    const dot_shape *shape = &c->shape;
    const size_t lanes = shape->kernels->lanes, size = c->job->size + 1;
    uint64_t *const plain = c->ring.scratch;
    memset(plain + shape->words, 0, 3 * lanes * sizeof *plain);
    c->kernels->add(plain, a, c->modulus.offset, &c->modulus);
    shape->kernels->carry(plain, shape->digits, shape->bits);
    shape->kernels->decode(plain, shape->digits);
    for (size_t lane = 0; lane < lanes; lane++)
        dot_lane_get(shape, limbs + lane * size, size, plain, lane);
}

static bool run_stages(run *c) {
    point q;
    c->spare[0] = take_point(c);
    c->spare[1] = take_point(c);
    if (!stage_one(c, &q))
        return false;
    give(c, c->job->x, q.x);
    give(c, c->job->z, q.z);
    const point products = take_point(c);
    copy_point(c, products, q);
    memcpy(products.x, c->one, c->shape.words * sizeof *c->one);
    if (c->job->plan->giant_count > 0 && !stage_two(c, products, q))
        return false;
    mul(c, products.x, products.x, products.z);
    give(c, c->job->product, products.x);
    return true;
}

dot_status dot_curves_run(dot_ctx *ctx, const dot_curves *curves) {
    const dot_curve_plan *plan = curves->plan;
    assert(dot_size_is_valid(curves->size) && curves->modulus[0] % 2 == 1);
    assert(curves->first >= DOT_FIRST_CURVE &&
           curves->first + dot_batch_lanes(ctx) <= DOT_CURVE_LIMIT);
    run c = {.ctx = ctx, .job = curves};
    choose_kernels(&c);
    const size_t words =
        (FIXED_SLICES + 2 * (plan->baby_count + giants_from(plan, 0))) * c.shape.words;
    uint64_t *const scratch =
        dot_scratch(ctx, (words + dot_ring_scratch(&c.shape)) * sizeof *scratch);
    if (scratch == NULL)
        return DOT_NO_MEMORY;
    memset(scratch, 0, FIXED_SLICES * c.shape.words * sizeof *scratch);
    c.unused = scratch;
    const uint64_t rounding = dot_swap_rounding(DOT_DEFAULT_ROUNDING);
    set_constants(&c, scratch + words);
    const bool finished = run_stages(&c);
    dot_swap_rounding(rounding);
    assert(c.unused <= scratch + words);
    return finished ? DOT_OK : DOT_CANCELLED;
}
