/* The vec_pair of avx2/limbs.h as two whole vectors, for a vector unit that shifts lanes in one
 * instruction and so gains nothing by packing them. */
#ifndef DOT_LIMBS_PLAIN_PAIRS_H
#define DOT_LIMBS_PLAIN_PAIRS_H

typedef struct vec_pair {
    vec half[2];
} vec_pair;

static inline vec_pair pair_of(vec first, vec second) {
    return (vec_pair){{first, second}};
}

static inline vec_pair pair_across(vec_pair x, vec_pair y) {
    return pair_of(x.half[1], y.half[0]);
}

static inline vec pair_signs_in(vec_pair x, vec_pair below, size_t half) {
    return vec_shift_signed(vec_shift_in(x.half[half], below.half[half], 1), 63);
}

#endif
