#include "decimal/bits.h"

#include "decimal/long.h"
#include "decimal/small.h"

#include <assert.h>

typedef void gmp_logic(mpz_ptr, mpz_srcptr, mpz_srcptr);

static bool are_words(const num *a, const num *b) {
    assert(num_scale(a) == 0 && num_scale(b) == 0);
    return (a->shape | b->shape) == 0;
}

static bool set_word(num *r, int64_t word) {
    num_set_word(r, word, 0);
    return true;
}

static bool long_logic(arith *ar, num *r, gmp_logic *combine, const num *a, const num *b) {
    if (!num_begin(ar, r))
        return false;
    num_view a_view, b_view;
    mpz_t result, x, y;
    mpz_init(result);
    combine(result, big_as_mpz(x, num_operand(&a_view, a)), big_as_mpz(y, num_operand(&b_view, b)));
    const bool ok = num_finish(r, big_set_mpz(ar, r->heap, result), 0);
    mpz_clear(result);
    return ok;
}

bool bits_and(arith *ar, num *r, const num *a, const num *b) {
    return are_words(a, b) ? set_word(r, a->low & b->low) : long_logic(ar, r, mpz_and, a, b);
}

bool bits_or(arith *ar, num *r, const num *a, const num *b) {
    return are_words(a, b) ? set_word(r, a->low | b->low) : long_logic(ar, r, mpz_ior, a, b);
}

bool bits_xor(arith *ar, num *r, const num *a, const num *b) {
    return are_words(a, b) ? set_word(r, a->low ^ b->low) : long_logic(ar, r, mpz_xor, a, b);
}

bool bits_not(arith *ar, num *r, const num *a) {
    const num minus_one = num_of_word(-1, 0);
    return num_sub(ar, r, &minus_one, a);
}

/* A count beyond one word moves more bits than any memory holds, and so does INT64_MAX. */
static bool shift_count(arith *ar, uint64_t *count, const num *b) {
    *count = b->shape == 0 ? (uint64_t)b->low : INT64_MAX;
    return !num_is_negative(b) || fault_raise(&ar->fault, "a shift by a negative count");
}

bool bits_shift_left(arith *ar, num *r, const num *a, const num *b) {
    uint64_t count;
    if (!shift_count(ar, &count, b))
        return false;
    if (are_words(a, b) && count < 63) {
        num_set_small(r, (int128)a->low * (INT64_C(1) << count), 0);
        return true;
    }
    num_view view;
    return num_begin(ar, r) &&
           num_finish(r, big_shift_left(ar, r->heap, num_operand(&view, a), count), 0);
}

bool bits_shift_right(arith *ar, num *r, const num *a, const num *b) {
    uint64_t count;
    if (!shift_count(ar, &count, b))
        return false;
    if (a->shape == 0)
        return set_word(r, a->low >> (count < 63 ? count : 63));
    num_view view;
    const big *const x = num_operand(&view, a);
    const bool steps_down = x->negative && mpn_scan1(x->limbs, 0) < count;
    big cut = {0};
    const bool ok = big_shift_right(ar, &cut, x, count) &&
                    big_sub_limb(ar, &cut, &cut, steps_down) && num_take_big(ar, r, &cut, 0);
    big_release(ar, &cut);
    return ok;
}
