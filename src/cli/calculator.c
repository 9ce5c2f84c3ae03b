/* dotbc with no command word: files, expressions and standard input. */
#include "cli/calculator.h"

#include "base/complain.h"
#include "session/notices.h"

#include <string.h>
#include <unistd.h>

/* The only thing that a handler may touch. */
static volatile sig_atomic_t *interrupt_flag;

static void on_interrupt(int signal_number) {
    (void)signal_number;
    *interrupt_flag = 1;
}

static void catch_interrupts(session *s, volatile sig_atomic_t *cancel) {
    s->cancel = interrupt_flag = cancel;
    s->ar->must_stay_interruptible = true;
    const struct sigaction action = {.sa_handler = on_interrupt, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, NULL);
}

static bool reads_standard_input(const options *o) {
    for (size_t i = 0; i < o->source_count; i++)
        if (o->sources[i].kind == SOURCE_STANDARD_INPUT)
            return true;
    return false;
}

static void run_sources(session *s, const options *o) {
    for (size_t i = 0; i < o->assignment_count; i++)
        session_set(s, o->assignments[i]);
    for (size_t i = 0; i < o->source_count; i++) {
        const char *const argument = o->sources[i].argument;
        /* A file's open brace must not swallow what is typed. */
        const bool more_follows =
            i + 1 < o->source_count && o->sources[i + 1].kind != SOURCE_EACH &&
            !(o->sources[i + 1].kind == SOURCE_STANDARD_INPUT && s->standard_input.is_typed);
        if (o->sources[i].kind == SOURCE_FILE)
            session_run_file(s, argument, more_follows);
        else if (o->sources[i].kind == SOURCE_EXPRESSION)
            session_run_text(s, "<expression>", (text){argument, strlen(argument)}, more_follows);
        else if (o->sources[i].kind == SOURCE_EACH)
            session_run_each(s, argument);
        else
            session_run(s, &s->standard_input, more_follows);
    }
}

int run_calculator(arith *ar, options *o, volatile sig_atomic_t *cancel) {
    static char output_buffer[1 << 15], message_buffer[1 << 10];
    setvbuf(stdout, output_buffer, _IOFBF, sizeof output_buffer);
    setvbuf(stderr, message_buffer, _IOLBF, sizeof message_buffer);

    const bool is_watched = isatty(STDOUT_FILENO), takes_input = reads_standard_input(o);
    const bool is_typed = is_watched && takes_input && isatty(STDIN_FILENO);
    o->session.is_interactive |= is_typed;

    session s;
    if (!session_open(&s, ar, &o->session, stdout)) {
        complain("%s", ar->fault.message);
        s.is_over = s.must_fail = true;
    }
    s.vm.flushes_at_once |= is_watched;
    if (o->session.is_interactive && !o->interrupt_exits)
        catch_interrupts(&s, cancel);
    if (o->session.is_interactive && takes_input && !o->is_quiet)
        print_notice(&s.vm.rt, !is_typed             ? NOTICE_BANNER
                               : o->session.is_exact ? NOTICE_EXACT_BANNER
                                                     : NOTICE_PROMPT_BANNER);

    prompt p;
    if (is_typed)
        prompt_attach(&p, &s, &o->prompt);
    run_sources(&s, o);
    if (is_typed)
        prompt_detach(&p);
    builtin_release();
    return session_close(&s);
}
