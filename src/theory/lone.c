/* One power or inverse at a time. A single number cannot fill a vector, so GMP does the work. */
#include "theory/lone.h"

#include "integer/isolate.h"
#include "integer/limbs.h"
#include "theory/modular.h"
#include "theory/word.h"

enum {
    GMP_TABLE_ENTRIES = 512, /* the most powers that mpz_powm keeps */
    GMP_WORK_COPIES = 16,    /* its other temporaries, in lengths of the modulus */
    SHORT_LIMBS = 32,
    SLOW_INVERSE_LIMBS = 10000
};

/* Runs the work, having first reduced a base far longer than the modulus. Our division is
 * quicker than GMP's when long, and polls the cancel flag. */
static bool isolate_reduced(arith *ar, big *r, isolated_work *work, modular_job job, bool slow) {
    if (job.base->size <= 2 * job.modulus->size)
        return slow ? big_isolate(ar, r, work, &job, true) : work(ar, r, &job);
    big reduced = {0};
    bool ok = big_divide(ar, NULL, &reduced, job.base, job.modulus);
    job.base = &reduced;
    ok = ok && big_isolate(ar, r, work, &job, slow);
    big_free(&reduced);
    return ok;
}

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

/* Gives -1 if there is no inverse. */
static bool gmp_inverse(arith *ar, big *r, const void *argument) {
    const modular_job *job = argument;
    mpz_t inverse, a, modulus;
    mpz_init(inverse);
    if (!mpz_invert(inverse, big_as_mpz(a, job->base), big_as_mpz(modulus, job->modulus)))
        mpz_set_si(inverse, -1);
    const bool ok = big_set_mpz(ar, r, inverse);
    mpz_clear(inverse);
    return ok;
}

double lone_cost(const big *exponent, const big *modulus) {
    const double size = (double)modulus->size;
    return (double)(big_bits(exponent) + 2) * (2 * size * size + 16);
}

static bool pow_fits(arith *ar, const big *exponent, const big *modulus) {
    const uint64_t entries = big_bits(exponent) / 8;
    const uint64_t copies =
        GMP_WORK_COPIES + (entries < GMP_TABLE_ENTRIES ? entries : GMP_TABLE_ENTRIES);
    return fault_unless_fits(&ar->fault, (double)(copies * modulus->size * sizeof(dot_limb)),
                             "this modular power");
}

static __mpz_struct short_view(const big *a) {
    static const dot_limb zero = 0;
    const int32_t size = (int32_t)a->size;
    const mpz_t view =
        MPZ_ROINIT_N((dot_limb *)(size > 0 ? a->limbs : &zero), a->negative ? -size : size);
    return view[0];
}

/* Here an allocation or a few calls would be much of the time. GMP reallocates a result only when
 * it lacks room (its manual, "Integer Internals"), and this one has twice what it needs. */
static bool short_pow(arith *ar, big *r, const big *base, const big *exponent, const big *modulus) {
    dot_limb limbs[2 * SHORT_LIMBS];
    mpz_t power = {{._mp_alloc = 2 * SHORT_LIMBS, ._mp_d = limbs}};
    const __mpz_struct b = short_view(base), e = short_view(exponent), m = short_view(modulus);
    mpz_powm(power, &b, &e, &m);
    const size_t size = mpz_size(power);
    if (r->room < size && !big_reserve(ar, r, size))
        return false;
    for (size_t i = 0; i < size; i++)
        r->limbs[i] = limbs[i];
    r->size = size;
    r->negative = false;
    return true;
}

bool modular_pow(arith *ar, big *r, const big *base, const big *exponent, const big *modulus) {
    if (modulus->size == 1 && base->size <= 1 && exponent->size <= 1) {
        const uint64_t m = modulus->limbs[0], e = big_limb(exponent, 0);
        const uint64_t power = word_pow(big_limb(base, 0), e, m);
        return big_set_limb(ar, r, base->negative && e % 2 == 1 && power != 0 ? m - power : power);
    }
    if (modulus->size <= SHORT_LIMBS && base->size <= SHORT_LIMBS && exponent->size <= SHORT_LIMBS)
        return short_pow(ar, r, base, exponent, modulus);
    const bool slow = lone_cost(exponent, modulus) > LONE_SLOW_COST;
    return (!slow || pow_fits(ar, exponent, modulus)) &&
           isolate_reduced(ar, r, gmp_pow, (modular_job){r, base, exponent, modulus}, slow);
}

bool modular_inverse(arith *ar, big *r, bool *exists, const big *a, const big *modulus) {
    const double bytes = (double)(GMP_WORK_COPIES * modulus->size * sizeof(dot_limb));
    big inverse = {0};
    const bool ok = fault_unless_fits(&ar->fault, bytes, "this modular inverse") &&
                    isolate_reduced(ar, &inverse, gmp_inverse, (modular_job){r, a, NULL, modulus},
                                    modulus->size > SLOW_INVERSE_LIMBS);
    *exists = ok && !inverse.negative;
    if (*exists)
        big_swap(r, &inverse);
    big_free(&inverse);
    return ok;
}
