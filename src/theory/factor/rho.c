/* Modulo a prime p, the walk x -> x^2 + c enters a cycle after about sqrt(p) steps. Brent's way to
 * notice is to compare x with a mark, which moves up to it whenever the step count doubles. A walk
 * that closes modulo all the primes at once is given up for another c. */
#include "theory/factor/rho.h"

#include "theory/gcd.h"
#include "theory/word.h"

/* The steps from one gcd to the next: fewer after each walk that found all the primes at once. */
static uint64_t stride_of(uint64_t c) {
    return c == 1 ? 128 : c == 2 ? 8 : 1;
}

/* In the first half of the steps from one mark to the next, x need not be compared: a cycle that
 * would show there has a multiple in the second half. */
static bool is_worth_comparing(uint64_t steps, uint64_t stride) {
    return steps < 4 * stride || (steps << __builtin_clzll(steps) >> 62 & 1);
}

/* ---- One word ---- */

static uint64_t walk_word(uint64_t n, uint64_t c, uint64_t most_steps) {
    const uint64_t stride = stride_of(c);
    const word_ring ring = {n, word_inverse(n)};
    uint64_t x = 2, mark = 0, product = 1, divisor = 1;
    for (uint64_t steps = 0; divisor == 1 && steps < most_steps; steps += stride) {
        if ((steps & (steps - 1)) == 0)
            mark = x;
        if (!is_worth_comparing(steps, stride)) {
            for (uint64_t i = 0; i < stride; i++)
                x = word_ring_mul(ring, x, x) + c;
            continue;
        }
        for (uint64_t i = 0; i < stride; i++) {
            x = word_ring_mul(ring, x, x) + c;
            product = word_ring_mul(ring, product, x > mark ? x - mark : mark - x);
        }
        divisor = product == 0 ? n : mpn_gcd_1(&product, 1, n);
    }
    return divisor;
}

uint64_t rho_split_word(uint64_t n, uint64_t most_steps) {
    uint64_t divisor = n;
    for (uint64_t c = 1; divisor == n; c++)
        divisor = walk_word(n, c, most_steps);
    return divisor;
}

/* ---- Two words ---- */

/* Montgomery arithmetic with R = 2^128 >= 16 N. Nothing is reduced in full: a product of factors
 * below 2 N and 8 N is below 2 N. */
typedef struct pair_ring {
    uint64_t low, high, minus_inverse;
} pair_ring;

/* (upper 2^64 + lower) / 2^64 modulo N */
static inline uint128 drop_word(pair_ring m, uint128 upper, uint64_t lower) {
    const uint64_t q = lower * m.minus_inverse;
    return upper + (uint128)q * m.high + (((uint128)q * m.low + lower) >> 64);
}

static inline uint128 pair_ring_mul(pair_ring m, uint128 a, uint128 b) {
    const uint64_t a0 = (uint64_t)a, a1 = (uint64_t)(a >> 64);
    const uint64_t b0 = (uint64_t)b, b1 = (uint64_t)(b >> 64);
    const uint128 first = (uint128)a0 * b0;
    const uint128 half = drop_word(m, (uint128)a1 * b0 + (first >> 64), (uint64_t)first);
    const uint128 second = (uint128)a0 * b1 + half;
    return drop_word(m, (uint128)a1 * b1 + (second >> 64), (uint64_t)second);
}

static bool walk_pair(arith *ar, big *divisor, const big *n, uint64_t c, uint64_t most_steps) {
    const uint64_t stride = stride_of(c);
    const pair_ring ring = {n->limbs[0], n->limbs[1], -word_inverse(n->limbs[0])};
    const uint128 offset = 4 * ((uint128)ring.high << 64 | ring.low);
    uint128 x = 2, minus_mark = 0, product = 1;
    bool ok = big_set_limb(ar, divisor, 1);
    for (uint64_t steps = 0; ok && big_bits(divisor) == 1 && steps < most_steps; steps += stride) {
        if ((steps & (steps - 1)) == 0)
            minus_mark = offset - x;
        if (!is_worth_comparing(steps, stride)) {
            for (uint64_t i = 0; i < stride; i++)
                x = pair_ring_mul(ring, x, x) + c;
            continue;
        }
        for (uint64_t i = 0; i < stride; i++) {
            x = pair_ring_mul(ring, x, x) + c;
            product = pair_ring_mul(ring, product, x + minus_mark);
        }
        const dot_limb limbs[] = {(dot_limb)product, (dot_limb)(product >> 64)};
        const big whole = big_view(limbs, 2, false);
        ok = gcd_of(ar, divisor, &whole, n);
    }
    return ok;
}

bool rho_split_pair(arith *ar, big *divisor, const big *n, uint64_t most_steps) {
    bool ok = walk_pair(ar, divisor, n, 1, most_steps);
    for (uint64_t c = 2; ok && big_compare(divisor, n) == 0; c++)
        ok = walk_pair(ar, divisor, n, c, most_steps);
    return ok;
}

/* ---- Any length ---- */

typedef struct walk {
    big x, mark, gap, product;
} walk;

static bool step(arith *ar, walk *k, const big *n, uint64_t c) {
    return arith_poll(ar) && big_mul(ar, &k->x, &k->x, &k->x) &&
           big_add_limb(ar, &k->x, &k->x, c) && big_divide(ar, NULL, &k->x, &k->x, n) &&
           big_sub(ar, &k->gap, &k->x, &k->mark) &&
           big_mul(ar, &k->product, &k->product, &k->gap) &&
           big_divide(ar, NULL, &k->product, &k->product, n);
}

static bool walk_long(arith *ar, big *divisor, walk *k, const big *n, uint64_t c, watch *w) {
    const uint64_t stride = stride_of(c);
    bool ok = big_set_limb(ar, &k->x, 2) && big_set_limb(ar, &k->product, 1) &&
              big_set_limb(ar, divisor, 1);
    for (uint64_t steps = 0; ok && big_bits(divisor) == 1; steps += stride) {
        watch_show(w, "Pollard's rho: %" PRIu64 " steps", steps);
        if ((steps & (steps - 1)) == 0)
            ok = big_copy(ar, &k->mark, &k->x);
        for (uint64_t i = 0; ok && i < stride; i++)
            ok = step(ar, k, n, c);
        const big magnitude = big_magnitude(&k->product);
        ok = ok && gcd_of(ar, divisor, n, &magnitude);
    }
    return ok;
}

bool rho_split(arith *ar, big *divisor, const big *n, watch *w) {
    walk k = {0};
    bool ok = walk_long(ar, divisor, &k, n, 1, w);
    for (uint64_t c = 2; ok && big_compare(divisor, n) == 0; c++)
        ok = walk_long(ar, divisor, &k, n, c, w);
    big_free(&k.x);
    big_free(&k.mark);
    big_free(&k.gap);
    big_free(&k.product);
    return ok;
}
