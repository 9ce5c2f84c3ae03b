/* Either method finds the quotient from the top corner of a product, and nearly always knows that
 * it is right. The low corner gives the remainder, which settles any doubt. */
#include "integer/short_divide.h"

#include "integer/columns.h"
#include "integer/internal.h"

#include <string.h>

/* Enough for a quotient, its guard limbs and its padding. */
enum { ROOM = SHORT_DIVIDE_LIMBS + 6 };

_Static_assert(SHORT_DIVIDE_LIMBS + 3 <= LONGEST_COLUMN,
               "a quotient and its guard must fit a column");

typedef enum estimate { EXACT, WITHIN_ONE, USELESS } estimate;

/* ---- With a reciprocal: Barrett's method ---- */

/* With some to spare, in case the quotients creep up. */
static RARE bool make_reciprocal(arith *ar, short_reciprocal *kept, const big *b, size_t limbs) {
    const size_t size = least_size(limbs + 2 + limbs / 4, ROOM), ones_size = size + b->size - 1;
    dot_limb ones[ROOM + SHORT_DIVIDE_LIMBS];
    memset(ones, UINT8_MAX, ones_size * sizeof(dot_limb));
    if (!big_prepare(ar, &kept->limbs, size))
        return false;
    mpn_tdiv_qr(kept->limbs.limbs, ones, 0, ones, (mp_size_t)ones_size, b->limbs,
                (mp_size_t)b->size);
    big_finish(&kept->limbs, size, false);
    assert(kept->limbs.size == size);
    return true;
}

/* Writes q[0, size) and two limbs below q. The estimate is low, by under size + 3 in q[-1]. */
IN_LINE estimate estimate_by_reciprocal(dot_limb *q, size_t size, const big *a,
                                        const big *reciprocal) {
    columns_top(q - 2, a->limbs + a->size - 1, reciprocal->limbs + reciprocal->size - 1, size + 1);
    return q[-1] < UINT64_MAX - 2 * ROOM ? EXACT : WITHIN_ONE;
}

/* ---- Without one: Fourier's method ----
 *
 * This is long division by the divisor's top two limbs. The products of the quotient with its other
 * limbs are subtracted a column at a time, just before they matter, so no step waits for a row. */

/* The top two limbs of a divisor whose top bit is set, and floor((B^3 - 1) / them) - B. Both the
 * inverse and the step are from Moller and Granlund, "Improved division by invariant integers". */
typedef struct leading_pair {
    dot_limb high, low, inverse;
} leading_pair;

IN_LINE leading_pair invert_pair(dot_limb high, dot_limb low) {
    dot_limb inverse = (dot_limb)(((uint128)~high << 64 | UINT64_MAX) / high);
    /* From the inverse of one limb, take away what the second makes too much: at most 2 and 2. */
    dot_limb excess;
    const dot_limb first = __builtin_add_overflow(high * inverse, low, &excess);
    const dot_limb second = first & (excess >= high);
    inverse -= first + second;
    excess -= (high & -first) + (high & -second);
    const uint128 product = (uint128)inverse * low;
    const dot_limb third = __builtin_add_overflow(excess, (dot_limb)(product >> 64), &excess);
    inverse -= third;
    if (UNLIKELY(excess >= high) && third != 0)
        inverse -= excess > high || (dot_limb)product >= low;
    return (leading_pair){high, low, inverse};
}

/* Divides three limbs by the pair, which is above their top two, and leaves the remainder in the
 * top two. */
IN_LINE dot_limb divide_step(column *w, const leading_pair *by) {
    const uint128 pair = (uint128)by->high << 64 | by->low;
    const uint128 guess = (uint128)by->inverse * w->high + ((uint128)w->high << 64 | w->middle);
    dot_limb q = (dot_limb)(guess >> 64);
    uint128 rest = ((uint128)(w->middle - q * by->high) << 64 | w->low) - pair;
    rest -= (uint128)q * by->low;
    const dot_limb too_high = -(dot_limb)((dot_limb)(rest >> 64) >= (dot_limb)guess);
    q += 1 + too_high;
    rest += (uint128)(by->high & too_high) << 64 | (by->low & too_high);
    if (UNLIKELY(rest >= pair)) {
        q++;
        rest -= pair;
    }
    w->high = (dot_limb)(rest >> 64);
    w->middle = (dot_limb)rest;
    return q;
}

/* Subtracts, and returns whether that went below zero. */
IN_LINE bool column_subtract(column *w, column c) {
#ifdef __x86_64__
    bool borrow;
    __asm__("sub %4, %0; sbb %5, %1; sbb %6, %2"
            : "+&r"(w->low), "+&r"(w->middle), "+r"(w->high), "=@ccc"(borrow)
            : "r"(c.low), "r"(c.middle), "r"(c.high));
    return borrow;
#else
    const uint128 from = (uint128)w->middle << 64 | w->low, low = (uint128)c.middle << 64 | c.low;
    const bool borrow = __builtin_sub_overflow(w->high, c.high + (from < low), &w->high);
    w->low = (dot_limb)(from - low);
    w->middle = (dot_limb)((from - low) >> 64);
    return borrow;
#endif
}

/* The limb at that place once a is shifted left. */
IN_LINE dot_limb shifted_limb(const dot_limb *a, size_t place, uint32_t shift) {
    return a[place] << shift | (place > 0 ? a[place - 1] >> 1 >> (63 - shift) : 0);
}

/* Writes q[0, size). The estimate may be high. It is useless if a limb before the last was too
 * high, which takes a quotient with 58 or more one bits in a row. */
