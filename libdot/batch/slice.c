#include "batch/slice.h"

#include "context.h"

#include <string.h>

size_t dot_batch_lanes(const dot_ctx *ctx) {
    return ctx->backend->batch->lanes;
}

static size_t round_up_to_even(size_t n) {
    return n + n % 2;
}

/* Longer numbers have longer columns, and so get narrower digits. */
dot_shape dot_shape_for_bits(const dot_ctx *ctx, size_t radix_bits) {
    const dot_batch_kernels *kernels = ctx->backend->batch;
    for (uint32_t bits = kernels->digit_bits;; bits--) {
        const size_t digits = round_up_to_even((radix_bits + bits - 1) / bits);
        if (digits + 4 <= UINT64_C(1) << (kernels->column_bits - bits))
            return (dot_shape){kernels, digits, digits * kernels->lanes, bits};
    }
}

void dot_lane_set(const dot_shape *shape, uint64_t *slice, size_t lane, const dot_limb *a,
                  size_t size) {
    const size_t lanes = shape->kernels->lanes, digits = shape->digits;
    for (size_t i = 0; i < digits; i++)
        slice[i * lanes + lane] = dot_bit_field(a, size, i * shape->bits, shape->bits);
}

void dot_lane_get(const dot_shape *shape, dot_limb *r, size_t size, const uint64_t *slice,
                  size_t lane) {
    const size_t lanes = shape->kernels->lanes;
    unsigned __int128 held = 0;
    uint32_t held_bits = 0;
    for (size_t i = 0, at = lane; i < size; i++) {
        for (; held_bits < 64; held_bits += shape->bits, at += lanes)
            held |= (unsigned __int128)slice[at] << held_bits;
        r[i] = (dot_limb)held;
        held >>= 64;
        held_bits -= 64;
    }
}

/* Below this the middle product would reach past the end of the whole one. */
enum { LEAST_TO_SPLIT = 14 };

static bool use_schoolbook(const dot_batch_kernels *kernels, size_t n, bool square,
                           dot_method method) {
    if (method & DOT_SCHOOLBOOK)
        return true;
    if (method & DOT_KARATSUBA)
        return n < LEAST_TO_SPLIT;
    return n < (square ? kernels->karatsuba_sqr_digits : kernels->karatsuba_mul_digits);
}

/* r[0, low + 2) = a[0, low) + a[low, n). */
static void add_halves(const dot_shape *shape, uint64_t *r, const uint64_t *a, size_t low,
                       size_t n) {
    const size_t lanes = shape->kernels->lanes;
    memcpy(r, a, low * lanes * sizeof *r);
    memset(r + low * lanes, 0, 2 * lanes * sizeof *r);
    shape->kernels->add(r, a + low * lanes, n - low);
    shape->kernels->carry(r, low + 2, shape->bits);
}

/* Karatsuba adds the halves, since a difference would have a sign that depends on their values:
 * a b = z0 + ((a0 + a1) (b0 + b1) - z0 - z2) B^low + z2 B^(2 low). */
static void multiply(const dot_shape *shape, uint64_t *r, const uint64_t *a, const uint64_t *b,
                     size_t n, dot_method method, uint64_t *scratch) {
    const dot_batch_kernels *kernels = shape->kernels;
    if (use_schoolbook(kernels, n, a == b, method)) {
        if (a == b)
            kernels->sqr(r, a, n, shape->bits);
        else
            kernels->mul(r, a, b, n, shape->bits);
        return;
    }
    const size_t lanes = kernels->lanes, low = round_up_to_even(n / 2), high = n - low;
    const size_t split = low * lanes, sum_words = split + 2 * lanes;
    uint64_t *a_sum = scratch, *b_sum = a == b ? a_sum : scratch + sum_words;
    uint64_t *middle = scratch + 2 * sum_words, *rest = scratch + 4 * sum_words;
    add_halves(shape, a_sum, a, low, n);
    if (a != b)
        add_halves(shape, b_sum, b, low, n);
    multiply(shape, r, a, b, low, 0, rest);
    multiply(shape, r + 2 * split, a + split, b + split, high, 0, rest);
    multiply(shape, middle, a_sum, b_sum, low + 2, 0, rest);
    kernels->sub(middle, r, 2 * low);
    kernels->sub(middle, r + 2 * split, 2 * high);
    kernels->add(r + split, middle, 2 * low + 4);
    kernels->carry(r + split, 2 * n - low, shape->bits);
}

void dot_slice_mul(const dot_shape *shape, uint64_t *r, const uint64_t *a, const uint64_t *b,
                   dot_method method, uint64_t *scratch) {
    multiply(shape, r, a, b, shape->digits, method, scratch);
}

size_t dot_slice_mul_scratch(const dot_shape *shape) {
    size_t digits = 0;
    for (size_t n = shape->digits; n >= LEAST_TO_SPLIT; digits += 4 * n)
        n = round_up_to_even(n / 2) + 2;
    return digits * shape->kernels->lanes;
}
