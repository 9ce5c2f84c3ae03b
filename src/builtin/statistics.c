/* Sums, means and order, of several numbers or of an array's elements from 0 to its length. */
#include "base/excerpt.h"
#include "base/memory.h"
#include "builtin/invocation.h"
#include "builtin/topics.h"
#include "runtime/arithmetic.h"
#include "runtime/sort.h"

enum { LESSER, GREATER };

/* ---- Going through the arguments ---- */

typedef bool visitor(invocation *in, void *state, const value *x);

/* The string is left as the result, for the VM to trace to its place in a table. */
static bool refuse_string(invocation *in, const char *what, size_t index, const value *x) {
    return value_copy(in->ar, in->call->result, x) &&
           fault_raise(&in->ar->fault, "%s %zu must be a number, but it is the string \"%s\"", what,
                       index, excerpt_of(value_text(x)).text);
}

static bool visit_array(invocation *in, array *elements, visitor *visit, void *state) {
    value x = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < elements->length; i++)
        ok = array_load(in->ar, &x, elements, i) &&
             (value_is_numeric(&x) || refuse_string(in, "element", i, &x)) &&
             visit(in, state, &x) && arith_poll(in->ar);
    value_free(&x);
    return ok;
}

/* Visits every number in the first `count` arguments. */
static bool visit_all(invocation *in, size_t count, visitor *visit, void *state) {
    if (in->call->count == 1 && in->call->arguments[0].is_variable)
        runtime_warn(in->rt, "%s() has just one variable; for an array, write [] after its name",
                     in->call->callee->name);
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        const builtin_argument *const given = &in->call->arguments[i];
        if (given->elements != NULL)
            ok = visit_array(in, given->elements, visit, state);
        else
            ok = value_is_numeric(given->scalar)
                     ? visit(in, state, given->scalar)
                     : refuse_string(in, "argument", i + 1, given->scalar);
    }
    return ok;
}

static size_t count_numbers(const invocation *in, size_t arguments) {
    size_t count = 0;
    for (size_t i = 0; i < arguments; i++) {
        const array *const elements = in->call->arguments[i].elements;
        count += elements != NULL ? elements->length : 1;
    }
    return count;
}

static bool check_not_empty(invocation *in, size_t arguments) {
    return count_numbers(in, arguments) > 0 || fault_raise(&in->ar->fault, "the array is empty");
}

/* Filling from 1, as in awk, leaves a zero in front. The caller knows that it may matter. */
static void warn_of_unset_start(invocation *in) {
    for (size_t i = 0; i < in->call->count; i++) {
        const array *const elements = in->call->arguments[i].elements;
        if (elements != NULL && array_starts_at_one(elements))
            runtime_warn(in->rt,
                         "element 0 was never set, and %s() counts it as a 0; fill the array from "
                         "0, as in v[n++] = x",
                         in->call->callee->name);
    }
}

static value whole_number(size_t n) {
    return (value){num_of_word((int64_t)n, 0)};
}

/* ---- Sums and extremes ---- */

static bool add_to_result(invocation *in, void *state, const value *x) {
    (void)state;
    return value_add(in->rt, in->call->result, in->call->result, x);
}

static bool run_sum(invocation *in) {
    return visit_all(in, in->call->count, add_to_result, NULL);
}

static bool run_mean(invocation *in) {
    const value count = whole_number(count_numbers(in, in->call->count));
    warn_of_unset_start(in);
    return check_not_empty(in, in->call->count) && run_sum(in) &&
           value_div(in->rt, in->call->result, in->call->result, &count);
}

static bool keep_extreme(invocation *in, void *state, const value *x) {
    bool *const has_begun = state;
    int32_t order = 0;
    if (*has_begun && !value_compare(in->rt, &order, in->call->result, x))
        return false;
    *has_begun = true;
    return (in->variant == GREATER ? order > 0 : order < 0) ||
           value_copy(in->ar, in->call->result, x);
}

static bool run_extreme(invocation *in) {
    bool has_begun = false;
    if (!check_not_empty(in, in->call->count) ||
        !visit_all(in, in->call->count, keep_extreme, &has_begun))
        return false;
    if (value_is_num(in->call->result) && num_is_zero(in->result))
        warn_of_unset_start(in);
    return true;
}

/* ---- Sorting ---- */

typedef struct sample {
    value *values;
    size_t count;
} sample;

static void sample_free(sample *s) {
    for (size_t i = 0; i < s->count; i++)
        value_free(&s->values[i]);
    mem_free(s->values);
}

static bool add_to_sample(invocation *in, void *state, const value *x) {
    sample *const s = state;
    return value_copy(in->ar, &s->values[s->count++], x);
}

/* The numbers in the first arguments, in rising order. The caller frees them, even on failure. */
static bool take_sorted(invocation *in, sample *s, size_t arguments) {
    const size_t count = count_numbers(in, arguments), room = count + count / 2;
    if (!fault_unless_fits(&in->ar->fault, (double)room * sizeof(value), "the array"))
        return false;
    warn_of_unset_start(in);
    s->values = mem_zeroed(room, sizeof(value));
    if (s->values == NULL)
        return fault_no_memory(&in->ar->fault);
    return visit_all(in, arguments, add_to_sample, s) &&
           merge_sort(in->rt, s->values, count, s->values + count);
}

