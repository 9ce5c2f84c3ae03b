#include "theory/factor/sieve/sift.h"

#include "base/memory.h"
#include "integer/limbs.h"

#include <math.h>
#include <string.h>

enum {
    BLOCK = 1 << 15, /* positions that fit the first-level cache */
    WIDE_PRIME = BLOCK / 8,
    SPILL = 64, /* bytes past the end, where a miss is written rather than branched around */
    SCANNED_AT_ONCE = 64,
    PROMISING = 128
};

typedef uint64_t word_vector __attribute__((vector_size(16), may_alias));

static size_t whole_vectors(size_t count) {
    return (count + PRIME_LANES - 1) / PRIME_LANES * PRIME_LANES;
}

bool sifter_open(arith *ar, sifter *s, const polynomial *q) {
    const factor_base *const base = q->base;
    const sieve_settings *const settings = &base->settings;
    const double wanted_bits = base->value_bits - log2(base->large_limit) - settings->slack_bits;
    const uint8_t threshold = (uint8_t)(wanted_bits * base->log_of_two);
    s->q = q;
    s->start = PROMISING - threshold;
    s->first_rare = whole_vectors(factor_base_find(base, settings->length));
    s->first_wide =
        settings->length > BLOCK ? factor_base_find(base, WIDE_PRIME) : settings->unsieved;
    s->low_kn = (uint128)big_limb(&base->kn, 1) << 64 | base->kn.limbs[0];
    s->rough_kn = 0;
    for (size_t i = base->kn.size; i-- > 0;)
        s->rough_kn = s->rough_kn * 0x1p64 + (double)base->kn.limbs[i];
    const double unit = exp2(1 / base->log_of_two), for_rounding_and_squares = 4;
    s->allowed[0] = for_rounding_and_squares * base->large_limit * pow(unit, threshold);
    for (size_t i = 1; i < sizeof s->allowed / sizeof *s->allowed; i++)
        s->allowed[i] = s->allowed[i - 1] * unit;
    s->sums = mem_aligned(settings->length + SPILL + base->count * sizeof *s->word_inverses);
    if (s->sums == NULL)
        return fault_no_memory(&ar->fault);
    s->word_inverses = (uint64_t *)(s->sums + settings->length + SPILL);
    for (size_t i = 0; i < base->count; i++)
        s->word_inverses[i] = word_inverse(base->primes[i]);
    return true;
}

void sifter_close(sifter *s) {
    mem_free(s->sums);
}

/* ---- Sieving ----
 *
 * A mispredicted branch costs as much as a dozen hits. So how often a loop runs depends only on the
 * prime, and changes slowly from one prime to the next. */

/* Adds the log at both roots in each whole period from `at` up to `end`. Returns where it stopped.
 */
static inline uint8_t *strike_periods(uint8_t *at, const uint8_t *end, size_t p, size_t first,
                                      size_t second, uint8_t log) {
    for (size_t left = (size_t)(end - at); left >= p; left -= p, at += p) {
        at[first] += log;
        at[second] += log;
    }
    return at;
}

/* The primes in [from, to), on the positions in [begin, end). The period that holds `begin` is
 * struck whole, and the one that holds `end` only if the interval ends there. */
static inline void strike(const sifter *s, size_t from, size_t to, uint32_t begin, uint32_t end) {
    const uint32_t *const primes = s->q->base->primes, length = s->q->base->settings.length;
    const uint32_t *const firsts = s->q->roots[0], *const seconds = s->q->roots[1];
    const uint8_t *const logs = s->q->logs;
    uint8_t *const sums = s->sums;
    for (size_t i = from; i < to; i++) {
        const uint32_t p = primes[i];
        const size_t first = firsts[i], second = seconds[i];
        const uint8_t log = logs[i];
        const size_t last =
            (size_t)(strike_periods(sums + begin / p * p, sums + end, p, first, second, log) -
                     sums);
        if (end == length) {
            const size_t spill = length + i % SPILL;
            sums[least_size(last + first, spill)] += log;
            sums[least_size(last + second, spill)] += log;
        }
    }
}

/* A prime above the length mostly misses, so the hits are picked out first. Neighbours have all but
 * the same log. */
