/* Storage, comparison, and the operations that take one pass over their operands. */
#include "base/likely.h"
#include "base/memory.h"
#include "integer/limbs.h"

#include <math.h>
#include <string.h>

_Static_assert(sizeof(mp_limb_t) == sizeof(dot_limb), "GMP must share our limbs");

enum { VECTOR_LIMBS = 8 };

void big_free(big *a) {
    if (a->room > 0)
        mem_free(a->limbs);
    *a = (big){0};
}

/* Makes `fresh` a zero with the buffer that should follow r's. A number that creeps up gets half as
 * much again, so that it moves only now and then. */
static bool allocate_successor(arith *ar, big *fresh, const big *r, size_t limbs) {
    if (!fault_unless_fits(&ar->fault, (double)limbs * sizeof(dot_limb), "the result"))
        return false;
    const size_t grown = r->room + r->room / 2;
    const size_t wanted = greatest_size(limbs, grown);
    const size_t room = (wanted + VECTOR_LIMBS - 1) / VECTOR_LIMBS * VECTOR_LIMBS;
    *fresh = (big){.limbs = mem_aligned(room * sizeof(dot_limb)), .room = room};
    return fresh->limbs != NULL || fault_no_memory(&ar->fault);
}

static bool adopt(big *r, const big *fresh) {
    big_free(r);
    *r = *fresh;
    return true;
}

bool big_replace_buffer(arith *ar, big *r, size_t limbs) {
    big fresh;
    return allocate_successor(ar, &fresh, r, limbs) && adopt(r, &fresh);
}

static void copy_into_room(big *r, const big *a) {
    if (a->size > 0 && r->limbs != a->limbs)
        memmove(r->limbs, a->limbs, a->size * sizeof(dot_limb));
    r->size = a->size;
    r->negative = a->negative;
}

static bool copy_into_new_room(arith *ar, big *r, const big *a, size_t limbs) {
    big fresh;
    if (!allocate_successor(ar, &fresh, r, limbs))
        return false;
    copy_into_room(&fresh, a);
    return adopt(r, &fresh);
}

bool big_reserve(arith *ar, big *r, size_t limbs) {
    return limbs <= r->room || copy_into_new_room(ar, r, r, greatest_size(limbs, r->size));
}

bool big_copy(arith *ar, big *r, const big *a) {
    if (a->size > r->room)
        return copy_into_new_room(ar, r, a, a->size);
    copy_into_room(r, a);
    return true;
}

bool big_set_limb(arith *ar, big *r, dot_limb value) {
    const big source = big_view(&value, 1, false);
    return big_copy(ar, r, &source);
}

void big_extract(dot_limb *limbs, size_t count, const big *a, size_t place) {
    const big high = big_above(a, place);
    const size_t present = least_size(count, high.size);
    if (present > 0)
        memmove(limbs, high.limbs, present * sizeof(dot_limb));
    if (present < count)
        memset(limbs + present, 0, (count - present) * sizeof(dot_limb));
}

mpz_srcptr big_as_mpz(mpz_ptr view, const big *a) {
    static const mp_limb_t zero = 0;
    const mp_size_t size = (mp_size_t)a->size;
    return mpz_roinit_n(view, size > 0 ? a->limbs : &zero, a->negative ? -size : size);
}

bool big_set_mpz(arith *ar, big *r, mpz_srcptr a) {
    const big source = big_view(mpz_limbs_read(a), mpz_size(a), mpz_sgn(a) < 0);
    return big_copy(ar, r, &source);
}

static inline bool is_below(const big *a, const big *b) {
    if (a->size != b->size)
        return a->size < b->size;
    size_t i = a->size;
    while (i > 0 && a->limbs[i - 1] == b->limbs[i - 1])
        i--;
    return i > 0 && a->limbs[i - 1] < b->limbs[i - 1];
}

int big_compare_magnitudes(const big *a, const big *b) {
    if (a->size != b->size)
        return a->size < b->size ? -1 : 1;
    return mpn_cmp(a->limbs, b->limbs, (mp_size_t)a->size);
}

int big_compare(const big *a, const big *b) {
    if (a->negative != b->negative)
        return a->negative ? -1 : 1;
    return a->negative ? big_compare_magnitudes(b, a) : big_compare_magnitudes(a, b);
}

uint64_t big_bits(const big *a) {
    if (a->size == 0)
        return 0;
    return a->size * LIMB_BITS - (uint64_t)__builtin_clzll(a->limbs[a->size - 1]);
}

double big_log2(const big *a) {
    const double below = a->size > 1 ? (double)a->limbs[a->size - 2] * 0x1p-64 : 0;
    return log2((double)a->limbs[a->size - 1] + below) + (double)(a->size - 1) * LIMB_BITS;
}

