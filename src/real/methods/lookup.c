/* Short precisions. Three tables each take eight bits off the argument, and a Taylor series does
 * the rest, all in fixed point on the stack. The inverse functions use the same tables: a double
 * tells them which entries bring the argument next to 1, or next to the axis.
 *
 * Errors are in units of the last limb. An entry is off by under 2 and a product by product_error,
 * so a product with an entry adds under u = product_error + 2, and u is at least 4. With S for the
 * error of a series, each function is off by less than this sum:
 *
 *             reduction   tables    slope   around the series   in all
 *     exp     u           3u                u + S                5u + S
 *     log     u           6u                u + S                8u + S
 *     sin     u           9u                1.5 (u + S)         12u + 2S
 *     angle   4u          34u       3u      u + S               42u + S
 *
 * The logarithm doubles what its three steps leave. A turn moves a point by under 2u along each
 * axis, which is 3u in all, and keeps the length of earlier errors. A turn back moves it by under
 * u sqrt(2), which at 1/8 from the origin is an angle of 11.32u. The first cut of that point counts
 * 8 times as well. A slope takes at most three products and two cuts. */
#include "base/memory.h"
#include "real/methods/method.h"
#include "real/methods/taylor.h"

enum {
    LEVELS = 3,
    LEVEL_BITS = 8,
    ENTRIES = 1 << LEVEL_BITS,
    TABLE_BITS = LEVELS * LEVEL_BITS,
    STEP_ERRORS = 64, /* at least the multiples of u above */
    /* A table has a limb that absorbs the errors of filling it, and one for a higher precision. */
    MOST_LIMBS = LOOKUP_BITS / LIMB_BITS + 3,
    MOST_POWERS = 16
};

typedef dot_limb fraction[MOST_LIMBS + 2];

struct lookup_table {
    size_t n;
    fraction period; /* log 2 or pi / 2, with a limb of integer above its n */
    horner_table horner;
    /* At each level and index, for x = index / 2^(8 level + 8): e^-x, or cos x, sin x and tan x.
     * A tangent is zero until it is first needed. */
    dot_limb entries[];
};

typedef struct lookup {
    fixed_work *work;
    lookup_table *table;
    size_t n;
    uint64_t bits;
    double series_error;
} lookup;

typedef dot_limb product_room[2 * (MOST_LIMBS + 1)];

IN_LINE void mul(lookup *l, dot_limb *r, const dot_limb *a, const dot_limb *b) {
    fixed_mul_inline(l->work, r, a, b, l->n);
}

/* r = c + a b, or c - a b */
IN_LINE void mul_add(lookup *l, dot_limb *r, const dot_limb *c, bool subtract, const dot_limb *a,
                     const dot_limb *b) {
    if (__builtin_constant_p(l->n))
        fixed_mul_add_unrolled(r, c, subtract, a, b, l->n);
    else
        fixed_mul_add(l->work, r, c, subtract, a, b, l->n);
}

/* ---- Series ---- */

/* T(z) for one shape, or also for a second whose terms are no greater. Returns their error. */
static double sum_by_rectangles(lookup l, dot_limb *r, taylor_shape shape, dot_limb *second,
                                taylor_shape second_shape, const dot_limb *z, uint64_t zeros) {
    dot_limb limbs[(MOST_POWERS + 1) * (MOST_LIMBS + 1)];
    const size_t terms = taylor_terms(shape, zeros, l.bits);
    const size_t count = least_size(power_count(1 + (second != NULL), terms), MOST_POWERS);
    const power_table powers = {limbs, l.n, count, zeros};
    power_table_fill(l.work, &powers, z);
    taylor_by_rectangles(l.work, r, &powers, shape, terms);
    if (second != NULL)
        taylor_by_rectangles(l.work, second, &powers, second_shape, terms);
    return rectangles_error(l.n, terms) + power_of_two((int64_t)(l.n * LIMB_BITS - l.bits));
}

