/* With T = a b and q = -T / N mod R, the product is (T + q N) / R. Loose digits let q stray a
 * little outside [0, R), so for operands below 2N and 8N <= R that is from just under 0 to just
 * over N / 2 + N. Only the way out needs a subtraction. */
#include "batch/montgomery.h"

#include <string.h>

static size_t radix_limbs(const dot_shape *shape) {
    return (shape->digits * shape->bits + 63) / 64;
}

size_t dot_ring_scratch(const dot_shape *shape) {
    /* Preparing takes at most 4 radix_limbs + 4 words, and there are no more limbs than digits. */
    return 4 * shape->words + DOT_MAX_LANES + dot_slice_mul_scratch(shape);
}

/* r[0, n) = -1 / N mod 2^(64 n), a limb at a time: each is chosen to clear one limb of r N + 1. */
static void minus_inverse(const dot_ctx *ctx, dot_limb *r, size_t n, const dot_limb *modulus,
                          size_t size, dot_limb *row) {
    dot_limb inverse = modulus[0]; /* right to 3 bits, which each Newton step doubles */
    for (uint32_t bits = 3; bits < 64; bits *= 2)
        inverse *= 2 - modulus[0] * inverse;
    memset(r, 0, n * sizeof *r);
    r[0] = 1;
    for (size_t i = 0; i < n; i++) {
        const dot_limb limb = -r[i] * inverse;
        const size_t used = size < n - i ? size : n - i;
        row[used] = dot_mul_limb(ctx, row, modulus, used, limb);
        dot_add(ctx, r + i, r + i, n - i, row, used < n - i ? used + 1 : used);
        r[i] = limb;
    }
}

/* r[0, size) = 2^power mod N by long division, where r has power / 64 + 3 limbs and N's top limb is
 * not 0. Both are scaled to set N's top bit, so that a trial quotient is at most 2 too large. */
static void power_of_two(const dot_ctx *ctx, dot_limb *r, size_t power, const dot_limb *modulus,
                         size_t size, dot_limb *scratch) {
    const uint32_t shift = (uint32_t)__builtin_clzll(modulus[size - 1]);
    const size_t length = (power + shift) / 64 + 2;
    dot_limb *divisor = scratch, *row = scratch + size;
    dot_mul_limb(ctx, divisor, modulus, size, UINT64_C(1) << shift);
    const dot_limb top = divisor[size - 1];
    memset(r, 0, length * sizeof *r);
    r[length - 2] = UINT64_C(1) << (power + shift) % 64;
    for (size_t i = length - size; i-- > 0;) {
        dot_limb *part = r + i;
        const unsigned __int128 head = (unsigned __int128)part[size] << 64 | part[size - 1];
        const dot_limb quotient = part[size] < top ? (dot_limb)(head / top) : UINT64_MAX;
        row[size] = dot_mul_limb(ctx, row, divisor, size, quotient);
        for (dot_limb owed = dot_sub(ctx, part, part, size + 1, row, size + 1); owed != 0;)
            owed -= dot_add(ctx, part, part, size + 1, divisor, size);
    }
    for (size_t i = 0; i < size; i++)
        r[i] = r[i] >> shift | r[i + 1] << 1 << (63 - shift);
}

void dot_ring_prepare(const dot_ctx *ctx, const dot_shape *shape, uint64_t *constants, size_t lane,
                      const dot_limb *modulus, size_t size, uint64_t *scratch) {
    const size_t n = radix_limbs(shape);
    dot_limb *value = scratch, *rest = scratch + 2 * n + 3;
    while (modulus[size - 1] == 0)
        size--;
    dot_lane_set(shape, constants + DOT_MODULUS * shape->words, lane, modulus, size);
    minus_inverse(ctx, value, n, modulus, size, rest);
    dot_lane_set(shape, constants + DOT_MINUS_INVERSE * shape->words, lane, value, n);
    power_of_two(ctx, value, 2 * shape->digits * shape->bits, modulus, size, rest);
    dot_lane_set(shape, constants + DOT_R_SQUARED * shape->words, lane, value, size);
}

static const uint64_t *constant(const dot_ring *ring, size_t which) {
    return ring->constants + which * ring->shape->words;
}

/* The two steps of the reduction, for T at the start of the scratch and q after it. */
static uint64_t *find_quotient(const dot_ring *ring) {
    const dot_shape *shape = ring->shape;
    uint64_t *q = ring->scratch + 2 * shape->words;
    shape->kernels->mul_low(q, ring->scratch, constant(ring, DOT_MINUS_INVERSE), shape->digits,
                            shape->bits);
    return q;
}

static void reduce(const dot_ring *ring, uint64_t *r, const uint64_t *q) {
    const dot_shape *shape = ring->shape;
    const dot_batch_kernels *kernels = shape->kernels;
    (ring->method & DOT_PLAIN_REDUCTION ? kernels->reduce_plain : kernels->reduce_truncated)(
        r, ring->scratch, q, constant(ring, DOT_MODULUS), shape->digits, shape->bits);
}

void dot_ring_mul(const dot_ring *ring, uint64_t *r, const uint64_t *a, const uint64_t *b) {
    uint64_t *t = ring->scratch;
    dot_slice_mul(ring->shape, t, a, b, ring->method, t + 2 * ring->shape->words);
    reduce(ring, r, find_quotient(ring));
}

void dot_ring_enter(const dot_ring *ring, uint64_t *r, const uint64_t *a) {
    dot_ring_mul(ring, r, a, constant(ring, DOT_R_SQUARED));
}

/* r = r mod R with every digit in range. It overwrites the digit above r. */
static void wrap(const dot_shape *shape, uint64_t *r) {
    memset(r + shape->words, 0, shape->kernels->lanes * sizeof *r);
    shape->kernels->carry(r, shape->digits + 1, shape->bits);
}

void dot_ring_leave(const dot_ring *ring, uint64_t *r, const uint64_t *a) {
    const dot_shape *shape = ring->shape;
    const dot_batch_kernels *kernels = shape->kernels;
    const size_t words = shape->words, bytes = words * sizeof *r;
    uint64_t *t = ring->scratch;
    memcpy(t, a, bytes);
    memset(t + words, 0, bytes);
    uint64_t *q = find_quotient(ring);
    wrap(shape, q);
    reduce(ring, r, q);
    kernels->carry(r, shape->digits, shape->bits);

    /* With q in [0, R), r is from 0 to N. The top bit of r - N mod R chooses between the two. */
    uint64_t *choices = ring->scratch, *is_below = choices + 2 * words;
    memcpy(choices, r, bytes);
    kernels->sub(choices, constant(ring, DOT_MODULUS), shape->digits);
    wrap(shape, choices);
    memcpy(choices + words, r, bytes);
    memcpy(is_below, choices + words - kernels->lanes, kernels->lanes * sizeof *r);
    kernels->decode(is_below, 1);
    for (size_t lane = 0; lane < kernels->lanes; lane++)
        is_below[lane] >>= shape->bits - 1;
    kernels->select(r, choices, 2, is_below, shape->digits);
}
