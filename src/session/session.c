#include "session/session.h"

#include "base/complain.h"
#include "runtime/arithmetic.h"
#include "runtime/padding.h"
#include "session/each.h"
#include "session/long_expression.h"
#include "session/notices.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void on_syntax_error(void *report, span at, const char *cause) {
    report_error(report, at, "%s", cause);
}

static void on_syntax_warning(void *report, span at, const char *cause) {
    report_warning(report, at, "%s", cause);
}

static bool on_extension(void *report, span at, const char *feature) {
    return report_extension(report, at, feature);
}

static bool store_seed(session *s, const char *literal_text) {
    num *const seed = &s->vm.rt.seed->number;
    const bool negative = literal_text[0] == '-';
    return num_parse(s->ar, seed, literal_text + negative, strlen(literal_text + negative), 10,
                     DIGITS_AS_PROGRAM) &&
           (!negative || num_negate(s->ar, seed, seed)) && value_adopt(&s->vm.rt, s->vm.rt.seed);
}

static input input_of(session *s, const char *name, int descriptor) {
    return (input){name, input_read, .descriptor = descriptor, .ar = s->ar, .out = &s->vm.rt.out};
}

bool session_open(session *s, arith *ar, const session_settings *settings, FILE *output) {
    *s = (session){
        .ar = ar,
        .report = {&s->text, &s->vm.rt.out, .strictness = settings->strictness},
        .program = {.source = &s->text,
                    .report = &s->report,
                    .has_mathlib = settings->has_mathlib || settings->is_exact,
                    .is_exact = settings->is_exact,
                    .keeps_seed = settings->global_stacks,
                    .notes_cuts = !settings->is_exact && style_may_pad(&settings->style)},
        .vm = {.rt = {ar, &s->report, .is_exact = settings->is_exact, .exact = {.ar = ar},
                      .scale = settings->scale, .ibase = settings->ibase, .obase = settings->obase,
                      .out = {.stream = output,
                              .line_length = settings->line_length,
                              .is_muted = settings->is_test},
                      .style = settings->style, .data = {input_byte, &s->standard_input},
                      .global_stacks = settings->global_stacks},
               .program = &s->program,
               .digits = settings->digits,
               .history_limit = -1,
               .flushes_at_once = settings->is_interactive},
        .table = settings->table,
        .is_interactive = settings->is_interactive,
        .is_test = settings->is_test,
        .has_table = settings->has_table};
    s->standard_input = input_of(s, "<stdin>", STDIN_FILENO);

    s->syntax = (parser_options){&s->report,
                                 on_syntax_error,
                                 on_syntax_warning,
                                 settings->strictness != ALLOW_EXTENSIONS ? on_extension : NULL,
                                 settings->plain_names,
                                 settings->plain_name_count,
                                 settings->is_exact,
                                 settings->has_table,
                                 &s->vm.rt.ibase};
    s->parser = parser_new(&s->text, &s->syntax);
    if (s->parser == NULL || !program_start(&s->program))
        return fault_no_memory(&ar->fault);
    s->vm.rt.seed = &s->program.seed->variable;
    s->vm.rt.last = s->program.last;
    value_set_form(&s->vm.verdict, VALUE_UNSET, 0);
    if (settings->is_exact) {
        s->vm.rt.digits = program_variable(&s->program, (text){"digits", strlen("digits")});
        if (s->vm.rt.digits == NULL)
            return fault_no_memory(&ar->fault);
        num_set_word(&s->vm.rt.digits->number, settings->significant_digits, 0);
    }
    return settings->seed == NULL || store_seed(s, settings->seed);
}

static int test_status(session *s) {
    const value *const last = &s->vm.verdict;
    int32_t sign;
    if (!value_is_numeric(last))
        fault_set(&s->ar->fault, FAULT_ERROR, "--test found no value; give it an expression");
    else if (value_compare(&s->vm.rt, &sign, last, &s->program.digits[0]))
        return sign != 0 ? EXIT_SUCCESS : EXIT_FAILURE;
    complain("%s", s->ar->fault.message);
    return EXIT_TEST_ERROR;
}

static int exit_status(session *s) {
    const runtime *const rt = &s->vm.rt;
    if (rt->is_exiting && rt->out.failure == 0)
        return rt->exit_status;
    const bool errors_count = !s->is_interactive || s->is_test || s->has_table;
    if (rt->out.failure != 0 || s->must_fail || (s->report.errors > 0 && errors_count))
        return s->is_test ? EXIT_TEST_ERROR : EXIT_FAILURE;
    return s->is_test ? test_status(s) : EXIT_SUCCESS;
}

int session_close(session *s) {
    printer *const out = &s->vm.rt.out;
    printer_flush_quietly(out);
    if (out->failure != 0)
        complain_of_write(out->failure);
    const int status = exit_status(s);
    input_free(&s->standard_input);
    vm_free(&s->vm);
    code_free(&s->unit);
    program_free(&s->program);
    parser_free(s->parser);
    source_free(&s->text);
    return status;
}

static bool is_at_prompt(const session *s, const input *in) {
    return in->is_typed || s->is_loading;
}

/* Ctrl-C drops whatever was typed or pasted ahead, and the rest of a loaded file. */
static void obey_interrupt(session *s, input *in) {
    if (s->cancel != NULL)
        *s->cancel = 0;
    parser_abandon(s->parser);
    if (is_at_prompt(s, in)) {
        input_discard(&s->standard_input);
        s->standard_input.was_interrupted = true;
    }
    s->is_over |= s->is_loading;
}

void session_give_up(session *s) {
    printer_flush_quietly(&s->vm.rt.out);
    if (s->vm.rt.out.failure == 0)
        complain("%s", s->ar->fault.message);
    s->is_over = s->must_fail = true;
}

