#include "runtime/runtime.h"

#include "runtime/report.h"

#include <inttypes.h>
#include <stdarg.h>

void runtime_warn(const runtime *rt, const char *format, ...) {
    if (!runtime_may_warn(rt))
        return;
    *rt->site.has_warned = true;
    char cause[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    report_warning(rt->report, *rt->site.at, "%s", cause);
}

/* A number with `scale` places has probably been cut there. An exponent moves the point, so the
 * zeros that pad the mantissa may stand where the cut took digits away. */
static RARE bool warn_of_padding(runtime *rt, const num *a, const num_style *style) {
    if (rt->is_exact || !rt->may_have_cut || rt->scale == 0 || num_scale(a) < rt->scale ||
        !runtime_may_warn(rt))
        return true;
    num mantissa = {0};
    int64_t exponent = 0;
    const bool ok = num_is_zero(a) || num_split_exponent(rt->ar, &mantissa, &exponent, a, style);
    num_free(&mantissa);
    if (ok && (num_is_zero(a) || style->places - exponent > num_scale(a)))
        runtime_warn(rt,
                     "only %" PRIu32 " places were computed, so the zeros shown may be wrong; "
                     "raise scale, or use -x",
                     num_scale(a));
    return ok;
}

static inline bool format_number(runtime *rt, const num *a, uint32_t base, const num_style *style) {
    const bool may_pad = UNLIKELY(style->fixed) && style->notation != NOTATION_PLAIN && base == 10;
    return (!may_pad || warn_of_padding(rt, a, style)) &&
           num_format(rt->ar, &rt->out.digits, a, base, style);
}

bool runtime_print(runtime *rt, const num *a, uint32_t base, const num_style *style) {
    return (UNLIKELY(rt->out.is_muted) ||
            (format_number(rt, a, base, style) &&
             printer_digits(rt->ar, &rt->out, printer_may_wrap(base, style)))) &&
           num_copy(rt->ar, &rt->last->number, a);
}

static bool significant_digits(runtime *rt, uint32_t *digits) {
    const num *const asked = &rt->digits->number;
    *digits = (uint32_t)asked->low;
    return (asked->shape == 0 && asked->low >= 1 && asked->low <= MAX_DIGITS) ||
           fault_raise(&rt->ar->fault, "digits must be an integer from 1 to %d", MAX_DIGITS);
}

bool runtime_format(runtime *rt, const value *v, uint32_t base, const num_style *style) {
    if (value_is_num(v))
        return format_number(rt, &v->number, base, style);
    exact_view unused;
    uint32_t digits;
    return significant_digits(rt, &digits) &&
           exact_format(&rt->exact, &rt->out.digits, value_as_exact(&unused, v), digits, base,
                        style);
}

bool runtime_print_value(runtime *rt, const value *v, uint32_t base, const num_style *style) {
    if (value_is_num(v))
        return runtime_print(rt, &v->number, base, style);
    return (rt->out.is_muted ||
            (runtime_format(rt, v, base, style) && printer_digits(rt->ar, &rt->out, false))) &&
           value_copy(rt->ar, rt->last, v);
}
