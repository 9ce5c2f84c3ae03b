/* The table of Didier, El Mrabet, Glandus and Robert: batch arithmetic against GMP's, for one
 * number, with every method side by side. */
#include "base/memory.h"
#include "cli/bench/suite.h"
#include "cli/bench/table.h"
#include "integer/wide.h"
#include "libdot-gmp/own.h"

#include <gmp.h>
#include <stdio.h>

/* Exported by every GMP since 5.0, and what its own powers reduce with, but not in gmp.h. */
/* NOLINTNEXTLINE(bugprone-reserved-identifier) */
mp_limb_t __gmpn_redc_1(mp_ptr r, mp_ptr t, mp_srcptr modulus, mp_size_t n,
                        mp_limb_t minus_inverse);

enum { COUNT = 8, MOST_LIMBS = 64, METHODS = 3 };

static const size_t sizes[] = {16, 32, MOST_LIMBS};
static const double RACE_SECONDS = 0.4;

typedef enum operation { PRODUCT, SQUARE, MONT_PRODUCT, MONT_SQUARE, POWER, OPERATIONS } operation;

static const char *const operation_names[OPERATIONS] = {"product", "square", "modular product",
                                                        "modular square", "power"};

/* COUNT numbers of `size` limbs in each array; the second factors serve as exponents too. */
typedef struct field {
    arith *ar;
    operation operation;
    size_t size;
    dot_limb a[COUNT * MOST_LIMBS], b[COUNT * MOST_LIMBS], moduli[COUNT * MOST_LIMBS];
    dot_limb results[COUNT * 2 * MOST_LIMBS];
    dot_limb minus_inverses[COUNT];
    dot_batch *batch_a, *batch_b, *batch_r;
    dot_moduli *batch_moduli;
    mpz_t expected;
} field;

typedef struct contender {
    field *field;
    dot_method method;
} contender;

static bool is_montgomery(operation op) {
    return op == MONT_PRODUCT || op == MONT_SQUARE;
}

static bool is_square(operation op) {
    return op == SQUARE || op == MONT_SQUARE;
}

static mpz_srcptr item(mpz_ptr view, const dot_limb *limbs, size_t size, size_t i) {
    return mpz_roinit_n(view, limbs + i * size, (mp_size_t)size);
}

static void gmp_power(field *f, size_t i) {
    mpz_t a, b, m;
    mpz_powm_sec(f->expected, item(a, f->a, f->size, i), item(b, f->b, f->size, i),
                 item(m, f->moduli, f->size, i));
}

static void gmp_product(field *f, size_t i) {
    const size_t at = i * f->size;
    const mp_size_t n = (mp_size_t)f->size;
    dot_limb *product = f->results + 2 * at;
    if (is_square(f->operation))
        DOT_GMP_OWN(sqr)(product, f->a + at, n);
    else
        DOT_GMP_OWN(mul_n)(product, f->a + at, f->b + at, n);
    if (is_montgomery(f->operation) &&
        __gmpn_redc_1(product, product, f->moduli + at, n, f->minus_inverses[i]) != 0)
        mpn_sub_n(product, product, f->moduli + at, n);
}

static bool run_gmp(void *state, uint64_t repeats) {
    field *f = state;
    while (repeats-- > 0)
        for (size_t i = 0; i < COUNT; i++)
            (f->operation == POWER ? gmp_power : gmp_product)(f, i);
    return true;
}

static dot_status batch_once(field *f, dot_method method) {
    dot_ctx *ctx = f->ar->dot;
    const dot_batch *b = is_square(f->operation) ? f->batch_a : f->batch_b;
    if (is_montgomery(f->operation))
        return dot_batch_mont_mul(ctx, f->batch_r, f->batch_a, b, f->batch_moduli, method);
    if (f->operation != POWER)
        return dot_batch_mul(ctx, f->batch_r, f->batch_a, b, method);
    dot_power powers[COUNT];
    for (size_t i = 0, at = 0; i < COUNT; i++, at += f->size)
        powers[i] = (dot_power){f->results + at, f->a + at, f->b + at,
                                f->moduli + at,  f->size,   64 * f->size};
    return dot_batch_pow(ctx, powers, COUNT, method);
}

static bool run_batch(void *state, uint64_t repeats) {
    const contender *c = state;
    while (repeats-- > 0)
        if (!arith_check(c->field->ar, batch_once(c->field, c->method)))
            return false;
    return true;
}

static bool is_right(field *f, size_t i) {
    mpz_t a, b, m, got;
    const bool reduced = f->operation == POWER || is_montgomery(f->operation);
    if (f->operation == POWER)
        gmp_power(f, i);
    else
        mpz_mul(f->expected, item(a, f->a, f->size, i),
                item(b, is_square(f->operation) ? f->a : f->b, f->size, i));
    if (reduced)
        mpz_mod(f->expected, f->expected, item(m, f->moduli, f->size, i));
    return mpz_cmp(f->expected, item(got, f->results, reduced ? f->size : 2 * f->size, i)) == 0;
}

