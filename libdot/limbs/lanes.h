/* DoT sums (Das, Bichhawat and Patel, arXiv 2604.21566): add all lanes at once, find the lanes that
 * carry, move those carries up one lane and add them. No carry waits for another.
 *
 * A limb that might pass on a carry from below is in doubt. That is rare among random limbs, but
 * true of every limb of B^n - 1 + 1, and it sends its turn of 32 limbs down the exact path.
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

/* find_carries gives a turn's lane sums and, in the top bits of pairs, their carries. Vectors v and
 * v + TURN_PAIRS make a pair. It returns false if a limb is in doubt. */

#ifdef VEC_TERNARY_LOGIC

/* One instruction finds carries here, so a difference needs no flip: it keeps borrows instead. */
enum { KEEPS_BORROWS = 1 };

/* Left to itself, the compiler loads a vector again for each use. */
static inline vec load_once(const dot_limb *from) {
    typedef vec loose_vec __attribute__((aligned(sizeof(dot_limb)), may_alias));
    return *(const volatile loose_vec *)from;
}

KERNEL_PART bool find_carries(sum_kind kind, const dot_limb *a, const dot_limb *b, vec flip,
                              vec sums[TURN_VECTORS], vec_pair carries[TURN_PAIRS]) {
    (void)flip;
    vec tops[TURN_VECTORS], extreme;
    UNROLLED
    for (size_t v = 0; v < TURN_VECTORS; v++) {
        const vec x = load_once(a + v * VEC_LANES), y = load_once(b + v * VEC_LANES);
        sums[v] = kind == SUM_ADD ? x + y : x - y;
        /* x - y borrows where adding y back carries. */
        tops[v] = kind == SUM_ADD ? vec_carries(x, y, sums[v]) : vec_carries(sums[v], y, x);
        extreme = v == 0 ? sums[v] : (kind == SUM_ADD ? vec_max : vec_min)(extreme, sums[v]);
    }
    UNROLLED
    for (size_t v = 0; v < TURN_PAIRS; v++)
        carries[v] = pair_of(tops[v], tops[v + TURN_PAIRS]);
    return vec_equal(extreme, vec_broadcast(kind == SUM_ADD ? UINT64_MAX : 0)) == 0;
}

#else

enum { KEEPS_BORROWS = 0 };

/* The top bit of the mean of two limbs' top 16 bits is their carry, unless those add up to 0xffff:
 * only then can the lower bits or a carry from below change it. That mean is 0x8000, the least. */
KERNEL_PART bool find_carries(sum_kind kind, const dot_limb *a, const dot_limb *b, vec flip,
                              vec sums[TURN_VECTORS], vec_pair carries[TURN_PAIRS]) {
    (void)kind;
    const dot_limb *const a_again = OPAQUE(a);
    vec_pair least;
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
        carries[v] = pair_of(mean[0], mean[1]);
        least = v == 0 ? carries[v] : pair_min16(least, carries[v]);
    }
    return !pair_any_least(least);
}

#endif

KERNEL_PART bool keeps_borrows(sum_kind kind) {
    return KEEPS_BORROWS && kind == SUM_SUB;
}

/* *last is the last pair of the turn before, and then of this one. Returns false, having changed
 * nothing, if a limb is in doubt. */
KERNEL_PART bool quick_turn(sum_kind kind, dot_limb *r, const dot_limb *a, const dot_limb *b,
                            vec flip, vec_pair *last) {
    vec sums[TURN_VECTORS];
    vec_pair carries[TURN_PAIRS];
    if (__builtin_expect(!find_carries(kind, a, b, flip, sums, carries), 0))
        return false;
    vec_pair below = pair_across(*last, carries[TURN_PAIRS - 1]);
    UNROLLED
    for (size_t v = 0; v < TURN_PAIRS; v++) {
        UNROLLED
        for (size_t half = 0; half < 2; half++) {
            const size_t at = v + half * TURN_PAIRS;
            const vec signs = pair_signs_in(carries[v], below, half);
            vec_store(r + at * VEC_LANES,
                      keeps_borrows(kind) ? sums[at] + signs : sums[at] - signs);
        }
        below = carries[v];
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
        const vec signs = vec_broadcast(-(carry ^ keeps_borrows(kind)));
        vec_pair last = pair_of(signs, signs);
        while (a != end && quick_turn(kind, r, a, b, flip, &last))
            r += TURN_LIMBS, a += TURN_LIMBS, b += TURN_LIMBS;
        carry = (pair_signs_in(last, last, 1)[0] & 1) ^ keeps_borrows(kind);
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
