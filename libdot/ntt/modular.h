/* The ring of integers modulo four primes p < 7/8 2^50. A coefficient is two balanced digits.
 *
 * The includer supplies `residue`, which holds signed integers, with the residue_* and wide_*
 * functions of ntt/residues.h. For |x w| < 2^51 p they promise
 *
 *     |residue_mul(x, w)| <= p/2 + |x w| / 2^52        |residue_reduce(x)| <= p/2 + 8.
 *
 * (The scalar product may be p/1800 over, but only for products too small to set a range.)
 * In units of p, that is |mul| <= 1/2 + 0.219 |x w| while |x w| < 2.28, and so:
 *     twiddles            the product of two entries within 1/2 is within 0.555
 *     forward, X = 3.15   relax + 3 mul <= 1/2 + 3 (1/2 + 0.219 X 0.555) < X     X 0.555 = 1.75
 *     inverse, Y = 0.98   mul of a sum of four <= 1/2 + 0.219 (4 Y) 0.555 < Y    4 Y 0.555 = 2.18
 *     leaves              |c| <= 0.561 and |c b| <= 0.562, so 8 products sum to at most 2.25 */
#ifndef DOT_NTT_MODULAR_H
#define DOT_NTT_MODULAR_H

#include "ntt/packer.h"

typedef residue modular_value;

typedef struct modular_field {
    modulus m;
    residue quarter_turn;
    const dot_ntt_prime *prime;
} modular_field;

enum { modular_LOOKS_AHEAD = VEC_LANES > 1 };

NTT_INLINE modular_field modular_open(const dot_ntt_field *field) {
    const dot_ntt_prime *prime = (const void *)field->table[NTT_PRIME];
    return (modular_field){modulus_of(prime->p), residue_of(prime->quarter_turn), prime};
}

NTT_INLINE residue modular_get(const residue *from) {
    return *from;
}

NTT_INLINE void modular_put(residue *to, residue x) {
    *to = x;
}

NTT_INLINE residue modular_add(residue x, residue y) {
    return x + y;
}

NTT_INLINE residue modular_sub(residue x, residue y) {
    return x - y;
}

NTT_INLINE residue modular_mul(const modular_field *f, residue x, residue w) {
    return residue_mul(f->m, x, w);
}

NTT_INLINE residue modular_unmul(const modular_field *f, residue x, residue inverse) {
    return residue_mul(f->m, x, inverse);
}

NTT_INLINE residue modular_turn(const modular_field *f, residue x) {
    return residue_mul(f->m, x, f->quarter_turn);
}

NTT_INLINE residue modular_relax(const modular_field *f, residue x) {
    return residue_reduce(f->m, x);
}

NTT_INLINE residue modular_twiddle(const modular_field *f, const double *table, size_t node,
                                   uint32_t radix, uint32_t power, bool inverse) {
    const size_t pair = node / NTT_LOW_TWIDDLES * (radix - 1) + (radix == 4 ? power - 1 : 0);
    return residue_mul(f->m, residue_load(table + (2 * pair + inverse) * VEC_LANES),
                       residue_of(f->prime->low[node % NTT_LOW_TWIDDLES][power - 1][inverse]));
}

NTT_INLINE void modular_transpose(residue x[VEC_LANES]) {
    residue_transpose(x);
}

#define RING(name) modular_##name
#include "ntt/passes.h"

/* ---- Leaves ---- */

enum { SUM_TERMS = 8, SUM_SPLIT_BITS = 50, SUMS_AT_ONCE = 5 };

/* sums[k] = the sum of left[i] right[n + k - i], for k below n. */
NTT_INLINE void sum_products(modulus m, wide *sums, const residue *left, const residue *right,
                             size_t n) {
    const size_t groups = (n + SUMS_AT_ONCE - 1) / SUMS_AT_ONCE;
    NTT_UNROLL (group, groups) {
        const size_t first = n * group / groups;
        const size_t count = n * (group + 1) / groups - first;
        wide sum[SUMS_AT_ONCE];
        NTT_UNROLL (k, count)
            sum[k] = wide_of((residue){0}, SUM_SPLIT_BITS);
        NTT_UNROLL (i, n) {
            NTT_RELOAD();
            NTT_UNROLL (k, count) {
                if (i == SUM_TERMS)
                    sum[k] = wide_of(wide_reduce(m, sum[k], SUM_SPLIT_BITS), SUM_SPLIT_BITS);
                sum[k] = wide_mac(sum[k], left[i], right[n + first + k - i]);
            }
        }
        NTT_UNROLL (k, count)
            wide_put(sums + first + k, sum[k]);
    }
}

