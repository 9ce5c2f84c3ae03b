/* The table reader, whatever the sizes of its reads, and with each allocation failing in turn. */
#include "table/table.h"

#include "base/memory.h"
#include "decimal/format.h"
#include "tests/scarcity/scarcity.h"
#include "tests/support/support.h"

#include <stdio.h>
#include <string.h>

#define TEXT(literal) \
    { (literal), sizeof(literal) - 1 }

typedef struct example {
    const char *input;
    const char *rows; /* `LINE:[text]number` for each, or `!` at a failure */
} example;

static const table_field fields[] = {{.name = TEXT("item")}, {.name = TEXT("unit_price")}};

static const example examples[] = {
    {"item,Unit Price\ndesk,1.50\nlamp,-2", "2:[desk]1.50 3:[lamp]-2 "},
    {"\uFEFFOrders;;\r\n\r\nUnit Price;item\r\n;\r\n1e2;a,b\r\n0x10\r\n", "5:[a,b]100 6:[]16 "},
    {"item\tunit_price\r\"a\r\"\"b\"\"\r\"\t\"1,234.5\"\rc\t\r", "2:[a\r\"b\"\r]1234.5 5:[c] "},
    {"\"item\",\"Unit\r\nPrice\"\r\n\"\"\"\r\n\"\"\",\"1\n\"\r\nb,2", "3:[\"\r\n\"]1 6:[b]2 "},
    {"item unit_price\n\"a b\" 1_000000000000000000000000000000000000000000 x\n\"c 2\n",
     "2:[a b]1000000000000000000000000000000000000000000 3:[\"c]2 "},
    {"item,unit_price\na,1\n\"b,2\nc,3\n", "2:[a]1 !"},
    {"item,unit_price\na,1\n\"b,2\n\"c\",3\n", "2:[a]1 !"},
    {"item,unit_price\na,1,2\n", "!"},
    {"item,price\na,1\n", "!"},
};

typedef struct stream {
    const char *rest;
    size_t piece;
} stream;

static bool read_piece(void *context, char *bytes, size_t room, size_t *count) {
    stream *const s = context;
    assert_true(room >= s->piece);
    *count = strnlen(s->rest, s->piece);
    memcpy(bytes, s->rest, *count);
    s->rest += *count;
    return true;
}

static bool describe_row(arith *ar, FILE *out, table *t) {
    num price = {0};
    num_text digits = {0};
    datum_kind kind;
    const bool ok = table_number(t, 1, &price, &kind) &&
                    (kind != DATUM_NUMBER || num_format(ar, &digits, &price, 10, &(num_style){0}));
    const text item = table_text(t, 0);
    if (ok)
        fprintf(out, "%zu:[%.*s]%.*s ", table_line(t), (int)item.length, item.bytes,
                (int)digits.length, kind == DATUM_NUMBER ? digits.bytes : "");
    num_free(&price);
    mem_free(digits.bytes);
    return ok;
}

/* Checks the example, unless memory runs out, which is what it returns. */
static bool runs_out(const example *e, size_t piece) {
    char rows[256] = "";
    FILE *const out = fmemopen(rows, sizeof rows, "w");
    assert_non_null(out);
    arith *const ar = &test_arith;
    ar->fault.kind = FAULT_NONE;
    stream s = {e->input, piece};
    table *const t = table_open(ar, &(table_source){"test", read_piece, NULL, &s},
                                &(table_options){0}, fields, COUNT_OF(fields));
    bool ok = t != NULL, has_row = true;
    while (ok && has_row)
        ok = table_next(t, &has_row) && (!has_row || describe_row(ar, out, t));
    fputs(ok ? "" : "!", out);
    fclose(out);
    table_close(t);
    if (ar->fault.kind != FAULT_NO_MEMORY)
        assert_string_equal(rows, e->rows);
    return ar->fault.kind == FAULT_NO_MEMORY;
}

static void rows_do_not_depend_on_where_reads_end(void **state) {
    (void)state;
    for (const example *e = examples; e < examples + COUNT_OF(examples); e++)
        for (size_t piece = 1; piece <= strlen(e->input); piece++)
            assert_false(runs_out(e, piece));
}

static void every_failed_allocation_is_survived(void **state) {
    (void)state;
    for (const example *e = examples; e < examples + COUNT_OF(examples); e++) {
        assert_false(runs_out(e, 7)); /* fills the arith's caches */
        const int64_t blocks = live_blocks;
        uint64_t when = 0;
        do {
            memory_ration = (ration){.first_refused = ++when};
            runs_out(e, 7);
            assert_int_equal(live_blocks, blocks);
        } while (has_refused(&memory_ration));
        memory_ration = (ration){0};
        assert_true(when > 3);
    }
}

