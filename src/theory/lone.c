/* One power or Lucas sequence at a time. A power goes to libdot's ring for one modulus where that
 * is faster, and otherwise to GMP. */
#include "theory/lone.h"

#include "integer/bit_field.h"
#include "integer/isolate.h"
#include "integer/limbs.h"
#include "integer/mpz_bridge.h"
#include "theory/modular.h"
#include "theory/word.h"

#include <string.h>

enum {
    GMP_TABLE_ENTRIES = 512, /* the most powers that mpz_powm keeps */
    GMP_WORK_COPIES = 16,    /* its other temporaries, in lengths of the modulus */
    RING_COPIES = 64,        /* the ring's transforms and scratch, likewise */
    SHORT_LIMBS = 32
};

/* GMP's work above this cost may keep Ctrl-C waiting. */
static const double SLOW_COST = 2e8;

static bool is_odd(const big *a) {
    return big_limb(a, 0) % 2 == 1;
}

/* ---- The choice of method ---- */

/* What libdot's ring achieves for a modulus of `limbs` or more, on an AMD Zen 3. */
typedef struct ring_gain {
    size_t limbs;
    double speed;        /* against plain GMP, once started */
    uint64_t least_bits; /* of an exponent that repays the start */
} ring_gain;

static const ring_gain ring_gains[] = {
    {4, 1.1, 128}, {16, 1.15, 32}, {22, 1.3, 16}, {30, 1.7, 8}, {48, 2, 8}, {160, 2.8, 8},
};

/* NULL for a modulus too short to gain. */
static const ring_gain *gain_at(size_t size) {
    size_t rows = 0;
    while (rows < sizeof ring_gains / sizeof *ring_gains && ring_gains[rows].limbs <= size)
        rows++;
    return rows > 0 ? &ring_gains[rows - 1] : NULL;
}

/* Without a vector unit the ring is at best level with GMP's assembly. */
static bool has_vectors(const arith *ar) {
    return strcmp(dot_ctx_engine(ar->dot), "scalar") != 0;
}

/* The ring takes the odd part of the modulus. Joining its answer to the rest is worth it only for a
 * longer exponent. */
static bool ring_pays(const arith *ar, const big *exponent, const big *modulus) {
    const uint64_t twos = is_odd(modulus) ? 0 : mpn_scan1(modulus->limbs, 0);
    const ring_gain *gain = gain_at(modulus->size - (size_t)(twos / LIMB_BITS));
    return gain != NULL && big_bits(exponent) >= gain->least_bits * (twos > 0 ? 8 : 1) &&
           has_vectors(ar);
}

double lone_cost(const big *exponent, const big *modulus) {
    const double size = (double)modulus->size;
    return (double)(big_bits(exponent) + 2) * (2 * size * size + 16);
}

double lone_speed(const arith *ar, const big *base, const big *modulus) {
    const ring_gain *gain = gain_at(modulus->size);
    if (gain == NULL || !has_vectors(ar))
        return 1;
    /* A tiny base needs no products but the squares. */
    return big_bits(base) <= 2 ? 1.2 * gain->speed : gain->speed;
}

bool lone_may_fork(const arith *ar, const big *exponent, const big *modulus) {
    return lone_cost(exponent, modulus) > SLOW_COST &&
           (!is_odd(modulus) || !ring_pays(ar, exponent, modulus));
}

static bool copies_fit(arith *ar, uint64_t copies, const big *modulus, const char *what) {
    return fault_unless_fits(&ar->fault, (double)(copies * modulus->size * sizeof(dot_limb)), what);
}

/* Reduces an operand far longer than the modulus into `spare`, and points *a at that. Our division
 * is quicker than GMP's or the ring's when long, and polls the cancel flag. */
static bool shorten(arith *ar, const big **a, big *spare, const big *modulus) {
    if ((*a)->size <= 2 * modulus->size)
        return true;
    const bool ok = big_divide(ar, NULL, spare, *a, modulus);
    *a = spare;
    return ok;
}

/* ---- Powers by GMP ---- */

static bool gmp_pow(arith *ar, big *r, const void *argument) {
    const modular_job *job = argument;
    mpz_t power, base, exponent, modulus;
    mpz_init(power);
    mpz_powm(power, big_as_mpz(base, job->base), big_as_mpz(exponent, job->exponent),
             big_as_mpz(modulus, job->modulus));
    const bool ok = big_set_mpz(ar, r, power);
    mpz_clear(power);
    return ok;
}

/* Here an allocation would be much of the time. The result has twice the room that it needs. */
static bool short_gmp_pow(arith *ar, big *r, const big *base, const big *exponent,
                          const big *modulus) {
    dot_limb limbs[2 * SHORT_LIMBS];
    mpz_t power, b, e, m;
    mpz_powm(mpz_writing(power, limbs, 2 * SHORT_LIMBS), mpz_reading(b, base),
             mpz_reading(e, exponent), mpz_reading(m, modulus));
    const big result = mpz_written(power, limbs);
    return big_copy(ar, r, &result);
}

static bool long_gmp_pow(arith *ar, big *r, const big *base, const big *exponent,
                         const big *modulus) {
    const modular_job job = {r, base, exponent, modulus};
    if (lone_cost(exponent, modulus) <= SLOW_COST)
        return gmp_pow(ar, r, &job);
    const uint64_t entries = least_size(big_bits(exponent) / 8, GMP_TABLE_ENTRIES);
    return copies_fit(ar, GMP_WORK_COPIES + entries, modulus, "this modular power") &&
           big_isolate(ar, r, gmp_pow, &job, true);
}

