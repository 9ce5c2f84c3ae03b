/* Runs each kind of product against GMP. These functions make no cmocka calls, so any thread may
 * use them. */
#ifndef TESTS_LIBDOT_NTT_CHECK_H
#define TESTS_LIBDOT_NTT_CHECK_H

#include "context.h"
#include "ntt/plan.h"
#include "tests/libdot/limbs/operands.h"

typedef struct number {
    dot_limb *limbs;
    size_t count;
} number;

/* This and problem_new draw random numbers, so only the main thread calls them. */
number number_new(size_t count, pattern p);

typedef enum call { MUL, SQUARE, WRAP, WRAP_SQUARE, FACTOR, WRAPPED_FACTOR, CALLS } call;

/* The call makes rn limbs of x[0] x[1] or of x[0]^2. */
typedef struct problem {
    call call;
    size_t rn;
    number x[2];
} problem;

/* Random operands for a result of about n >= 4 limbs, at least a quarter as long as they may be. */
problem problem_new(const dot_ctx *ctx, call c, size_t n);
void problem_free(problem *p);

/* A result that is wrong gives DOT_INVALID. */
dot_status solve(dot_ctx *ctx, const problem *p);

/* A context's back end, with lengths of the test's choosing. */
typedef struct retuned {
    dot_backend backend;
    dot_ntt_kernels kernels;
} retuned;

/* Gives every length to one ring, down to the shortest; false if the engine lacks that ring. The
 * tuning must outlive the context. */
bool use_ring(dot_ctx *ctx, retuned *tuning, bool complex);

#endif