static void strike_rarely(const sifter *s) {
    enum { GROUP = 256 };
    const factor_base *const base = s->q->base;
    const uint32_t *const firsts = s->q->roots[0], *const seconds = s->q->roots[1];
    const uint32_t length = base->settings.length;
    uint8_t *const sums = s->sums;
    for (size_t from = s->first_rare; from < base->count; from += GROUP) {
        const size_t to = least_size(from + GROUP, base->count);
        const uint8_t log = base->logs[(from + to) / 2];
        uint32_t hits[2 * GROUP];
        size_t count = 0;
#pragma GCC unroll 4
        for (size_t i = from; i < to; i++) {
            const uint32_t first = firsts[i], second = seconds[i];
            hits[count] = first;
            count += first < length;
            hits[count] = second;
            count += second < length;
        }
        for (size_t i = 0; i < count; i++)
            sums[hits[i]] += log;
    }
}

void sifter_sieve(sifter *s) {
    const sieve_settings *const settings = &s->q->base->settings;
    const uint32_t length = settings->length;
    for (uint32_t begin = 0; begin < length; begin += BLOCK) {
        const uint32_t end = (uint32_t)least_size(begin + BLOCK, length);
        memset(s->sums + begin, s->start, end - begin);
        strike(s, settings->unsieved, s->first_wide, begin, end);
    }
    strike(s, s->first_wide, s->first_rare, 0, length);
    strike_rarely(s);
    s->position = 0;
}

/* ---- Factoring a value ---- */

/* All ones for each prime of vector v that has a root at the position. A position is below 2^21, so
 * its quotient by a prime comes out exact in floats. */
static inline prime_vector hits_in(const sifter *s, size_t v, bool may_wrap) {
    prime_vector residue = (prime_vector){0} + (int32_t)s->position;
    if (may_wrap) {
        const float_vector reciprocals = ((const float_vector *)s->q->base->reciprocals)[v];
        const prime_vector quotient = __builtin_convertvector(
            ((float)(int32_t)s->position + 0.5F) * reciprocals, prime_vector);
        const float_vector multiple = __builtin_convertvector(quotient, float_vector) *
                                      ((const float_vector *)s->q->base->float_primes)[v];
        residue -= __builtin_convertvector(multiple, prime_vector);
    }
    return (residue == ((const prime_vector *)s->q->roots[0])[v]) |
           (residue == ((const prime_vector *)s->q->roots[1])[v]);
}

/* The product of the unsieved primes that divide the value. */
static double unsieved_part(const sifter *s) {
    const float_vector *const primes = (const float_vector *)s->q->base->float_primes;
    float_vector product = {1, 1, 1, 1};
    for (size_t v = 0; v < s->q->base->settings.unsieved / PRIME_LANES; v++)
        product *= 1 + (float_vector)((prime_vector)(primes[v] - 1) & hits_in(s, v, true));
    return (double)(product[0] * product[1]) * (product[2] * product[3]);
}

/* Appends the primes in [from, to) that divide the value, but for those of A. */
static inline size_t find_hits(const sifter *s, uint16_t *hits, size_t count, size_t from,
                               size_t to, bool may_wrap) {
    enum { GROUP = 64 / PRIME_LANES }; /* vectors, each with a bit in every lane of the mask */
    for (size_t v = from / PRIME_LANES; v < to / PRIME_LANES;) {
        prime_vector mask = {0};
#pragma GCC unroll 4
        for (const size_t end = least_size(v + GROUP, to / PRIME_LANES); v < end; v++)
            mask += mask - hits_in(s, v, may_wrap);
        uint64_t bits = 0;
#pragma GCC unroll 4
        for (size_t lane = 0; lane < PRIME_LANES; lane++)
            bits |= (uint64_t)mask[lane] << GROUP * lane;
        for (; bits != 0; bits &= bits - 1) {
            const size_t bit = (size_t)__builtin_ctzll(bits);
            const size_t index = (v - 1 - bit % GROUP) * PRIME_LANES + bit / GROUP;
            hits[count] = (uint16_t)index;
            count += s->q->logs[index] != 0;
        }
    }
    return count;
}

static uint128 low_pair(const coefficient *c) {
    return (uint128)c->limbs[1] << 64 | c->limbs[0];
}

