/* Fork and join. Each thread has a seat, which holds its own lock and its own offers. A fork lays
 * its second task on its seat as an offer, wakes one waiting thread, runs the first task, and takes
 * the offer back if it still stands. Others take a seat's oldest offer, which tends to be the
 * longest.
 *
 * A thread whose offer was taken works on what that task offers in turn, and on nothing else, so it
 * is free when the task ends and piles up no unrelated memory (Wagner and Calder's leapfrogging).
 *
 * No wake-up is lost: a thread says that it waits and then looks for work, while a fork lays its
 * offer and then looks for one who waits. Sequential consistency lets at least one see the other.
 */
#include "threads.h"

#include "context.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <unistd.h>

enum {
    MAX_SEATS = 256, /* the first is the caller's */
    STACK_BYTES = 2 << 20,
    /* Waking a sleeper takes longer than the gaps between the stages of a transform. */
    YIELDS_BEFORE_SLEEP = 400,
    /* A seat keeps this much scratch from one task to the next. Beside a task that needs more, the
     * page faults of a new block are small. */
    MOST_SPARE_BYTES = 2 << 20,
    LINE_BYTES = 64
};

typedef struct dot_job {
    dot_ctx ctx; /* for a thread that takes the job */
    dot_task *task;
    void *argument;
    const struct dot_job *parent; /* the taken job that it is part of, or NULL */
    struct seat *maker, *taker;
    struct dot_job *older, *newer;
    atomic_bool done;
} dot_job;

/* An idle scratch block, which holds its own length. */
typedef struct spare {
    size_t bytes;
} spare;

/* The offers have one cache line, and the fields for waking another.
 * NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding) */
typedef struct seat {
    _Alignas(LINE_BYTES) pthread_mutex_t lock; /* for the offers, and for sleep */
    dot_job *_Atomic oldest;
    dot_job *newest;

    _Alignas(LINE_BYTES) atomic_bool woken, asleep;
    const dot_job *_Atomic awaited; /* the taken job that this thread would help with */
    struct seat *_Atomic waker;     /* where to look first */
    spare *_Atomic scratch;
    pthread_cond_t wake_up;
    struct dot_pool *pool;
    pthread_t thread;
} seat;

typedef struct dot_pool {
    _Atomic uint64_t idle[MAX_SEATS / 64]; /* a bit for each worker that waits for any work */
    _Alignas(LINE_BYTES) _Atomic uint32_t seated, allowed;
    atomic_bool exhausted, closing;
    pid_t process;
    pthread_mutex_t hiring;
    seat seats[MAX_SEATS];
} dot_pool;

static uint32_t number_of(const seat *s) {
    return (uint32_t)(s - s->pool->seats);
}

/* ---- Waking ---- */

static void wake(seat *s, seat *waker) {
    s->waker = waker;
    s->woken = true;
    if (s->asleep) {
        pthread_mutex_lock(&s->lock);
        pthread_cond_signal(&s->wake_up);
        pthread_mutex_unlock(&s->lock);
    }
}

static void await_waking(seat *s) {
    for (uint32_t i = 0; i < YIELDS_BEFORE_SLEEP && !s->woken; i++)
        sched_yield();
    if (s->woken)
        return;
    pthread_mutex_lock(&s->lock);
    s->asleep = true;
    while (!s->woken)
        pthread_cond_wait(&s->wake_up, &s->lock);
    s->asleep = false;
    pthread_mutex_unlock(&s->lock);
}

/* False if someone else has cleared that worker's bit, and so wakes it. */
static bool claim(dot_pool *pool, uint32_t number) {
    const uint64_t bit = UINT64_C(1) << number % 64;
    return (atomic_fetch_and(&pool->idle[number / 64], ~bit) & bit) != 0;
}

/* Always the lowest, so that the first and longest offers of each phase go to the same few threads.
 * The C library keeps for a thread about as much memory as that thread ever held. */
static bool wake_idle_worker(seat *me) {
    dot_pool *pool = me->pool;
    const uint32_t allowed = pool->allowed;
    for (uint32_t first = 0; first < allowed; first += 64) {
        for (uint64_t idle; (idle = pool->idle[first / 64]) != 0;) {
            const uint32_t number = first + (uint32_t)__builtin_ctzll(idle);
            if (number >= allowed)
                return false;
            if (claim(pool, number)) {
                wake(&pool->seats[number], me);
                return true;
            }
        }
    }
    return false;
}

