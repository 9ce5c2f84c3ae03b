/* Chooses how to divide, and drives GMP at the sizes where it is the quicker. */
#include "integer/internal.h"
#include "integer/mpz_bridge.h"
#include "integer/thresholds.h"
#include "integer/word_divide.h"

/* The peak for each limb of a dividend: operands, results, remainders and transforms. */
enum { DIVISION_PEAK_BYTES = 64 };

typedef void gmp_quotient(mpz_ptr, mpz_srcptr, mpz_srcptr);

/* GMP offers its quotient-only divisions for mpz alone. It writes into r's own limbs, since they
 * have the room that it would ask for. */
static void quotient_by_mpz(gmp_quotient *divide, big *r, const big *a, const big *b) {
    const size_t size = a->size - b->size + 1;
    assert(size <= r->room && big_is_apart(r, a) && big_is_apart(r, b));
    mpz_t quotient, dividend, by;
    divide(mpz_writing(quotient, r->limbs, size), mpz_reading(dividend, a), mpz_reading(by, b));
    const big written = mpz_written(quotient, r->limbs);
    big_finish(r, written.size, written.negative);
}

/* A long dividend goes in strides from the top, each leaving its remainder in place. */
static bool divide_in_strides(arith *ar, big *q, big *rest, const big *a, const big *b) {
    if (!big_copy(ar, rest, a))
        return false;
    dot_limb above = 0;
    for (size_t place = a->size - b->size; place > 0;) {
        const size_t size = least_size(place, GMP_STRIDE_LIMBS);
        place -= size;
        if (!arith_poll(ar))
            return false;
        mpn_tdiv_qr(q->limbs + place, rest->limbs + place, 0, rest->limbs + place,
                    (mp_size_t)(size + b->size), b->limbs, (mp_size_t)b->size);
        /* Each call writes one limb more than its stride, a zero in all but the first. */
        q->limbs[place + size] |= above;
        above = q->limbs[place];
    }
    return true;
}

/* As divisor_apply_reciprocal, but `rest` is never NULL, and signs are left unsettled. */
static bool divide_by_gmp(arith *ar, big *q, big *rest, const big *a, const big *b,
                          bool wants_remainder) {
    const size_t size = a->size - b->size + 1;
    if (!big_prepare(ar, q, size))
        return false;
    if (size > GMP_STRIDE_LIMBS) {
        if (!divide_in_strides(ar, q, rest, a, b))
            return false;
    } else if (wants_remainder || b->size < QUOTIENT_ONLY_LIMBS) {
        if (!big_prepare(ar, rest, b->size))
            return false;
        mpn_tdiv_qr(q->limbs, rest->limbs, 0, a->limbs, (mp_size_t)a->size, b->limbs,
                    (mp_size_t)b->size);
    } else {
        quotient_by_mpz(mpz_tdiv_q, q, a, b);
        return true;
    }
    big_finish(q, size, false);
    big_finish(rest, b->size, false);
    return true;
}

static inline bool new_reciprocal_pays(size_t quotient_size, size_t divisor_size,
                                       bool wants_remainder) {
    if (divisor_size < KNOWN_RECIPROCAL_LIMBS)
        return false;
    const size_t shortest = wants_remainder ? NEWTON_DIVIDE_LIMBS : NEWTON_QUOTIENT_LIMBS;
    return least_size(quotient_size, divisor_size) >= shortest ||
           quotient_size >= 3 * NEWTON_DIVIDE_LIMBS || divisor_size > GMP_STRIDE_LIMBS;
}

static inline bool known_reciprocal_pays(size_t quotient_size, size_t divisor_size,
                                         bool wants_remainder) {
    if (!wants_remainder && quotient_size <= 2 * divisor_size + 2)
        return divisor_size >= SINGLE_PRODUCT_LIMBS;
    return least_size(quotient_size, divisor_size) >= KNOWN_RECIPROCAL_LIMBS;
}

/* For a != 0. A remainder alone takes no quotient. */
static RARE bool divide_by_limb(arith *ar, big *quotient, big *remainder, const big *a,
                                const big *b) {
    const dot_limb by = b->limbs[0];
    const size_t size = a->size;
    const bool a_negative = a->negative, signs_differ = a_negative != b->negative;
    if (quotient == NULL) {
        const dot_limb rest = mpn_mod_1(a->limbs, (mp_size_t)size, by);
        return remainder == NULL || big_set_short(ar, remainder, &rest, 1, a_negative);
    }
    if (remainder == NULL && size <= quotient->room && big_is_same_or_apart(quotient, a)) {
        divide_by_word(ar->dot, quotient->limbs, a->limbs, size, by);
        big_finish(quotient, size, signs_differ);
        return big_tighten(ar, quotient);
    }
    big q = {0};
    if (!big_prepare(ar, &q, size))
        return false;
    const dot_limb rest = divide_by_word(ar->dot, q.limbs, a->limbs, size, by);
    big_finish(&q, size, signs_differ);
    const bool ok = remainder == NULL || big_set_short(ar, remainder, &rest, 1, a_negative);
    return big_deliver(ar, quotient, &q, ok);
}

