/* Baillie and Wagstaff, "Lucas pseudoprimes" (1980). No composite is known to pass both halves. */
#include "theory/bpsw.h"

#include "theory/lone.h"
#include "theory/modular.h"

#include <inttypes.h>

enum {
    LEAP_LIMBS = 8,
    LEAP = 64 * LEAP_LIMBS,    /* doublings that are worth a call to libdot */
    SUSPECT_DISCRIMINANT = 21, /* few numbers but squares get this far */
};

static uint64_t trailing_zeros(const big *a) {
    return mpn_scan1(a->limbs, 0);
}

static bool equals_limb(const big *a, dot_limb value) {
    const big other = big_view(&value, 1, false);
    return big_compare(a, &other) == 0;
}

/* ---- The end of either test ---- */

/* Both tests end by doubling the index of a term again and again, in search of one value. Two
 * doublings at most after that value, the terms come to rest for ever. */
typedef enum sequence {
    POWERS, /* x becomes x^2:      -1, then 1, 1, ... */
    LUCAS   /* x becomes x^2 - 2:   0, -2, then 2, 2, ... */
} sequence;

static bool is_at_rest(sequence s, const big *x) {
    return equals_limb(x, s == POWERS ? 1 : 2);
}

static bool double_once(arith *ar, sequence s, big *x, const big *n) {
    return arith_poll(ar) && big_mul(ar, x, x, x) && (s == POWERS || big_sub_limb(ar, x, x, 2)) &&
           big_divide(ar, NULL, x, x, n);
}

/* Skips LEAP terms at a time. If the value sought were among them, the sequence would be at rest
 * one term beyond the landing. */
static bool leap_ahead(arith *ar, sequence s, big *x, uint64_t *terms, const big *n) {
    static const dot_limb limbs[LEAP_LIMBS + 1] = {[LEAP_LIMBS] = 1};
    const big index = big_view(limbs, LEAP_LIMBS + 1, false);
    big landing = {0}, beyond = {0};
    bool ok = true;
    while (*terms > LEAP) {
        ok = (s == POWERS ? modular_pow(ar, &landing, x, &index, n)
                          : lone_lucas(ar, &landing, NULL, x, &index, n)) &&
             big_copy(ar, &beyond, &landing) && double_once(ar, s, &beyond, n);
        if (!ok || is_at_rest(s, &beyond))
            break;
        big_swap(x, &landing);
        *terms -= LEAP;
    }
    big_free(&landing);
    big_free(&beyond);
    return ok;
}

/* Whether the value is among so many terms, of which x is the first. Spoils x. */
static bool seek(arith *ar, bool *found, sequence s, big *x, uint64_t terms, const big *value,
                 const big *n) {
    bool ok = true;
    *found = false;
    if (terms > LEAP && !is_at_rest(s, x))
        ok = leap_ahead(ar, s, x, &terms, n);
    while (ok && terms > 0 && !is_at_rest(s, x)) {
        *found = big_compare(x, value) == 0;
        if (*found || --terms == 0)
            break;
        ok = double_once(ar, s, x, n);
    }
    return ok;
}

/* ---- Base 2 ---- */

bool bpsw_exponent(arith *ar, big *exponent, const big *n) {
    return big_sub_limb(ar, exponent, n, 1) &&
           big_shift_right(ar, exponent, exponent, trailing_zeros(exponent));
}

bool bpsw_judge_power(arith *ar, bool *passed, big *power, const big *n) {
    *passed = equals_limb(power, 1);
    if (*passed)
        return true;
    big minus_one = {0};
    const bool ok = big_sub_limb(ar, &minus_one, n, 1) &&
                    seek(ar, passed, POWERS, power, trailing_zeros(&minus_one), &minus_one, n);
    big_free(&minus_one);
    return ok;
}

/* ---- Lucas ---- */

static bool is_square(arith *ar, bool *square, const big *n) {
    big root = {0};
    const bool ok = big_sqrt(ar, &root, n) && big_mul(ar, &root, &root, &root);
    *square = ok && big_compare(&root, n) == 0;
    big_free(&root);
    return ok;
}