static bool wake_waiting_ancestor(seat *me, const dot_job *job) {
    for (const dot_job *above = job->parent; above != NULL; above = above->parent) {
        const dot_job *awaited = above;
        if (above->maker->awaited == above &&
            atomic_compare_exchange_strong(&above->maker->awaited, &awaited, NULL)) {
            wake(above->maker, me);
            return true;
        }
    }
    return false;
}

/* ---- Offers ---- */

static void lay(seat *me, dot_job *job) {
    pthread_mutex_lock(&me->lock);
    job->older = me->newest;
    if (job->older != NULL)
        job->older->newer = job;
    else
        me->oldest = job;
    me->newest = job;
    pthread_mutex_unlock(&me->lock);
}

/* With the lock of its seat held. */
static void unlink_offer(dot_job *job) {
    if (job->older != NULL)
        job->older->newer = job->newer;
    else
        job->maker->oldest = job->newer;
    *(job->newer != NULL ? &job->newer->older : &job->maker->newest) = job->older;
}

static bool take_back(dot_job *job) {
    pthread_mutex_lock(&job->maker->lock);
    const bool stands = job->taker == NULL;
    if (stands)
        unlink_offer(job);
    pthread_mutex_unlock(&job->maker->lock);
    return stands;
}

static bool is_under(const dot_job *job, const dot_job *ancestor) {
    while (job != NULL && job != ancestor)
        job = job->parent;
    return job == ancestor;
}

/* A thread takes work only when its own offers are gone, so those of one seat share a parent. */
static dot_job *take_from(seat *me, seat *other, const dot_job *ancestor) {
    if (other->oldest == NULL)
        return NULL;
    pthread_mutex_lock(&other->lock);
    dot_job *job = other->oldest;
    if (job != NULL && is_under(job, ancestor)) {
        unlink_offer(job);
        job->taker = me;
    } else {
        job = NULL;
    }
    pthread_mutex_unlock(&other->lock);
    return job;
}

/* An offer that is part of the ancestor's work, or any for NULL. */
static dot_job *take(seat *me, const dot_job *ancestor) {
    const uint32_t seated = me->pool->seated, first = number_of(me->waker);
    dot_job *job = NULL;
    for (uint32_t i = 0; job == NULL && i < seated; i++)
        job = take_from(me, &me->pool->seats[(first + i) % seated], ancestor);
    return job;
}

static void release_spare(const dot_ctx *ctx, spare *block) {
    if (block != NULL)
        dot_release(ctx, block, block->bytes);
}

static void run_taken(seat *me, dot_job *job) {
    dot_ctx *ctx = &job->ctx;
    spare *block = atomic_exchange(&me->scratch, NULL);
    ctx->scratch = block;
    ctx->scratch_bytes = block != NULL ? block->bytes : 0;
    job->task(ctx, job->argument);
    if (ctx->scratch_bytes >= sizeof *block && ctx->scratch_bytes <= MOST_SPARE_BYTES) {
        block = ctx->scratch;
        block->bytes = ctx->scratch_bytes;
        release_spare(ctx, atomic_exchange(&me->scratch, block));
    } else {
        dot_release(ctx, ctx->scratch, ctx->scratch_bytes);
    }
    seat *maker = job->maker;
    job->done = true; /* The job is on its maker's stack, and may be gone after this. */
    wake(maker, me);
}

static void help_until_done(seat *me, dot_job *job) {
    while (!job->done) {
        me->woken = false;
        me->awaited = job;
        dot_job *part = take(me, job);
        if (part == NULL && !job->done)
            await_waking(me);
        me->awaited = NULL;
        if (part != NULL)
            run_taken(me, part);
    }
}

/* ---- Workers ---- */

static dot_job *take_if_allowed(seat *me) {
    return number_of(me) < me->pool->allowed ? take(me, NULL) : NULL;
}

/* NULL after a wake-up, or when the pool closes. */
static dot_job *wait_for_work(seat *me) {
    dot_pool *pool = me->pool;
    const uint32_t number = number_of(me);
    me->woken = false;
    atomic_fetch_or(&pool->idle[number / 64], UINT64_C(1) << number % 64);
    dot_job *job = take_if_allowed(me);
    if (job == NULL && !pool->closing)
        await_waking(me);
    /* A wake-up that came as we found other work is passed on. */
    if (!claim(pool, number) && job != NULL)
        wake_idle_worker(me);
    return job;
}

