/* DoT sums (Das, Bichhawat and Patel, arXiv 2604.21566): add all lanes at once, find the lanes that
 * carry, move those carries up one lane and add them. No carry waits for another.
 *
 * A lane's carry is read from the top 16 bits of its two limbs. Unless those add up to 0xffff,
 * neither the lower bits nor the carry from below can change it. When they do, in about one random
 * limb of 2^16 but in every limb of B^n - 1 + 1, the turn takes the exact path instead.
 *
 * A difference is a + ~b + 1. Include this after a back end's limbs.h. */
#ifndef DOT_LIMBS_LANES_H
#define DOT_LIMBS_LANES_H

#include "limbs/chain.h"

enum { TURN_VECTORS = 4, TURN_LIMBS = TURN_VECTORS * VEC_LANES };

_Static_assert(TURN_LIMBS < 63, "a turn's carries must fit one integer");

KERNEL_PART vec addend(sum_kind kind, const dot_limb *b) {
    return kind == SUM_ADD ? vec_load(b) : ~vec_load(b);
}

/* Loading a limb twice, as part of two instructions, costs less than an instruction to load it
 * once. This hides from the compiler that the addresses are the same. */
KERNEL_PART const dot_limb *alias_of(const dot_limb *limbs) {
    __asm__("" : "+r"(limbs));
    return limbs;
}

/* The top lane of *carries is all ones for a carry. Returns false, having changed nothing, if a
 * carry is in doubt. */
KERNEL_PART bool quick_turn(sum_kind kind, dot_limb *r, const dot_limb *a, const dot_limb *a_again,
                            const dot_limb *b, vec *carries) {
    vec sums[TURN_VECTORS], least = {0}, below = *carries;
#pragma GCC unroll 8
    for (size_t v = 0; v < TURN_VECTORS; v++) {
        const vec y = addend(kind, b + v * VEC_LANES);
        /* Top bit: the carry. 0x8000, the least signed value: the tops make 0xffff or 0x10000. */
        const vec mean = vec_mean16(y, vec_load(a + v * VEC_LANES));
        const vec out = vec_negative(mean);
        least = v == 0 ? mean : vec_min16(least, mean);
        sums[v] = y + vec_load(a_again + v * VEC_LANES) - vec_shift_in(out, below);
        below = out;
    }
    if (__builtin_expect(vec_any_top16(least, INT16_MIN), 0))
        return false;
#pragma GCC unroll 8
    for (size_t v = 0; v < TURN_VECTORS; v++)
        vec_store(r + v * VEC_LANES, sums[v]);
    *carries = below;
    return true;
}

/* With a bit for each lane that makes a carry and for each that would pass one on, one integer
 * addition ripples the carries through the turn. Returns whether any lane was of the second kind.
 */
KERNEL_PART bool exact_turn(sum_kind kind, dot_limb *r, const dot_limb *a, const dot_limb *b,
                            dot_limb *carry) {
    vec sums[TURN_VECTORS];
    uint64_t makes = 0, passes = 0;
#pragma GCC unroll 8
    for (size_t v = 0; v < TURN_VECTORS; v++) {
        const vec x = vec_load(a + v * VEC_LANES);
        sums[v] = x + addend(kind, b + v * VEC_LANES);
        makes += vec_below(sums[v], x) << v * VEC_LANES;
        passes += vec_equal(sums[v], vec_broadcast(UINT64_MAX)) << v * VEC_LANES;
    }
    const uint64_t rippled = 2 * makes + passes + *carry;
#pragma GCC unroll 8
    for (size_t v = 0; v < TURN_VECTORS; v++)
        vec_store(r + v * VEC_LANES, vec_increment(sums[v], (rippled ^ passes) >> v * VEC_LANES));
    *carry = rippled >> TURN_LIMBS;
    return passes != 0;
}

KERNEL_PART dot_limb lanes_sum(sum_kind kind, dot_limb *r, const dot_limb *a, const dot_limb *b,
                               size_t n) {
    const dot_limb *const end = a + (n - n % TURN_LIMBS);
    dot_limb carry = kind == SUM_SUB;
    while (a != end) {
        vec carries = vec_broadcast(-carry);
        for (; a != end && quick_turn(kind, r, a, alias_of(a), b, &carries); a += TURN_LIMBS)
            r += TURN_LIMBS, b += TURN_LIMBS;
        carry = carries[VEC_LANES - 1] & 1;
        /* Such limbs come in runs, so stay on the exact path while they last. */
        for (bool run = true; run && a != end; a += TURN_LIMBS, r += TURN_LIMBS, b += TURN_LIMBS)
            run = exact_turn(kind, r, a, b, &carry);
    }
    return chain_sum(kind, r, a, b, n % TURN_LIMBS, carry ^ (kind == SUM_SUB));
}

static dot_limb lanes_add(dot_limb *r, const dot_limb *a, const dot_limb *b, size_t n) {
    return lanes_sum(SUM_ADD, r, a, b, n);
}

static dot_limb lanes_sub(dot_limb *r, const dot_limb *a, const dot_limb *b, size_t n) {
    return lanes_sum(SUM_SUB, r, a, b, n);
}

#endif
