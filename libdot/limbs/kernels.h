/* The kernels that sums and products below the transform are built on. */
#ifndef DOT_LIMBS_KERNELS_H
#define DOT_LIMBS_KERNELS_H

#include "backend/backend.h"
#include "backend/inlining.h"

/* r[0, n) = a + b or a - b, for n >= 0; returns the carry or borrow. r may be a or b. */
typedef dot_limb dot_sum_kernel(dot_limb *r, const dot_limb *a, const dot_limb *b, size_t n);

/* r[0, an + bn) = a * b, for an >= bn >= 1. */
typedef void dot_mul_kernel(dot_limb *r, const dot_limb *a, size_t an, const dot_limb *b,
                            size_t bn);

/* r[0, 2 n) = a * a, for n >= 1. */
typedef void dot_sqr_kernel(dot_limb *r, const dot_limb *a, size_t n);

/* r = a b / B^n mod m, for a and b below m. All have a length n that the kernel knows, and r may be
 * a or b. The inverse is -1 / m modulo B. */
typedef void dot_montgomery_kernel(dot_limb *r, const dot_limb *a, const dot_limb *b,
                                   const dot_limb *m, dot_limb inverse);

enum { DOT_SHORT_SQUARES = 8, DOT_SHORT_MODULI = 8 };

/* Schoolbook products on the scalar multiplier, of any length. */
struct dot_row_kernels {
    dot_limb (*mul_limb)(dot_limb *r, const dot_limb *a, size_t n, dot_limb b);
    dot_mul_kernel *mul;
    /* One for each short length from 1 up, and the last for all longer ones. */
    dot_sqr_kernel *sqr[DOT_SHORT_SQUARES + 1];
    /* One for each short length from 1 up. */
    dot_montgomery_kernel *montgomery[DOT_SHORT_MODULI];
    /* For any length: r[0, n) = t / B^n mod m, for t[0, 2 n) below m B^n, which it spoils. */
    void (*reduce)(dot_limb *r, dot_limb *t, const dot_limb *m, size_t n, dot_limb inverse);
};

/* The length in limbs from which each method takes over, for operands of one length. mul.c derives
 * the rest. `make tune` measures them. */
typedef struct dot_thresholds {
    size_t columns;
    size_t karatsuba;
    size_t toom3;
    size_t transform;
} dot_thresholds;

/* The length of a modulus, in limbs, from which each form of ring/ring.h takes over. The digits
 * must give way before they outgrow the `most_vectors` of their kernels. */
typedef struct dot_mod_thresholds {
    size_t digits;
    size_t products;
    size_t transform; /* the products keep their transforms */
} dot_mod_thresholds;

#define DOT_NEVER SIZE_MAX

enum {
    DOT_LEAST_COLUMNS = 8,
    DOT_LEAST_KARATSUBA = 8,
    DOT_LEAST_TOOM3 = 16,
    DOT_COLUMNS_LONGEST = 416 /* of the longer operand of a column kernel */
};

struct dot_limb_kernels {
    dot_sum_kernel *add;
    dot_sum_kernel *sub;
    /* Products by columns, or NULL where the thresholds leave them no length. */
    dot_mul_kernel *mul;
    dot_sqr_kernel *sqr;
    /* The most limbs in their shorter operand. Karatsuba must take over above these. */
    size_t mul_limit;
    size_t sqr_limit;
    dot_thresholds mul_from;
    dot_thresholds sqr_from;
    /* From this length `mul` does a whole product sooner than the scalar multiplier does half. */
    size_t beats_half_from;
    const struct dot_mod_kernels *mod; /* ring/kernels.h; NULL if mod_from leaves them no length */
    dot_mod_thresholds mod_from;
};

#endif
