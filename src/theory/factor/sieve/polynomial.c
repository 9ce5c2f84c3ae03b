#include "theory/factor/sieve/polynomial.h"

#include "base/memory.h"
#include "base/splitmix.h"
#include "integer/limbs.h"
#include "theory/factor/sieve/row.h"
#include "theory/factor/sieve/small_prime.h"

#include <assert.h>
#include <math.h>
#include <string.h>

/* ---- Choosing A ---- */

enum { MOST_FAILURES = 1024 };

static double ideal_a_bits(const factor_base *base) {
    return (big_log2(&base->kn) + 1) / 2 - log2(base->settings.length);
}

static size_t a_prime_count(const factor_base *base) {
    const size_t count = (size_t)lrint(ideal_a_bits(base) / base->settings.a_prime_bits);
    assert(count >= 2 && count <= MOST_A_PRIMES);
    return count;
}

/* A prime that divides k n has only one root, and so would give no choice of sign. */
static bool append_if_fit(a_primes *a, const factor_base *base, size_t index) {
    if (index >= base->count || base->roots[index] == 0)
        return false;
    for (size_t i = 0; i < a->count; i++)
        if (a->indices[i] == index)
            return false;
    a->indices[a->count++] = (uint16_t)index;
    return true;
}

/* An index at most `spread` from the middle. One below 0 wraps around, and is not fit. */
static size_t index_near(a_supply *supply, size_t middle, size_t spread) {
    return middle + splitmix64(&supply->random) % (2 * spread + 1) - spread;
}

/* Each prime is near the geometric mean of what is still wanted, and the last is as near as it can
 * be. Failures widen the choice. Gives the low word of A, or 0 on failure. */
static uint64_t draw_a(a_supply *supply, a_primes *a, const factor_base *base, size_t failures) {
    double bits = ideal_a_bits(base);
    uint64_t low_word = 1;
    a->count = 0;
    for (size_t left = a_prime_count(base); left > 0; left--) {
        const size_t middle = factor_base_find(base, exp2(bits / (double)left));
        const size_t spread = (left > 1 ? middle / 3 + 2 : 0) + failures / 16;
        const size_t index = index_near(supply, middle, spread);
        if (!append_if_fit(a, base, index))
            return 0;
        bits -= log2(base->primes[index]);
        low_word *= base->primes[index];
    }
    for (size_t i = 0; i < supply->count; i++)
        if (supply->used[i] == low_word)
            return 0;
    return low_word;
}

bool a_supply_next(arith *ar, a_supply *supply, a_primes *a, const factor_base *base) {
    if (!MEM_GROW(supply->used, supply->room, supply->count + 1))
        return fault_no_memory(&ar->fault);
    for (size_t failures = 0; failures < MOST_FAILURES; failures++) {
        const uint64_t low_word = draw_a(supply, a, base, failures);
        if (low_word != 0) {
            supply->used[supply->count++] = low_word;
            return true;
        }
    }
    supply->is_dry = true;
    return true;
}

void a_supply_free(a_supply *supply) {
    mem_free(supply->used);
}

/* ---- Coefficients ---- */

static void multiply(coefficient *c, uint32_t factor) {
    mpn_mul_1(c->limbs, c->limbs, Y_LIMBS, factor);
    c->rough *= factor;
}

static void add(coefficient *c, const coefficient *term, bool subtract) {
    (subtract ? mpn_sub_n : mpn_add_n)(c->limbs, c->limbs, term->limbs, Y_LIMBS);
    c->rough += subtract ? -term->rough : term->rough;
}

/* Term i is the multiple of A / p[i] that is a root of k n modulo p[i]. Returns whether A had to be
 * added to the terms to make B odd. */
static bool set_coefficients(polynomial *q) {
    const factor_base *const base = q->base;
    const a_primes *const a = &q->primes;
    coefficient whole = {{1}, 1};
    q->first_y = (coefficient){0};
    for (size_t i = 0; i < a->count; i++) {
        const small_prime m = small_prime_of(base->primes[a->indices[i]]);
        coefficient term = {{1}, 1};
        uint32_t residue = 1;
        for (size_t k = 0; k < a->count; k++) {
            if (k != i) {
                multiply(&term, base->primes[a->indices[k]]);
                residue = small_mul(m, residue, base->primes[a->indices[k]]);
            }
        }
        multiply(&term, small_mul(m, base->roots[a->indices[i]], small_pow(m, residue, m.p - 2)));
        add(&q->first_y, &term, false);
        multiply(&term, 2);
        q->twice_terms[i] = term;
        multiply(&whole, m.p);
    }
    const bool was_even = q->first_y.limbs[0] % 2 == 0;
    if (was_even)
        add(&q->first_y, &whole, false);
    q->twice_a = whole;
    multiply(&q->twice_a, 2);
    multiply(&whole, base->settings.length);
    add(&q->first_y, &whole, true);
    return was_even;
}

/* ---- Roots ---- */

enum { MOST_DIGITS = 6 };

_Static_assert((uint64_t)MOST_DIGITS *SMALL_PRIME_LIMIT << ROW_DIGIT_BITS < UINT64_C(1) << 52,
               "a sum of digits times residues fits a double");

typedef struct digits {
    size_t count; /* of A, which is above every term */
    double a[MOST_DIGITS], terms[MOST_A_PRIMES][MOST_DIGITS];
} digits;