IN_LINE void sum_by_horner(lookup *l, dot_limb *r, taylor_shape shape, const dot_limb *z,
                           uint64_t zeros) {
    if (__builtin_constant_p(l->n)) /* both are the same code */
        taylor_by_horner_inline(r, &l->table->horner, shape, z, l->n, zeros);
    else
        taylor_by_horner(r, &l->table->horner, shape, z, l->n, zeros);
    l->series_error = horner_error(l->n, zeros);
}

IN_LINE void sum_tails(lookup *l, dot_limb *r, taylor_shape shape, dot_limb *second,
                       taylor_shape second_shape, const dot_limb *z, uint64_t zeros) {
    if (l->n > UNROLLED_LIMBS || zeros < HORNER_ZEROS * shape.step) {
        l->series_error = sum_by_rectangles(*l, r, shape, second, second_shape, z, zeros);
        return;
    }
    sum_by_horner(l, r, shape, z, zeros);
    if (second != NULL)
        sum_by_horner(l, second, second_shape, z, zeros);
}

/* r = x (1 - tail), which spoils the tail. */
IN_LINE void apply_tail(lookup *l, dot_limb *r, const dot_limb *x, dot_limb *tail) {
    fixed_complement(tail, tail, l->n);
    mul(l, r, x, tail);
}

/* r = x (1 - T(z)) */
IN_LINE void sum_series(lookup *l, dot_limb *r, taylor_shape shape, const dot_limb *x,
                        const dot_limb *z, uint64_t zeros) {
    fraction tail;
    sum_tails(l, tail, shape, NULL, shape, z, zeros);
    apply_tail(l, r, x, tail);
}

IN_LINE void exp_of_small(lookup *l, dot_limb *r, const dot_limb *x, uint64_t zeros) {
    sum_series(l, r, TAYLOR_EXP, x, x, zeros);
    fixed_complement(r, r, l->n);
}

IN_LINE void cos_sin_of_small(lookup *l, dot_limb *c, dot_limb *s, const dot_limb *x,
                              uint64_t zeros) {
    fraction square, tail;
    mul(l, square, x, x);
    sum_tails(l, c, TAYLOR_COS, tail, TAYLOR_SIN, square, 2 * zeros);
    fixed_complement(c, c, l->n);
    apply_tail(l, s, x, tail);
}

/* r = a b + c d, or a b - c d, which is known to be a fraction. */
IN_LINE void cross(lookup *l, dot_limb *r, const dot_limb *a, const dot_limb *b, bool subtract,
                   const dot_limb *c, const dot_limb *d) {
    fraction first;
    mul(l, first, a, b);
    mul_add(l, r, first, subtract, c, d);
}

/* Turns the point (x, y) by the angle that has the cosine c and the sine s. */
IN_LINE void turn(lookup *l, dot_limb *to_x, dot_limb *to_y, const dot_limb *x, const dot_limb *y,
                  const dot_limb *c, const dot_limb *s) {
    fraction first;
    mul(l, first, x, s);
    cross(l, to_x, x, c, true, y, s);
    mul_add(l, to_y, first, false, y, c);
}

/* Turns the point (x, y) back by the angle that has this tangent, and lets it grow by the secant.
 */
IN_LINE void turn_back(lookup *l, dot_limb *x, dot_limb *y, const dot_limb *tangent) {
    fraction loss;
    mul(l, loss, x, tangent);
    mul_add(l, x, x, false, y, tangent);
    fixed_add(y, y, loss, true, l->n);
}

/* ---- Tables ---- */

static inline size_t entry_limbs(geometry kind, size_t n) {
    return kind == CIRCULAR ? 3 * n : n;
}

