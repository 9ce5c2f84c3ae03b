#include "theory/factor/powers.h"

#include "base/memory.h"

#include <stdlib.h>

void powers_free(powers *list) {
    for (size_t i = 0; i < list->count; i++)
        big_free(&list->items[i].base);
    mem_free(list->items);
    *list = (powers){0};
}

bool powers_append(arith *ar, powers *list, const big *base, uint64_t exponent) {
    if (!MEM_GROW(list->items, list->room, list->count + 1))
        return fault_no_memory(&ar->fault);
    power item = {.exponent = exponent};
    if (!big_copy(ar, &item.base, base))
        return false;
    list->items[list->count++] = item;
    return true;
}

static int by_base(const void *a, const void *b) {
    return big_compare(&((const power *)a)->base, &((const power *)b)->base);
}

void powers_sort(powers *list) {
    if (list->count > 1)
        qsort(list->items, list->count, sizeof *list->items, by_base);
}

static bool multiply_range(arith *ar, big *r, const power *items, size_t count) {
    if (count == 1)
        return big_pow(ar, r, &items->base, items->exponent);
    big upper = {0};
    const size_t half = count / 2;
    const bool ok = multiply_range(ar, r, items, half) &&
                    multiply_range(ar, &upper, items + half, count - half) &&
                    big_mul(ar, r, r, &upper);
    big_free(&upper);
    return ok;
}

bool powers_multiply(arith *ar, big *r, const powers *list) {
    return list->count == 0 ? big_set_limb(ar, r, 1)
                            : multiply_range(ar, r, list->items, list->count);
}

static bool divide_if_exact(arith *ar, big *n, bool *exact, const big *divisor) {
    big quotient = {0}, remainder = {0};
    const bool ok = big_divide_once(ar, &quotient, &remainder, n, divisor);
    *exact = ok && remainder.size == 0;
    if (*exact)
        big_swap(n, &quotient);
    big_free(&quotient);
    big_free(&remainder);
    return ok;
}

/* Takes out the divisor once, then its square as often as it goes, and then at most one more. So a
 * high power takes few divisions. */
bool powers_remove(arith *ar, big *n, uint64_t *times, const big *divisor) {
    *times = 0;
    if (n->size == 1 && divisor->size == 1) {
        for (; n->limbs[0] % divisor->limbs[0] == 0; ++*times)
            n->limbs[0] /= divisor->limbs[0];
        return true;
    }
    bool exact = false;
    if (!arith_poll(ar) || !divide_if_exact(ar, n, &exact, divisor))
        return false;
    if (!exact)
        return true;
    big square = {0};
    uint64_t squares = 0;
    const bool ok = big_mul(ar, &square, divisor, divisor) &&
                    powers_remove(ar, n, &squares, &square) &&
                    divide_if_exact(ar, n, &exact, divisor);
    big_free(&square);
    *times = 1 + 2 * squares + exact;
    return ok;
}

/* n times the product of (p - 1) / p over its primes. */
bool powers_totient(arith *ar, big *r, const big *n, powers *primes) {
    for (size_t i = 0; i < primes->count; i++)
        primes->items[i].exponent = 1;
    big product = {0};
    bool ok = powers_multiply(ar, &product, primes) && big_divide_once(ar, r, NULL, n, &product);
    for (size_t i = 0; ok && i < primes->count; i++)
        ok = big_sub_limb(ar, &primes->items[i].base, &primes->items[i].base, 1);
    ok = ok && powers_multiply(ar, &product, primes) && big_mul(ar, r, r, &product);
    big_free(&product);
    return ok;
}