static estimate estimate_by_columns(dot_limb *q, size_t size, const big *a, const big *b) {
    const size_t n = b->size, tail = least_size(n - 2, size - 1);
    const uint32_t shift = (uint32_t)__builtin_clzll(b->limbs[n - 1]);
    const leading_pair by =
        invert_pair(shifted_limb(b->limbs, n - 1, shift), shifted_limb(b->limbs, n - 2, shift));
    dot_limb others[ROOM]; /* the limbs below the pair, from the end of this array down */
    dot_limb *const third = others + ROOM - 1;
    *third = 0;
    for (size_t i = 0; i < tail; i++)
        *(third - i) = shifted_limb(b->limbs, n - 3 - i, shift);

    column w = {.middle = shifted_limb(a->limbs, a->size - 1, shift),
                .high = a->limbs[a->size - 1] >> 1 >> (63 - shift)};
    if (w.high == 0 && w.middle < by.high) {
        w = (column){.middle = shifted_limb(a->limbs, a->size - 2, shift), .high = w.middle};
        q[--size] = 0;
    }
    column due = {0};
    for (size_t place = size, older = 0; place-- > 0; older += older + 1 < tail) {
        w.low = shifted_limb(a->limbs, place + n - 2, shift);
        if (UNLIKELY(column_subtract(&w, due)))
            return USELESS;
        due = (column){0};
        if (place > 0)
            column_add_run(&due, q + place + 1, third - 1, older);
        q[place] = divide_step(&w, &by);
        column_add(&due, q[place], third);
    }
    /* The columns that are left come to less than n units of the remainder's top limb. */
    return w.high > n ? EXACT : WITHIN_ONE;
}

/* ---- The remainder ---- */

/* r[0, n] = q * b modulo B^(n + 1), for b of n limbs; the top limb only if it `is_wanted`. */
IN_LINE void low_product(dot_limb *r, dot_limb *q, size_t size, const big *b, bool is_wanted) {
    const size_t n = b->size;
    if (2 * size < n) {
        mpn_mul(r, b->limbs, (mp_size_t)n, q, (mp_size_t)size);
        return;
    }
    for (; size <= n; size++)
        q[size] = 0;
    r[n] = columns_low(r, q, b->limbs, n);
    for (size_t i = 1; is_wanted && i <= n; i++)
        r[n] += q[i] * b->limbs[n - i];
}

/* Corrects q by one if `rest`, of one limb more than b, is negative or not below b. */
static void settle(dot_limb *q, size_t size, dot_limb *rest, const big *b) {
    const mp_size_t n = (mp_size_t)b->size;
    if (rest[n] == UINT64_MAX) {
        mpn_sub_1(q, q, (mp_size_t)size, 1);
        mpn_add_n(rest, rest, b->limbs, n);
    } else if (rest[n] > 0 || mpn_cmp(rest, b->limbs, n) >= 0) {
        mpn_add_1(q, q, (mp_size_t)size, 1);
        mpn_sub_n(rest, rest, b->limbs, n);
    }
}

IN_LINE void find_remainder(const arith *ar, dot_limb *rest, dot_limb *q, size_t size, const big *a,
                            const big *b, bool is_exact) {
    const size_t n = b->size;
    low_product(rest, q, size, b, !is_exact);
    const dot_limb borrow = dot_sub(ar->dot, rest, a->limbs, n, rest, n);
    if (is_exact)
        return;
    rest[n] = big_limb(a, n) - rest[n] - borrow;
    settle(q, size, rest, b);
}

bool big_divide_short(arith *ar, big *quotient, big *remainder, const big *a, const big *b,
                      short_reciprocal *kept) {
    assert(big_is_normal(a) && big_is_normal(b) && is_short_division(a->size, b->size));
    assert(quotient == NULL || quotient != remainder);
    const size_t n = b->size, size = a->size - n + 1;
    dot_limb guarded[ROOM], rest[2 * ROOM];
    dot_limb *const q = guarded + 2;
    if (kept != NULL && kept->limbs.size <= size && !make_reciprocal(ar, kept, b, size + 1))
        return false;
    const estimate found = kept != NULL ? estimate_by_reciprocal(q, size, a, &kept->limbs)
                                        : estimate_by_columns(q, size, a, b);
    if (UNLIKELY(found == USELESS))
        mpn_tdiv_qr(q, rest, 0, a->limbs, (mp_size_t)a->size, b->limbs, (mp_size_t)n);
    else if (remainder != NULL || found != EXACT)
        find_remainder(ar, rest, q, size, a, b, found == EXACT);

    /* Once the quotient has room, storing it cannot fail after the remainder is stored. */
    const bool a_negative = a->negative, signs_differ = a_negative != b->negative;
    if (quotient != NULL && remainder != NULL && !big_reserve(ar, quotient, size))
        return false;
    return (remainder == NULL || big_set_short(ar, remainder, rest, n, a_negative)) &&
           (quotient == NULL || big_set_short(ar, quotient, q, size, signs_differ));
}

void reduce_by_one_limb(const arith *ar, dot_limb *a, const big *b, const short_reciprocal *kept) {
    const size_t n = b->size;
    assert(kept->limbs.size >= 3);
    dot_limb guarded[4], product[ROOM];
    dot_limb *const q = guarded + 2;
    const big dividend = {a, n + 1, 0, false};
    const estimate found = estimate_by_reciprocal(q, 2, &dividend, &kept->limbs);
    product[n] = dot_mul_limb(ar->dot, product, b->limbs, n, q[0]);
    dot_sub(ar->dot, a, a, n + 1, product, n + 1);
    if (UNLIKELY(found != EXACT))
        settle(q, 1, a, b);
}
