/* The precisions at which methods change, in bits. Tuned on an AMD Zen 3 with the AVX2 engine. */
#ifndef REAL_THRESHOLDS_H
#define REAL_THRESHOLDS_H

enum {
    /* Up to this many decimal places doubles settle most values, and then those near 0. */
    GLANCE_PLACES = 12,
    NEAR_ZERO_PLACES = 30,
    /* Up to here the look-up tables are so cheap that the first call makes them. */
    CHEAP_TABLE_BITS = 250,
    /* From here a root comes from Newton's iteration. */
    NEWTON_ROOT_BITS = 1000,
    /* From here a short fraction is marked as one, and may get a series of its own. */
    RATIO_BITS = 1500,
    /* From here gamma has a series of its own: for a short fraction, and for any argument. */
    GAMMA_RATIO_BITS = 2000,
    GAMMA_SERIES_BITS = 6000,
    /* Above this, rotations take over from look-ups. */
    LOOKUP_BITS = 3000,
    /* Longer work starts with a short try. That shows how large the result is, and how many bits
     * the function loses, before anything long is computed or refused. */
    LONGEST_FIRST_TRY = 20000,
    /* Above this, one call of MPFR takes longer than making a table of arcs. */
    LONGEST_MPFR_BITS = 24000,
    /* From here memory counts for more, and a rotation keeps fewer numbers. */
    LEAN_BITS = 400000,
    /* From here a rotation gives back idle memory before each stage that needs much. */
    TRIMMED_BITS = 1500000
};

#endif
