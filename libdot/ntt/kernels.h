/* What a back end supplies to the transform. docs/transform.md has the method.
 *
 * An array is n = leaf * 2^levels elements, and an element has one value in each lane. Loading
 * splits the product into one smaller product for each lane, and from there to the store no value
 * leaves its lane. Node j at level d is the 2^-d part of the array that starts j parts in. */
#ifndef DOT_NTT_KERNELS_H
#define DOT_NTT_KERNELS_H

#include "backend/backend.h"

enum {
    NTT_PRIMES = 4,
    NTT_MAX_ROWS = 16,
    NTT_PIECE = 256, /* the most positions in one load or store, a multiple of 64 */
    NTT_LONGEST_LEAF = 11,
    NTT_MAX_DEPTH = 29, /* lane bits and levels together: the primes have roots of order 2^32 */
    /* A twiddle modulo a prime is a product of two entries, which keeps the tables this much
     * shorter. */
    NTT_LOW_TWIDDLES = 64,
};

/* Every leaf length that either ring has code for, with X applied to it. */
#define NTT_COMPLEX_LEAVES(X) X(3) X(4) X(5) X(6) X(7)
#define NTT_MODULAR_LEAVES(X) X(4) X(5) X(6) X(7) X(8) X(9) X(11)

/* The tables of one field. A table gives u, u^2 and u^3 for each node that a pass splits in four,
 * or u^2 alone if it splits them in two, as pairs of vectors: the real and imaginary parts, or the
 * value and its inverse modulo a prime. */
enum {
    NTT_PRIME,    /* a dot_ntt_prime instead */
    NTT_ACROSS_2, /* the passes that split the product among the lanes */
    NTT_ACROSS_4,
    NTT_PASS, /* plus the level at which the pass ends, less one */
    NTT_SLOTS = NTT_PASS + NTT_MAX_DEPTH,
};

typedef struct dot_ntt_field {
    const double *table[NTT_SLOTS];
} dot_ntt_field;

/* Residues are kept in [-p/2, p/2]. */
typedef struct dot_ntt_prime {
    double p, quarter_turn;
    double cofactor_inverse;
    dot_limb cofactor[3]; /* the product of the other primes */
    double low[NTT_LOW_TWIDDLES][3][2];
} dot_ntt_prime;

/* Some nodes of one level, side by side from `first` on. */
typedef struct dot_ntt_nodes {
    const dot_ntt_field *field;
    uint32_t level, radix;
    size_t first, count;
    size_t part; /* a node's elements over the radix */
} dot_ntt_nodes;

/* The digits of a number are cut into rows of n coefficients. Position j of every row goes into
 * element j. */
typedef struct dot_ntt_columns {
    const dot_ntt_field *fields;
    size_t count; /* a multiple of 8 and of twice the lanes */
    uint32_t digit_bits, depth;
} dot_ntt_columns;

enum { NTT_READ_BEHIND = 8, NTT_READ_AHEAD = 16, NTT_CARRY_WORDS = 3 };

/* What the store leaves of each row, at word i * rows + row. The bits beyond the row's end are the
 * sum of the signed carry[i] * 2^(i digit_bits). */
typedef struct dot_ntt_output {
    dot_limb *words;
    dot_limb carry[NTT_CARRY_WORDS * NTT_MAX_ROWS];
} dot_ntt_output;

/* Runs a pass on the first `width` elements of each part of each node. */
typedef void dot_ntt_pass(const dot_ntt_nodes *nodes, void *x, size_t width);

/* Its kernels need the default rounding (rounding.h). */
typedef struct dot_ntt_ring {
    bool complex;
    uint32_t lane_bits;
    /* Fills elements from rows of bytes, of which a NULL one is zero, in the first field. */
    void (*load)(const dot_ntt_columns *columns, void *x, const uint8_t *const *rows);
    dot_ntt_pass *forward, *inverse;
    /* r = a * b in each leaf under the last pass. Any of them may be the same array. */
    void (*multiply)(const dot_ntt_nodes *nodes, void *r, const void *a, const void *b);
    /* Spends the elements of every field, whose arrays start `field_bytes` apart. */
    void (*store)(const dot_ntt_columns *columns, dot_ntt_output *output, void *x,
                  size_t field_bytes);
} dot_ntt_ring;

struct dot_ntt_kernels {
    const dot_ntt_ring *modular, *complex; /* the second may be NULL */
    size_t complex_limbs;                  /* the longest result for the complex ring */
    size_t factor_limbs; /* the shortest operand that gains from a kept transform */
    size_t wrap_limbs;   /* the shortest wrapped result that gains from being halved */
};

#endif
