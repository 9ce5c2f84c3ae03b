#include "cli/prompt/editor.h"

#include "cli/prompt/complete.h"

#include <readline/readline.h>

/* Readline's callbacks take no context. */
static char *entered;
static bool has_entered;
static volatile sig_atomic_t was_resized, was_resumed;

static void on_line(char *line) {
    entered = line;
    has_entered = true;
    rl_callback_handler_remove();
}

static void on_signal(int signal_number) {
    *(signal_number == SIGWINCH ? &was_resized : &was_resumed) = 1;
}

/* Once it has met the end of input, readline 8.2 would add a newline to this and every later line.
 */
static void restore_terminal(void) {
#if RL_READLINE_VERSION >= 0x0802
    rl_eof_found = 0;
#endif
    rl_deprep_terminal();
}

void editor_start(const program *names) {
    rl_readline_name = "dotbc";
    /* Ctrl-Z and fatal signals must restore the terminal while we wait, too. */
    rl_persistent_signal_handlers = 1;
    rl_catch_sigwinch = 0;
    rl_deprep_term_function = restore_terminal;
    const struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
    sigaction(SIGWINCH, &action, NULL);
    sigaction(SIGCONT, &action, NULL);
    /* Readline would echo ^C over the text at the cursor. */
    rl_variable_bind("echo-control-characters", "off");
    complete_from(names);
}

static bool has_news(void) {
    return was_resized || was_resumed || rl_pending_signal() != 0;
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

/* What was typed stays on the screen, so the cursor first goes past it. */
static void drop_line(void) {
    rl_free_line_state();
    rl_callback_sigcleanup();
    rl_point = rl_end;
    rl_clear_message();
    fputs("^C", rl_outstream);
    rl_replace_line("", 0);
    rl_callback_handler_remove();
    rl_crlf();
    fflush(rl_outstream);
}

bool editor_read(input *in, const char *prompt_text, char **line) {
    if (was_resized || was_resumed) {
        was_resized = was_resumed = 0;
        rl_reset_screen_size();
    }
    has_entered = false;
    rl_callback_handler_install(prompt_text, on_line);
    while (!has_entered) {
        redraw();
        if (input_await(in, has_news))
            rl_callback_read_char();
        rl_check_signals();
        if (!has_entered && !arith_poll(in->ar)) {
            drop_line();
            return false;
        }
    }
    *line = entered;
    return true;
}
