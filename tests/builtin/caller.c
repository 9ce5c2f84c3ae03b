#include "caller.h"

#include "decimal/literal.h"
#include "runtime/arithmetic.h"
#include "tests/support/support.h"

#include <string.h>

void caller_open(caller *c, arith *ar) {
    *c = (caller){.rt = {.ar = ar, .ibase = 10, .obase = 10, .last = &c->last, .seed = &c->seed}};
    c->rt.exact.ar = ar;
    c->rt.digits = &c->digits;
    num_set_word(&c->digits.number, EXACT_DEFAULT_DIGITS, 0);
    c->rt.out.stream = fopen("/dev/null", "w");
    assert_non_null(c->rt.out.stream);
}

void caller_close(caller *c) {
    for (size_t i = 0; i < BUILTIN_MOST_ARGUMENTS; i++)
        value_free(&c->arguments[i]);
    value_free(&c->result);
    value_free(&c->last);
    value_free(&c->seed);
    array_free(&c->elements);
    exact_close(&c->rt.exact);
    printer_free(&c->rt.out);
    fclose(c->rt.out.stream);
    builtin_release();
}

void caller_set(caller *c, size_t index, const char *digits) {
    num *const x = &c->arguments[index].number;
    const bool negative = *digits == '-';
    digits += negative;
    assert_true(num_parse(c->rt.ar, x, digits, strlen(digits), 10, DIGITS_AS_PROGRAM));
    assert_true(!negative || num_negate(c->rt.ar, x, x));
    assert_true(value_adopt(&c->rt, &c->arguments[index]));
}

bool caller_run(caller *c, const builtin *callee, uint32_t scale) {
    builtin_argument arguments[BUILTIN_MOST_ARGUMENTS];
    builtin_call call = {.arguments = arguments,
                         .rt = &c->rt,
                         .ar = c->rt.ar,
                         .callee = callee,
                         .result = &c->result};
    for (const char *name = callee->parameters; *name != '\0' && *name != '.'; call.count++) {
        const size_t length = strcspn(name, ",");
        const char *const brackets = strstr(name, "[]");
        const bool is_array = brackets != NULL && brackets < name + length;
        arguments[call.count] = is_array ? (builtin_argument){.elements = &c->elements}
                                         : (builtin_argument){.scalar = &c->arguments[call.count]};
        name += length + strspn(name + length, ", ");
    }
    c->rt.scale = scale;
    return builtin_invoke(&call);
}
