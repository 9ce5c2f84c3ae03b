/* Reading and writing numbers, against exact rationals. */
#include "exact.h"

#include "base/memory.h"
#include "decimal/format.h"
#include "decimal/literal.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char LETTERS[] = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";

static exact a;
static num x;
static num_text written;

/* Formats a. The text lasts until the next call. */
static char *formatted(uint32_t base, num_style style) {
    load(&x, &a);
    assert_true(num_format(&test_arith, &written, &x, base, &style) && matches(&x, &a) &&
                MEM_GROW(written.bytes, written.room, written.length + 1));
    written.bytes[written.length] = '\0';
    return written.bytes;
}

static void put_digit(FILE *out, uint64_t digit, uint32_t base, const char *gap) {
    if (base <= 16)
        fputc(LETTERS[digit], out);
    else
        fprintf(out, "%s%0*u", gap, snprintf(NULL, 0, "%u", base - 1), (uint32_t)digit);
}

static void put_whole(FILE *out, mpz_ptr n, uint32_t base, bool grouped, size_t place) {
    if (mpz_sgn(n) == 0)
        return;
    const uint64_t digit = mpz_tdiv_q_ui(n, n, base);
    put_whole(out, n, base, grouped, place + 1);
    put_digit(out, digit, base, " ");
    if (grouped && place > 0 && place % 3 == 0)
        fputc(',', out);
}

/* As by hand: the fraction is multiplied by the base until the unit is at most 10^-scale. */
static void put_exact(FILE *out, const exact *v, uint32_t base, num_style style) {
    if (mpq_sgn(v->value) == 0 && !style.fixed) {
        fputc('0', out);
        return;
    }
    mpz_t whole, rest, units;
    mpz_inits(whole, rest, units, NULL);
    fputs(mpq_sgn(v->value) < 0 ? "-" : "", out);
    mpz_abs(whole, mpq_numref(v->value));
    mpz_tdiv_qr(whole, rest, whole, mpq_denref(v->value));
    fputs(mpz_sgn(whole) == 0 && (style.leading_zero || style.fixed) ? "0" : "", out);
    put_whole(out, whole, base, style.grouped, 0);
    fputs(v->scale > 0 ? "." : "", out);
    mpz_ui_pow_ui(units, 10, v->scale);
    for (const char *gap = ""; mpz_cmp_ui(units, 1) > 0; gap = " ") {
        mpz_mul_ui(rest, rest, base);
        mpz_tdiv_qr(whole, rest, rest, mpq_denref(v->value));
        put_digit(out, mpz_get_ui(whole), base, gap);
        mpz_cdiv_q_ui(units, units, base);
    }
    mpz_clears(whole, rest, units, NULL);
}

static bool is_below(const exact *v, uint32_t limit) {
    return mpq_cmp_si(v->value, limit, 1) < 0 && mpq_cmp_si(v->value, -(int64_t)limit, 1) > 0;
}

static void shift_point(exact *v, int64_t digits) {
    scale_by(v->value, 10, digits);
    v->scale = digits < v->scale ? v->scale - digits : 0;
}

/* Turns a into what the style shows, and returns the exponent. */
static int64_t apply_style(num_style style) {
    const bool has_exponent = style.notation != NOTATION_PLAIN && mpq_sgn(a.value) != 0;
    const int64_t step = style.notation == NOTATION_ENGINEERING ? 3 : 1;
    const uint32_t limit = step == 3 ? 1000 : 10;
    int64_t exponent = 0;
    for (; has_exponent && is_below(&a, 1); exponent -= step)
        shift_point(&a, step);
    for (; has_exponent && !is_below(&a, limit); exponent += step)
        shift_point(&a, -step);
    if (style.fixed)
        exact_round(&a, style.places, NUM_HALF_AWAY);
    return has_exponent && !is_below(&a, limit) ? exponent + apply_style(style) : exponent;
}

static void check_format(uint32_t base, num_style style) {
    const char *const got = formatted(base, style);
    char *expected;
    size_t length;
    FILE *const out = open_memstream(&expected, &length);
    const int64_t exponent = apply_style(style);
    put_exact(out, &a, base, style);
    if (style.notation != NOTATION_PLAIN && !num_is_zero(&x))
        fprintf(out, "e%d", (int32_t)exponent);
    fclose(out);
    assert_string_equal(got, expected);
    free(expected);
}

static void writing_in_each_base(void **state) {
    (void)state;
    static const uint32_t wide[] = {100, 101, 256, 257, 1000, 65536, 1000000000, INT32_MAX};
    for (size_t i = rounds(6000); i > 0; i--) {
        const uint32_t bases[] = {2 + i / 4 % 35, 10, wide[i / 4 % COUNT_OF(wide)],
                                  1 + random_size(INT32_MAX - 1)};
        random_exact(&a);
        check_format(bases[i % 4], (num_style){.leading_zero = random_below(2)});
    }
}