static bool check_array_first(invocation *in) {
    return in->call->arguments[0].elements != NULL ||
           fault_raise(&in->ar->fault, "v must be an array, written as v[]");
}

/* The array changes only when nothing can fail any more. */
static bool run_sort(invocation *in) {
    sample s = {0};
    array sorted = {0};
    bool ok = take_sorted(in, &s, 1);
    for (size_t i = 0; ok && i < s.count; i++)
        ok = array_store(in->ar, &sorted, i, &s.values[i]);
    if (ok) {
        array *const elements = in->call->arguments[0].elements;
        const array unsorted = *elements;
        *elements = sorted;
        sorted = unsorted;
    }
    array_free(&sorted);
    sample_free(&s);
    return ok;
}

/* ---- Ranks ---- */

/* The value at rank p/100 * (count - 1), from 0. Between two ranks it lies on the straight line,
 * and is cut once, at the end. */
static bool interpolate(invocation *in, const sample *s, const value *percent) {
    runtime *const rt = in->rt;
    value *const r = in->call->result;
    const value one = whole_number(1);
    value rank = {num_of_word((int64_t)s->count - 1, 2)}, below = {0};
    int64_t index = 0;
    int32_t excess = 0;
    bool ok = value_adopt(rt, &rank) && value_mul(rt, &rank, &rank, percent) &&
              value_to_places(rt, &below.number, &rank, 0, NUM_FLOOR) &&
              num_to_int64(in->ar, &index, &below.number) &&
              value_compare(rt, &excess, &rank, &below);
    const value *const low = &s->values[index];
    if (excess <= 0 || (size_t)index + 1 == s->count)
        ok = ok && value_copy(in->ar, r, low);
    else
        ok = ok && value_sub(rt, &rank, &rank, &below) && value_sub(rt, r, low + 1, low) &&
             value_mul(rt, r, r, &rank) && value_add(rt, r, r, low) && value_div(rt, r, r, &one);
    value_free(&rank);
    value_free(&below);
    return ok;
}

static bool give_percentile(invocation *in, size_t arguments, const value *percent) {
    sample s = {0};
    const bool ok = check_not_empty(in, arguments) && take_sorted(in, &s, arguments) &&
                    interpolate(in, &s, percent);
    sample_free(&s);
    return ok;
}

static bool run_median(invocation *in) {
    const value fifty = whole_number(50);
    return give_percentile(in, in->call->count, &fifty);
}

static bool run_percentile(invocation *in) {
    const value *const p = in->call->arguments[1].scalar;
    const value zero = whole_number(0), hundred = whole_number(100);
    int32_t from_zero = -1, from_hundred = 1;
    if (!check_array_first(in) || (p != NULL && value_is_numeric(p) &&
                                   !(value_compare(in->rt, &from_zero, p, &zero) &&
                                     value_compare(in->rt, &from_hundred, p, &hundred))))
        return false;
    if (from_zero < 0 || from_hundred > 0)
        return fault_raise(&in->ar->fault, "p must be a number from 0 to 100");
    return give_percentile(in, 1, p);
}

static const builtin rows[] = {
    BUILTIN("sum", "x, ...", run_sum, "The sum of several numbers, or as sum(v[]) of an array.",
            "sum(1, 2, 3.5)", "6.5", .takes_anything = true),
    BUILTIN("mean", "x, ...", run_mean,
            "The average of several numbers, or as mean(v[]) of an array{, to scale places}.",
            "scale = 2; mean(1, 2, 4)", "2.33", .takes_anything = true),
    BUILTIN("median", "x, ...", run_median,
            "The middle one of several numbers, or as median(v[]) of an array. Of an even count, "
            "the mean of the middle two.",
            "median(9, 1, 5)", "5", .takes_anything = true),
    BUILTIN("max", "x, ...", run_extreme,
            "The greatest of several numbers, or as max(v[]) of an array; the last of equal ones.",
            "max(2, 10)", "10", .variant = GREATER, .takes_anything = true),
    BUILTIN("min", "x, ...", run_extreme,
            "The least of several numbers, or as min(v[]) of an array; the last of equal ones.",
            "min(2, 10)", "2", .variant = LESSER, .takes_anything = true),
    BUILTIN("percentile", "v[], p", run_percentile,
            "The value that is p percent of the way through v in rising order. Between two "
            "elements it is interpolated linearly{, to scale places}.",
            "scale = 1; v[0] = 10; v[1] = 20; percentile(v[], 75)", "17.5", .takes_anything = true),
    BUILTIN("sort", "v[]", run_sort, "Puts the elements of v in rising order.",
            "v[0] = 3; v[1] = 1; sort(v[]); v[0]", "1", .is_void = true),
};

const builtin_topic topic_statistics = BUILTIN_TOPIC("statistics", "Sums, means and order", rows);