/* ---- Powers on the ring. Each result is distinct from the operands, and lost on failure ---- */

static bool odd_pow(arith *ar, big *r, const big *base, const big *exponent, const big *modulus) {
    const size_t n = modulus->size;
    if (!copies_fit(ar, RING_COPIES, modulus, "this modular power") || !big_prepare(ar, r, n) ||
        !arith_check(ar, dot_pow_mod(ar->dot, r->limbs, base->limbs, base->size, exponent->limbs,
                                     exponent->size, modulus->limbs, n)))
        return false;
    big_finish(r, n, false);
    return !base->negative || !is_odd(exponent) || r->size == 0 || big_sub(ar, r, modulus, r);
}

/* The modulus is odd_part * two_part, and two_part is 2^twos. */
typedef struct split {
    uint64_t twos;
    big odd_part, two_part, base, exponent, low_power, inverse;
} split;

/* Modulo 2^twos, the powers of an odd base repeat after 2^twos, and those of an even one are 0 from
 * the power `twos` on. */
static bool raise_two_part(arith *ar, split *s, const big *base, const big *exponent) {
    if (!is_odd(base) && (exponent->size > 1 || big_limb(exponent, 0) >= s->twos))
        return big_set_zero(&s->low_power);
    return field_low_bits(ar, &s->base, base, s->twos) &&
           field_low_bits(ar, &s->exponent, exponent, s->twos) &&
           modular_pow(ar, &s->low_power, &s->base, &s->exponent, &s->two_part);
}

/* From r modulo the odd part to r + odd_part * lift, which is right modulo 2^twos as well. */
static bool join_parts(arith *ar, big *r, split *s) {
    big *const lift = &s->low_power;
    bool exists = false;
    return field_low_bits(ar, &s->inverse, &s->odd_part, s->twos) &&
           modular_inverse(ar, &s->inverse, &exists, &s->inverse, &s->two_part) &&
           big_sub(ar, lift, lift, r) && field_low_bits(ar, &s->base, lift, s->twos) &&
           big_mul(ar, &s->base, &s->base, &s->inverse) &&
           field_low_bits(ar, lift, &s->base, s->twos) &&
           (!lift->negative || big_add(ar, lift, lift, &s->two_part)) &&
           big_mul(ar, lift, lift, &s->odd_part) && big_add(ar, r, r, lift);
}

static bool even_pow(arith *ar, big *r, const big *base, const big *exponent, const big *modulus) {
    split s = {.twos = mpn_scan1(modulus->limbs, 0)};
    const bool ok = big_shift_right(ar, &s.odd_part, modulus, s.twos) &&
                    big_set_limb(ar, &s.two_part, 1) &&
                    big_shift_left(ar, &s.two_part, &s.two_part, s.twos) &&
                    odd_pow(ar, r, base, exponent, &s.odd_part) &&
                    raise_two_part(ar, &s, base, exponent) && join_parts(ar, r, &s);
    big *const owned[] = {&s.odd_part, &s.two_part, &s.base, &s.exponent, &s.low_power, &s.inverse};
    for (size_t i = 0; i < sizeof owned / sizeof owned[0]; i++)
        big_free(owned[i]);
    return ok;
}

/* ---- Entry points ---- */

static bool ring_pow(arith *ar, big *r, const big *base, const big *exponent, const big *modulus) {
    big power = {0};
    const bool ok = (is_odd(modulus) ? odd_pow : even_pow)(ar, &power, base, exponent, modulus);
    return big_deliver(ar, r, &power, ok);
}

bool modular_pow(arith *ar, big *r, const big *base, const big *exponent, const big *modulus) {
    if (modulus->size == 1 && base->size <= 1 && exponent->size <= 1) {
        const uint64_t m = modulus->limbs[0], e = big_limb(exponent, 0);
        const uint64_t power = word_pow(big_limb(base, 0), e, m);
        return big_set_limb(ar, r, base->negative && e % 2 == 1 && power != 0 ? m - power : power);
    }
    const bool on_ring = ring_pays(ar, exponent, modulus);
    if (!on_ring && modulus->size <= SHORT_LIMBS && base->size <= SHORT_LIMBS &&
        exponent->size <= SHORT_LIMBS)
        return short_gmp_pow(ar, r, base, exponent, modulus);
    big reduced = {0};
    const bool ok = shorten(ar, &base, &reduced, modulus) &&
                    (on_ring ? ring_pow : long_gmp_pow)(ar, r, base, exponent, modulus);
    big_free(&reduced);
    return ok;
}

bool lone_lucas(arith *ar, big *v, big *next, const big *p, const big *k, const big *modulus) {
    const size_t n = modulus->size;
    if (!copies_fit(ar, RING_COPIES, modulus, "this test for a prime") || !big_prepare(ar, v, n) ||
        (next != NULL && !big_prepare(ar, next, n)) ||
        !arith_check(ar, dot_lucas_mod(ar->dot, v->limbs, next != NULL ? next->limbs : NULL,
                                       p->limbs, p->size, k->limbs, k->size, modulus->limbs, n)))
        return false;
    big_finish(v, n, false);
    if (next != NULL)
        big_finish(next, n, false);
    return true;
}
