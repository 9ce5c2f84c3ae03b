#include "base/memory.h"
#include "builtin/invocation.h"
#include "builtin/topics.h"

static bool run_is_number(invocation *in) {
    const value *const x = in->call->arguments[0].scalar;
    return give_count(in, x != NULL && value_is_numeric(x));
}

static bool run_is_string(invocation *in) {
    const value *const x = in->call->arguments[0].scalar;
    return give_count(in, x != NULL && value_is_string(x));
}

static bool byte_of(invocation *in, char *byte, const value *v) {
    if (value_is_string(v)) {
        const text string = value_text(v);
        *byte = string.length > 0 ? string.bytes[0] : '\0';
        return true;
    }
    integer_part *const part = &in->integers[0];
    if (!value_is_num(v) && !value_require_integer(in->rt, &part->cut, v, "a byte"))
        return false;
    const num *const x = value_is_num(v) ? &v->number : &part->cut;
    const big *const whole = report_fraction_of(in, 0, x) ? integer_part_of(in->ar, part, x) : NULL;
    if (whole == NULL ||
        (whole->negative && !in->rt->is_exact && !report_dropped_part(in, 0, DROPS_SIGN)))
        return false;
    const dot_limb low = big_limb(whole, 0);
    *byte = (char)(whole->negative && in->rt->is_exact ? -low : low);
    return true;
}

static bool asciify_array(invocation *in, array *elements) {
    char *const bytes = mem_alloc(elements->length);
    if (bytes == NULL)
        return fault_no_memory(&in->ar->fault);
    value element = {0};
    size_t length = 0;
    bool ok = true;
    for (; length < elements->length; length++) {
        ok =
            array_load(in->ar, &element, elements, length) && byte_of(in, &bytes[length], &element);
        if (!ok || bytes[length] == '\0')
            break;
    }
    ok = ok && value_set_string(in->ar, in->call->result, (text){bytes, length});
    value_free(&element);
    mem_free(bytes);
    return ok;
}

static bool run_asciify(invocation *in) {
    const builtin_argument *const x = &in->call->arguments[0];
    if (x->elements != NULL)
        return asciify_array(in, x->elements);
    char byte;
    return byte_of(in, &byte, x->scalar) &&
           value_set_string(in->ar, in->call->result, (text){&byte, byte != '\0'});
}

static const builtin rows[] = {
    BUILTIN("is_number", "x", run_is_number, "1 if x is a number, otherwise 0.", "is_number(3)",
            "1", .takes_anything = true),
    BUILTIN("is_string", "x", run_is_string, "1 if x is a string, otherwise 0.",
            "is_string(\"three\")", "1", .takes_anything = true),
    BUILTIN("asciify", "x", run_asciify,
            "A string of one byte: x modulo 256, or the first byte of a string. As asciify(a[]), "
            "those of all the elements, up to the first zero.",
            "asciify(65)", "A", .takes_anything = true),
};

const builtin_topic topic_strings = BUILTIN_TOPIC("strings", "Strings as values", rows);
