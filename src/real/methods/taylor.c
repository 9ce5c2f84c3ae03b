/* Both ways start from the last term. What is yet to be multiplied by z^k is worked out to
 * k * zeros fewer bits, so that an error of one of its units still counts for at most one. */
#include "real/methods/taylor.h"

/* ---- Horner's rule ---- */

void horner_table_fill(horner_table *table) {
    dot_limb almost_one[UNROLLED_LIMBS];
    memset(almost_one, 0xff, sizeof almost_one);
    for (size_t j = 2; j < HORNER_COEFFICIENTS; j++) {
        const dot_limb *const before = j > 2 ? table->reciprocals[1][j - 1] : almost_one;
        mpn_divrem_1(table->reciprocals[0][j], 0, almost_one, UNROLLED_LIMBS, j);
        mpn_divrem_1(table->reciprocals[1][j], 0, before, UNROLLED_LIMBS, j);
    }
}

void taylor_by_horner(dot_limb *r, const horner_table *table, taylor_shape shape, const dot_limb *z,
                      size_t n, uint64_t zeros) {
    taylor_by_horner_inline(r, table, shape, z, n, zeros);
}

/* ---- Rectangular splitting ---- */

/* The powers cost more than the products between blocks do, which are shorter on average. */
size_t power_count(size_t series, size_t terms) {
    return 2 * (size_t)(sqrt((double)(series * terms) * 0.55) / 2 + 0.6) + (terms < 2 ? 2 : 0);
}

static inline dot_limb *power_at(const power_table *powers, size_t i) {
    return powers->limbs + i * (powers->n + 1) + 1;
}

/* The high limbs of z^i that are known to be zero. */
static inline size_t zero_limbs(const power_table *powers, size_t i) {
    return least_size(i * powers->zeros / LIMB_BITS, powers->n);
}

/* The zero limbs of each factor make as many low limbs of the other needless. */
void power_table_fill(fixed_work *w, const power_table *powers, const dot_limb *z) {
    const size_t n = powers->n;
    memset(powers->limbs, 0, power_table_limbs(n, powers->count) * sizeof(dot_limb));
    memcpy(power_at(powers, 1), z, n * sizeof(dot_limb));
    for (size_t i = 2; i <= powers->count; i++) {
        const size_t a = i / 2, b = i - a;
        const size_t a_zeros = zero_limbs(powers, a), b_zeros = zero_limbs(powers, b);
        if (a_zeros + b_zeros < n)
            fixed_mul(w, power_at(powers, i), power_at(powers, a) + b_zeros,
                      power_at(powers, b) + a_zeros, n - a_zeros - b_zeros);
    }
}

/* The sum so far has n limbs of fraction and one more above them; the lowest `unused` are zero. */
typedef struct partial_sum {
    dot_limb *limbs;
    size_t unused;
} partial_sum;

static inline void add_term(partial_sum s, const power_table *powers, size_t i, dot_limb weight,
                            bool subtract) {
    const size_t end = powers->n - zero_limbs(powers, i);
    if (end <= s.unused)
        return;
    dot_limb carry = (subtract ? mpn_submul_1 : mpn_addmul_1)(
        s.limbs + s.unused, power_at(powers, i) + s.unused, (mp_size_t)(end - s.unused), weight);
    for (size_t place = end; carry != 0 && place <= powers->n; place++) {
        dot_limb *const limb = s.limbs + place;
        const bool passes_on = subtract ? *limb < carry : *limb + carry < carry;
        *limb += subtract ? -carry : carry;
        carry = passes_on;
    }
}

/* Multiplies the sum by the highest power, for a block that has `unused` limbs. */
static void next_block(fixed_work *w, partial_sum *s, const power_table *powers, size_t unused) {
    const size_t n = powers->n, zeros = least_size(zero_limbs(powers, powers->count), n - unused);
    const size_t length = n + 1 - unused - zeros;
    fixed_mul(w, s->limbs + unused, s->limbs + unused + zeros,
              power_at(powers, powers->count) + unused - 1, length);
    memset(s->limbs + unused + length, 0, zeros * sizeof(dot_limb));
    s->unused = unused;
}

/* The pairs of terms from `last` down to *first + 1, whose divisors have a product of one limb. */
static dot_limb gather_group(taylor_shape shape, size_t *first, size_t last) {
    dot_limb product = 1, more;
    for (*first = last; *first > 0; *first -= 2) {
        const dot_limb pair = divisor_at(shape, *first) * divisor_at(shape, *first - 1);
        if (__builtin_mul_overflow(product, pair, &more))
            break;
        product = more;
    }
    return product;
}

/* The terms go in blocks, which share a product with the highest power, and in groups, which share
 * a division. Both end on an odd term, where the sum is not negative. */
void taylor_by_rectangles(fixed_work *w, dot_limb *r, const power_table *powers, taylor_shape shape,
                          size_t terms) {
    const size_t n = powers->n, count = powers->count;
    size_t k = terms + terms % 2;
    size_t block_start = k > 0 ? (k - 1) / count * count : 0;
    partial_sum s = {powers->limbs, zero_limbs(powers, block_start)};
    memset(s.limbs, 0, (n + 1) * sizeof(dot_limb));
    while (k > 0 && w->status == DOT_OK) {
        size_t first;
        const dot_limb divisor = gather_group(shape, &first, k);
        if (!shape.factorial)
            dot_mul_limb(w->ar->dot, s.limbs + s.unused, s.limbs + s.unused, n + 1 - s.unused,
                         divisor);
        for (dot_limb later_divisors = 1; k > first; k--) {
            if (k == block_start) {
                block_start -= count;
                next_block(w, &s, powers, zero_limbs(powers, block_start));
            }
            const dot_limb own = divisor_at(shape, k);
            add_term(s, powers, k - block_start, shape.factorial ? later_divisors : divisor / own,
                     shape.alternates && k % 2 == 0);
            later_divisors *= own;
        }
        mpn_divrem_1(s.limbs + s.unused, 0, s.limbs + s.unused, (mp_size_t)(n + 1 - s.unused),
                     divisor);
    }
    memcpy(r, s.limbs, n * sizeof(dot_limb));
}
