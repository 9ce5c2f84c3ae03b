/* bc's traps, each explained once to someone at a terminal. A hint never changes a result, so one
 * that cannot be worked out is just not given. */
#include "vm/internal.h"

#include "base/platform.h"
#include "decimal/small.h"

/* Each fits a line of 80 columns. */
static const char *const advice[] = {
    [HINT_CUT_DIVISION] = "scale is 0, so / cut the quotient; set scale=20, or use -l or -x",
    [HINT_SCALED_REMAINDER] = "% divides to `scale` places first; use mod(a, b), scale=0 or -x",
    [HINT_CUT_EXPONENT] = "^ drops the fraction of its exponent; pow(x, y) and -x keep it",
    [HINT_DECIMAL_SHIFT] = "<< and >> shift by powers of ten; for bits use bshl, bshr or -x",
    [HINT_TEN_IN_OTHER_BASE] = "10 was read in ibase, so it is not ten; A always is, as in obase=A",
    [HINT_LOWER_CASE_HEX] = "lower case names a variable; write hexadecimal as FF or as 0xff"};

static bool is_integer(vm *m, const num *a) {
    bool integer = false;
    return num_is_integer(m->rt.ar, &integer, a) && integer;
}

/* Long operands are not worth a second division. */
static bool leaves_remainder(const num *a, const num *b) {
    num remainder = {0};
    return !num_is_zero(b) && small_mod(&remainder, a, b, 0) && !num_is_zero(&remainder);
}

static bool applies(vm *m, hint h, const num *a, const num *b) {
    switch (h) {
    case HINT_CUT_DIVISION:
        return m->rt.scale == 0 && leaves_remainder(a, b);
    case HINT_SCALED_REMAINDER:
        return m->rt.scale != 0 && num_scale(a) == 0 && num_scale(b) == 0 && leaves_remainder(a, b);
    case HINT_CUT_EXPONENT:
        return !is_integer(m, b);
    case HINT_TEN_IN_OTHER_BASE:
        return m->running->base != 10;
    case HINT_LOWER_CASE_HEX:
        return m->running->base > 10 && num_is_zero(a);
    default:
        return true;
    }
}

static void count_long_result(vm *m) {
    const printer *const out = &m->rt.out;
    const terminal_size screen = platform_terminal_size();
    const size_t width = out->line_length != 0 && out->line_length <= screen.columns
                             ? out->line_length - 2
                             : screen.columns;
    if (out->last_digits > width * (screen.rows - 1))
        report_aside(m->rt.report, "note:", "%zu digits", out->last_digits);
}

void vm_hint(vm *m, const instruction *i) {
    const hint h = i->detail;
    if (m->hints_given >> h & 1)
        return;
    const value *const a = vm_value(m, i->a), *const b = vm_value(m, i->b);
    if (a == NULL || b == NULL || !value_is_numeric(a) || !value_is_numeric(b))
        return;
    if (h == HINT_LONG_RESULT) {
        count_long_result(m);
    } else if (applies(m, h, &a->number, &b->number)) {
        m->hints_given |= 1U << h;
        report_aside(m->rt.report, "hint:", "%s", advice[h]);
    }
}
