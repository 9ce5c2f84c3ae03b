/* Baillie and Wagstaff, "Lucas pseudoprimes" (1980). No composite is known to pass both halves. */
#include "theory/bpsw.h"

#include <inttypes.h>

static uint64_t trailing_zeros(const big *a) {
    return mpn_scan1(a->limbs, 0);
}

static bool mul_mod(arith *ar, big *r, const big *a, const big *b, const big *n) {
    return arith_poll(ar) && big_mul(ar, r, a, b) && big_divide(ar, NULL, r, r, n);
}

bool bpsw_exponent(arith *ar, big *exponent, const big *n) {
    return big_sub_limb(ar, exponent, n, 1) &&
           big_shift_right(ar, exponent, exponent, trailing_zeros(exponent));
}

bool bpsw_judge_power(arith *ar, bool *passed, big *power, const big *n) {
    big minus_one = {0};
    if (!big_sub_limb(ar, &minus_one, n, 1))
        return false;
    bool ok = true;
    *passed = big_bits(power) == 1 || big_compare(power, &minus_one) == 0;
    for (uint64_t twos = trailing_zeros(&minus_one); ok && !*passed && twos > 1; twos--) {
        ok = mul_mod(ar, power, power, power, n);
        *passed = big_compare(power, &minus_one) == 0;
    }
    big_free(&minus_one);
    return ok;
}

/* V(k), V(k + 1) and Q^k for P = 1, as remainders of either sign. */
typedef struct lucas {
    const big *n;
    int64_t q;
    big v[2], q_power;
    big next_q_power, product, index;
} lucas;

static bool times_q(arith *ar, const lucas *s, big *r, const big *a) {
    if (!big_mul_limb(ar, r, a, (dot_limb)imaxabs(s->q)))
        return false;
    if (s->q < 0)
        big_negate(r);
    return true;
}

/* r = a b - times * term, modulo n. */
static bool mul_sub(arith *ar, lucas *s, big *r, const big *a, const big *b, const big *term,
                    uint32_t times) {
    bool ok = big_mul(ar, &s->product, a, b);
    for (uint32_t i = 0; ok && i < times; i++)
        ok = big_sub(ar, &s->product, &s->product, term);
    return ok && big_divide(ar, NULL, r, &s->product, s->n);
}

/* From k to 2k + bit, by V(2k) = V(k)^2 - 2 Q^k and V(2k + 1) = V(k) V(k + 1) - Q^k. */
static bool lucas_step(arith *ar, lucas *s, bool bit) {
    big *doubled = &s->v[bit], *other = &s->v[!bit];
    const big *power = bit ? &s->next_q_power : &s->q_power;
    return (!bit || times_q(ar, s, &s->next_q_power, &s->q_power)) &&
           mul_sub(ar, s, other, other, doubled, &s->q_power, 1) &&
           mul_sub(ar, s, doubled, doubled, doubled, power, 2) &&
           mul_mod(ar, &s->q_power, &s->q_power, power, s->n);
}

/* With n + 1 = d 2^twos, a prime has U(d) = 0, or V(d 2^i) = 0 for some i below twos. */
static bool lucas_run(arith *ar, bool *passed, lucas *s) {
    if (!big_add_limb(ar, &s->index, s->n, 1) || !big_set_limb(ar, &s->v[0], 2) ||
        !big_set_limb(ar, &s->v[1], 1) || !big_set_limb(ar, &s->q_power, 1))
        return false;
    const uint64_t twos = trailing_zeros(&s->index);
    for (uint64_t i = big_bits(&s->index); i-- > twos;)
        if (!lucas_step(ar, s, s->index.limbs[i / 64] >> i % 64 & 1))
            return false;
    big *scaled_u = &s->product; /* D U(d) = 2 V(d + 1) - V(d) */
    if (!big_shift_left(ar, scaled_u, &s->v[1], 1) || !big_sub(ar, scaled_u, scaled_u, &s->v[0]) ||
        !big_divide(ar, NULL, scaled_u, scaled_u, s->n))
        return false;
    *passed = scaled_u->size == 0 || s->v[0].size == 0;
    for (uint64_t i = 1; i < twos && !*passed; i++) {
        if (!lucas_step(ar, s, false))
            return false;
        *passed = s->v[0].size == 0;
    }
    return true;
}

static bool is_square(arith *ar, bool *square, const big *n) {
    big root = {0};
    const bool ok = big_sqrt(ar, &root, n) && big_mul(ar, &root, &root, &root);
    *square = ok && big_compare(&root, n) == 0;
    big_free(&root);
    return ok;
}

/* The first of 5, -7, 9, -11, ... that is no square modulo n, which must be no square itself.
 * 0 if a proper factor of n turns up first. */
static int64_t selfridge_discriminant(const big *n) {
    mpz_t view;
    big_as_mpz(view, n);
    for (int64_t d = 5;; d = d > 0 ? -d - 2 : -d + 2) {
        const int32_t symbol = mpz_si_kronecker(d, view);
        if (symbol < 0)
            return d;
        if (symbol == 0 && mpz_cmp_si(view, imaxabs(d)) > 0)
            return 0;
    }
}

bool bpsw_lucas(arith *ar, bool *passed, const big *n) {
    bool square = false;
    *passed = false;
    if (!is_square(ar, &square, n))
        return false;
    const int64_t discriminant = square ? 0 : selfridge_discriminant(n);
    if (discriminant == 0)
        return true;
    lucas s = {.n = n, .q = (1 - discriminant) / 4};
    const bool ok = lucas_run(ar, passed, &s);
    big *const owned[] = {&s.v[0], &s.v[1], &s.q_power, &s.next_q_power, &s.product, &s.index};
    for (size_t i = 0; i < sizeof owned / sizeof owned[0]; i++)
        big_free(owned[i]);
    return ok;
}