/* Completes a relation whose factors are so far the indices of its primes in the base. */
static void record(const sifter *s, sifted *found, size_t count, uint32_t twos, bool negative) {
    relation *const r = &found->relation;
    for (size_t i = 0; i < count; i++)
        found->factors[i] += FIRST_BASE_FACTOR;
    for (uint32_t i = 0; i < twos; i++)
        found->factors[count++] = FACTOR_TWO;
    found->factors[count] = FACTOR_MINUS_ONE;
    r->factor_count = (uint32_t)count + negative;
    memcpy(r->y, s->q->first_y.limbs, sizeof r->y);
    mpn_addmul_1(r->y, s->q->twice_a.limbs, Y_LIMBS, s->position);
    if (r->y[Y_LIMBS - 1] >> 63)
        mpn_neg(r->y, r->y, Y_LIMBS);
}

/* Whether the position gives a relation. The value y^2 - k n is known modulo 2^64, where an exact
 * division is a product, and roughly as a double. The two give it exactly once little is left. */
static bool try_position(const sifter *s, sifted *found) {
    const polynomial *const q = s->q;
    const factor_base *const base = q->base;
    const uint128 y = low_pair(&q->twice_a) * s->position + low_pair(&q->first_y);
    const double rough_y = q->twice_a.rough * (int32_t)s->position + q->first_y.rough;
    const double rough = rough_y * rough_y - s->rough_kn;
    const uint128 value = y * y - s->low_kn;
    if ((uint64_t)value << 1 == 0)
        return false;
    const uint32_t twos = (uint32_t)__builtin_ctzll((uint64_t)value);
    double divided = (double)(INT64_C(1) << twos);
    const double allowed = s->allowed[s->sums[s->position] - PROMISING];
    if (fabs(rough) > allowed * divided * q->twice_a.rough / 2 * unsieved_part(s))
        return false;

    uint16_t *const hits = found->factors;
    memcpy(hits, q->primes.indices, sizeof q->primes.indices);
    size_t count = find_hits(s, hits, q->primes.count, 0, s->first_rare, true);
    count = find_hits(s, hits, count, s->first_rare, base->count, false);
    uint64_t rest = (uint64_t)(value >> twos);
    for (size_t i = 0; i < count; i++) {
        rest *= s->word_inverses[hits[i]];
        divided *= base->float_primes[hits[i]];
    }
    if (fabs(rough) > 0x1p62 * divided ||
        fabs(rough - (double)(int64_t)rest * divided) > fabs(rough) / 1024)
        return false;
    rest = rough < 0 ? -rest : rest;
    for (size_t i = 0; i < count; i++) { /* a repeat joins the list, and so is tried again */
        const uint64_t quotient = rest * s->word_inverses[hits[i]];
        if ((uint128)quotient * base->primes[hits[i]] == rest) {
            rest = quotient;
            hits[count++] = hits[i];
        }
    }
    if (rest > base->large_limit)
        return false;
    found->relation.large = (uint32_t)rest;
    record(s, found, count, twos, rough < 0);
    return true;
}

/* Moves to the next promising position, or to the end. */
static bool find_promise(sifter *s) {
    const uint64_t high_bits = UINT64_C(0x8080808080808080);
    const size_t length = s->q->base->settings.length;
    const uint8_t *const sums = s->sums;
    for (size_t at = s->position; at < length; at += sizeof high_bits - at % sizeof high_bits) {
        for (; at % SCANNED_AT_ONCE == 0; at += SCANNED_AT_ONCE) {
            if (at == length)
                return false;
            const word_vector *const v = (const word_vector *)(sums + at);
            const word_vector any = v[0] | v[1] | v[2] | v[3];
            if ((any[0] | any[1]) & high_bits)
                break;
        }
        uint64_t word;
        memcpy(&word, sums + at - at % sizeof word, sizeof word);
        if (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__)
            word = __builtin_bswap64(word);
        word = (word & high_bits) >> at % sizeof word * 8;
        if (word != 0) {
            s->position = at + (size_t)__builtin_ctzll(word) / 8;
            return true;
        }
    }
    return false;
}

bool sifter_next(sifter *s, sifted *found) {
    while (find_promise(s)) {
        const bool is_relation = try_position(s, found);
        s->position++;
        if (is_relation)
            return true;
    }
    return false;
}
