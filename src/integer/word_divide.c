/* In long division each limb waits for the remainder of the one above. But remainders alone are
 * cheap, several limbs to a step. And once the remainder of all that lies from some limb up is
 * known, the division from there up is exact, so it can run upward, as a product with the divisor's
 * inverse modulo B. Four such streams run side by side:
 *
 *     remainders  ---------->r3---------->r2---------->r1---------->r0
 *     limbs       |    top   |            |            |    low     |
 *     quotients    <---------  <----------  <----------  <----------
 *
 * The inverse needs an odd divisor, so factors of two are shifted out first. */
#include "integer/word_divide.h"

#include "integer/columns.h"
#include "integer/limbs.h"
#include "libdot/short/fold.h"

#include <string.h>

/* A block's three passes find it in the first cache. */
enum { STREAMS = 4, BLOCK_LIMBS = 1024 };

typedef struct odd_word {
    dot_limb value;
    dot_limb inverse;                /* modulo B */
    dot_limb powers[7];              /* B^i modulo the value, from i = 1 */
    const dot_fold_kernels *vectors; /* NULL where they cannot or do not pay */
    dot_limb weights[DOT_FOLD_WEIGHTS];
} odd_word;

/* x * y / B modulo d, for y < d: Montgomery's product. */
IN_LINE dot_limb reduced_product(dot_limb x, dot_limb y, const odd_word *d) {
    const uint128 product = (uint128)x * y;
    const dot_limb high = (dot_limb)(product >> 64);
    const dot_limb taken = (dot_limb)((uint128)((dot_limb)product * d->inverse) * d->value >> 64);
    return high - taken + (d->value & -(dot_limb)(high < taken));
}

IN_LINE dot_limb reduced_sum(dot_limb x, dot_limb y, const odd_word *d) {
    const dot_limb gap = d->value - y;
    return x - gap + (d->value & -(dot_limb)(x < gap));
}

IN_LINE void prepare(odd_word *d, dot_limb value) {
    dot_limb *const powers = d->powers;
    d->value = value;
    d->inverse = word_inverse(value);
    powers[1] = -value % value;
    powers[2] = (dot_limb)(((uint128)powers[1] << 64) % value);
    powers[3] = reduced_product(powers[2], powers[2], d);
    powers[4] = reduced_product(powers[3], powers[2], d);
    powers[5] = reduced_product(powers[3], powers[3], d);
    powers[6] = reduced_product(powers[4], powers[3], d);
}

static void prepare_weights(odd_word *d) {
    dot_limb *const weights = d->weights;
    weights[0] = reduced_product((dot_limb)1 << 32, d->powers[1], d);
    weights[1] = d->powers[4];
    for (size_t i = 2; i < DOT_FOLD_WEIGHTS; i++)
        weights[i] = reduced_product(weights[i - 2], d->powers[5], d);
}

/* Something that equals above * B^count + a[0, count) modulo d, for a count up to 4. Unless d
 * `is_wide`, that is above B / 5, it fits two limbs. */
IN_LINE column fold(column above, const dot_limb *a, size_t count, const odd_word *d,
                    bool is_wide) {
    column sum = {a[0], 0, 0};
    if (count == 4) {
        column_add(&sum, a[1], &d->powers[1]);
        column_add(&sum, a[2], &d->powers[2]);
        column_add(&sum, a[3], &d->powers[3]);
    }
    column_add(&sum, above.low, &d->powers[count]);
    column_add(&sum, above.middle, &d->powers[count + 1]);
    if (is_wide)
        column_add(&sum, above.high, &d->powers[count + 2]);
    return sum;
}

/* Folds in the limbs from `end` down to `start`, and returns the remainder so far. */
IN_LINE dot_limb remainder_down_to(column *above, const dot_limb *start, const dot_limb *end,
                                   const odd_word *d, bool is_wide) {
    if (!is_wide && d->vectors != NULL) {
        const size_t count = (size_t)(end - start) / 16 * 16;
        dot_limb four[4] = {above->low, above->middle, 0, 0};
        end -= count;
        d->vectors->by_word(four, end, count, d->weights);
        *above = fold((column){0}, four, 4, d, false);
    }
    for (; end - start >= 4; end -= 4)
        *above = fold(*above, end - 4, 4, d, is_wide);
    for (; end > start; end--)
        *above = fold(*above, end - 1, 1, d, is_wide);
    const dot_limb rest = reduced_sum(reduced_product(above->low, d->powers[1], d),
                                      reduced_product(above->middle, d->powers[2], d), d);
    return is_wide ? reduced_sum(rest, reduced_product(above->high, d->powers[3], d), d) : rest;
}

