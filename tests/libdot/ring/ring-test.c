/* Powers and Lucas sequences for one modulus, against GMP, in every form on every engine. */
#include "limbs/adjust.h"
#include "ring/ring.h"
#include "tests/libdot/limbs/engines.h"
#include "tests/libdot/limbs/operands.h"

#include <fenv.h>
#include <gmp.h>
#include <stdlib.h>
#include <string.h>

typedef struct number {
    const dot_limb *limbs;
    size_t count;
} number;

/* A power, or with the base as p and the exponent as k, a term of a Lucas sequence. */
typedef struct problem {
    number base, exponent, modulus;
} problem;

static mpz_srcptr as_mpz(mpz_ptr view, number x) {
    static const dot_limb zero = 0;
    return mpz_roinit_n(view, x.count > 0 ? x.limbs : &zero, (mp_size_t)x.count);
}

static void assert_number(const dot_limb *limbs, size_t count, mpz_srcptr expected) {
    mpz_t view;
    assert_int_equal(mpz_cmp(as_mpz(view, (number){limbs, count}), expected), 0);
}

/* Checks the result, if there is one. */
static dot_status try_power(dot_ctx *ctx, problem p) {
    const size_t n = p.modulus.count;
    dot_limb *const r = operand(SLOT_R, n, RANDOM);
    const dot_status status = dot_pow_mod(ctx, r, p.base.limbs, p.base.count, p.exponent.limbs,
                                          p.exponent.count, p.modulus.limbs, n);
    if (status != DOT_OK)
        return status;
    mpz_t expected, b, e, m;
    mpz_init(expected);
    mpz_powm(expected, as_mpz(b, p.base), as_mpz(e, p.exponent), as_mpz(m, p.modulus));
    assert_number(r, n, expected);
    mpz_clear(expected);
    return DOT_OK;
}

/* V(k) is the trace of x^k modulo x^2 - p x + 1. This finds x^k = c + d x, by another way than the
 * ladder's. */
static void lucas_by_polynomials(mpz_ptr v, mpz_ptr next, problem problem) {
    mpz_t views[3], c, d, t;
    const mpz_srcptr p = as_mpz(views[0], problem.base), k = as_mpz(views[1], problem.exponent);
    const mpz_srcptr m = as_mpz(views[2], problem.modulus);
    mpz_inits(c, d, t, NULL);
    mpz_set_ui(c, 1);
    for (size_t bit = mpz_sizeinbase(k, 2); bit-- > 0;) {
        mpz_mul(t, d, d);
        mpz_mul(d, d, c);
        mpz_mul_2exp(d, d, 1);
        mpz_addmul(d, t, p);
        mpz_mul(c, c, c);
        mpz_sub(c, c, t);
        if (mpz_tstbit(k, bit)) {
            mpz_addmul(c, d, p);
            mpz_neg(d, d);
            mpz_swap(c, d);
        }
        mpz_mod(c, c, m);
        mpz_mod(d, d, m);
    }
    mpz_mul_2exp(v, c, 1);
    mpz_addmul(v, d, p);
    mpz_mod(v, v, m);
    mpz_mul(next, v, p);
    mpz_submul(next, c, p);
    mpz_submul_ui(next, d, 2);
    mpz_mod(next, next, m);
    mpz_clears(c, d, t, NULL);
}

static dot_status try_lucas(dot_ctx *ctx, problem p) {
    const size_t n = p.modulus.count;
    dot_limb *const v = operand(SLOT_R, 2 * n, RANDOM);
    dot_limb *const next = random_between(0, 2) > 0 ? v + n : NULL;
    const dot_status status = dot_lucas_mod(ctx, v, next, p.base.limbs, p.base.count,
                                            p.exponent.limbs, p.exponent.count, p.modulus.limbs, n);
    if (status != DOT_OK)
        return status;
    mpz_t expected[2];
    mpz_inits(expected[0], expected[1], NULL);
    lucas_by_polynomials(expected[0], expected[1], p);
    assert_number(v, n, expected[0]);
    if (next != NULL)
        assert_number(next, n, expected[1]);
    mpz_clears(expected[0], expected[1], NULL);
    return DOT_OK;
}