/* Each entry is the one before times the first. Their errors stay far below 2^64. */
static void fill_level(lookup *l, dot_limb *entries, geometry kind, size_t level) {
    const size_t n = l->n, size = entry_limbs(kind, n);
    const uint64_t bits = (level + 1) * LEVEL_BITS;
    fraction x = {0};
    x[n - 1] = (dot_limb)1 << (LIMB_BITS - bits);
    mpn_sub_1(x, x, (mp_size_t)n, 1);
    dot_limb *const first = entries + size;
    fixed_complement(entries, entries, n);
    if (kind == CIRCULAR)
        cos_sin_of_small(l, first, first + n, x, bits);
    else
        exp_of_small(l, first, x, bits);
    for (dot_limb *next = first + size; next < entries + ENTRIES * size; next += size) {
        if (kind == CIRCULAR)
            turn(l, next, next + n, next - size, next - size + n, first, first + n);
        else
            mul(l, next, next - size, first);
    }
}

static RARE bool make_table(arith *ar, geometry kind, size_t n) {
    const size_t level_limbs = ENTRIES * entry_limbs(kind, n);
    const ball *const constant =
        store_constant(ar, kind == CIRCULAR ? CONSTANT_PI : CONSTANT_LOG_2, n * LIMB_BITS + 4);
    if (constant == NULL)
        return false;
    lookup_table *const table =
        mem_zeroed(1, sizeof *table + LEVELS * level_limbs * sizeof(dot_limb));
    if (table == NULL)
        return fault_no_memory(&ar->fault);
    table->n = n;
    fixed_from_ball(table->period, n + 1, constant, (int64_t)(n * LIMB_BITS) - (kind == CIRCULAR));
    horner_table_fill(&table->horner);
    product_room product;
    lookup l = {&(fixed_work){ar, product, DOT_OK}, table, n, n * LIMB_BITS, 0};
    for (size_t level = 0; level < LEVELS; level++)
        fill_level(&l, table->entries + level * level_limbs, kind, level);
    lookup_table **const kept = &store_of(ar)->lookups[kind];
    const bool ok = arith_check(ar, l.work->status);
    mem_free(ok ? *kept : table);
    if (ok)
        *kept = table;
    return ok;
}

/* A table that is longer than n limbs, or NULL. */
static inline lookup_table *need_table(arith *ar, geometry kind, size_t n) {
    lookup_table *const *const kept = &store_of(ar)->lookups[kind];
    return (*kept != NULL && (*kept)->n > n) || make_table(ar, kind, n + 2) ? *kept : NULL;
}

static inline size_t index_at(size_t level, dot_limb lead) {
    return lead >> (LIMB_BITS - (level + 1) * LEVEL_BITS) & (ENTRIES - 1);
}

/* The top n limbs of the entry for that level of `lead`. A sine follows table->n limbs on. */
IN_LINE dot_limb *entry(const lookup *l, geometry kind, size_t level, dot_limb lead) {
    return l->table->entries +
           (level * ENTRIES + index_at(level, lead)) * entry_limbs(kind, l->table->n) +
           (l->table->n - l->n);
}

/* For the entry of an angle below pi / 4, whose n limbs start at `cosine`. */
static RARE void fill_tangent(dot_limb *cosine, size_t n) {
    product_room dividend = {0};
    fraction quotient;
    memcpy(dividend + n, cosine + n, n * sizeof(dot_limb));
    mpn_tdiv_qr(quotient, dividend, 0, dividend, (mp_size_t)(2 * n), cosine, (mp_size_t)n);
    memcpy(cosine + 2 * n, quotient, n * sizeof(dot_limb));
}

/* For an index other than 0, whose tangent has a top limb other than 0. */
IN_LINE const dot_limb *tangent_at(const lookup *l, size_t level, dot_limb lead) {
    const size_t n = l->table->n;
    dot_limb *const cosine = entry(l, CIRCULAR, level, lead), *const whole = cosine + l->n - n;
    if (whole[3 * n - 1] == 0)
        fill_tangent(whole, n);
    return cosine + 2 * n;
}

/* Takes the bits that the tables cover out of x. */
IN_LINE dot_limb take_lead(const lookup *l, dot_limb *x) {
    const dot_limb top = x[l->n - 1];
    x[l->n - 1] &= UINT64_MAX >> TABLE_BITS;
    return top;
}

/* The tables' bits of an angle or a logarithm, from an estimate. They are never above the truth,
 * and unless they are zero they leave a margin of 2^-41 that no error can cross. */
