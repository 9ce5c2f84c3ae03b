/* A few factors are multiplied as they are. Many are taken apart into primes, whose exponents
 * Legendre's formula gives; the powers are then raised all together, a bit of the exponents at a
 * time, so that most of the work is squaring and none is division. */
#include "theory/product.h"

#include "theory/odd_primes.h"

#include <math.h>

enum {
    TREE_DEPTH = 64,
    LEAF_LIMBS = 16,
    /* Primes are used from this many factors on, if they are at least this share of 1 to n. */
    SIEVE_LEAST_FACTORS = 400,
    SIEVE_LEAST_SHARE = 64
};

/* ---- A tree that grows as its factors arrive ---- */

/* Each entry of the stack is over twice as long as the next. */
typedef struct tree {
    dot_limb word;
    big leaf;
    big stack[TREE_DEPTH];
    size_t depth, used;
} tree;

static bool tree_start(arith *ar, tree *t) {
    t->word = 1;
    t->leaf = (big){0};
    t->depth = t->used = 0;
    return big_set_limb(ar, &t->leaf, 1);
}

static void tree_free(tree *t) {
    big_free(&t->leaf);
    for (size_t i = 0; i < t->used; i++)
        big_free(&t->stack[i]);
}

static bool absorb_top(arith *ar, tree *t) {
    return big_mul(ar, &t->leaf, &t->leaf, &t->stack[--t->depth]);
}

static bool tree_multiply(arith *ar, tree *t, const big *factor) {
    if (!big_mul(ar, &t->leaf, &t->leaf, factor))
        return false;
    if (t->leaf.size < LEAF_LIMBS)
        return true;
    while (t->depth > 0 && t->stack[t->depth - 1].size <= 2 * t->leaf.size) {
        if (!absorb_top(ar, t))
            return false;
    }
    if (t->depth == t->used)
        t->stack[t->used++] = (big){0};
    big_swap(&t->stack[t->depth++], &t->leaf);
    return arith_poll(ar) && big_set_limb(ar, &t->leaf, 1);
}

static bool tree_multiply_limb(arith *ar, tree *t, dot_limb factor) {
    const dot_limb word = t->word;
    if (!__builtin_mul_overflow(word, factor, &t->word))
        return true;
    t->word = factor;
    const big full = big_view(&word, 1, false);
    return tree_multiply(ar, t, &full);
}

/* Multiplies r by all the factors, and starts afresh. */
static bool tree_drain(arith *ar, big *r, tree *t) {
    bool ok = big_mul_limb(ar, &t->leaf, &t->leaf, t->word);
    while (ok && t->depth > 0)
        ok = absorb_top(ar, t);
    t->word = 1;
    return ok && big_mul(ar, r, r, &t->leaf) && big_set_limb(ar, &t->leaf, 1);
}

/* ---- Factor by factor ---- */

static bool multiply_range(arith *ar, big *r, const big *n, uint64_t k) {
    tree t;
    big factor = {0};
    bool ok = tree_start(ar, &t);
    for (uint64_t i = 0; ok && i < k; i++)
        ok = n->size == 1 ? tree_multiply_limb(ar, &t, n->limbs[0] - i)
                          : big_sub_limb(ar, &factor, n, i) && tree_multiply(ar, &t, &factor);
    ok = ok && big_set_limb(ar, r, 1) && tree_drain(ar, r, &t);
    big_free(&factor);
    tree_free(&t);
    return ok;
}

/* ---- Prime by prime ---- */

/* n! / (a! b!) */
typedef struct factorial_ratio {
    uint64_t n, a, b;
} factorial_ratio;

static uint64_t exponent_of(uint64_t prime, factorial_ratio q) {
    uint64_t exponent = 0;
    while (q.n >= prime) {
        q = (factorial_ratio){q.n / prime, q.a / prime, q.b / prime};
        exponent += q.n - q.a - q.b;
    }
    return exponent;
}

static bool multiply_primes(arith *ar, big *r, factorial_ratio q) {
    odd_primes primes = {0};
    tree t;
    bool ok = tree_start(ar, &t) && odd_primes_find(ar, &primes, q.n) && big_set_limb(ar, r, 1);
    for (int32_t bit = 63 - __builtin_clzll(q.n); ok && bit >= 0; bit--) {
        /* The exponent of p is below n / (p - 1). */
        for (uint64_t p = 3; ok && p <= q.n && p - 1 <= q.n >> bit; p += 2) {
            if (odd_primes_include(primes, p) && (exponent_of(p, q) >> bit & 1))
                ok = tree_multiply_limb(ar, &t, p);
        }
        ok = ok && big_mul(ar, r, r, r) && tree_drain(ar, r, &t);
    }
    tree_free(&t);
    odd_primes_free(&primes);
    return ok && big_shift_left(ar, r, r, exponent_of(2, q));
}

/* ---- Choosing ---- */

static bool suits_sieve(const big *n, uint64_t k) {
    return k >= SIEVE_LEAST_FACTORS && n->size == 1 && k >= n->limbs[0] / SIEVE_LEAST_SHARE;
}

/* For k factors of that many bits each. */
static bool product_fits(arith *ar, uint64_t k, double bits) {
    enum { PEAK_BYTES_A_LIMB = 48 };
    return fault_unless_fits(&ar->fault, (double)k * bits / 64 * PEAK_BYTES_A_LIMB, "the result");
}

bool product_falling(arith *ar, big *r, const big *n, uint64_t k) {
    if (!product_fits(ar, k, (double)big_bits(n)))
        return false;
    return suits_sieve(n, k)
               ? multiply_primes(ar, r, (factorial_ratio){n->limbs[0], n->limbs[0] - k, 0})
               : multiply_range(ar, r, n, k);
}

bool product_binomial(arith *ar, big *r, const big *n, uint64_t k) {
    if (suits_sieve(n, k))
        return product_fits(ar, k, log2(M_E * (double)n->limbs[0] / (double)k)) &&
               multiply_primes(ar, r, (factorial_ratio){n->limbs[0], n->limbs[0] - k, k});
    const big count = big_view(&k, 1, false);
    big orders = {0};
    const bool ok = product_falling(ar, r, n, k) && product_falling(ar, &orders, &count, k) &&
                    big_divide(ar, r, NULL, r, &orders);
    big_free(&orders);
    return ok;
}
