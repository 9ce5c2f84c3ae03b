/* Arithmetic on balls. A midpoint is cut by whole limbs, toward zero. */
#include "real/internal.h"

/* Bits of a midpoint this far below its radius are dropped. */
enum { NOISE_BITS = 40 };

static const dot_limb one = 1;
const ball ball_one = {.mid = {(dot_limb *)&one, 1, 0, false}, .ratio = {1, 1}};

void ball_free(ball *a) {
    big_free(&a->mid);
    *a = (ball){0};
}

/* ---- Questions ---- */

static inline bound center_bound(const ball *a) {
    return a->mid.size == 0 ? (bound){0} : bound_of(leading_fraction(a), ball_top(a));
}

bound ball_greatest(const ball *a) {
    return bound_add(center_bound(a), a->radius);
}

/* The margin of 2^-40 outweighs every rounding up on the way. */
bound ball_least(const ball *a) {
    const bound center = center_bound(a);
    if (bound_is_zero(center) || !bound_is_under(a->radius, center.exponent))
        return (bound){0};
    const int64_t gap = ball_is_exact(a) ? 60 : center.exponent - a->radius.exponent;
    const double rest =
        center.fraction - 0x1p-40 - a->radius.fraction * power_of_two(gap < 60 ? -gap : -60);
    return rest > 0 ? bound_of(rest, center.exponent) : (bound){0};
}

int32_t ball_sign(const ball *a) {
    if (a->mid.size == 0 ||
        (!bound_is_under(a->radius, ball_top(a) - 2) && bound_is_zero(ball_least(a))))
        return 0;
    return a->mid.negative ? -1 : 1;
}

/* ---- Cutting ---- */

bool ball_set_error(ball *r, bound error) {
    r->exponent = 0;
    r->radius = error;
    r->ratio.denominator = 0;
    return big_set_zero(&r->mid);
}

bool ball_set_zero(ball *r) {
    return ball_set_error(r, (bound){0});
}

bool ball_set_unknown(ball *r) {
    return ball_set_error(r, BOUND_INFINITE);
}

bool refuse_as_too_large(arith *ar) {
    return fault_raise(&ar->fault, "the result is too large: the limit is about 10^16 digits");
}

/* Makes *r borrow the limbs of a that the precision needs, and none that are low zeros or noise.
 * It goes field by field: a copy of the whole would stall on fields that were just written. */
static inline void take_leading(ball *r, const ball *a, uint64_t precision) {
    size_t cut = 0, zeros = 0;
    if (a->mid.size > 0) {
        int64_t lowest = ball_top(a) - (int64_t)precision - 1;
        if (!ball_is_exact(a) && a->radius.exponent - NOISE_BITS > lowest)
            lowest = a->radius.exponent - NOISE_BITS;
        cut = least_size(positive_part(lowest - a->exponent) / LIMB_BITS, a->mid.size - 1);
        while (a->mid.limbs[zeros] == 0)
            zeros++;
    }
    const size_t dropped = greatest_size(cut, zeros);
    r->mid.limbs = dropped > 0 ? a->mid.limbs + dropped : a->mid.limbs;
    r->mid.size = a->mid.size - dropped;
    r->mid.room = 0;
    r->mid.negative = a->mid.negative;
    r->exponent = a->exponent + (int64_t)dropped * LIMB_BITS;
    r->radius = cut > zeros ? bound_add(a->radius, (bound){0.5, r->exponent + 1}) : a->radius;
}

bool ball_round(arith *ar, ball *r, const ball *a, uint64_t precision) {
    ball kept;
    take_leading(&kept, a, precision);
    r->exponent = kept.exponent;
    r->radius = kept.radius;
    r->ratio.numerator = a->ratio.numerator;
    r->ratio.denominator = a->ratio.denominator;
    return big_copy(ar, &r->mid, &kept.mid);
}

static inline bool check_range(arith *ar, ball *r) {
    if (ball_is_unknown(r))
        return ball_set_unknown(r);
    const int64_t top = ball_top(r);
    if (top < -BALL_MOST_EXPONENT)
        return ball_set_error(r, ball_greatest(r));
    if (top <= BALL_MOST_EXPONENT)
        return true;
    const bool is_certain = ball_sign(r) != 0;
    return ball_set_unknown(r) && (!is_certain || refuse_as_too_large(ar));
}

