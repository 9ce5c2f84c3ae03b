/* libdot: arithmetic on long unsigned integers, on the vector unit.
 *
 * Conventions
 *   - A number is an array of 64-bit limbs, least significant first. B stands for 2^64. High zero
 *     limbs are allowed, and any limb alignment works; 64 bytes is the fastest.
 *   - Results come first, and a length follows its pointer. A result shares no memory with an
 *     operand unless the function says that it may.
 *   - A context serves one thread at a time. Different contexts are independent: a factor, a batch
 *     or moduli are used and freed with the context that made them, or those of its tasks.
 *   - A function that returns a status checks its lengths. The others trust their caller.
 *   - After any status but DOT_OK the result holds unspecified limbs, the operands are unchanged,
 *     and the context is still usable.
 *   - Results never depend on the engine, the thread count or the rounding mode. Floating-point
 *     traps must be off, as they are by default.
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

/* The library's version, such as "1.1.0". */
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
 * when first needed, with all signals blocked. If one cannot start, the work goes on with fewer.
 * After fork(), the child may use and free an idle context once it has set its threads to 1. */
void dot_ctx_set_threads(dot_ctx *ctx, uint32_t threads);
uint32_t dot_ctx_threads(const dot_ctx *ctx);

/* For a further limit that is costly to learn, such as a container's CPU quota. `limit` returns at
 * least 1. It is called, from any of the context's threads, whenever work is about to fork and by
 * dot_ctx_threads, so it should remember its answer. NULL, as at first, for none. */
void dot_ctx_limit_threads(dot_ctx *ctx, uint32_t (*limit)(void));

/* Long operations return DOT_CANCELLED soon after *flag turns non-zero. NULL for no flag. */
void dot_ctx_set_cancel(dot_ctx *ctx, const volatile sig_atomic_t *flag);

/* Gives back the scratch memory that the context keeps between calls. Its tables stay. */
void dot_ctx_trim(dot_ctx *ctx);

/* Runs task(c, first) and task(c, second), at once if the context has a thread to spare, and
 * returns when both have ended. Each has the sole use of its c until it returns: this context, or
 * one that shares its threads and tables. Tasks may fork in turn. */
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
    DOT_WHOLE = 0,  /* the two operands have at most rn limbs together */
    DOT_WRAPPED = 1 /* operands and results are as for dot_mul_wrap */
} dot_fit;

/* For 1 <= an <= rn. *f is NULL after a failure, and NULL may be freed. */
dot_status dot_factor_new(dot_ctx *ctx, dot_factor **f, const dot_limb *a, size_t an, size_t rn,
                          dot_fit fit);
void dot_factor_free(dot_ctx *ctx, dot_factor *f);

/* r[0, rn) = f * b, for bn >= 1. */
dot_status dot_factor_mul(dot_ctx *ctx, dot_limb *r, const dot_factor *f, const dot_limb *b,
                          size_t bn);

/* ---- One modulus ----
 *
 * The modulus has n >= 1 limbs and is odd. The other operands have any value and any length, even
 * 0. Each result has n limbs, and is from 0 to modulus - 1. */

/* r = base^exponent mod modulus, where 0^0 is 1. */
dot_status dot_pow_mod(dot_ctx *ctx, dot_limb *r, const dot_limb *base, size_t bn,
                       const dot_limb *exponent, size_t en, const dot_limb *modulus, size_t n);

/* v = V(k) and next = V(k + 1) mod modulus, in the Lucas sequence V(0) = 2, V(1) = p,
 * V(i + 1) = p V(i) - V(i - 1). `next` may be NULL, which halves the cost of k's trailing zeros. */
dot_status dot_lucas_mod(dot_ctx *ctx, dot_limb *v, dot_limb *next, const dot_limb *p, size_t pn,
                         const dot_limb *k, size_t kn, const dot_limb *modulus, size_t n);

