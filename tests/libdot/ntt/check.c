#include "tests/libdot/ntt/check.h"

#include "ntt/ntt.h"

#include <gmp.h>
#include <stdlib.h>

static dot_limb *new_limbs(size_t count) {
    dot_limb *limbs = malloc(count * sizeof *limbs);
    if (limbs == NULL)
        abort();
    return limbs;
}

number number_new(size_t count, pattern p) {
    const number x = {new_limbs(count), count};
    fill(x.limbs, count, p);
    return x;
}

static bool wraps(call c) {
    return c == WRAP || c == WRAP_SQUARE || c == WRAPPED_FACTOR;
}

static bool squares(call c) {
    return c == SQUARE || c == WRAP_SQUARE;
}

/* Favours the lengths at which a wrapped operand starts to be folded. */
static size_t wrapped_length(size_t rn) {
    const size_t lengths[] = {rn, rn / 2 + random_between(0, 2) - 1, random_between(rn / 4, rn)};
    return lengths[random_between(0, 2)];
}

problem problem_new(const dot_ctx *ctx, call c, size_t n) {
    problem p = {c, wraps(c) ? dot_wrap_size(ctx, n) : n - (c == SQUARE) * (n % 2), {{0}}};
    const size_t first = c == SQUARE ? p.rn / 2 : random_between(n / 4, p.rn - n / 4);
    p.x[0] = number_new(wraps(c) ? wrapped_length(p.rn) : first, random_pattern());
    p.x[1] = number_new(wraps(c) ? wrapped_length(p.rn) : p.rn - first, random_pattern());
    return p;
}

void problem_free(problem *p) {
    for (size_t i = 0; i < 2; i++)
        free(p->x[i].limbs);
}

static dot_status run(dot_ctx *ctx, dot_limb *r, const problem *p) {
    const number a = p->x[0];
    const number b = p->x[squares(p->call) ? 0 : 1];
    if (p->call == MUL || p->call == SQUARE)
        return dot_ntt_mul(ctx, r, a.limbs, a.count, b.limbs, b.count);
    if (p->call == WRAP || p->call == WRAP_SQUARE)
        return dot_mul_wrap(ctx, r, p->rn, a.limbs, a.count, b.limbs, b.count);
    dot_factor *f = NULL;
    dot_status status =
        dot_factor_new(ctx, &f, a.limbs, a.count, p->rn, wraps(p->call) ? DOT_WRAPPED : DOT_WHOLE);
    if (status == DOT_OK)
        status = dot_factor_mul(ctx, r, f, b.limbs, b.count);
    dot_factor_free(ctx, f);
    return status;
}

static void subtract_product(mpz_t r, number a, number b) {
    mpz_t x;
    mpz_t y;
    mpz_submul(r, mpz_roinit_n(x, (const mp_limb_t *)a.limbs, (mp_size_t)a.count),
               mpz_roinit_n(y, (const mp_limb_t *)b.limbs, (mp_size_t)b.count));
}

static bool is_right(const dot_limb *r, const problem *p) {
    mpz_t error;
    mpz_t modulus;
    mpz_inits(error, modulus, NULL);
    mpz_import(error, p->rn, -1, sizeof *r, 0, 0, r);
    subtract_product(error, p->x[0], p->x[squares(p->call) ? 0 : 1]);
    if (wraps(p->call)) {
        /* Adding the halves first leaves a division with a short quotient. */
        mpz_tdiv_q_2exp(modulus, error, 64 * p->rn);
        mpz_tdiv_r_2exp(error, error, 64 * p->rn);
        mpz_add(error, error, modulus);
        mpz_ui_pow_ui(modulus, 2, 64 * p->rn);
        mpz_sub_ui(modulus, modulus, 1);
        mpz_tdiv_r(error, error, modulus);
    }
    const bool right = mpz_sgn(error) == 0;
    mpz_clears(error, modulus, NULL);
    return right;
}

dot_status solve(dot_ctx *ctx, const problem *p) {
    const dot_limb guard = 0x5afe5afe5afe5afe;
    dot_limb *r = new_limbs(p->rn + 1);
    for (size_t i = 0; i <= p->rn; i++)
        r[i] = guard;
    dot_status status = run(ctx, r, p);
    if (r[p->rn] != guard || (status == DOT_OK && !is_right(r, p)))
        status = DOT_INVALID;
    free(r);
    return status;
}

bool use_ring(dot_ctx *ctx, retuned *tuning, bool complex) {
    tuning->kernels = *ctx->backend->ntt;
    tuning->backend = *ctx->backend;
    if (complex && tuning->kernels.complex == NULL)
        return false;
    tuning->kernels.complex_limbs = complex ? SIZE_MAX : 0;
    tuning->kernels.factor_limbs = 1;
    tuning->kernels.wrap_limbs = 2;
    tuning->backend.ntt = &tuning->kernels;
    ctx->backend = &tuning->backend;
    return true;
}
