/* Each allocation failing in turn, or bringing Ctrl-C with it. The step that failed is tried again
 * on the same numbers, which must still give the right answer and leave nothing behind. */
#include "base/memory.h"
#include "decimal/literal.h"
#include "exact/exact.h"
#include "exact/slabs.h"
#include "tests/scarcity/scarcity.h"
#include "tests/support/support.h"

#include <string.h>

/* Formulas are in reverse Polish notation. Their values are from mpmath. Each runs once for every
 * request that it makes, so those that go to the equality limit keep to square roots. */
static const struct formula {
    const char *words, *value;
} formulas[] = {
    {"1 3 / 1 6 / + 0.25 * 7 3 / -", "-2.2083333333333333333"},
    {"3 200 ^ 7 100 ^ / 2 3 / %", "0.21245498253733522563"},
    {"3 600001 ^ 2 950000 ^ /", "5.4209109115375730462e294"},
    {"1.0000001 10000000 ^", "2.7182816925449662712"},
    {"2 sqrt 8 sqrt * 27 neg 1 3 / ^ +", "1"},
    {"2e90 sqrt 42 + 3 sqrt + 2e90 sqrt - 3 sqrt -", "42"},
    {"2 sqrt 1 + 2 sqrt 1 - * 8 /", "0.125"},
    {"3 sqrt 2 + 2 3 sqrt - * asin tan", "tan: not be an odd multiple"},
    {"1 sin 2 atan + cos 1 3 / asin +", "-0.029061328988771211519"},
    {"pi 163 sqrt * exp", "262537412640768744.00"},
    {"10 200 ^ sin e neg atan2", "2.7991050170886153529"},
    {"8 4 log 10 3 log + 2 pi ^ 1 // +", "11.595903274289384604"},
    {"4.5 ! 7 3 / gamma / 3 neg zeta +", "43.970241562815497289"},
    {"2 1 bessel 1 erf + 30 deg cos acos + 2 acosh +", "2.7981609504047309315"},
    {"1e-40 cos 1 - abs 1e-80 /", "0.50000000000000000000"},
    {"1e15 exp 1e15 neg exp +", "6.7243626761305717543e434294481903251"},
};

static const struct operation {
    const char *word;
    const exact *(*constant)(exact_context *cx);
    exact_unary *unary;
    exact_binary *binary;
} operations[] = {
    {"pi", .constant = exact_pi},     {"e", .constant = exact_e},
    {"neg", .unary = exact_negate},   {"abs", .unary = exact_abs},
    {"sqrt", .unary = exact_sqrt},    {"exp", .unary = exact_exp},
    {"sin", .unary = exact_sin},      {"cos", .unary = exact_cos},
    {"tan", .unary = exact_tan},      {"asin", .unary = exact_asin},
    {"acos", .unary = exact_acos},    {"atan", .unary = exact_atan},
    {"acosh", .unary = exact_acosh},  {"deg", .unary = exact_degrees},
    {"!", .unary = exact_factorial},  {"gamma", .unary = exact_gamma},
    {"zeta", .unary = exact_zeta},    {"erf", .unary = exact_erf},
    {"+", .binary = exact_add},       {"-", .binary = exact_sub},
    {"*", .binary = exact_mul},       {"/", .binary = exact_div},
    {"//", .binary = exact_quotient}, {"%", .binary = exact_remainder},
    {"^", .binary = exact_pow},       {"log", .binary = exact_log},
    {"atan2", .binary = exact_atan2}, {"bessel", .binary = exact_bessel},
};

typedef struct machine {
    exact_context cx;
    const exact *stack[8];
    size_t depth;
} machine;

static const exact *literal(exact_context *cx, const char *word, size_t length) {
    num a = {0};
    const exact *const r =
        num_parse(cx->ar, &a, word, length, 10, DIGITS_AS_PROGRAM) ? exact_of_num(cx, &a) : NULL;
    num_free(&a);
    return r;
}

static bool run_word(machine *m, const char *word, size_t length) {
    const struct operation *o = operations;
    while (o < operations + COUNT_OF(operations) &&
           (strlen(o->word) != length || memcmp(o->word, word, length) != 0))
        o++;
    const bool is_literal = o == operations + COUNT_OF(operations);
    const size_t taken = is_literal || o->constant != NULL ? 0 : o->unary != NULL ? 1 : 2;
    const exact *const *const operands = m->stack + m->depth - taken;
    const exact *const r = is_literal   ? literal(&m->cx, word, length)
                           : taken == 0 ? o->constant(&m->cx)
                           : taken == 1 ? o->unary(&m->cx, operands[0])
                                        : o->binary(&m->cx, operands[0], operands[1]);
    if (r == NULL)
        return false;
    for (size_t i = 0; i < taken; i++)
        exact_release(m->stack[--m->depth]);
    m->stack[m->depth++] = r;
    return true;
}

static volatile sig_atomic_t cancelled;

/* Whether the fault is the one that was arranged. Then there will be no more. */
static bool recovers(const arith *ar) {
    if (ar->fault.kind == FAULT_ERROR)
        return false;
    assert_true(has_refused(&memory_ration));
    assert_int_equal(ar->fault.kind, cancelled ? FAULT_INTERRUPTED : FAULT_NO_MEMORY);
    memory_ration.stays_out = false;
    cancelled = 0;
    return true;
}

