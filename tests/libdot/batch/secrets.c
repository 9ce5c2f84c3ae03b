/* `secrets ENGINE [address|branch]` runs every batch call on numbers that Valgrind takes for
 * undefined, so that it reports each branch and address that depends on them. The second word swaps
 * in a table look-up that leaks in that way. */
#include "batch/kernels.h"
#include "context.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <valgrind/memcheck.h>

enum { COUNT = 3, MOST_SIZE = 13, EXPONENT_BITS = 21, CANNOT_RUN = 77 };

static size_t lanes;

static void select_by_address(uint64_t *r, const uint64_t *table, size_t entries,
                              const uint64_t *index, size_t n) {
    (void)entries;
    for (size_t i = 0; i < n * lanes; i++)
        r[i] = table[index[i % lanes] * n * lanes + i];
}

static void select_by_branch(uint64_t *r, const uint64_t *table, size_t entries,
                             const uint64_t *index, size_t n) {
    for (size_t e = 0; e < entries; e++)
        for (size_t i = 0; i < n * lanes; i++)
            if (index[i % lanes] == e)
                ((volatile uint64_t *)r)[i] = table[e * n * lanes + i];
}

static void require(bool holds, const char *what) {
    if (!holds) {
        fprintf(stderr, "failed: %s\n", what);
        exit(EXIT_FAILURE);
    }
}

#define OK(call) require((call) == DOT_OK, #call)

/* The test would be empty if the secrets never reached the results. */
static void require_secret(const dot_limb *result) {
    dot_limb undefined_bits = 0;
    require(!RUNNING_ON_VALGRIND ||
                (VALGRIND_GET_VBITS(result, &undefined_bits, sizeof *result) == 1 &&
                 undefined_bits != 0),
            "the result is marked");
}

static void exercise(dot_ctx *ctx, size_t size, dot_method method) {
    dot_limb secret[COUNT * MOST_SIZE], moduli[COUNT * MOST_SIZE], results[2 * COUNT * MOST_SIZE];
    dot_power powers[COUNT];
    for (size_t i = 0; i < COUNT * size; i++) {
        secret[i] = (i + 1) * UINT64_C(0x9E3779B97F4A7C15);
        moduli[i] = secret[i] * secret[i] | 1;
    }
    VALGRIND_MAKE_MEM_UNDEFINED(secret, sizeof secret);

    for (size_t i = 0, at = 0; i < COUNT; i++, at += size)
        powers[i] = (dot_power){results + at, secret + at,       secret + i,
                                moduli + at,  i == 1 ? 1 : size, EXPONENT_BITS - i};
    OK(dot_batch_pow(ctx, powers, COUNT, method));
    require_secret(results);

    dot_batch *x = NULL, *y = NULL;
    dot_moduli *m = NULL;
    OK(dot_batch_new(ctx, &x, COUNT, size));
    OK(dot_batch_new(ctx, &y, COUNT, size));
    OK(dot_moduli_new(ctx, &m, moduli, COUNT, size));
    OK(dot_batch_set(ctx, x, secret));
    OK(dot_batch_to_mont(ctx, x, x, m));
    OK(dot_batch_mont_sqr(ctx, y, x, m, method));
    OK(dot_batch_mont_mul(ctx, y, x, y, m, method));
    OK(dot_batch_from_mont(ctx, x, x, m));
    OK(dot_batch_from_mont(ctx, y, y, m));
    OK(dot_batch_mul(ctx, y, x, y, method));
    OK(dot_batch_sqr(ctx, x, x, method));
    OK(dot_batch_get(ctx, results, y));
    require_secret(results);
    dot_batch_free(ctx, x);
    dot_batch_free(ctx, y);
    dot_moduli_free(ctx, m);
}

/* Valgrind and a sanitizer's run-time library cannot share a process. */
extern void __sanitizer_print_stack_trace(void) /* NOLINT(bugprone-reserved-identifier) */
    __attribute__((weak));

int main(int argc, char **argv) {
    dot_ctx *ctx = NULL;
    if (argc < 2 || __sanitizer_print_stack_trace != NULL ||
        dot_ctx_new(&ctx, argv[1], NULL) != DOT_OK)
        return CANNOT_RUN;
    dot_backend backend = *ctx->backend;
    dot_batch_kernels kernels = *backend.batch;
    if (argc > 2) {
        lanes = kernels.lanes;
        kernels.select = strcmp(argv[2], "address") == 0 ? select_by_address : select_by_branch;
        backend.batch = &kernels;
        ctx->backend = &backend;
    }
    exercise(ctx, 2, 0);
    exercise(ctx, MOST_SIZE, 0);
    exercise(ctx, MOST_SIZE, DOT_KARATSUBA | DOT_PLAIN_REDUCTION);
    dot_ctx_free(ctx);
    return EXIT_SUCCESS;
}