/* Each step covers all of a node's leaves, since the steps of one leaf wait on one another. */
NTT_INLINE void modular_leaves(const dot_ntt_nodes *nodes, residue *r, const residue *a,
                               const residue *b, size_t n) {
    const modular_field f = modular_open(nodes->field);
    const double *table = modular_table(nodes);
    const uint32_t radix = nodes->radix;
    for (size_t node = 0, at = 0; node < nodes->count; node++, at += radix * n) {
        residue c[4];
        residue left[4 * NTT_LONGEST_LEAF];
        residue right[4][2 * NTT_LONGEST_LEAF]; /* c b and then b */
        wide sums[4 * NTT_LONGEST_LEAF];
        modular_leaf_roots(&f, c, table, nodes->first + node, radix);
        for (size_t leaf = 0; leaf < radix; leaf++) {
            NTT_UNROLL (i, n) {
                left[leaf * n + i] = residue_reduce(f.m, a[at + leaf * n + i]);
                right[leaf][n + i] = residue_reduce(f.m, b[at + leaf * n + i]);
            }
        }
        for (size_t leaf = 0; leaf < radix; leaf++) {
            NTT_UNROLL (i, n - 1)
                right[leaf][i + 1] = residue_mul(f.m, right[leaf][n + i + 1], c[leaf]);
        }
        for (size_t leaf = 0; leaf < radix; leaf++)
            sum_products(f.m, sums + leaf * n, left + leaf * n, right[leaf], n);
        for (size_t i = 0; i < radix * n; i++)
            r[at + i] = wide_reduce(f.m, sums[i], SUM_SPLIT_BITS);
    }
}

static void modular_multiply(const dot_ntt_nodes *nodes, void *r, const void *a, const void *b) {
    switch (nodes->part) {
#define LEAF_CASE(n)                       \
    case n:                                \
        modular_leaves(nodes, r, a, b, n); \
        break;
        NTT_MODULAR_LEAVES(LEAF_CASE)
#undef LEAF_CASE
    default:
        assert(false);
    }
}

/* ---- Digits ---- */

static void modular_load(const dot_ntt_columns *columns, void *elements,
                         const uint8_t *const *rows) {
    static const residue zeros[NTT_PIECE / VEC_LANES];
    residue read[VEC_LANES][NTT_PIECE / VEC_LANES];
    const residue *coefficients[VEC_LANES];
    const modular_field f = modular_open(columns->fields);
    const size_t vectors = columns->count / VEC_LANES;
    const uint32_t bits = columns->digit_bits;
    for (size_t row = 0; row < VEC_LANES; row++) {
        const uint8_t *bytes = rows[row];
        coefficients[row] = bytes != NULL ? read[row] : zeros;
        for (size_t at = 0; bytes != NULL && at < vectors; at++)
            read[row][at] = residue_read(f.m, bytes, at * VEC_LANES, bits);
    }
    const modular_across across = modular_across_of(&f, columns->fields, false);
    for (size_t at = 0; at < vectors; at++) {
        residue x[VEC_LANES];
        NTT_UNROLL (row, VEC_LANES)
            x[row] = coefficients[row][at];
        modular_rows_to_elements(&f, &across, x);
        NTT_UNROLL (i, VEC_LANES)
            ((residue *)elements)[at * VEC_LANES + i] = x[i];
    }
}

/* ---- The Chinese remainder theorem ----
 *
 * With M the product of the primes and M_i = M / p_i, a coefficient is the sum of y_i M_i - q M,
 * where y_i is its residue over M_i. It is within 0.43 M of zero (ntt/plan.c), so q is the sum of
 * y_i / p_i, rounded. Then y_0 takes up q, which leaves the |y_i| summing to under 4.2 p. Each
 * balanced digit of M_i is within 2^(bits - 1), so a column is within 2^(bits + 51). */

enum { COFACTOR_DIGITS = 4 };

