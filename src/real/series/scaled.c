#include "real/series/scaled.h"

#include "integer/limbs.h"

bool scaled_strip(arith *ar, scaled *a) {
    const uint64_t zeros = mpn_scan1(a->digits.limbs, 0);
    a->twos += zeros;
    return big_shift_right(ar, &a->digits, &a->digits, zeros);
}

bool scaled_mul(arith *ar, scaled *r, const scaled *a, const scaled *b) {
    r->twos = a->twos + b->twos;
    return big_mul_into(ar, &r->digits, &a->digits, &b->digits);
}

bool scaled_accumulate(arith *ar, scaled *r, scaled *b) {
    scaled *coarser = r->twos > b->twos ? r : b;
    const uint64_t twos = r->twos > b->twos ? b->twos : r->twos;
    if (!big_shift_left(ar, &coarser->digits, &coarser->digits, coarser->twos - twos))
        return false;
    coarser->twos = twos;
    return big_add(ar, &r->digits, &r->digits, &b->digits);
}

void quotient_free(quotient *x) {
    big_free(&x->numerator.digits);
    big_free(&x->denominator.digits);
}

static uint64_t scaled_bits(const scaled *a) {
    return big_bits(&a->digits) + a->twos;
}

bool quotient_to_fixed(arith *ar, big *r, quotient *x, size_t limbs) {
    x->numerator.twos += limbs * LIMB_BITS;
    const uint64_t above = scaled_bits(&x->numerator);
    const uint64_t below = scaled_bits(&x->denominator);
    const size_t precision = (above > below ? (above - below) / LIMB_BITS : 0) + 4;
    const scaled by = scaled_top(&x->denominator, precision);
    const uint64_t twos = x->numerator.twos;
    big *dividend = &x->numerator.digits;
    const bool ok = big_shift(ar, dividend, dividend, (int64_t)twos - (int64_t)by.twos) &&
                    big_divide_once(ar, r, NULL, dividend, &by.digits);
    quotient_free(x);
    trim_if_huge(ar, limbs);
    return ok;
}
