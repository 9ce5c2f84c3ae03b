/* Long precisions. All four functions concern the angle of a point a + jb, where j^2 is -1 for the
 * circle and 1 for the hyperbola: arc(b / a), with arc for atan or atanh. Angles add when points
 * are multiplied. So an angle is taken apart into those of points with short integer coordinates,
 *
 *     angle = d(1) arc(2^-s) + d(2) arc(2^-2s) + ... + arc(u / 2^p) + arc(u' / 2^2p) + ... + rest
 *
 * The first kind are kept in a table. The second are the bit-burst: each doubles the zeros of the
 * rest, and costs one series by binary splitting. The product of all those points is exact and
 * short, and the rest is small enough for rectangular splitting. An inverse function takes apart an
 * estimate of its result, and turns its argument back by the product.
 *
 * Each arc is at most SERIES_ERROR units off, so the rest is off by that times the sum of the
 * multiples. Ball arithmetic carries every other error. */
#include "base/memory.h"
#include "base/platform.h"
#include "real/methods/method.h"
#include "real/methods/taylor.h"
#include "real/series/constants.h"

/* Tuned on an AMD Zen 3. */
enum {
    TABLE_ARCS = 24,
    MOST_POWERS = 8,
    /* The same two, from LEAN_BITS. */
    LEAN_ARCS = 8,
    LEAN_POWERS = 6,
    LEAST_STEP = 2,
    /* The burst goes on while a series for the rest would have more terms than this. */
    MOST_TERMS = 100,
    GUARD_BITS = 32,
    PEAK_BYTES_A_LIMB = 640
};

/* arc(2^-(step (i + 1))) B^limbs, or zero until it is first needed. */
struct arc_table {
    size_t limbs;
    big arcs[TABLE_ARCS];
};

typedef struct rotation {
    geometry kind;
    size_t limbs, arcs;
    uint64_t bits, step;
    ball *rest;      /* over B^limbs until the angle has been taken apart */
    ball *a, *b;     /* the point, in integers */
    ball *t, *u, *v; /* scratch */
    uint64_t multiples;
} rotation;

enum { ROTATION_BALLS = 6 };

/* With digits of `step` bits, the table's points have a product of about this many bits. */
static uint64_t product_bits(size_t arcs, uint64_t step) {
    return arcs * arcs * step << step >> 3;
}

static bool start(rotation *o, arith *ar, geometry kind, uint64_t bits) {
    ball *const balls = borrow_balls(ar, ROTATION_BALLS);
    assert(balls != NULL);
    *o = (rotation){.kind = kind,
                    .limbs = limbs_for(bits + GUARD_BITS),
                    .arcs = bits < LEAN_BITS ? TABLE_ARCS : LEAN_ARCS,
                    .bits = bits + GUARD_BITS / 2,
                    .step = LEAST_STEP,
                    .rest = balls,
                    .a = balls + 1,
                    .b = balls + 2,
                    .t = balls + 3,
                    .u = balls + 4,
                    .v = balls + 5};
    while (o->step + 1 < ARC_TABLES && product_bits(o->arcs, o->step + 1) <= bits / 2)
        o->step++;
    return fault_unless_fits(&ar->fault, (double)o->limbs * PEAK_BYTES_A_LIMB, "the result");
}

/* Caches and freed blocks would otherwise add to the peak, and each thread has its own. */
static void trim_if_long(arith *ar, const rotation *o) {
    if (o->bits < TRIMMED_BITS)
        return;
    arith_trim(ar);
    platform_return_memory();
}

/* ---- The table ---- */

void arc_table_free(arc_table **table, size_t limbs) {
    if (*table == NULL || (*table)->limbs <= limbs)
        return;
    for (size_t i = 0; i < TABLE_ARCS; i++)
        big_free(&(*table)->arcs[i]);
    mem_free(*table);
    *table = NULL;
}

static arc_table *open_table(arith *ar, const rotation *o) {
    arc_table **const kept = &store_of(ar)->arcs[o->kind][o->step];
    if (*kept != NULL && (*kept)->limbs >= o->limbs)
        return *kept;
    arc_table_free(kept, 0);
    *kept = mem_zeroed(1, sizeof **kept);
    if (*kept == NULL)
        fault_no_memory(&ar->fault);
    else
        (*kept)->limbs = o->limbs + SPARE_LIMBS + o->limbs / 64;
    return *kept;
}

