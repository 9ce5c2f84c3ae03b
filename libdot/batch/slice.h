/* Slices (kernels.h): their shape, the way in from limbs and out again, and their products. */
#ifndef DOT_BATCH_SLICE_H
#define DOT_BATCH_SLICE_H

#include "batch/kernels.h"

typedef struct dot_shape {
    const dot_batch_kernels *kernels;
    size_t digits;
    size_t words; /* digits times lanes */
    uint32_t bits;
} dot_shape;

/* An even count of digits, with R = B^digits >= 2^radix_bits. */
dot_shape dot_shape_for_bits(const dot_ctx *ctx, size_t radix_bits);

/* For numbers of that many limbs, with three bits to spare. */
static inline dot_shape dot_shape_for(const dot_ctx *ctx, size_t size) {
    return dot_shape_for_bits(ctx, 64 * size + 3);
}

static inline bool dot_size_is_valid(size_t size) {
    return size >= 1 && size <= DOT_BATCH_MAX_SIZE;
}

static inline bool dot_method_is_valid(dot_method method) {
    const dot_method product = method & ~DOT_PLAIN_REDUCTION;
    return product == 0 || product == DOT_SCHOOLBOOK || product == DOT_KARATSUBA;
}

/* `count` < 64 bits of a[0, size) from bit `position` up, with zeros past the end. */
static inline uint64_t dot_bit_field(const dot_limb *a, size_t size, size_t position,
                                     uint32_t count) {
    const size_t i = position / 64;
    const uint64_t low = i < size ? a[i] : 0, high = i + 1 < size ? a[i + 1] : 0;
    return (low >> position % 64 | high << 1 << (63 - position % 64)) &
           ((UINT64_C(1) << count) - 1);
}

/* Between limbs and one lane of a slice whose digits are plain integers. Bits that do not fit are
 * dropped. The way out reads as many digits as the limbs need. */
void dot_lane_set(const dot_shape *shape, uint64_t *slice, size_t lane, const dot_limb *a,
                  size_t size);
void dot_lane_get(const dot_shape *shape, dot_limb *r, size_t size, const uint64_t *slice,
                  size_t lane);

/* r[0, 2 digits) = a b; a square if a is b. */
void dot_slice_mul(const dot_shape *shape, uint64_t *r, const uint64_t *a, const uint64_t *b,
                   dot_method method, uint64_t *scratch);
size_t dot_slice_mul_scratch(const dot_shape *shape);

#endif
