/* Arithmetic modulo one odd number N, in Montgomery's form: x is held as a number congruent to x R,
 * for a power of two R above N. docs/one-modulus.md has the methods.
 *
 * A *form* is one way to hold residues and multiply them. Except by rows, which reduce fully, R is
 * at least 16 N, and a product is never compared with N. Factors below c N give a product below 2 N
 * as long as c^2 N <= R. So there is room for an addend (c = 3) or for doubling (c = 4). */
#ifndef DOT_RING_RING_H
#define DOT_RING_RING_H

#include "context.h"
#include "ntt/convolve.h"
#include "ring/kernels.h"

enum { DOT_MOD_SPARE_BITS = 4 };

/* A constant that is multiplied by again and again. */
typedef struct dot_mod_constant {
    dot_ntt_operand operand;
    dot_ntt_plan plan; /* has no ring if the products are too short for one */
} dot_mod_constant;

typedef struct dot_mod_ring {
    dot_ctx *ctx;
    const struct dot_mod_form *form;
    const dot_limb *modulus;
    size_t size;   /* of the modulus, whose top limb is not 0 */
    uint64_t bits; /* of the modulus */

    /* Set by the form's `measure`. */
    uint64_t r_bits;     /* R = 2^r_bits */
    size_t words;        /* of a residue */
    size_t own_words;    /* that the form needs for itself */
    dot_limb most_scale; /* the greatest factor for `scale` */
    union {
        dot_limb row_inverse;
        dot_mod_digits digits;
        struct {
            dot_mod_constant inverse, modulus;
        } products;
    };

    /* Aligned parts of one block, which starts with the first. */
    dot_limb *residues, *own, *spare;
    size_t bytes;
} dot_mod_ring;

typedef struct dot_mod_form {
    void (*measure)(dot_mod_ring *ring);
    /* Makes the constants. It may use the ring's spare limbs for dot_mod_inverse. */
    dot_status (*prepare)(dot_mod_ring *ring);
    /* r = the number in `size` limbs, as it stands. */
    void (*from_limbs)(const dot_mod_ring *ring, dot_limb *r, const dot_limb *limbs);
    /* Writes the `size` limbs of a number up to N. */
    void (*to_limbs)(const dot_mod_ring *ring, dot_limb *limbs, const dot_limb *a);
    /* r = a b + addend. The addend is NULL or fresh from dot_mod_enter, and r may be a or b. */
    dot_status (*mul)(const dot_mod_ring *ring, dot_limb *r, const dot_limb *a, const dot_limb *b,
                      const dot_limb *addend);
    /* x = x * factor, for 2 <= factor <= most_scale. x is a product that had no addend. */
    void (*scale)(const dot_mod_ring *ring, dot_limb *x, dot_limb factor);
} dot_mod_form;

extern const dot_mod_form dot_mod_by_rows, dot_mod_by_digits, dot_mod_by_products;

/* Checks the modulus, which the ring borrows, and chooses the form. Allocates nothing. */
dot_status dot_mod_plan(dot_ctx *ctx, dot_mod_ring *ring, const dot_limb *modulus, size_t n);

/* Makes the constants, `count` residues, and room to enter numbers of up to `longest` limbs. The
 * ring must be closed even after a failure. */
dot_status dot_mod_open(dot_mod_ring *ring, size_t count, size_t longest);
void dot_mod_close(dot_mod_ring *ring);

/* r = the residue of a[0, an), below N. Unless it is NULL, `negative` gets that of -a. */
dot_status dot_mod_enter(const dot_mod_ring *ring, dot_limb *r, dot_limb *negative,
                         const dot_limb *a, size_t an);

/* r[0, rn) = the number from 0 to N - 1 that x stands for, for rn >= size. Spoils x and `work`,
 * which is another residue. */
dot_status dot_mod_leave(const dot_mod_ring *ring, dot_limb *r, size_t rn, dot_limb *x,
                         dot_limb *work);

/* For a form with spare bits: the greatest factor s with (2 s)^2 N <= R, up to DOT_MOST_SCALE. */
dot_limb dot_mod_room_to_scale(const dot_mod_ring *ring);

static inline size_t dot_mod_aligned(size_t words) {
    return (words + 7) / 8 * 8;
}

static inline dot_limb *dot_mod_residue(const dot_mod_ring *ring, size_t index) {
    return ring->residues + index * dot_mod_aligned(ring->words);
}

/* The form's `mul`, once the cancel flag has been polled. */
static inline dot_status dot_mod_mul(const dot_mod_ring *ring, dot_limb *r, const dot_limb *a,
                                     const dot_limb *b, const dot_limb *addend) {
    return dot_cancelled(ring->ctx) ? DOT_CANCELLED : ring->form->mul(ring, r, a, b, addend);
}

/* The length of a[0, n) without its high zero limbs. */
static inline size_t significant_limbs(const dot_limb *a, size_t n) {
    while (n > 0 && a[n - 1] == 0)
        n--;
    return n;
}

static inline uint64_t significant_bits(const dot_limb *a, size_t n) {
    n = significant_limbs(a, n);
    return n == 0 ? 0 : 64 * (uint64_t)n - (uint64_t)__builtin_clzll(a[n - 1]);
}

static inline bool bit_at(const dot_limb *a, uint64_t position) {
    return a[position / 64] >> position % 64 & 1;
}

#endif