bool ball_finish(arith *ar, ball *r, uint64_t precision) {
    r->ratio.denominator = 0;
    return ball_round(ar, r, r, precision) && check_range(ar, r);
}

bool ball_shift(arith *ar, ball *a, int64_t bits) {
    a->exponent += bits;
    if (!ball_is_unknown(a))
        a->radius = bound_shift(a->radius, bits);
    a->ratio.denominator = 0;
    return check_range(ar, a);
}

/* ---- Sums ---- */

/* Makes *digits a's midpoint over 2^lowest, cut, in the limbs of a or of `room`. */
static inline bool align(arith *ar, big *digits, bound *error, big *room, const ball *a,
                         int64_t lowest) {
    const int64_t shift = a->exponent - lowest;
    if (shift < 0)
        *error = bound_add(*error, (bound){0.5, lowest + 1});
    if (shift <= 0 && shift % LIMB_BITS == 0) {
        *digits = big_above(&a->mid, (size_t)(-shift / LIMB_BITS));
        return true;
    }
    const bool ok = big_shift(ar, room, &a->mid, shift);
    *digits = *room;
    return ok;
}

/* Operands of like size may cancel, so they are added in full. */
bool ball_add(arith *ar, ball *r, const ball *a, const ball *b, uint64_t precision) {
    const ball *const high = ball_top(a) >= ball_top(b) ? a : b, *const low = high == a ? b : a;
    bound error = bound_add(a->radius, b->radius);
    if (low->mid.size == 0) {
        ball widened = *high;
        widened.radius = error;
        widened.ratio.denominator = 0;
        return ball_round(ar, r, &widened, precision) && check_range(ar, r);
    }
    int64_t lowest = a->exponent < b->exponent ? a->exponent : b->exponent;
    int64_t needed = ball_top(high) - (int64_t)precision - 4;
    needed -= (int64_t)((uint64_t)(needed - high->exponent) % LIMB_BITS);
    if (needed > lowest && ball_top(high) > ball_top(low) + 1)
        lowest = needed;
    ball *const room = borrow_balls(ar, 3);
    if (room == NULL)
        return false;
    big first, second;
    const bool ok = align(ar, &first, &error, &room[1].mid, a, lowest) &&
                    align(ar, &second, &error, &room[2].mid, b, lowest) &&
                    big_add(ar, &room->mid, &first, &second);
    room->exponent = lowest;
    room->radius = error;
    room->ratio.denominator = 0;
    return return_balls(ar, room, ok && ball_round(ar, r, room, precision) && check_range(ar, r));
}

bool ball_sub(arith *ar, ball *r, const ball *a, const ball *b, uint64_t precision) {
    ball opposite = *b;
    big_negate(&opposite.mid);
    return ball_add(ar, r, a, &opposite, precision);
}

/* ---- Products and quotients ---- */

bool ball_mul(arith *ar, ball *r, const ball *a, const ball *b, uint64_t precision) {
    ball x, y;
    take_leading(&x, a, precision + 2);
    take_leading(&y, b, precision + 2);
    if (ball_is_unknown(a) || ball_is_unknown(b))
        return ball_is_zero(a) || ball_is_zero(b) ? ball_set_zero(r) : ball_set_unknown(r);
    ball *const product = borrow_balls(ar, 1);
    if (product == NULL)
        return false;
    product->exponent = x.exponent + y.exponent;
    product->radius =
        bound_add(bound_mul(ball_greatest(&x), y.radius), bound_mul(center_bound(&y), x.radius));
    product->ratio.denominator = 0;
    return return_balls(ar, product,
                        big_mul_into(ar, &product->mid, &x.mid, &y.mid) &&
                            ball_round(ar, r, product, precision) && check_range(ar, r));
}

