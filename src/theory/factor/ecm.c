/* A curve finds the prime p if its order modulo p is a product of prime powers up to B1 and at most
 * one more prime up to B2. libdot does the arithmetic. This file plans it, and takes the gcds. */
#include "theory/factor/ecm.h"

#include "base/memory.h"
#include "integer/limbs.h"
#include "libdot/batch/curves.h"
#include "theory/crew.h"
#include "theory/gcd.h"
#include "theory/odd_primes.h"

#include <math.h>
#include <pthread.h>

typedef struct ecm_level {
    uint32_t bits; /* of the primes that it finds about half of */
    uint32_t b1, b2, curves;
} ecm_level;

/* The last is repeated for ever, since its tables are as large as we want them. */
static const ecm_level levels[] = {
    {20, 30, 600, 4},
    {27, 85, 2500, 4},
    {32, 180, 7000, 8},
    {38, 400, 20000, 12},
    {44, 900, 55000, 16},
    {50, 2000, 150000, 24},
    {58, 5000, 400000, 40},
    {66, 11000, 1000000, 72},
    {75, 25000, 2500000, 144},
    {83, 50000, 5000000, 256},
    {91, 110000, 11000000, 400},
    {100, 250000, 25000000, 640},
    {116, 1000000, 100000000, 1600},
    {133, 3000000, 300000000, 4800},
    {150, 11000000, 550000000, 16000},
};

enum { LEVEL_COUNT = sizeof levels / sizeof *levels, MOST_BABIES = 720 };

/* Stage 1 takes 12 products for each unit of B1, and stage 2 about one for each prime, after its
 * steps. The time of a product is that of an AMD Zen 3. */
double ecm_seconds(const arith *ar, size_t level, uint64_t bits) {
    const ecm_level *const l = &levels[level];
    const double products = 12.0 * l->b1 + l->b2 / log(l->b2) + 9 * sqrt(l->b2);
    const double digits = (double)bits / 48 + 0.6, nanoseconds = 32 + 1.2 * digits * digits;
    return products * nanoseconds * 1e-9 * ceil(l->curves / (double)dot_batch_lanes(ar->dot));
}

/* By Mertens' theorem, a number with no prime below 2^a has one below 2^b with chance 1 - a / b. */
double ecm_chance(size_t level) {
    return level == 0 ? 0.5 : 1 - (double)levels[level - 1].bits / levels[level].bits;
}

size_t ecm_next_level(size_t level) {
    return least_size(level + 1, LEVEL_COUNT - 1);
}

/* ---- The plan ---- */

typedef struct plan {
    dot_curve_plan steps;
    big multiplier;
    uint16_t babies[MOST_BABIES];
    uint64_t *pairs;
} plan;

/* r = the part of the multiplier that comes from the primes in [low, high), for an odd low. */
static bool multiply_powers(arith *ar, big *r, odd_primes primes, uint64_t low, uint64_t high,
                            uint64_t bound) {
    enum { LEAF_SPAN = 2048 };
    if (high - low > LEAF_SPAN) {
        const uint64_t middle = (low + high) / 2 | 1;
        big upper = {0};
        const bool ok = multiply_powers(ar, r, primes, low, middle, bound) &&
                        multiply_powers(ar, &upper, primes, middle, high, bound) &&
                        big_mul(ar, r, r, &upper);
        big_free(&upper);
        return ok;
    }
    bool ok = arith_poll(ar) && big_set_limb(ar, r, 1);
    for (uint64_t p = low; ok && p < high; p += 2) {
        if (!odd_primes_include(primes, p))
            continue;
        uint64_t prime_power = p;
        while (prime_power * p <= bound)
            prime_power *= p;
        ok = big_mul_limb(ar, r, r, prime_power);
    }
    return ok;
}

bool ecm_multiplier(arith *ar, big *r, uint64_t bound) {
    odd_primes primes = {0};
    const bool ok = odd_primes_find(ar, &primes, bound) &&
                    multiply_powers(ar, r, primes, 3, bound + 1, bound) &&
                    big_shift_left(ar, r, r, (uint64_t)(63 - __builtin_clzll(bound)));
    odd_primes_free(&primes);
    return ok;
}

/* A stride of small primes leaves few babies. It balances them against the giants, and the first
 * giant must reach down to B1. */
static size_t choose_stride(const ecm_level *l) {
    static const size_t strides[] = {6930, 2310, 630, 210, 90, 30};
    const size_t *stride = strides;
    while (*stride / 2 > l->b1 || *stride * *stride > 12 * (size_t)l->b2)
        stride++;
    return *stride;
}

static bool pair_primes(arith *ar, plan *p, const ecm_level *l, odd_primes primes) {
    const dot_curve_plan *const steps = &p->steps;
    const size_t words = dot_curve_row_words(steps);
    p->pairs = mem_zeroed(steps->giant_count * words, sizeof *p->pairs);
    if (p->pairs == NULL)
        return fault_no_memory(&ar->fault);
    for (size_t g = l->b1 / steps->stride; g <= steps->giant_count; g++) {
        for (size_t i = 0; g > 0 && i < steps->baby_count; i++) {
            const uint64_t below = odd_primes_include(primes, g * steps->stride - p->babies[i]);
            const uint64_t above = odd_primes_include(primes, g * steps->stride + p->babies[i]);
            p->pairs[(g - 1) * words + i / 64] |= (below | above) << i % 64;
        }
        if (!arith_poll(ar))
            return false;
    }
    return true;
}

