#include "theory/word.h"

/* The powers modulo the odd part and modulo 2^64 are found apart, and joined at the end. They go
 * from the low bit up, so that the products of a step overlap. Only `square` carries the factor R.
 */
uint64_t word_pow(uint64_t base, uint64_t exponent, uint64_t modulus) {
    const uint32_t twos = (uint32_t)__builtin_ctzll(modulus);
    const word_ring odd = {modulus >> twos, word_inverse(modulus >> twos)};
    uint64_t square = (uint64_t)(((uint128)base << 64) % odd.modulus), power = odd.modulus > 1;
    uint64_t wrapped = 1;
    for (uint64_t rest = twos > 0 ? exponent : 0; rest != 0; rest >>= 1, base *= base)
        wrapped *= 1 + ((base - 1) & -(rest & 1));
    for (; exponent != 0; exponent >>= 1) {
        const uint64_t product = word_ring_mul(odd, power, square);
        power ^= (power ^ product) & -(exponent & 1); /* a branch here could not be predicted */
        square = word_ring_mul(odd, square, square);
    }
    return power + odd.modulus * ((wrapped - power) * odd.inverse & ((UINT64_C(1) << twos) - 1));
}

static bool is_strong_probable_prime(uint64_t n, uint64_t base) {
    uint32_t twos = (uint32_t)__builtin_ctzll(n - 1);
    uint64_t x = word_pow(base, (n - 1) >> twos, n);
    if (x == 1)
        return true;
    while (x != n - 1 && --twos > 0)
        x = (uint64_t)((uint128)x * x % n);
    return x == n - 1;
}

bool word_is_prime(uint64_t n) {
    static const uint8_t primes[] = {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37};
    /* The least composite that passes the strong test to the first 1, 2, ... prime bases
     * (OEIS A014233). For all twelve it is above 2^64. */
    static const uint64_t first_fooled[sizeof primes] = {2047,
                                                         1373653,
                                                         25326001,
                                                         3215031751,
                                                         2152302898747,
                                                         3474749660383,
                                                         341550071728321,
                                                         341550071728321,
                                                         3825123056546413051,
                                                         3825123056546413051,
                                                         3825123056546413051,
                                                         UINT64_MAX};
    if (n < 2)
        return false;
#pragma GCC unroll 12
    for (size_t i = 0; i < sizeof primes; i++)
        if (n % primes[i] == 0)
            return n == primes[i];
    for (size_t i = 0; i < sizeof primes; i++) {
        if (!is_strong_probable_prime(n, primes[i]))
            return false;
        if (n < first_fooled[i])
            break;
    }
    return true;
}
