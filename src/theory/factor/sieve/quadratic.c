/* Each thread takes an A, sieves all its polynomials, and adds their relations to one store, until
 * there are more cycles than factors. */
#include "theory/factor/sieve/quadratic.h"

#include "integer/limbs.h"
#include "theory/crew.h"
#include "theory/factor/sieve/sift.h"
#include "theory/factor/sieve/squares.h"

#include <assert.h>
#include <math.h>
#include <pthread.h>

_Static_assert(QUADRATIC_MOST_BITS <= 64 * SQUARES_MOST_LIMBS, "n fits the products");
_Static_assert(QUADRATIC_MOST_BITS / 2 + 16 < 64 * Y_LIMBS, "y is near the root of k n");

/* ---- Settings ---- */

typedef struct tuning {
    uint32_t bits;
    double seconds;
    sieve_settings settings;
} tuning;

/* Tuned on an AMD Zen 3. */
static const tuning tunings[] = {
    {54, 4e-5, {32, 1280, 4, 2, 8, 6}},          {64, 6e-5, {48, 2048, 8, 2, 13, 7.5}},
    {85, 2e-4, {96, 3584, 12, 3.2, 17, 7.7}},    {99, 5.2e-4, {176, 5120, 20, 3.5, 20.5, 8.2}},
    {133, 6e-3, {680, 24576, 28, 5, 24.5, 9}},   {166, 0.067, {2100, 32768, 48, 6, 28, 10}},
    {200, 0.8, {5800, 65536, 48, 7, 27, 10.5}},  {233, 8, {18000, 98304, 56, 7, 28, 11}},
    {266, 90, {46000, 163840, 56, 7, 29, 11.5}}, {299, 1200, {65000, 262144, 64, 7.5, 30, 12}},
    {320, 7000, {65000, 262144, 64, 8, 31, 12}},
};

static double between(double low, double high, double share) {
    return low * pow(high / low, share);
}

static uint32_t multiple_between(uint32_t low, uint32_t high, double share, uint32_t unit) {
    return (uint32_t)lrint(between(low, high, share) / unit) * unit;
}

/* The row below that many bits, and how far they are towards the next. */
static const tuning *row_for(uint64_t bits, double *share) {
    assert(bits >= QUADRATIC_LEAST_BITS && bits <= QUADRATIC_MOST_BITS);
    const tuning *row = tunings;
    while (row[1].bits < bits)
        row++;
    *share = (double)(bits - row->bits) / (row[1].bits - row->bits);
    return row;
}

double quadratic_seconds(uint64_t bits) {
    double share;
    const tuning *const row = row_for(bits, &share);
    return between(row[0].seconds, row[1].seconds, share);
}

sieve_settings quadratic_settings(uint64_t bits) {
    double share;
    const tuning *const row = row_for(bits, &share);
    const sieve_settings *const low = &row[0].settings, *const high = &row[1].settings;
    return (sieve_settings){multiple_between(low->primes, high->primes, share, SHORT_LANES),
                            multiple_between(low->length, high->length, share, 128),
                            multiple_between(low->unsieved, high->unsieved, share, PRIME_LANES),
                            between(low->large_bits, high->large_bits, share),
                            between(low->slack_bits, high->slack_bits, share),
                            between(low->a_prime_bits, high->a_prime_bits, share)};
}

/* ---- Gathering relations ---- */

enum { MOST_HELD = 96, SPARE_CYCLES = 2, CACHE_LINE = 64 };

typedef struct harvest {
    factor_base base;
    size_t spare_cycles;                       /* wanted beyond the count of factors in use */
    bool is_over;                              /* atomic */
    _Alignas(CACHE_LINE) pthread_mutex_t lock; /* over what follows */
    watch *watch;
    a_supply supply;
    relations all;
} harvest;

/* A thread holds relations back, as each visit to the store draws it out of another's cache. It
 * holds fewer as the end comes near, where they would be wasted. */
typedef struct reaper {
    polynomial q;
    sifter s;
    size_t held_count, enough;
    sifted held[MOST_HELD];
} reaper;

static bool is_over(const harvest *h) {
    return __atomic_load_n(&h->is_over, __ATOMIC_RELAXED);
}

static void call_off(harvest *h) {
    __atomic_store_n(&h->is_over, true, __ATOMIC_RELAXED);
}

