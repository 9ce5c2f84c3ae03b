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
 * Include this after a multiplier, which defines:
 *   DIGIT_BITS, MOST_STEPS         the width of a digit, and the steps that one tally can take
 *   tally, tally_start, tally_step
 *   digits_encode, digits_decode   from integers to the form that tally_step takes, and back
 *   digits_from_bytes              cuts a vector's worth of a number into encoded digits
 *   digits_to_bytes                joins digits that are integers */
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
_Static_assert(2 * VEC_LANES * (2 * MOST_STEPS + 1) < 1 << (63 - DIGIT_BITS),
               "a square's column of half products must fit a signed lane");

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

/* Tallies x[i] * y[k - i] for first <= i < end. */
KERNEL_PART void tally_steps(tally *out, tally start, const vec *x, const vec *y, size_t k,
                             size_t first, size_t end) {
    tally tallies[VEC_LANES];
    UNROLLED
    for (size_t s = 0; s < VEC_LANES; s++)
        tallies[s] = start;
    const vec *down = y + (k + 1 - first);
    for (const vec *up = x + first; up != x + end; up++)
        tally_step(tallies, *up, (const uint64_t *)--down);
    UNROLLED
    for (size_t s = 0; s < VEC_LANES; s++)
        out[s] = tallies[s];
}

/* The same for any number of steps. The bits of each further tally are added as integers. */
KERNEL_PART void tally_many_steps(tally *out, tally start, const vec *x, const vec *y, size_t k,
                                  size_t first, size_t end) {
    size_t stop = end - first > MOST_STEPS ? first + MOST_STEPS : end;
    tally_steps(out, start, x, y, k, first, stop);
    while (stop < end) {
        first = stop;
        stop = end - first > MOST_STEPS ? first + MOST_STEPS : end;
        tally more[VEC_LANES];
        tally_steps(more, start, x, y, k, first, stop);
        UNROLLED
        for (size_t s = 0; s < VEC_LANES; s++) {
            typedef __typeof__(start.low) half;
            out[s].low = (half)((vec)out[s].low + (vec)more[s].low - (vec)start.low);
            out[s].high = (half)((vec)out[s].high + (vec)more[s].high - (vec)start.high);
        }
    }
}

/* The bits of a tally, as integers. */
typedef struct halves {
    vec low, high;
} halves;

/* A square has tallied only the steps with i < j. They count twice, and one with i = j once. */
KERNEL_PART halves halves_of(bool square, tally t, tally once) {
    if (!square)
        return (halves){(vec)t.low, (vec)t.high};
    return (halves){2 * (vec)t.low + (vec)once.low, 2 * (vec)t.high + (vec)once.high};
}

/* What line_up shifts out of one vector and into the next. */
typedef struct overhang {
    vec high, parts[VEC_LANES];
} overhang;

/* As if a vector of empty tallies had gone before. */
KERNEL_PART overhang overhang_start(halves empty) {
    overhang o = {.high = empty.high};
    UNROLLED
    for (size_t w = VEC_LANES / 2; w > 0; w /= 2) {
        UNROLLED
        for (size_t s = w; s < 2 * w; s++)
            o.parts[s] = VEC_LANES / 2 / w * (empty.low + empty.high);
    }
    return o;
}

/* Adds up the sums, with each moved to its own lanes, by halving their number. */
KERNEL_PART vec line_up(overhang *o, const halves *sums) {
    vec parts[VEC_LANES];
    UNROLLED
    for (size_t s = 0; s < VEC_LANES; s++)
        parts[s] = sums[s].low + (s > 0 ? sums[s - 1].high : o->high);
    o->high = sums[VEC_LANES - 1].high;
    UNROLLED
    for (size_t w = VEC_LANES / 2; w > 0; w /= 2) {
        UNROLLED
        for (size_t s = w; s < 2 * w; s++) {
            parts[s - w] += vec_shift_in(parts[s], o->parts[s], w);
            o->parts[s] = parts[s];
        }
    }
    return parts[0];
}

/* Which vectors of columns to sum. */
typedef struct column_job {
    bool square;
    bool many_steps;   /* a vector may have more than MOST_STEPS */
    size_t begin, end; /* the steps with i + j < begin are left out */
} column_job;

