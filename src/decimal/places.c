/* Rounding, padding and moving the point. */
#include "decimal/long.h"
#include "decimal/small.h"

static bool cut_or_pad(arith *ar, num *r, const num *a, uint32_t places) {
    if (small_to_places(r, a, places))
        return true;
    if (num_is_zero(a) || num_log2(a) + places * LOG2_OF_TEN < -1) {
        num_set_word(r, 0, places);
        return true;
    }
    num_view view;
    const big *const x = num_operand(&view, a);
    const uint32_t held = num_scale(a);
    return num_begin(ar, r) &&
           num_finish(r,
                      places >= held ? big_mul_pow10(ar, r->heap, x, places - held)
                                     : big_div_pow10(ar, r->heap, x, held - places),
                      places);
}

/* Whether rounding goes one unit further from zero than `cut` is. `work` is scratch. */
static bool rounds_away(arith *ar, bool *away, num *work, const num *a, const num *cut,
                        num_rounding rounding) {
    const bool negative = num_is_negative(a);
    int32_t order;
    if (rounding == NUM_HALF_AWAY) {
        const num half = num_of_word(negative ? -5 : 5, num_scale(cut) + 1);
        if (!num_add(ar, work, cut, &half) || !num_compare(ar, &order, a, work))
            return false;
        *away = negative ? order <= 0 : order >= 0;
        return true;
    }
    if (!num_compare(ar, &order, a, cut))
        return false;
    *away = order != 0 && (rounding == NUM_AWAY || negative == (rounding == NUM_FLOOR));
    return true;
}

bool num_to_places(arith *ar, num *r, const num *a, uint64_t places, num_rounding rounding) {
    if (!num_check_scale(ar, places))
        return false;
    if (rounding == NUM_CUT || places >= num_scale(a))
        return cut_or_pad(ar, r, a, (uint32_t)places);
    num cut = {0}, work = {0};
    bool away = false;
    bool ok = cut_or_pad(ar, &cut, a, (uint32_t)places) &&
              rounds_away(ar, &away, &work, a, &cut, rounding);
    const num step = num_of_word(!away ? 0 : num_is_negative(a) ? -1 : 1, (uint32_t)places);
    ok = ok && num_add(ar, r, &cut, &step);
    num_free(&cut);
    num_free(&work);
    return ok;
}

bool num_shift(arith *ar, num *r, const num *a, int64_t digits) {
    const int128 places = (int128)num_scale(a) - digits;
    if (places >= 0) {
        if (!num_check_scale(ar, (uint64_t)places) || !num_copy(ar, r, a))
            return false;
        r->shape = num_shape(num_form_of(r), (uint32_t)places);
        return true;
    }
    if (num_is_zero(a)) {
        num_set_word(r, 0, 0);
        return true;
    }
    num_view view;
    return num_begin(ar, r) &&
           num_finish(r, big_mul_pow10(ar, r->heap, num_operand(&view, a), (uint64_t)-places), 0);
}
