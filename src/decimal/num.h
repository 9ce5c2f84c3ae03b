/* bc's number: a binary integer, the coefficient, over 10^scale.
 *
 * The conventions are those of big.h: results come first, may be operands too, and are unchanged
 * after a failure. Every cut is toward zero. Where a function takes `scale`, it is bc's variable of
 * that name, and the result has the places that bc's rules give. */
#ifndef DECIMAL_NUM_H
#define DECIMAL_NUM_H

#include "integer/big.h"

#define NUM_MAX_SCALE ((uint32_t)INT32_MAX)
#define LOG2_OF_TEN 3.32192809488736234787

/* A coefficient always has the first form that holds it. */
typedef enum num_form {
    NUM_WORD, /* `low` */
    NUM_PAIR, /* `high` and `low`, of magnitude below 2^127 */
    NUM_LONG, /* `heap` */
    NUM_FORM_COUNT
} num_form;

/* {0} is zero. */
typedef struct num {
    /* form << 32 | scale. One test of it picks a fast path: 0 means an integer of one word. */
    uint64_t shape;
    int64_t low, high;
    /* The coefficient of a num_heap (heap.h), or NULL. It is kept while the number is small, so a
     * small result is stored without a thought for what it replaces, and the next long one finds
     * its buffer. */
    big *heap;
} num;

static inline uint64_t num_shape(uint32_t form, uint32_t scale) {
    return (uint64_t)form << 32 | scale;
}

static inline uint32_t num_form_of(const num *a) {
    return (uint32_t)(a->shape >> 32);
}

static inline uint32_t num_scale(const num *a) {
    return (uint32_t)a->shape;
}

/* ---- Storage ---- */

/* Leaves zero. */
void num_free(num *a);

/* The number word / 10^scale. It owns nothing. */
static inline num num_of_word(int64_t word, uint32_t scale) {
    return (num){.shape = scale, .low = word};
}

static inline void num_set_word(num *r, int64_t word, uint32_t scale) {
    r->shape = scale;
    r->low = word;
}

/* The coefficient of a word or a pair. */
static inline int128 num_small(const num *a) {
    return num_form_of(a) == NUM_WORD ? a->low
                                      : (int128)((uint128)a->high << 64 | (uint64_t)a->low);
}

/* For a magnitude below 2^127. */
static inline void num_set_small(num *r, int128 coefficient, uint32_t scale) {
    r->low = (int64_t)coefficient;
    r->high = (int64_t)(coefficient >> 64);
    r->shape = num_shape(coefficient == (int64_t)coefficient ? NUM_WORD : NUM_PAIR, scale);
}

/* Gives r a heap, if it has none, without changing its value. */
bool num_need_heap(arith *ar, num *r);

/* A long number may share its limbs with the copy, until either is written to. */
bool num_copy(arith *ar, num *r, const num *a);

/* r = coefficient / 10^scale. It may swap buffers with `coefficient`, which is left with some other
 * value and is still the caller's to free. */
bool num_take_big(arith *ar, num *r, big *coefficient, uint32_t scale);

/* Where a small number's coefficient is laid out as a big. */
typedef struct num_view {
    big integer;
    dot_limb limbs[2];
} num_view;

/* Valid while a and the view are. */
const big *num_coefficient(num_view *view, const num *a);

bool num_integer_part(arith *ar, big *r, const num *a);

/* The integer part, forced into the range of the result. */
bool num_to_int64(arith *ar, int64_t *r, const num *a);

/* ---- Questions ---- */

static inline bool num_is_zero(const num *a) {
    return num_form_of(a) == NUM_WORD && a->low == 0;
}

static inline bool num_is_negative(const num *a) {
    const uint32_t form = num_form_of(a);
    return form == NUM_WORD ? a->low < 0 : form == NUM_PAIR ? a->high < 0 : a->heap->negative;
}

/* log2 of the magnitude of a non-zero a, for estimates. */
double num_log2(const num *a);

/* Whether the fraction is all zeros. */
bool num_is_integer(arith *ar, bool *integer, const num *a);

/* *order is negative, zero or positive as a is below, equal to or above b. */
bool num_compare(arith *ar, int32_t *order, const num *a, const num *b);

/* bc's length(). */
bool num_length(arith *ar, uint64_t *length, const num *a);

/* ---- Arithmetic ---- */

bool num_negate(arith *ar, num *r, const num *a);
bool num_add(arith *ar, num *r, const num *a, const num *b);
bool num_sub(arith *ar, num *r, const num *a, const num *b);
bool num_mul(arith *ar, num *r, const num *a, const num *b, uint32_t scale);
bool num_div(arith *ar, num *r, const num *a, const num *b, uint32_t scale);
bool num_mod(arith *ar, num *r, const num *a, const num *b, uint32_t scale);

/* The exponent's fraction is dropped. */
bool num_pow(arith *ar, num *r, const num *a, const num *exponent, uint32_t scale);
bool num_sqrt(arith *ar, num *r, const num *a, uint32_t scale);

/* ---- Moving the point ---- */

typedef enum num_rounding { NUM_CUT, NUM_HALF_AWAY, NUM_AWAY, NUM_FLOOR, NUM_CEILING } num_rounding;

/* a, rounded or padded to exactly that many places. */
bool num_to_places(arith *ar, num *r, const num *a, uint64_t places, num_rounding rounding);

/* a * 10^digits, exactly, with max(scale of a - digits, 0) places. */
bool num_shift(arith *ar, num *r, const num *a, int64_t digits);

/* Refuses more places than a number can have. */
bool num_check_scale(arith *ar, uint64_t places);

#endif