static bool need_arc(arith *ar, arc_table *table, const rotation *o, size_t i) {
    big *const arc = &table->arcs[i];
    if (arc->size > 0)
        return true;
    big fresh = {0};
    const bool ok = series_small_arc(ar, &fresh, o->kind == CIRCULAR, &ball_one.mid,
                                     o->step * (i + 1), table->limbs) &&
                    big_copy(ar, arc, &fresh);
    big_free(&fresh);
    return ok;
}

/* ---- Points ---- */

/* a + j^2 b */
static bool add_square_of_j(arith *ar, const rotation *o, big *r, const big *a, const big *b,
                            bool negate) {
    return ((o->kind == CIRCULAR) != negate ? big_sub : big_add)(ar, r, a, b);
}

/* Multiplies the point by 2^bits + j u. */
static bool multiply_point(arith *ar, rotation *o, uint64_t bits, const big *u) {
    big *const a = &o->a->mid, *const b = &o->b->mid, *const ua = &o->t->mid,
               *const ub = &o->u->mid;
    return big_mul_into(ar, ua, a, u) && big_mul_into(ar, ub, b, u) &&
           big_shift_left(ar, a, a, bits) && big_shift_left(ar, b, b, bits) &&
           add_square_of_j(ar, o, a, a, ub, false) && big_add(ar, b, b, ua);
}

/* Squares the point. `norm`, unless NULL, gets a^2 - j^2 b^2 of the point before. */
static bool square_point(arith *ar, rotation *o, big *norm) {
    big *const a = &o->a->mid, *const b = &o->b->mid, *const aa = &o->t->mid,
               *const bb = &o->u->mid;
    return big_mul_into(ar, aa, a, a) && big_mul_into(ar, bb, b, b) && big_mul(ar, b, a, b) &&
           big_add(ar, b, b, b) && add_square_of_j(ar, o, a, aa, bb, false) &&
           (norm == NULL || add_square_of_j(ar, o, norm, aa, bb, true));
}

/* The product of the table's points, each to the power of its digit. They share their squarings. */
static bool multiply_table_points(arith *ar, rotation *o, const int64_t *digits) {
    uint64_t all_bits = 0;
    for (size_t i = 0; i < o->arcs; i++)
        all_bits |= magnitude_of(digits[i]);
    bool ok = big_set_limb(ar, &o->a->mid, 1) && big_set_zero(&o->b->mid);
    for (uint64_t bit = bit_length(all_bits); ok && bit-- > 0;) {
        ok = square_point(ar, o, NULL);
        for (size_t i = 0; ok && i < o->arcs; i++) {
            const big unit = big_view(ball_one.mid.limbs, 1, digits[i] < 0);
            ok = (magnitude_of(digits[i]) >> bit & 1) == 0 ||
                 multiply_point(ar, o, o->step * (i + 1), &unit);
        }
    }
    return ok;
}

/* ---- Taking an angle apart ---- */

/* The rest is below 2 to the minus this. */
static uint64_t zeros_of_rest(const rotation *o) {
    return positive_part((int64_t)(o->limbs * LIMB_BITS - big_bits(&o->rest->mid)));
}

static bool take_table_arcs(arith *ar, rotation *o) {
    arc_table *const table = open_table(ar, o);
    big *const rest = &o->rest->mid, *const multiple = &o->t->mid;
    int64_t digits[TABLE_ARCS] = {0};
    bool ok = table != NULL;
    for (size_t i = 0; ok && i < o->arcs; i++) {
        const uint64_t bits = o->step * (i + 1);
        if (zeros_of_rest(o) > bits)
            continue;
        if (!need_arc(ar, table, o, i))
            return false;
        const big arc = big_above(&table->arcs[i], table->limbs - o->limbs);
        const ball above = ball_view(rest, (int64_t)(bits - o->limbs * LIMB_BITS));
        const ball below = ball_view(&arc, above.exponent);
        digits[i] = llround(ball_to_double(&above) / ball_to_double(&below));
        o->multiples += magnitude_of(digits[i]);
        ok = big_mul_limb(ar, multiple, &arc, magnitude_of(digits[i])) &&
             (digits[i] < 0 ? big_add : big_sub)(ar, rest, rest, multiple);
    }
    return ok && multiply_table_points(ar, o, digits);
}

/* The zeros that the rest needs before rectangular splitting takes over. */
static uint64_t zeros_wanted(const rotation *o) {
    return o->bits / (2 * MOST_TERMS);
}

