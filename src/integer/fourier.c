/* Fourier's method is long division by the divisor's top two limbs. The products of the quotient
 * with its other limbs are subtracted a column at a time, just before they matter, so no step waits
 * for a row, and the columns that only a remainder needs are never made. */
#include "integer/fourier.h"

#include "integer/columns.h"
#include "integer/limbs.h"

typedef struct pair {
    dot_limb low, high;
} pair;

/* ---- Steps on a few limbs. As 128-bit integers, gcc would pass them through memory. ---- */

#ifdef __x86_64__

IN_LINE pair pair_product(dot_limb x, dot_limb y) {
    pair r;
    __asm__("mulq %3" : "=a"(r.low), "=d"(r.high) : "0"(x), "r"(y) : "cc");
    return r;
}

IN_LINE pair pair_sum(pair x, pair y) {
    __asm__("add %2, %0; adc %3, %1" : "+&r"(x.low), "+r"(x.high) : "r"(y.low), "r"(y.high) : "cc");
    return x;
}

IN_LINE pair pair_difference(pair x, pair y) {
    __asm__("sub %2, %0; sbb %3, %1" : "+&r"(x.low), "+r"(x.high) : "r"(y.low), "r"(y.high) : "cc");
    return x;
}

IN_LINE dot_limb pair_quotient(pair x, dot_limb y) {
    __asm__("divq %2" : "+a"(x.low), "+d"(x.high) : "r"(y) : "cc");
    return x.low;
}

IN_LINE dot_limb shifted_high(pair x, uint32_t bits) {
    __asm__("shld %%cl, %1, %0" : "+r"(x.high) : "r"(x.low), "c"(bits) : "cc");
    return x.high;
}

IN_LINE bool column_borrows(column *w, column c) {
    bool borrow;
    __asm__("sub %4, %0; sbb %5, %1; sbb %6, %2"
            : "+&r"(w->low), "+&r"(w->middle), "+r"(w->high), "=@ccc"(borrow)
            : "r"(c.low), "r"(c.middle), "r"(c.high));
    return borrow;
}

#else

IN_LINE uint128 joined(pair x) {
    return (uint128)x.high << 64 | x.low;
}

IN_LINE pair split(uint128 x) {
    return (pair){(dot_limb)x, (dot_limb)(x >> 64)};
}

IN_LINE pair pair_product(dot_limb x, dot_limb y) {
    return split((uint128)x * y);
}

IN_LINE pair pair_sum(pair x, pair y) {
    return split(joined(x) + joined(y));
}

IN_LINE pair pair_difference(pair x, pair y) {
    return split(joined(x) - joined(y));
}

/* For a quotient that fits a limb. */
IN_LINE dot_limb pair_quotient(pair x, dot_limb y) {
    return (dot_limb)(joined(x) / y);
}

/* The high limb of x << bits, for bits < 64. */
IN_LINE dot_limb shifted_high(pair x, uint32_t bits) {
    return split(joined(x) << (bits & 63)).high;
}

/* Subtracts c from w, and returns whether that went below zero. */
IN_LINE bool column_borrows(column *w, column c) {
    const uint128 from = joined((pair){w->low, w->middle}), taken = joined((pair){c.low, c.middle});
    const bool borrow = __builtin_sub_overflow(w->high, c.high + (from < taken), &w->high);
    w->low = split(from - taken).low;
    w->middle = split(from - taken).high;
    return borrow;
}

#endif

/* ---- Three limbs by two (Moller and Granlund, "Improved division by invariant integers") ---- */

/* floor((B^3 - 1) / d) - B, for a d whose top bit is set. It starts as the inverse of the high limb
 * alone, which the low one makes too high by up to 2, and then by up to 2 more. */
