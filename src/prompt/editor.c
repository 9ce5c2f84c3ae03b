#include "prompt/editor.h"

#include "prompt/complete.h"

#include <errno.h>
#include <readline/readline.h>
#include <sys/select.h>
#include <unistd.h>

/* Readline's callbacks take no context. */
static char *entered;
static bool has_entered;
static volatile sig_atomic_t was_resized;

static void on_line(char *line) {
    entered = line;
    has_entered = true;
    rl_callback_handler_remove();
}

static void on_resize(int signal_number) {
    (void)signal_number;
    was_resized = 1;
}

void editor_start(const program *names) {
    rl_readline_name = "dotbc";
    /* Ctrl-Z and fatal signals must restore the terminal while we wait, too. */
    rl_persistent_signal_handlers = 1;
    rl_catch_sigwinch = 0;
    const struct sigaction action = {.sa_handler = on_resize, .sa_flags = SA_RESTART};
    sigaction(SIGWINCH, &action, NULL);
    complete_from(names);
}

/* Signals are held from the checks until the wait has begun, so none is missed. */
static bool await_key(const arith *ar) {
    sigset_t all, usual;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &usual);
    fd_set keys;
    FD_ZERO(&keys);
    FD_SET(STDIN_FILENO, &keys);
    const bool is_ready =
        !*ar->cancel && !was_resized && !rl_pending_signal() &&
        (pselect(STDIN_FILENO + 1, &keys, NULL, NULL, NULL, &usual) >= 0 || errno != EINTR);
    pthread_sigmask(SIG_SETMASK, &usual, NULL);
    return is_ready;
}

static void drop_line(void) {
    rl_free_line_state();
    rl_callback_sigcleanup();
    rl_replace_line("", 0);
    rl_callback_handler_remove();
    rl_crlf();
    fflush(rl_outstream);
}

bool editor_read(arith *ar, const char *prompt_text, char **line) {
    has_entered = false;
    if (was_resized)
        rl_reset_screen_size();
    was_resized = 0;
    rl_callback_handler_install(prompt_text, on_line);
    while (!has_entered) {
        if (await_key(ar))
            rl_callback_read_char();
        rl_check_signals();
        if (!has_entered && !arith_poll(ar)) {
            drop_line();
            return false;
        }
        if (was_resized && !has_entered) {
            was_resized = 0;
            rl_resize_terminal();
        }
    }
    *line = entered;
    return true;
}