static void check(dot_ctx *ctx, problem p) {
    assert_int_equal(try_power(ctx, p), DOT_OK);
    assert_int_equal(try_lucas(ctx, p), DOT_OK);
}

static number modulus_of(uint64_t bits, pattern p) {
    const size_t n = (size_t)(bits + 63) / 64;
    dot_limb *const m = operand(SLOT_B, n, p);
    m[n - 1] = (m[n - 1] | (dot_limb)1 << 63) >> (64 * n - bits);
    m[0] |= 1;
    return (number){m, n};
}

/* Of any length, tiny, or close to the modulus. */
static number random_base(number modulus) {
    const size_t kind = random_between(0, 5), n = modulus.count;
    const size_t count = kind == 0 ? random_between(0, 3 * n) : kind == 1 ? 1 : n;
    dot_limb *const base = operand(SLOT_A, count > 0 ? count : 1, random_pattern());
    if (kind == 1)
        base[0] = random_between(0, (size_t)1 << random_between(1, 11));
    if (kind == 2) {
        memcpy(base, modulus.limbs, n * sizeof *base);
        base[0] -= random_between(0, 1);
    }
    return (number){base, count};
}

static problem random_problem(uint64_t bits, size_t exponent_bits) {
    static dot_limb exponent[512];
    const size_t count = exponent_bits / 64 + 1;
    fill(exponent, count, random_pattern());
    exponent[count - 1] &= ((dot_limb)1 << exponent_bits % 64) - 1;
    const number modulus = modulus_of(bits, random_pattern());
    return (problem){random_base(modulus), {exponent, count}, modulus};
}

typedef enum form { ROWS, DIGITS, PRODUCTS, TRANSFORMS, FORMS } form;

/* Gives every length to one form; false if the engine lacks it. */
static bool use_form(dot_limb_kernels *kernels, form f) {
    kernels->mod_from = (dot_mod_thresholds){.digits = f >= DIGITS ? 0 : DOT_NEVER,
                                             .products = f >= PRODUCTS ? 0 : DOT_NEVER,
                                             .transform = f >= TRANSFORMS ? 0 : DOT_NEVER};
    return f != DIGITS || kernels->mod != NULL;
}

static adjustable tables;

static void every_form_at_short_lengths(dot_ctx *ctx) {
    dot_limb_kernels *kernels = adjust(ctx, &tables);
    for (form f = 0; f < FORMS; f++)
        for (size_t turn = 0; use_form(kernels, f) && turn < effort(150); turn++)
            check(ctx,
                  random_problem(turn < 8 ? 1 + turn : random_between(1, 20 * turn % 2600 + 64),
                                 random_between(0, 12)));
}

static void both_sides_of_each_threshold(dot_ctx *ctx) {
    const dot_mod_thresholds from = ctx->backend->limbs->mod_from;
    const dot_mod_kernels *kernels = ctx->backend->limbs->mod;
    const uint64_t longest_bits = 64 * (from.products - 1) + DOT_MOD_SPARE_BITS;
    assert_true(from.digits >= from.products ||
                longest_bits <= kernels->most_vectors * kernels->vector_bits);
    const size_t lengths[] = {from.digits, from.products, from.transform};
    for (size_t i = 0; i < 3; i++)
        for (size_t n = lengths[i] - 1; lengths[i] != DOT_NEVER && n <= lengths[i]; n++)
            check(ctx, random_problem(64 * n, 4));
}

static void every_width_of_window(dot_ctx *ctx) {
    for (size_t bits = 32000; bits > 0; bits = bits * 4 / 5)
        check(ctx, random_problem(random_between(1, 200), bits));
}

/* The wrapped product has from one limb to many more than a residue. */
static void transforms_of_many_lengths(dot_ctx *ctx) {
    use_form(adjust(ctx, &tables), TRANSFORMS);
    for (size_t turn = 0; turn < effort(12); turn++) {
        const size_t h =
            dot_ntt_limbs(dot_ntt_choose(ctx->backend->ntt, random_between(20, 500), NTT_WRAPPED));
        check(ctx, random_problem(64 * (h - turn % 3) - random_between(4, 70), 3));
    }
}

/* The greatest modulus that leaves R so many spare bits, with the greatest base that is scaled and
 * the least that is not. */
