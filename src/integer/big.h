/* Signed integers of any length, on libdot.
 *
 * Results come first, and may be the same object as any operand, or own the limbs that one views
 * from their start. A function that returns false has recorded why in the arith, and has left its
 * results as they were. Work that could not fit in memory is refused before it starts, and all long
 * work polls the cancel flag. Every quotient is cut toward zero.
 *
 * A result that borrows its limbs gets a buffer of its own, also when it is an operand of the same
 * call: borrowed limbs are never written or freed. A result that owns a buffer reuses it, unless it
 * is several times too long; it then waits in the arith, so a steady loop allocates nothing. */
#ifndef INTEGER_BIG_H
#define INTEGER_BIG_H

#include "integer/arith.h"
#include "integer/wide.h"

#include <gmp.h>

/* {0} is zero. */
typedef struct big {
    dot_limb *limbs; /* vector-aligned if owned */
    size_t size;     /* 0 for zero; otherwise the top limb is not 0 */
    size_t room;     /* 0 if the limbs are borrowed */
    bool negative;   /* never for zero */
} big;

/* Whether a keeps the promises above, for assertions. */
static inline bool big_is_normal(const big *a) {
    if (a->size == 0)
        return !a->negative;
    return a->limbs[a->size - 1] != 0 && (a->room == 0 || a->size <= a->room);
}

/* ---- Storage ---- */

/* Leaves zero. */
void big_free(big *a);

/* As big_free, but the buffer waits in the arith for the next number that needs one. */
void big_release(arith *ar, big *a);

/* As big_release, but a long buffer is freed, where it would add to the peak of memory. */
void big_discard(arith *ar, big *a);

/* Ends work that was done apart from r, so that a failure would leave r alone. If it `succeeded`, r
 * takes its value, or with a NULL r nobody does. Releases `work`, and returns `succeeded`. */
bool big_deliver(arith *ar, big *r, big *work, bool succeeded);

/* Makes room for that many limbs and keeps the value. The room lasts until r is next a result. */
bool big_reserve(arith *ar, big *r, size_t limbs);

/* An operand that borrows its limbs, of which the high ones may be zero. */
static inline big big_view(const dot_limb *limbs, size_t size, bool negative) {
    while (size > 0 && limbs[size - 1] == 0)
        size--;
    return (big){(dot_limb *)limbs, size, 0, negative && size > 0};
}

static inline big big_magnitude(const big *a) {
    return (big){a->limbs, a->size, 0, false};
}

/* An operand that borrows all of a but its lowest limbs: a / B^limbs. */
static inline big big_above(const big *a, size_t limbs) {
    return limbs < a->size ? (big){a->limbs + limbs, a->size - limbs, 0, a->negative} : (big){0};
}

static inline void big_swap(big *a, big *b) {
    const big held = *a;
    *a = *b;
    *b = held;
}

static inline void big_negate(big *a) {
    a->negative = !a->negative && a->size > 0;
}

bool big_copy(arith *ar, big *r, const big *a);
bool big_set_limb(arith *ar, big *r, dot_limb value);
bool big_set_mpz(arith *ar, big *r, mpz_srcptr a);

/* A read-only mpz over a's limbs, kept in `view`. */
mpz_srcptr big_as_mpz(mpz_ptr view, const big *a);

/* ---- Questions ---- */

/* Negative, zero or positive as a is below, equal to or above b. */
int big_compare(const big *a, const big *b);
int big_compare_magnitudes(const big *a, const big *b);

/* The bits in the magnitude; 0 for zero. */
uint64_t big_bits(const big *a);

/* log2 of the magnitude of a non-zero a, to about 50 bits, for estimates. */
double big_log2(const big *a);

/* The exact number of decimal digits in the magnitude; 0 for zero. */
bool big_count_digits(arith *ar, uint64_t *count, const big *a);

/* ---- Arithmetic ---- */

bool big_add(arith *ar, big *r, const big *a, const big *b);
bool big_sub(arith *ar, big *r, const big *a, const big *b);
bool big_add_limb(arith *ar, big *r, const big *a, dot_limb b);
bool big_sub_limb(arith *ar, big *r, const big *a, dot_limb b);

/* Squares when a and b have the same limbs. */
bool big_mul(arith *ar, big *r, const big *a, const big *b);
bool big_mul_limb(arith *ar, big *r, const big *a, dot_limb b);
bool big_pow(arith *ar, big *r, const big *a, uint64_t exponent);

/* These shift the magnitude and keep the sign. */
bool big_shift_left(arith *ar, big *r, const big *a, uint64_t bits);
bool big_shift_right(arith *ar, big *r, const big *a, uint64_t bits);

/* Left for positive bits, and right for negative. */
static inline bool big_shift(arith *ar, big *r, const big *a, int64_t bits) {
    return bits >= 0 ? big_shift_left(ar, r, a, (uint64_t)bits)
                     : big_shift_right(ar, r, a, -(uint64_t)bits);
}

/* For b != 0. Either result may be NULL, and they are not one object; the remainder has a's sign.
 */
bool big_divide(arith *ar, big *quotient, big *remainder, const big *a, const big *b);

/* The same, for a divisor that will not come again: big_divide remembers the last one. */
bool big_divide_once(arith *ar, big *quotient, big *remainder, const big *a, const big *b);

/* a / b, for a b that is known to divide a, and an r that is neither. */
bool big_divide_exactly(arith *ar, big *r, const big *a, const big *b);

/* The integer square root of a >= 0. */
bool big_sqrt(arith *ar, big *r, const big *a);

/* ---- Powers of ten, which are kept with their reciprocals while they are in use ---- */

/* a * 10^n. */
bool big_mul_pow10(arith *ar, big *r, const big *a, uint64_t n);

/* a / 10^n. */
bool big_div_pow10(arith *ar, big *r, const big *a, uint64_t n);

/* a * b / 10^n. */
bool big_scaled_product(arith *ar, big *r, const big *a, const big *b, uint64_t n);

/* (a * 10^n) / b, or for a negative n, a / (b * 10^-n). b is not 0. */
bool big_scaled_quotient(arith *ar, big *r, const big *a, int64_t n, const big *b);

/* The remainder of that division. */
bool big_scaled_remainder(arith *ar, big *r, const big *a, int64_t n, const big *b);

/* ---- Radix conversion: digit values, not characters, most significant first ---- */

/* For a base from 2 to 256, and digits below it. */
bool big_from_digits(arith *ar, big *r, const uint8_t *digits, size_t count, uint32_t base);

/* Writes exactly `count` digits of the magnitude, which is below base^count, padded with leading
 * zeros. The base is from 2 to 256. */
bool big_to_digits(arith *ar, uint8_t *digits, size_t count, const big *a, uint32_t base);

/* The same for a base from 2 to 2^31 - 1. */
bool big_to_wide_digits(arith *ar, uint32_t *digits, size_t count, const big *a, uint32_t base);

/* r = the sum of the digits of n >= 0, in a base from 2 to 2^31 - 1. */
bool big_digit_sum(arith *ar, big *r, const big *n, uint32_t base);

/* The character for a digit below 16. */
static inline uint8_t big_digit_letter(uint8_t digit) {
    return (uint8_t) "0123456789ABCDEF"[digit];
}

#endif
