/* Bit work on the magnitudes of integer parts, or under -x in two's complement. */
#include "decimal/bits.h"
#include "builtin/field.h"
#include "builtin/topics.h"

enum { LEFT, RIGHT };

/* ---- Whole numbers ---- */

static bool give_bits(invocation *in, bits_binary *operation) {
    return operation(in->ar, in->result, number_at(in, 0), number_at(in, 1));
}

static bool run_logic(invocation *in) {
    if (in->rt->is_exact)
        return give_bits(in, in->variant == BITS_AND  ? bits_and
                             : in->variant == BITS_OR ? bits_or
                                                      : bits_xor);
    const big *const a = magnitude_at(in, 0), *const b = magnitude_at(in, 1);
    return a != NULL && b != NULL &&
           give_answer(in, field_combine(in->ar, in->answer, a, b, in->variant), 0);
}

static bool run_shift(invocation *in) {
    if (in->rt->is_exact)
        return give_bits(in, in->variant == LEFT ? bits_shift_left : bits_shift_right);
    const big *const a = magnitude_at(in, 0);
    uint64_t n;
    return a != NULL && count_at(in, 1, &n) &&
           give_answer(
               in,
               (in->variant == LEFT ? big_shift_left : big_shift_right)(in->ar, in->answer, a, n),
               0);
}

static bool run_bitlen(invocation *in) {
    const big *const x = magnitude_at(in, 0);
    return x != NULL && give_count(in, big_bits(x));
}

static bool run_popcount(invocation *in) {
    const big *const x = magnitude_at(in, 0);
    return x != NULL &&
           give_count(in, x->size > 0 ? mpn_popcount(x->limbs, (mp_size_t)x->size) : 0);
}

static bool run_bytes(invocation *in) {
    const big *const x = (in->variant == FIELD_UNSIGNED ? magnitude_at : truncated_at)(in, 0);
    uint64_t bytes;
    return x != NULL && field_bytes(in, &bytes, x) && give_count(in, bytes);
}

static bool run_s2u(invocation *in) {
    const big *const x = truncated_at(in, 0);
    uint64_t bytes;
    return x != NULL && field_bytes(in, &bytes, x) &&
           (!in->rt->is_exact || field_holds(x, bytes, x->negative) ||
            refuse_argument(in, 0, "fit in n bytes")) &&
           give_answer(in, field_wrap(in->ar, in->answer, x, bytes), 0);
}

/* ---- Fields ---- */

/* Puts the first argument's field in in->answer. */
static bool take_field(invocation *in, uint64_t *width) {
    const bool keeps_sign = in->rt->is_exact && in->variant != FIELD_UNSIGNED;
    const big *const x = (keeps_sign ? truncated_at : magnitude_at)(in, 0);
    uint64_t bytes;
    if (x == NULL || !field_bytes(in, &bytes, x))
        return false;
    *width = 8 * bytes;
    return field_take(in->ar, in->answer, x, bytes);
}

static bool run_bmod(invocation *in) {
    uint64_t width;
    return give_answer(in, take_field(in, &width), 0);
}

static bool run_bnot(invocation *in) {
    uint64_t width;
    return give_answer(in, take_field(in, &width) && field_invert(in->ar, in->answer, width), 0);
}

static bool run_brev(invocation *in) {
    uint64_t width;
    return give_answer(
        in, take_field(in, &width) && field_reverse(in->ar, in->answer, in->scratch, width), 0);
}

static bool rotate(invocation *in, uint32_t direction) {
    const big *const k = magnitude_at(in, 1);
    uint64_t width;
    if (k == NULL || !take_field(in, &width))
        return false;
    const uint64_t turn = width > 0 ? mpn_mod_1(k->limbs, (mp_size_t)k->size, width) : 0;
    const uint64_t up = direction == LEFT ? turn : width - turn;
    return give_answer(in, field_rotate_left(in->ar, in->answer, in->scratch, width, up), 0);
}

static bool run_brol(invocation *in) {
    return rotate(in, LEFT);
}

static bool run_bror(invocation *in) {
    return rotate(in, RIGHT);
}

#define BMOD(w, answer)                                                                        \
    BUILTIN("bmod" #w, "x", run_bmod, "The low " #w " bits of x.", "bmod" #w "(3^50)", answer, \
            .variant = (w) / 8)
#define BNOT(w, answer)                                                                       \
    BUILTIN("bnot" #w, "x", run_bnot, "The low " #w " bits of x, inverted.", "bnot" #w "(5)", \
            answer, .variant = (w) / 8)
