/* `make tune`: measures where each method of multiplying, each form of the ring, and whole products
 * in short divisions take over on this CPU. It prints the lines for each back end's table in
 * limbs.c. Operands name the engines; by default, all that run. */
#include "cli/bench/race.h"
#include "integer/columns.h"
#include "limbs/adjust.h"
#include "ring/ring.h"
#include "short/whole.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { LONGEST = 40000, WINS_TO_STOP = 12 };
static const double SECONDS_A_LENGTH = 0.03, GROWTH = 1.04;

/* One of two contexts that differ only in the threshold being measured. */
typedef struct side {
    dot_ctx *ctx;
    adjustable tables;
    bool (*work)(void *state, uint64_t repeats);
    bool square;
    size_t n;
    dot_limb *limbs; /* two operands and their product */
} side;

static bool multiply(void *state, uint64_t repeats) {
    const side *s = state;
    const dot_limb *a = s->limbs, *b = s->square ? a : a + s->n;
    for (; repeats > 0; repeats--)
        if (dot_mul(s->ctx, s->limbs + 2 * s->n, a, s->n, b, s->n) != DOT_OK)
            return false;
    return true;
}

/* A short modulus gets a longer exponent, so that the start of the ring counts for little. */
static bool power(void *state, uint64_t repeats) {
    const side *s = state;
    dot_limb *const modulus = s->limbs, *const base = modulus + s->n, *const r = base + s->n;
    modulus[0] |= 1;
    for (; repeats > 0; repeats--)
        if (dot_pow_mod(s->ctx, r, base, s->n, modulus, 1 + 64 / s->n, modulus, s->n) != DOT_OK)
            return false;
    return true;
}

static bool half_product(void *state, uint64_t repeats) {
    const side *s = state;
    dot_limb *const a = s->limbs, *const b = a + s->n, *const r = b + s->n;
    for (; repeats > 0; repeats--)
        if (!dot_mul_if_quicker_than_half(s->ctx, r, a, b, s->n))
            columns_top(r, a + s->n - 1, b + s->n - 1, s->n);
    return true;
}

static void give_up(const char *engine, const char *why) {
    fprintf(stderr, "tune: %s: %s\n", engine, why);
    exit(EXIT_FAILURE);
}

static dot_thresholds *thresholds(side *s) {
    return s->square ? &s->tables.limbs.sqr_from : &s->tables.limbs.mul_from;
}

/* The logarithm of the speed-up from using the method, at the top level only, for n limbs. */
static double gain(side *sides, size_t *without, size_t *with, size_t n) {
    *without = n + 1;
    *with = n;
    sides[0].n = sides[1].n = n;
    racer racers[] = {{.run = sides[0].work, .state = &sides[0]},
                      {.run = sides[1].work, .state = &sides[1]}};
    if (!race(racers, 2, SECONDS_A_LENGTH))
        give_up(dot_ctx_engine(sides->ctx), "out of memory");
    return log(racers[0].best / racers[1].best);
}

/* Costs rise in steps, so the first win proves little. The threshold goes where the running sum of
 * gains is lowest, which leaves the most to gain above it; that may be just past `last`. */
static void measure(side *sides, size_t *without, size_t *with, size_t first, size_t last) {
    size_t best = first, n = first;
    double sum = 0, lowest = 0;
    for (size_t since_best = 0; n <= last && since_best < WINS_TO_STOP; since_best++) {
        sum += gain(sides, without, with, n);
        n = (size_t)fmin((double)n * GROWTH + 1, (double)(n < last ? last : last + 1));
        if (sum < lowest) {
            lowest = sum;
            best = n;
            since_best = 0;
        }
    }
    *without = *with = best;
}

static void print_threshold(const char *name, size_t limbs) {
    if (limbs == DOT_NEVER)
        printf(".%s = DOT_NEVER", name);
    else
        printf(".%s = %zu", name, limbs);
}