static inline dot_limb lead_of(double estimate) {
    const double units = estimate * (1 << TABLE_BITS) - 0x1p-16;
    return units > 0 ? (dot_limb)units << (LIMB_BITS - TABLE_BITS) : 0;
}

/* ---- Reduction, on n + 1 limbs of fraction and one of integer, in two's complement ---- */

/* Adds `count` periods, and leaves the magnitude. True if the sum is negative. */
IN_LINE bool add_periods(const lookup *l, dot_limb *wide, int64_t count) {
    const size_t size = l->n + 2;
    const dot_limb *const period = l->table->period + (l->table->n - l->n - 1);
    fraction multiple;
    dot_limb carry = 0;
#pragma GCC unroll 6
    for (size_t i = 0; i < size; i++) {
        const uint128 product = (uint128)period[i] * magnitude_of(count) + carry;
        multiple[i] = (dot_limb)product;
        carry = (dot_limb)(product >> LIMB_BITS);
    }
    fixed_add(wide, wide, multiple, count < 0, size);
    const bool negative = (int64_t)wide[size - 1] < 0;
    if (negative)
        fixed_complement(wide, wide, size);
    return negative;
}

IN_LINE void widen(const lookup *l, dot_limb *wide, const ball *x) {
    fixed_from_ball(wide, l->n + 2, x, (int64_t)(l->n + 1) * LIMB_BITS);
}

/* r = limbs * 2^twos / B^n */
IN_LINE bool deliver(lookup *l, ball *r, const dot_limb *limbs, size_t size, bool negative,
                     int64_t twos) {
    arith *const ar = l->work->ar;
    if ((l->work->status != DOT_OK && !arith_check(ar, l->work->status)) ||
        !big_prepare(ar, &r->mid, size))
        return false;
#pragma GCC unroll 6
    for (size_t i = 0; i < size; i++)
        r->mid.limbs[i] = limbs[i];
    big_finish(&r->mid, size, negative);
    r->exponent = twos - (int64_t)l->n * LIMB_BITS;
    r->radius =
        bound_of(STEP_ERRORS * (product_error(l->n) + 2) + 2 * l->series_error, r->exponent);
    r->ratio.denominator = 0;
    return true;
}

/* ---- Slopes: rise / run, for a run from 1/8 to about 1/2 and a result under 2^-23 ---- */

IN_LINE bool slope_by_division(lookup *l, dot_limb *r, const dot_limb *rise, const dot_limb *run,
                               big *room) {
    const size_t n = l->n;
    dot_limb *const raised = l->work->product;
    memset(raised, 0, n * sizeof(dot_limb));
    memcpy(raised + n, rise, n * sizeof(dot_limb));
    const big above = big_view(raised, 2 * n, false), below = big_view(run, n, false);
    if (!arith_check(l->work->ar, l->work->status) ||
        !big_divide_once(l->work->ar, room, NULL, &above, &below))
        return false;
    for (size_t i = 0; i < n; i++)
        r[i] = big_limb(room, i);
    return true;
}

/* r = a * factor / 2^61, cut, which is known to be a fraction. */
IN_LINE void scale_up(const lookup *l, dot_limb *r, const dot_limb *a, dot_limb factor) {
    uint128 product = (uint128)a[0] * factor;
#pragma GCC unroll 4
    for (size_t i = 0; i < l->n; i++) {
        const dot_limb low = (dot_limb)product;
        product = (product >> LIMB_BITS) + (i + 1 < l->n ? (uint128)a[i + 1] * factor : 0);
        r[i] = low >> 61 | (dot_limb)product << 3;
    }
}

/* Quicker for a few limbs. A double's reciprocal, made a little too small, scales the run to 1 - e,
 * for 0 < e < 2^-49. Then 1 / (1 - e) = (1 + e) (1 + e^2) (1 + e^4) ... */
