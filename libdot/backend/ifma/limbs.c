/* The multiplier for columns.h is IFMA's own: 52-bit digits, with an instruction for each half. */
#include "backend/avx512/limbs.h"
#include "limbs/kernels.h"

enum { DIGIT_BITS = 52, MOST_STEPS = 32 };

typedef struct tally {
    vec low, high;
} tally;

KERNEL_PART tally tally_start(void) {
    return (tally){{0}, {0}};
}

KERNEL_PART void tally_step(tally *tallies, vec x, const uint64_t *y) {
    UNROLLED
    for (size_t s = 0; s < VEC_LANES; s++) {
        const __m512i digit = (__m512i)vec_broadcast(y[s]);
        tallies[s].low = (vec)_mm512_madd52lo_epu64((__m512i)tallies[s].low, (__m512i)x, digit);
        tallies[s].high = (vec)_mm512_madd52hi_epu64((__m512i)tallies[s].high, (__m512i)x, digit);
    }
}

KERNEL_PART vec digits_encode(vec integers) {
    return integers;
}

KERNEL_PART vec digits_decode(vec digits) {
    return digits & ((UINT64_C(1) << DIGIT_BITS) - 1);
}

/* Digit i lies in four 16-bit words, from this bit of the first. */
static const vec first_bit = {0, 4, 8, 12, 0, 4, 8, 12};

/* The 12 bits above a digit are left as they fall, since the multiplier ignores them. */
KERNEL_PART vec digits_from_bytes(vec bytes) {
    const vec_words order = {0,  1,  2,  3,  3,  4,  5,  6,  6,  7,  8,  9,  9,  10, 11, 12,
                             13, 14, 15, 16, 16, 17, 18, 19, 19, 20, 21, 22, 22, 23, 24, 25};
    return vec_pick_words(bytes, UINT32_MAX, order) >> first_bit;
}

KERNEL_PART vec digits_to_bytes(vec digits) {
    const vec_words order = {0,  1,  2,  4,  5,  6,  8,  9,  10, 12, 13, 14, 15,
                             16, 17, 18, 20, 21, 22, 24, 25, 26, 28, 29, 30, 31};
    /* These words also hold the top of the digit before. */
    const uint32_t shared = 1 << 3 | 1 << 6 | 1 << 9 | 1 << 16 | 1 << 19 | 1 << 22;
    const vec placed = digits << first_bit;
    return vec_pick_words(placed, UINT32_MAX, order) | vec_pick_words(placed, shared, order - 1);
}

#include "limbs/columns.h"
#include "limbs/lanes.h"
#include "ring/montgomery.h"

const dot_limb_kernels dot_ifma_limbs = {
    LIMB_KERNELS,
    /* Tuned on Intel Emerald Rapids. */
    .mul_from = {.columns = 12, .karatsuba = 140, .toom3 = 292, .transform = 284},
    .sqr_from = {.columns = 21, .karatsuba = 374, .toom3 = 748, .transform = 374},
    .mod = &mod_kernels,
    /* Tuned on AMD Zen 5. */
    .mod_from = {.digits = 14, .products = 254, .transform = 254},
    .beats_half_from = 18,
};
