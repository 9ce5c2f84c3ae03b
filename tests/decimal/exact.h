/* The oracle of the number tests: a rational of GMP's, and the scale that bc gives it. */
#ifndef TESTS_DECIMAL_EXACT_H
#define TESTS_DECIMAL_EXACT_H

#include "decimal/num.h"
#include "tests/support/support.h"

typedef struct exact {
    mpq_t value;
    uint32_t scale;
} exact;

void exact_init(exact *x);
void exact_clear(exact *x);

/* coefficient / 10^scale */
void exact_set(exact *x, mpz_srcptr coefficient, uint32_t scale);
void exact_coefficient(mpz_ptr r, const exact *x);

/* Multiplies by base^exponent. */
void scale_by(mpq_ptr x, uint32_t base, int64_t exponent);

void exact_round(exact *x, uint32_t places, num_rounding rounding);

/* Mostly 0 to 60, with the scales of everyday use and of the forms' edges favoured. */
uint32_t random_scale(void);

/* Often within a few units of the edge of a form, or of a power of two or ten. */
void random_exact(exact *x);

/* Sets r, leaving in the fields that its form does not use whatever another value put there. */
void load(num *r, const exact *x);

/* Whether a has this value and scale, in the first form that holds it. */
bool matches(const num *a, const exact *x);

void show(const char *name, const exact *x);

#endif
