#include "decimal/format.h"

#include "base/likely.h"
#include "base/memory.h"
#include "decimal/small.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum { LAST_LETTER_BASE = 16, MARKS = 32 /* sign, zero, point and exponent */ };

static RARE bool enlarge(arith *ar, num_text *out, uint64_t needed) {
    return fault_unless_fits(&ar->fault, (double)needed, "the output") &&
           (mem_grow(&out->bytes, &out->room, needed, 1) || fault_no_memory(&ar->fault));
}

static inline bool reserve(arith *ar, num_text *out, uint64_t more) {
    const uint64_t needed = out->length + more + MARKS;
    return needed <= out->room || enlarge(ar, out, needed);
}

/* There is always room for the marks. */
static void put(num_text *out, char mark) {
    out->bytes[out->length++] = mark;
}

/* Writes the word's last `count` decimal digits, two at a time. */
static inline void write_word(char *digits, size_t count, uint64_t word) {
#define TENS(d) d "0" d "1" d "2" d "3" d "4" d "5" d "6" d "7" d "8" d "9"
    static const char pairs[] = TENS("0") TENS("1") TENS("2") TENS("3") TENS("4") TENS("5")
        TENS("6") TENS("7") TENS("8") TENS("9");
#undef TENS
    for (; count >= 2; count -= 2, word /= 100)
        memcpy(digits + count - 2, pairs + word % 100 * 2, 2);
    if (count > 0)
        *digits = (char)('0' + word % 10);
}

/* At least the digits of a, and at most two more. */
static size_t digits_at_most(const big *a, uint32_t base) {
    return a->size == 0 ? 0 : (size_t)(big_log2(a) / log2(base) * (1 + 0x1p-40) + 1 + 0x1p-10);
}

/* Appends `count` digits as characters, without their leading zeros if `trim`. */
static bool put_letters(arith *ar, num_text *out, const big *a, size_t count, uint32_t base,
                        bool trim) {
    if (!reserve(ar, out, count))
        return false;
    uint8_t *const digits = (uint8_t *)out->bytes + out->length;
    if (count > 0 && !big_to_digits(ar, digits, count, a, base))
        return false;
    size_t first = 0;
    while (trim && first < count && digits[first] == 0)
        first++;
    for (size_t i = first; i < count; i++)
        digits[i - first] = big_digit_letter(digits[i]);
    out->length += count - first;
    out->digit_count += count - first;
    return true;
}

/* Above base 16 each digit is a decimal group after a space, but for the first of a fraction. */
static bool put_groups(arith *ar, num_text *out, const big *a, size_t count, uint32_t base,
                       bool is_whole) {
    size_t width = 1;
    while (powers_of_ten[width] < base)
        width++;
    if (!reserve(ar, out, (uint64_t)count * (width + 1)))
        return false;
    uint32_t *const digits = mem_alloc(count * sizeof *digits);
    if (digits == NULL)
        return fault_no_memory(&ar->fault);
    const bool ok = count == 0 || big_to_wide_digits(ar, digits, count, a, base);
    bool leading = is_whole;
    for (size_t i = 0; ok && i < count; i++) {
        leading = leading && digits[i] == 0;
        if (leading)
            continue;
        if (is_whole || i > 0)
            put(out, ' ');
        write_word(out->bytes + out->length, width, digits[i]);
        out->length += width;
        out->digit_count++;
    }
    mem_free(digits);
    return ok;
}

static bool put_digits(arith *ar, num_text *out, const big *a, size_t count, uint32_t base,
                       bool is_whole) {
    return (base > LAST_LETTER_BASE ? put_groups : put_letters)(ar, out, a, count, base, is_whole);
}

/* A fraction of n places gets the fewest digits whose unit is at most 10^-n. */
static bool put_fraction(arith *ar, num_text *out, big *fraction, uint32_t places, uint32_t base) {
    big power = {0}, excess = {0};
    size_t count = (size_t)(places * LOG2_OF_TEN / log2(base) * (1 - 0x1p-40));
    bool ok = big_set_limb(ar, &power, base) && big_pow(ar, &power, &power, count);
    while (ok && (ok = big_div_pow10(ar, &excess, &power, places)) && excess.size == 0) {
        ok = big_mul_limb(ar, &power, &power, base);
        count++;
    }
    put(out, '.');
    ok = ok && big_mul(ar, fraction, fraction, &power) &&
         big_div_pow10(ar, fraction, fraction, places) &&
         put_digits(ar, out, fraction, count, base, false);
    big_free(&power);
    big_free(&excess);
    return ok;
}

static bool put_in_base(arith *ar, num_text *out, const num *a, uint32_t base, bool leading_zero) {
    num_view view;
    const big magnitude = big_magnitude(num_coefficient(&view, a));
    const uint32_t places = num_scale(a);
    if (places == 0)
        return put_digits(ar, out, &magnitude, digits_at_most(&magnitude, base), base, true);
    big whole = {0}, fraction = {0};
    bool ok = big_div_pow10(ar, &whole, &magnitude, places) &&
              big_mul_pow10(ar, &fraction, &whole, places) &&
              big_sub(ar, &fraction, &magnitude, &fraction) &&
              put_digits(ar, out, &whole, digits_at_most(&whole, base), base, true);
    if (ok && whole.size == 0 && leading_zero)
        put(out, '0');
    ok = ok && put_fraction(ar, out, &fraction, places, base);
    big_free(&whole);
    big_free(&fraction);
    return ok;
}

