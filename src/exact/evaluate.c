/* The ball of one node, from those of its operands. A real is evaluated as it is made, at the first
 * precision, and that settles most questions. */
#include "exact/internal.h"

#include <assert.h>

/* ---- Keeping a ball ---- */

/* Gives n the leading limbs of a ball, which may be its own. */
static void keep_short(node *n, const ball *value) {
    const size_t dropped = value->mid.size > OWN_LIMBS ? value->mid.size - OWN_LIMBS : 0;
    const big high = big_above(&value->mid, dropped);
    dot_limb limbs[OWN_LIMBS];
    for (size_t i = 0; i < OWN_LIMBS; i++)
        limbs[i] = i < high.size ? high.limbs[i] : 0;
    node_free_midpoint(n);
    memcpy(n->own_limbs, limbs, sizeof limbs);
    n->own_size = (uint8_t)high.size;
    n->is_negative = high.negative;
    n->exponent = value->exponent + 64 * (int64_t)dropped;
    n->radius = dropped > 0 ? bound_add(value->radius, bound_of(1, n->exponent)) : value->radius;
}

/* It may take the ball's buffer. */
static void keep(node *n, ball *value) {
    if (value->mid.size <= OWN_LIMBS || n->precision == FIRST_PRECISION) {
        keep_short(n, value);
        return;
    }
    node_free_midpoint(n);
    n->heap.limbs = value->mid.limbs;
    n->heap.size = value->mid.size;
    n->heap.room = value->mid.room;
    n->own_size = OWN_LIMBS + 1;
    n->is_negative = value->mid.negative;
    n->exponent = value->exponent;
    n->radius = value->radius;
    *value = (ball){0};
}

void node_shorten(node *n) {
    const ball value = node_ball(n);
    keep_short(n, &value);
    n->precision = FIRST_PRECISION;
}

/* ---- Extents ---- */

static void include(extent *e, extent other) {
    e->length = other.length > e->length ? other.length : e->length;
    e->top = other.top > e->top ? other.top : e->top;
    e->bottom = other.bottom < e->bottom ? other.bottom : e->bottom;
}

static extent extent_of(const exact *a) {
    if (a->is_real)
        return node_of(a)->extent;
    const int64_t above = (int64_t)big_bits(numerator_of(a));
    const int64_t below = (int64_t)big_bits(denominator_of(a));
    return (extent){(float)greater(above, below), (float)(above - below), (float)(above - below)};
}

/* Some functions come within 2^-this of 1 or 2 at a large x. It counts as a magnitude inside. */
static double hidden_bits(uint32_t operation, const ball *x) {
    switch (operation) {
    case OF_FUNCTION + REAL_TANH:
        return 3 * fabs(ball_to_double(x));
    case OF_FUNCTION + REAL_ERF:
    case OF_FUNCTION + REAL_ERFC:
        return 1.5 * ball_to_double(x) * ball_to_double(x);
    case OF_FUNCTION + REAL_ZETA:
        return fmax(ball_to_double(x), 0);
    default:
        return 0;
    }
}

/* Whether the operands show that the value is not zero. A high power of a rough number, or a Bessel
 * function of high order, can have a tiny ball that still holds zero. J(n) has no zero below n. */
static bool cannot_be_zero(uint32_t operation, const ball *a, const ball *b) {
    switch (operation) {
    case OF_POWER:
    case OF_FUNCTION + REAL_POW:
    case OF_QUOTIENT:
        return ball_sign(a) != 0;
    case OF_PRODUCT:
        return ball_sign(a) != 0 && ball_sign(b) != 0;
    case OF_FUNCTION + REAL_BESSEL_J:
        return ball_sign(b) != 0 && bound_log2(ball_greatest(b)) < bound_log2(ball_least(a));
    default:
        return false;
    }
}

/* Brings n's extent and doubt up to date with its ball. For a value that is not zero but shows no
 * sign, the radius stands for the magnitude. */
static void measure(node *n, const ball *const operands[2]) {
    const bool has_sign = node_sign(n) != 0;
    n->doubt = has_sign || bound_is_zero(n->radius) ? -INFINITY : (float)n->radius.exponent;
    for (size_t i = 0; i < 2 && n->operands[i] != NULL; i++) {
        include(&n->extent, extent_of(n->operands[i]));
        if (n->operands[i]->is_real && node_of(n->operands[i])->doubt > n->doubt)
            n->doubt = node_of(n->operands[i])->doubt;
    }
    if (has_sign)
        include(&n->extent, (extent){0, (float)node_top(n), (float)node_top(n)});
    else if (cannot_be_zero(n->operation, operands[0], operands[1]))
        include(&n->extent, (extent){.bottom = (float)n->radius.exponent});
    const double hidden = hidden_bits(n->operation, operands[0]);
    if (hidden > 0 && ball_sign(operands[0]) != 0)
        include(&n->extent, (extent){.bottom = -(float)fmin(hidden, BALL_MOST_EXPONENT)});
}

/* ---- One node ---- */

/* The ball of an operand, in `view` or `spare`. NULL after a failure. */
static const ball *ball_of(arith *ar, ball *view, ball *spare, const exact *a, uint32_t operation,
                           uint64_t precision) {
    if (a->is_real) {
        *view = node_ball(node_of(a));
        return view;
    }
    const big *const numerator = numerator_of(a), *const denominator = denominator_of(a);
    if (precision == FIRST_PRECISION && big_is_unit(denominator) && numerator->size <= OWN_LIMBS) {
        *view = ball_view(numerator, 0);
        return view;
    }
    const uint64_t whole = is_periodic(operation) ? (uint64_t)greater(fraction_top(a), 0) : 0;
    return ball_set_fraction(ar, spare, numerator, denominator, precision + whole) ? spare : NULL;
}