/* The radii move the quotient q by at most (a's radius + |q| b's radius) / (the least |b|). */
bool ball_div(arith *ar, ball *r, const ball *a, const ball *b, uint64_t precision) {
    ball x, y;
    take_leading(&x, a, precision + 2);
    take_leading(&y, b, precision + 2);
    const bound least = ball_least(&y);
    if (bound_is_zero(least) || ball_is_unknown(a))
        return ball_set_unknown(r);
    ball *const q = borrow_balls(ar, 2);
    if (q == NULL)
        return false;
    big *const rest = &q[1].mid;
    const bool may_be_exact = ball_is_exact(&x) && ball_is_exact(&y) && y.mid.size <= 2;
    const int64_t lacking = (int64_t)(precision + 2 + big_bits(&y.mid) - big_bits(&x.mid));
    const uint64_t shift = limbs_for(positive_part(lacking)) * LIMB_BITS;
    const bool ok = big_shift_left(ar, rest, &x.mid, shift) &&
                    big_divide_once(ar, &q->mid, may_be_exact ? rest : NULL, rest, &y.mid);
    q->exponent = x.exponent - y.exponent - (int64_t)shift;
    const bool is_exact = x.mid.size == 0 || (may_be_exact && rest->size == 0);
    q->radius = is_exact ? (bound){0} : bound_of(1, q->exponent);
    ball_widen(q, bound_div(bound_add(x.radius, bound_mul(ball_greatest(q), y.radius)), least));
    return return_balls(ar, q, ok && ball_round(ar, r, q, precision) && check_range(ar, r));
}

bool ball_power(arith *ar, ball *r, const ball *a, uint64_t n, uint64_t precision) {
    if (n <= 1)
        return ball_round(ar, r, n == 0 ? &ball_one : a, precision);
    ball *const power = borrow_balls(ar, 1);
    if (power == NULL)
        return false;
    const uint64_t working = precision + bit_length(n) + 3;
    const ball *so_far = a;
    bool ok = true;
    for (uint64_t bit = bit_length(n) - 1; ok && bit-- > 0; so_far = power)
        ok = ball_mul(ar, power, so_far, so_far, working) &&
             ((n >> bit & 1) == 0 || ball_mul(ar, power, power, a, working));
    return return_balls(ar, power, ok && ball_round(ar, r, power, precision));
}

/* ---- Square roots ---- */

static bound bound_sqrt(bound a) {
    const int64_t odd = a.exponent & 1;
    return bound_of(sqrt(a.fraction * (double)(1 + odd)), (a.exponent - odd) / 2);
}

/* Sets *exact to whether root^2 is the square, where few limbs make that cheap to learn. */
static bool is_exact_root(arith *ar, bool *exact, big *room, const big *root, const big *square) {
    enum { MOST_LIMBS = 4 };
    const size_t zeros = mpn_scan1(root->limbs, 0) / LIMB_BITS;
    const big top = big_above(root, zeros), top_of_square = big_above(square, 2 * zeros);
    *exact = false;
    if (top.size > MOST_LIMBS || mpn_scan1(square->limbs, 0) < 2 * zeros * LIMB_BITS)
        return true;
    const bool ok = big_mul_into(ar, room, &top, &top);
    *exact = big_compare(room, &top_of_square) == 0;
    return ok;
}

/* The radius moves the root by at most itself over twice the root of the least value. */
bool ball_sqrt(arith *ar, ball *r, const ball *a, uint64_t precision) {
    ball x;
    take_leading(&x, a, precision + 2);
    const bound least = ball_least(&x);
    if (bound_is_zero(least) || x.mid.negative)
        return ball_set_error(r, bound_sqrt(ball_greatest(&x)));
    ball *const root = borrow_balls(ar, 3);
    if (root == NULL)
        return false;
    big *const square = &root[1].mid;
    uint64_t shift = positive_part((int64_t)(2 * precision + 4 - big_bits(&x.mid)));
    shift += ((uint64_t)x.exponent ^ shift) & 1;
    bool is_exact = false;
    const bool ok =
        big_shift_left(ar, square, &x.mid, shift) && big_sqrt(ar, &root->mid, square) &&
        (!ball_is_exact(&x) || is_exact_root(ar, &is_exact, &root[2].mid, &root->mid, square));
    root->exponent = (x.exponent - (int64_t)shift) / 2;
    root->radius = is_exact ? (bound){0} : bound_of(1, root->exponent);
    ball_widen(root, bound_mul(bound_div(x.radius, bound_sqrt(least)), bound_of(0.5001, 0)));
    return return_balls(ar, root, ok && ball_round(ar, r, root, precision));
}
