#include "runtime/runtime.h"

#include "runtime/padding.h"
#include "runtime/report.h"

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

static inline bool format_number(runtime *rt, const num *a, uint32_t base, const num_style *style) {
    return (LIKELY(!rt->may_have_cut) || base != 10 || padding_warn(rt, a, style)) &&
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
