/* The schedule. A piece of the number is replaced by its root, and then either is prime or is split
 * in two. Curves find a small prime in a time that depends on that prime, and the sieve splits
 * anything in a time that depends on the piece. So levels of curves run for as long as one is
 * expected to save far more sieving than it costs. */
#include "theory/factor/factor.h"

#include "base/platform.h"
#include "integer/limbs.h"
#include "theory/crew.h"
#include "theory/factor/ecm.h"
#include "theory/factor/rho.h"
#include "theory/factor/sieve/quadratic.h"
#include "theory/factor/trial.h"
#include "theory/modular.h"

/* Rho finds a prime below about 2^23 sooner than curves do. These limit its steps on a number of
 * one limb that is long enough to sieve, and on one of two limbs. */
enum { RHO_STEPS_FOR_A_WORD = 2048, MOST_RHO_STEPS_FOR_A_PAIR = 4096 };

/* A curve that splits a piece may leave a cofactor to sieve, and many a hard number was made to
 * have no small prime. So curves get only this share of the time that they promise to save. */
static const double SHARE_FOR_CURVES = 1.0 / 3;

typedef struct search {
    factoring *f;
    watch *watch;
    uint64_t curves; /* tried so far, so that none is tried twice */
    big divisor, cofactor;
    factor_base base; /* for the piece in hand, or empty */
} search;

void factoring_free(factoring *f) {
    powers_free(&f->primes);
    powers_free(&f->unsplit);
}

static power *piece_in_hand(const search *s) {
    return &s->f->unsplit.items[s->f->unsplit.count - 1];
}

static bool is_time_to_sieve(const arith *ar, size_t level, uint64_t bits) {
    return bits <= QUADRATIC_MOST_BITS &&
           crew_seconds(ar, ecm_seconds(ar, level, bits)) >
               SHARE_FOR_CURVES * ecm_chance(level) * crew_seconds(ar, quadratic_seconds(bits));
}

static bool try_curves(arith *ar, search *s) {
    power *const piece = piece_in_hand(s);
    return ecm_try_level(ar, &s->divisor, &piece->level, &s->curves, &piece->base, s->watch);
}

static bool prepare_sieve(arith *ar, search *s) {
    const big *const n = &piece_in_hand(s)->base;
    const sieve_settings settings = quadratic_settings(big_bits(n));
    return s->base.count > 0 || factor_base_build(ar, &s->base, n, &settings);
}

/* Left to itself, the C library may give a short sieve's memory back after each number. Faulting it
 * in again would hold up all the threads. */
static bool sieve(arith *ar, search *s) {
    platform_return_memory_promptly(false);
    return prepare_sieve(ar, s) &&
           quadratic_split(ar, &s->divisor, &piece_in_hand(s)->base, &s->base, s->watch);
}

typedef struct errand {
    bool (*step)(arith *ar, search *s);
    search *s;
} errand;

static bool run_errand(arith *ar, void *argument) {
    const errand *const e = argument;
    return e->step(ar, e->s);
}

/* The last curves before a sieve seldom succeed, so another thread builds its base meanwhile. */
static bool curves_then_sieve(arith *ar, search *s) {
    const power *const piece = piece_in_hand(s);
    const uint64_t bits = big_bits(&piece->base);
    errand curves = {try_curves, s}, base = {prepare_sieve, s};
    while (!is_time_to_sieve(ar, piece->level, bits)) {
        const bool overlaps = dot_ctx_threads(ar->dot) > 1 &&
                              is_time_to_sieve(ar, ecm_next_level(piece->level), bits);
        if (!(overlaps ? arith_fork(ar, run_errand, &curves, &base, true) : try_curves(ar, s)))
            return false;
        if (s->divisor.size > 0)
            return true;
    }
    return sieve(ar, s);
}

/* Takes the place of the first level of curves, and up to a sixth of the time of sieving. */
static bool walk_pair(arith *ar, search *s, power *piece) {
    static const double STEP_SECONDS = 10e-9;
    uint64_t steps = MOST_RHO_STEPS_FOR_A_PAIR;
    while ((double)steps * STEP_SECONDS > quadratic_seconds(big_bits(&piece->base)) / 6)
        steps /= 2;
    if (!rho_split_pair(ar, &s->divisor, &piece->base, steps))
        return false;
    if (big_bits(&s->divisor) > 1)
        return true;
    piece->level = 1;
    return big_set_zero(&s->divisor);
}