static void cut_coefficients(digits *cut, const polynomial *q) {
    const big twice_a = big_view(q->twice_a.limbs, Y_LIMBS, false);
    cut->count = row_digit_count(big_bits(&twice_a) - 1);
    assert(cut->count <= MOST_DIGITS);
    row_cut(cut->a, cut->count, &twice_a, 1);
    for (size_t i = 0; i < q->primes.count; i++) {
        const big twice_term = big_view(q->twice_terms[i].limbs, Y_LIMBS, false);
        row_cut(cut->terms[i], cut->count, &twice_term, 1);
    }
}

/* weights[d] = the weight of digit d, over A. By Fermat's theorem, and a prime of A gets 0. */
static void divide_by_a(pair (*weights)[ROW_PAIRS], const row *m, const uint32_t *primes,
                        const digits *cut) {
    pair a[ROW_PAIRS];
    row_residues(m, a, cut->a, cut->count);
    uint32_t exponents[ROW_PRIMES];
    for (size_t k = 0; k < 2 * m->pairs; k++)
        exponents[k] = primes[k] - 2;
    row_pow(m, weights[0], a, exponents);
    for (size_t d = 1; d < cut->count; d++)
        for (size_t k = 0; k < m->pairs; k++)
            weights[d][k] = row_reduce(m, k, weights[d - 1][k] * (1 << ROW_DIGIT_BITS));
}

/* With e[i] = term i / A, B / A is the sum of the e[i], and 1 more if A was added. So the roots are
 * M + (+-sqrt(k n) / A - B / A) / 2, and negating term i adds e[i] to them. */
static void set_roots(polynomial *q, const row *m, size_t first, const digits *cut,
                      bool has_extra_a) {
    const factor_base *const base = q->base;
    pair weights[MOST_DIGITS][ROW_PAIRS], middle[ROW_PAIRS];
    divide_by_a(weights, m, base->primes + first, cut);
    for (size_t k = 0; k < m->pairs; k++)
        middle[k] = (pair){1, 1} * (base->settings.length - has_extra_a);
    for (size_t i = 0; i < q->primes.count; i++) {
        uint32_t *const moves = q->moves + i * base->count + first;
        for (size_t k = 0; k < m->pairs; k++) {
            pair move = weights[0][k] * cut->terms[i][0];
            for (size_t d = 1; d < cut->count; d++)
                move += weights[d][k] * cut->terms[i][d];
            middle[k] -= row_store(moves, m, k, move);
        }
    }
    for (size_t k = 0; k < m->pairs; k++) {
        const pair spread = row_reduce(m, k, row_load(base->roots + first, k) * weights[0][k]);
        const pair half = (m->primes[k] + 1) / 2;
        row_store(q->roots[0] + first, m, k, (middle[k] + spread) * half);
        row_store(q->roots[1] + first, m, k, (middle[k] - spread) * half);
    }
}

bool polynomial_open(arith *ar, polynomial *q, const factor_base *base) {
    const size_t rows = 2 + a_prime_count(base);
    *q = (polynomial){.base = base};
    q->roots[0] = mem_aligned(base->count * (rows * sizeof(uint32_t) + 1));
    if (q->roots[0] == NULL)
        return fault_no_memory(&ar->fault);
    q->roots[1] = q->roots[0] + base->count;
    q->moves = q->roots[1] + base->count;
    q->logs = (uint8_t *)(q->roots[0] + rows * base->count);
    return true;
}

void polynomial_close(polynomial *q) {
    mem_free(q->roots[0]);
}

void polynomial_start(polynomial *q, const a_primes *a) {
    const factor_base *const base = q->base;
    q->primes = *a;
    q->serial = 0;
    const bool has_extra_a = set_coefficients(q);
    digits cut;
    cut_coefficients(&cut, q);
    for (size_t first = 0; first < base->count; first += ROW_PRIMES) {
        row m;
        row_open(&m, base->primes + first, least_size(base->count - first, ROW_PRIMES) / 2);
        set_roots(q, &m, first, &cut, has_extra_a);
    }
    memcpy(q->logs, base->logs, base->count);
    for (size_t i = 0; i < a->count; i++) { /* their moves came out as 0 */
        const size_t index = a->indices[i];
        q->roots[0][index] = q->roots[1][index] = q->logs[index] = 0;
    }
}

/* The signs follow a Gray code. The last stays as it is, since -B gives the values of B again. */
bool polynomial_next(polynomial *q) {
    if (++q->serial == UINT32_C(1) << (q->primes.count - 1))
        return false;
    const size_t term = (size_t)__builtin_ctz(q->serial), count = q->base->count;
    const bool turns_negative = (q->serial >> (term + 1)) % 2 == 0;
    add(&q->first_y, &q->twice_terms[term], turns_negative);
    const prime_vector *const primes = (const prime_vector *)q->base->primes;
    const prime_vector *const moves = (const prime_vector *)(q->moves + term * count);
    prime_vector *const low = (prime_vector *)q->roots[0];
    prime_vector *const high = (prime_vector *)q->roots[1];
    for (size_t i = 0; i < count / PRIME_LANES; i++) {
        const prime_vector p = primes[i];
        prime_vector back = moves[i];
        if (turns_negative)
            back = p - back;
        const prime_vector first = low[i] - back, second = high[i] - back;
        low[i] = first + (p & first >> 31);
        high[i] = second + (p & second >> 31);
    }
    return true;
}