/* The first of 5, -7, 9, -11, ... that is no square modulo n. It is 0 if n shows itself composite
 * first, by a proper factor or by being a square, which has no such number. */
static bool find_discriminant(arith *ar, int64_t *discriminant, const big *n) {
    mpz_t view;
    big_as_mpz(view, n);
    *discriminant = 0;
    bool square = false;
    for (int64_t d = 5; !square; d = d > 0 ? -d - 2 : -d + 2) {
        const int32_t symbol = mpz_si_kronecker(d, view);
        if (symbol < 0)
            *discriminant = d;
        if (symbol < 0 || (symbol == 0 && mpz_cmp_si(view, imaxabs(d)) > 0))
            break;
        if (d == SUSPECT_DISCRIMINANT && !is_square(ar, &square, n))
            return false;
    }
    return true;
}

/* Selfridge's sequences have P = 1 and Q = (1 - D) / 4. With n + 1 = d 2^twos, a prime has
 * U(d) = 0, or V(d 2^i) = 0 for some i below twos.
 *
 * The sequence W(k) = V(2 k) / Q^k tells the same in two products a bit instead of three. Its own Q
 * is 1, and its P is p = 1 / Q - 2. As D and Q are prime to n,
 *
 *     U(d) = 0          just when   W(d) = 2 and W(d + 1) = p
 *     V(d) = 0          just when   W(d) = -2 and W(d + 1) = -p
 *     V(d 2^i) = 0      just when   W(d 2^(i - 1)) = 0, for i >= 1 */
typedef struct lucas {
    big p, d, w, next, sum;
} lucas;

static bool sum_is_zero(arith *ar, bool *zero, big *sum, const big *a, const big *b, const big *n) {
    if (!big_add(ar, sum, a, b))
        return false;
    *zero = sum->size == 0 || big_compare(sum, n) == 0;
    return true;
}

static bool lucas_run(arith *ar, bool *passed, lucas *s, int64_t q, const big *n) {
    const dot_limb limbs[] = {(dot_limb)imaxabs(q), 2};
    const big big_q = big_view(limbs, 1, q < 0), two = big_view(limbs + 1, 1, false);
    bool coprime = false;
    if (!modular_inverse(ar, &s->p, &coprime, &big_q, n))
        return false;
    if (!coprime)
        return true;
    if (!big_sub(ar, &s->p, &s->p, &two) || (s->p.negative && !big_add(ar, &s->p, &s->p, n)) ||
        !big_add_limb(ar, &s->d, n, 1))
        return false;
    const uint64_t twos = trailing_zeros(&s->d);
    bool minus_two = false, minus_p = false;
    if (!big_shift_right(ar, &s->d, &s->d, twos) ||
        !lone_lucas(ar, &s->w, &s->next, &s->p, &s->d, n) ||
        !sum_is_zero(ar, &minus_two, &s->sum, &s->w, &two, n) ||
        !sum_is_zero(ar, &minus_p, &s->sum, &s->next, &s->p, n))
        return false;
    *passed =
        (equals_limb(&s->w, 2) && big_compare(&s->next, &s->p) == 0) || (minus_two && minus_p);
    return *passed || seek(ar, passed, LUCAS, &s->w, twos - 1, &(big){0}, n);
}

bool bpsw_lucas(arith *ar, bool *passed, const big *n) {
    int64_t discriminant = 0;
    *passed = false;
    if (!find_discriminant(ar, &discriminant, n))
        return false;
    lucas s = {0};
    const bool ok = discriminant == 0 || lucas_run(ar, passed, &s, (1 - discriminant) / 4, n);
    big *const owned[] = {&s.p, &s.d, &s.w, &s.next, &s.sum};
    for (size_t i = 0; i < sizeof owned / sizeof owned[0]; i++)
        big_free(owned[i]);
    return ok;
}
