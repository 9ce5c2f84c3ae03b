/* DoT products, "vertically and crosswise": cut the operands into digits narrower than a lane, sum
 * all digit products by column with no carries, and resolve the carries once for each column.
 *
 * A step multiplies vector i of a by each digit s of vector j of b. That belongs s lanes above the
 * start of vector i + j of the result, so each s has a tally of its own and lanes move only once,
 * when all steps with the same i + j are in:
 *
 *       tally 0:      a3 a2 a1 a0  * b0
 *       tally 1:   a3 a2 a1 a0     * b1     and so on; high halves lie one lane further up.
 *
 * Include this after a multiplier, which defines DIGIT_BITS, MOST_STEPS (of one tally), tally,
 * tally_start, tally_add, digits_from_bytes and digits_to_bytes. */
#ifndef DOT_LIMBS_COLUMNS_H
#define DOT_LIMBS_COLUMNS_H

#include "limbs/kernels.h"

#include <assert.h>

enum {
    VECTOR_BYTES = VEC_LANES * DIGIT_BITS / 8, /* of a number, in one vector of digits */
    LONGEST_VECTORS = (DOT_COLUMNS_LONGEST * 8 + VECTOR_BYTES - 1) / VECTOR_BYTES,
    COLUMNS_MUL_LIMIT = MOST_STEPS * VECTOR_BYTES / 8,
    COLUMNS_SQR_LIMIT = 2 * COLUMNS_MUL_LIMIT
};

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "limbs are cut up as a string of bytes");
_Static_assert((size_t)COLUMNS_SQR_LIMIT <= DOT_COLUMNS_LONGEST, "squares must fit the buffer");
_Static_assert(2 * VEC_LANES * (2 * MOST_STEPS + 1) + 1 < 1 << (63 - DIGIT_BITS),
               "a square's column of half products, and a carry, must fit a signed lane");

#define EACH_LANE(s) _Pragma("GCC unroll 8") for (size_t s = 0; s < VEC_LANES; s++)

/* Returns the number of vectors. */
KERNEL_PART size_t cut_into_digits(vec *digits, const dot_limb *a, size_t n) {
    const uint8_t *bytes = (const uint8_t *)a;
    const size_t size = n * sizeof *a;
    size_t count = 0, at = 0;
    for (; at + sizeof(vec) <= size; at += VECTOR_BYTES)
        digits[count++] = digits_from_bytes(vec_load_bytes(bytes + at, sizeof(vec)));
    for (; at < size; at += VECTOR_BYTES)
        digits[count++] = digits_from_bytes(vec_load_bytes(bytes + at, size - at));
    return count;
}

/* Reads from memory, where a broadcast needs no shuffle. */
KERNEL_PART vec each_lane_of(const vec *digits, size_t s) {
    return vec_broadcast(((const uint64_t *)digits)[s]);
}

/* Tallies x[i] * y[k - i] for first <= i < end. */
KERNEL_PART void tally_steps(tally *tallies, tally start, const vec *x, const vec *y, size_t k,
                             size_t first, size_t end) {
    EACH_LANE(s) tallies[s] = start;
    for (size_t i = first; i < end; i++)
        EACH_LANE(s) tallies[s] = tally_add(tallies[s], x[i], each_lane_of(&y[k - i], s));
}

/* Turns tallies into the result's bytes, a vector at a time. */
typedef struct writer {
    uint8_t *to;
    ptrdiff_t left;
    vec bias; /* what the tallies' starts add to a column */
    /* From the vector before: its sums as they were before each shift, and its carries. */
    vec top_high, shifted[VEC_LANES], carries;
} writer;

/* `empty` is what a tally with no product in it will hold. */
KERNEL_PART writer writer_start(dot_limb *r, size_t n, tally empty) {
    writer w = {.to = (uint8_t *)r, .left = (ptrdiff_t)(n * sizeof *r), .top_high = empty.high};
    EACH_LANE(i) {
        w.shifted[i] = w.bias;
        w.bias += empty.low + empty.high;
    }
    return w;
}

KERNEL_PART vec line_up_columns(writer *w, const tally *tallies) {
    vec columns = {0};
    EACH_LANE(i) {
        const size_t s = VEC_LANES - 1 - i;
        const vec above = i == 0 ? columns : vec_shift_in(columns, w->shifted[i]);
        w->shifted[i] = columns;
        columns = above + (tallies[s].low + (s > 0 ? tallies[s - 1].high : w->top_high));
    }
    w->top_high = tallies[VEC_LANES - 1].high;
    return columns - w->bias;
}

/* Columns and carries are signed. As in a sum, one pass nearly always leaves proper digits. */
KERNEL_PART vec resolve_carries(writer *w, vec columns) {
    const vec digit_mask = vec_broadcast((UINT64_C(1) << DIGIT_BITS) - 1);
    vec carries = (vec)((vec_signed)columns >> DIGIT_BITS);
    vec digits = (columns & digit_mask) + vec_shift_in(carries, w->carries);
    w->carries = carries;
    while (__builtin_expect(vec_any_common(digits, ~digit_mask), 0)) {
        carries = (vec)((vec_signed)digits >> DIGIT_BITS);
        digits = (digits & digit_mask) + vec_shift_in(carries, (vec){0});
        w->carries += carries;
    }
    return digits;
}

/* Returns whether the result has room for more. */
KERNEL_PART bool write_vector(writer *w, const tally *tallies) {
    const vec bytes = digits_to_bytes(resolve_carries(w, line_up_columns(w, tallies)));
    if (__builtin_expect(w->left >= (ptrdiff_t)sizeof bytes, 1))
        vec_store_bytes(w->to, bytes, sizeof bytes);
    else
        vec_store_bytes(w->to, bytes, (size_t)w->left);
    w->left -= VECTOR_BYTES;
    if (w->left <= 0)
        return false;
    w->to += VECTOR_BYTES;
    return true;
}

static void columns_mul(dot_limb *r, const dot_limb *a, size_t an, const dot_limb *b, size_t bn) {
    assert(an <= DOT_COLUMNS_LONGEST && bn <= COLUMNS_MUL_LIMIT);
    vec x[LONGEST_VECTORS], y[MOST_STEPS];
    const size_t xn = cut_into_digits(x, a, an), yn = cut_into_digits(y, b, bn);
    const tally start = tally_start();
    writer w = writer_start(r, an + bn, start);
    tally tallies[VEC_LANES];
    size_t k = 0;
    do {
        tally_steps(tallies, start, x, y, k, k < yn ? 0 : k + 1 - yn, k < xn ? k + 1 : xn);
        k++;
    } while (write_vector(&w, tallies));
}

/* Takes the steps with i < j twice, and those with i = j once. */
static void columns_sqr(dot_limb *r, const dot_limb *a, size_t n) {
    assert(n <= COLUMNS_SQR_LIMIT);
    vec x[2 * MOST_STEPS];
    const size_t xn = cut_into_digits(x, a, n);
    const tally start = tally_start();
    writer w = writer_start(r, 2 * n, (tally){3 * start.low, 3 * start.high});
    tally tallies[VEC_LANES];
    size_t k = 0;
    do {
        tally_steps(tallies, start, x, x, k, k < xn ? 0 : k + 1 - xn, (k + 1) / 2);
        EACH_LANE(s) {
            tally once = start;
            if (k % 2 == 0)
                once = tally_add(once, x[k / 2], each_lane_of(&x[k / 2], s));
            tallies[s] = (tally){2 * tallies[s].low + once.low, 2 * tallies[s].high + once.high};
        }
        k++;
    } while (write_vector(&w, tallies));
}

#endif
