/* Void functions that print in other bases and byte by byte. */
#include "builtin/field.h"
#include "builtin/topics.h"

#include <string.h>

enum { WITH_ZERO = 1, WITH_NEWLINE = 2 };
enum { CURRENT_BASE = 0, BYTE_VALUES = 256 };

static const num_style plain = {0};

static bool print_line(invocation *in, uint32_t base, const num_style *style) {
    return runtime_print_value(in->rt, value_at(in, 0), base, style) && print_text(in, "\n");
}

static bool run_in_base(invocation *in) {
    return print_line(in, in->variant, &in->rt->style);
}

/* As in Howard's bc, the bases 0 and 1 stand for notations. */
static bool run_output(invocation *in) {
    int64_t base;
    if (!signed_count_at(in, 1, &base))
        return false;
    if (base < 0 || base > MAX_OBASE)
        return refuse_argument(in, 1, "be from 0 to maxobase()");
    if (base >= MIN_BASE)
        return print_line(in, (uint32_t)base, &in->rt->style);
    return print_line(
        in, 10, &(num_style){.notation = base == 0 ? NOTATION_SCIENTIFIC : NOTATION_ENGINEERING});
}

static bool run_plz(invocation *in) {
    num_style style = in->rt->style;
    style.leading_zero = in->variant & WITH_ZERO;
    return runtime_print_value(in->rt, value_at(in, 0), in->rt->obase, &style) &&
           (!(in->variant & WITH_NEWLINE) || print_text(in, "\n"));
}

/* ---- Bytes ---- */

static bool print_byte(invocation *in, const big *x, uint64_t index, uint32_t base) {
    const uint8_t byte =
        (uint8_t)(big_limb(x, index / sizeof(dot_limb)) >> index % sizeof(dot_limb) * 8);
    for (uint64_t weight = base; weight * base <= BYTE_VALUES; weight *= base) {
        if (byte < weight && !print_text(in, "0"))
            return false;
    }
    const num digits = num_of_word(byte, 0);
    return runtime_print(in->rt, &digits, base, &plain);
}

static bool print_bytes(invocation *in, const big *x, uint64_t count, uint32_t base) {
    for (uint64_t i = count; i-- > 0;) {
        if (!arith_poll(in->ar) || !print_byte(in, x, i, base) || (i > 0 && !print_text(in, " ")))
            return false;
    }
    return print_text(in, "\n");
}

/* The number whose low bytes are printed. Under -x a negative one is in two's complement. */
static const big *bytes_of_argument(invocation *in, uint64_t count) {
    const big *const x = (in->rt->is_exact ? truncated_at : magnitude_at)(in, 0);
    if (x == NULL || !x->negative)
        return x;
    return fault_unless_fits(&in->ar->fault, (double)count, "a field of so many bytes") &&
                   field_take(in->ar, in->scratch, x, count)
               ? in->scratch
               : NULL;
}

static bool run_output_byte(invocation *in) {
    uint64_t index;
    const big *const x = count_at(in, 1, &index) ? bytes_of_argument(in, index + 1) : NULL;
    return x != NULL && print_byte(in, x, index, in->rt->obase);
}

static bool run_output_uint(invocation *in) {
    uint64_t count;
    const big *const x = count_at(in, 1, &count) ? bytes_of_argument(in, count) : NULL;
    return x != NULL &&
           print_bytes(in, x, count, in->variant == CURRENT_BASE ? in->rt->obase : in->variant);
}

/* Howard's bc prints these as ordinary output, and scripts may count on that. */
static bool print_objection(invocation *in, const char *objection) {
    num_style unrounded = in->rt->style;
    unrounded.fixed = false;
    return print_text(in, "Error: ") &&
           runtime_print(in->rt, number_at(in, 0), in->rt->obase, &unrounded) &&
           print_text(in, objection);
}

static bool print_field(invocation *in, bool is_signed) {
    if (num_scale(number_at(in, 0)) > 0)
        return print_objection(in, " is not an integer.\n");
    const big *const x = truncated_at(in, 0);
    uint64_t bytes;
    if (x == NULL || !field_bytes(in, &bytes, x))
        return false;
    if (x->negative && !is_signed)
        return in->rt->is_exact ? refuse_argument(in, 0, "not be negative")
                                : print_objection(in, " is negative.\n");
    if (!field_holds(x, bytes, is_signed)) {
        if (in->rt->is_exact)
            return refuse_argument(in, 0, "fit in the field");
        const num count = num_of_word((int64_t)bytes, 0);
        return print_objection(in, " cannot fit into ") &&
               runtime_print(in->rt, &count, in->rt->obase, &plain) &&
               print_text(in, is_signed ? " signed byte(s).\n" : " unsigned byte(s).\n");
    }
    big *const field = &in->work[0];
    return field_wrap(in->ar, field, x, bytes) && print_bytes(in, field, bytes, 2) &&
           print_bytes(in, field, bytes, 16);
}

