#include "theory/factor/trial.h"

#include "integer/isolate.h"
#include "integer/limbs.h"
#include "theory/odd_primes.h"
#include "theory/word.h"

#include <math.h>

enum { MOST_TRIAL_LIMIT = 1 << 24, MOST_IN_A_WORD = 16, SLOW_ROOT_LIMBS = 2000 };

/* A division takes linear time, and every other method at least quadratic. */
static uint64_t trial_limit(const big *n) {
    if (big_bits(n) <= 2 * TRIAL_BITS)
        return (uint64_t)sqrt((double)n->limbs[0]);
    return least_size((1 << TRIAL_BITS) + 64 * (n->size - 1) * n->size, MOST_TRIAL_LIMIT);
}

/* For a prime that divides n. */
static bool take_out(arith *ar, powers *found, big *n, dot_limb prime) {
    const big divisor = big_view(&prime, 1, false);
    big rest = {0};
    uint64_t times = 0;
    const bool ok = big_copy(ar, &rest, n) && powers_remove(ar, &rest, &times, &divisor) &&
                    powers_append(ar, found, &divisor, times);
    if (ok)
        big_swap(n, &rest);
    big_free(&rest);
    return ok;
}

/* One long division serves as many primes as have a product that fits a word. */
static bool divide_by_odd_primes(arith *ar, powers *found, big *n, odd_primes primes,
                                 uint64_t limit, watch *w) {
    for (uint64_t p = 3; p <= limit && (n->size > 1 || p * p <= n->limbs[0]);) {
        uint64_t group[MOST_IN_A_WORD], product = 1;
        size_t count = 0;
        for (; p <= limit && (uint128)product * p <= UINT64_MAX; p += 2) {
            if (odd_primes_include(primes, p)) {
                group[count++] = p;
                product *= p;
            }
        }
        const uint64_t shared =
            n->size == 1 ? n->limbs[0] : mpn_mod_1(n->limbs, (mp_size_t)n->size, product);
        for (size_t i = 0; i < count; i++)
            if (shared % group[i] == 0 && !take_out(ar, found, n, group[i]))
                return false;
        watch_show(w, "trial division: up to %" PRIu64, p);
        if (!arith_poll(ar))
            return false;
    }
    return true;
}

bool trial_divide(arith *ar, powers *found, big *n, watch *w) {
    watch_show(w, "trial division");
    if (n->limbs[0] % 2 == 0 && !take_out(ar, found, n, 2))
        return false;
    const uint64_t limit = trial_limit(n);
    odd_primes primes = {0};
    const bool ok =
        odd_primes_find(ar, &primes, limit) && divide_by_odd_primes(ar, found, n, primes, limit, w);
    odd_primes_free(&primes);
    return ok;
}

static bool least_root(arith *ar, big *r, const void *argument) {
    mpz_t view, base, root;
    mpz_init_set(base, big_as_mpz(view, argument));
    mpz_init(root);
    for (uint32_t degree = 2; mpz_perfect_power_p(base); mpz_swap(base, root))
        while (!word_is_prime(degree) || !mpz_root(root, base, degree))
            degree++;
    const bool ok = big_set_mpz(ar, r, base);
    mpz_clears(base, root, NULL);
    return ok;
}

bool trial_root(arith *ar, power *p) {
    if (big_bits(&p->base) <= 2 * TRIAL_BITS)
        return true;
    const double length = big_log2(&p->base);
    if (!big_isolate(ar, &p->base, least_root, &p->base, p->base.size > SLOW_ROOT_LIMBS))
        return false;
    p->exponent *= (uint64_t)llround(length / big_log2(&p->base));
    return true;
}

/* If n = (a - b) (a + b) with b^2 < 2 a, then a is the first integer above the root of n. */
bool trial_close_factors(arith *ar, big *divisor, const big *n) {
    big a = {0}, b = {0}, excess = {0};
    const bool ok = big_sqrt(ar, &a, n) && big_add_limb(ar, &a, &a, 1) &&
                    big_mul(ar, &excess, &a, &a) && big_sub(ar, &excess, &excess, n) &&
                    big_sqrt(ar, &b, &excess) && big_sub(ar, divisor, &a, &b) &&
                    big_mul(ar, &b, &b, &b);
    if (ok && big_compare(&b, &excess) != 0)
        big_set_zero(divisor);
    big_free(&a);
    big_free(&b);
    big_free(&excess);
    return ok;
}