/* u / 2^p is within 2^-p of the rest, and for p <= 2 zeros so is its arc. */
static bool take_bursts(arith *ar, rotation *o) {
    big *const rest = &o->rest->mid, *const u = &o->v->mid, *const arc = &o->t->mid;
    for (uint64_t zeros; (zeros = zeros_of_rest(o)) < zeros_wanted(o);) {
        const uint64_t point = 2 * zeros;
        o->multiples++;
        if (!big_shift_right(ar, u, rest, o->limbs * LIMB_BITS - point) ||
            !series_small_arc(ar, arc, o->kind == CIRCULAR, u, point, o->limbs) ||
            !big_sub(ar, rest, rest, arc) || !multiply_point(ar, o, point, u))
            return false;
    }
    return true;
}

static void set_integer(ball *r) {
    ball_from_fixed(r, 0, 0);
}

/* Makes the point, and the rest, whose angles add up to x's midpoint times 2^twos. */
static bool take_apart(arith *ar, rotation *o, const ball *x, int64_t twos) {
    set_integer(o->a);
    set_integer(o->b);
    trim_if_long(ar, o);
    return ball_to_fixed(ar, &o->rest->mid, x, (int64_t)o->limbs * LIMB_BITS + twos) &&
           take_table_arcs(ar, o) && take_bursts(ar, o) &&
           ball_from_fixed(o->rest, o->limbs, (double)(o->multiples + 1) * (SERIES_ERROR + 1));
}

/* ---- The rest ---- */

/* r = x (1 - T(x^2)), or x (1 + T(x^2)), for |x| < 2^-8. r is not x. The slope is below 2. */
static bool sum_odd_series(arith *ar, const rotation *o, ball *r, const ball *x,
                           taylor_shape shape) {
    const uint64_t zeros = least_size(positive_part(-ball_top(x)), o->bits);
    assert(zeros >= 8);
    if (3 * zeros >= o->bits)
        return enclose_near_identity(ar, r, x, o->bits);
    const size_t n = limbs_for(o->bits - zeros + GUARD_BITS / 2);
    const size_t terms = taylor_terms(shape, 2 * zeros, n * LIMB_BITS);
    const size_t count =
        least_size(power_count(1, terms), o->bits < LEAN_BITS ? MOST_POWERS : LEAN_POWERS);
    const size_t table_limbs = power_table_limbs(n, count);
    trim_if_long(ar, o);
    const ball center = ball_center(x);
    ball *const room = borrow_balls(ar, 1);
    if (!ball_mul(ar, r, &center, &center, n * LIMB_BITS - 2 * zeros + 4) ||
        !big_prepare(ar, &room->mid, table_limbs + 2 * (n + 1)) || !big_reserve(ar, &r->mid, n))
        return return_balls(ar, room, false);
    big_set_zero(&room->mid);
    fixed_work work = {ar, room->mid.limbs + table_limbs, DOT_OK};
    const power_table powers = {room->mid.limbs, n, count, 2 * zeros};
    fixed_from_ball(work.product, n, r, (int64_t)n * LIMB_BITS);
    power_table_fill(&work, &powers, work.product);
    taylor_by_rectangles(&work, r->mid.limbs, &powers, shape, terms);
    big_finish(&r->mid, n, shape.alternates);
    ball_from_fixed(r, n, rectangles_error(n, terms) + 3);
    const bool ok = return_balls(ar, room, arith_check(ar, work.status)) &&
                    ball_mul(ar, r, r, &center, o->bits - 3 * zeros + 2) &&
                    ball_add(ar, r, r, &center, o->bits - zeros);
    ball_widen(r, bound_shift(x->radius, 1));
    return ok;
}

/* Takes x / 2 apart. Then u + jv is the unit point at twice the rest, and the angle of the point's
 * square makes up the remainder of x. */
static bool split_angle(arith *ar, rotation *o, const ball *x) {
    const bool is_circular = o->kind == CIRCULAR;
    return take_apart(ar, o, x, -1) && ball_shift(ar, o->rest, 1) &&
           sum_odd_series(ar, o, o->v, o->rest, is_circular ? TAYLOR_SIN : TAYLOR_SINH) &&
           ball_mul(ar, o->u, o->v, o->v, o->bits) &&
           (is_circular ? ball_sub : ball_add)(ar, o->u, &ball_one, o->u, o->bits) &&
           ball_sqrt(ar, o->u, o->u, o->bits);
}

/* ---- The functions ---- */

/* A hyperbolic point's angle is half the logarithm of (a + b) / (a - b). Makes a and b those two.
 */
static bool to_quotient(arith *ar, rotation *o) {
    big *const a = &o->a->mid, *const b = &o->b->mid, *const sum = &o->t->mid;
    return big_add(ar, sum, a, b) && big_sub(ar, b, a, b) && big_copy(ar, a, sum);
}