#define BREV(w, answer)                                                              \
    BUILTIN("brev" #w, "x", run_brev, "The low " #w " bits of x, in reverse order.", \
            "brev" #w "(1)", answer, .variant = (w) / 8)
#define BROL(w, answer)                                                                  \
    BUILTIN("brol" #w, "x, k", run_brol, "The low " #w " bits of x, rotated left by k.", \
            "brol" #w "(3, 31)", answer, .variant = (w) / 8)
#define BROR(w, answer)                                                                   \
    BUILTIN("bror" #w, "x, k", run_bror, "The low " #w " bits of x, rotated right by k.", \
            "bror" #w "(3, 1)", answer, .variant = (w) / 8)

static const builtin rows[] = {
    BUILTIN("band", "a, b", run_logic,
            "Bitwise and, at any size.{ Signs and fractions are dropped.}", "band(12, 10)", "8",
            .variant = BITS_AND),
    BUILTIN("bor", "a, b", run_logic, "Bitwise or, at any size.{ Signs and fractions are dropped.}",
            "bor(12, 10)", "14", .variant = BITS_OR),
    BUILTIN("bxor", "a, b", run_logic,
            "Bitwise exclusive or, at any size.{ Signs and fractions are dropped.}", "bxor(12, 10)",
            "6", .variant = BITS_XOR),
    BUILTIN("bshl", "a, n", run_shift, "a shifted left by n bits.", "bshl(1, 10)", "1024",
            .variant = LEFT),
    BUILTIN("bshr", "a, n", run_shift, "a shifted right by n bits.", "bshr(1025, 3)", "128",
            .variant = RIGHT),
    BUILTIN("bitlen", "x", run_bitlen, "The number of bits in x; 0 for zero.", "bitlen(255)", "8"),
    BUILTIN("popcount", "x", run_popcount, "The number of bits of x that are 1.", "popcount(11)",
            "3"),
    BUILTIN("ubytes", "x", run_bytes, "The least of 1, 2, 4, 8, 16... bytes that holds x unsigned.",
            "ubytes(256)", "2", .variant = FIELD_UNSIGNED),
    BUILTIN("sbytes", "x", run_bytes,
            "The least of 1, 2, 4, 8, 16... bytes that holds x in two's complement.", "sbytes(128)",
            "2", .variant = FIELD_SIGNED),
    BUILTIN("s2u", "x", run_s2u, "x in two's complement in sbytes(x) bytes, read as unsigned.",
            "s2u(-1)", "255", .variant = FIELD_SIGNED),
    BUILTIN("s2un", "x, n", run_s2u, "x in two's complement in n bytes, read as unsigned.",
            "s2un(-1, 4)", "4294967295"),

    BUILTIN("bmodn", "x, n", run_bmod, "The low n bytes of x.", "bmodn(2^24 + 3, 3)", "3"),
    FIELD_ROWS(BMOD, "201", "58313", "3500008393", "6048575297968530377"),

    BUILTIN("bnot", "x", run_bnot, "The low ubytes(x) bytes of x, inverted.", "bnot(5)", "250",
            .variant = FIELD_UNSIGNED),
    BUILTIN("bnotn", "x, n", run_bnot, "The low n bytes of x, inverted.", "bnotn(1, 3)",
            "16777214"),
    FIELD_ROWS(BNOT, "250", "65530", "4294967290", "18446744073709551610"),

    BUILTIN("brev", "x", run_brev, "The bits of the low ubytes(x) bytes of x, in reverse order.",
            "brev(1)", "128", .variant = FIELD_UNSIGNED),
    BUILTIN("brevn", "x, n", run_brev, "The bits of the low n bytes of x, in reverse order.",
            "brevn(1, 3)", "8388608"),
    FIELD_ROWS(BREV, "128", "32768", "2147483648", "9223372036854775808"),

    BUILTIN("brol", "x, k", run_brol, "The low ubytes(x) bytes of x, rotated left by k bits.",
            "brol(129, 1)", "3", .variant = FIELD_UNSIGNED),
    BUILTIN("broln", "x, k, n", run_brol, "The low n bytes of x, rotated left by k bits.",
            "broln(1, 23, 3)", "8388608"),
    FIELD_ROWS(BROL, "129", "32769", "2147483649", "6442450944"),

    BUILTIN("bror", "x, k", run_bror, "The low ubytes(x) bytes of x, rotated right by k bits.",
            "bror(129, 1)", "192", .variant = FIELD_UNSIGNED),
    BUILTIN("brorn", "x, k, n", run_bror, "The low n bytes of x, rotated right by k bits.",
            "brorn(1, 1, 3)", "8388608"),
    FIELD_ROWS(BROR, "129", "32769", "2147483649", "9223372036854775809"),
};

const builtin_topic topic_bits = BUILTIN_TOPIC("bits", "Bits and bytes", rows);
