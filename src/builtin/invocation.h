/* What the body of a built-in function works with. Its arguments have the number and the kinds that
 * its row names, and its name is put before any error that it raises. */
#ifndef BUILTIN_INVOCATION_H
#define BUILTIN_INVOCATION_H

#include "builtin/builtin.h"
#include "decimal/long.h"
#include "integer/limbs.h"
#include "runtime/arithmetic.h"

enum { INTEGER_ARGUMENTS = 4, WORK_COUNT = 3 };

/* A number's integer part, borrowed if it has no places. {0} is empty. */
typedef struct integer_part {
    num cut;
    num_view view;
} integer_part;

struct invocation {
    runtime *rt;
    arith *ar;
    const builtin_call *call;
    uint32_t variant;
    num *result;
    /* The result's own coefficient, which a num_ function that writes the result overwrites. */
    big *answer;
    big *scratch;                             /* like those of `work` */
    big work[WORK_COUNT];                     /* zero at first, and freed after the call */
    integer_part integers[INTEGER_ARGUMENTS]; /* of the arguments, which take them in turn */
};

/* A table row: name, parameters, body, meaning, example, answer, and then any other fields. */
#define BUILTIN(name_, parameters_, run_, meaning_, example_, ...)                          \
    {                                                                                       \
        .name = (name_), .parameters = (parameters_), .run = (run_), .meaning = (meaning_), \
        .example = (example_), .answer = __VA_ARGS__                                        \
    }

#define BUILTIN_TOPIC(name, title, rows) \
    { (name), (title), (rows), sizeof(rows) / sizeof *(rows) }

/* ---- Arguments. A function that gives a pointer gives NULL after a failure. ---- */

static inline const num *number_at(const invocation *in, size_t index) {
    return &in->call->arguments[index].scalar->number;
}

static inline const value *value_at(const invocation *in, size_t index) {
    return in->call->arguments[index].scalar;
}

const big *integer_part_of(arith *ar, integer_part *part, const num *a);

/* What the functions below give lasts until the argument at index + INTEGER_ARGUMENTS is read. */

/* As number_at, in a body that may be given an exact number: that must equal an integer. */
const num *settled_at(invocation *in, size_t index);

/* Refuses a fraction. */
const big *integer_at(invocation *in, size_t index);

/* Refuses a fraction, and a negative number. */
const big *natural_at(invocation *in, size_t index);

/* The integer part. Dropping a fraction is reported by report_dropped_part. */
const big *truncated_at(invocation *in, size_t index);

/* The magnitude of the integer part. Dropping a sign is reported too. */
const big *magnitude_at(invocation *in, size_t index);

/* As truncated_at, but no further from 0 than the limits of the type. */
bool signed_count_at(invocation *in, size_t index, int64_t *count);

/* As magnitude_at, but at most INT64_MAX. */
bool count_at(invocation *in, size_t index, uint64_t *count);

/* Says that the result is not the mathematical one, because the argument loses its sign or its
 * fraction. That is a warning in bc mode, and an error under -x. */
typedef enum dropped_part { DROPS_SIGN, DROPS_FRACTION } dropped_part;
bool report_dropped_part(invocation *in, size_t index, dropped_part part);

/* The same for the fraction of x, if it has one. x is the argument, or one of its elements. */
bool report_fraction_of(invocation *in, size_t index, const num *x);

/* *order is negative, zero or positive as |a| is below, equal to or above 1. */
bool compare_with_one(arith *ar, int32_t *order, const num *a);

/* ---- Errors: both are false ---- */

/* "NAME must REQUIREMENT, but it is VALUE" */
bool refuse_number(arith *ar, const char *name, const char *requirement, const num *a);
bool refuse_argument(invocation *in, size_t index, const char *requirement);

/* ---- Results ---- */

/* If `computed`, the result is in->answer over 10^places. Returns `computed`. */
static inline bool give_answer(invocation *in, bool computed, uint32_t places) {
    return num_finish(in->result, computed, places);
}

/* An exact operation on the first argument, or on the first two. */
static inline bool give_unary(invocation *in, exact_unary *operation) {
    return value_apply_unary(in->rt, in->call->result, operation, value_at(in, 0));
}

static inline bool give_binary(invocation *in, exact_binary *operation) {
    return value_apply(in->rt, in->call->result, operation, value_at(in, 0), value_at(in, 1));
}

static inline bool print_text(invocation *in, const char *string) {
    return printer_text(in->ar, &in->rt->out, (text){string, strlen(string)});
}

static inline bool give_count(invocation *in, uint64_t count) {
    num_set_small(in->result, count, 0);
    return true;
}

#endif