/* ---- Batches: many numbers side by side, one to a vector lane ----
 *
 * Constant time: in this section no branch and no address depends on the value of a number in a
 * batch, or of a base, an exponent or a result. All else is public: counts, sizes, exponent_bits,
 * methods, and the moduli. The work is done on the calling thread. */

/* The greatest size of a number in a batch or of a modulus. */
#define DOT_BATCH_MAX_SIZE 512

/* Any count works, but a multiple of this one wastes nothing. */
size_t dot_batch_lanes(const dot_ctx *ctx);

/* Results never depend on the method. It is 0 for the quickest, or a sum of these flags, with at
 * most one of the first two. */
typedef uint32_t dot_method;
#define DOT_SCHOOLBOOK 1u
#define DOT_KARATSUBA 2u       /* at least one level, unless the numbers are too short to split */
#define DOT_PLAIN_REDUCTION 4u /* Montgomery's reduction in full, not truncated */

/* result[0, size) = base^exponent mod modulus, from 0 to modulus - 1. The base has `size` limbs and
 * any value; the modulus has `size` limbs and is odd. Only the low exponent_bits bits of the
 * exponent count, and only the limbs that hold them are read. */
typedef struct dot_power {
    dot_limb *result;
    const dot_limb *base, *exponent, *modulus;
    size_t size, exponent_bits;
} dot_power;

/* Sizes may differ. Neighbours share a vector and take as long as the longest of them, so it pays
 * to sort by length. */
dot_status dot_batch_pow(dot_ctx *ctx, const dot_power *powers, size_t count, dot_method method);

/* A batch holds `count` items of one kind: numbers of `size` limbs (zeros at first), products of
 * 2 size limbs, or residues in Montgomery's form. Moduli are `count` odd numbers of `size` limbs.
 * The arguments of a call must agree in engine, count and size, and be of the kind that it names.
 * A result may be the same batch as an operand, which a failure then spoils. */
typedef struct dot_batch dot_batch;
typedef struct dot_moduli dot_moduli;

dot_status dot_batch_new(dot_ctx *ctx, dot_batch **batch, size_t count, size_t size);
void dot_batch_free(dot_ctx *ctx, dot_batch *batch);

/* Numbers in, and numbers or products out. In `limbs` they lie one after another. */
dot_status dot_batch_set(dot_ctx *ctx, dot_batch *r, const dot_limb *limbs);
dot_status dot_batch_get(dot_ctx *ctx, dot_limb *limbs, const dot_batch *a);

/* From numbers to products. */
dot_status dot_batch_mul(dot_ctx *ctx, dot_batch *r, const dot_batch *a, const dot_batch *b,
                         dot_method method);
dot_status dot_batch_sqr(dot_ctx *ctx, dot_batch *r, const dot_batch *a, dot_method method);

/* Copies the moduli, which lie one after another in `limbs`. */
dot_status dot_moduli_new(dot_ctx *ctx, dot_moduli **moduli, const dot_limb *limbs, size_t count,
                          size_t size);
void dot_moduli_free(dot_ctx *ctx, dot_moduli *moduli);

/* From numbers of any value to residues, and back to numbers from 0 to modulus - 1. A residue has
 * meaning only with the moduli that made it. */
dot_status dot_batch_to_mont(dot_ctx *ctx, dot_batch *r, const dot_batch *a, const dot_moduli *m);
dot_status dot_batch_from_mont(dot_ctx *ctx, dot_batch *r, const dot_batch *a, const dot_moduli *m);

/* From residues to residues. */
dot_status dot_batch_mont_mul(dot_ctx *ctx, dot_batch *r, const dot_batch *a, const dot_batch *b,
                              const dot_moduli *m, dot_method method);
dot_status dot_batch_mont_sqr(dot_ctx *ctx, dot_batch *r, const dot_batch *a, const dot_moduli *m,
                              dot_method method);

#ifdef __GNUC__
#pragma GCC visibility pop
#endif
#ifdef __cplusplus
}
#endif

#endif