IN_LINE void slope_by_products(lookup *l, dot_limb *r, const dot_limb *rise, const dot_limb *run) {
    const double halved = 0x1p123 * (1 - 0x1p-50) / (double)(int64_t)(run[l->n - 1] >> 1);
    const dot_limb factor = 2 * (dot_limb)(int64_t)halved;
    fraction e;
    scale_up(l, r, rise, factor);
    scale_up(l, e, run, factor);
    fixed_complement(e, e, l->n);
#pragma GCC unroll 3
    for (uint64_t zeros = 49; zeros + TABLE_BITS - 1 < l->n * LIMB_BITS; zeros *= 2) {
        mul_add(l, r, r, false, r, e);
        mul(l, e, e, e);
    }
}

/* ---- The functions ---- */

/* e^x = 2^twos e^-rest, for a rest from 0 to a little over log 2. */
IN_LINE bool exp_in(lookup l, ball *r, const ball *x) {
    const int64_t twos =
        (int64_t)(ball_to_double(x) * M_LOG2E + (0x1p32 + 1.001)) - (INT64_C(1) << 32);
    fraction wide, value;
    dot_limb *const rest = wide + 1;
    widen(&l, wide, x);
    add_periods(&l, wide, x->mid.negative ? twos : -twos);
    const dot_limb lead = take_lead(&l, rest);
    exp_of_small(&l, value, rest, TABLE_BITS);
#pragma GCC unroll 3
    for (size_t level = 0; level < LEVELS; level++)
        mul(&l, value, value, entry(&l, HYPERBOLIC, level, lead));
    return deliver(&l, r, value, l.n, false, twos);
}

/* With x = 2^twos 2m and 2m e^-lead = 1 + z, log x is twos log 2 + lead + log(1 + z). */
IN_LINE bool log_in(lookup l, ball *r, const ball *x) {
    const size_t n = l.n;
    const int64_t twos = ball_top(x) - 1;
    fraction z, wide;
    fixed_from_ball(z, n, x, (int64_t)n * LIMB_BITS - twos - 1);
    const dot_limb lead = lead_of(log((double)(z[n - 1] >> 1) * 0x1p-62));
#pragma GCC unroll 3
    for (size_t level = 0; level < LEVELS; level++) {
        if (index_at(level, lead) != 0)
            mul(&l, z, z, entry(&l, HYPERBOLIC, level, lead));
    }
    fixed_add(z, z, z, false, n);
    sum_series(&l, wide + 1, TAYLOR_LOG, z, z, TABLE_BITS - 1);
    wide[0] = wide[n + 1] = 0;
    wide[n] += lead;
    const bool negative = add_periods(&l, wide, twos);
    return deliver(&l, r, wide + 1, n + 1, negative, 0);
}

/* |x| = quarters pi / 2 + rest, for a rest of at most about pi / 4 either way. The cosine is the
 * sine of a quarter more. */
IN_LINE bool sin_cos_in(lookup l, ball *sine, ball *cosine, const ball *x) {
    const int64_t quarters = (int64_t)(fabs(ball_to_double(x)) * M_2_PI + 0.5);
    const size_t to_sine = l.table->n;
    fraction wide, c, s, value;
    dot_limb *const rest = wide + 1;
    widen(&l, wide, x);
    const bool rest_is_negative = add_periods(&l, wide, -quarters);
    const dot_limb lead = take_lead(&l, rest);
    cos_sin_of_small(&l, c, s, rest, TABLE_BITS);
#pragma GCC unroll 2
    for (size_t level = LEVELS - 1; level > 0; level--) {
        const dot_limb *const by = entry(&l, CIRCULAR, level, lead);
        turn(&l, c, s, c, s, by, by + to_sine);
    }
    const dot_limb *const by = entry(&l, CIRCULAR, 0, lead);
    for (int64_t more = 0; more < 2; more++) {
        ball *const r = more == 0 ? sine : cosine;
        if (r == NULL)
            continue;
        const bool is_cosine = (quarters + more) % 2 == 1;
        cross(&l, value, is_cosine ? c : s, by, is_cosine, is_cosine ? s : c, by + to_sine);
        const bool negative = ((quarters + more) % 4 >= 2) ^ (!is_cosine && rest_is_negative) ^
                              (more == 0 && x->mid.negative);
        if (!deliver(&l, r, value, l.n, negative, 0))
            return false;
    }
    return true;
}

