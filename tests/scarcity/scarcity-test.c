/* Whole sessions, with each allocation failed in turn, and with threads that cannot start. */
#include "scarcity.h"

#include "session/session.h"
#include "tests/support/support.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* What a person has built up at the prompt. The programs shadow these names and never set them. */
static const char BUILD_UP[] = "x = 3^200; y = 1.5; t = \"kept\"; a[7] = x; a[100000] = t\n"
                               "define kept(n) { return n + x % 1000 }\n";
static const char TAKE_STOCK[] = "ibase = 0xa; obase = 0xa; if (scale) scale = 0\n"
                                 "x == 3^200; y; t; a[7] == x; a[100000]; kept(1); a[0]\n";
static const char STOCK[] = "1\n1.5\nkept\n1\nkept\n2\n0\n";

typedef struct trial {
    const char *name; /* of a file in programs/ */
    bool has_errors, global_stacks, is_exact;
    char program[1 << 11];
} trial;

static trial trials[] = {
    {.name = "operators"},
    {.name = "bases"},
    {.name = "statements"},
    {.name = "functions"},
    {.name = "arrays"},
    {.name = "strings-and-data"},
    {.name = "library"},
    {.name = "nesting"},
    {.name = "long-numbers"},
    {.name = "errors", .has_errors = true},
    {.name = "global-stacks", .global_stacks = true},
    {.name = "sharing"},
    {.name = "exact", .is_exact = true},
};

static void load_program(trial *t) {
    char path[PATH_MAX];
    const char *const root = getenv("SRCDIR");
    snprintf(path, sizeof path, "%s/tests/scarcity/programs/%s.bc", root ? root : ".", t->name);
    FILE *const file = fopen(path, "r");
    assert_non_null(file);
    assert_in_range(fread(t->program, 1, sizeof t->program, file), 1, sizeof t->program - 1);
    fclose(file);
}

/* ---- A session whose output and messages are kept ---- */

typedef struct run {
    arith ar;
    session s;
    FILE *out, *messages;
    char *output, said[1 << 14];
    size_t length;
    int real_stderr, status;
} run;

static void start_listening(run *r) {
    r->out = open_memstream(&r->output, &r->length);
    r->messages = tmpfile();
    assert_true(r->out != NULL && r->messages != NULL);
    r->real_stderr = dup(STDERR_FILENO);
    dup2(fileno(r->messages), STDERR_FILENO);
}

static void stop_listening(run *r) {
    dup2(r->real_stderr, STDERR_FILENO);
    close(r->real_stderr);
    rewind(r->messages);
    r->said[fread(r->said, 1, sizeof r->said - 1, r->messages)] = '\0';
    fclose(r->messages);
    fclose(r->out);
}

static session_settings settings_for(const trial *t, bool is_typed) {
    session_settings settings = SESSION_DEFAULTS;
    settings.has_mathlib = true;
    settings.global_stacks = t->global_stacks;
    settings.is_exact = t->is_exact;
    settings.is_interactive = is_typed;
    settings.seed = "123456789012345678901234567890123456789012345";
    return settings;
}

/* Gives the supplier's text, and then the end of input. */
static bool fill_once(input *in, input_purpose purpose) {
    (void)purpose;
    const char *const rest = in->supplier;
    in->supplier = NULL;
    in->ended = rest == NULL;
    return in->ended || input_append(in, (text){rest, strlen(rest)});
}

/* Returns where in the output the answers start. */
static size_t enter(run *r, const char *lines) {
    fflush(r->out);
    const size_t start = r->length;
    input *const in = &r->s.standard_input;
    in->fill = fill_once;
    in->supplier = (char *)lines;
    in->is_typed = r->s.is_interactive;
    in->ended = false;
    session_run(&r->s, in, false);
    return start;
}

static void run_script(run *r, const trial *t, uint32_t threads) {
    const session_settings settings = settings_for(t, false);
    start_listening(r);
    r->status = EXIT_FAILURE;
    bool is_open = arith_open(&r->ar, NULL, threads, NULL);
    if (is_open) {
        is_open = session_open(&r->s, &r->ar, &settings, r->out);
        if (is_open) {
            session_run_text(&r->s, "before", (text){BUILD_UP, strlen(BUILD_UP)}, true);
            enter(r, t->program);
        }
        r->status = session_close(&r->s) | !is_open;
    }
    if (!is_open)
        fputs(r->ar.fault.message, stderr);
    arith_close(&r->ar);
    stop_listening(r);
}

static bool has_output(const run *r, size_t start, const char *expected, size_t length) {
    return r->length - start == length && memcmp(r->output + start, expected, length) == 0;
}