void session_note_assumption(session *s) {
    if (s->vm.rt.exact.rested_on_limit && s->vm.flushes_at_once && isatty(STDERR_FILENO))
        report_aside(&s->report,
                     "note:", "two values agreed to over %d digits, and were taken to be equal",
                     EXACT_LIMIT_DIGITS);
    s->vm.rt.exact.rested_on_limit = false;
}

/* The definition takes effect after the statements before it on its line have run. */
static void run_unit(session *s, input *in, const node *unit) {
    const node *last = unit;
    while (last->next != NULL)
        last = last->next;
    symbol *name = NULL;
    function *const defined =
        last->kind == NODE_DEFINE ? compile_function(&s->program, &name, last) : NULL;
    const bool compiled = (last->kind != NODE_DEFINE || defined != NULL) &&
                          compile_statements(&s->program, &s->unit, unit);
    const vm_outcome outcome = compiled ? session_run_code(s, &s->unit) : VM_FAILED;
    code_clear(&s->unit);
    if (compiled && defined != NULL) {
        source_keep(&s->text);
        function_free(name->function);
        name->function = defined;
    } else {
        function_free(defined);
    }
    s->is_over = outcome == VM_HALTED;
    if (outcome != VM_DONE)
        s->program.failed_if = (value){0}; /* the unit's last `if` may not have been reached */
    if (outcome == VM_INTERRUPTED)
        obey_interrupt(s, in);
    if (outcome != VM_DONE || is_at_prompt(s, in))
        arith_trim(s->ar);
}

/* Runs the units that are complete. False if the rest of this source is not to be read. */
static bool run_ready_units(session *s, input *in) {
    while (!s->is_over && s->vm.rt.out.failure == 0 && !(s->has_table && s->report.errors > 0)) {
        const node *unit = NULL;
        const parse_outcome outcome = parser_next(s->parser, &unit);
        if (outcome == PARSE_NEEDS_LINE)
            return true;
        if (outcome == PARSE_NOT_TEXT && !in->is_typed)
            return false;
        if (outcome == PARSE_UNIT && unit != NULL) {
            if (in->before_running != NULL)
                in->before_running(in);
            if (s->is_reading_each)
                run_on_rows(s, unit);
            else
                run_unit(s, in, unit);
            session_note_assumption(s);
        } else if (outcome == PARSE_LIMITS || outcome == PARSE_WARRANTY) {
            print_notice(&s->vm.rt, outcome == PARSE_LIMITS ? NOTICE_LIMITS : NOTICE_WARRANTY);
        } else if (outcome != PARSE_UNIT) {
            s->program.open_ifs = 0;
            s->is_over = outcome == PARSE_QUIT;
        }
    }
    s->is_over = true;
    return false;
}

static bool take_line(const session *s, input *in, text *line) {
    if (parser_is_mid_unit(s->parser))
        return input_line(in, INPUT_CONTINUATION, line);
    return in->take_statement != NULL ? in->take_statement(in, line)
                                      : input_line(in, INPUT_STATEMENT, line);
}

/* False at the end of the source. */
static bool read_line(session *s, input *in) {
    text line;
    if (take_line(s, in, &line) &&
        (line.length == 0 ||
         parser_add_line(s->parser, in->name, in->lines_taken, line.bytes, line.length) ||
         fault_no_memory(&s->ar->fault))) {
        input_trim(in);
        return line.length > 0;
    }
    if (s->ar->fault.kind == FAULT_NO_MEMORY && in->is_typed)
        complain("%s", s->ar->fault.message);
    else if (s->ar->fault.kind != FAULT_INTERRUPTED)
        session_give_up(s);
    obey_interrupt(s, in);
    return !s->is_over;
}

void session_run(session *s, input *in, bool more_follows) {
    if (s->is_over)
        return;
    s->program.gives_hints = in->is_typed;
    s->vm.abridges = in->has_screen || s->is_loading;
    while (read_line(s, in))
        if (!run_ready_units(s, in))
            break;
    parser_end_file(s->parser, more_follows);
    run_ready_units(s, in);
}

static bool looks_like_program(const char *path) {
    return strpbrk(path, "+*^=(;<>") != NULL || path[strspn(path, "0123456789./-e ")] == '\0';
}

void session_run_file(session *s, const char *path, bool more_follows) {
    if (s->is_over)
        return;
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor >= 0 && descriptor <= STDERR_FILENO) {
        /* A standard stream is closed, and must stay so. */
        const int low = descriptor;
        descriptor = fcntl(low, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
        close(low);
    }
    if (descriptor < 0) {
        const bool may_be_program = errno == ENOENT && !s->is_loading && looks_like_program(path);
        fault_set(&s->ar->fault, FAULT_ERROR, "cannot open %.140s: %s%s", path, strerror(errno),
                  may_be_program ? "; to calculate it, put -e or -x before it" : "");
        session_give_up(s);
        return;
    }
    input in = input_of(s, path, descriptor);
    session_run(s, &in, more_follows);
    input_free(&in);
    close(descriptor);
}

void session_load(session *s, const char *path) {
    const bool had_to_fail = s->must_fail;
    s->is_loading = true;
    session_run_file(s, path, false);
    s->is_loading = false;
    s->program.gives_hints = true;
    s->must_fail = had_to_fail;
    s->is_over = s->vm.rt.is_exiting;
    /* A file that was cut short has left the parser in its middle. */
    parser_abandon(s->parser);
    run_ready_units(s, &s->standard_input);
}

void session_run_text(session *s, const char *name, text program_text, bool more_follows) {
    input in = input_of(s, name, -1);
    in.ended = true;
    if (input_append(&in, program_text))
        session_run(s, &in, more_follows);
    else
        session_give_up(s);
    input_free(&in);
}
