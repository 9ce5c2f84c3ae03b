/* Comparison, and the operations that take one pass over their operands. */
#include "integer/internal.h"
#include "integer/mpz_bridge.h"
#include "libdot/sweep.h"

#include <math.h>
#include <string.h>

_Static_assert(sizeof(mp_limb_t) == sizeof(dot_limb), "GMP must share our limbs");

void big_extract(dot_limb *limbs, size_t count, const big *a, size_t place) {
    const big high = big_above(a, place);
    const size_t present = least_size(count, high.size);
    if (present > 0)
        memmove(limbs, high.limbs, present * sizeof(dot_limb));
    if (present < count)
        memset(limbs + present, 0, (count - present) * sizeof(dot_limb));
}

mpz_srcptr big_as_mpz(mpz_ptr view, const big *a) {
    return mpz_reading(view, a);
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

IN_LINE void add_in_room(const arith *ar, big *r, const big *a, const big *b, bool b_negative) {
    const bool same_sign = a->negative == b_negative;
    const bool exchange = same_sign ? a->size < b->size : is_below(a, b);
    const big *larger = exchange ? b : a;
    const big *smaller = exchange ? a : b;
    const bool negative = exchange ? b_negative : a->negative;
    const size_t size = larger->size;
    if (same_sign) {
        const dot_limb carry =
            dot_sweep_add(ar->dot, r->limbs, larger->limbs, size, smaller->limbs, smaller->size);
        r->limbs[size] = carry;
        r->size = size + carry;
        r->negative = negative;
    } else {
        dot_sweep_sub(ar->dot, r->limbs, larger->limbs, size, smaller->limbs, smaller->size);
        big_finish(r, size, negative);
    }
}

static RARE bool add_in_new_room(arith *ar, big *r, const big *a, const big *b, bool b_negative) {
    big fresh;
    if (!big_open_successor(ar, &fresh, r, greatest_size(a->size, b->size) + 1))
        return false;
    add_in_room(ar, &fresh, a, b, b_negative);
    return big_adopt_successor(ar, r, &fresh) && big_tighten(ar, r);
}

IN_LINE bool add_signed(arith *ar, big *r, const big *a, const big *b, bool b_negative) {
    assert(big_is_normal(a) && big_is_same_or_apart(r, a));
    assert(big_is_normal(b) && big_is_same_or_apart(r, b));
    if (a->size >= r->room || b->size >= r->room)
        return add_in_new_room(ar, r, a, b, b_negative);
    add_in_room(ar, r, a, b, b_negative);
    return big_tighten(ar, r);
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
    const dot_limb top = dot_sweep_mul_limb(ar->dot, r->limbs, a->limbs, size, b);
    r->limbs[size] = top;
    r->size = size + (top != 0);
    r->negative = a->negative;
}

bool big_mul_limb(arith *ar, big *r, const big *a, dot_limb b) {
    assert(big_is_normal(a) && big_is_same_or_apart(r, a));
    if (a->size == 0 || b == 0)
        return big_clear(ar, r);
    if (a->size < r->room) {
        mul_limb_in_room(ar, r, a, b);
        return big_tighten(ar, r);
    }
    big fresh;
    if (!big_open_successor(ar, &fresh, r, a->size + 1))
        return false;
    mul_limb_in_room(ar, &fresh, a, b);
    return big_adopt_successor(ar, r, &fresh);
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

/* Threads can share only a pass that moves no limb onto another's place, so this one is into a new
 * buffer. A left shift by `part` is done as a right shift by 64 - `part`, one limb higher. */
static RARE bool shift_left_shared(arith *ar, big *r, const big *a, uint64_t bits) {
    const size_t whole = bits / LIMB_BITS, size = a->size;
    const uint32_t part = bits % LIMB_BITS;
    big fresh;
    if (!big_open_successor(ar, &fresh, &(big){0}, whole + size + 1))
        return false;
    dot_sweep_clear(ar->dot, fresh.limbs, whole);
    fresh.limbs[whole] = a->limbs[0] << part;
    dot_sweep_shift_right(ar->dot, fresh.limbs + whole + (part > 0), a->limbs, size,
                          -part % LIMB_BITS, 0);
    big_finish(&fresh, whole + size + (part > 0), a->negative);
    return big_adopt_successor(ar, r, &fresh);
}

bool big_shift_left(arith *ar, big *r, const big *a, uint64_t bits) {
    if (a->size == 0 || bits == 0)
        return big_copy(ar, r, a);
    assert(big_is_normal(a) && big_is_same_or_apart(r, a));
    const size_t size = a->size + bits / LIMB_BITS + 1;
    if (dot_sweep_is_shared(ar->dot, size))
        return shift_left_shared(ar, r, a, bits);
    if (size <= r->room) {
        shift_left_in_room(r, a, bits);
        return big_tighten(ar, r);
    }
    big fresh;
    if (!big_open_successor(ar, &fresh, r, size))
        return false;
    shift_left_in_room(&fresh, a, bits);
    return big_adopt_successor(ar, r, &fresh);
}

bool big_shift_right(arith *ar, big *r, const big *a, uint64_t bits) {
    const size_t whole = bits / LIMB_BITS;
    const uint32_t part = bits % LIMB_BITS;
    if (whole >= a->size)
        return big_clear(ar, r);
    const big kept = big_above(a, whole);
    if (part == 0)
        return big_copy(ar, r, &kept);
    if (!big_prepare(ar, r, kept.size))
        return false;
    if (dot_sweep_is_shared(ar->dot, kept.size) && (whole == 0 || r->limbs != a->limbs))
        dot_sweep_shift_right(ar->dot, r->limbs, kept.limbs, kept.size, part, 0);
    else
        mpn_rshift(r->limbs, kept.limbs, (mp_size_t)kept.size, part);
    big_finish(r, kept.size, kept.negative);
    return big_tighten(ar, r);
}
