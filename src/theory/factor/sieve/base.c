#include "theory/factor/sieve/base.h"

#include "base/memory.h"
#include "integer/limbs.h"
#include "theory/factor/sieve/row.h"
#include "theory/factor/sieve/small_prime.h"
#include "theory/odd_primes.h"

#include <assert.h>
#include <math.h>
#include <string.h>

enum { MULTIPLIER_LIMIT = 128, MOST_JUDGING_PRIME = 1000, GREATEST_LOG = 120, MOST_KN_DIGITS = 12 };

/* Half a limb at a time. For so few limbs GMP would spend longer on preparing the divisor. */
static uint32_t remainder_of(const big *n, uint32_t p) {
    uint64_t remainder = 0;
    for (size_t i = n->size; i-- > 0;)
        remainder = (((remainder << 32 | n->limbs[i] >> 32) % p) << 32 | (uint32_t)n->limbs[i]) % p;
    return (uint32_t)remainder;
}

/* Knuth and Schroeppel's choice: the k for which small primes are expected to take the most bits
 * out of y^2 - k n, less the bits that k adds to it. */
static uint32_t choose_multiplier(const big *n, odd_primes primes, uint32_t judging_limit) {
    const uint32_t least = n->limbs[0] % 4;
    double scores[MULTIPLIER_LIMIT];
    for (uint32_t k = least; k < MULTIPLIER_LIMIT; k += 4)
        scores[k] = (k * n->limbs[0] % 8 == 1 ? 2 : 0) - log2(k) / 2;
    for (uint32_t p = 3; p <= judging_limit; p += 2) {
        if (!odd_primes_include(primes, p))
            continue;
        const small_prime m = small_prime_of(p);
        const uint32_t residue = remainder_of(n, p);
        const double bits = log2(p), gains[] = {0, bits / p, 2 * bits / (p - 1)};
        uint8_t root_counts[MOST_JUDGING_PRIME];
        memset(root_counts, 0, p);
        root_counts[0] = 1;
        for (uint32_t y = 1; y <= p / 2; y++)
            root_counts[small_mul(m, y, y)] = 2;
        for (uint32_t k = least; k < MULTIPLIER_LIMIT; k += 4)
            scores[k] += gains[root_counts[small_mul(m, k, residue)]];
    }
    uint32_t best = least;
    for (uint32_t k = least; k < MULTIPLIER_LIMIT; k += 4)
        if (scores[k] > scores[best])
            best = k;
    return best;
}

/* The number of squarings that turn a into 1, for an a whose order is a power of two. */
static uint32_t squarings_to_one(small_prime m, uint32_t a) {
    uint32_t count = 0;
    for (; a != 1; count++)
        a = small_mul(m, a, a);
    return count;
}

/* Tonelli and Shanks, for p = 2^twos odd + 1 and half_power = a^((odd - 1) / 2). Throughout,
 * root^2 = a error, and each step lowers the order of the error. False if a is no square. */
static bool find_root(uint32_t *root, uint32_t a, uint32_t half_power, uint32_t p) {
    const small_prime m = small_prime_of(p);
    const uint32_t twos = (uint32_t)__builtin_ctz(p - 1), odd = p >> twos;
    *root = small_mul(m, a, half_power);
    if (a == 0)
        return true;
    uint32_t error = small_mul(m, *root, half_power), order = squarings_to_one(m, error);
    if (order == twos)
        return false;
    uint32_t generator = 1;
    for (uint32_t z = 2; order > 0 && squarings_to_one(m, generator) < twos; z++)
        generator = small_pow(m, z, odd);
    for (; order > 0; order = squarings_to_one(m, error)) {
        uint32_t fix = generator;
        for (uint32_t i = order + 1; i < twos; i++)
            fix = small_mul(m, fix, fix);
        *root = small_mul(m, *root, fix);
        error = small_mul(m, error, small_mul(m, fix, fix));
    }
    return true;
}