/* Appends the coefficient's decimal digits: none for zero. */
static bool put_coefficient(arith *ar, num_text *out, const num *a) {
    if (!num_is_small(a))
        return put_letters(ar, out, a->heap, digits_at_most(a->heap, 10), 10, true);
    uint128 rest = small_magnitude(num_small(a));
    size_t count = small_digit_count(rest);
    if (!reserve(ar, out, count))
        return false;
    char *const digits = out->bytes + out->length;
    out->length += count;
    for (; rest >> 64 != 0; count -= WORD_DIGITS) {
        const uint128 above = rest / powers_of_ten[WORD_DIGITS];
        write_word(digits + count - WORD_DIGITS, WORD_DIGITS,
                   (uint64_t)(rest - above * powers_of_ten[WORD_DIGITS]));
        rest = above;
    }
    write_word(digits, count, (uint64_t)rest);
    return true;
}

/* Spreads the digits from `start` on into place, working from the end. */
static bool punctuate(arith *ar, num_text *out, size_t start, size_t places,
                      const num_style *style) {
    const size_t count = out->length - start;
    const size_t whole = count > places ? count - places : 0, shown = count - whole;
    const size_t commas = style->grouped && whole > 0 ? (whole - 1) / 3 : 0;
    const bool zero = whole == 0 && (style->leading_zero || style->fixed || places == 0);
    const size_t point = zero + whole + commas, total = point + (places > 0) + places;
    out->digit_count = zero + whole + places;
    if (total == count)
        return true;
    if (!reserve(ar, out, total - count))
        return false;
    char *const digits = out->bytes + start;
    if (places > 0) {
        memmove(digits + total - shown, digits + whole, shown);
        memset(digits + point + 1, '0', places - shown);
        digits[point] = '.';
    }
    for (size_t from = whole, to = point; !zero && from < to;) {
        digits[--to] = digits[--from];
        if ((whole - from) % 3 == 0)
            digits[--to] = ',';
    }
    if (zero)
        digits[0] = '0';
    out->length = start + total;
    return true;
}

static bool put_decimal(arith *ar, num_text *out, const num *a, const num_style *style) {
    if (num_is_negative(a))
        put(out, '-');
    const size_t start = out->length;
    const size_t places = num_is_zero(a) && !style->fixed ? 0 : num_scale(a);
    return put_coefficient(ar, out, a) && punctuate(ar, out, start, places, style);
}

bool num_split_exponent(arith *ar, num *mantissa, int64_t *exponent, const num *a,
                        const num_style *style) {
    num_view view;
    uint64_t count = 0;
    if (!big_count_digits(ar, &count, num_coefficient(&view, a)))
        return false;
    const int64_t step = style->notation == NOTATION_ENGINEERING ? 3 : 1;
    const int64_t leading = (int64_t)count - 1 - num_scale(a);
    *exponent = leading - (leading % step + step) % step;
    for (;; *exponent += step) {
        int64_t whole;
        if (!num_shift(ar, mantissa, a, -*exponent) ||
            (style->fixed &&
             !num_to_places(ar, mantissa, mantissa, style->places, NUM_HALF_AWAY)) ||
            !num_to_int64(ar, &whole, mantissa))
            return false;
        if (small_magnitude(whole) < powers_of_ten[step])
            return true;
    }
}

static bool put_styled(arith *ar, num_text *out, const num *a, const num_style *style) {
    num shown = {0};
    int64_t exponent = 0;
    const bool with_exponent = style->notation != NOTATION_PLAIN && !num_is_zero(a);
    bool ok = with_exponent ? num_split_exponent(ar, &shown, &exponent, a, style)
                            : num_to_places(ar, &shown, a, style->places, NUM_HALF_AWAY);
    ok = ok && put_decimal(ar, out, &shown, style) && reserve(ar, out, 0);
    if (ok && with_exponent)
        out->length += (size_t)snprintf(out->bytes + out->length, MARKS, "e%" PRId64, exponent);
    num_free(&shown);
    return ok;
}

bool num_format(arith *ar, num_text *out, const num *a, uint32_t base, const num_style *style) {
    out->length = out->digit_count = 0;
    if (!reserve(ar, out, 0))
        return false;
    if (base == 10)
        return style->fixed || style->notation != NOTATION_PLAIN ? put_styled(ar, out, a, style)
                                                                 : put_decimal(ar, out, a, style);
    if (num_is_zero(a)) {
        put(out, '0');
        return true;
    }
    if (num_is_negative(a))
        put(out, '-');
    return put_in_base(ar, out, a, base, style->leading_zero);
}