/* Each operation below has a form that assumes room in r. When room is short it runs on a fresh
 * buffer, since an operand may be a view of the old one. */

static inline void add_in_room(const arith *ar, big *r, const big *a, const big *b,
                               bool b_negative) {
    const bool same_sign = a->negative == b_negative;
    const bool exchange = same_sign ? a->size < b->size : is_below(a, b);
    const big *larger = exchange ? b : a;
    const big *smaller = exchange ? a : b;
    const bool negative = exchange ? b_negative : a->negative;
    const size_t size = larger->size;
    if (same_sign) {
        const dot_limb carry =
            dot_add(ar->dot, r->limbs, larger->limbs, size, smaller->limbs, smaller->size);
        r->limbs[size] = carry;
        r->size = size + carry;
        r->negative = negative;
    } else {
        dot_sub(ar->dot, r->limbs, larger->limbs, size, smaller->limbs, smaller->size);
        big_finish(r, size, negative);
    }
}

static RARE bool add_in_new_room(arith *ar, big *r, const big *a, const big *b, bool b_negative) {
    big fresh;
    if (!allocate_successor(ar, &fresh, r, greatest_size(a->size, b->size) + 1))
        return false;
    add_in_room(ar, &fresh, a, b, b_negative);
    return adopt(r, &fresh);
}

static inline bool add_signed(arith *ar, big *r, const big *a, const big *b, bool b_negative) {
    if (a->size >= r->room || b->size >= r->room)
        return add_in_new_room(ar, r, a, b, b_negative);
    add_in_room(ar, r, a, b, b_negative);
    return true;
}

bool big_add(arith *ar, big *r, const big *a, const big *b) {
    return add_signed(ar, r, a, b, b->negative);
}

bool big_sub(arith *ar, big *r, const big *a, const big *b) {
    return add_signed(ar, r, a, b, !b->negative);
}

bool big_add_limb(arith *ar, big *r, const big *a, dot_limb b) {
    const big term = big_view(&b, 1, false);
    return big_add(ar, r, a, &term);
}

bool big_sub_limb(arith *ar, big *r, const big *a, dot_limb b) {
    const big term = big_view(&b, 1, false);
    return big_sub(ar, r, a, &term);
}

static void mul_limb_in_room(const arith *ar, big *r, const big *a, dot_limb b) {
    const size_t size = a->size;
    const dot_limb top = dot_mul_limb(ar->dot, r->limbs, a->limbs, size, b);
    r->limbs[size] = top;
    r->size = size + (top != 0);
    r->negative = a->negative;
}

bool big_mul_limb(arith *ar, big *r, const big *a, dot_limb b) {
    if (a->size == 0 || b == 0)
        return big_set_zero(r);
    if (a->size < r->room) {
        mul_limb_in_room(ar, r, a, b);
        return true;
    }
    big fresh;
    if (!allocate_successor(ar, &fresh, r, a->size + 1))
        return false;
    mul_limb_in_room(ar, &fresh, a, b);
    return adopt(r, &fresh);
}

static void shift_left_in_room(big *r, const big *a, uint64_t bits) {
    const size_t whole = bits / LIMB_BITS;
    const uint32_t part = bits % LIMB_BITS;
    const size_t size = a->size;
    dot_limb top = 0;
    if (part > 0)
        top = mpn_lshift(r->limbs + whole, a->limbs, (mp_size_t)size, part);
    else
        memmove(r->limbs + whole, a->limbs, size * sizeof(dot_limb));
    memset(r->limbs, 0, whole * sizeof(dot_limb));
    r->limbs[whole + size] = top;
    big_finish(r, whole + size + 1, a->negative);
}

bool big_shift_left(arith *ar, big *r, const big *a, uint64_t bits) {
    if (a->size == 0 || bits == 0)
        return big_copy(ar, r, a);
    const size_t size = a->size + bits / LIMB_BITS + 1;
    if (size <= r->room) {
        shift_left_in_room(r, a, bits);
        return true;
    }
    big fresh;
    if (!allocate_successor(ar, &fresh, r, size))
        return false;
    shift_left_in_room(&fresh, a, bits);
    return adopt(r, &fresh);
}

bool big_shift_right(arith *ar, big *r, const big *a, uint64_t bits) {
    const size_t whole = bits / LIMB_BITS;
    const uint32_t part = bits % LIMB_BITS;
    if (whole >= a->size)
        return big_set_zero(r);
    const big kept = big_above(a, whole);
    if (part == 0)
        return big_copy(ar, r, &kept);
    if (!big_prepare(ar, r, kept.size))
        return false;
    mpn_rshift(r->limbs, kept.limbs, (mp_size_t)kept.size, part);
    big_finish(r, kept.size, kept.negative);
    return true;
}
