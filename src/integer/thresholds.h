/* Where the methods change, in limbs. Tuned on an AMD Zen 3 with the AVX2 engine, but for the
 * lengths from which a known reciprocal and one for a quotient alone pay, which are a Zen 5's. */
#ifndef INTEGER_THRESHOLDS_H
#define INTEGER_THRESHOLDS_H

enum {
    /* Up to here a divisor and a quotient are worked a column at a time, on the stack. */
    SHORT_DIVIDE_LIMBS = 56,
    /* From here a division by one limb runs in several streams. */
    STREAM_LIMBS = 28,
    /* From here the vector unit finds remainders: by a repeated modulus, and by a short word. */
    FOLD_LIMBS = 7,
    FOLD_BY_WORD_LIMBS = 128,
    /* From here a product may wrap around, or keep an operand transformed. */
    WRAP_LIMBS = 160,
    /* From here a reciprocal comes from Newton's iteration. */
    NEWTON_RECIPROCAL_LIMBS = 100,
    /* Division by a reciprocal: one made for the purpose; one at hand; and one at hand when a
     * single product gives the answer. */
    NEWTON_DIVIDE_LIMBS = 280,
    KNOWN_RECIPROCAL_LIMBS = SHORT_DIVIDE_LIMBS + 1,
    SINGLE_PRODUCT_LIMBS = 3,
    /* A new reciprocal pays sooner for a quotient alone, where GMP makes no use of libdot. */
    NEWTON_QUOTIENT_LIMBS = 110,
    /* From this length of quotient, a new reciprocal keeps its transform for later blocks. */
    KEPT_TRANSFORM_LIMBS = 280,
    /* An exact division takes a reciprocal from here, up to where GMP makes one of its own. */
    NEWTON_EXACT_LIMBS = 700,
    GMP_NEWTON_EXACT_LIMBS = 2000,
    /* From here GMP is quicker when it is told to leave out the remainder. */
    QUOTIENT_ONLY_LIMBS = 4,
    /* The radicand's length from which a root comes from Newton's iteration. */
    NEWTON_ROOT_LIMBS = 1200,
    /* Conversion leaves GMP at these lengths, and splits down to leaves of at most these. */
    TO_DIGITS_LIMBS = 750,
    TO_DIGITS_LEAF_LIMBS = 170,
    FROM_DIGITS_LIMBS = 3000,
    FROM_DIGITS_LEAF_LIMBS = 64,
    /* Work on numbers this long is worth another thread. */
    FORK_LIMBS = 4000,
    /* From here memory counts for more than time: the halves of a job take turns, and threads share
     * each product instead, so that the peak does not grow with their number. */
    HUGE_LIMBS = 1 << 21,
    /* The most that one GMP call divides, which keeps Ctrl-C prompt. */
    GMP_STRIDE_LIMBS = 1 << 15
};

#endif
