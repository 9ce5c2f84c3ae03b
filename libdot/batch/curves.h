/* Both stages of the elliptic curve method, with a curve in each lane. This header is not installed
 * and the shared library does not export it. Nothing here is constant-time.
 *
 * Curve s is b y^2 = x^3 + (4 d - 2) x^2 + x with d = (s / 2^21)^2, and it starts at x = 2. These
 * are the curves of GMP-ECM's `-param 1`, with sigma = 2^11 s. A product by d or by 2 is nearly
 * free, so a bit of stage 1 costs four products and four squares. */
#ifndef DOT_BATCH_CURVES_H
#define DOT_BATCH_CURVES_H

#include "dot.h"

#include <stdbool.h>

enum { DOT_FIRST_CURVE = 1, DOT_CURVE_LIMIT = 1 << 19 };

/* Stage 1 multiplies the starting point by `multiplier`, and gives a point Q. Stage 2 compares
 * giant steps g stride Q, for g from 1, with baby steps j Q. The two have the same x modulo a prime
 * if the order of Q there divides g stride + j or g stride - j. */
typedef struct dot_curve_plan {
    const dot_limb *multiplier;
    size_t multiplier_bits; /* at least 1, and the top one is set */
    size_t stride;          /* twice an odd number above 1 */
    const uint16_t *babies; /* the j: odd, rising, and below stride / 2 */
    size_t baby_count;
    /* For each giant step, whole words with a bit for each baby step to compare it with. */
    const uint64_t *pairs;
    size_t giant_count; /* 0 for no stage 2 */
} dot_curve_plan;

static inline size_t dot_curve_row_words(const dot_curve_plan *plan) {
    return (plan->baby_count + 63) / 64;
}

/* Each result has size + 1 limbs for each lane, and is right up to a unit modulo the modulus. */
typedef struct dot_curves {
    dot_limb *x, *z;         /* Q, both with the same unit */
    dot_limb *product;       /* of z and all the differences that stage 2 finds */
    const dot_limb *modulus; /* odd, with a top limb that is not 0 */
    size_t size;             /* at most DOT_BATCH_MAX_SIZE */
    uint32_t first;          /* the curve of lane 0; the rest follow, and stay below the limit */
    const dot_curve_plan *plan;
    const bool *abandon; /* read atomically; once it is set the call gives DOT_CANCELLED */
} dot_curves;

/* Runs dot_batch_lanes curves on the calling thread. */
dot_status dot_curves_run(dot_ctx *ctx, const dot_curves *curves);

#endif