/* From the remainder at a limb to that limb of the quotient, and the remainder at the next. */
IN_LINE dot_limb step_up(dot_limb *rest, dot_limb limb, dot_limb value, dot_limb inverse) {
    const dot_limb q = (limb - *rest) * inverse;
    const dot_limb carry = (dot_limb)((uint128)q * value >> 64);
    *rest = carry + (limb < *rest);
    return q;
}

/* Divides exactly from each stream's remainder up. The top stream takes the limbs left over. Apart
 * from its callers, this loop finds registers for all that it needs. */
static RARE void run_streams(dot_limb *q, const dot_limb *a, size_t size, const dot_limb *rests,
                             const odd_word *d) {
    const size_t length = size / STREAMS;
    const dot_limb value = d->value, inverse = d->inverse;
    dot_limb r0 = rests[0], r1 = rests[1], r2 = rests[2], r3 = rests[3];
    for (const dot_limb *const end = a + length; a < end; a++, q++) {
        q[0] = step_up(&r0, a[0], value, inverse);
        q[length] = step_up(&r1, a[length], value, inverse);
        q[2 * length] = step_up(&r2, a[2 * length], value, inverse);
        q[3 * length] = step_up(&r3, a[3 * length], value, inverse);
    }
    for (size_t i = 3 * length; i < size - length; i++)
        q[i] = step_up(&r3, a[i], value, inverse);
}

/* Divides a[0, size), below limbs whose remainder is `rest`, and returns the new remainder. */
IN_LINE dot_limb divide_block(dot_limb *q, const dot_limb *a, size_t size, dot_limb rest,
                              const odd_word *d, bool is_wide) {
    column above = {rest, 0, 0};
    dot_limb rests[STREAMS];
    const dot_limb *end = a + size;
    for (size_t i = STREAMS; i-- > 0;) {
        const dot_limb *const start = a + i * (size / STREAMS);
        rests[i] = remainder_down_to(&above, start, end, d, is_wide);
        end = start;
    }
    run_streams(q, a, size, rests, d);
    return rests[0];
}

/* r[0, size) = a >> bits, for 0 < bits < 64, with `above` as the limb that follows. r may be a. */
static void shift_down(dot_limb *r, const dot_limb *a, size_t size, dot_limb above, uint32_t bits) {
    typedef dot_limb pair __attribute__((vector_size(16)));
    size_t i = 0;
#pragma GCC unroll 4
    for (; i + 2 < size; i += 2) {
        pair low, high;
        memcpy(&low, a + i, sizeof low);
        memcpy(&high, a + i + 1, sizeof high);
        low = low >> bits | high << (LIMB_BITS - bits);
        memcpy(r + i, &low, sizeof low);
    }
    for (; i < size; i++)
        r[i] = a[i] >> bits | (i + 1 < size ? a[i + 1] : above) << (LIMB_BITS - bits);
}

static dot_limb divide_in_streams(const dot_ctx *ctx, dot_limb *q, const dot_limb *a, size_t size,
                                  dot_limb divisor) {
    const uint32_t twos = (uint32_t)__builtin_ctzll(divisor);
    const dot_limb shifted_out = a[0] & (((dot_limb)1 << twos) - 1);
    odd_word d;
    prepare(&d, divisor >> twos);
    const bool suits_vectors = size >= FOLD_BY_WORD_LIMBS && d.value >> DOT_FOLD_WORD_BITS == 0;
    d.vectors = suits_vectors ? dot_fold_kernels_of(ctx) : NULL;
    if (d.vectors != NULL)
        prepare_weights(&d);
    dot_limb rest = 0, above = 0;
    for (size_t place = size; place > 0;) {
        const size_t count = least_size(place, BLOCK_LIMBS);
        place -= count;
        const dot_limb lowest = a[place];
        if (twos > 0)
            shift_down(q + place, a + place, count, above, twos);
        const dot_limb *const block = (twos > 0 ? q : a) + place;
        above = lowest;
        if (d.value > UINT64_MAX / 5)
            rest = divide_block(q + place, block, count, rest, &d, true);
        else if (d.value > 1)
            rest = divide_block(q + place, block, count, rest, &d, false);
    }
    return rest << twos | shifted_out;
}

dot_limb divide_by_word(const dot_ctx *ctx, dot_limb *q, const dot_limb *a, size_t size,
                        dot_limb d) {
    assert(size >= 1 && d != 0);
    if (d == 1) {
        memmove(q, a, size * sizeof *q);
        return 0;
    }
    return size < STREAM_LIMBS ? mpn_divrem_1(q, 0, a, (mp_size_t)size, d)
                               : divide_in_streams(ctx, q, a, size, d);
}
