#include "theory/odd_primes.h"

#include "base/memory.h"

bool odd_primes_find(arith *ar, odd_primes *primes, uint64_t limit) {
    uint8_t *const composite = mem_zeroed(limit / 16 + 1, 1);
    primes->composite = composite;
    if (composite == NULL)
        return fault_no_memory(&ar->fault);
    for (uint64_t p = 3; p * p <= limit; p += 2) {
        if (!odd_primes_include(*primes, p))
            continue;
        for (uint64_t multiple = p * p; multiple <= limit; multiple += 2 * p)
            composite[multiple / 16] |= (uint8_t)(1 << multiple / 2 % 8);
        if (!arith_poll(ar))
            return false;
    }
    return true;
}

void odd_primes_free(odd_primes *primes) {
    mem_free(primes->composite);
    primes->composite = NULL;
}
