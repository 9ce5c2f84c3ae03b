/* bc's traps, each explained once to someone at a terminal. A hint never changes a result, so one
 * that cannot be worked out is just not given. */
#include "vm/internal.h"

#include "decimal/small.h"

#include <string.h>

enum { TRIAL_SCALE = 30, LONGEST_TRIAL_ARRAY = 10000 };

/* Each fits a line of 80 columns. */
static const char *const advice[] = {
    [HINT_CUT_DIVISION] = "scale is 0, so / cut the quotient; set scale=20, or use -l or -x",
    [HINT_SCALED_REMAINDER] = "% divides to `scale` places first; use mod(a, b), scale=0 or -x",
    [HINT_DECIMAL_SHIFT] = "<< and >> shift by powers of ten; for bits use bshl, bshr or -x",
    [HINT_TEN_IN_OTHER_BASE] = "10 was read in ibase, so it is not ten; A always is, as in obase=A",
    [HINT_LOWER_CASE_HEX] = "lower case names a variable; write hexadecimal as FF or as 0xff",
    [HINT_CUT_FUNCTION] =
        "scale is 0, so the function cut its value; set scale=20, or use -l or -x",
    [HINT_UNSET_PI] = "pi is an unset variable, so it is 0; set pi=pi(20), or use -x",
    [HINT_CAPITAL_PI] = "PI is a number with the digits P and I; write pi(20), or pi under -x",
    [HINT_UNSET_E] = "e is an unset variable, so it is 0; set scale=20; e=exp(1), or use -x",
    [HINT_UNSET_ANS] = "ans is an unset variable, so it is 0; write last, or use -x"};

static bool is_integer(vm *m, const num *a) {
    bool integer = false;
    return num_is_integer(m->rt.ar, &integer, a) && integer;
}

/* Long operands are not worth a second division. */
static bool leaves_remainder(const num *a, const num *b) {
    num remainder = {0};
    return !num_is_zero(b) && small_mod(&remainder, a, b, 0) && !num_is_zero(&remainder);
}

/* It may have been assigned since the hint was compiled. */
static bool is_unset(const value *variable) {
    return !((const symbol *)variable)->is_assigned && num_is_zero(&variable->number);
}

static bool applies(vm *m, hint h, const value *left, const value *right) {
    const num *const a = &left->number, *const b = &right->number;
    switch (h) {
    case HINT_CUT_DIVISION:
        return m->rt.scale == 0 && leaves_remainder(a, b);
    case HINT_SCALED_REMAINDER:
        return m->rt.scale != 0 && num_scale(a) == 0 && num_scale(b) == 0 && leaves_remainder(a, b);
    case HINT_TEN_IN_OTHER_BASE:
        return m->running->base != 10;
    case HINT_LOWER_CASE_HEX:
        return m->running->base > 10 && is_unset(left);
    case HINT_CAPITAL_PI:
        return m->running->base <= 10 + 'P' - 'A';
    case HINT_UNSET_E:
        return m->running->base <= 10 && is_unset(left);
    case HINT_UNSET_PI:
    case HINT_UNSET_ANS:
        return is_unset(left);
    default:
        return true;
    }
}

static bool is_given(const vm *m, hint h) {
    return m->hints_given >> h & 1;
}

static void give(vm *m, hint h) {
    m->hints_given |= 1U << h;
    report_aside(m->rt.report, "hint:", "%s", advice[h]);
}

void vm_hint(vm *m, const instruction *i) {
    const hint h = i->detail;
    if (is_given(m, h))
        return;
    const value *const a = vm_value(m, i->a), *const b = vm_value(m, i->b);
    if (a != NULL && b != NULL && value_is_numeric(a) && value_is_numeric(b) && applies(m, h, a, b))
        give(m, h);
}

/* ---- Functions, which are called again with more places to see whether any were lost ---- */

static bool is_among(const char *name, const char *const *names) {
    while (*names != NULL && strcmp(*names, name) != 0)
        names++;
    return *names != NULL;
}

/* Whether scale may cut its value, and a second call does no harm. */
static bool may_be_cut(const builtin *b) {
    static const char *const functions[] = {"sqrt", "mean", "median", "percentile", NULL};
    static const char *const topics[] = {"powers", "logarithms", "trigonometry",
                                         "bessel", "special",    NULL};
    const builtin_topic *topic;
    for (size_t t = 0; (topic = builtin_topic_at(t)) != NULL; t++)
        for (size_t k = 0; k < topic->count; k++)
            if (&topic->functions[k] == b && is_among(topic->name, topics))
                return true;
    return is_among(b->name, functions);
}

static bool is_short(const value *v) {
    return value_is_num(v) && value_form(v) != NUM_LONG;
}

static bool is_worth_a_second_call(const builtin_call *call) {
    for (const builtin_argument *a = call->arguments; a < call->arguments + call->count; a++)
        if (a->scalar != NULL ? !is_short(a->scalar) : a->elements->length > LONGEST_TRIAL_ARRAY)
            return false;
    return is_short(call->result) && num_scale(&call->result->number) == 0;
}

void vm_hint_at_call(vm *m, call_site *site, const builtin_call *call) {
    site->hint_trials--;
    if (m->rt.scale != 0 || is_given(m, HINT_CUT_FUNCTION) || !may_be_cut(call->callee) ||
        !is_worth_a_second_call(call))
        return;
    value finer = {0};
    builtin_call again = *call;
    again.result = &finer;
    m->rt.scale = TRIAL_SCALE;
    const bool is_cut = builtin_invoke(&again) && !is_integer(m, &finer.number);
    m->rt.scale = 0;
    value_free(&finer);
    if (is_cut)
        give(m, HINT_CUT_FUNCTION);
}
