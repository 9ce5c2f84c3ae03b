/* Factorials and broad binomials are GMP's, which takes them apart into primes and so spends its
 * time in products. A few factors of a far greater number are multiplied as they are, and a narrow
 * binomial first cancels the primes of k! from them. */
#include "theory/product.h"

#include "base/memory.h"
#include "integer/isolate.h"
#include "theory/odd_primes.h"

#include <math.h>

enum {
    TREE_DEPTH = 64,
    LEAF_LIMBS = 16,
    FEW_FACTORS = 20,
    /* A binomial is broad if k > n / BROAD_DIVISOR. */
    BROAD_DIVISOR = 16,
    /* For a narrow one GMP's time grows as k^2, so it gets only those up to this k. */
    MOST_NARROW_FACTORS = 200,
    /* So many factors may keep Ctrl-C waiting. */
    SLOW_FACTORS = 1 << 20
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

/* r = the product of all the factors. */
static bool tree_finish(arith *ar, big *r, tree *t) {
    bool ok = big_mul_limb(ar, &t->leaf, &t->leaf, t->word);
    while (ok && t->depth > 0)
        ok = absorb_top(ar, t);
    return big_deliver(ar, r, &t->leaf, ok);
}

static bool multiply_range(arith *ar, big *r, const big *n, uint64_t k) {
    tree t;
    big factor = {0};
    bool ok = tree_start(ar, &t);
    for (uint64_t i = 0; ok && i < k; i++)
        ok = n->size == 1 ? tree_multiply_limb(ar, &t, n->limbs[0] - i)
                          : big_sub_limb(ar, &factor, n, i) && tree_multiply(ar, &t, &factor);
    ok = ok && tree_finish(ar, r, &t);
    big_free(&factor);
    tree_free(&t);
    return ok;
}

/* ---- Narrow binomials ---- */

/* factors[i] began as n - i. Each power of the prime divides k / power of the numbers 1 to k, and
 * at least as many of any k numbers in a row. */
static void cancel_prime(uint64_t *factors, uint64_t n, uint64_t k, uint64_t prime) {
    for (uint64_t power = prime, count = k / prime; count > 0; power *= prime, count /= prime) {
        uint64_t *const first = factors + n % power;
        for (uint64_t i = 0; i < count; i++)
            first[i * power] /= prime;
    }
}

static bool cancel_factorial(arith *ar, uint64_t *factors, uint64_t n, uint64_t k) {
    odd_primes primes = {0};
    bool ok = odd_primes_find(ar, &primes, k);
    cancel_prime(factors, n, k, 2);
    for (uint64_t p = 3; ok && p <= k; p += 2) {
        if (odd_primes_include(primes, p)) {
            cancel_prime(factors, n, k, p);
            ok = arith_poll(ar);
        }
    }
    odd_primes_free(&primes);
    return ok;
}

static bool narrow_binomial(arith *ar, big *r, uint64_t n, uint64_t k) {
    uint64_t *const factors = mem_alloc(k * sizeof *factors);
    if (factors == NULL)
        return fault_no_memory(&ar->fault);
    for (uint64_t i = 0; i < k; i++)
        factors[i] = n - i;
    tree t;
    bool ok = tree_start(ar, &t) && cancel_factorial(ar, factors, n, k);
    for (uint64_t i = 0; ok && i < k; i++)
        ok = tree_multiply_limb(ar, &t, factors[i]);
    mem_free(factors);
    ok = ok && tree_finish(ar, r, &t);
    tree_free(&t);
    return ok;
}

/* ---- By GMP ---- */

static bool gmp_factorial(arith *ar, big *r, const void *n) {
    mpz_t count;
    mpz_init(count);
    mpz_fac_ui(count, *(const uint64_t *)n);
    const bool ok = big_set_mpz(ar, r, count);
    mpz_clear(count);
    return ok;
}

static bool factorial(arith *ar, big *r, uint64_t n) {
    return big_isolate(ar, r, gmp_factorial, &n, n > SLOW_FACTORS);
}

static bool gmp_binomial(arith *ar, big *r, const void *argument) {
    const uint64_t *const n_and_k = argument;
    mpz_t count;
    mpz_init(count);
    mpz_bin_uiui(count, n_and_k[0], n_and_k[1]);
    const bool ok = big_set_mpz(ar, r, count);
    mpz_clear(count);
    return ok;
}

/* ---- Choosing ---- */

static bool is_broad(const big *n, uint64_t k) {
    return n->size == 1 && k > n->limbs[0] / BROAD_DIVISOR;
}

/* For k factors of that many bits each. */
static bool product_fits(arith *ar, uint64_t k, double bits) {
    enum { PEAK_BYTES_A_LIMB = 48 };
    return fault_unless_fits(&ar->fault, (double)k * bits / 64 * PEAK_BYTES_A_LIMB, "the result");
}

bool product_falling(arith *ar, big *r, const big *n, uint64_t k) {
    if (!product_fits(ar, k, (double)big_bits(n)))
        return false;
    if (k <= FEW_FACTORS || !is_broad(n, k))
        return multiply_range(ar, r, n, k);
    const uint64_t others = n->limbs[0] - k;
    if (others == 0)
        return factorial(ar, r, k);
    big orders = {0}, choices = {0};
    const bool ok = factorial(ar, &orders, k) &&
                    product_binomial(ar, &choices, n, others < k ? others : k) &&
                    big_mul(ar, r, &choices, &orders);
    big_free(&orders);
    big_free(&choices);
    return ok;
}

bool product_binomial(arith *ar, big *r, const big *n, uint64_t k) {
    if (is_broad(n, k) || (n->size == 1 && k > 0 && k <= MOST_NARROW_FACTORS))
        return product_fits(ar, k, log2(M_E * (double)n->limbs[0] / (double)k)) &&
               big_isolate(ar, r, gmp_binomial, (uint64_t[]){n->limbs[0], k}, k > SLOW_FACTORS);
    if (n->size == 1 && k > 0)
        return product_fits(ar, k, (double)big_bits(n)) && narrow_binomial(ar, r, n->limbs[0], k);
    big ordered = {0}, orders = {0};
    const bool ok = product_falling(ar, &ordered, n, k) && factorial(ar, &orders, k) &&
                    big_divide_once(ar, r, NULL, &ordered, &orders);
    big_free(&ordered);
    big_free(&orders);
    return ok;
}