/* The point is scaled so that its greater coordinate is from 1/8 to 1/4, and mirrored to lie below
 * the diagonal, but for rounding. Turning it back by `lead` leaves a slope under 2^-23. */
IN_LINE bool angle_in(lookup l, ball *r, const ball *y, const ball *x) {
    const size_t n = l.n;
    const int64_t top = ball_top(x) > ball_top(y) ? ball_top(x) : ball_top(y);
    fraction first, second, wide;
    fixed_from_ball(first, n, x, (int64_t)n * LIMB_BITS - top - 2);
    fixed_from_ball(second, n, y, (int64_t)n * LIMB_BITS - top - 2);
    const bool is_steep = second[n - 1] > first[n - 1];
    dot_limb *const run = is_steep ? second : first, *const rise = is_steep ? first : second;
    const double t = (double)(int64_t)rise[n - 1] / (double)(int64_t)run[n - 1];
    const dot_limb lead = lead_of(t < 0x1p-8 ? t - t * t * t * (1.0 / 3) : atan(t));
#pragma GCC unroll 3
    for (size_t level = 0; level < LEVELS; level++) {
        if (index_at(level, lead) != 0)
            turn_back(&l, run, rise, tangent_at(&l, level, lead));
    }
    dot_limb *const slope = wide + 1;
    if (n <= INLINED_LIMBS)
        slope_by_products(&l, slope, rise, run);
    else if (!slope_by_division(&l, slope, rise, run, &r->mid))
        return false;
    mul(&l, run, slope, slope);
    sum_series(&l, slope, TAYLOR_ATAN, slope, run, 2 * (TABLE_BITS - 1));
    wide[0] = wide[n + 1] = 0;
    wide[n] += lead;
    add_periods(&l, wide, -(int64_t)is_steep);
    return deliver(&l, r, wide + 1, n + 1, false, 0);
}

/* ---- Each function, compiled for each of the shortest lengths and once for the rest ---- */

#define RETURN_FOR_LENGTH(function, kind, ...)                                       \
    assert(bits <= LOOKUP_BITS);                                                     \
    bits += FIXED_GUARD_BITS;                                                        \
    const size_t n = greatest_size(limbs_for(bits), 2);                              \
    lookup_table *const table = need_table(ar, kind, n);                             \
    product_room product;                                                            \
    fixed_work work = {ar, product, DOT_OK};                                         \
    return table == NULL ? false                                                     \
           : n == 2      ? function((lookup){&work, table, 2, bits, 0}, __VA_ARGS__) \
           : n == 3      ? function((lookup){&work, table, 3, bits, 0}, __VA_ARGS__) \
           : n == 4      ? function((lookup){&work, table, 4, bits, 0}, __VA_ARGS__) \
                         : function((lookup){&work, table, n, bits, 0}, __VA_ARGS__)

static bool exp_by_lookup(arith *ar, ball *r, const ball *x, uint64_t bits) {
    RETURN_FOR_LENGTH(exp_in, HYPERBOLIC, r, x);
}

static bool log_by_lookup(arith *ar, ball *r, const ball *x, uint64_t bits) {
    RETURN_FOR_LENGTH(log_in, HYPERBOLIC, r, x);
}

static bool sin_cos_by_lookup(arith *ar, ball *sine, ball *cosine, const ball *x, uint64_t bits) {
    RETURN_FOR_LENGTH(sin_cos_in, CIRCULAR, sine, cosine, x);
}

static bool angle_by_lookup(arith *ar, ball *r, const ball *y, const ball *x, uint64_t bits) {
    RETURN_FOR_LENGTH(angle_in, CIRCULAR, r, y, x);
}

const method by_lookup = {exp_by_lookup,   log_by_lookup,    sin_cos_by_lookup,
                          angle_by_lookup, .whole_bits = 30, .lead_over_mpfr = 64};
