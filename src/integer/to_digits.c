/* The digits of an integer a are those of the fraction (a + 1/2) / base^count. The half keeps the
 * last digit far from doubt. */
#include "integer/fraction.h"
#include "integer/internal.h"
#include "integer/ladder.h"
#include "integer/thresholds.h"

#include <math.h>
#include <string.h>

/* The peak for each limb of the number. */
enum { WRITING_PEAK_BYTES = 112 };
enum { POLL_DIGITS = 1 << 20 };

static bool unpack_bits(arith *ar, digit_row row, const big *a) {
    const uint32_t width = (uint32_t)__builtin_ctz(row.base);
    for (uint64_t bit = 0; row.count-- > 0; bit += width) {
        const size_t place = bit / LIMB_BITS;
        const unsigned __int128 pair =
            (unsigned __int128)big_limb(a, place + 1) << LIMB_BITS | big_limb(a, place);
        row_set(row, row.count, (dot_limb)(pair >> bit % LIMB_BITS) & (row.base - 1));
        if (row.count % POLL_DIGITS == POLL_DIGITS - 1 && !arith_poll(ar))
            return false;
    }
    return true;
}

/* Writes zeros in all but the last `count` places, and returns those. */
static digit_row pad_to(digit_row row, size_t count) {
    memset(row.digits, 0, row_bytes(row, row.count - count));
    return row_part(row, row.count - count, count);
}

/* For a != 0 in a base of at least 3, of which a limb holds fewer than 41 digits. */
static void write_by_gmp(digit_row row, const big *a) {
    dot_limb copy[TO_DIGITS_LIMBS + 1];
    uint8_t text[TO_DIGITS_LIMBS * 41 + 1];
    memcpy(copy, a->limbs, a->size * sizeof(dot_limb));
    const size_t made = mpn_get_str(text, (int)row.base, copy, (mp_size_t)a->size);
    const size_t used = least_size(made, row.count);
    memcpy(pad_to(row, used).digits, text + made - used, used);
}

static bool write_by_fraction(arith *ar, digit_row row, const big *a) {
    const size_t size = fraction_limbs(row.count, row.base);
    const uint64_t shift = size * LIMB_BITS - row.count * (uint64_t)__builtin_ctz(row.base);
    const big magnitude = big_magnitude(a);
    big power = {0};
    big y = {0};
    bool ok = big_fits(ar, size, WRITING_PEAK_BYTES, "the conversion") &&
              big_prepare(ar, &y, a->size + shift / LIMB_BITS + 2) &&
              big_shift_left(ar, &y, &magnitude, shift) &&
              odd_part_power(ar, &power, row.base, row.count);
    if (ok) {
        y.limbs[(shift - 1) / LIMB_BITS] |= (dot_limb)1 << (shift - 1) % LIMB_BITS;
        ok = big_divide_once(ar, &y, NULL, &y, &power) && big_reserve(ar, &y, size);
    }
    big_free(&power);
    trim_if_huge(ar, size);
    if (ok) {
        big_extract(y.limbs, size, &y, 0);
        ok = fraction_to_digits(ar, row, y.limbs);
    }
    big_free(&y);
    return ok;
}

static bool write_digits(arith *ar, digit_row row, const big *a) {
    if (row.count == 0)
        return true;
    if (a->size == 0) {
        pad_to(row, 0);
        return true;
    }
    if ((row.base & (row.base - 1)) == 0)
        return unpack_bits(ar, row, a);
    if (!row.is_wide && a->size < TO_DIGITS_LIMBS) {
        write_by_gmp(row, a);
        return true;
    }
    const size_t most = (size_t)((double)big_bits(a) / log2(row.base)) + 2;
    return write_by_fraction(ar, pad_to(row, least_size(row.count, most)), a);
}

bool big_to_digits(arith *ar, uint8_t *digits, size_t count, const big *a, uint32_t base) {
    return write_digits(ar, (digit_row){digits, count, base, false}, a);
}

bool big_to_wide_digits(arith *ar, uint32_t *digits, size_t count, const big *a, uint32_t base) {
    return write_digits(ar, (digit_row){digits, count, base, true}, a);
}
