/* Questions about a number that take some arithmetic to answer. */
#include "decimal/long.h"
#include "decimal/small.h"

#include <math.h>

static int32_t sign_of(const num *a) {
    return num_is_negative(a) ? -1 : !num_is_zero(a);
}

double num_log2(const num *a) {
    num_view view;
    return big_log2(num_coefficient(&view, a)) - num_scale(a) * LOG2_OF_TEN;
}

bool num_compare(arith *ar, int32_t *order, const num *a, const num *b) {
    if (small_compare(order, a, b))
        return true;
    const int32_t sign = sign_of(a);
    *order = sign - sign_of(b);
    if (*order != 0 || sign == 0)
        return true;
    if (num_scale(a) == num_scale(b)) {
        num_view a_view, b_view;
        *order = big_compare(num_operand(&a_view, a), num_operand(&b_view, b));
        return true;
    }
    /* Each logarithm is below 2^40 and good to 50 bits, so a gap of 2^-7 is real. */
    const double gap = num_log2(a) - num_log2(b);
    if (fabs(gap) > 0x1p-7) {
        *order = gap > 0 ? sign : -sign;
        return true;
    }
    num difference = {0};
    const bool ok = num_sub(ar, &difference, a, b);
    *order = sign_of(&difference);
    num_free(&difference);
    return ok;
}

bool num_integer_part(arith *ar, big *r, const num *a) {
    num_view view;
    const big *const coefficient = num_coefficient(&view, a);
    if (num_scale(a) == 0)
        return big_copy(ar, r, coefficient);
    if (num_is_zero(a) || num_log2(a) < -1)
        return big_set_limb(ar, r, 0);
    return big_div_pow10(ar, r, coefficient, num_scale(a));
}

bool num_to_int64(arith *ar, int64_t *r, const num *a) {
    if (a->shape == 0) {
        *r = a->low;
        return true;
    }
    *r = num_is_negative(a) ? INT64_MIN : INT64_MAX;
    if (!num_is_small(a) && num_log2(a) > 65)
        return true;
    num whole = {0};
    const bool ok = num_to_places(ar, &whole, a, 0, NUM_CUT);
    if (whole.shape == 0)
        *r = whole.low;
    num_free(&whole);
    return ok;
}

bool num_is_integer(arith *ar, bool *integer, const num *a) {
    *integer = true;
    if (num_scale(a) == 0)
        return true;
    num whole = {0};
    int32_t order = 0;
    const bool ok = num_to_places(ar, &whole, a, 0, NUM_CUT) && num_compare(ar, &order, &whole, a);
    *integer = order == 0;
    num_free(&whole);
    return ok;
}

bool num_length(arith *ar, uint64_t *length, const num *a) {
    if (num_is_small(a))
        *length = num_is_zero(a) ? 1 : small_digit_count(small_magnitude(num_small(a)));
    else if (!big_count_digits(ar, length, a->heap))
        return false;
    if (*length < num_scale(a))
        *length = num_scale(a);
    return true;
}
