/* DoT sums (Das, Bichhawat and Patel, arXiv 2604.21566): add all lanes at once, find the lanes that
 * carry, move those carries up one lane and add them. No carry waits for another.
 *
 * A lane's carry is read from the top 16 bits of its two limbs. Unless those add up to 0xffff,
 * neither the lower bits nor the carry from below can change it. When they do, in about one random
 * limb of 2^16 but in every limb of B^n - 1 + 1, the turn of 32 limbs takes the exact path.
 *
 * A difference is a + ~b + 1: `flip` is all ones for it. Include this after a back end's limbs.h.
 */
#ifndef DOT_LIMBS_LANES_H
#define DOT_LIMBS_LANES_H

#include "limbs/chain.h"

enum { TURN_LIMBS = 32, TURN_VECTORS = TURN_LIMBS / VEC_LANES, TURN_PAIRS = TURN_VECTORS / 2 };

_Static_assert(TURN_LIMBS < 63, "a turn's carries must fit one integer");

/* A turn is shortest if b is loaded once, into a register, and a twice, as part of the instructions
 * that use it. Hiding two values from the compiler keeps it from rearranging that. */
#define OPAQUE(x)                 \
    ({                            \
        __typeof__(x) copy = (x); \
        __asm__("" : "+r"(copy)); \
        copy;                     \
    })

/* Vectors v and v + TURN_PAIRS make a pair. *last is the last pair of the turn before, and then of
 * this one. Returns false, having changed nothing, if a carry is in doubt. */
KERNEL_PART bool quick_turn(dot_limb *r, const dot_limb *a, const dot_limb *b, vec flip,
                            vec_pair *last) {
    const dot_limb *const a_again = OPAQUE(a);
    vec sums[TURN_VECTORS];
    /* A mean's top bit is the carry. It is 0x8000 if the tops add up to 0xffff or 0x10000. */
    vec_pair means[TURN_PAIRS], least;
    UNROLLED
    for (size_t v = 0; v < TURN_PAIRS; v++) {
        vec mean[2];
        UNROLLED
        for (size_t half = 0; half < 2; half++) {
            const size_t at = (v + half * TURN_PAIRS) * VEC_LANES;
            const vec y = vec_load(b + at) ^ flip;
            mean[half] = vec_mean16(y, vec_load(a + at));
            sums[v + half * TURN_PAIRS] = y + vec_load(a_again + at);
        }
        means[v] = pair_of(mean[0], mean[1]);
        least = v == 0 ? means[v] : pair_min16(least, means[v]);
    }
    if (__builtin_expect(pair_any_least(least), 0))
        return false;
    vec_pair below = pair_across(*last, means[TURN_PAIRS - 1]);
    UNROLLED
    for (size_t v = 0; v < TURN_PAIRS; v++) {
        UNROLLED
        for (size_t half = 0; half < 2; half++) {
            const size_t at = v + half * TURN_PAIRS;
            vec_store(r + at * VEC_LANES, sums[at] - pair_signs_in(means[v], below, half));
        }
        below = means[v];
    }
    *last = below;
    return true;
}

/* With a bit for each lane that makes a carry and for each that would pass one on, one integer
 * addition ripples the carries through the turn. Returns whether any lane would pass one on. */
KERNEL_PART bool exact_turn(dot_limb *r, const dot_limb *a, const dot_limb *b, vec flip,
                            dot_limb *carry) {
    vec sums[TURN_VECTORS], common = vec_broadcast(UINT64_MAX);
    UNROLLED
    for (size_t v = 0; v < TURN_VECTORS; v++) {
        sums[v] = vec_load(a + v * VEC_LANES) + (vec_load(b + v * VEC_LANES) ^ flip);
        common &= sums[v];
    }
    if (!vec_any_common(~common, ~common)) { /* all lanes would */
        UNROLLED
        for (size_t v = 0; v < TURN_VECTORS; v++)
            vec_store(r + v * VEC_LANES, vec_broadcast(*carry - 1));
        return true;
    }
    uint64_t makes = 0, passes = 0;
    UNROLLED
    for (size_t v = 0; v < TURN_VECTORS; v++) {
        makes += vec_below(sums[v], vec_load(a + v * VEC_LANES)) << v * VEC_LANES;
        passes += vec_equal(sums[v], vec_broadcast(UINT64_MAX)) << v * VEC_LANES;
    }
    const uint64_t rippled = 2 * makes + passes + *carry;
    UNROLLED
    for (size_t v = 0; v < TURN_VECTORS; v++)
        vec_store(r + v * VEC_LANES, vec_increment(sums[v], (rippled ^ passes) >> v * VEC_LANES));
    *carry = rippled >> TURN_LIMBS;
    return passes != 0;
}

KERNEL_PART dot_limb lanes_sum(sum_kind kind, dot_limb *r, const dot_limb *a, const dot_limb *b,
                               size_t n) {
    const dot_limb *const end = a + (n - n % TURN_LIMBS);
    const vec flip = vec_broadcast(OPAQUE(kind == SUM_SUB ? UINT64_MAX : 0));
    dot_limb carry = kind == SUM_SUB;
    while (a != end) {
        vec_pair last = pair_of(vec_broadcast(-carry), vec_broadcast(-carry));
        while (a != end && quick_turn(r, a, b, flip, &last))
            r += TURN_LIMBS, a += TURN_LIMBS, b += TURN_LIMBS;
        carry = pair_signs_in(last, last, 1)[0] & 1;
        /* Limbs in doubt come in runs, so stay on the exact path while they last. */
        for (bool run = true; run && a != end; r += TURN_LIMBS, a += TURN_LIMBS, b += TURN_LIMBS)
            run = exact_turn(r, a, b, flip, &carry);
    }
    return chain_sum(kind, r, a, b, n % TURN_LIMBS, carry ^ (kind == SUM_SUB));
}

static dot_limb lanes_add(dot_limb *r, const dot_limb *a, const dot_limb *b, size_t n) {
    return lanes_sum(SUM_ADD, r, a, b, n);
}

static dot_limb lanes_sub(dot_limb *r, const dot_limb *a, const dot_limb *b, size_t n) {
    return lanes_sum(SUM_SUB, r, a, b, n);
}

/* The initialiser of a vector back end's table, from here and columns.h, but for its thresholds. */
#define LIMB_KERNELS                                                            \
    .add = lanes_add, .sub = lanes_sub, .mul = columns_mul, .sqr = columns_sqr, \
    .mul_limit = COLUMNS_MUL_LIMIT, .sqr_limit = COLUMNS_SQR_LIMIT

#endif
