/* The commonest instructions, in line. Each `quick_` one works on numbers of one word, tries two
 * words in decimal/small.c, and returns false, having done nothing, for other operands. */
#ifndef VM_QUICK_H
#define VM_QUICK_H

#include "decimal/long.h"
#include "decimal/small.h"
#include "vm/internal.h"

static inline bool are_like_words(const num *a, const num *b) {
    return LIKELY(a->shape == b->shape) && LIKELY(num_form_of(a) == NUM_WORD);
}

static inline bool are_word_integers(const num *a, const num *b) {
    return (a->shape | b->shape) == 0;
}

static inline bool quick_add(num *r, const num *a, const num *b) {
    int64_t sum;
    if (!are_like_words(a, b) || __builtin_add_overflow(a->low, b->low, &sum))
        return num_is_small(a) && small_add(r, a, b, false);
    num_set_word(r, sum, num_scale(a));
    return true;
}

static inline bool quick_sub(num *r, const num *a, const num *b) {
    int64_t difference;
    if (!are_like_words(a, b) || __builtin_sub_overflow(a->low, b->low, &difference))
        return num_is_small(a) && small_add(r, a, b, true);
    num_set_word(r, difference, num_scale(a));
    return true;
}

/* What quick_add and quick_sub leave. Long sums bypass vm_arithmetic, whose cost would show. */
static inline bool other_sum(vm *m, const instruction *i, bool subtract) {
    const num *const a = &i->a->number, *const b = &i->b->number;
    num *const r = &i->r->number;
    if (!long_add_suits(r, a, b))
        return vm_arithmetic(m, i);
    return vm_flush_and_poll(m) && long_add(m->rt.ar, r, a, b, subtract);
}

/* A product with an integer loses no places. */
static inline bool quick_mul(num *r, const num *a, const num *b, uint32_t scale) {
    const uint64_t shape = a->shape | b->shape;
    int64_t product;
    if ((a->shape != 0 && b->shape != 0) || shape > NUM_MAX_SCALE ||
        __builtin_mul_overflow(a->low, b->low, &product))
        return num_is_small(a) && small_mul(r, a, b, scale);
    num_set_word(r, product, (uint32_t)shape);
    return true;
}

/* Many CPUs divide half words several times faster. */
static inline bool are_half_words(const num *a, const num *b) {
    return LIKELY((uint64_t)(a->low | b->low) >> 32 == 0);
}

static inline bool quick_div(num *r, const num *a, const num *b, uint32_t scale) {
    if (!are_word_integers(a, b) || scale != 0 || b->low <= 0)
        return num_is_small(a) && !num_is_zero(b) && small_div(r, a, b, scale);
    num_set_word(r, are_half_words(a, b) ? (uint32_t)a->low / (uint32_t)b->low : a->low / b->low,
                 0);
    return true;
}

static inline bool quick_mod(num *r, const num *a, const num *b, uint32_t scale) {
    if (!are_word_integers(a, b) || scale != 0 || b->low <= 0)
        return num_is_small(a) && !num_is_zero(b) && small_mod(r, a, b, scale);
    num_set_word(r, are_half_words(a, b) ? (uint32_t)a->low % (uint32_t)b->low : a->low % b->low,
                 0);
    return true;
}

static inline bool quick_pow(num *r, const num *a, const num *b) {
    return are_word_integers(a, b) && b->low > 0 && small_pow(r, a, (uint64_t)b->low, 0);
}

/* For an exponent of 1, which POW_UNLESS_MODULAR leaves once it has raised a small power. The
 * modulus may be a string, which quick_mod must not see. */
static inline bool quick_pow_mod(const vm *m, const instruction *i) {
    num *const power = &i->a->number;
    const num *const exponent = &i->b->number;
    return !m->rt.is_exact && exponent->shape == 0 && exponent->low == 1 &&
           num_is_small(&i->modulus->number) &&
           quick_mod(power, power, &i->modulus->number, m->rt.scale);
}

/* ---- Under -x, where every num is an integer ---- */

static inline bool are_naturals(const num *a, const num *b) {
    return are_word_integers(a, b) && a->low >= 0 && b->low > 0;
}

static inline bool quick_floor_div(num *r, const num *a, const num *b) {
    return are_naturals(a, b) ? quick_div(r, a, b, 0) : small_floor_div(r, a, b);
}

static inline bool quick_floor_mod(num *r, const num *a, const num *b) {
    return are_naturals(a, b) ? quick_mod(r, a, b, 0) : small_floor_mod(r, a, b);
}

static inline bool quick_ratio(num *r, const num *a, const num *b) {
    if (!are_word_integers(a, b) || b->low <= 0)
        return small_ratio(r, a, b);
    const int64_t quotient =
        are_half_words(a, b) ? (uint32_t)a->low / (uint32_t)b->low : a->low / b->low;
    if (quotient * b->low != a->low)
        return false;
    num_set_word(r, quotient, 0);
    return true;
}

static inline bool quick_word(num *r, int64_t word) {
    num_set_word(r, word, 0);
    return true;
}

static inline bool is_short_shift(const num *a, const num *b) {
    return are_word_integers(a, b) && (uint64_t)b->low < 63;
}

static inline bool quick_bit_left(num *r, const num *a, const num *b) {
    int64_t shifted;
    return is_short_shift(a, b) &&
           !__builtin_mul_overflow(a->low, INT64_C(1) << b->low, &shifted) &&
           quick_word(r, shifted);
}

#endif
