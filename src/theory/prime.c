/* Sieves a run of odd numbers, then gives the survivors the Baillie-PSW test a batch at a time. */
#include "base/memory.h"
#include "theory/bpsw.h"
#include "theory/modular.h"
#include "theory/odd_primes.h"
#include "theory/word.h"

#include <string.h>

enum {
    MOST_CANDIDATES = 64, /* in one round of tests */
    MOST_SIEVE_LIMIT = 1 << 24,
    THREADED_LIMBS = 8 /* shorter candidates are tested sooner than a thread wakes */
};

/* Position i stands for the odd number start + 2 i, or start - 2 i in a search downward. It is
 * above every sieving prime. */
typedef struct search {
    big start;
    bool downward;
    size_t length;
    uint8_t *has_factor;
    odd_primes sieving;
    uint64_t limit; /* of the sieving primes */
    size_t round;
    struct candidate {
        big n, exponent, power;
    } candidates[MOST_CANDIDATES];
} search;

/* r = start, moved that far in the direction of the search. */
static bool move_on(arith *ar, big *r, const search *s, uint64_t distance) {
    return (s->downward ? big_sub_limb : big_add_limb)(ar, r, &s->start, distance);
}

/* Marks the positions that these primes divide. One long division, by their product, serves all. */
static void strike_multiples(search *s, const uint64_t *primes, size_t count, uint64_t product) {
    const uint64_t shared = mpn_mod_1(s->start.limbs, (mp_size_t)s->start.size, product);
    uint8_t *const has_factor = s->has_factor;
    const size_t length = s->length;
    for (size_t i = 0; i < count; i++) {
        const uint64_t p = primes[i], gap = (s->downward ? shared : p - shared % p) % p;
        for (size_t at = (gap % 2 == 0 ? gap : gap + p) / 2; at < length; at += p)
            has_factor[at] = 1;
    }
}

static bool sieve(arith *ar, search *s) {
    uint64_t primes[64], product = 1;
    size_t count = 0;
    memset(s->has_factor, 0, s->length);
    for (uint64_t p = 3; p < s->limit; p += 2) {
        if (!odd_primes_include(s->sieving, p))
            continue;
        if ((unsigned __int128)product * p > UINT64_MAX) {
            if (!arith_poll(ar))
                return false;
            strike_multiples(s, primes, count, product);
            product = 1;
            count = 0;
        }
        product *= p;
        primes[count++] = p;
    }
    strike_multiples(s, primes, count, product);
    return true;
}

/* Points *prime at the first of the candidates that passes, if any does. */
static bool test_round(arith *ar, big **prime, search *s, size_t count) {
    const dot_limb two = 2;
    const big base = big_view(&two, 1, false);
    modular_job jobs[MOST_CANDIDATES];
    for (size_t i = 0; i < count; i++) {
        struct candidate *c = &s->candidates[i];
        if (!bpsw_exponent(ar, &c->exponent, &c->n))
            return false;
        jobs[i] = (modular_job){&c->power, &base, &c->exponent, &c->n};
    }
    if (count > 0 && !modular_pow_each(ar, jobs, count))
        return false;
    for (size_t i = 0; i < count && *prime == NULL; i++) {
        struct candidate *c = &s->candidates[i];
        bool passed = false;
        if (!bpsw_judge_power(ar, &passed, &c->power, &c->n) ||
            (passed && !bpsw_lucas(ar, &passed, &c->n)))
            return false;
        *prime = passed ? &c->n : NULL;
    }
    return true;
}

/* Points *prime at the first prime of the run, if it has one. */
static bool search_run(arith *ar, big **prime, search *s) {
    if (!sieve(ar, s))
        return false;
    for (size_t i = 0; i < s->length && *prime == NULL;) {
        size_t count = 0;
        for (; i < s->length && count < s->round; i++)
            if (!s->has_factor[i] && !move_on(ar, &s->candidates[count++].n, s, 2 * i))
                return false;
        if (!test_round(ar, prime, s, count))
            return false;
    }
    return true;
}

