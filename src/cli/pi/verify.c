/* Bellard's formula, of the Bailey-Borwein-Plouffe kind, gives bits of pi without those before:
 *
 *     pi = sum over n >= 0 of (-1)^n / 2^(10n + 6) * (seven fractions +-2^shift / (slope n +
 * offset))
 */
#include "cli/pi/verify.h"

#include "integer/ladder.h"
#include "integer/limbs.h"

enum { PARTS = 7, BITS_PER_TERM = 10, WIDE_BITS = 128, TERMS_PER_TASK = 1 << 13 };

static const struct part {
    uint64_t slope, offset;
    uint32_t shift;
    bool negative;
} parts[PARTS] = {{4, 1, 5, true},  {4, 3, 0, true},  {10, 1, 8, false}, {10, 3, 6, true},
                  {10, 5, 2, true}, {10, 7, 2, true}, {10, 9, 0, false}};

/* floor(2^exponent / m) modulo B^2 for each odd m < 2^61, which is -(2^exponent mod m) / m. The
 * powers are in Montgomery's form, below 2m, and run side by side to fill the multiplier. */
static void low_quotients(uint128 *quotients, const uint64_t *m, uint64_t exponent) {
    if (exponent < WIDE_BITS) {
        for (size_t i = 0; i < PARTS; i++)
            quotients[i] = ((uint128)1 << exponent) / m[i];
        return;
    }
    const uint64_t rest = exponent - LIMB_BITS;
    const int32_t steps = LIMB_BITS - 6 - __builtin_clzll(rest);
    uint64_t inverse[PARTS];
    uint64_t x[PARTS];
    for (size_t i = 0; i < PARTS; i++) {
        inverse[i] = word_inverse(m[i]);
        x[i] = (uint64_t)(((uint128)1 << (LIMB_BITS + (rest >> steps))) % m[i]);
    }
    for (int32_t bit = steps - 1; bit >= 0; bit--) {
        for (size_t i = 0; i < PARTS; i++) {
            const uint128 square = (uint128)x[i] * (x[i] << (rest >> bit & 1));
            const uint128 multiple = (uint128)((uint64_t)square * inverse[i]) * m[i];
            x[i] = (uint64_t)(square >> LIMB_BITS) + m[i] - (uint64_t)(multiple >> LIMB_BITS);
        }
    }
    for (size_t i = 0; i < PARTS; i++)
        quotients[i] = -(uint128)(x[i] % m[i]) * inverse[i] * (2 - (uint128)m[i] * inverse[i]);
}

/* The terms [first, end) of 2^(top_exponent + 6) pi, modulo B^2. */
typedef struct terms {
    uint64_t top_exponent, first, end;
    uint128 sum;
} terms;

static bool sum_terms(arith *ar, void *argument) {
    terms *whole = argument;
    const uint64_t count = whole->end - whole->first;
    if (count > TERMS_PER_TASK) {
        terms low = {whole->top_exponent, whole->first, whole->first + count / 2, 0};
        terms high = {whole->top_exponent, low.end, whole->end, 0};
        const bool ok = arith_fork(ar, sum_terms, &low, &high, true);
        whole->sum = low.sum + high.sum;
        return ok;
    }
    for (uint64_t n = whole->first; n < whole->end; n++) {
        uint64_t m[PARTS];
        uint128 quotients[PARTS];
        for (size_t i = 0; i < PARTS; i++)
            m[i] = parts[i].slope * n + parts[i].offset;
        low_quotients(quotients, m, whole->top_exponent - BITS_PER_TERM * n);
        for (size_t i = 0; i < PARTS; i++) {
            const uint128 term = quotients[i] << parts[i].shift;
            whole->sum += parts[i].negative == (n % 2 == 1) ? term : -term;
        }
    }
    arith_report(ar, (double)(count * BITS_PER_TERM) / (double)whole->top_exponent);
    return arith_poll(ar);
}

bool verify_last_bits(arith *ar, const big *y, size_t limbs) {
    const uint64_t top_exponent = limbs * LIMB_BITS - 6;
    terms all = {top_exponent, 0, top_exponent / BITS_PER_TERM + 1, 0};
    if (!sum_terms(ar, &all))
        return false;
    /* Cutting a term's quotients loses less than 2^9, and so does the series' tail. */
    const uint128 slack = (uint128)(all.end + 2) << 9;
    const uint128 last_bits = (uint128)big_limb(y, 1) << LIMB_BITS | big_limb(y, 0);
    return last_bits - all.sum + slack <= 2 * slack ||
           fault_raise(&ar->fault, "verification failed: the last bits are not those of pi");
}

/* The places, after a leading 3, as an integer modulo a prime; or the prime if one is no digit. */
static dot_limb residue_of_places(const char *places, size_t count, uint32_t base, dot_limb prime) {
    const size_t group = 15;
    dot_limb residue = 3;
    for (size_t first = 0; first < count; first += group) {
        uint128 value = residue;
        for (size_t i = first; i < least_size(first + group, count); i++) {
            const uint32_t digit =
                (uint32_t)(places[i] < 'A' ? places[i] - '0' : places[i] - 'A' + 10);
            if (digit >= base)
                return prime;
            value = value * base + digit;
        }
        residue = (dot_limb)(value % prime);
    }
    return residue;
}

bool verify_places(arith *ar, const char *places, size_t count, uint32_t base, const big *y,
                   size_t limbs) {
    const dot_limb prime = LARGEST_WORD_PRIME;
    const uint64_t point = limbs * LIMB_BITS - count * (uint64_t)__builtin_ctz(base);
    big integer = {0};
    const bool ok = odd_part_power(ar, &integer, base, count) &&
                    big_mul(ar, &integer, &integer, y) &&
                    big_shift_right(ar, &integer, &integer, point) &&
                    (mpn_mod_1(integer.limbs, (mp_size_t)integer.size, prime) ==
                         residue_of_places(places, count, base, prime) ||
                     fault_raise(&ar->fault, "verification failed: the digits are not those of "
                                             "the binary value"));
    big_free(&integer);
    return ok;
}