/* ---- Numbers as data ---- */

/* The number, or `?` if it is ambiguous, `-` if it is text and nothing if it is empty. */
static void check_datum(const char *datum, datum_marks marks, const char *expected) {
    static const char *const kinds[] = {
        [DATUM_EMPTY] = "", [DATUM_AMBIGUOUS] = "?", [DATUM_TEXT] = "-"};
    const text bytes = {datum, strlen(datum)};
    num n = {0};
    num_text digits = {0};
    datum_kind kind;
    char found[200];
    assert_true(datum_read(&test_arith, &n, &kind, bytes, marks));
    assert_int_equal(kind, datum_kind_of(bytes, marks));
    assert_true(num_format(&test_arith, &digits, &n, 10, &(num_style){0}));
    snprintf(found, sizeof found, "%.*s", (int)digits.length, digits.bytes);
    if (strcmp(kind == DATUM_NUMBER ? found : kinds[kind], expected) != 0)
        fail_msg("'%s' with marks %d is not '%s'", datum, (int)marks, expected);
    num_free(&n);
    mem_free(digits.bytes);
}

static void numbers_are_read_exactly(void **state) {
    (void)state;
    static const char *const cases[][2] = {{" +5\t", "5"},
                                           {"-.50", "-.50"},
                                           {"5.", "5"},
                                           {"007", "7"},
                                           {"2.5E-01", ".25"},
                                           {"-1e+3", "-1000"},
                                           {"1.E2", "100"},
                                           {"-0xFf", "-255"},
                                           {"0X1e5", "485"},
                                           {"0o17", "15"},
                                           {"0B1_01", "5"},
                                           {"1_0.0_1", "10.01"},
                                           {"-0", "0"},
                                           {"12\r\n", "12"},
                                           {" ", ""},
                                           {"", ""},
                                           {"999999999999999999", "999999999999999999"},
                                           {"-9999999999999999999", "-9999999999999999999"}};
    static const char *const texts[] = {
        "-",   ".",     "+.",  "e5",  "1e",   "1e+",  "1e1.5", "--1",     "- 1",   "1-",
        "1 2", "1.2.3", "_1",  "1_",  "1__0", "1_.5", "0x",    "0x_1",    "0x1.8", "0b2",
        "0o8", "ff",    "NaN", "inf", "1;2",  "5%",   "$5",    "\u22125", "1\\\n2"};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        check_datum(cases[i][0], MARKS_NO_COMMAS, cases[i][1]);
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        for (uint32_t marks = MARKS_UNSETTLED; marks <= MARKS_NO_COMMAS; marks++)
            check_datum(texts[i], (datum_marks)marks, "-");
}

static void commas_and_points_are_never_guessed_at(void **state) {
    (void)state;
    /* A datum, and then what it is with each of the datum_marks. */
    static const char *const cases[][5] = {
        {"1,234.50", "1234.50", "1234.50", "-", "-"},
        {"-1,234,567", "-1234567", "-1234567", "-", "-"},
        {"1,234", "?", "1234", "1.234", "-"},
        {"1249,95", "?", "-", "1249.95", "-"},
        {"0,123", "?", "-", ".123", "-"},
        {"1.234,50", "?", "-", "1234.50", "-"},
        {"1,5E+03", "?", "-", "1500", "-"},
        {"1.234", "1.234", "1.234", "1234", "1.234"},
        {"1.5", "1.5", "1.5", "-", "1.5"},
        {"0.125", ".125", ".125", "-", ".125"},
        {"1.234.567", "-", "-", "1234567", "-"},
        {"1,23.5", "-", "-", "-", "-"},
        {"1234,567.5", "-", "-", "-", "-"},
        {"5,", "-", "-", "-", "-"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        for (uint32_t marks = MARKS_UNSETTLED; marks <= MARKS_NO_COMMAS; marks++)
            check_datum(cases[i][0], (datum_marks)marks, cases[i][1 + marks]);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(rows_do_not_depend_on_where_reads_end),
                                       cmocka_unit_test(every_failed_allocation_is_survived),
                                       cmocka_unit_test(numbers_are_read_exactly),
                                       cmocka_unit_test(commas_and_points_are_never_guessed_at)};
    return cmocka_run_group_tests(tests, start_tests, end_tests);
}