/* `d` is NULL, or stands for b where a reciprocal may be of use. */
static RARE bool divide(arith *ar, big *quotient, big *remainder, const big *a, const big *b,
                        divisor *d) {
    assert(big_is_normal(a) && big_is_normal(b) && b->size > 0);
    assert(quotient == NULL || quotient != remainder);
    if (a->size < b->size)
        return (remainder == NULL || big_copy(ar, remainder, a)) &&
               (quotient == NULL || big_clear(ar, quotient));
    if (b->size == 1)
        return divide_by_limb(ar, quotient, remainder, a, b);
    if (is_short_division(a->size, b->size))
        return big_divide_short(ar, quotient, remainder, a, b, NULL);
    const size_t size = a->size - b->size + 1;
    const bool wants_remainder = remainder != NULL;
    const bool by_reciprocal =
        d != NULL &&
        (new_reciprocal_pays(size, b->size, wants_remainder) ||
         (divisor_is_regular(d) && known_reciprocal_pays(size, b->size, wants_remainder)));
    const size_t busy = least_size(a->size, 4 * b->size);
    big q = {0}, rest = {0};
    const bool ok = by_reciprocal
                        ? big_fits(ar, busy, DIVISION_PEAK_BYTES, "the division") &&
                              divisor_apply_reciprocal(ar, &q, wants_remainder ? &rest : NULL, a, d)
                        : divide_by_gmp(ar, &q, &rest, a, b, wants_remainder);
    q.negative = q.size > 0 && a->negative != b->negative;
    rest.negative = rest.size > 0 && a->negative;
    big_deliver(ar, quotient, &q, ok);
    return big_deliver(ar, remainder, &rest, ok);
}

static void count_use(arith *ar, divisor *d) {
    if (divisor_is_regular(d) || ++d->uses < REGULAR_USES)
        return;
    divisor_forget(ar, d);
    d->uses = REGULAR_USES;
}

bool divisor_divide(arith *ar, big *quotient, big *remainder, const big *a, divisor *d) {
    if (is_short_division(a->size, d->value.size))
        return big_divide_short(ar, quotient, remainder, a, &d->value, &d->for_short_quotients);
    const bool ok = divide(ar, quotient, remainder, a, &d->value, d);
    count_use(ar, d);
    return ok;
}

bool big_divide_once(arith *ar, big *quotient, big *remainder, const big *a, const big *b) {
    divisor d = {.value = big_magnitude(b)};
    const bool ok = divide(ar, quotient, remainder, a, b, &d);
    divisor_close(ar, &d);
    return ok;
}

static RARE bool divide_and_remember(arith *ar, big *quotient, big *remainder, const big *a,
                                     const big *b) {
    if (!arith_need_caches(ar))
        return false;
    divisor *last = &ar->caches->last_divisor;
    if (big_compare_magnitudes(&last->value, b) != 0) {
        const big magnitude = big_magnitude(b);
        divisor_forget(ar, last);
        if (!big_copy(ar, &last->value, &magnitude))
            return false;
    }
    const bool ok = divide(ar, quotient, remainder, a, b, last);
    count_use(ar, last);
    return ok;
}

bool big_divide(arith *ar, big *quotient, big *remainder, const big *a, const big *b) {
    if (is_short_division(a->size, b->size))
        return big_divide_maybe_repeated(ar, quotient, remainder, a, b);
    if (b->size == 1 && a->size > 0)
        return divide_by_limb(ar, quotient, remainder, a, b);
    if (b->size < KNOWN_RECIPROCAL_LIMBS || a->size < b->size)
        return divide(ar, quotient, remainder, a, b, NULL);
    return divide_and_remember(ar, quotient, remainder, a, b);
}

/* Against GMP's exact division, which needs only the low half of its operands. */
static bool reciprocal_beats_exact(size_t quotient_size, size_t divisor_size) {
    if (quotient_size > 2 * divisor_size)
        return new_reciprocal_pays(quotient_size, divisor_size, true);
    const size_t shorter = least_size(quotient_size, divisor_size);
    return shorter >= NEWTON_EXACT_LIMBS && shorter < GMP_NEWTON_EXACT_LIMBS;
}

bool big_divide_exactly(arith *ar, big *r, const big *a, const big *b) {
    if (a->size < b->size || a->size > GMP_STRIDE_LIMBS ||
        reciprocal_beats_exact(a->size - b->size + 1, b->size))
        return big_divide_once(ar, r, NULL, a, b);
    if (!big_prepare(ar, r, a->size - b->size + 1))
        return false;
    quotient_by_mpz(mpz_divexact, r, a, b);
    return big_tighten(ar, r);
}