static bool check(field *f, dot_method method) {
    dot_ctx *ctx = f->ar->dot;
    dot_status status = batch_once(f, method);
    if (status == DOT_OK && is_montgomery(f->operation))
        status = dot_batch_from_mont(ctx, f->batch_r, f->batch_r, f->batch_moduli);
    if (status == DOT_OK && f->operation != POWER)
        status = dot_batch_get(ctx, f->results, f->batch_r);
    if (!arith_check(f->ar, status))
        return false;
    for (size_t i = 0; i < COUNT; i++)
        if (!is_right(f, i))
            return fault_raise(&f->ar->fault, "a batch %s of %zu bits is wrong",
                               operation_names[f->operation], 64 * f->size);
    return true;
}

static void make_operands(field *f) {
    uint64_t state = f->size;
    race_fill(f->a, COUNT * f->size, &state);
    race_fill(f->b, COUNT * f->size, &state);
    race_fill(f->moduli, COUNT * f->size, &state);
    for (size_t i = 0; i < COUNT; i++) {
        dot_limb *m = f->moduli + i * f->size;
        m[0] |= 1;
        m[f->size - 1] |= UINT64_C(1) << 63;
        f->minus_inverses[i] = -word_inverse(m[0]);
    }
}

static bool load(field *f, dot_batch **batch, const dot_limb *limbs) {
    dot_ctx *ctx = f->ar->dot;
    return arith_check(f->ar, dot_batch_new(ctx, batch, COUNT, f->size)) &&
           arith_check(f->ar, dot_batch_set(ctx, *batch, limbs)) &&
           (!is_montgomery(f->operation) ||
            arith_check(f->ar, dot_batch_to_mont(ctx, *batch, *batch, f->batch_moduli)));
}

static bool race_methods(field *f, const dot_method *methods, size_t count) {
    contender contenders[METHODS];
    racer racers[1 + METHODS] = {{.run = run_gmp, .state = f}};
    for (size_t i = 0; i < count; i++) {
        contenders[i] = (contender){f, methods[i]};
        racers[1 + i] = (racer){.run = run_batch, .state = &contenders[i]};
        if (!check(f, methods[i]))
            return false;
    }
    if (!race(racers, 1 + count, RACE_SECONDS))
        return false;
    for (size_t i = 0; i <= count; i++)
        racers[i].best /= COUNT;
    table_row(racers, 1 + count, "%s %zu", operation_names[f->operation], 64 * f->size);
    return true;
}

static bool race_size(field *f, const dot_method *methods, size_t count) {
    dot_ctx *ctx = f->ar->dot;
    make_operands(f);
    f->batch_a = f->batch_b = f->batch_r = NULL;
    const bool ok =
        arith_check(f->ar, dot_moduli_new(ctx, &f->batch_moduli, f->moduli, COUNT, f->size)) &&
        load(f, &f->batch_a, f->a) && load(f, &f->batch_b, f->b) && load(f, &f->batch_r, f->a) &&
        race_methods(f, methods, count);
    dot_batch_free(ctx, f->batch_a);
    dot_batch_free(ctx, f->batch_b);
    dot_batch_free(ctx, f->batch_r);
    dot_moduli_free(ctx, f->batch_moduli);
    return ok;
}

static const struct section {
    const char *title;
    operation first, last;
    size_t method_count;
    const char *names[1 + METHODS];
    dot_method methods[METHODS];
} sections[] = {
    {"Batch products",
     PRODUCT,
     SQUARE,
     2,
     {"GMP", "schoolbook", "Karatsuba"},
     {DOT_SCHOOLBOOK, DOT_KARATSUBA}},
    {"Batch Montgomery arithmetic and constant-time powers",
     MONT_PRODUCT,
     POWER,
     3,
     {"GMP", "plain", "truncated", "truncated, Karatsuba"},
     {DOT_SCHOOLBOOK | DOT_PLAIN_REDUCTION, DOT_SCHOOLBOOK, DOT_KARATSUBA}},
};

static bool race_section(field *f, const struct section *s) {
    char title[128];
    snprintf(title, sizeof title, "%s on %s, time for one number", s->title,
             dot_ctx_engine(f->ar->dot));
    table_begin(title, "operation, bits", s->names, 1 + s->method_count);
    for (f->operation = s->first; f->operation <= s->last; f->operation++)
        for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
            f->size = sizes[i];
            if (!race_size(f, s->methods, s->method_count))
                return false;
        }
    return true;
}

bool bench_batch(arith *ar, const char *engine) {
    (void)engine;
    field *f = mem_zeroed(1, sizeof *f);
    if (f == NULL)
        return fault_no_memory(&ar->fault);
    f->ar = ar;
    mpz_init(f->expected);
    bool ok = true;
    for (size_t i = 0; ok && i < sizeof sections / sizeof *sections; i++)
        ok = race_section(f, &sections[i]);
    mpz_clear(f->expected);
    mem_free(f);
    return ok;
}
