/* libFuzzer's way into the compiler, the VM and the built-ins: each input is a whole session. A
 * timer plays Ctrl-C, so a timeout means work that Ctrl-C would not have stopped. */
#include "fuzzing.h"

#include "session/session.h"

#include <time.h>

enum {
    NO_MATHLIB = 1,
    GLOBAL_STACKS = 2,
    TYPED = 4,
    WARNS = 8,
    UNCLAMPED = 16,
    EXACT = 2 | 8, /* -g means nothing with -w, so that pair is free */
    GROUPED = 32,
    FIXED = 64,
    ENGINEERING = 128
};

enum { PATIENCE_NANOSECONDS = 20 * 1000 * 1000, MEMORY_LIMIT_BYTES = 32 << 20 };

static volatile sig_atomic_t cancel;

/* NOLINTNEXTLINE(bugprone-reserved-identifier): the linker's name */
uint64_t __wrap_platform_memory_limit(void) {
    return MEMORY_LIMIT_BYTES;
}

static void on_timer(int signal_number) {
    (void)signal_number;
    cancel = 1;
}

/* libFuzzer has taken SIGALRM. */
static timer_t start_timer(void) {
    timer_t timer;
    sigaction(SIGVTALRM, &(struct sigaction){.sa_handler = on_timer, .sa_flags = SA_RESTART}, NULL);
    struct sigevent event = {.sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGVTALRM};
    const struct timespec patience = {.tv_nsec = PATIENCE_NANOSECONDS};
    require(timer_create(CLOCK_MONOTONIC, &event, &timer) == 0 &&
            timer_settime(timer, 0, &(struct itimerspec){patience, patience}, NULL) == 0);
    return timer;
}

static bool no_more_input(input *in, input_purpose purpose) {
    (void)purpose;
    in->ended = true;
    return true;
}

static session_settings settings_for(uint8_t options) {
    session_settings settings = SESSION_DEFAULTS;
    settings.has_mathlib = !(options & NO_MATHLIB);
    settings.scale = settings.has_mathlib ? 20 : 0;
    settings.global_stacks = options & GLOBAL_STACKS;
    settings.is_interactive = options & TYPED;
    settings.strictness = options & WARNS ? WARN_OF_EXTENSIONS : ALLOW_EXTENSIONS;
    settings.digits = options & UNCLAMPED ? DIGITS_UNCLAMPED : DIGITS_AS_PROGRAM;
    settings.style = (num_style){.grouped = options & GROUPED,
                                 .fixed = options & FIXED,
                                 .places = 3,
                                 .notation = options & ENGINEERING ? NOTATION_ENGINEERING : 0};
    if ((options & EXACT) == EXACT) {
        settings.is_exact = true;
        settings.strictness = ALLOW_EXTENSIONS;
        settings.scale = 0;
    }
    settings.seed = "1";
    return settings;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const session_settings settings = settings_for(take_options(data, &size));
    FILE *const nowhere = fopen("/dev/null", "w");
    arith ar;
    session s;
    cancel = 0;
    require(nowhere != NULL && arith_open(&ar, "scalar", 1, &cancel) &&
            session_open(&s, &ar, &settings, nowhere) &&
            input_append(&s.standard_input, (text){(const char *)data, size}));
    ar.must_stay_interruptible = true;
    s.cancel = &cancel;
    s.standard_input.fill = no_more_input;
    s.standard_input.is_typed = settings.is_interactive;

    timer_t timer = start_timer();
    session_run(&s, &s.standard_input, false);
    timer_delete(timer);

    require(s.vm.next_frame == s.vm.frames && s.vm.next_saved == s.vm.saved);
    require(s.vm.shadowed_count == 0 && s.vm.waiting_bytes == 0);
    require(s.vm.rt.ibase >= MIN_BASE && s.vm.rt.ibase <= MAX_IBASE);
    require(s.vm.rt.obase >= MIN_BASE && s.vm.rt.scale <= NUM_MAX_SCALE);
    session_close(&s);
    builtin_release();
    arith_close(&ar);
    fclose(nowhere);
    return 0;
}