/* Sieving by a prime p costs one division, and spares 1 / p of the tests. A test costs about as
 * much as limbs^2 divisions, so the limit grows with that and with the number of candidates. */
static size_t sieve_limit(size_t limbs, size_t candidates) {
    const double limit = 256 + 4.0 * (double)limbs * (double)limbs * (double)candidates;
    return limit < MOST_SIEVE_LIMIT ? (size_t)limit : MOST_SIEVE_LIMIT;
}

/* Prepares for runs of `length` positions, of which about `expected` come before a prime. */
static bool search_open(arith *ar, search *s, const big *n, size_t length, size_t expected) {
    const size_t threads = length == 1 || n->size < THREADED_LIMBS ? 1 : dot_ctx_threads(ar->dot);
    const size_t round = length == 1 ? 1 : threads * dot_batch_lanes(ar->dot);
    /* Clearing candidates that are never used would be a good part of a short test. */
    memset(s, 0, offsetof(search, candidates));
    s->length = length;
    s->limit = sieve_limit(n->size, expected);
    s->round = round < MOST_CANDIDATES ? round : MOST_CANDIDATES;
    memset(s->candidates, 0, s->round * sizeof *s->candidates);
    s->has_factor = mem_zeroed(s->length, 1);
    if (s->has_factor == NULL)
        return fault_no_memory(&ar->fault);
    return odd_primes_find(ar, &s->sieving, s->limit) && big_copy(ar, &s->start, n);
}

static void search_close(search *s) {
    for (size_t i = 0; i < s->round; i++) {
        big_free(&s->candidates[i].n);
        big_free(&s->candidates[i].exponent);
        big_free(&s->candidates[i].power);
    }
    big_free(&s->start);
    odd_primes_free(&s->sieving);
    mem_free(s->has_factor);
}

bool modular_is_prime(arith *ar, bool *prime, const big *n) {
    *prime = false;
    if (n->negative || n->size == 0)
        return true;
    if (n->size == 1) {
        *prime = word_is_prime(n->limbs[0]);
        return true;
    }
    if (n->limbs[0] % 2 == 0)
        return true;
    search s;
    big *found = NULL;
    const bool ok = search_open(ar, &s, n, 1, 1) && search_run(ar, &found, &s);
    *prime = found != NULL;
    search_close(&s);
    return ok;
}

static bool nearest_long_prime(arith *ar, big *r, const big *n, bool downward) {
    /* About one odd number in bits ln(2) / 2 is prime, so 19 runs in 20 hold one. */
    const size_t bits = big_bits(n);
    search s;
    big *found = NULL;
    bool ok = search_open(ar, &s, n, bits, bits / 16);
    s.downward = downward;
    ok = ok && move_on(ar, &s.start, &s, 1 + n->limbs[0] % 2);
    while (ok && found == NULL)
        ok = search_run(ar, &found, &s) && move_on(ar, &s.start, &s, 2 * s.length);
    ok = ok && big_deliver(ar, r, found, true);
    search_close(&s);
    return ok;
}

bool modular_next_prime(arith *ar, big *r, const big *n) {
    if (n->negative || n->size == 0)
        return big_set_limb(ar, r, 2);
    if (n->size == 1 && n->limbs[0] < LARGEST_WORD_PRIME) {
        dot_limb candidate = n->limbs[0] + 1;
        while (!word_is_prime(candidate))
            candidate++;
        return big_set_limb(ar, r, candidate);
    }
    return nearest_long_prime(ar, r, n, false);
}

bool modular_previous_prime(arith *ar, big *r, const big *n) {
    if (n->size > 1)
        return nearest_long_prime(ar, r, n, true);
    dot_limb candidate = n->limbs[0] - 1;
    while (!word_is_prime(candidate))
        candidate--;
    return big_set_limb(ar, r, candidate);
}
