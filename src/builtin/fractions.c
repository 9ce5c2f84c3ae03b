/* A number in lowest terms, in either mode. */
#include "base/memory.h"
#include "builtin/invocation.h"
#include "builtin/topics.h"

enum { NUMERATOR, DENOMINATOR, BOTH };

static bool give_text(invocation *in, const exact_fraction *f) {
    num_text digits = {0};
    const bool ok = exact_format_fraction(in->ar, &digits, f) &&
                    value_set_string(in->ar, in->call->result, (text){digits.bytes, digits.length});
    mem_free(digits.bytes);
    return ok;
}

static bool give_part(invocation *in, const exact_fraction *f) {
    if (f == NULL)
        return fault_raise(&in->ar->fault,
                           "x is held as a real, not as a fraction of up to %d digits",
                           EXACT_FRACTION_DIGITS);
    return in->variant == BOTH
               ? give_text(in, f)
               : exact_part_to_num(in->ar, in->result,
                                   in->variant == NUMERATOR ? &f->numerator : &f->denominator);
}

static bool run_fraction(invocation *in) {
    exact_context *const cx = &in->rt->exact;
    exact_view view;
    const exact *const x = value_is_num(value_at(in, 0))
                               ? exact_of_num(cx, number_at(in, 0))
                               : exact_retain(value_as_exact(&view, value_at(in, 0)));
    const bool ok = x != NULL && give_part(in, exact_as_fraction(x));
    exact_release(x);
    return ok;
}

#define PART(name, meaning, example, answer, part)                                \
    BUILTIN(name, "x", run_fraction, meaning, example, answer, .variant = (part), \
            .run_exact = run_fraction)

static const builtin rows[] = {
    PART("fraction", "x in lowest terms, as a string in base ten.", "fraction(.75)", "3/4", BOTH),
    PART("numerator", "The numerator of x in lowest terms, with the sign of x.", "numerator(-.75)",
         "-3", NUMERATOR),
    PART("denominator", "The denominator of x in lowest terms.", "denominator(.75)", "4",
         DENOMINATOR),
};

const builtin_topic topic_fractions =
    BUILTIN_TOPIC("fractions", "Numerators and denominators", rows);
