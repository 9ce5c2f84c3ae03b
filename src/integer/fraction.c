/* A scaled remainder tree (Bernstein; Bouvier and Zimmermann).
 *
 * The first h digits of y are those of its top half. The others are those of the fractional part of
 * y * base^h, of which only the middle limbs matter:
 *
 *     | integer part | the low digits' fraction | too small to matter |
 *
 * so the product may wrap around, the integer part falling on the limbs that do not matter. */
#include "integer/fraction.h"

#include "integer/ladder.h"
#include "integer/limbs.h"
#include "integer/thresholds.h"

#include <math.h>

typedef struct conversion {
    ladder ladder;
    double limbs_per_digit;
    double share_per_digit; /* of the whole work, for one digit on one rung */
    size_t limb_digits;     /* the most that one limb holds */
    dot_limb limb_power;    /* base^limb_digits */
} conversion;

typedef struct piece {
    const conversion *conversion;
    digit_row row;
    dot_limb *y;
    big *products; /* a buffer for each rung, or NULL if the piece must bring its own */
} piece;

static size_t limbs_at(double limbs_per_digit, size_t count) {
    return (size_t)((double)count * limbs_per_digit) + 2;
}

size_t fraction_limbs(size_t count, uint32_t base) {
    return limbs_at(log2(base) / LIMB_BITS, count);
}

/* Splits halves, quarters and eighths side by side in one word, the first digit in its lowest byte.
 * x * 10486 >> 20 is x / 100 for x < 10^4, and x * 103 >> 10 is x / 10 for x < 100. */
static void put_eight_decimals(uint8_t *digits, uint64_t value) {
    const uint64_t halves = value / 10000 | value % 10000 << 32;
    const uint64_t hundreds = halves * 10486 >> 20 & 0x0000007F0000007F;
    const uint64_t quarters = hundreds | (halves - 100 * hundreds) << 16;
    const uint64_t tens = quarters * 103 >> 10 & 0x000F000F000F000F;
    const uint64_t eighths = tens | (quarters - 10 * tens) << 8;
#pragma GCC unroll 8
    for (size_t i = 0; i < 8; i++)
        digits[i] = (uint8_t)(eighths >> 8 * i);
}

static void put_limb(digit_row row, dot_limb value) {
    if (row.base == 10 && !row.is_wide) {
        for (; row.count >= 8; value /= 100000000) {
            row.count -= 8;
            put_eight_decimals((uint8_t *)row.digits + row.count, value % 100000000);
        }
        for (; row.count > 0; row.count--, value /= 10)
            row_set(row, row.count - 1, value % 10);
    }
    for (; row.count > 0; row.count--, value /= row.base)
        row_set(row, row.count - 1, value % row.base);
}

static dot_limb limb_power(uint32_t base, size_t exponent) {
    dot_limb power = 1;
    while (exponent-- > 0)
        power *= base;
    return power;
}

/* Each pass lifts a limb's worth of digits out of the top, and drops what no longer matters. */
static void convert_leaf(const arith *ar, const piece *leaf) {
    const conversion *c = leaf->conversion;
    const size_t count = leaf->row.count;
    dot_limb *end = leaf->y + limbs_at(c->limbs_per_digit, count);
    for (size_t done = 0; done < count;) {
        const size_t size = limbs_at(c->limbs_per_digit, count - done);
        const size_t taken = least_size(c->limb_digits, count - done);
        const dot_limb power =
            taken == c->limb_digits ? c->limb_power : limb_power(leaf->row.base, taken);
        put_limb(row_part(leaf->row, done, taken),
                 dot_mul_limb(ar->dot, end - size, end - size, size, power));
        done += taken;
    }
}

/* What follows the high digits may be a run of zeros or nines, which a cut would turn into a wrong
 * last digit. So move it toward one half, by between an eighth and a quarter. */
