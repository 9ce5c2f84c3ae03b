#include "runtime/padding.h"

#include <inttypes.h>

/* A number with `scale` places has probably been cut there. */
static bool seems_cut(const runtime *rt, const num *a) {
    return rt->scale > 0 && num_scale(a) >= rt->scale;
}

void padding_note_result(runtime *rt, const value *result) {
    const num *const a = &result->number;
    if (!value_is_num(result) || !seems_cut(rt, a))
        return;
    const uint32_t before_point = rt->style.notation == NOTATION_ENGINEERING ? 3 : 1;
    rt->may_have_cut = true;
    rt->has_cut_short |= !num_is_zero(a) && num_log2(a) / LOG2_OF_TEN + num_scale(a) <
                                                (double)rt->style.places + before_point;
}

/* The digit after those shown decides the rounding, so it must have been computed too. A result
 * that was cut short and then scaled up has places enough, but only zeros in them. */
static bool lacks_digits(runtime *rt, bool *lacks, const num *a, const num_style *style) {
    num shown = {0};
    int64_t exponent = 0;
    int32_t order = 1;
    const bool ok = num_split_exponent(rt->ar, &shown, &exponent, a, style) &&
                    num_shift(rt->ar, &shown, &shown, exponent) &&
                    num_compare(rt->ar, &order, &shown, a);
    num_free(&shown);
    *lacks = style->places - exponent >= num_scale(a) || (rt->has_cut_short && order == 0);
    return ok;
}

bool padding_warn(runtime *rt, const num *a, const num_style *style) {
    if (!style_may_pad(style) || !seems_cut(rt, a) || !runtime_may_warn(rt))
        return true;
    bool lacks = true;
    if (!num_is_zero(a) && !lacks_digits(rt, &lacks, a, style))
        return false;
    if (lacks)
        runtime_warn(rt,
                     "only %" PRIu32
                     " places were computed, so the last digits shown may be wrong; "
                     "raise scale, or use -x",
                     num_scale(a));
    return true;
}