static void writing_in_each_style(void **state) {
    (void)state;
    for (size_t i = rounds(4000); i > 0; i--) {
        random_exact(&a);
        check_format(10, (num_style){random_below(2), random_below(2), random_below(2),
                                     random_scale(), random_below(NOTATION_ENGINEERING + 1)});
    }
}

/* A short number's digits are counted from its bits. */
static void digit_counts_beside_powers_of_two_and_ten(void **state) {
    (void)state;
    for (uint32_t radix = 2; radix <= 10; radix += 8)
        for (uint32_t step = 0; step < 2 * 130; step++) {
            mpq_set_ui(a.value, 1, 1);
            mpz_ui_pow_ui(mpq_numref(a.value), radix, step / 2);
            mpz_sub_ui(mpq_numref(a.value), mpq_numref(a.value), step % 2);
            a.scale = 0;
            check_format(10, (num_style){0});
            uint64_t length = 0;
            assert_true(num_length(&test_arith, &length, &x));
            assert_int_equal(length, written.length);
        }
}

static void check_parse(const char *literal, uint32_t base, digit_rule rule) {
    if (!num_parse(&test_arith, &x, literal, strlen(literal), base, rule) || !matches(&x, &a))
        fail_msg("%s in base %u, by rule %d", literal, base, rule);
}

/* Appends digits, with underscores and line breaks among them, and works them into n. */
static void put_random_digits(FILE *out, mpz_ptr n, size_t count, uint32_t base, uint32_t limit) {
    const bool is_broken = random_below(4) == 0, is_full = random_below(4) == 0;
    for (size_t i = 0; i < count; i++) {
        const uint64_t digit = is_full ? limit - 1 : random_below(limit);
        if (is_broken && i > 0 && random_below(4) == 0)
            fputs(random_below(2) ? "_" : "\\\n", out);
        fputc(LETTERS[digit], out);
        mpz_mul_ui(n, n, base);
        mpz_add_ui(n, n, digit);
    }
}

static void reading_in_each_base(void **state) {
    (void)state;
    for (size_t i = rounds(10000); i > 0; i--) {
        const uint32_t base = i % 2 ? 10 : 2 + i / 2 % 35;
        const digit_rule rule = random_below(DIGITS_UNCLAMPED + 1);
        const uint32_t limit = rule == DIGITS_UNCLAMPED ? strlen(LETTERS) : base;
        const size_t places = random_below(2) ? 0 : random_size(300);
        char *literal;
        size_t length;
        FILE *const out = open_memstream(&literal, &length);
        mpq_set_ui(a.value, 0, 1);
        put_random_digits(out, mpq_numref(a.value), random_size(300) - (places > 0), base, limit);
        fputs(places > 0 || random_below(8) == 0 ? "." : "", out);
        put_random_digits(out, mpq_numref(a.value), places, base, limit);
        scale_by(a.value, base, -(int64_t)places);
        exact_round(&a, places, NUM_CUT);
        if (base == 10 && random_below(4) == 0) {
            const int32_t exponent = (int32_t)random_scale() * (random_below(2) ? 1 : -1);
            fprintf(out, random_below(2) ? "e%d" : "e%+03d", exponent);
            shift_point(&a, exponent);
        }
        fclose(out);
        check_parse(literal, base, rule);
        free(literal);
    }
}

/* An integer comes back from any base, and any number from base ten. */
static void round_trips(void **state) {
    (void)state;
    for (size_t i = rounds(4000); i > 0; i--) {
        const uint32_t base = i % 2 ? 10 : 2 + i / 2 % 15;
        random_exact(&a);
        mpq_abs(a.value, a.value);
        if (base != 10 || mpq_sgn(a.value) == 0)
            exact_round(&a, 0, NUM_CUT);
        const char *const digits = formatted(base, (num_style){0});
        check_parse(digits, base, DIGITS_AS_PROGRAM);
        if (base == 2 || base == 8 || base == 16) {
            char *prefixed;
            gmp_asprintf(&prefixed, "0%c%s", base == 2 ? 'b' : base == 8 ? 'o' : 'x', digits);
            check_parse(prefixed, 2 + random_below(35), DIGITS_AS_PROGRAM);
            free(prefixed);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(writing_in_each_base), cmocka_unit_test(writing_in_each_style),
        cmocka_unit_test(digit_counts_beside_powers_of_two_and_ten),
        cmocka_unit_test(reading_in_each_base), cmocka_unit_test(round_trips)};
    exact_init(&a);
    const int failures = cmocka_run_group_tests(tests, start_tests, end_tests);
    exact_clear(&a);
    num_free(&x);
    mem_free(written.bytes);
    return failures;
}