static void centre_high_part(const arith *ar, dot_limb *y, size_t size, const rung *split,
                             dot_limb what_follows) {
    const uint64_t bit = (size - split->zeros) * LIMB_BITS - big_bits(&split->power) - 2;
    const dot_limb nudge = (dot_limb)1 << bit % LIMB_BITS;
    dot_limb *from = y + bit / LIMB_BITS;
    const bool is_low = what_follows >> (LIMB_BITS - 1) == 0;
    (is_low ? dot_add : dot_sub)(ar->dot, from, from, size - bit / LIMB_BITS, &nudge, 1);
}

static bool convert(arith *ar, void *argument);

static bool convert_with_own_buffers(arith *ar, piece *whole) {
    big products[MOST_RUNGS] = {0};
    whole->products = products;
    const bool ok = convert(ar, whole);
    whole->products = NULL;
    for (size_t i = 0; i < whole->conversion->ladder.height; i++)
        big_free(&products[i]);
    return ok;
}

static bool convert(arith *ar, void *argument) {
    piece *whole = argument;
    const conversion *c = whole->conversion;
    const size_t count = whole->row.count;
    const rung *split = ladder_rung_below(&c->ladder, count);
    if (split == NULL) {
        convert_leaf(ar, whole);
        return arith_poll(ar);
    }
    if (whole->products == NULL)
        return convert_with_own_buffers(ar, whole);

    const size_t size = limbs_at(c->limbs_per_digit, count);
    const size_t high_size = limbs_at(c->limbs_per_digit, split->digits);
    const size_t low_size = limbs_at(c->limbs_per_digit, count - split->digits);
    const size_t point = size - split->zeros;
    const big below_point = big_view(whole->y, point, false);
    big *product = &whole->products[split - c->ladder.rungs];
    if (!multiplier_mul(ar, product, &split->by_power, &below_point) ||
        !big_reserve(ar, product, point))
        return false;
    dot_limb *low_y = product->limbs + point - low_size;
    if (product->size < point)
        big_extract(low_y, low_size, product, point - low_size);
    arith_report(ar, (double)count * c->share_per_digit);

    const bool is_long = is_worth_forking(ar, size);
    piece high = {c, row_part(whole->row, 0, split->digits), whole->y + size - high_size,
                  whole->products};
    piece low = {c, row_part(whole->row, split->digits, count - split->digits), low_y,
                 is_long ? NULL : whole->products};
    centre_high_part(ar, high.y, high_size, split, low_y[low_size - 1]);
    return arith_fork(ar, convert, &high, &low, is_long);
}

static bool open_factors(arith *ar, conversion *c, size_t count) {
    for (size_t i = 0; i < c->ladder.height; i++) {
        rung *step = &c->ladder.rungs[i];
        const size_t most = least_size(count, 2 * step->digits);
        const size_t point = limbs_at(c->limbs_per_digit, most) - step->zeros;
        const size_t clear = step->power.size + limbs_at(c->limbs_per_digit, most - step->digits);
        if (!multiplier_open(ar, &step->by_power, &step->power, greatest_size(point, clear),
                             DOT_WRAPPED, i + 1 < c->ladder.height))
            return false;
    }
    return true;
}

bool fraction_to_digits(arith *ar, digit_row row, dot_limb *y) {
    conversion c;
    c.limbs_per_digit = log2(row.base) / LIMB_BITS;
    c.limb_digits = 0;
    for (c.limb_power = 1; c.limb_power <= UINT64_MAX / row.base; c.limb_power *= row.base)
        c.limb_digits++;
    bool ok = ladder_open(ar, &c.ladder, row.base, row.count, TO_DIGITS_LEAF_LIMBS) &&
              open_factors(ar, &c, row.count);
    c.share_per_digit = 1 / ((double)row.count * (double)c.ladder.height + 1);
    piece whole = {.conversion = &c, .row = row};
    whole.y = y;
    ok = ok && convert(ar, &whole);
    ladder_close(ar, &c.ladder);
    return ok;
}