static bool make_plan(arith *ar, plan *p, const ecm_level *l) {
    const size_t stride = choose_stride(l);
    p->steps =
        (dot_curve_plan){.stride = stride, .babies = p->babies, .giant_count = l->b2 / stride};
    for (mp_limb_t j = 1; j < stride / 2; j += 2)
        if (mpn_gcd_1(&j, 1, stride) == 1)
            p->babies[p->steps.baby_count++] = (uint16_t)j;
    odd_primes primes = {0};
    const bool ok = ecm_multiplier(ar, &p->multiplier, l->b1) &&
                    odd_primes_find(ar, &primes, l->b2 + stride) && pair_primes(ar, p, l, primes);
    odd_primes_free(&primes);
    p->steps.multiplier = p->multiplier.limbs;
    p->steps.multiplier_bits = big_bits(&p->multiplier);
    p->steps.pairs = p->pairs;
    return ok;
}

/* ---- The search ---- */

typedef struct hunt {
    const big *n;
    const ecm_level *level;
    plan plan;
    uint64_t curves_before;
    pthread_mutex_t lock; /* over what follows */
    watch *watch;
    uint32_t started;
    bool is_over;  /* also read without the lock */
    bool overshot; /* a curve found all the primes at once */
    big *divisor;
} hunt;

static void show_effort(const hunt *h) {
    watch_show(h->watch, "elliptic curves: %" PRIu32 " of %" PRIu32 " at B1=%" PRIu32, h->started,
               h->level->curves, h->level->b1);
}

/* False if there are no more curves to run. */
static bool claim_curves(hunt *h, uint32_t *first, size_t lanes) {
    pthread_mutex_lock(&h->lock);
    const bool claimed = !h->is_over && h->started < h->level->curves;
    if (claimed) {
        show_effort(h);
        const uint64_t choices = DOT_CURVE_LIMIT - DOT_FIRST_CURVE - lanes;
        *first = (uint32_t)(DOT_FIRST_CURVE + (h->curves_before + h->started) % choices);
        h->started += (uint32_t)lanes;
    }
    pthread_mutex_unlock(&h->lock);
    return claimed;
}

static bool is_proper(const big *divisor, const big *n) {
    return big_bits(divisor) > 1 && big_compare(divisor, n) != 0;
}

/* Where both stages together found every prime, stage 1 alone may have found only some. */
static bool judge_lane(arith *ar, hunt *h, big *divisor, const dot_curves *curves, size_t lane) {
    const size_t size = curves->size + 1;
    const big product = big_view(curves->product + lane * size, size, false);
    const big z = big_view(curves->z + lane * size, size, false);
    if (!gcd_of(ar, divisor, &product, h->n))
        return false;
    if (big_bits(divisor) == 1)
        return true;
    if (!is_proper(divisor, h->n) && !gcd_of(ar, divisor, &z, h->n))
        return false;
    pthread_mutex_lock(&h->lock);
    if (!is_proper(divisor, h->n)) {
        h->overshot = true;
    } else if (!h->is_over) {
        big_swap(h->divisor, divisor);
        __atomic_store_n(&h->is_over, true, __ATOMIC_RELAXED);
    }
    pthread_mutex_unlock(&h->lock);
    return true;
}

static bool run_curves(arith *ar, void *shared) {
    hunt *const h = shared;
    const size_t lanes = dot_batch_lanes(ar->dot), limbs = lanes * (h->n->size + 1);
    dot_limb *const results = mem_alloc(3 * limbs * sizeof *results);
    if (results == NULL) {
        __atomic_store_n(&h->is_over, true, __ATOMIC_RELAXED);
        return fault_no_memory(&ar->fault);
    }
    dot_curves curves = {results,    results + limbs,        results + 2 * limbs,   h->n->limbs,
                         h->n->size, .plan = &h->plan.steps, .abandon = &h->is_over};
    big divisor = {0};
    bool ok = true;
    while (ok && claim_curves(h, &curves.first, lanes)) {
        const dot_status status = dot_curves_run(ar->dot, &curves);
        ok = status == DOT_CANCELLED ? arith_poll(ar) : arith_check(ar, status);
        for (size_t lane = 0; ok && status == DOT_OK && lane < lanes; lane++)
            ok = judge_lane(ar, h, &divisor, &curves, lane);
    }
    if (!ok)
        __atomic_store_n(&h->is_over, true, __ATOMIC_RELAXED);
    big_free(&divisor);
    mem_free(results);
    return ok;
}

bool ecm_try_level(arith *ar, big *divisor, size_t *level, uint64_t *curves, const big *n,
                   watch *w) {
    hunt h = {.n = n,
              .level = &levels[*level],
              .curves_before = *curves,
              .lock = PTHREAD_MUTEX_INITIALIZER,
              .watch = w,
              .divisor = divisor};
    big_set_zero(divisor);
    show_effort(&h);
    const bool ok = make_plan(ar, &h.plan, h.level) &&
                    crew_run(ar, run_curves, &h, ecm_seconds(ar, *level, big_bits(n)));
    big_free(&h.plan.multiplier);
    mem_free(h.plan.pairs);
    pthread_mutex_destroy(&h.lock);
    *curves += h.started;
    if (h.is_over)
        return ok;
    *level = h.overshot ? *level - (*level > 0) : ecm_next_level(*level);
    return ok;
}
