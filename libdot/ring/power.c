/* dot_pow_mod: from the exponent's top bit down, with a square for each bit. */
#include "ring/ring.h"

#include <string.h>

enum { WIDEST_WINDOW = 10, MOST_TABLE_WORDS = 4 << 20 };

typedef struct exponent_bits {
    const dot_limb *limbs;
    uint64_t count; /* the top one is set */
} exponent_bits;

/* A tiny base multiplies the residue as a plain number, which costs next to nothing. x starts as
 * the base. */
static dot_status raise_by_scaling(const dot_mod_ring *ring, dot_limb *x, dot_limb base,
                                   exponent_bits e) {
    for (uint64_t left = e.count - 1; left-- > 0;) {
        const dot_status status = dot_mod_mul(ring, x, x, x, NULL);
        if (status != DOT_OK)
            return status;
        if (bit_at(e.limbs, left))
            ring->form->scale(ring, x, base);
    }
    return DOT_OK;
}

/* A window of w bits takes 2^(w - 1) products for its table, and one for every w + 1 bits. */
static uint32_t best_window(const dot_mod_ring *ring, exponent_bits e) {
    uint32_t w = 1;
    while (w < WIDEST_WINDOW && e.count > ((uint64_t)(w + 1) * (w + 2) << (w - 1)) + 16 &&
           ring->words << w <= MOST_TABLE_WORDS)
        w++;
    return w;
}

/* Residue 0 is the running power. Those after it are the base to the 1st, 3rd, 5th and so on. */
static dot_limb *odd_power(const dot_mod_ring *ring, size_t exponent) {
    return dot_mod_residue(ring, 1 + exponent / 2);
}

static dot_status fill_table(const dot_mod_ring *ring, dot_limb *square, uint32_t window) {
    dot_status status = DOT_OK;
    if (window > 1)
        status = dot_mod_mul(ring, square, odd_power(ring, 1), odd_power(ring, 1), NULL);
    for (size_t i = 3; status == DOT_OK && i < (size_t)1 << window; i += 2)
        status = dot_mod_mul(ring, odd_power(ring, i), odd_power(ring, i - 2), square, NULL);
    return status;
}

/* Takes the longest run of at most `window` bits that starts at bit *left - 1, which is set, and
 * ends with a set bit. Returns its value, and lowers *left past it. */
static size_t take_window(const dot_limb *exponent, uint64_t *left, uint32_t window) {
    const uint64_t low = *left > window ? *left - window : 0;
    dot_limb run = exponent[low / 64] >> low % 64;
    if (low / 64 != (*left - 1) / 64)
        run |= exponent[low / 64 + 1] << (64 - low % 64);
    run &= ((dot_limb)1 << (*left - low)) - 1;
    const uint32_t zeros = (uint32_t)__builtin_ctzll(run);
    *left = low + zeros;
    return (size_t)(run >> zeros);
}

static dot_status raise_by_windows(const dot_mod_ring *ring, dot_limb *x, exponent_bits e,
                                   uint32_t window) {
    dot_status status = fill_table(ring, x, window);
    if (status != DOT_OK)
        return status;
    uint64_t left = e.count;
    memcpy(x, odd_power(ring, take_window(e.limbs, &left, window)), ring->words * sizeof *x);
    while (status == DOT_OK && left > 0) {
        const uint64_t before = left;
        size_t odd = 0;
        if (bit_at(e.limbs, left - 1))
            odd = take_window(e.limbs, &left, window);
        else
            left--;
        for (uint64_t i = left; status == DOT_OK && i < before; i++)
            status = dot_mod_mul(ring, x, x, x, NULL);
        if (status == DOT_OK && odd != 0)
            status = dot_mod_mul(ring, x, x, odd_power(ring, odd), NULL);
    }
    return status;
}

dot_status dot_pow_mod(dot_ctx *ctx, dot_limb *r, const dot_limb *base, size_t bn,
                       const dot_limb *exponent, size_t en, const dot_limb *modulus, size_t n) {
    static const dot_limb one = 1;
    exponent_bits e = {exponent, significant_bits(exponent, en)};
    if (e.count == 0)
        return dot_pow_mod(ctx, r, &one, 1, &one, 1, modulus, n);
    dot_mod_ring ring;
    dot_status status = dot_mod_plan(ctx, &ring, modulus, n);
    if (status != DOT_OK)
        return status;
    bn = significant_limbs(base, bn);
    const bool tiny = bn == 1 && *base >= 2 && *base <= ring.most_scale;
    const uint32_t window = tiny ? 1 : best_window(&ring, e);
    status = dot_mod_open(&ring, 1 + ((size_t)1 << (window - 1)), bn);
    if (status == DOT_OK) {
        dot_limb *const x = dot_mod_residue(&ring, 0);
        status = dot_mod_enter(&ring, tiny ? x : odd_power(&ring, 1), NULL, base, bn);
        if (status == DOT_OK)
            status =
                tiny ? raise_by_scaling(&ring, x, *base, e) : raise_by_windows(&ring, x, e, window);
        if (status == DOT_OK)
            status = dot_mod_leave(&ring, r, n, x, odd_power(&ring, 1));
    }
    dot_mod_close(&ring);
    return status;
}
