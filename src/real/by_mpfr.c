#include "real/by_mpfr.h"

#include "integer/isolate.h"
#include "real/methods/method.h"

enum {
    SLOW_BITS = 100000,
    PEAK_BYTES_A_BIT = 12 /* its series keep many numbers of the full length */
};

/* Isolated work gives one integer: these two limbs, then the midpoint. */
enum { EXPONENT_LIMB, OUTCOME_LIMB, HEADER_LIMBS };
enum { EXACT = 1, ROUNDED, UNDEFINED, OVERFLOWED };

static void init_from_center(mpfr_ptr r, const ball *a) {
    mpz_t view;
    mpfr_init2(r, (mpfr_prec_t)big_bits(&a->mid) + MPFR_PREC_MIN);
    mpfr_set_z_2exp(r, big_as_mpz(view, &a->mid), a->exponent, MPFR_RNDN);
}

static bool pack(arith *ar, big *r, mpfr_srcptr value, int ternary) {
    const bool is_regular = mpfr_regular_p(value);
    const size_t size = is_regular ? limbs_for((uint64_t)mpfr_get_prec(value)) : 0;
    if (!big_prepare(ar, r, HEADER_LIMBS + size))
        return false;
    memcpy(r->limbs + HEADER_LIMBS, mpfr_custom_get_significand(value), size * sizeof(dot_limb));
    const int64_t exponent = is_regular ? mpfr_get_exp(value) - (int64_t)size * LIMB_BITS : 0;
    const bool has_underflowed = !is_regular || exponent < -BALL_MOST_EXPONENT;
    r->limbs[EXPONENT_LIMB] = (dot_limb)(has_underflowed ? -BALL_MOST_EXPONENT / 2 : exponent);
    r->limbs[OUTCOME_LIMB] = mpfr_nan_p(value) || (mpfr_inf_p(value) && ternary == 0) ? UNDEFINED
                             : mpfr_inf_p(value) || exponent > BALL_MOST_EXPONENT     ? OVERFLOWED
                             : ternary == 0 && !(is_regular && has_underflowed)       ? EXACT
                                                                                      : ROUNDED;
    big_finish(r, HEADER_LIMBS + (has_underflowed ? 0 : size), mpfr_signbit(value));
    return true;
}

/* The precision is whole limbs, so the last place is the midpoint's last bit. */
static bool run_job(arith *ar, big *r, const void *argument) {
    const mpfr_job *const job = argument;
    mpfr_set_emin(mpfr_get_emin_min());
    mpfr_set_emax(mpfr_get_emax_max());
    mpfr_t value, x, y;
    mpfr_init2(value, (mpfr_prec_t)(limbs_for(job->precision + 2) * LIMB_BITS));
    init_from_center(x, job->x);
    init_from_center(y, job->y != NULL ? job->y : &ball_one);
    const int ternary = job->of_one != NULL ? job->of_one(value, x, MPFR_RNDN)
                                            : job->of_two(value, x, y, MPFR_RNDN);
    const bool ok = pack(ar, r, value, ternary);
    mpfr_clears(value, x, y, NULL);
    return ok;
}

bool enclose_by_mpfr(arith *ar, ball *r, const mpfr_job *job) {
    const uint64_t bits = job->precision + big_bits(&job->x->mid);
    big *const packed = &r->mid;
    if (!arith_poll(ar) ||
        !fault_unless_fits(&ar->fault, (double)job->precision * PEAK_BYTES_A_BIT, "the result") ||
        !big_isolate(ar, packed, run_job, job, job->may_be_slow || bits > SLOW_BITS))
        return false;
    const dot_limb outcome = packed->limbs[OUTCOME_LIMB];
    if (outcome == UNDEFINED || outcome == OVERFLOWED)
        return ball_set_unknown(r) && (outcome == UNDEFINED || refuse_as_too_large(ar));
    r->exponent = (int64_t)packed->limbs[EXPONENT_LIMB];
    r->radius = outcome == EXACT ? (bound){0} : bound_of(1, r->exponent);
    return big_shift_right(ar, packed, packed, (uint64_t)HEADER_LIMBS * LIMB_BITS) &&
           ball_finish(ar, r, job->precision + LIMB_BITS + 2);
}

/* ---- The elementary functions ---- */

static bool apply(arith *ar, ball *r, mpfr_unary *f, const ball *x, uint64_t precision) {
    return r == NULL ||
           enclose_by_mpfr(ar, r, &(mpfr_job){.of_one = f, .x = x, .precision = precision});
}

static bool exp_by_mpfr(arith *ar, ball *r, const ball *x, uint64_t bits) {
    return apply(ar, r, mpfr_exp, x, bits);
}

static bool log_by_mpfr(arith *ar, ball *r, const ball *x, uint64_t bits) {
    return apply(ar, r, mpfr_log, x, bits + bit_length(magnitude_of(ball_top(x))));
}

static bool sin_cos_by_mpfr(arith *ar, ball *sine, ball *cosine, const ball *x, uint64_t bits) {
    return apply(ar, sine, mpfr_sin, x, bits) && apply(ar, cosine, mpfr_cos, x, bits);
}

static bool angle_by_mpfr(arith *ar, ball *r, const ball *y, const ball *x, uint64_t bits) {
    const ball rise = ball_magnitude(y), run = ball_magnitude(x);
    return enclose_by_mpfr(
        ar, r, &(mpfr_job){.of_two = mpfr_atan2, .x = &rise, .y = &run, .precision = bits});
}

const method by_mpfr = {exp_by_mpfr,   log_by_mpfr,      sin_cos_by_mpfr,
                        angle_by_mpfr, .whole_bits = 30, .lead_over_mpfr = 1};
