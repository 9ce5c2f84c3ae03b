/* Chooses a transform: the ring, the length and the size of a digit. */
#ifndef DOT_NTT_PLAN_H
#define DOT_NTT_PLAN_H

#include "ntt/kernels.h"

/* A plan multiplies modulo B^limbs + 1, for the limbs of dot_ntt_limbs. */
typedef struct dot_ntt_plan {
    const dot_ntt_ring *ring; /* NULL if no transform is long enough */
    uint32_t leaf, levels, digit_bits;
} dot_ntt_plan;

/* Bounds a result: the two operands together have at most this many times the plan's limbs. */
typedef enum dot_ntt_load { NTT_WHOLE = 1, NTT_WRAPPED = 2 } dot_ntt_load;

/* The cheapest plan of at least so many limbs. Under NTT_WRAPPED, a plan's own limbs lead back to
 * that plan. A whole product needs one limb more than it has, for the sign of its top digit. */
dot_ntt_plan dot_ntt_choose(const dot_ntt_kernels *kernels, size_t limbs, dot_ntt_load load);

/* The longest digit that gives exact results, or 0 if the ring has no such transform. */
uint32_t dot_ntt_safe_bits(const dot_ntt_ring *ring, uint32_t leaf, uint32_t levels,
                           dot_ntt_load load);

/* The time of one product, in units of about a cycle. */
uint64_t dot_ntt_cost(dot_ntt_plan plan);

static inline size_t dot_ntt_elements(dot_ntt_plan plan) {
    return (size_t)plan.leaf << plan.levels;
}

static inline size_t dot_ntt_limbs(dot_ntt_plan plan) {
    return (dot_ntt_elements(plan) << plan.ring->lane_bits) / 32 * plan.digit_bits;
}

static inline size_t dot_ntt_field_count(dot_ntt_plan plan) {
    return plan.ring->complex ? 1 : NTT_PRIMES;
}

static inline size_t dot_ntt_element_bytes(dot_ntt_plan plan) {
    return sizeof(double) << (plan.ring->lane_bits + plan.ring->complex);
}

/* The bytes of a transformed operand in one field. */
static inline size_t dot_ntt_field_bytes(dot_ntt_plan plan) {
    return dot_ntt_elements(plan) * dot_ntt_element_bytes(plan);
}

static inline size_t dot_ntt_spectrum_bytes(dot_ntt_plan plan) {
    return dot_ntt_field_count(plan) * dot_ntt_field_bytes(plan);
}

#endif