static void run_unhindered(run *r, const trial *t, uint32_t threads) {
    memory_ration = thread_ration = (ration){0};
    live_blocks = 0;
    run_script(r, t, threads);
    if (r->status != t->has_errors || r->length == 0 || live_blocks != 0)
        fail_msg("status %d, %d blocks left:\n%s", r->status, (int32_t)live_blocks, r->said);
}

static void require(bool holds, const char *what, const run *r, const ration *given) {
    if (!holds)
        fail_msg("%s, with request %d%s refused:\n%s\n%.2000s", what, (int32_t)given->first_refused,
                 given->stays_out ? " and all later" : "", r->said, r->output);
}

/* ---- The tests ---- */

/* A failed allocation is either reported or makes no difference. */
static void fail_in_script(const trial *t, const run *usual, uint32_t threads, ration given) {
    run r;
    memory_ration = given;
    run_script(&r, t, threads);
    require(live_blocks == 0, "a leak", &r, &given);
    if (strstr(r.said, "out of memory") != NULL)
        require(r.status == EXIT_FAILURE, "success", &r, &given);
    else
        require(r.status == usual->status && strcmp(r.said, usual->said) == 0 &&
                    has_output(&r, 0, usual->output, usual->length),
                "an unexplained difference", &r, &given);
    free(r.output);
}

/* Earlier state survives, and the same lines work when typed again. False if the program made
 * too few requests to be refused. */
static bool fail_at_prompt(const trial *t, const run *usual, ration given) {
    const session_settings settings = settings_for(t, true);
    run r;
    memory_ration = (ration){0};
    start_listening(&r);
    assert_true(arith_open(&r.ar, NULL, 1, NULL) && session_open(&r.s, &r.ar, &settings, r.out));
    enter(&r, BUILD_UP);
    memory_ration = given;
    enter(&r, t->program);
    const bool was_refused = has_refused(&memory_ration);
    memory_ration = (ration){0};

    r.s.vm.rt.out.column = 0;
    const size_t stock = enter(&r, TAKE_STOCK);
    const bool is_intact = has_output(&r, stock, STOCK, strlen(STOCK));
    const size_t again = enter(&r, t->program);
    r.status = session_close(&r.s);
    arith_close(&r.ar);
    stop_listening(&r);
    require(is_intact, "lost state", &r, &given);
    require(has_output(&r, again, usual->output, usual->length), "no recovery", &r, &given);
    require(r.status == EXIT_SUCCESS && live_blocks == 0, "a failure or a leak", &r, &given);
    free(r.output);
    return was_refused;
}

static void each_allocation_fails(void **state) {
    trial *const t = *state;
    load_program(t);
    run usual;
    run_unhindered(&usual, t, 1);
    const uint64_t requests = memory_ration.requests;
    for (size_t stays_out = 0; stays_out < 2; stays_out++) {
        uint64_t when;
        for (when = 1; when <= requests; when++)
            fail_in_script(t, &usual, 1, (ration){.first_refused = when, .stays_out = stays_out});
        for (when = 1;
             fail_at_prompt(t, &usual, (ration){.first_refused = when, .stays_out = stays_out});)
            when++;
        assert_true(when > 1);
    }
    free(usual.output);
}

static void threads_are_scarce(void **state) {
    (void)state;
    enum { THREADS = 4 };
    static const trial t = {.program = "p = 7^1500000; q = p * (p + 1); q % (10^30 + 57)\n"};
    run usual, r;
    run_unhindered(&usual, &t, THREADS);
    const uint64_t requests = memory_ration.requests;
    assert_true(thread_ration.requests > 0);
    for (uint64_t when = 1; when < THREADS; when++) {
        thread_ration = (ration){.first_refused = when, .stays_out = true};
        run_script(&r, &t, THREADS);
        require(r.status == EXIT_SUCCESS && has_output(&r, 0, usual.output, usual.length) &&
                    live_blocks == 0,
                "a difference", &r, &thread_ration);
        free(r.output);
    }
    thread_ration = (ration){0};
    for (size_t i = rounds(8); i > 0; i--)
        fail_in_script(
            &t, &usual, THREADS,
            (ration){.first_refused = requests - random_below(requests / 2), .stays_out = false});
    free(usual.output);
}

int main(void) {
    struct CMUnitTest tests[1 + COUNT_OF(trials)] = {cmocka_unit_test(threads_are_scarce)};
    for (size_t i = 0; i < COUNT_OF(trials); i++)
        tests[i + 1] =
            (struct CMUnitTest){trials[i].name, each_allocation_fails, .initial_state = &trials[i]};
    const int failures = cmocka_run_group_tests(tests, start_tests, end_tests);
    builtin_release();
    return failures;
}