static void tune_operation(side *sides, bool square) {
    const dot_limb_kernels *kernels = &sides->tables.limbs;
    sides[0].work = sides[1].work = multiply;
    sides[0].square = sides[1].square = square;
    dot_thresholds *x = thresholds(&sides[0]), *y = thresholds(&sides[1]);
    *x = *y = (dot_thresholds){DOT_NEVER, DOT_NEVER, DOT_NEVER, DOT_NEVER};

    const bool columns = kernels->mul != NULL;
    const size_t limit = !columns ? DOT_COLUMNS_LONGEST
                         : square ? kernels->sqr_limit
                                  : kernels->mul_limit;
    if (columns)
        measure(sides, &x->columns, &y->columns, DOT_LEAST_COLUMNS, limit);
    measure(sides, &x->karatsuba, &y->karatsuba, columns ? 2 * x->columns : DOT_LEAST_KARATSUBA,
            limit);
    if (x->karatsuba > limit)
        x->karatsuba = y->karatsuba = limit + 1;
    measure(sides, &x->toom3, &y->toom3, 2 * x->karatsuba, LONGEST);
    measure(sides, &x->transform, &y->transform, x->karatsuba, LONGEST);

    printf("    .%s_from = {", square ? "sqr" : "mul");
    print_threshold("columns", x->columns);
    printf(", .karatsuba = %zu, .toom3 = %zu, .transform = %zu},\n", x->karatsuba, x->toom3,
           x->transform);
    fflush(stdout);
}

static void tune_ring(side *sides) {
    const dot_mod_kernels *digits = sides->tables.limbs.mod;
    sides[0].work = sides[1].work = power;
    dot_mod_thresholds *x = &sides[0].tables.limbs.mod_from, *y = &sides[1].tables.limbs.mod_from;
    const size_t first = DOT_SHORT_MODULI + 1;

    /* Products are raced against the other forms at their best, so their transform comes first. */
    *x = *y = (dot_mod_thresholds){.digits = DOT_NEVER, .products = first};
    measure(sides, &x->transform, &y->transform, sides->tables.limbs.mul_from.transform / 2,
            LONGEST);
    x->products = y->products = DOT_NEVER;
    size_t limit = LONGEST;
    if (digits != NULL) {
        limit = (digits->most_vectors * digits->vector_bits - DOT_MOD_SPARE_BITS) / 64;
        measure(sides, &x->digits, &y->digits, first, limit);
    }
    measure(sides, &x->products, &y->products, digits != NULL ? 2 * x->digits : first, limit);

    printf("    .mod_from = {");
    print_threshold("digits", x->digits);
    printf(", .products = %zu, .transform = %zu},\n", x->products, x->transform);
    fflush(stdout);
}

static void tune_half_products(side *sides) {
    dot_limb_kernels *x = &sides[0].tables.limbs, *y = &sides[1].tables.limbs;
    const size_t last = x->mul_limit < LONGEST_COLUMN ? x->mul_limit : LONGEST_COLUMN;
    sides[0].work = sides[1].work = half_product;
    measure(sides, &x->beats_half_from, &y->beats_half_from, DOT_LEAST_COLUMNS, last);
    printf("    ");
    print_threshold("beats_half_from", x->beats_half_from > last ? DOT_NEVER : x->beats_half_from);
    printf(",\n");
}

/* Returns false if this CPU lacks the engine. */
static bool tune_engine(const char *engine, dot_limb *limbs) {
    side sides[2] = {{.limbs = limbs}, {.limbs = limbs}};
    for (size_t i = 0; i < 2; i++) {
        const dot_status status = dot_ctx_new(&sides[i].ctx, engine, NULL);
        if (status == DOT_UNSUPPORTED_ENGINE)
            return false;
        if (status != DOT_OK)
            give_up(engine, status == DOT_UNKNOWN_ENGINE ? "no such engine" : "out of memory");
        adjust(sides[i].ctx, &sides[i].tables);
    }
    printf("%s\n", dot_ctx_engine(sides->ctx));
    tune_operation(sides, false);
    tune_operation(sides, true);
    tune_ring(sides);
    tune_half_products(sides);
    dot_ctx_free(sides[0].ctx);
    dot_ctx_free(sides[1].ctx);
    return true;
}

int main(int argc, char **argv) {
    static _Alignas(64) dot_limb limbs[4 * LONGEST];
    uint64_t state = 0;
    race_fill(limbs, 4 * LONGEST, &state);
    for (size_t i = 0; argc == 1 && dot_engine_name(i) != NULL; i++)
        tune_engine(dot_engine_name(i), limbs);
    for (char **engine = argv + 1; *engine != NULL; engine++)
        if (!tune_engine(*engine, limbs))
            give_up(*engine, "this CPU cannot run it");
    return EXIT_SUCCESS;
}
