/* Checking a call against its row, and reading its arguments. */
#include "builtin/invocation.h"

#include "base/memory.h"

#include <inttypes.h>
#include <string.h>

enum { LONGEST_SHOWN_DIGITS = 60 };

/* ---- Parameter lists ---- */

typedef struct signature {
    size_t least, most; /* `most` is SIZE_MAX after "..." */
    uint32_t arrays;    /* a bit for each parameter */
} signature;

static signature signature_of(const char *parameters) {
    signature s = {.most = *parameters != '\0'};
    size_t optional = 0;
    for (const char *c = parameters; *c != '\0'; c++) {
        if (*c == ',')
            s.most++;
        else if (*c == '[' && c[1] == ']')
            s.arrays |= UINT32_C(1) << (s.most - 1);
        else if (*c == '[')
            optional++;
        else if (*c == '.')
            return (signature){s.most - 1 - optional, SIZE_MAX, s.arrays};
    }
    s.least = s.most - optional;
    return s;
}

typedef struct parameter_name {
    char text[32];
} parameter_name;

static parameter_name name_at(const builtin *callee, size_t index) {
    const char *next = callee->parameters;
    for (size_t i = 0; i < index && *next != '.'; i++)
        next += strcspn(next, " ") + 1;
    next += *next == '[';
    parameter_name name;
    if (*next == '.')
        snprintf(name.text, sizeof name.text, "argument %zu", index + 1);
    else
        snprintf(name.text, sizeof name.text, "%.*s", (int)strcspn(next, ",[]"), next);
    return name;
}

static bool refuse_count(const builtin_call *call, signature s) {
    char range[32] = "";
    if (s.most == SIZE_MAX)
        snprintf(range, sizeof range, "at least ");
    else if (s.least < s.most)
        snprintf(range, sizeof range, "%zu or ", s.least);
    const size_t named = s.most == SIZE_MAX ? s.least : s.most;
    return fault_raise(&call->ar->fault, "%s(%s) takes %s%zu argument%s, not %zu",
                       call->callee->name, call->callee->parameters, range, named,
                       named == 1 ? "" : "s", call->count);
}

static bool check_arguments(const builtin_call *call) {
    static const char *const kinds[] = {"a number", "an array", "a string"};
    const builtin *const callee = call->callee;
    const signature s = signature_of(callee->parameters);
    if (call->count < s.least || call->count > s.most)
        return refuse_count(call, s);
    for (size_t i = 0; i < call->count && !callee->takes_anything; i++) {
        const value *const scalar = call->arguments[i].scalar;
        const size_t wanted = i < 32 && (s.arrays >> i & 1);
        const size_t given = scalar == NULL ? 1 : value_is_string(scalar) ? 2 : 0;
        if (given != wanted)
            return fault_raise(&call->ar->fault, "%s(): %s must be %s, but it is %s", callee->name,
                               name_at(callee, i).text, kinds[wanted], kinds[given]);
    }
    return true;
}

/* ---- The call ---- */

static void name_the_callee(const builtin_call *call) {
    const fault cause = call->ar->fault;
    if (cause.kind == FAULT_ERROR && call->callee->origin != BUILTIN_KEYWORD)
        fault_set(&call->ar->fault, FAULT_ERROR, "%s(): %s", call->callee->name, cause.message);
}

/* Runs the body on a copy of the call, in which each exact number has become the integer that it
 * equals. */
static RARE bool run_on_integers(invocation *in) {
    const builtin_call *const given = in->call;
    builtin_argument *const arguments = mem_zeroed(given->count, sizeof *arguments + sizeof(value));
    if (arguments == NULL)
        return fault_no_memory(&in->ar->fault);
    value *const integers = (value *)(arguments + given->count);
    bool ok = true;
    for (size_t i = 0; ok && i < given->count; i++) {
        arguments[i] = given->arguments[i];
        if (arguments[i].scalar == NULL || value_form(arguments[i].scalar) != VALUE_EXACT)
            continue;
        ok = value_require_integer(in->rt, &integers[i].number, arguments[i].scalar,
                                   name_at(given->callee, i).text);
        arguments[i].scalar = &integers[i];
    }
    builtin_call settled = *given;
    settled.arguments = arguments;
    in->call = &settled;
    ok = ok && given->callee->run(in);
    in->call = given;
    for (size_t i = 0; i < given->count; i++)
        value_free(&integers[i]);
    mem_free(arguments);
    return ok;
}

static bool has_exact_argument(const builtin_call *call) {
    for (size_t i = 0; i < call->count; i++)
        if (call->arguments[i].scalar != NULL &&
            value_form(call->arguments[i].scalar) == VALUE_EXACT)
            return true;
    return false;
}

static bool run_in_exact_mode(invocation *in) {
    const builtin *const callee = in->call->callee;
    const bool ok = callee->run_exact != NULL ? callee->run_exact(in)
                    : !callee->takes_anything && has_exact_argument(in->call) ? run_on_integers(in)
                                                                              : callee->run(in);
    return ok && value_adopt(in->rt, in->call->result);
}

