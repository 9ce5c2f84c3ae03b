/* The host in libdot-gmp.so, which knows nothing of the program around it. That program's signal
 * handlers may call GMP, or jump out of a call. So a long product runs in a shelter from signals.
 * A short one, for which those system calls would be dear, runs on an arena that we can afford to
 * lose. */
#include "libdot-gmp/arena.h"
#include "libdot-gmp/settings.h"
#include "libdot-gmp/shelter.h"
#include "libdot-gmp/stack.h"
#include "libdot/context.h"

enum {
    ARENAS = 8,            /* so a thread can lose this many, and then shelters every product */
    SHELTERED_LIMBS = 160, /* in both operands: the least for which libdot wins even so */
    KEPT_LIMBS = 1 << 19,  /* the scratch of a longer product goes back at once */
};

typedef struct thread_state {
    dot_gmp_arena *arenas[ARENAS];
    bool is_taken[ARENAS]; /* for ever, if a handler jumped out */
    dot_ctx *ctx;          /* for sheltered products; NULL during one */
} thread_state;

static __attribute__((tls_model("initial-exec"))) _Thread_local thread_state this_thread;
static pthread_key_t thread_key;
static dot_gmp_settings settings;
static bool has_started;

/* ---- The process and its threads ---- */

static void end_thread(void *state) {
    (void)state;
    dot_gmp_shelter shelter;
    dot_gmp_enter_shelter(&shelter);
    for (size_t i = 0; i < ARENAS; i++)
        dot_gmp_arena_free(this_thread.arenas[i]);
    dot_ctx_free(this_thread.ctx);
    this_thread = (thread_state){0};
    dot_gmp_leave_shelter(&shelter);
}

static bool arrange_end_of_thread(void) {
    return pthread_setspecific(thread_key, &this_thread) == 0;
}

/* The context's threads did not come along. The next long product makes a new one. */
static void after_fork(void) {
    if (this_thread.ctx != NULL && dot_ctx_threads(this_thread.ctx) > 1) {
        dot_ctx_set_threads(this_thread.ctx, 1);
        dot_ctx_free(this_thread.ctx);
        this_thread.ctx = NULL;
    }
}

static void start(void) {
    if (pthread_key_create(&thread_key, end_thread) == 0 &&
        pthread_atfork(NULL, NULL, after_fork) == 0)
        settings = dot_gmp_read_settings();
    __atomic_store_n(&has_started, true, __ATOMIC_RELEASE);
}

static __attribute__((noinline)) void start_once(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    dot_gmp_shelter shelter;
    dot_gmp_enter_shelter(&shelter);
    pthread_once(&once, start);
    dot_gmp_leave_shelter(&shelter);
}

const dot_ctx *dot_gmp_engine(void) {
    if (!__atomic_load_n(&has_started, __ATOMIC_ACQUIRE))
        start_once();
    return settings.engine;
}

/* ---- Short products ---- */

static __attribute__((noinline)) void make_arena(size_t i) {
    dot_gmp_shelter shelter;
    dot_gmp_enter_shelter(&shelter);
    if (arrange_end_of_thread())
        this_thread.arenas[i] = dot_gmp_arena_new(dot_ctx_engine(settings.engine));
    dot_gmp_leave_shelter(&shelter);
}

static bool run_on_arena(const dot_gmp_product *p) {
    for (size_t i = 0; i < ARENAS; i++) {
        if (__atomic_exchange_n(&this_thread.is_taken[i], true, __ATOMIC_ACQUIRE))
            continue;
        if (this_thread.arenas[i] == NULL)
            make_arena(i);
        const bool ok =
            this_thread.arenas[i] != NULL && dot_gmp_arena_multiply(this_thread.arenas[i], p);
        __atomic_store_n(&this_thread.is_taken[i], false, __ATOMIC_RELEASE);
        return ok;
    }
    return false;
}

/* ---- Long products ---- */

static dot_ctx *take_context(void) {
    dot_ctx *ctx = this_thread.ctx;
    this_thread.ctx = NULL;
    if (ctx == NULL && arrange_end_of_thread() &&
        dot_ctx_new(&ctx, dot_ctx_engine(settings.engine), NULL) == DOT_OK)
        dot_ctx_set_threads(ctx, settings.threads);
    return ctx;
}

static __attribute__((noinline)) bool run_sheltered(const dot_gmp_product *p) {
    dot_gmp_shelter shelter;
    dot_gmp_enter_shelter(&shelter);
    dot_ctx *ctx = take_context();
    const bool ok = ctx != NULL && dot_gmp_multiply(ctx, &dot_system_allocator, p);
    if (ok) {
        if (settings.is_memory_limited || p->rn > KEPT_LIMBS)
            dot_ctx_trim(ctx);
        this_thread.ctx = ctx;
    } else {
        dot_ctx_free(ctx); /* GMP will need the room. */
    }
    dot_gmp_leave_shelter(&shelter);
    return ok;
}

/* ---- Either ---- */

/* libdot computes in floating point, and GMP's products do not. The host must see no trap and no
 * new flag. <fenv.h> would also save the x87 unit, which takes as long as a short product. */
#ifdef __x86_64__
static uint32_t hold_floating_point(void) {
    enum { TRAPS_MASKED = 0x1F80 };
    const uint32_t held = __builtin_ia32_stmxcsr();
    if ((held & TRAPS_MASKED) != TRAPS_MASKED)
        __builtin_ia32_ldmxcsr(held | TRAPS_MASKED);
    return held;
}

static void restore_floating_point(uint32_t held) {
    if (__builtin_ia32_stmxcsr() != held)
        __builtin_ia32_ldmxcsr(held);
}
#else /* dot_gmp_wins admits no engine here */
static uint32_t hold_floating_point(void) {
    return 0;
}

static void restore_floating_point(uint32_t held) {
    (void)held;
}
#endif

bool dot_gmp_run(const dot_gmp_product *p) {
    if (dot_gmp_engine() == NULL || !dot_gmp_has_stack())
        return false;
    const size_t limbs = p->an + p->bn;
    const uint32_t floating_point = hold_floating_point();
    const bool ok = (limbs <= DOT_GMP_ARENA_LIMBS && run_on_arena(p)) ||
                    (limbs >= SHELTERED_LIMBS && run_sheltered(p));
    restore_floating_point(floating_point);
    return ok;
}
