/* For code that writes a result's limbs itself, or plans work by their number. */
#ifndef INTEGER_LIMBS_H
#define INTEGER_LIMBS_H

#include "base/likely.h"
#include "integer/big.h"
#include "integer/shelf.h"
#include "integer/thresholds.h"

#include <assert.h>

enum { LIMB_BITS = 64 };

/* Gives r a buffer of at least that many limbs, and the value zero. */
bool big_replace_buffer(arith *ar, big *r, size_t limbs);

/* Makes room for a new value of at least one limb; the old one may be lost, unless this fails. */
static inline bool big_prepare(arith *ar, big *r, size_t limbs) {
    return (r->room > 0 && limbs <= r->room) || big_replace_buffer(ar, r, limbs);
}

/* Completes a result whose limbs are written, of which the high ones may be zero. */
static inline void big_finish(big *r, size_t size, bool negative) {
    assert(size <= r->room);
    while (size > 0 && r->limbs[size - 1] == 0)
        size--;
    r->size = size;
    r->negative = negative && size > 0;
}

/* Keeps the buffer, however long. Always true. */
static inline bool big_set_zero(big *r) {
    r->size = 0;
    r->negative = false;
    return true;
}

/* Always true: if memory is short, r stays where it is. */
bool big_move_to_snug_buffer(arith *ar, big *r);

/* The last step for a result that may have come out far shorter than its buffer. Always true. */
static inline bool big_tighten(arith *ar, big *r) {
    return LIKELY(!room_is_wasteful(r->room, r->size)) || big_move_to_snug_buffer(ar, r);
}

/* Makes a result zero. Always true. */
static inline bool big_clear(arith *ar, big *r) {
    return big_set_zero(r) && big_tighten(ar, r);
}

/* Whether writing to r's buffer leaves a alone. */
static inline bool big_is_apart(const big *r, const big *a) {
    const uintptr_t offset = (uintptr_t)a->limbs - (uintptr_t)r->limbs;
    return r != a && (a->size == 0 || offset >= r->room * sizeof(dot_limb));
}

/* A pass may run in place, but not over an operand that starts elsewhere in the result's buffer. */
static inline bool big_is_same_or_apart(const big *r, const big *a) {
    return r->limbs == a->limbs || big_is_apart(r, a);
}

/* The limb at that place, which may be above the top one. */
static inline dot_limb big_limb(const big *a, size_t place) {
    return place < a->size ? a->limbs[place] : 0;
}

/* Copies `count` limbs of a, from that place up, padded with zeros. */
void big_extract(dot_limb *limbs, size_t count, const big *a, size_t place);

/* a * b, for an r that is apart from both, and that is lost on failure. */
bool big_mul_into(arith *ar, big *r, const big *a, const big *b);

static inline bool is_worth_forking(const arith *ar, size_t limbs) {
    return limbs >= FORK_LIMBS && limbs < ar->huge_limbs && dot_ctx_threads(ar->dot) > 1;
}

/* For use between the stages of work on that many limbs. */
void trim_if_huge(arith *ar, size_t limbs);

static inline size_t least_size(size_t a, size_t b) {
    return a < b ? a : b;
}

static inline size_t greatest_size(size_t a, size_t b) {
    return a > b ? a : b;
}

#endif