static void *work(void *argument) {
    seat *me = argument;
    while (!me->pool->closing) {
        dot_job *job = take_if_allowed(me);
        if (job != NULL || (job = wait_for_work(me)) != NULL)
            run_taken(me, job);
    }
    return NULL;
}

static void furnish(seat *s, dot_pool *pool, seat *waker) {
    *s = (seat){.lock = PTHREAD_MUTEX_INITIALIZER,
                .wake_up = PTHREAD_COND_INITIALIZER,
                .pool = pool,
                .waker = waker};
}

static bool start_worker(seat *s) {
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0)
        return false;
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    const bool started = pthread_create(&s->thread, &attributes, work, s) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    pthread_attr_destroy(&attributes);
    return started;
}

static bool may_hire(dot_pool *pool) {
    return pool->seated < pool->allowed && !pool->exhausted;
}

/* The seat counts before its thread starts, so that the thread's first offer is found. If the
 * thread cannot start, the seat stays empty and is the last. */
static void hire(seat *me) {
    dot_pool *pool = me->pool;
    pthread_mutex_lock(&pool->hiring);
    if (may_hire(pool)) {
        seat *s = &pool->seats[pool->seated];
        furnish(s, pool, me);
        pool->seated++;
        pool->exhausted = !start_worker(s);
    }
    pthread_mutex_unlock(&pool->hiring);
}

/* ---- The pool ---- */

/* NULL if there is no memory for one. Until there is a pool there is only one thread. Seats are
 * left untouched until they are needed. */
static dot_pool *pool_of(dot_ctx *ctx) {
    dot_pool *pool = ctx->shared->pool;
    if (pool != NULL || (pool = dot_allocate(ctx, sizeof *pool)) == NULL)
        return pool;
    for (size_t i = 0; i < MAX_SEATS / 64; i++)
        atomic_init(&pool->idle[i], 0);
    atomic_init(&pool->seated, 1);
    atomic_init(&pool->allowed, 1);
    atomic_init(&pool->exhausted, false);
    atomic_init(&pool->closing, false);
    pool->process = getpid();
    pool->hiring = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    furnish(&pool->seats[0], pool, &pool->seats[0]);
    return ctx->shared->pool = pool;
}

void dot_pool_trim(const dot_ctx *ctx) {
    dot_pool *pool = ctx->shared->pool;
    for (uint32_t i = 0; pool != NULL && i < pool->seated; i++)
        if (pool->seats[i].scratch != NULL)
            release_spare(ctx, atomic_exchange(&pool->seats[i].scratch, NULL));
}

void dot_pool_free(dot_ctx *ctx) {
    dot_pool *pool = ctx->shared->pool;
    /* A child process inherits the pool's memory but not its threads. */
    if (pool != NULL && pool->process == getpid()) {
        pool->closing = true;
        const uint32_t running = pool->seated - pool->exhausted;
        for (uint32_t i = 1; i < running; i++)
            wake(&pool->seats[i], &pool->seats[0]);
        for (uint32_t i = 1; i < running; i++)
            pthread_join(pool->seats[i].thread, NULL);
        for (uint32_t i = 0; i < pool->seated; i++) {
            pthread_cond_destroy(&pool->seats[i].wake_up);
            pthread_mutex_destroy(&pool->seats[i].lock);
        }
        pthread_mutex_destroy(&pool->hiring);
    }
    dot_release(ctx, pool, sizeof *pool);
}

void dot_fork(dot_ctx *ctx, dot_task *task, void *first, void *second) {
    const uint32_t threads = dot_ctx_threads(ctx);
    dot_pool *pool = threads > 1 ? pool_of(ctx) : NULL;
    if (pool == NULL) {
        task(ctx, first);
        task(ctx, second);
        return;
    }
    const uint32_t allowed = threads < MAX_SEATS ? threads : MAX_SEATS;
    if (pool->allowed != allowed)
        pool->allowed = allowed;
    seat *me = ctx->job != NULL ? ctx->job->taker : &pool->seats[0];
    dot_job job = {.ctx = *ctx, .task = task, .argument = second, .parent = ctx->job, .maker = me};
    job.ctx.job = &job;
    lay(me, &job);
    if (!wake_waiting_ancestor(me, &job) && !wake_idle_worker(me) && may_hire(pool))
        hire(me);

    task(ctx, first);

    if (take_back(&job))
        task(ctx, second);
    else
        help_until_done(me, &job);
}
