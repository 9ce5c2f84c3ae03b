/* libdot: arithmetic on long unsigned integers, on the vector unit.
 *
 * Conventions
 *   - A number is an array of 64-bit limbs, least significant first. B stands for 2^64. High zero
 *     limbs are allowed, and any limb alignment works; 64 bytes is the fastest.
 *   - Results come first, and a length follows its pointer. A result shares no memory with an
 *     operand unless the function says that it may.
 *   - A context serves one thread at a time. Different contexts are independent.
 *   - After any status but DOT_OK the result holds unspecified limbs, the operands are unchanged,
 *     and the context is still usable.
 *   - Results never depend on the engine, the thread count or the floating-point environment.
 *   - Nothing is constant-time unless it says so. */
#ifndef DOT_H
#define DOT_H

#include <signal.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#ifdef __GNUC__
#pragma GCC visibility push(default)
#endif

typedef uint64_t dot_limb;

typedef enum dot_status {
    DOT_OK = 0,
    DOT_NO_MEMORY = 1,
    DOT_CANCELLED = 2,
    DOT_UNKNOWN_ENGINE = 3,     /* no engine has that name */
    DOT_UNSUPPORTED_ENGINE = 4, /* this CPU cannot run that engine */
    DOT_INVALID = 5             /* an argument is outside the documented range */
} dot_status;

/* The library's version, such as "1.0.0". */
const char *dot_version(void);

/* ---- Contexts ---- */

/* Holds the engine, threads, tables and scratch memory. */
typedef struct dot_ctx dot_ctx;

/* `allocate` returns memory aligned to 64 bytes, or NULL. Both functions may be called from any of
 * the context's threads at once. */
typedef struct dot_allocator {
    void *(*allocate)(void *user, size_t bytes);
    void (*release)(void *user, void *block, size_t bytes);
    void *user;
} dot_allocator;

/* The names of all engines, whether or not this CPU runs them; NULL past the last. */
const char *dot_engine_name(size_t index);

/* A NULL engine, or "dot", is the best one for this CPU. A NULL allocator is the C library's. */
dot_status dot_ctx_new(dot_ctx **ctx, const char *engine, const dot_allocator *allocator);
void dot_ctx_free(dot_ctx *ctx);

/* The name of the engine in use. */
const char *dot_ctx_engine(const dot_ctx *ctx);

/* Lets long work use up to this many threads, the caller's included; 1 at first. Threads start
 * when first needed, with all signals blocked. If one cannot start, the work goes on with fewer. */
void dot_ctx_set_threads(dot_ctx *ctx, uint32_t threads);
uint32_t dot_ctx_threads(const dot_ctx *ctx);

/* Long operations return DOT_CANCELLED soon after *flag turns non-zero. NULL for no flag. */
void dot_ctx_set_cancel(dot_ctx *ctx, const volatile sig_atomic_t *flag);

/* Gives back the scratch memory that the context keeps between calls. */
void dot_ctx_trim(dot_ctx *ctx);

/* Runs task(c, first) and task(c, second), at once if the context has a thread to spare, and
 * returns when both have ended. Each gets a context c of its own, valid until it returns, that
 * shares this one's threads and tables. Tasks may fork in turn. */
typedef void dot_task(dot_ctx *ctx, void *argument);
void dot_fork(dot_ctx *ctx, dot_task *task, void *first, void *second);

/* ---- Sums and products ---- */

/* r[0, an) = a + b or a - b, for an >= bn >= 0; returns the carry or borrow. r may be a or b. */
dot_limb dot_add(const dot_ctx *ctx, dot_limb *r, const dot_limb *a, size_t an, const dot_limb *b,
                 size_t bn);
dot_limb dot_sub(const dot_ctx *ctx, dot_limb *r, const dot_limb *a, size_t an, const dot_limb *b,
                 size_t bn);

/* r[0, an) = a * b, for an >= 1; returns the top limb of the product. r may be a. */
dot_limb dot_mul_limb(const dot_ctx *ctx, dot_limb *r, const dot_limb *a, size_t an, dot_limb b);

/* r[0, an + bn) = a * b, for an, bn >= 1. */
dot_status dot_mul(dot_ctx *ctx, dot_limb *r, const dot_limb *a, size_t an, const dot_limb *b,
                   size_t bn);

/* r[0, 2 an) = a * a, for an >= 1. */
dot_status dot_sqr(dot_ctx *ctx, dot_limb *r, const dot_limb *a, size_t an);

/* ---- Products that wrap around or share a factor ---- */

/* The least rn >= n that a wrapped product may have in this context. */
size_t dot_wrap_size(const dot_ctx *ctx, size_t n);

/* r[0, rn) = a * b modulo B^rn - 1, for 1 <= an, bn <= rn and rn from dot_wrap_size. When long it
 * costs about as much as a whole product of rn limbs. Zero may come out as B^rn - 1. */
dot_status dot_mul_wrap(dot_ctx *ctx, dot_limb *r, size_t rn, const dot_limb *a, size_t an,
                        const dot_limb *b, size_t bn);

/* A number made ready for several products of rn limbs. It borrows its limbs, which must outlive it
 * unchanged. The contexts of one dot_fork may use it at once. */
typedef struct dot_factor dot_factor;

typedef enum dot_fit {
    DOT_WHOLE = 0,  /* each pair of operands has at most rn limbs together, and the result fits */
    DOT_WRAPPED = 1 /* operands and results are as for dot_mul_wrap */
} dot_fit;

dot_status dot_factor_new(dot_ctx *ctx, dot_factor **f, const dot_limb *a, size_t an, size_t rn,
                          dot_fit fit);
void dot_factor_free(dot_ctx *ctx, dot_factor *f);

/* r[0, rn) = f * b. */
dot_status dot_factor_mul(dot_ctx *ctx, dot_limb *r, const dot_factor *f, const dot_limb *b,
                          size_t bn);

/* r[0, rn) = f * b + c * d. */
dot_status dot_factor_mul_add(dot_ctx *ctx, dot_limb *r, const dot_factor *f, const dot_limb *b,
                              size_t bn, const dot_limb *c, size_t cn, const dot_limb *d,
                              size_t dn);

#ifdef __GNUC__
#pragma GCC visibility pop
#endif
#ifdef __cplusplus
}
#endif

#endif