/* Adds those of the primes modulo which k n is a square, while there is room. */
static void admit(factor_base *base, const uint32_t *primes, size_t pairs,
                  const double *kn_digits) {
    uint32_t residues[ROW_PRIMES], exponents[ROW_PRIMES], half_powers[ROW_PRIMES];
    for (size_t i = 0; i < 2 * pairs; i++)
        exponents[i] = primes[i] >> __builtin_ctz(primes[i] - 1) >> 1;
    row m;
    pair bases[ROW_PAIRS], powers[ROW_PAIRS];
    row_open(&m, primes, pairs);
    row_residues(&m, bases, kn_digits, row_digit_count(big_bits(&base->kn)));
    row_pow(&m, powers, bases, exponents);
    for (size_t k = 0; k < pairs; k++) {
        row_store(residues, &m, k, bases[k]);
        row_store(half_powers, &m, k, powers[k]);
    }
    for (size_t i = 0; i < 2 * pairs && base->count < base->settings.primes; i++) {
        if (find_root(&base->roots[base->count], residues[i], half_powers[i], primes[i])) {
            base->primes[base->count] = primes[i];
            base->logs[base->count++] = (uint8_t)lrint(log2(primes[i]) * base->log_of_two);
        }
    }
}

static bool gather_primes(arith *ar, factor_base *base, odd_primes primes, uint32_t limit) {
    const size_t room = base->settings.primes;
    base->primes = mem_aligned(room * (2 * sizeof(uint32_t) + 1));
    if (base->primes == NULL)
        return fault_no_memory(&ar->fault);
    base->roots = base->primes + room;
    base->logs = (uint8_t *)(base->roots + room);
    base->value_bits = log2(base->settings.length / 2.0) + (big_log2(&base->kn) - 3) / 2;
    base->log_of_two = GREATEST_LOG / base->value_bits;
    double kn_digits[MOST_KN_DIGITS];
    const size_t digit_count = row_digit_count(big_bits(&base->kn));
    assert(digit_count <= MOST_KN_DIGITS);
    row_cut(kn_digits, digit_count, &base->kn, 0);
    for (uint32_t p = 3; p <= limit && base->count < room;) {
        uint32_t group[ROW_PRIMES];
        size_t count = 0;
        for (; p <= limit && count < ROW_PRIMES; p += 2) {
            group[count] = p;
            count += odd_primes_include(primes, p);
        }
        if (count >= 2)
            admit(base, group, count / 2, kn_digits);
    }
    base->count -= base->count % (2 * PRIME_LANES);
    base->first_rare = factor_base_find(base, base->settings.length);
    base->first_wide = least_size(factor_base_find(base, WIDE_PRIME), base->first_rare);
    base->large_limit = (uint32_t)(base->primes[base->count - 1] * exp2(base->settings.large_bits));
    return true;
}

bool factor_base_build(arith *ar, factor_base *base, const big *n, const sieve_settings *settings) {
    *base = (factor_base){.settings = *settings};
    /* Half of all primes qualify, and this leaves room for bad luck. */
    const double wanted = 2.0 * settings->primes + 40;
    const uint32_t limit = (uint32_t)fmin(1.25 * wanted * log(wanted), SMALL_PRIME_LIMIT - 1);
    /* Judging by the primes up to p takes p^2 steps, and the later ones seldom change the choice.
     */
    const double worth_judging = fmin(settings->primes, 14 * sqrt(settings->primes));
    const uint32_t judging_limit = (uint32_t)fmin(worth_judging, MOST_JUDGING_PRIME);
    odd_primes primes = {0};
    const bool ok = odd_primes_find(ar, &primes, limit) &&
                    big_mul_limb(ar, &base->kn, n, choose_multiplier(n, primes, judging_limit)) &&
                    gather_primes(ar, base, primes, limit);
    odd_primes_free(&primes);
    return ok;
}

void factor_base_free(factor_base *base) {
    big_free(&base->kn);
    mem_free(base->primes);
    *base = (factor_base){0};
}

size_t factor_base_find(const factor_base *base, double least) {
    size_t low = 0, high = base->count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (base->primes[middle] < least)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}
