/* Fork and join. A fork offers its second task to the pool, runs the first, and takes the offer
 * back if it still stands. Idle threads take the oldest offer, which tends to be the longest. A
 * thread whose offer was taken works on what that task offers in turn, and on nothing else, so it
 * is free when the task ends and piles up no unrelated memory (Wagner and Calder's leapfrogging).
 */
#include "threads.h"

#include "context.h"

#include <pthread.h>
#include <sched.h>
#include <unistd.h>

enum {
    MAX_WORKERS = 255,
    STACK_BYTES = 2 << 20,
    /* Waking a sleeper takes longer than the gaps between the stages of a transform. */
    YIELDS_BEFORE_SLEEP = 400,
};

typedef struct dot_job {
    dot_ctx ctx; /* for a thread that takes the job */
    dot_task *task;
    void *argument;
    const struct dot_job *parent;
    struct dot_job *next;
    bool taken, done;
} dot_job;

typedef struct dot_pool {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    uint64_t changes; /* also read without the lock */
    dot_job *offers;  /* oldest first */
    uint32_t started, busy, allowed;
    bool exhausted, closing;
    pid_t process;
    pthread_t workers[MAX_WORKERS];
} dot_pool;

/* ---- With the lock held ---- */

static void announce(dot_pool *pool) {
    __atomic_store_n(&pool->changes, pool->changes + 1, __ATOMIC_RELAXED);
    pthread_cond_broadcast(&pool->changed);
}

static void await_change(dot_pool *pool) {
    const uint64_t seen = pool->changes;
    pthread_mutex_unlock(&pool->lock);
    for (uint32_t i = 0;
         i < YIELDS_BEFORE_SLEEP && __atomic_load_n(&pool->changes, __ATOMIC_RELAXED) == seen; i++)
        sched_yield();
    pthread_mutex_lock(&pool->lock);
    while (pool->changes == seen)
        pthread_cond_wait(&pool->changed, &pool->lock);
}

/* The link that points to `job`, or for NULL the one that ends the list. */
static dot_job **link_to(dot_pool *pool, const dot_job *job) {
    dot_job **link = &pool->offers;
    while (*link != job)
        link = &(*link)->next;
    return link;
}

static dot_job *oldest_offer_under(const dot_pool *pool, const dot_job *ancestor) {
    for (dot_job *job = pool->offers; job != NULL; job = job->next)
        for (const dot_job *above = job->parent; above != NULL; above = above->parent)
            if (above == ancestor)
                return job;
    return NULL;
}

static void take_and_run(dot_pool *pool, dot_job *job) {
    *link_to(pool, job) = job->next;
    job->taken = true;
    pthread_mutex_unlock(&pool->lock);
    job->task(&job->ctx, job->argument);
    dot_ctx_trim(&job->ctx);
    pthread_mutex_lock(&pool->lock);
    job->done = true;
    announce(pool);
}

static void *work(void *argument) {
    dot_pool *pool = argument;
    pthread_mutex_lock(&pool->lock);
    while (!pool->closing) {
        if (pool->offers != NULL && pool->busy < pool->allowed) {
            pool->busy++;
            take_and_run(pool, pool->offers);
            pool->busy--;
        } else {
            await_change(pool);
        }
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

static bool start_worker(dot_pool *pool) {
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0)
        return false;
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    const bool started =
        pthread_create(&pool->workers[pool->started], &attributes, work, pool) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    pthread_attr_destroy(&attributes);
    pool->started += started;
    return started;
}

/* Starts a worker only when the offers outnumber those that are idle. */
static void offer(dot_pool *pool, dot_job *job, uint32_t threads) {
    *link_to(pool, NULL) = job;
    pool->allowed = threads - 1 < MAX_WORKERS ? threads - 1 : MAX_WORKERS;
    uint32_t wanted = pool->busy;
    for (const dot_job *waiting = pool->offers; waiting != NULL; waiting = waiting->next)
        wanted++;
    if (pool->started < wanted && pool->started < pool->allowed && !pool->exhausted)
        pool->exhausted = !start_worker(pool);
    announce(pool);
}

/* Returns whether another thread ran the job; if not, it is withdrawn. */
static bool join(dot_pool *pool, dot_job *job) {
    if (!job->taken) {
        *link_to(pool, job) = job->next;
        return false;
    }
    while (!job->done) {
        dot_job *part = oldest_offer_under(pool, job);
        if (part != NULL)
            take_and_run(pool, part);
        else
            await_change(pool);
    }
    return true;
}

/* ---- Without it ---- */

/* NULL if there is no memory for one. Until there is a pool there is only one thread. */
static dot_pool *pool_of(dot_ctx *ctx) {
    if (ctx->shared->pool == NULL) {
        dot_pool *pool = dot_allocate(ctx, sizeof *pool);
        if (pool != NULL)
            *pool = (dot_pool){.lock = PTHREAD_MUTEX_INITIALIZER,
                               .changed = PTHREAD_COND_INITIALIZER,
                               .process = getpid()};
        ctx->shared->pool = pool;
    }
    return ctx->shared->pool;
}

void dot_pool_free(dot_ctx *ctx) {
    dot_pool *pool = ctx->shared->pool;
    /* A child process inherits the pool's memory but not its threads. */
    if (pool != NULL && pool->process == getpid()) {
        pthread_mutex_lock(&pool->lock);
        pool->closing = true;
        announce(pool);
        pthread_mutex_unlock(&pool->lock);
        for (uint32_t i = 0; i < pool->started; i++)
            pthread_join(pool->workers[i], NULL);
        pthread_cond_destroy(&pool->changed);
        pthread_mutex_destroy(&pool->lock);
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
    dot_job job = {.ctx = *ctx, .task = task, .argument = second, .parent = ctx->job};
    job.ctx.scratch = NULL;
    job.ctx.scratch_bytes = 0;
    job.ctx.job = &job;
    pthread_mutex_lock(&pool->lock);
    offer(pool, &job, threads);
    pthread_mutex_unlock(&pool->lock);

    task(ctx, first);

    pthread_mutex_lock(&pool->lock);
    const bool done = join(pool, &job);
    pthread_mutex_unlock(&pool->lock);
    if (!done)
        task(ctx, second);
}

typedef struct range {
    dot_range_task *task;
    void *argument;
    size_t begin, end, grain;
} range;

static void halve_range(dot_ctx *ctx, void *argument) {
    const range *whole = argument;
    const size_t count = whole->end - whole->begin;
    if (count <= whole->grain) {
        whole->task(ctx, whole->argument, whole->begin, whole->end);
        return;
    }
    range low = *whole;
    range high = *whole;
    low.end = high.begin = whole->begin + ((count - 1) / whole->grain + 1) / 2 * whole->grain;
    dot_fork(ctx, halve_range, &low, &high);
}

void dot_spread(dot_ctx *ctx, dot_range_task *task, void *argument, size_t count, size_t grain) {
    halve_range(ctx, &(range){task, argument, 0, count, grain});
}