bool builtin_invoke(const builtin_call *call) {
    num *const result = &call->result->number;
    if (!check_arguments(call) || !num_begin(call->ar, result))
        return false;
    num_set_word(result, 0, 0);
    if (num_heap_of(result)->held.object != NULL)
        num_hold(result, (reference){0});

    /* Zeroing the whole of this would cost more than most calls do. */
    invocation in;
    in.rt = call->rt;
    in.ar = call->ar;
    in.call = call;
    in.variant = call->callee->variant;
    in.result = result;
    in.answer = result->heap;
    big scratch = {0};
    in.scratch = &scratch;
    for (size_t i = 0; i < WORK_COUNT; i++)
        in.work[i] = (big){0};
    for (size_t i = 0; i < INTEGER_ARGUMENTS; i++)
        in.integers[i].cut = (num){0};

    const bool ok = call->rt->is_exact ? run_in_exact_mode(&in) : call->callee->run(&in);
    for (size_t i = 0; i < WORK_COUNT; i++) {
        if (in.work[i].room > 0)
            big_release(in.ar, &in.work[i]);
    }
    if (scratch.room > 0)
        big_release(in.ar, &scratch);
    for (size_t i = 0; i < INTEGER_ARGUMENTS; i++) {
        if (in.integers[i].cut.heap != NULL)
            num_free(&in.integers[i].cut);
    }
    if (!ok)
        name_the_callee(call);
    return ok;
}

/* ---- Arguments ---- */

const big *integer_part_of(arith *ar, integer_part *part, const num *a) {
    if (num_scale(a) == 0)
        return num_coefficient(&part->view, a);
    return num_to_places(ar, &part->cut, a, 0, NUM_CUT) ? num_coefficient(&part->view, &part->cut)
                                                        : NULL;
}

bool report_dropped_part(invocation *in, size_t index, dropped_part part) {
    if (in->rt->is_exact)
        return refuse_argument(in, index, part == DROPS_SIGN ? "not be negative" : "be an integer");
    if (runtime_may_warn(in->rt))
        runtime_warn(
            in->rt, "%s() drops the %s of %s; %s, or use -x", in->call->callee->name,
            part == DROPS_SIGN ? "sign" : "fraction", name_at(in->call->callee, index).text,
            part == DROPS_SIGN ? "write abs() if that is meant" : "write trunc() if that is meant");
    return true;
}

bool report_fraction_of(invocation *in, size_t index, const num *x) {
    bool integer;
    return num_scale(x) == 0 || (num_is_integer(in->ar, &integer, x) &&
                                 (integer || report_dropped_part(in, index, DROPS_FRACTION)));
}

static const big *integer_part_at(invocation *in, size_t index) {
    return integer_part_of(in->ar, &in->integers[index % INTEGER_ARGUMENTS], number_at(in, index));
}

const num *settled_at(invocation *in, size_t index) {
    if (value_is_num(value_at(in, index)))
        return number_at(in, index);
    num *const integer = &in->integers[index % INTEGER_ARGUMENTS].cut;
    return value_require_integer(in->rt, integer, value_at(in, index),
                                 name_at(in->call->callee, index).text)
               ? integer
               : NULL;
}

const big *integer_at(invocation *in, size_t index) {
    bool integer;
    return num_is_integer(in->ar, &integer, number_at(in, index)) &&
                   (integer || refuse_argument(in, index, "be an integer"))
               ? integer_part_at(in, index)
               : NULL;
}

const big *natural_at(invocation *in, size_t index) {
    const big *const n = integer_at(in, index);
    return n != NULL && (!n->negative || refuse_argument(in, index, "not be negative")) ? n : NULL;
}

const big *truncated_at(invocation *in, size_t index) {
    return report_fraction_of(in, index, number_at(in, index)) ? integer_part_at(in, index) : NULL;
}

const big *magnitude_at(invocation *in, size_t index) {
    const big *const whole = truncated_at(in, index);
    if (whole == NULL || !whole->negative)
        return whole;
    big *const magnitude = &in->integers[index % INTEGER_ARGUMENTS].view.integer;
    *magnitude = big_magnitude(whole);
    return report_dropped_part(in, index, DROPS_SIGN) ? magnitude : NULL;
}

bool signed_count_at(invocation *in, size_t index, int64_t *count) {
    const num *const x = settled_at(in, index);
    return x != NULL && report_fraction_of(in, index, x) && num_to_int64(in->ar, count, x);
}

bool count_at(invocation *in, size_t index, uint64_t *count) {
    int64_t whole;
    if (!signed_count_at(in, index, &whole))
        return false;
    *count = (uint64_t)(whole == INT64_MIN ? INT64_MAX : imaxabs(whole));
    return whole >= 0 || report_dropped_part(in, index, DROPS_SIGN);
}

bool compare_with_one(arith *ar, int32_t *order, const num *a) {
    const num unit = num_of_word(num_is_negative(a) ? -1 : 1, 0);
    return num_is_negative(a) ? num_compare(ar, order, &unit, a) : num_compare(ar, order, a, &unit);
}

/* ---- Errors ---- */

bool refuse_number(arith *ar, const char *name, const char *requirement, const num *a) {
    uint64_t length;
    if (!num_length(ar, &length, a))
        return false;
    if (length > LONGEST_SHOWN_DIGITS && !num_is_zero(a))
        return fault_raise(&ar->fault, "%s must %s, but it is a %snumber of %" PRIu64 " digits",
                           name, requirement, num_is_negative(a) ? "negative " : "", length);
    num_text digits = {0};
    if (num_format(ar, &digits, a, 10, &(num_style){0}))
        fault_set(&ar->fault, FAULT_ERROR, "%s must %s, but it is %.*s", name, requirement,
                  (int)digits.length, digits.bytes);
    mem_free(digits.bytes);
    return false;
}

bool refuse_argument(invocation *in, size_t index, const char *requirement) {
    const parameter_name name = name_at(in->call->callee, index);
    exact_view view;
    return value_is_num(value_at(in, index))
               ? refuse_number(in->ar, name.text, requirement, number_at(in, index))
               : exact_refuse(&in->rt->exact, name.text, requirement,
                              value_as_exact(&view, value_at(in, index)));
}
