/* Where libdot takes over from GMP, in limbs. Tuned on an AMD Zen 3 with the AVX2 engine. */
#ifndef DOT_GMP_THRESHOLDS_H
#define DOT_GMP_THRESHOLDS_H

enum {
    /* The longer operand of a product, and the shorter one. */
    DOT_GMP_MUL_LIMBS = 24,
    DOT_GMP_SHORTER_LIMBS = 16,
    DOT_GMP_SQR_LIMBS = 36,
    DOT_GMP_LOW_LIMBS = 128,
    /* A multiple of 8. GMP rounds shorter sizes up to such multiples at most, so that the size of a
     * wrapped product never falls as the request grows. Its callers size their scratch on that. */
    DOT_GMP_WRAP_LIMBS = 224
};

#endif
