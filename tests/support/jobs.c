#include "tests/support/jobs.h"

#include "base/memory.h"
#include "cli/pi/digits.h"
#include "real/series/constants.h"

#include <stdlib.h>

static bool quotient(arith *ar, big *r, const big *a, const big *b) {
    return big_divide(ar, r, NULL, a, b);
}

static bool remainder_twice(arith *ar, big *r, const big *a, const big *b) {
    return big_divide(ar, NULL, NULL, a, b) && big_divide(ar, NULL, r, a, b);
}

static bool power(arith *ar, big *r, const big *a, const big *b) {
    (void)a;
    return big_pow(ar, r, b, 3);
}

static bool root(arith *ar, big *r, const big *a, const big *b) {
    (void)b;
    return big_sqrt(ar, r, a);
}

static bool scale_down(arith *ar, big *r, const big *a, const big *b) {
    return big_div_pow10(ar, r, a, 19 * b->size);
}

static bool scale_up(arith *ar, big *r, const big *a, const big *b) {
    return big_mul_pow10(ar, r, a, 19 * b->size);
}

/* The digits are read in another base, so that errors cannot cancel. */
static bool conversions(arith *ar, big *r, const big *a, const big *b) {
    (void)b;
    const size_t count = 20 * a->size;
    uint8_t *digits = malloc(count);
    const bool ok =
        big_to_digits(ar, digits, count, a, 10) && big_from_digits(ar, r, digits, count, 12);
    free(digits);
    return ok;
}

static bool pi_integer(arith *ar, big *r, const big *a, const big *b) {
    (void)a;
    return series_pi(ar, r, b->size / 2);
}

static bool pi_verified(arith *ar, big *r, const big *a, const big *b) {
    (void)a;
    const pi_request request = {.places = 10 * b->size, .base = 10, .verify = true};
    char *text = pi_text(ar, &request);
    const bool ok = text != NULL && big_from_digits(ar, r, (uint8_t *)text, request.places, 256);
    mem_free(text);
    return ok;
}

static bool exponential(arith *ar, big *r, const big *a, const big *b) {
    (void)a;
    return series_exp(ar, r, (short_ratio){-11, 4}, b->size / 2);
}

static bool logarithm(arith *ar, big *r, const big *a, const big *b) {
    (void)a;
    return series_log(ar, r, (short_ratio){10, 1}, b->size / 4);
}

job *const jobs[] = {big_add,    big_mul,  quotient,    remainder_twice, power,       root,
                     scale_down, scale_up, conversions, pi_integer,      pi_verified, exponential,
                     logarithm,  NULL};