static void residues_fill_their_room(dot_ctx *ctx) {
    dot_limb_kernels *kernels = adjust(ctx, &tables);
    const dot_limb exponent = 0x3ff;
    for (form f = 0; f < FORMS; f++) {
        for (uint32_t spare = 0; use_form(kernels, f) && spare < 26; spare++) {
            const uint64_t r_bits = f == DIGITS ? 2 * kernels->mod->vector_bits : 256;
            const number m = modulus_of(r_bits - spare, spare % 4 < 2 ? ALL_ONES : RANDOM);
            dot_mod_ring ring;
            assert_int_equal(dot_mod_plan(ctx, &ring, m.limbs, m.count), DOT_OK);
            for (dot_limb base = ring.most_scale; base <= ring.most_scale + 1; base++)
                check(ctx, (problem){{&base, 1}, {&exponent, 1}, m});
        }
    }
}

/* The kernel alone, on operands that no modulus allows: all digits at their greatest. An inverse of
 * 1 suits the modulus R - 1, and an inverse of R - 1 the modulus 1. */
static void check_fullest_columns(const dot_mod_kernels *kernels, size_t count, size_t choice) {
    enum { A, B, MODULUS, INVERSE, RESULT, PARTS, WORDS = 512 };
    static _Alignas(64) dot_limb digits[PARTS][WORDS];
    assert_true(count * kernels->vector_words <= WORDS);
    const uint64_t r_bits = (uint64_t)count * kernels->vector_bits;
    const bool square = choice & 1;
    mpz_t x[PARTS];
    for (size_t i = 0; i < PARTS; i++) {
        mpz_init(x[i]);
        mpz_setbit(x[i], r_bits);
        mpz_sub_ui(x[i], x[i], 1);
    }
    /* With b = 1, a b and q are all ones. */
    if (!square && choice & 4)
        mpz_set_ui(x[B], 1);
    mpz_set_ui(x[choice & 2 ? MODULUS : INVERSE], 1);
    for (size_t i = 0; i < RESULT; i++)
        kernels->from_limbs(digits[i], count, mpz_limbs_read(x[i]), mpz_size(x[i]));
    kernels->mul(&(dot_mod_digits){count, digits[MODULUS], digits[INVERSE]}, digits[RESULT],
                 digits[A], digits[square ? A : B], digits[A]);

    mpz_ptr sum = x[B], q = x[RESULT];
    mpz_mul(sum, x[A], x[B]);
    mpz_mul(q, sum, x[INVERSE]);
    mpz_fdiv_r_2exp(q, q, r_bits);
    mpz_addmul(sum, q, x[MODULUS]);
    mpz_fdiv_q_2exp(sum, sum, r_bits);
    mpz_add(sum, sum, x[A]);
    mpz_fdiv_r_2exp(sum, sum, r_bits);
    const size_t limbs = (size_t)(r_bits + 63) / 64;
    dot_limb *const r = operand(SLOT_R, limbs, RANDOM);
    kernels->to_limbs(r, limbs, digits[RESULT], count);
    assert_number(r, limbs, sum);
    for (size_t i = 0; i < PARTS; i++)
        mpz_clear(x[i]);
}

static void bounds_hold_in_each_rounding_mode(dot_ctx *ctx) {
    static const int32_t modes[] = {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO, FE_TONEAREST};
    const dot_mod_kernels *kernels = ctx->backend->limbs->mod;
    for (size_t i = 0; i < sizeof modes / sizeof *modes; i++) {
        assert_int_equal(fesetround(modes[i]), 0);
        check(ctx, random_problem(2048, 8));
        check(ctx, random_problem(30000, 3));
        for (size_t choice = 0; kernels != NULL && choice < 7; choice++) {
            const size_t counts[] = {1, 2, 17, random_between(3, 40), kernels->most_vectors};
            for (size_t j = 0; j < sizeof counts / sizeof *counts; j++)
                check_fullest_columns(kernels, counts[j], choice);
        }
        assert_int_equal(fegetround(), modes[i]);
    }
}

