/* readline() gives exactly one line for each call, which its callback interface does not. It gets
 * its keys from us, and is made to return early by being told that reading has failed. */
#include "cli/prompt/editor.h"

#include "cli/prompt/complete.h"

#include <errno.h>
#include <readline/readline.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const int fatal_signals[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM};

/* Readline's callbacks take no context. */
static input *keyboard;
static edit_outcome outcome;
static volatile sig_atomic_t was_resized, was_resumed, fatal_signal;

static void on_signal(int signal_number) {
    if (signal_number == SIGWINCH)
        was_resized = 1;
    else if (signal_number == SIGCONT)
        was_resumed = 1;
    else
        fatal_signal = signal_number;
}

static void handle(int signal_number, void (*handler)(int)) {
    const struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
    sigaction(signal_number, &action, NULL);
}

/* A signal that is handled, or ignored as under nohup, stays so. */
static void replace_fatal_handlers(void (*old)(int), void (*handler)(int)) {
    for (size_t i = 0; i < sizeof fatal_signals / sizeof *fatal_signals; i++) {
        struct sigaction present;
        if (sigaction(fatal_signals[i], NULL, &present) == 0 && present.sa_handler == old)
            handle(fatal_signals[i], handler);
    }
}

void editor_put_off_fatal_signals(void) {
    replace_fatal_handlers(SIG_DFL, on_signal);
}

void editor_allow_fatal_signals(void) {
    replace_fatal_handlers(on_signal, SIG_DFL);
    if (fatal_signal != 0)
        raise(fatal_signal);
}

static bool has_news(void) {
    return was_resized || was_resumed || fatal_signal != 0 || rl_pending_signal() != 0;
}

/* While we were stopped, the shell wrote over the line and heard of any change of size. */
static void redraw(void) {
    if (was_resumed) {
        was_resumed = was_resized = 0;
        rl_reset_screen_size();
        rl_forced_update_display();
    } else if (was_resized) {
        was_resized = 0;
        rl_resize_terminal();
    }
}

/* Readline 8.2 reads past its buffer if a bracketed paste lacks its end. */
static int fail_or_end_paste(void) {
    static const char start[] = "\033[200~", end[] = "\033[201~";
    static size_t given;
    const size_t length = sizeof start - 1;
    const bool is_in_paste = RL_ISSTATE(RL_STATE_MOREINPUT) &&
                             rl_key_sequence_length == (int)length &&
                             memcmp(rl_executing_keyseq, start, length) == 0;
    return is_in_paste ? end[given++ % length] : READERR;
}

/* Once it has failed it goes on failing, so readline leaves a search or a key sequence too. */
static int next_key(FILE *stream) {
    (void)stream;
    while (outcome == EDIT_ENTERED) {
        rl_check_signals();
        redraw();
        if (fatal_signal != 0) {
            outcome = EDIT_CUT_OFF;
        } else if (!arith_poll(keyboard->ar)) {
            outcome = EDIT_CANCELLED;
        } else if (input_await(keyboard, has_news)) {
            uint8_t key;
            const ssize_t count = read(keyboard->descriptor, &key, 1);
            if (count == 1)
                return key;
            if (count == 0 || (errno != EINTR && errno != EAGAIN))
                outcome = EDIT_CUT_OFF;
        }
    }
    return fail_or_end_paste();
}

/* Ctrl-C drops the later lines of a macro, like anything else that was typed ahead. */
static int before_first_key(void) {
    if (keyboard->was_interrupted)
        rl_free_line_state();
    keyboard->was_interrupted = false;
    return 0;
}

static void restore_terminal(void) {
    if (outcome == EDIT_CANCELLED) {
        /* What was typed stays on the screen, so the cursor first goes past it. */
        rl_point = rl_end;
        rl_clear_message();
        fputs("^C", rl_outstream);
        rl_crlf();
    }
#if RL_READLINE_VERSION >= 0x0802
    rl_eof_found = 0; /* or it would add a newline to this and every later line */
#endif
    rl_deprep_terminal();
    fflush(rl_outstream);
}

void editor_start(const program *names) {
    rl_readline_name = "dotbc";
    rl_catch_sigwinch = 0;
    rl_getc_function = next_key;
    rl_pre_input_hook = before_first_key;
    rl_deprep_term_function = restore_terminal;
    handle(SIGWINCH, on_signal);
    handle(SIGCONT, on_signal);
    /* Readline would echo ^C over the text at the cursor. */
    rl_variable_bind("echo-control-characters", "off");
    complete_from(names);
}

edit_outcome editor_read(input *in, const char *prompt_text, char **line) {
    if (was_resized || was_resumed) {
        was_resized = was_resumed = 0;
        rl_reset_screen_size();
    }
    keyboard = in;
    outcome = EDIT_ENTERED;
    *line = readline(prompt_text);
    if (outcome == EDIT_ENTERED)
        return *line != NULL ? EDIT_ENTERED : EDIT_ENDED;
    free(*line);
    *line = outcome == EDIT_CUT_OFF && rl_end > 0 ? strndup(rl_line_buffer, (size_t)rl_end) : NULL;
    return outcome;
}
