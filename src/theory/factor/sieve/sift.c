#include "theory/factor/sieve/sift.h"

#include "base/memory.h"
#include "integer/limbs.h"
#include "theory/factor/sieve/strike.h"

#include <math.h>
#include <string.h>

enum { PROMISING = 128 };

static const double BITS_FOR_ROUNDING_AND_SQUARES = 2;

bool sifter_open(arith *ar, sifter *s, const polynomial *q) {
    const factor_base *const base = q->base;
    const double large_bits = log2(base->large_limit);
    const double wanted_bits = base->value_bits - large_bits - base->settings.slack_bits;
    s->q = q;
    s->start = (uint8_t)(PROMISING - fmax(wanted_bits * base->log_of_two, 1));
    s->spare_bits = large_bits + BITS_FOR_ROUNDING_AND_SQUARES;
    s->low_kn = (uint128)big_limb(&base->kn, 1) << 64 | base->kn.limbs[0];
    s->rough_kn = 0;
    for (size_t i = base->kn.size; i-- > 0;)
        s->rough_kn = s->rough_kn * 0x1p64 + (double)base->kn.limbs[i];
    s->sums = mem_aligned(base->settings.length + SPILL);
    return screen_open(ar, &s->screen, q) && (s->sums != NULL || fault_no_memory(&ar->fault));
}

void sifter_close(sifter *s) {
    mem_free(s->sums);
    screen_close(&s->screen);
}

void sifter_sieve(sifter *s) {
    strike_all(s->sums, s->start, s->q);
    s->screen.is_stale = true;
    s->block_end = 0;
    s->likely_count = 0;
}

/* ---- Likely positions ---- */

/* y^2 - k n */
static inline double rough_value(const sifter *s, uint32_t position) {
    const double y = s->q->twice_a.rough * (int32_t)position + s->q->first_y.rough;
    return y * y - s->rough_kn;
}

/* Of the magnitude, and up to 0.09 too low: a double's bits are its exponent and then its fraction.
 */
static inline double rough_log2(double x) {
    int64_t bits;
    memcpy(&bits, &x, sizeof bits);
    return (double)(bits & INT64_MAX) * 0x1p-52 - 1023;
}

static void sift_block(sifter *s) {
    const polynomial *const q = s->q;
    const uint32_t begin = s->block_end;
    s->block_end = (uint32_t)least_size(begin + BLOCK, q->base->settings.length);
    _Alignas(short_vector) uint16_t offsets[MOST_LISTED + SHORT_LANES], logs[MOST_LISTED];
    const size_t count = screen_high_bytes(offsets, s->sums + begin, s->block_end - begin);
    memset(offsets + count, 0, sizeof(short_vector));
    screen_unsieved(&s->screen, (short_vector *)logs, (const short_vector *)offsets,
                    (count + SHORT_LANES - 1) / SHORT_LANES, begin);
    /* In bits. A divides every value, and the sums began at `start` and not at 0. */
    const double unit = 1 / q->base->log_of_two;
    const double allowed = s->spare_bits + rough_log2(q->twice_a.rough / 2) - s->start * unit;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const uint32_t position = begin + offsets[i];
        const uint64_t y = q->twice_a.limbs[0] * position + q->first_y.limbs[0];
        const int32_t twos = __builtin_ctzll((y * y - (uint64_t)s->low_kn) | UINT64_C(1) << 63);
        const double found = twos + (s->sums[position] + logs[i]) * unit;
        s->likely[kept] = position;
        kept += rough_log2(rough_value(s, position)) - found < allowed;
    }
    s->likely_count = kept;
}

/* ---- Factoring a value ---- */

static uint128 low_pair(const coefficient *c) {
    return (uint128)c->limbs[1] << 64 | c->limbs[0];
}

/* Completes a relation whose factors are so far the indices of its primes in the base. */
static void record(const sifter *s, sifted *found, uint32_t position, size_t count, uint32_t twos,
                   bool negative) {
    relation *const r = &found->relation;
    for (size_t i = 0; i < count; i += SHORT_LANES)
        *(short_vector *)(found->factors + i) += FIRST_BASE_FACTOR;
    found->factors[count] = FACTOR_TWO;
    count += twos % 2;
    found->factors[count] = FACTOR_MINUS_ONE;
    r->factor_count = (uint16_t)(count + negative);
    r->fours = (uint16_t)(twos / 2);
    uint128 sum = 0;
#pragma GCC unroll 3
    for (size_t i = 0; i < Y_LIMBS; i++, sum >>= 64) {
        sum += (uint128)s->q->twice_a.limbs[i] * position + s->q->first_y.limbs[i];
        r->y[i] = (mp_limb_t)sum;
    }
}

/* Whether the position gives a relation. The value y^2 - k n is known modulo 2^64, where an exact
 * division is a product, and roughly as a double. The two give it exactly once little is left. */
static bool try_position(sifter *s, sifted *found, uint32_t position) {
    const polynomial *const q = s->q;
    const factor_base *const base = q->base;
    const uint128 y = low_pair(&q->twice_a) * position + low_pair(&q->first_y);
    const double rough = rough_value(s, position);
    const uint128 value = y * y - s->low_kn;
    if ((uint64_t)value << 1 == 0)
        return false;
    const uint32_t twos = (uint32_t)__builtin_ctzll((uint64_t)value);
    double divided = (double)(INT64_C(1) << twos);
    uint16_t *const hits = found->factors;
    memcpy(hits, q->primes.indices, sizeof q->primes.indices);
    size_t count = q->primes.count + screen_primes(&s->screen, hits + q->primes.count, position);
    const uint64_t *const inverses = s->screen.word_inverses;
    uint64_t rest = (uint64_t)(value >> twos);
    for (size_t i = 0; i < count; i++) {
        rest *= inverses[hits[i]];
        divided *= base->primes[hits[i]];
    }
    if (fabs(rough) > 0x1p62 * divided ||
        fabs(rough - (double)(int64_t)rest * divided) > fabs(rough) / 1024)
        return false;
    rest = rough < 0 ? -rest : rest;
    for (size_t i = 0; i < count; i++) { /* a repeat joins the list, and so is tried again */
        const uint64_t quotient = rest * inverses[hits[i]];
        if ((uint128)quotient * base->primes[hits[i]] == rest) {
            rest = quotient;
            hits[count++] = hits[i];
        }
    }
    if (rest > base->large_limit)
        return false;
    found->relation.large = (uint32_t)rest;
    record(s, found, position, count, twos, rough < 0);
    return true;
}

bool sifter_next(sifter *s, sifted *found) {
    for (;; sift_block(s)) {
        while (s->likely_count > 0)
            if (try_position(s, found, s->likely[--s->likely_count]))
                return true;
        if (s->block_end == s->q->base->settings.length)
            return false;
    }
}
