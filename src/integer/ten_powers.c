#include "base/memory.h"
#include "base/platform.h"
#include "integer/internal.h"

/* The first allowance, the powers that are kept whatever their length, and the share of the memory
 * limit that the allowance may reach. */
enum { FIRST_ALLOWANCE = 1 << 14, ALWAYS_KEPT = 3, MEMORY_SHARE = 16 };

static void free_power(arith *ar, ten_power *entry) {
    if (entry != NULL)
        divisor_close(ar, &entry->power);
    mem_free(entry);
}

static ten_power *make_power(arith *ar, uint64_t n) {
    static const dot_limb five = 5;
    const big base = big_view(&five, 1, false);
    ten_power *const entry = mem_zeroed(1, sizeof *entry);
    if (entry == NULL) {
        fault_no_memory(&ar->fault);
        return NULL;
    }
    entry->exponent = n;
    big *const value = &entry->power.value;
    if (big_pow(ar, value, &base, n) && big_shift_left(ar, value, value, n % LIMB_BITS))
        return entry;
    free_power(ar, entry);
    return NULL;
}

static uint64_t *dropped_slot(ten_powers *tens, uint64_t n) {
    return &tens->dropped[(n * UINT64_C(0x9E3779B97F4A7C15) >> 32) % DROPPED_EXPONENTS];
}

/* The link to the first power that must go, if one of that size is to join the others. */
static ten_power **end_of_allowance(ten_powers *tens, size_t limbs) {
    ten_power **link = &tens->newest;
    for (size_t count = 1; *link != NULL; link = &(*link)->older, count++) {
        limbs += (*link)->power.value.size;
        if (count >= ALWAYS_KEPT && limbs > FIRST_ALLOWANCE + tens->extra_allowance)
            break;
    }
    return link;
}

static void make_way(arith *ar, ten_powers *tens, uint64_t n) {
    const size_t limbs = n / 27 + 2; /* a limb holds over 27 fives */
    if (*dropped_slot(tens, n) == n &&
        tens->extra_allowance + limbs < platform_memory_limit() / MEMORY_SHARE / sizeof(dot_limb))
        tens->extra_allowance += limbs;
    ten_power **const link = end_of_allowance(tens, limbs);
    while (*link != NULL) {
        ten_power *const entry = *link;
        *link = entry->older;
        *dropped_slot(tens, entry->exponent) = entry->exponent;
        free_power(ar, entry);
    }
}

static ten_power *long_power(arith *ar, ten_powers *tens, uint64_t n) {
    ten_power **link = &tens->newest;
    while (*link != NULL && (*link)->exponent != n)
        link = &(*link)->older;
    ten_power *entry = *link;
    if (entry != NULL) {
        *link = entry->older;
    } else {
        make_way(ar, tens, n);
        entry = make_power(ar, n);
        if (entry == NULL)
            return NULL;
    }
    entry->older = tens->newest;
    tens->newest = entry;
    return entry;
}

static RARE divisor *find_or_make(arith *ar, uint64_t n) {
    if (!arith_need_caches(ar))
        return NULL;
    if (ar->caches->tens == NULL)
        ar->caches->tens = mem_zeroed(1, sizeof(ten_powers));
    ten_powers *const tens = ar->caches->tens;
    if (tens == NULL) {
        fault_no_memory(&ar->fault);
        return NULL;
    }
    if (n < SHORT_EXPONENTS)
        tens->short_ones[n] = make_power(ar, n);
    ten_power *const entry = n < SHORT_EXPONENTS ? tens->short_ones[n] : long_power(ar, tens, n);
    return entry != NULL ? &entry->power : NULL;
}

divisor *power_of_ten(arith *ar, uint64_t n) {
    assert(n > 0);
    const ten_powers *const tens = ar->caches != NULL ? ar->caches->tens : NULL;
    if (tens != NULL && n < SHORT_EXPONENTS && tens->short_ones[n] != NULL)
        return &tens->short_ones[n]->power;
    return find_or_make(ar, n);
}

void ten_powers_shrink(arith *ar, ten_powers *tens, size_t limbs) {
    for (ten_power **link = &tens->newest; *link != NULL;) {
        ten_power *const entry = *link;
        if (entry->power.value.size > limbs) {
            *link = entry->older;
            free_power(ar, entry);
        } else {
            link = &entry->older;
        }
    }
    for (size_t n = 0; limbs == 0 && n < SHORT_EXPONENTS; n++) {
        free_power(ar, tens->short_ones[n]);
        tens->short_ones[n] = NULL;
    }
}
