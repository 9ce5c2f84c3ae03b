#include "exact.h"

#include <stdio.h>
#include <stdlib.h>

void exact_init(exact *x) {
    mpq_init(x->value);
    x->scale = 0;
}

void exact_clear(exact *x) {
    mpq_clear(x->value);
}

void scale_by(mpq_ptr x, uint32_t base, int64_t exponent) {
    mpz_t power;
    mpz_init(power);
    mpz_ui_pow_ui(power, base, (uint64_t)llabs(exponent));
    mpz_ptr side = exponent < 0 ? mpq_denref(x) : mpq_numref(x);
    mpz_mul(side, side, power);
    mpq_canonicalize(x);
    mpz_clear(power);
}

void exact_set(exact *x, mpz_srcptr coefficient, uint32_t scale) {
    mpq_set_z(x->value, coefficient);
    scale_by(x->value, 10, -(int64_t)scale);
    x->scale = scale;
}

void exact_coefficient(mpz_ptr r, const exact *x) {
    mpz_ui_pow_ui(r, 10, x->scale);
    mpz_mul(r, r, mpq_numref(x->value));
    assert_true(mpz_divisible_p(r, mpq_denref(x->value)));
    mpz_divexact(r, r, mpq_denref(x->value));
}

void exact_round(exact *x, uint32_t places, num_rounding rounding) {
    mpz_t n, rest;
    mpz_inits(n, rest, NULL);
    mpz_srcptr below = mpq_denref(x->value);
    mpz_ui_pow_ui(n, 10, places);
    mpz_mul(n, n, mpq_numref(x->value));
    mpz_tdiv_qr(n, rest, n, below);
    mpz_mul_2exp(rest, rest, 1);
    const int32_t side = mpz_sgn(rest);
    const bool away[] = {[NUM_CUT] = false,
                         [NUM_HALF_AWAY] = mpz_cmpabs(rest, below) >= 0,
                         [NUM_AWAY] = side != 0,
                         [NUM_FLOOR] = (side < 0),
                         [NUM_CEILING] = (side > 0)};
    (side < 0 ? mpz_sub_ui : mpz_add_ui)(n, n, away[rounding]);
    exact_set(x, n, places);
    mpz_clears(n, rest, NULL);
}

uint32_t random_scale(void) {
    static const uint32_t usual[] = {0, 0, 0, 0, 1, 2, 2, 18, 19, 20, 20, 38, 39};
    const uint64_t kind = random_below(16);
    return kind < 9 ? usual[random_below(COUNT_OF(usual))] : random_below(kind < 15 ? 61 : 700);
}

static void random_landmark(mpz_ptr n, uint32_t scale) {
    static const uint32_t edges[] = {31, 32, 62, 63, 64, 126, 127, 128, 192};
    const uint32_t edge = edges[random_below(COUNT_OF(edges))];
    mpz_t ten_power;
    mpz_init(ten_power);
    mpz_ui_pow_ui(ten_power, 10, random_below(42));
    switch (random_below(7)) {
    case 0:
        mpz_set_ui(n, 0);
        break;
    case 1:
        mpz_ui_pow_ui(n, 10, scale);
        break;
    case 2:
        mpz_mul_ui(n, ten_power, random_below(2) ? 1 : 5 * random_below(100));
        break;
    case 3: /* reaches an edge when it is aligned */
        mpz_ui_pow_ui(n, 2, edge);
        mpz_tdiv_q(n, n, ten_power);
        break;
    case 4: /* or when it is squared */
        mpz_ui_pow_ui(n, 2, edge);
        mpz_sqrt(n, n);
        break;
    default:
        mpz_ui_pow_ui(n, 2, edge);
    }
    mpz_clear(ten_power);
}

void random_exact(exact *x) {
    const uint32_t scale = random_scale();
    mpz_t n;
    mpz_init(n);
    if (random_below(2)) {
        random_landmark(n, scale);
        (random_below(2) ? mpz_add_ui : mpz_sub_ui)(n, n, random_below(3));
    } else {
        random_natural(n, random_below(8) ? 1 + random_below(3) : random_size(60));
    }
    if (random_below(2))
        mpz_neg(n, n);
    exact_set(x, n, scale);
    mpz_clear(n);
}

void load(num *r, const exact *x) {
    mpz_t n;
    mpz_init(n);
    exact_coefficient(n, x);
    const big view = view_of(n);
    big own = {0};
    assert_true(big_copy(&test_arith, &own, &view));
    if (mpz_fits_slong_p(n))
        num_set_word(r, mpz_get_si(n), x->scale);
    else
        assert_true(num_take_big(&test_arith, r, &own, x->scale));
    big_free(&own);
    mpz_clear(n);
}

bool matches(const num *a, const exact *x) {
    mpz_t n, held;
    mpz_init(n);
    exact_coefficient(n, x);
    const num_form form = mpz_fits_slong_p(n)           ? NUM_WORD
                          : mpz_sizeinbase(n, 2) <= 127 ? NUM_PAIR
                                                        : NUM_LONG;
    num_view view;
    const big *const coefficient = num_coefficient(&view, a);
    const bool same = a->shape == num_shape(form, x->scale) && coefficient->size == mpz_size(n) &&
                      mpz_cmp(big_as_mpz(held, coefficient), n) == 0;
    if (!same) {
        gmp_printf("got %Zde-%u in form %u\n", big_as_mpz(held, coefficient), num_scale(a),
                   num_form_of(a));
        show("expected", x);
    }
    mpz_clear(n);
    return same;
}

void show(const char *name, const exact *x) {
    mpz_t n;
    mpz_init(n);
    exact_coefficient(n, x);
    gmp_printf("%s %Zde-%u\n", name, n, x->scale);
    fflush(stdout);
    mpz_clear(n);
}
