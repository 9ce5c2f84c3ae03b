#include "integer/repeated.h"

#include "integer/internal.h"
#include "libdot/short/fold.h"

#include <string.h>

/* A reciprocal costs about two divisions and a table about twenty. Each saves up to half of one. */
enum { CREDIT_FOR_RECIPROCAL = 8, MOST_CREDIT = 16, REMAINDERS_FOR_TABLE = 64 };

_Static_assert((size_t)SHORT_DIVIDE_LIMBS <= DOT_FOLD_LONGEST, "a short modulus can be folded");

void divisor_slot_free(divisor_slot *s) {
    big_free(&s->value);
    big_free(&s->reciprocal.limbs);
    big_free(&s->table);
}

/* A table reaches a product of two residues, with a limb to spare. */
static size_t longest_folded(size_t n) {
    return 2 * n + 1;
}

static RARE bool make_table(arith *ar, divisor_slot *s) {
    const size_t n = s->value.size, stride = dot_fold_stride(n);
    const size_t rows = dot_fold_rows(longest_folded(n), n);
    if (!big_prepare(ar, &s->table, rows * stride))
        return false;
    memset(s->table.limbs, 0, rows * stride * sizeof(dot_limb));
    dot_limb weight[SHORT_DIVIDE_LIMBS + 1] = {0}, quotient[2];
    weight[n - 1] = 1;
    for (size_t i = 0; i < rows; i++) {
        dot_limb *const row = s->table.limbs + i * stride;
        mpn_tdiv_qr(quotient, row, 0, weight, (mp_size_t)n + 1, s->value.limbs, (mp_size_t)n);
        weight[n] = mpn_lshift(weight, row, (mp_size_t)n, DOT_FOLD_DIGIT_BITS);
    }
    return true;
}

static inline bool remainder_by_table(arith *ar, big *r, const big *a, divisor_slot *s,
                                      const dot_fold_kernels *fold) {
    if (UNLIKELY(s->remainders == REMAINDERS_FOR_TABLE)) {
        if (!make_table(ar, s))
            return false;
        s->remainders++;
    }
    dot_limb folded[SHORT_DIVIDE_LIMBS + 1];
    fold->by_table(ar->dot, folded, a->limbs, a->size, s->table.limbs, s->value.size);
    reduce_by_one_limb(ar, folded, &s->value, &s->reciprocal);
    return big_set_short(ar, r, folded, s->value.size, a->negative);
}

static inline bool holds(const divisor_slot *s, const big *b) {
    const size_t n = b->size;
    const dot_limb *const x = s->value.limbs, *const y = b->limbs;
    if (s->value.size != n)
        return false;
    if (n > 4)
        return memcmp(x, y, n * sizeof *x) == 0;
    return ((x[0] ^ y[0]) | (x[1] ^ y[1]) | (x[n - 2] ^ y[n - 2]) | (x[n - 1] ^ y[n - 1])) == 0;
}

static inline bool divide_by_regular(arith *ar, big *quotient, big *remainder, const big *a,
                                     const big *b, divisor_slot *s) {
    const size_t n = b->size;
    if (quotient == NULL && remainder != NULL && n >= FOLD_LIMBS && a->size >= n + 3 &&
        a->size <= longest_folded(n)) {
        const dot_fold_kernels *const fold = dot_fold_kernels_of(ar->dot);
        if (fold != NULL && s->remainders >= REMAINDERS_FOR_TABLE && s->reciprocal.limbs.size > 0)
            return remainder_by_table(ar, remainder, a, s, fold);
        s->remainders += s->remainders < REMAINDERS_FOR_TABLE;
    }
    return big_divide_short(ar, quotient, remainder, a, b, &s->reciprocal);
}

bool big_divide_maybe_repeated(arith *ar, big *quotient, big *remainder, const big *a,
                               const big *b) {
    if (!arith_need_caches(ar))
        return false;
    const dot_limb mix = UINT64_C(0x9E3779B97F4A7C15);
    const dot_limb hash = (b->limbs[0] * mix + b->limbs[b->size - 1] + b->size) * mix;
    divisor_slot *const s = &ar->caches->divisor_slots[hash >> (LIMB_BITS - DIVISOR_SLOT_BITS)];
    if (s->hash == hash && holds(s, b)) {
        s->credit += s->credit < MOST_CREDIT;
        return divide_by_regular(ar, quotient, remainder, a, b, s);
    }
    if (s->hash == hash && s->value.size == 0) {
        if (++s->credit >= CREDIT_FOR_RECIPROCAL && !big_copy(ar, &s->value, b))
            return false;
    } else if (s->credit > 0) {
        s->credit--;
    } else {
        s->hash = hash;
        s->remainders = 0;
        big_set_zero(&s->value);
        big_set_zero(&s->reciprocal.limbs);
    }
    return big_divide_short(ar, quotient, remainder, a, b, NULL);
}