/* For a piece with two different primes. */
static bool find_divisor(arith *ar, search *s, power *piece) {
    const big *const n = &piece->base;
    if (n->size == 1) {
        const bool can_sieve = big_bits(n) >= QUADRATIC_LEAST_BITS;
        const uint64_t divisor =
            rho_split_word(n->limbs[0], can_sieve ? RHO_STEPS_FOR_A_WORD : UINT64_MAX);
        return divisor > 1 ? big_set_limb(ar, &s->divisor, divisor) : sieve(ar, s);
    }
    if (!trial_close_factors(ar, &s->divisor, n))
        return false;
    if (s->divisor.size == 0 && piece->level == 0 && big_bits(n) <= RHO_PAIR_BITS &&
        !walk_pair(ar, s, piece))
        return false;
    if (s->divisor.size > 0)
        return true;
    return n->size > DOT_BATCH_MAX_SIZE ? rho_split(ar, &s->divisor, n, s->watch)
                                        : curves_then_sieve(ar, s);
}

/* The divisor comes next, since it is likely to be prime and may divide the cofactor again. */
static bool split_piece(arith *ar, search *s) {
    power *const piece = piece_in_hand(s);
    const bool found = find_divisor(ar, s, piece);
    factor_base_free(&s->base);
    if (!found || !big_divide_once(ar, &s->cofactor, NULL, &piece->base, &s->divisor) ||
        !powers_append(ar, &s->f->unsplit, &s->divisor, piece->exponent))
        return false;
    big_swap(&piece_in_hand(s)[-1].base, &s->cofactor);
    return true;
}

static void drop_piece(search *s) {
    big_free(&piece_in_hand(s)->base);
    s->f->unsplit.count--;
}

/* Gathers the prime in hand from all the other pieces, so that it is never looked for again. */
static bool accept_prime(arith *ar, search *s) {
    power *const prime = piece_in_hand(s);
    for (power *other = s->f->unsplit.items; other < prime; other++) {
        uint64_t times = 0;
        if (!big_copy(ar, &s->cofactor, &other->base) ||
            !powers_remove(ar, &s->cofactor, &times, &prime->base))
            return false;
        big_swap(&other->base, &s->cofactor);
        prime->exponent += times * other->exponent;
    }
    if (!powers_append(ar, &s->f->primes, &prime->base, prime->exponent))
        return false;
    drop_piece(s);
    return true;
}

static bool settle_piece(arith *ar, search *s) {
    power *const piece = piece_in_hand(s);
    if (big_bits(&piece->base) == 1) {
        drop_piece(s);
        return true;
    }
    bool prime = false;
    watch_show(s->watch, "testing for a power");
    if (!trial_root(ar, piece))
        return false;
    watch_show(s->watch, "testing for a prime");
    return modular_is_prime(ar, &prime, &piece->base) &&
           (prime ? accept_prime(ar, s) : split_piece(ar, s));
}

/* The primes after the first `untested` were tested on their way into the list. */
static bool check(arith *ar, search *s, const big *n, size_t untested) {
    bool right = true;
    for (size_t i = 0; right && i < untested; i++)
        if (!modular_is_prime(ar, &right, &s->f->primes.items[i].base))
            return false;
    return powers_multiply(ar, &s->cofactor, &s->f->primes) &&
           ((right && big_compare(&s->cofactor, n) == 0) ||
            fault_raise(&ar->fault, "the factors failed their check, which is a bug in dotbc"));
}

bool factor_integer(arith *ar, factoring *f, const big *n, watch *w) {
    search s = {.f = f, .watch = w};
    bool ok = powers_append(ar, &f->unsplit, n, 1) &&
              trial_divide(ar, &f->primes, &piece_in_hand(&s)->base, w);
    const size_t by_trial = f->primes.count;
    while (ok && f->unsplit.count > 0)
        ok = settle_piece(ar, &s);
    ok = ok && check(ar, &s, n, by_trial);
    powers_sort(&f->primes);
    big_free(&s.divisor);
    big_free(&s.cofactor);
    return ok;
}