/* Fills columns[begin, end). Tallying and lining up take turns, a block at a time: done together,
 * the lining up would sit in the CPU's scheduler and wait for each last step. */
KERNEL_PART void sum_columns(column_job job, vec *columns, tally start, const vec *x, size_t xn,
                             const vec *y, size_t yn) {
    enum { BLOCK = 128 / VEC_LANES };
    const bool square = job.square;
    const halves empty = halves_of(square, start, start);
    const vec bias = VEC_LANES * (empty.low + empty.high);
    overhang o = overhang_start(empty);
    for (size_t from = job.begin; from < job.end; from += BLOCK) {
        const size_t to = from + BLOCK < job.end ? from + BLOCK : job.end;
        tally block[BLOCK][VEC_LANES];
        for (size_t k = from; k < to; k++) {
            const size_t first = k < yn ? 0 : k + 1 - yn, end = k < xn ? k + 1 : xn;
            const size_t stop = square ? (k + 1) / 2 : end;
            if (job.many_steps)
                tally_many_steps(block[k - from], start, x, y, k, first, stop);
            else
                tally_steps(block[k - from], start, x, y, k, first, stop);
        }
        for (size_t k = from; k < to; k++) {
            const tally *t = block[k - from];
            tally once[VEC_LANES];
            halves sums[VEC_LANES];
            UNROLLED
            for (size_t s = 0; s < VEC_LANES; s++)
                once[s] = start;
            if (square && k % 2 == 0)
                tally_step(once, x[k / 2], (const uint64_t *)&x[k / 2]);
            UNROLLED
            for (size_t s = 0; s < VEC_LANES; s++)
                sums[s] = halves_of(square, t[s], once[s]);
            columns[k] = line_up(&o, sums) - bias;
        }
    }
}

/* Columns and carries are signed. As in a sum, one pass nearly always leaves proper digits. */
KERNEL_PART vec carry_into_digits(vec columns, vec *below) {
    const vec digit_mask = vec_broadcast((UINT64_C(1) << DIGIT_BITS) - 1);
    vec carries = vec_shift_signed(columns, DIGIT_BITS);
    vec digits = (columns & digit_mask) + vec_shift_in(carries, *below, 1);
    *below = carries;
    while (__builtin_expect(vec_any_common(digits, ~digit_mask), 0)) {
        carries = vec_shift_signed(digits, DIGIT_BITS);
        digits = (digits & digit_mask) + vec_shift_in(carries, (vec){0}, 1);
        *below += carries;
    }
    return digits;
}

KERNEL_PART vec carry_into_bytes(vec columns, vec *below) {
    return digits_to_bytes(carry_into_digits(columns, below));
}

KERNEL_PART void write_limbs(dot_limb *r, size_t n, const vec *columns) {
    uint8_t *bytes = (uint8_t *)r;
    const size_t size = n * sizeof *r;
    vec carries = {0};
    size_t at = 0;
    for (; at + sizeof(vec) <= size; at += VECTOR_BYTES)
        vec_store_bytes(bytes + at, carry_into_bytes(*columns++, &carries), sizeof(vec));
    for (; at < size; at += VECTOR_BYTES)
        vec_store_bytes(bytes + at, carry_into_bytes(*columns++, &carries), size - at);
}

static void columns_mul(dot_limb *r, const dot_limb *a, size_t an, const dot_limb *b, size_t bn) {
    assert(an <= DOT_COLUMNS_LONGEST && bn <= COLUMNS_MUL_LIMIT);
    vec x[LONGEST_VECTORS], y[MOST_STEPS], columns[LONGEST_VECTORS + MOST_STEPS];
    const tally start = tally_start();
    const size_t yn = cut_into_digits(y, b, bn), xn = cut_into_digits(x, a, an);
    sum_columns((column_job){.end = xn + yn}, columns, start, x, xn, y, yn);
    write_limbs(r, an + bn, columns);
}

static void columns_sqr(dot_limb *r, const dot_limb *a, size_t n) {
    assert(n <= COLUMNS_SQR_LIMIT);
    vec x[2 * MOST_STEPS], columns[4 * MOST_STEPS];
    const tally start = tally_start();
    const size_t xn = cut_into_digits(x, a, n);
    sum_columns((column_job){.square = true, .end = 2 * xn}, columns, start, x, xn, x, xn);
    write_limbs(r, 2 * n, columns);
}

#endif