static bool exp_by_rotation(arith *ar, ball *r, const ball *x, uint64_t bits) {
    rotation o;
    const bool ok = start(&o, ar, HYPERBOLIC, bits) && split_angle(ar, &o, x) &&
                    to_quotient(ar, &o) && ball_add(ar, r, o.u, o.v, o.bits) &&
                    ball_mul(ar, r, r, o.a, o.bits) && ball_div(ar, r, r, o.b, o.bits);
    return return_balls(ar, o.rest, ok);
}

/* r = p q + s t, or p q - s t. r is none of them. */
static bool cross(arith *ar, const rotation *o, ball *r, const ball *p, const ball *q,
                  bool subtract, const ball *s, const ball *t) {
    ball *const second = borrow_balls(ar, 1);
    return return_balls(ar, second,
                        ball_mul(ar, r, p, q, o->bits) && ball_mul(ar, second, s, t, o->bits) &&
                            (subtract ? ball_sub : ball_add)(ar, r, r, second, o->bits));
}

static bool sin_cos_by_rotation(arith *ar, ball *sine, ball *cosine, const ball *x, uint64_t bits) {
    rotation o;
    bool ok = start(&o, ar, CIRCULAR, bits) && split_angle(ar, &o, x);
    ball *const c = borrow_balls(ar, 1), *const s = o.v, *const norm = o.rest;
    ball_swap(c, o.u);
    set_integer(norm);
    ok = ok && square_point(ar, &o, &norm->mid) &&
         (sine == NULL ||
          (cross(ar, &o, sine, s, o.a, false, c, o.b) && ball_div(ar, sine, sine, norm, o.bits))) &&
         (cosine == NULL || (cross(ar, &o, cosine, c, o.a, true, s, o.b) &&
                             ball_div(ar, cosine, cosine, norm, o.bits)));
    return return_balls(ar, o.rest, ok);
}

/* The precision of an estimate that leaves as many zeros as taking it apart does. */
static uint64_t estimate_bits(const rotation *o) {
    return greatest_size(2 * zeros_wanted(o), o->step * o->arcs) + GUARD_BITS;
}

/* r = estimate - rest + arc(v / u), where u + jv is the argument, turned back by the point. */
static bool finish_angle(arith *ar, rotation *o, ball *r, const ball *estimate) {
    const ball center = ball_center(estimate);
    return ball_div(ar, o->v, o->v, o->u, o->bits) &&
           sum_odd_series(ar, o, o->u, o->v, o->kind == CIRCULAR ? TAYLOR_ATAN : TAYLOR_ATANH) &&
           ball_sub(ar, o->u, o->u, o->rest, o->bits) && ball_add(ar, r, &center, o->u, o->bits);
}

/* log x is twice the angle of the point (x + 1, x - 1). */
static bool log_by_rotation(arith *ar, ball *r, const ball *x, uint64_t bits) {
    const ball center = ball_center(x);
    rotation o;
    const bool ok =
        start(&o, ar, HYPERBOLIC, bits) && enclose_log(ar, r, &center, estimate_bits(&o)) &&
        ball_shift(ar, r, -1) && take_apart(ar, &o, r, 0) && to_quotient(ar, &o) &&
        ball_mul(ar, o.t, &center, o.b, o.bits) && ball_add(ar, o.u, o.t, o.a, o.bits) &&
        ball_sub(ar, o.v, o.t, o.a, o.bits) && finish_angle(ar, &o, r, r) && ball_shift(ar, r, 1);
    return return_balls(ar, o.rest, ok);
}

static bool angle_by_rotation(arith *ar, ball *r, const ball *y, const ball *x, uint64_t bits) {
    ball rise = ball_center(y), run = ball_center(x);
    rise.mid.negative = run.mid.negative = false;
    rotation o;
    const bool ok = start(&o, ar, CIRCULAR, bits) &&
                    enclose_atan2(ar, r, &rise, &run, estimate_bits(&o)) &&
                    take_apart(ar, &o, r, 0) && cross(ar, &o, o.u, &run, o.a, false, &rise, o.b) &&
                    cross(ar, &o, o.v, &rise, o.a, true, &run, o.b) && finish_angle(ar, &o, r, r);
    return return_balls(ar, o.rest, ok);
}

const method by_rotation = {exp_by_rotation,   log_by_rotation, sin_cos_by_rotation,
                            angle_by_rotation, .whole_bits = 3, .lead_over_mpfr = 8};
