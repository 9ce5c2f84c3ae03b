/* What this layer keeps in an arith between calls. Nothing is made before it is needed. */
#ifndef REAL_STORE_H
#define REAL_STORE_H

#include "base/likely.h"
#include "real/ball.h"

#include <assert.h>

enum { SCRATCH_BALLS = 64, KEPT_TENTHS = 4, METHOD_RANGES = 4, ARC_TABLES = 16 };

/* A longer buffer is freed after use: allocating it again costs little beside the work. */
enum { KEPT_LIMBS = 1 << 13 };

/* A value, made for that precision; 0 while there is none. */
typedef struct kept_ball {
    ball value;
    uint64_t precision;
} kept_ball;

typedef enum constant_name {
    CONSTANT_PI,
    CONSTANT_LOG_2,
    CONSTANT_LOG_10,
    CONSTANT_COUNT
} constant_name;

/* The exponential and its inverse share their tables, and so do the sine, cosine and theirs. */
typedef enum geometry { HYPERBOLIC, CIRCULAR, GEOMETRY_COUNT } geometry;

typedef struct lookup_table lookup_table;
typedef struct arc_table arc_table;

typedef struct store {
    arith_guest guest;
    size_t borrowed;
    ball scratch[SCRATCH_BALLS];
    kept_ball constants[CONSTANT_COUNT];
    kept_ball tenths[KEPT_TENTHS]; /* 10^-scale, at the index scale % KEPT_TENTHS */
    uint32_t tenth_scales[KEPT_TENTHS];
    big fives; /* 5^five_count, or zero */
    uint32_t five_count;
    uint32_t calls[GEOMETRY_COUNT][METHOD_RANGES];
    lookup_table *lookups[GEOMETRY_COUNT];
    arc_table *arcs[GEOMETRY_COUNT][ARC_TABLES]; /* by the bits of a digit */
} store;

bool store_open(arith *ar);

/* Valid while something is borrowed. */
static inline store *store_of(const arith *ar) {
    return (store *)ar->guest;
}

/* That many balls, of any value. The last to be borrowed are the first to go back. NULL if memory
 * runs out, which cannot happen while anything is borrowed. */
static inline ball *borrow_balls(arith *ar, size_t count) {
    if (ar->guest == NULL && !store_open(ar))
        return NULL;
    store *const s = store_of(ar);
    assert(s->borrowed + count <= SCRATCH_BALLS);
    s->borrowed += count;
    return s->scratch + s->borrowed - count;
}

/* Gives back the balls from `first` on. Returns `ok`. */
static inline bool return_balls(arith *ar, ball *first, bool ok) {
    store *const s = store_of(ar);
    const ball *const end = s->scratch + s->borrowed;
    for (ball *b = first; b < end; b++, s->borrowed--) {
        if (UNLIKELY(b->mid.room > KEPT_LIMBS))
            ball_free(b);
    }
    return ok;
}

/* A constant to at least that precision, or NULL. For use while something is borrowed. */
const ball *store_constant(arith *ar, constant_name name, uint64_t precision);

#endif