/* A product and a quotient by short integers cost less than making a ball of their ratio. */
static bool scale_by_parts(arith *ar, ball *r, const exact *factor, const ball *x,
                           uint64_t precision) {
    const ball above = ball_view(numerator_of(factor), 0);
    const ball below = ball_view(denominator_of(factor), 0);
    if (big_is_unit(&below.mid))
        return ball_mul(ar, r, x, &above, precision);
    if (big_is_unit(&above.mid) && !above.mid.negative)
        return ball_div(ar, r, x, &below, precision);
    return ball_mul(ar, r, x, &above, precision) && ball_div(ar, r, r, &below, precision);
}

/* Two magnitudes are no further apart than the numbers are, so the radius holds. */
static bool magnitude_of(arith *ar, ball *r, const ball *a, uint64_t precision) {
    if (!ball_round(ar, r, a, precision))
        return false;
    if (r->mid.negative)
        ball_negate(r);
    return true;
}

static bool combine(arith *ar, ball *r, const node *n, const ball *a, const ball *b,
                    uint64_t precision) {
    switch (n->operation) {
    case OF_FRACTION:
        return ball_round(ar, r, a, precision);
    case OF_OFFSET:
    case OF_SUM:
        return ball_add(ar, r, a, b, precision);
    case OF_DIFFERENCE:
        return ball_sub(ar, r, a, b, precision);
    case OF_MULTIPLE:
    case OF_PRODUCT:
        return ball_mul(ar, r, a, b, precision);
    case OF_QUOTIENT:
        return ball_div(ar, r, a, b, precision);
    case OF_POWER:
        return ball_power(ar, r, a, numerator_of(n->operands[1])->limbs[0], precision);
    case OF_SQRT:
        return ball_sqrt(ar, r, a, precision);
    case OF_MAGNITUDE:
        return magnitude_of(ar, r, a, precision);
    default:
        return real_enclose(ar, r, n->operation - OF_FUNCTION, a, b, precision);
    }
}

/* A value too small for a ball comes back as a speck around zero, and would pass for zero. */
static bool has_vanished(const ball *a) {
    return bound_is_under(a->radius, -BALL_MOST_EXPONENT / 16) && !ball_is_exact(a) &&
           ball_sign(a) == 0;
}

static bool is_narrower(bound a, bound b) {
    return !bound_is_zero(b) && (bound_is_zero(a) || a.exponent <= b.exponent);
}

bool node_evaluate(exact_context *cx, node *n, uint64_t precision) {
    exact_workspace *const w = cx->workspace;
    static const ball unused = {0};
    ball views[2];
    const ball *balls[2] = {&unused, &unused};
    bool ok = true;
    if (n->operation == OF_MULTIPLE && is_short_fraction(n->operands[0])) {
        const ball x = node_ball(node_of(n->operands[1]));
        ok = scale_by_parts(cx->ar, &w->result, n->operands[0], &x, precision);
    } else {
        for (size_t i = 0; ok && i < 2 && n->operands[i] != NULL; i++) {
            balls[i] = ball_of(cx->ar, &views[i], &w->operands[i], n->operands[i], n->operation,
                               precision);
            ok = balls[i] != NULL;
        }
        ok = ok && combine(cx->ar, &w->result, n, balls[0], balls[1], precision);
    }
    if (!ok)
        return false;
    if (has_vanished(&w->result))
        return fault_raise(&cx->ar->fault, "the result is too close to zero to hold");
    n->precision = precision;
    if (is_narrower(w->result.radius, n->radius))
        keep(n, &w->result);
    measure(n, balls);
    return true;
}

static bool cannot_be_negative(uint32_t operation, const exact *a, const exact *b) {
    switch (operation) {
    case OF_SQRT:
    case OF_MAGNITUDE:
        return true;
    case OF_POWER:
        return numerator_of(b)->limbs[0] % 2 == 0;
    case OF_PRODUCT:
        if (are_alike(a, b, ALIKE_DEPTH))
            return true;
        /* fall through */
    case OF_OFFSET:
    case OF_MULTIPLE:
    case OF_SUM:
    case OF_QUOTIENT:
        return is_known_not_negative(a) && is_known_not_negative(b);
    default:
        return false;
    }
}

const exact *node_make(exact_context *cx, uint32_t operation, const exact *a, const exact *b) {
    assert(a != NULL || operation == OF_FUNCTION + REAL_PI);
    node *const n = allocate_number(cx, sizeof *n);
    if (n == NULL)
        return NULL;
    *n = (node){.head = n->head,
                .operation = (uint8_t)operation,
                .age = cx->workspace->nodes_made++,
                .radius = BOUND_INFINITE};
    n->head.is_real = true;
    if ((a == NULL || (n->operands[0] = exact_keep(cx, a)) != NULL) &&
        (b == NULL || (n->operands[1] = exact_keep(cx, b)) != NULL) &&
        node_evaluate(cx, n, FIRST_PRECISION)) {
        n->is_never_negative = node_sign(n) > 0 || cannot_be_negative(operation, a, b);
        return &n->head;
    }
    exact_release(&n->head);
    return NULL;
}