IN_LINE dot_limb inverse_of(pair d) {
    dot_limb inverse = pair_quotient((pair){UINT64_MAX, ~d.high}, d.high);
    dot_limb excess = d.high * inverse + d.low;
    const dot_limb first = excess < d.low, second = first & (excess >= d.high);
    inverse -= first + second;
    excess -= (d.high & -first) + (d.high & -second);
    const pair product = pair_product(inverse, d.low);
    excess += product.high;
    const dot_limb third = excess < product.high;
    const dot_limb fourth =
        third & ((excess > d.high) | ((excess == d.high) & (product.low >= d.low)));
    return inverse - third - fourth;
}

/* Divides w by d, which is above its top two limbs, and leaves the remainder in those. */
IN_LINE dot_limb divide_step(column *w, pair d, dot_limb inverse) {
    const pair guess = pair_sum(pair_product(w->high, inverse), (pair){w->middle, w->high});
    dot_limb q = guess.high;
    pair rest = pair_difference((pair){w->low, w->middle - q * d.high}, d);
    rest = pair_difference(rest, pair_product(q, d.low));
    const dot_limb too_high = -(dot_limb)(rest.high >= guess.low);
    q += 1 + too_high;
    rest = pair_sum(rest, (pair){d.low & too_high, d.high & too_high});
    if (UNLIKELY(rest.high >= d.high) && (rest.high > d.high || rest.low >= d.low)) {
        q++;
        rest = pair_difference(rest, d);
    }
    w->high = rest.high;
    w->middle = rest.low;
    return q;
}

/* ---- The division ---- */

/* r[0, count) = the top limbs of a << bits, less what leaves the top, for count <= a->size. */
IN_LINE void shift_top(dot_limb *r, size_t count, const big *a, uint32_t bits) {
    const dot_limb *const from = a->limbs + a->size - count;
    for (size_t i = count - 1; i > 0; i--)
        r[i] = shifted_high((pair){from[i - 1], from[i]}, bits);
    r[0] = shifted_high((pair){count < a->size ? from[-1] : 0, from[0]}, bits);
}

estimate fourier_estimate(dot_limb *q, const big *a, const big *b) {
    size_t size = a->size - b->size + 1;
    assert(b->size >= 2 && size >= 1 && size <= SHORT_DIVIDE_LIMBS + 2);
    const size_t used = least_size(b->size, size + 1);
    const uint32_t bits = (uint32_t)__builtin_clzll(b->limbs[b->size - 1]);
    enum { TOP = LONGEST_COLUMN + 2 };
    dot_limb divisor[TOP + 1], dividend[SHORT_DIVIDE_LIMBS + 3];
    dot_limb *const third = &divisor[TOP - 2];
    *third = 0; /* for a divisor of two limbs */
    shift_top(divisor + (TOP + 1 - used), used, b, bits);
    const pair d = {divisor[TOP - 1], divisor[TOP]};
    const dot_limb inverse = inverse_of(d);
    const size_t below_third = used > 3 ? used - 3 : 0;

    shift_top(dividend, size + 1, a, bits);
    column w = {.middle = dividend[size],
                .high = shifted_high((pair){a->limbs[a->size - 1], 0}, bits)};
    if (w.high == 0 && w.middle < d.high) {
        q[--size] = 0;
        w = (column){.middle = dividend[size], .high = w.middle};
    }
    if (size == 0)
        return ESTIMATE_EXACT;
    w.low = dividend[size - 1];
    for (size_t place = size - 1, terms = 0;; place--, terms += terms < below_third) {
        const dot_limb limb = divide_step(&w, d, inverse);
        q[place] = limb;
        if (place == 0)
            break;
        /* All but the last product of this column can be made while that step is under way. */
        column due = {0};
        if (terms > 0)
            column_add_run(&due, q + place + 1, third - 1, terms);
        column_add(&due, limb, third);
        w.low = dividend[place - 1];
        if (UNLIKELY(column_borrows(&w, due)))
            return ESTIMATE_USELESS;
    }
    /* The columns that are left come to fewer units of w.high than the divisor has limbs. */
    return w.high > b->size ? ESTIMATE_EXACT : ESTIMATE_WITHIN_ONE;
}