static bool run_uint(invocation *in) {
    return print_field(in, false);
}

static bool run_int(invocation *in) {
    return print_field(in, true);
}

#define VOID(...) BUILTIN(__VA_ARGS__, .is_void = true)
#define UINT(w, answer)                                                                            \
    VOID("uint" #w, "x", run_uint, "Prints x as " #w " unsigned bits, in binary and then in hex.", \
         "uint" #w "(200)", answer, .variant = (w) / 8)
#define INT(w, answer)                                                              \
    VOID("int" #w, "x", run_int,                                                    \
         "Prints x as " #w " bits of two's complement, in binary and then in hex.", \
         "int" #w "(-2)", answer, .variant = (w) / 8)

static const builtin rows[] = {
    VOID("hex", "x", run_in_base, "Prints x in base 16.", "hex(255)", "FF", .variant = 16,
         .run_exact = run_in_base),
    VOID("binary", "x", run_in_base, "Prints x in base 2.", "binary(5)", "101", .variant = 2,
         .run_exact = run_in_base),
    VOID("output", "x, b", run_output,
         "Prints x in base b, and leaves obase alone. Base 0 is scientific notation, and base 1 "
         "engineering notation.",
         "output(8, 3)", "22", .run_exact = run_output),
    VOID("plz", "x", run_plz, "Prints x with a zero before the point, and no newline.",
         "plz(.5); print \"\\n\"", "0.5", .variant = WITH_ZERO, .run_exact = run_plz),
    VOID("plznl", "x", run_plz, "Prints x with a zero before the point.", "plznl(-.5)", "-0.5",
         .variant = WITH_ZERO | WITH_NEWLINE, .run_exact = run_plz),
    VOID("pnlz", "x", run_plz, "Prints x with no zero before the point, and no newline.",
         "pnlz(0.5); print \"\\n\"", ".5", .run_exact = run_plz),
    VOID("pnlznl", "x", run_plz, "Prints x with no zero before the point.", "pnlznl(-0.5)", "-.5",
         .variant = WITH_NEWLINE, .run_exact = run_plz),
    VOID("output_byte", "x, i", run_output_byte,
         "Prints byte i of x in obase, with no newline. Byte 0 is the lowest.",
         "output_byte(1027, 1); print \"\\n\"", "04"),
    VOID("output_uint", "x, n", run_output_uint, "Prints the low n bytes of x in obase.",
         "output_uint(1027, 2)", "04 03", .variant = CURRENT_BASE),
    VOID("hex_uint", "x, n", run_output_uint, "Prints the low n bytes of x in hex.",
         "hex_uint(511, 2)", "01 FF", .variant = 16),
    VOID("binary_uint", "x, n", run_output_uint, "Prints the low n bytes of x in binary.",
         "binary_uint(258, 2)", "00000001 00000010", .variant = 2),

    VOID("uint", "x", run_uint, "Prints x as ubytes(x) unsigned bytes, in binary and then in hex.",
         "uint(256)", "00000001 00000000\n01 00", .variant = FIELD_UNSIGNED),
    VOID("uintn", "x, n", run_uint, "Prints x as n unsigned bytes, in binary and then in hex.",
         "uintn(5, 3)", "00000000 00000000 00000101\n00 00 05"),
    FIELD_ROWS(UINT, "11001000\nC8", "00000000 11001000\n00 C8",
               "00000000 00000000 00000000 11001000\n00 00 00 C8",
               "00000000 00000000 00000000 00000000 00000000 00000000 00000000 11001\\\n000\n"
               "00 00 00 00 00 00 00 C8"),

    VOID("int", "x", run_int,
         "Prints x as sbytes(x) bytes of two's complement, in binary and then in hex.", "int(-5)",
         "11111011\nFB", .variant = FIELD_SIGNED),
    VOID("intn", "x, n", run_int,
         "Prints x as n bytes of two's complement, in binary and then in hex.", "intn(-5, 3)",
         "11111111 11111111 11111011\nFF FF FB"),
    FIELD_ROWS(INT, "11111110\nFE", "11111111 11111110\nFF FE",
               "11111111 11111111 11111111 11111110\nFF FF FF FE",
               "11111111 11111111 11111111 11111111 11111111 11111111 11111111 11111\\\n110\n"
               "FF FF FF FF FF FF FF FE"),
};

const builtin_topic topic_printing = BUILTIN_TOPIC("printing", "Printing in other forms", rows);