/* While it has room, a thread sieves on rather than sleep until the lock is free. */
static bool hand_in(arith *ar, harvest *h, reaper *r) {
    if (r->held_count == MOST_HELD)
        pthread_mutex_lock(&h->lock);
    else if (pthread_mutex_trylock(&h->lock) != 0)
        return true;
    for (size_t i = 0; i < r->held_count; i++)
        relations_expect(&h->all, &r->held[i].relation);
    bool ok = true;
    for (size_t i = 0; ok && i < r->held_count; i++)
        ok = relations_add(ar, &h->all, &r->held[i].relation, r->held[i].factors);
    const size_t cycles = h->all.matrix.columns, wanted = h->all.used_count + h->spare_cycles;
    if (cycles >= wanted)
        call_off(h);
    else
        r->enough = least_size(1 + (wanted - cycles) / 2, 2 * MOST_HELD / 3);
    watch_show(h->watch, "quadratic sieve: %zu of %zu relations", cycles,
               h->base.count + FIRST_BASE_FACTOR + h->spare_cycles);
    pthread_mutex_unlock(&h->lock);
    r->held_count = 0;
    return ok;
}

static bool sieve_polynomial(arith *ar, harvest *h, reaper *r) {
    sifter_sieve(&r->s);
    while (!is_over(h) && sifter_next(&r->s, &r->held[r->held_count]))
        if (++r->held_count >= r->enough && !hand_in(ar, h, r))
            return false;
    return arith_poll(ar);
}

static bool sieve_one_a(arith *ar, harvest *h, reaper *r) {
    a_primes a;
    pthread_mutex_lock(&h->lock);
    bool ok = a_supply_next(ar, &h->supply, &a, &h->base);
    const bool is_dry = h->supply.is_dry;
    pthread_mutex_unlock(&h->lock);
    if (!ok || is_dry) {
        call_off(h);
        return ok;
    }
    polynomial_start(&r->q, &a);
    do
        ok = sieve_polynomial(ar, h, r);
    while (ok && !is_over(h) && polynomial_next(&r->q));
    return ok;
}

static bool gather(arith *ar, void *shared) {
    harvest *const h = shared;
    reaper r;
    r.held_count = 0;
    r.enough = 1;
    if (!polynomial_open(ar, &r.q, &h->base)) {
        call_off(h);
        return false;
    }
    bool ok = sifter_open(ar, &r.s, &r.q);
    while (ok && !is_over(h))
        ok = sieve_one_a(ar, h, &r);
    call_off(h);
    sifter_close(&r.s);
    polynomial_close(&r.q);
    return ok;
}

/* Sets the divisor to 0 if the base runs out of polynomials. */
static bool try_base(arith *ar, big *divisor, const big *n, const factor_base *base, watch *w) {
    harvest h = {.base = *base, .lock = PTHREAD_MUTEX_INITIALIZER, .watch = w};
    bool ok = relations_open(ar, &h.all, FIRST_BASE_FACTOR + h.base.count);
    h.spare_cycles = SPARE_CYCLES + h.base.count / 256;
    for (big_set_zero(divisor); ok && divisor->size == 0 && !h.supply.is_dry;) {
        h.is_over = false;
        ok = crew_run(ar, gather, &h, quadratic_seconds(big_bits(n)));
        watch_show(w, "quadratic sieve: solving for %zu relations", h.all.matrix.columns);
        ok = ok && squares_split(ar, divisor, n, &h.base, &h.all);
        h.spare_cycles *= 2;
    }
    relations_free(&h.all);
    a_supply_free(&h.supply);
    pthread_mutex_destroy(&h.lock);
    return ok;
}

bool quadratic_split(arith *ar, big *divisor, const big *n, factor_base *base, watch *w) {
    enum { MOST_PRIMES = 65000 }; /* their indices have 16 bits */
    while (try_base(ar, divisor, n, base, w)) {
        if (divisor->size > 0)
            return true;
        sieve_settings settings = base->settings;
        settings.primes = settings.primes < MOST_PRIMES / 2 ? 2 * settings.primes : MOST_PRIMES;
        factor_base_free(base);
        if (!factor_base_build(ar, base, n, &settings))
            break;
    }
    return false;
}
