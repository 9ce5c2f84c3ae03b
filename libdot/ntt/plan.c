/* A plan has N = lanes leaf 2^levels values and 2N balanced digits of w bits. Under a load of k,
 * the geometric mean of the operands' lengths is at most k (N + 1) digits.
 *
 * Modulo the primes, a coefficient of two digits is within 2^(2w - 1) (1 + 2^-w), so one of the
 * result is within k (N + 1) / 2 2^(4w - 2) (1 + 2^-w)^2. While k (N + 1) 2^4w <= 2^201, that is
 * under 0.43 of the primes' product, 2^199.228.
 *
 * Over the complex numbers, the error of a coefficient is at most |a| |b| E 2^-53, in Euclidean
 * norms (Percival, "Rapid multiplication modulo the sum and difference of highly composite
 * numbers", 2003). E adds up the relative errors on the way, in units of 2^-53: a twiddle has 0.84
 * (ntt/tables.c), a complex product with FMA has 2 (Jeannerod, Kornerup, Louvet and Muller, 2017),
 * and a sum has 1. Rounded up to cover terms of second order, a pass by four has 5 and a pass by
 * two has 4, in each of three transforms. A leaf has 4 for its twiddle, likewise, and 2 for each
 * product in a coefficient. Rounding is exact while k (N + 1) 2^(2w - 2) E 2^-53 < 1/2. */
#include "ntt/plan.h"

enum {
    MAX_COMPLEX_DEPTH = 20, /* for the error of a twiddle */
    MIN_MODULAR_BITS = 38,  /* four digits hold a cofactor */
    MAX_MODULAR_BITS = 47,
    MIN_COMPLEX_BITS = 8,
    MAX_COMPLEX_BITS = 21,
};

#define LISTED(leaf) leaf,
static const uint8_t complex_leaves[] = {NTT_COMPLEX_LEAVES(LISTED) 0};
static const uint8_t modular_leaves[] = {NTT_MODULAR_LEAVES(LISTED) 0};

static uint32_t bit_length(uint64_t x) {
    return 64 - (uint32_t)__builtin_clzll(x);
}

/* A row is whole bytes and whole turns of the load, and a plan is whole limbs. */
static uint32_t min_levels(const dot_ntt_ring *ring) {
    return ring->lane_bits <= 2 ? 5 - ring->lane_bits : ring->lane_bits + 1;
}

static uint32_t pass_errors(uint32_t levels) {
    return levels / 2 * 5 + levels % 2 * 4;
}

uint32_t dot_ntt_safe_bits(const dot_ntt_ring *ring, uint32_t leaf, uint32_t levels,
                           dot_ntt_load load) {
    const uint32_t depth = ring->lane_bits + levels;
    if (levels < min_levels(ring) || depth > (ring->complex ? MAX_COMPLEX_DEPTH : NTT_MAX_DEPTH))
        return 0;
    const uint64_t digits = load * (((uint64_t)leaf << depth) + 1);
    if (!ring->complex) {
        const uint32_t bits = (201 - bit_length(digits)) / 4;
        return bits < MAX_MODULAR_BITS ? bits : MAX_MODULAR_BITS;
    }
    const uint32_t error = 3 * (pass_errors(ring->lane_bits) + pass_errors(levels)) + 4 + 2 * leaf;
    return (54 - bit_length(digits * error)) / 2;
}

/* Fitted on a Zen 3. */
uint64_t dot_ntt_cost(dot_ntt_plan plan) {
    const uint32_t passes = plan.levels / 2 * 4 + plan.levels % 2 * 3; /* in quarters */
    const uint32_t each = plan.ring->complex
                              ? 33 + 2 * plan.leaf + 2 * passes
                              : 210 + 7 * plan.leaf + (plan.leaf > 8 ? 20 : 0) + 10 * passes;
    return 600 + (uint64_t)each * dot_ntt_elements(plan);
}

dot_ntt_plan dot_ntt_choose(const dot_ntt_kernels *kernels, size_t limbs, dot_ntt_load load) {
    const dot_ntt_ring *ring =
        limbs <= kernels->complex_limbs ? kernels->complex : kernels->modular;
    const uint32_t max_bits = ring->complex ? MAX_COMPLEX_BITS : MAX_MODULAR_BITS;
    dot_ntt_plan best = {0};
    uint64_t best_cost = UINT64_MAX;
    const uint32_t fewest = bit_length((limbs / max_bits >> ring->lane_bits) * 32 | 1);
    for (const uint8_t *leaf = ring->complex ? complex_leaves : modular_leaves; *leaf != 0;
         leaf++) {
        dot_ntt_plan plan = {ring, *leaf, min_levels(ring), 0};
        if (fewest > plan.levels + bit_length(*leaf))
            plan.levels = fewest - bit_length(*leaf);
        while ((plan.digit_bits = dot_ntt_safe_bits(ring, *leaf, plan.levels, load)) != 0 &&
               dot_ntt_limbs(plan) < limbs)
            plan.levels++;
        const uint64_t cost = plan.digit_bits != 0 ? dot_ntt_cost(plan) : UINT64_MAX;
        if (cost < best_cost) {
            best = plan;
            best_cost = cost;
        }
    }
    if (best.ring != NULL && load == NTT_WRAPPED) {
        const size_t limbs_a_bit = dot_ntt_limbs(best) / best.digit_bits;
        const uint32_t bits = (uint32_t)((limbs + limbs_a_bit - 1) / limbs_a_bit);
        const uint32_t min_bits = ring->complex ? MIN_COMPLEX_BITS : MIN_MODULAR_BITS;
        best.digit_bits = bits > min_bits ? bits : min_bits;
        if (ring->complex && dot_ntt_limbs(best) > kernels->complex_limbs)
            return dot_ntt_choose(kernels, kernels->complex_limbs + 1, load);
    }
    return best;
}
