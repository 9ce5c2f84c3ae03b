#include "theory/factor/sieve/squares.h"

#include "base/memory.h"
#include "integer/limbs.h"
#include "theory/factor/sieve/small_prime.h"
#include "theory/gcd.h"

#include <assert.h>
#include <string.h>

/* A product modulo n, which is reduced only when it has grown long. */
enum { PRODUCT_LIMBS = 4 * SQUARES_MOST_LIMBS };

typedef struct product {
    dot_ctx *dot;
    const big *n;
    mp_limb_t limbs[PRODUCT_LIMBS + Y_LIMBS];
    size_t size; /* at least n's */
} product;

static void reduce(product *p) {
    mp_limb_t quotient[PRODUCT_LIMBS + Y_LIMBS];
    mpn_tdiv_qr(quotient, p->limbs, 0, p->limbs, (mp_size_t)p->size, p->n->limbs,
                (mp_size_t)p->n->size);
    p->size = p->n->size;
}

static void multiply_by_word(product *p, mp_limb_t factor) {
    p->limbs[p->size] = dot_mul_limb(p->dot, p->limbs, p->limbs, p->size, factor);
    p->size += p->limbs[p->size] != 0;
    if (p->size > PRODUCT_LIMBS)
        reduce(p);
}

/* A factor this short needs no scratch memory, so the product cannot fail. It may be p's own. */
static void multiply_by_limbs(product *p, const mp_limb_t *factor, size_t size) {
    assert(size <= SQUARES_MOST_LIMBS && p->size + size <= PRODUCT_LIMBS + Y_LIMBS);
    mp_limb_t whole[PRODUCT_LIMBS + Y_LIMBS];
    const dot_status status = dot_mul(p->dot, whole, p->limbs, p->size, factor, size);
    assert(status == DOT_OK);
    (void)status;
    p->size += size;
    memcpy(p->limbs, whole, p->size * sizeof *whole);
    if (p->size > PRODUCT_LIMBS)
        reduce(p);
}

static void multiply_by_y(product *p, const relation *r) {
    const mp_limb_t sign = -(r->y[Y_LIMBS - 1] >> 63);
    mp_limb_t y[Y_LIMBS];
    for (size_t i = 0; i < Y_LIMBS; i++)
        y[i] = r->y[i] ^ sign;
    y[0] -= sign; /* y is odd, so negating it carries nothing */
    const size_t size = big_view(y, Y_LIMBS, false).size;
    if (size == 1)
        multiply_by_word(p, y[0]);
    else
        multiply_by_limbs(p, y, size);
}

/* The other may be p itself. */
static void multiply_by(product *p, product *other) {
    reduce(p);
    reduce(other);
    multiply_by_limbs(p, other->limbs, other->size);
}

/* Multiplies x by each y of set d and z by each of its pairs' large primes, and counts how often
 * each factor is in it. */
static void take_in_set(product *x, product *z, uint32_t *exponents, const uint64_t *sets, size_t d,
                        const relations *all) {
    const sparse_matrix *const m = &all->matrix;
    for (size_t c = 0; c < m->columns; c++) {
        if ((sets[c] >> d & 1) == 0)
            continue;
        for (size_t i = m->starts[c], end = m->starts[c + 1]; i < end; i++)
            exponents[m->entries[i]]++;
        for (size_t k = 0; k < all->cycles[c].count; k++) {
            const relation *const r = &all->items[all->cycles[c].members[k]];
            exponents[FACTOR_TWO] += 2U * r->fours;
            multiply_by_y(x, r);
            if (k == 1)
                multiply_by_word(z, r->large);
        }
    }
}

/* From 1 to the product of the factors with half their exponents, but for its sign. All the powers
 * share their squarings. Only the first few primes have high exponents. */
static void take_root(product *z, const uint32_t *exponents, const factor_base *base) {
    const uint32_t *const of_primes = exponents + FIRST_BASE_FACTOR;
    size_t ends[32] = {0}; /* after the last prime whose exponent has that top bit */
    uint32_t any = 1 | exponents[FACTOR_TWO];
    for (size_t i = 0; i < base->count; i++) {
        ends[31 - __builtin_clz(of_primes[i] | 1)] = i + 1;
        any |= of_primes[i];
    }
    size_t end = 0;
    for (int32_t bit = 31 - __builtin_clz(any); bit > 0; bit--) {
        multiply_by(z, z);
        end = greatest_size(end, ends[bit]);
        uint64_t gathered = 1 + (exponents[FACTOR_TWO] >> bit & 1);
        for (size_t i = 0; i < end; i++) {
            gathered *= 1 + (base->primes[i] - 1) * (of_primes[i] >> bit & 1);
            if (gathered > UINT64_MAX / SMALL_PRIME_LIMIT) {
                multiply_by_word(z, gathered);
                gathered = 1;
            }
        }
        multiply_by_word(z, gathered);
    }
}

/* Each set gives x^2 = z^2 modulo n, and so splits n at least half the time. */
static bool try_sets(arith *ar, big *divisor, const big *n, const uint64_t *sets,
                     const factor_base *base, const relations *all, uint32_t *exponents) {
    uint64_t not_empty = 0;
    for (size_t c = 0; c < all->matrix.columns; c++)
        not_empty |= sets[c];
    for (; not_empty != 0; not_empty &= not_empty - 1) {
        const size_t d = (size_t)__builtin_ctzll(not_empty);
        product x = {ar->dot, n, {1}, n->size}, large = x, z = x;
        memset(exponents, 0, (FIRST_BASE_FACTOR + base->count) * sizeof *exponents);
        take_in_set(&x, &large, exponents, sets, d, all);
        take_root(&z, exponents, base);
        multiply_by(&z, &large);
        reduce(&x);
        reduce(&z);
        const big left = big_view(x.limbs, x.size, false), right = big_view(z.limbs, z.size, false);
        if (!arith_poll(ar) || !big_add(ar, divisor, &left, &right) ||
            !gcd_of(ar, divisor, divisor, n))
            return false;
        if (big_bits(divisor) > 1 && big_compare(divisor, n) != 0)
            return true;
    }
    return big_set_zero(divisor);
}

bool squares_split(arith *ar, big *divisor, const big *n, const factor_base *base,
                   const relations *all) {
    assert(n->size <= SQUARES_MOST_LIMBS);
    const sparse_matrix *const m = &all->matrix;
    uint64_t *const sets = mem_alloc(m->columns * sizeof *sets + m->rows * sizeof(uint32_t));
    if (sets == NULL)
        return fault_no_memory(&ar->fault);
    uint32_t *const exponents = (uint32_t *)(sets + m->columns);
    const bool ok = matrix_solve(ar, sets, m, all->count) &&
                    try_sets(ar, divisor, n, sets, base, all, exponents);
    mem_free(sets);
    return ok;
}