/* Turns elements into columns of y_i, undoing the factor of 2^depth that the passes left. */
static void weigh(const dot_ntt_columns *columns, const dot_ntt_field *field, residue *elements) {
    const modular_field f = modular_open(field);
    const modular_across across = modular_across_of(&f, field, true);
    const int64_t halving = -((int64_t)f.prime->p >> columns->depth);
    const residue weight = residue_reduce(
        f.m, residue_mul(f.m, residue_of((double)halving), residue_of(f.prime->cofactor_inverse)));
    const residue *end = elements + columns->count;
    for (residue *group = elements; group < end; group += VEC_LANES) {
        residue x[VEC_LANES];
        NTT_UNROLL (i, VEC_LANES)
            x[i] = group[i];
        modular_elements_to_columns(&f, &across, x);
        NTT_UNROLL (i, VEC_LANES)
            group[i] = residue_mul(f.m, x[i], weight);
    }
}

static void cut_cofactor(residue digits[COFACTOR_DIGITS], const dot_limb limbs[3], uint32_t bits) {
    const uint64_t half = UINT64_C(1) << (bits - 1);
    unsigned __int128 rest = limbs[0] | (unsigned __int128)limbs[1] << 64;
    uint64_t carry = 0;
    for (size_t i = 0; i < COFACTOR_DIGITS; i++) {
        const uint64_t raised = ((uint64_t)rest & (2 * half - 1)) + carry + half;
        digits[i] = residue_of((double)((int64_t)(raised & (2 * half - 1)) - (int64_t)half));
        carry = raised >> bits;
        rest = rest >> bits | (i == 0 ? (unsigned __int128)limbs[2] << (128 - bits) : 0);
    }
}

static void modular_store(const dot_ntt_columns *columns, dot_ntt_output *output, void *elements,
                          size_t field_bytes) {
    const uint32_t bits = columns->digit_bits;
    const size_t stride = field_bytes / sizeof(residue);
    residue *x = elements;
    modulus m[NTT_PRIMES];
    residue cofactor[NTT_PRIMES][COFACTOR_DIGITS];
    for (size_t i = 0; i < NTT_PRIMES; i++) {
        const modular_field f = modular_open(&columns->fields[i]);
        m[i] = f.m;
        cut_cofactor(cofactor[i], f.prime->cofactor, bits);
        weigh(columns, &columns->fields[i], x + i * stride);
    }
    const residue *end = x + columns->count;
    for (residue *y = x; y < end; y++)
        *y = residue_take_up_quotient(m, y, stride);
    /* A bias keeps each sum positive, so that a logical shift finds its carry. */
    const uint64_t carry_bias = UINT64_C(1) << (62 - bits);
    const uint64_t bias = (carry_bias << bits) - carry_bias;
    const uint64_t mask = (UINT64_C(1) << bits) - 1;
    packer out = {.next = output->words};
    vec carry = vec_broadcast(carry_bias);
    vec sums[COFACTOR_DIGITS + 1] = {0};
    for (; x < end; x++) {
        NTT_RELOAD();
        residue y[NTT_PRIMES];
        NTT_UNROLL (i, NTT_PRIMES)
            y[i] = x[i * stride];
        NTT_UNROLL (digit, COFACTOR_DIGITS) {
            wide column = wide_of((residue){0}, bits);
            NTT_UNROLL (i, NTT_PRIMES)
                column =
                    wide_mac(column, y[NTT_PRIMES - 1 - i], cofactor[NTT_PRIMES - 1 - i][digit]);
            sums[digit] += wide_low(column, bits);
            sums[digit + 1] += wide_high(column, bits);
        }
        NTT_UNROLL (digit, 2) {
            const vec total = sums[digit] + bias + carry;
            carry = total >> vec_broadcast(bits);
            pack(&out, (const vec[]){total & mask}, 1, bits);
        }
        NTT_UNROLL (digit, COFACTOR_DIGITS + 1)
            sums[digit] = digit < NTT_CARRY_WORDS ? sums[digit + 2] : (vec){0};
    }
    pack_end(&out, 1);
    sums[0] += carry - carry_bias;
    NTT_UNROLL (digit, NTT_CARRY_WORDS)
        vec_store(output->carry + digit * VEC_LANES, sums[digit]);
}

static const dot_ntt_ring modular_ring = {
    .lane_bits = __builtin_ctz(VEC_LANES),
    .load = modular_load,
    .forward = modular_forward,
    .inverse = modular_inverse,
    .multiply = modular_multiply,
    .store = modular_store,
};

#endif