static void odd_arguments(dot_ctx *ctx) {
    const dot_limb padded[] = {7, 0, 0}, one[] = {1, 0}, zero[] = {0, 0}, even = 10;
    const number numbers[] = {{padded, 3}, {one, 2}, {zero, 2}, {NULL, 0}, {&even, 1}};
    const size_t count = sizeof numbers / sizeof *numbers;
    for (size_t i = 0; i < count * count * count; i++) {
        const problem p = {numbers[i % count], numbers[i / count % count],
                           numbers[i / count / count]};
        dot_limb r[1];
        if (p.modulus.count > 0 && p.modulus.limbs[0] % 2 == 1) {
            check(ctx, p);
            continue;
        }
        assert_int_equal(dot_pow_mod(ctx, r, p.base.limbs, p.base.count, p.exponent.limbs,
                                     p.exponent.count, p.modulus.limbs, p.modulus.count),
                         DOT_INVALID);
        assert_int_equal(dot_lucas_mod(ctx, r, NULL, p.base.limbs, p.base.count, p.exponent.limbs,
                                       p.exponent.count, p.modulus.limbs, p.modulus.count),
                         DOT_INVALID);
    }
}

static void a_long_modulus_on_threads(dot_ctx *ctx) {
    dot_ctx_set_threads(ctx, 3);
    check(ctx, random_problem(64 * 12000, 3));
}

/* Counts down to one allocation, which either fails or raises the cancel flag. */
typedef struct saboteur {
    int64_t countdown, live_bytes;
    bool cancels;
    volatile sig_atomic_t cancel;
} saboteur;

static void *allocate(void *user, size_t bytes) {
    saboteur *s = user;
    const bool strikes = --s->countdown == 0;
    if (strikes && !s->cancels)
        return NULL;
    s->cancel = s->cancel || strikes;
    void *block = NULL;
    assert_int_equal(posix_memalign(&block, 64, bytes), 0);
    s->live_bytes += (int64_t)bytes;
    return block;
}

static void release(void *user, void *block, size_t bytes) {
    ((saboteur *)user)->live_bytes -= (int64_t)bytes;
    free(block);
}

static void strike_each_allocation(const char *engine, dot_status (*attempt)(dot_ctx *, problem),
                                   problem p, bool cancels) {
    bool struck = true;
    for (int64_t strike = 1; struck; strike++) {
        saboteur s = {.cancels = cancels};
        dot_ctx *ctx = NULL;
        assert_int_equal(dot_ctx_new(&ctx, engine, &(dot_allocator){allocate, release, &s}),
                         DOT_OK);
        dot_ctx_set_cancel(ctx, &s.cancel);
        s.countdown = strike;
        const dot_status status = attempt(ctx, p);
        struck = s.countdown <= 0;
        assert_true(struck || strike > 1);
        /* A later allocation may be in the last product, after which nothing polls the flag. */
        const bool too_late = cancels && strike > 1 && status == DOT_OK;
        const dot_status failure = cancels ? DOT_CANCELLED : DOT_NO_MEMORY;
        assert_int_equal(status, struck && !too_late ? failure : DOT_OK);
        s.cancel = 0;
        s.countdown = 0;
        assert_int_equal(attempt(ctx, p), DOT_OK);
        dot_ctx_free(ctx);
        assert_int_equal(s.live_bytes, 0);
    }
}

static void failures_and_cancels(dot_ctx *ctx) {
    static const size_t lengths[] = {3, 100, 320};
    for (size_t i = 0; i < 2 * sizeof lengths / sizeof *lengths; i++) {
        const problem p = random_problem(64 * lengths[i / 2], 3);
        strike_each_allocation(dot_ctx_engine(ctx), try_power, p, i % 2);
        strike_each_allocation(dot_ctx_engine(ctx), try_lucas, p, i % 2);
    }
}

int main(void) {
    operands_open();
    const engine_test tests[] = {
        ON_EVERY_ENGINE(every_form_at_short_lengths),
        ON_EVERY_ENGINE(both_sides_of_each_threshold),
        ON_EVERY_ENGINE(transforms_of_many_lengths),
        ON_EVERY_ENGINE(residues_fill_their_room),
        ON_EVERY_ENGINE(bounds_hold_in_each_rounding_mode),
        ON_THE_BEST_ENGINE(a_long_modulus_on_threads),
        ON_EVERY_ENGINE(failures_and_cancels),
        ON_THE_BEST_ENGINE(every_width_of_window),
        ON_THE_BEST_ENGINE(odd_arguments),
    };
    return RUN_ON_ENGINES(tests, NULL);
}