static void print_in_every_style(machine *m, num_text *out) {
    static const struct {
        uint32_t digits, base;
        num_style style;
    } ways[] = {{100, 10, {0}},
                {20, 10, {.fixed = true, .places = 3, .notation = NOTATION_ENGINEERING}},
                {20, 1000, {0}},
                {20, 10, {.leading_zero = true}}};
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        while (
            !exact_format(&m->cx, out, m->stack[0], ways[i].digits, ways[i].base, &ways[i].style) &&
            recovers(m->cx.ar))
            continue;
    }
}

/* True if the run met the failure. */
static bool try_formula(const struct formula *f, ration scarce) {
    const int64_t blocks = live_blocks;
    arith ar;
    cancelled = 0;
    assert_true(arith_open(&ar, NULL, 1, &cancelled));
    machine m = {.cx = {.ar = &ar}};
    num_text out = {0};
    memory_ration = scarce;
    bool ok = true;
    for (const char *word = f->words; ok && *word != '\0';) {
        const size_t length = strcspn(word, " ");
        if (run_word(&m, word, length))
            word += length + (word[length] == ' ');
        else
            ok = recovers(&ar);
    }
    if (ok)
        print_in_every_style(&m, &out);
    const bool met = has_refused(&memory_ration);
    memory_ration = (ration){0};
    const char *const refusal = strchr(f->value, ':');
    assert_int_equal(ok, refusal == NULL);
    if (refusal != NULL)
        assert_non_null(strstr(ar.fault.message, refusal + 1));
    else if (out.bytes == NULL || out.length != strlen(f->value) ||
             memcmp(out.bytes, f->value, out.length) != 0)
        fail_msg("%s gave %.*s", f->words, (int)out.length, out.bytes);
    mem_free(out.bytes);
    exact_close(&m.cx);
    while (m.depth > 0)
        exact_release(m.stack[--m.depth]);
    arith_close(&ar);
    assert_int_equal(live_blocks, blocks);
    return met;
}

static void try_each_request(ration scarce) {
    for (size_t i = 0; i < COUNT_OF(formulas); i++) {
        scarce.first_refused = 1;
        while (try_formula(&formulas[i], scarce))
            scarce.first_refused++;
        assert_true(scarce.first_refused > 5);
    }
}

static void every_allocation_may_fail(void **state) {
    (void)state;
    try_each_request((ration){.stays_out = true});
}

static void every_step_may_be_interrupted(void **state) {
    (void)state;
    try_each_request((ration){.cancels = &cancelled});
}

/* Of all the long balls of a pass, only those that the program can still reach are kept. */
static void a_chain_keeps_few_long_numbers(void **state) {
    (void)state;
    enum { STEPS = 1000 };
    machine m = {.cx = {.ar = &test_arith}};
    assert_true(run_word(&m, "1", 1));
    for (size_t i = 0; i < STEPS; i++)
        assert_true(run_word(&m, "pi", 2) && run_word(&m, "+", 1) && run_word(&m, "sqrt", 4));
    const int64_t blocks = live_blocks;
    num_text out = {0};
    assert_true(exact_format(&m.cx, &out, m.stack[0], 2000, 10, &(num_style){0}));
    assert_true(live_blocks - blocks < STEPS / 10);
    mem_free(out.bytes);
    exact_release(m.stack[0]);
    assert_true(live_blocks < blocks - 2 * STEPS + STEPS / 10);
    exact_close(&m.cx);
}

/* Every other cell is given back and taken again, which needs no new slab. Half of them then
 * outlive the pool. */
static void slabs_are_reused_and_freed(void **state) {
    (void)state;
    enum { COUNT = 200000 };
    static exact *cells[COUNT];
    const int64_t blocks = live_blocks;
    slab_pool pool = {0};
    for (size_t i = 0; i < COUNT; i++) {
        assert_non_null(cells[i] = slabs_take(&pool, CELL_BYTES));
        cells[i]->references = i;
    }
    for (size_t i = 0; i < COUNT; i += 2)
        slabs_give_back(cells[i]);
    memory_ration = (ration){.first_refused = 1, .stays_out = true};
    for (size_t i = 0; i < COUNT; i += 2) {
        assert_non_null(cells[i] = slabs_take(&pool, CELL_BYTES));
        cells[i]->references = i;
    }
    memory_ration = (ration){0};
    for (size_t i = 0; i < COUNT; i++) {
        if (i == COUNT / 2)
            slabs_close(&pool);
        assert_int_equal(cells[i]->references, i);
        slabs_give_back(cells[i]);
    }
    assert_int_equal(live_blocks, blocks);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_allocation_may_fail),
                                       cmocka_unit_test(every_step_may_be_interrupted),
                                       cmocka_unit_test(a_chain_keeps_few_long_numbers),
                                       cmocka_unit_test(slabs_are_reused_and_freed)};
    return cmocka_run_group_tests(tests, start_tests, end_tests);
}
