#include "real/rational.h"

#include "integer/isolate.h"

enum { SLOW_ROOT_LIMBS = 50000, ROOT_WORK_COPIES = 12 };

/* r = a with that many places; *same tells whether nothing was lost. */
static bool shorten(arith *ar, num *r, bool *same, const num *a, uint64_t places) {
    int32_t order = 1;
    const bool ok = num_to_places(ar, r, a, places, NUM_CUT) && num_compare(ar, &order, r, a);
    *same = order == 0;
    return ok;
}

/* Cancels the factors `prime` that a coefficient shares with 10^places, and multiplies the
 * denominator by those that are left. */
static bool cancel(arith *ar, big *coefficient, uint64_t *denominator, dot_limb prime,
                   uint32_t places) {
    const big divisor = big_view(&prime, 1, false);
    for (; places > 0 && mpn_mod_1(coefficient->limbs, (mp_size_t)coefficient->size, prime) == 0;
         places--) {
        if (!big_divide(ar, coefficient, NULL, coefficient, &divisor))
            return false;
    }
    for (; places > 0; places--) {
        if (__builtin_mul_overflow(*denominator, prime, denominator))
            *denominator = 0;
    }
    return true;
}

bool rational_lowest_terms(arith *ar, num *numerator, uint64_t *denominator, const num *a) {
    const uint32_t places =
        num_scale(a) < RATIONAL_MOST_PLACES ? num_scale(a) : RATIONAL_MOST_PLACES;
    num cut = {0};
    num_view view;
    big coefficient = {0};
    bool same;
    bool ok = shorten(ar, &cut, &same, a, places);
    *denominator = same;
    if (ok && same)
        ok = big_copy(ar, &coefficient, num_coefficient(&view, &cut)) &&
             cancel(ar, &coefficient, denominator, 2, places) &&
             cancel(ar, &coefficient, denominator, 5, places) &&
             (*denominator == 0 || num_take_big(ar, numerator, &coefficient, 0));
    big_free(&coefficient);
    num_free(&cut);
    return ok;
}

typedef struct root_job {
    const big *radicand;
    uint64_t degree;
} root_job;

/* The root comes back negated if it is not exact. */
static bool gmp_root(arith *ar, big *r, const void *argument) {
    const root_job *const job = argument;
    mpz_t root, radicand;
    mpz_init(root);
    if (mpz_root(root, big_as_mpz(radicand, job->radicand), job->degree) == 0)
        mpz_neg(root, root);
    const bool ok = big_set_mpz(ar, r, root);
    mpz_clear(root);
    return ok;
}

/* For an a whose places are a multiple of the degree: the root of its coefficient, cut. */
static bool coefficient_root(arith *ar, num *r, bool *exact, const num *a, uint64_t degree) {
    num_view view;
    const root_job job = {num_coefficient(&view, a), degree};
    const size_t size = job.radicand->size;
    big root = {0};
    bool ok = fault_unless_fits(&ar->fault, (double)(ROOT_WORK_COPIES * size * sizeof(dot_limb)),
                                "the root") &&
              big_isolate(ar, &root, gmp_root, &job, size > SLOW_ROOT_LIMBS);
    *exact = !root.negative;
    root.negative = false;
    ok = ok && num_take_big(ar, r, &root, (uint32_t)(num_scale(a) / degree));
    big_free(&root);
    return ok;
}

/* If a root's last digit is at place k, that of its power is at place k * degree. */
bool rational_root(arith *ar, num *r, bool *exact, const num *a, uint64_t degree) {
    *exact = false;
    if (degree == 0)
        return true;
    num cut = {0};
    const bool ok = shorten(ar, &cut, exact, a, num_scale(a) - num_scale(a) % degree) &&
                    (!*exact || coefficient_root(ar, r, exact, &cut, degree));
    num_free(&cut);
    return ok;
}

bool rational_cut_root(arith *ar, num *r, const num *a, uint64_t degree, uint32_t places) {
    num cut = {0};
    bool ok, exact;
    if (degree == 2) /* num_sqrt pads for itself, and keeps all the places that it is given */
        ok = num_to_places(ar, &cut, a, num_scale(a) < 2 * places ? num_scale(a) : 2 * places,
                           NUM_CUT) &&
             num_sqrt(ar, r, &cut, places) && num_to_places(ar, r, r, places, NUM_CUT);
    else
        ok = num_to_places(ar, &cut, a, degree * places, NUM_CUT) &&
             coefficient_root(ar, r, &exact, &cut, degree);
    num_free(&cut);
    return ok;
}
