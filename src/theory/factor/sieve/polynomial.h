/* The polynomials of the self-initialising sieve (Contini, 1997). With y = 2 A x + B for an odd B
 * whose square is k n modulo A,
 *
 *     y^2 - k n = 4 A Q(x)
 *
 * and Q is least over the interval |x| <= M if A is near sqrt(k n / 2) / M. A is a product of s
 * primes of the base. Then B is a sum of s terms with any signs, and going from one B to the next
 * moves the roots of Q modulo each prime by one addition. A position is x + M. */
#ifndef THEORY_FACTOR_SIEVE_POLYNOMIAL_H
#define THEORY_FACTOR_SIEVE_POLYNOMIAL_H

#include "theory/factor/sieve/base.h"

enum { MOST_A_PRIMES = 16, Y_LIMBS = 3 };

/* The primes of A, as indices into the base. */
typedef struct a_primes {
    size_t count;
    uint16_t indices[MOST_A_PRIMES];
} a_primes;

/* Hands out each A once. {0} has handed out none. */
typedef struct a_supply {
    uint64_t random;
    uint64_t *used; /* the low word of each */
    size_t count, room;
    bool is_dry; /* it found no new A, which can happen only with a tiny base */
} a_supply;

/* Sets a, unless the supply is dry afterwards. */
bool a_supply_next(arith *ar, a_supply *supply, a_primes *a, const factor_base *base);
void a_supply_free(a_supply *supply);

/* A number in two's complement, and roughly the same as a double. */
typedef struct coefficient {
    mp_limb_t limbs[Y_LIMBS];
    double rough;
} coefficient;

typedef struct polynomial {
    const factor_base *base;
    a_primes primes;
    coefficient twice_a, first_y; /* y = twice_a position + first_y */
    coefficient twice_terms[MOST_A_PRIMES];
    uint32_t serial; /* among those with this A */
    /* For each prime of the base: the two least positions where it divides Q, how far each term
     * moves them, and its log. A prime of A has zeros for all of these. */
    uint32_t *roots[2], *moves;
    uint8_t *logs;
} polynomial;

/* The caller closes it in any case. */
bool polynomial_open(arith *ar, polynomial *q, const factor_base *base);
void polynomial_close(polynomial *q);

/* Takes the first B for that A. */
void polynomial_start(polynomial *q, const a_primes *a);

/* False if this A has no more. */
bool polynomial_next(polynomial *q);

#endif
