/* Barrett's division, a block of quotient limbs at a time.
 *
 * The top of the running remainder times the reciprocal gives a block and one guard limb, wrong by
 * less than GUARD_SLACK in the guard. A wrapped product then gives the next remainder, which shows
 * whether the block is one off. If only the quotient is wanted, the last block needs no remainder
 * unless its guard is about to carry or borrow. */
#include "integer/internal.h"

#include <math.h>
#include <string.h>

enum { GUARD_SLACK = 8 };

void divisor_forget(arith *ar, divisor *d) {
    multiplier_close(ar, &d->by_reciprocal);
    multiplier_close(ar, &d->by_value);
    big_free(&d->for_short_quotients.limbs);
    d->block = 0;
    d->uses = 0;
}

void divisor_close(arith *ar, divisor *d) {
    divisor_forget(ar, d);
    big_discard(ar, &d->reciprocal);
    big_free(&d->value);
}

static size_t divide_up(size_t a, size_t b) {
    return (a + b - 1) / b;
}

/* In transformed limbs, q quotient limbs in b blocks cost about 12 q / b + 2 b n + 4 q, of which
 * the first term is the reciprocal's. */
static size_t block_for_one_use(size_t quotient_size, size_t divisor_size) {
    const size_t balanced = (size_t)sqrt(6.0 * (double)quotient_size / (double)divisor_size + 0.5);
    return divide_up(quotient_size,
                     greatest_size(balanced, divide_up(quotient_size, divisor_size)));
}

static bool make_reciprocal(arith *ar, divisor *d, size_t block, bool reused) {
    multiplier_close(ar, &d->by_reciprocal);
    d->block = 0;
    if (!big_reciprocal(ar, &d->reciprocal, &d->value, block + 1) ||
        !multiplier_open(ar, &d->by_reciprocal, &d->reciprocal, 2 * block + 5, DOT_WHOLE, reused))
        return false;
    d->block = block;
    return true;
}

static bool need_reciprocal(arith *ar, divisor *d, size_t quotient_size) {
    if (!divisor_is_regular(d)) {
        const size_t block = block_for_one_use(quotient_size, d->value.size);
        const bool reused = block < quotient_size && quotient_size >= KEPT_TRANSFORM_LIMBS;
        return block <= d->block || make_reciprocal(ar, d, block, reused);
    }
    const size_t longest = 2 * d->value.size + 2;
    const size_t wanted = quotient_size <= longest ? quotient_size : d->value.size;
    if (wanted <= d->block)
        return true;
    /* With some to spare, in case the quotients creep up. */
    return make_reciprocal(ar, d, greatest_size(wanted + 1, d->block + d->block / 8), true);
}

/* The numbers that pass from one block to the next. */
typedef struct division {
    big window;   /* what the block divides; borrowed from the dividend or from `joined` */
    big joined;   /* the last remainder, followed by more limbs of the dividend */
    big estimate; /* the window's top times the reciprocal */
    big rest;     /* the window's remainder */
} division;

/* Writes the `size` limbs of about window / d, and says whether they are certainly right. */
static bool estimate_block(arith *ar, dot_limb *limbs, size_t size, bool *is_certain,
                           division *work, const divisor *d) {
    big *product = &work->estimate;
    const big top = big_above(&work->window, d->value.size - 2);
    const bool is_full = d->by_reciprocal.kept != NULL && 3 * size > 2 * d->block;
    const big cut = big_above(&d->reciprocal, d->block - size);
    if (!(is_full ? multiplier_mul(ar, product, &d->by_reciprocal, &top)
                  : big_mul_into(ar, product, &cut, &top)))
        return false;
    const size_t guard = (is_full ? d->block : size) + 2;
    const bool overflowed = product->size > guard + 1 + size;
    *is_certain = big_limb(product, guard) + GUARD_SLACK >= 2 * GUARD_SLACK;
    if (overflowed)
        memset(limbs, UINT8_MAX, size * sizeof(dot_limb));
    else
        big_extract(limbs, size, product, guard + 1);
    return true;
}

/* Makes the block right, and finds its remainder. */
static bool settle_block(arith *ar, dot_limb *limbs, size_t size, division *work, divisor *d,
                         bool more_will_follow) {
    static const dot_limb one = 1;
    big *rest = &work->rest;
    if (d->by_value.size == 0 &&
        !multiplier_open(ar, &d->by_value, &d->value, d->value.size + 1, DOT_WRAPPED,
                         more_will_follow || divisor_is_regular(d)))
        return false;
    const big block = big_view(limbs, size, false);
    if (!multiplier_residue(ar, rest, &work->window, &d->by_value, &block))
        return false;
    if (rest->negative) {
        dot_sub(ar->dot, limbs, limbs, size, &one, 1);
        return big_add(ar, rest, rest, &d->value);
    }
    if (big_compare_magnitudes(rest, &d->value) < 0)
        return true;
    dot_add(ar->dot, limbs, limbs, size, &one, 1);
    return big_sub(ar, rest, rest, &d->value);
}

/* Makes the window the last remainder, followed by `size` more limbs of the dividend. */
static bool bring_down(arith *ar, division *work, const dot_limb *limbs, size_t size) {
    const big *rest = &work->rest;
    if (!big_prepare(ar, &work->joined, size + rest->size))
        return false;
    memcpy(work->joined.limbs, limbs, size * sizeof(dot_limb));
    big_extract(work->joined.limbs + size, rest->size, rest, 0);
    work->window = big_view(work->joined.limbs, size + rest->size, false);
    return true;
}

static bool divide_by_blocks(arith *ar, big *quotient, division *work, const big *a, divisor *d,
                             bool wants_remainder) {
    const size_t quotient_size = a->size - d->value.size + 1;
    if (!big_prepare(ar, quotient, quotient_size) || !need_reciprocal(ar, d, quotient_size))
        return false;
    for (size_t place = quotient_size; place > 0;) {
        const bool is_first = place == quotient_size;
        const size_t size = least_size(place, d->block);
        place -= size;
        if (is_first)
            work->window = big_view(a->limbs + place, a->size - place, false);
        else if (!bring_down(ar, work, a->limbs + place, size))
            return false;
        dot_limb *limbs = quotient->limbs + place;
        bool is_certain = false;
        if (!arith_poll(ar) || !estimate_block(ar, limbs, size, &is_certain, work, d))
            return false;
        const bool more_will_follow = place > (wants_remainder ? 0 : d->block);
        if ((place > 0 || wants_remainder || !is_certain) &&
            !settle_block(ar, limbs, size, work, d, more_will_follow))
            return false;
    }
    big_finish(quotient, quotient_size, false);
    return true;
}

bool divisor_apply_reciprocal(arith *ar, big *quotient, big *remainder, const big *a, divisor *d) {
    assert(a->size >= d->value.size && d->value.size >= 2);
    assert(big_is_apart(quotient, a) && big_is_apart(quotient, &d->value));
    division work = {0};
    const bool ok = divide_by_blocks(ar, quotient, &work, a, d, remainder != NULL);
    big_release(ar, &work.joined);
    big_release(ar, &work.estimate);
    return big_deliver(ar, remainder, &work.rest, ok);
}
