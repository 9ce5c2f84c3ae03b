/* A period is p positions from a multiple of p, and holds two hits. A mispredicted branch costs as
 * much as a dozen hits. So how often a loop runs depends only on the prime, and not on its roots.
 */
#include "theory/factor/sieve/strike.h"

#include "integer/limbs.h"

#include <string.h>

/* Strikes the periods that start from `at` up to `end`. Returns the start of the next. */
static inline uint8_t *strike_periods(uint8_t *at, const uint8_t *end, size_t p, size_t first,
                                      size_t second, uint8_t log) {
    for (; at < end; at += p) {
        at[first] += log;
        at[second] += log;
    }
    return at;
}

/* A narrow prime's last period runs on into the next block, or into the spill. */
static inline void strike_narrowly(uint8_t *sums, const polynomial *q, uint32_t begin,
                                   uint32_t end) {
    const uint32_t *const primes = q->base->primes;
    const uint32_t *const firsts = q->roots[0], *const seconds = q->roots[1];
    const uint8_t *const logs = q->logs;
    for (size_t i = q->base->settings.unsieved, to = q->base->first_wide; i < to; i++) {
        const uint32_t p = primes[i], from = begin == 0 ? 0 : (begin + p - 1) / p * p;
        strike_periods(sums + from, sums + end, p, firsts[i], seconds[i], logs[i]);
    }
}

/* A wide prime takes the whole interval at once, and its last period is cut short. */
static void strike_widely(uint8_t *sums, const polynomial *q) {
    enum { CACHE_LINE = 64 };
    const uint32_t *const primes = q->base->primes, length = q->base->settings.length;
    const uint32_t *const firsts = q->roots[0], *const seconds = q->roots[1];
    const uint8_t *const logs = q->logs;
    for (size_t i = q->base->first_wide, to = q->base->first_rare; i < to; i++) {
        const size_t p = primes[i], first = firsts[i], second = seconds[i];
        const uint8_t log = logs[i];
        const size_t last =
            (size_t)(strike_periods(sums, sums + (length - p), p, first, second, log) - sums);
        const size_t spill = length + i % CACHE_LINE;
        sums[least_size(last + first, spill)] += log;
        sums[least_size(last + second, spill)] += log;
    }
}

/* A prime above the length mostly misses, so the hits are picked out first. Neighbours have all but
 * the same log. */
static void strike_rarely(uint8_t *sums, const polynomial *q) {
    enum { GROUP = 256 };
    const factor_base *const base = q->base;
    const uint32_t *const firsts = q->roots[0], *const seconds = q->roots[1];
    const uint32_t length = base->settings.length;
    for (size_t from = base->first_rare; from < base->count; from += GROUP) {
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

void strike_all(uint8_t *sums, uint8_t start, const polynomial *q) {
    const uint32_t length = q->base->settings.length;
    memset(sums, start, length);
    strike_narrowly(sums, q, 0, (uint32_t)least_size(BLOCK, length));
    for (uint32_t begin = BLOCK; begin < length; begin += BLOCK)
        strike_narrowly(sums, q, begin, (uint32_t)least_size(begin + BLOCK, length));
    strike_widely(sums, q);
    strike_rarely(sums, q);
}
