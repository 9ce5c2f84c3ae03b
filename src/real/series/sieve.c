#include "real/series/sieve.h"

#include "base/memory.h"
#include "integer/limbs.h"

#include <string.h>

/* A run of n terms looks at moduli up to REACH * n. Larger ones seldom divide both halves. */
enum { REACH = 2 };

/* For each odd n up to the limit, at n / 2: its least prime factor. */
static uint32_t *least_factors(uint32_t limit) {
    uint32_t *least = mem_zeroed(limit / 2 + 1, sizeof *least);
    for (uint32_t n = 3; least != NULL && n <= limit; n += 2) {
        if (least[n / 2] != 0)
            continue;
        least[n / 2] = n;
        for (uint64_t multiple = (uint64_t)n * n; multiple <= limit; multiple += 2 * n)
            if (least[multiple / 2] == 0)
                least[multiple / 2] = n;
    }
    return least;
}

static bool is_power_of(uint32_t n, uint32_t prime) {
    while (n % prime == 0)
        n /= prime;
    return n == 1;
}

static uint32_t index_of(const sieve *sv, uint32_t prime) {
    size_t index = sv->prime_count - 1;
    if (sv->primes[index] != prime)
        for (index = 0; sv->primes[index] != prime;)
            index++;
    return (uint32_t)index;
}

/* slope * k + offset is a multiple of the modulus when slope * lag = offset + j * modulus. */
static bool add_progressions(progressions *list, const polynomial *f, uint32_t modulus,
                             uint32_t prime) {
    for (const linear *l = f->linears; l < f->linears + f->count; l++) {
        for (int64_t j = l->slope; j < 2 * (int64_t)l->slope; j++) {
            const int64_t target = l->offset + j * modulus;
            if (target % l->slope != 0)
                continue;
            if (!MEM_GROW(list->items, list->room, list->count + 1))
                return false;
            list->items[list->count++] = (progression){
                UINT64_MAX / modulus + 1, modulus, (uint32_t)(target / l->slope), prime, l->power};
            break;
        }
    }
    return true;
}

/* Only as far as the prime's power fits a limb, which is enough to be of use. */
static uint32_t times_dividing(const big *a, uint32_t prime) {
    uint32_t times = 0;
    for (dot_limb power = prime; mpn_mod_1(a->limbs, (mp_size_t)a->size, power) == 0;) {
        times++;
        if (__builtin_mul_overflow(power, prime, &power))
            break;
    }
    return times;
}

bool sieve_open(arith *ar, sieve *sv, const series *s, uint64_t longest) {
    const uint32_t limit = (uint32_t)(REACH * longest);
    const size_t most_primes = limit / 2 + 1;
    uint32_t *least = least_factors(limit);
    *sv = (sieve){.primes = mem_zeroed(most_primes, sizeof(uint32_t)),
                  .p.in_constant = mem_zeroed(most_primes, sizeof(uint32_t)),
                  .q.in_constant = mem_zeroed(most_primes, sizeof(uint32_t))};
    bool ok = least != NULL && sv->primes != NULL && sv->p.in_constant != NULL &&
              sv->q.in_constant != NULL;
    for (uint32_t n = 3; ok && n <= limit; n += 2) {
        const uint32_t prime = least[n / 2];
        if (prime == n) {
            sv->p.in_constant[sv->prime_count] = times_dividing(&s->p.constant, prime);
            sv->q.in_constant[sv->prime_count] = times_dividing(&s->q.constant, prime);
            sv->primes[sv->prime_count++] = prime;
        }
        if (is_power_of(n, prime))
            ok = add_progressions(&sv->p, &s->p, n, index_of(sv, prime)) &&
                 add_progressions(&sv->q, &s->q, n, index_of(sv, prime));
    }
    mem_free(least);
    return ok || fault_no_memory(&ar->fault);
}

void sieve_close(sieve *sv) {
    mem_free(sv->primes);
    mem_free(sv->p.items);
    mem_free(sv->p.in_constant);
    mem_free(sv->q.items);
    mem_free(sv->q.in_constant);
    *sv = (sieve){0};
}

/* Exact while k * modulus < 2^64. */
static uint32_t multiples_before(const progression *g, uint64_t k) {
    return (uint32_t)((unsigned __int128)(k - 1 + g->lag) * g->reciprocal >> LIMB_BITS);
}

/* Turns what was taken out of the terms [first, end) into what is known to be left in them. That
 * is never negative, since shorter runs looked at fewer moduli. */
static void count_what_is_left(uint32_t *times, size_t count, const progressions *list,
                               uint64_t first, uint64_t end, uint64_t reach) {
    for (size_t i = 0; i < count; i++)
        times[i] = list->in_constant[i] * (uint32_t)(end - first) - times[i];
    for (size_t i = 0; i < list->count && list->items[i].modulus <= reach; i++) {
        const progression *g = &list->items[i];
        times[g->prime] += g->power * (multiples_before(g, end) - multiples_before(g, first));
    }
}

static void widen(tally *t, size_t count) {
    memset(t->times + t->count, 0, (count - t->count) * sizeof *t->times);
}

bool sieve_common_factor(arith *ar, big *common, tally *whole, const sieve *sv, const halves *h) {
    const uint64_t reach = REACH * (h->end - h->first);
    size_t count = greatest_size(h->left->count, h->right->count);
    while (count < sv->prime_count && sv->primes[count] <= reach)
        count++;
    widen(h->left, count);
    widen(h->right, count);
    uint32_t *in_p = h->left->times;
    uint32_t *in_q = h->right->times;
    whole->count = count;
    for (size_t i = 0; i < count; i++)
        whole->times[i] = in_p[i] + in_q[i];
    count_what_is_left(in_p, count, &sv->p, h->first, h->middle, reach);
    count_what_is_left(in_q, count, &sv->q, h->middle, h->end, reach);

    dot_limb packed = 1;
    if (!big_set_limb(ar, common, 1))
        return false;
    for (size_t i = 0; i < count; i++) {
        const uint32_t shared = in_p[i] < in_q[i] ? in_p[i] : in_q[i];
        whole->times[i] += shared;
        for (uint32_t n = 0; n < shared; n++) {
            dot_limb more;
            if (__builtin_mul_overflow(packed, sv->primes[i], &more)) {
                if (!big_mul_limb(ar, common, common, packed))
                    return false;
                more = sv->primes[i];
            }
            packed = more;
        }
    }
    return big_mul_limb(ar, common, common, packed);
}
