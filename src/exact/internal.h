/* What the files of exact mode's numbers share. */
#ifndef EXACT_INTERNAL_H
#define EXACT_INTERNAL_H

#include "exact/exact.h"
#include "exact/slabs.h"
#include "real/real.h"

static inline int64_t greater(int64_t a, int64_t b) {
    return a > b ? a : b;
}

/* ---- Reals: the nodes of a graph ---- */

typedef enum operation_kind {
    OF_FRACTION, /* a, a fraction */
    OF_OFFSET,   /* a + b, where a is a fraction and b a real */
    OF_MULTIPLE, /* a * b, likewise */
    OF_SUM,
    OF_DIFFERENCE,
    OF_PRODUCT,
    OF_QUOTIENT,
    OF_POWER, /* a^b, where b is a positive integer of one limb */
    OF_SQRT,
    OF_MAGNITUDE, /* |a|, where a's ball showed no sign */
    OF_FUNCTION   /* plus a real_function */
} operation_kind;

enum { FIRST_PRECISION = 128, OWN_LIMBS = 3 };

/* The sizes of all that went into a real, in bits. They set its equality limit. */
typedef struct extent {
    float length;      /* of the longest numerator or denominator */
    float top, bottom; /* the exponents of the greatest and least magnitudes, with 1 among them */
} extent;

/* A loop may make millions of these, so they are packed into one cell of a slab. */
typedef struct node {
    exact head;
    const exact *operands[2]; /* NULL where unused */
    union {
        uint64_t age;            /* greater than that of its operands */
        struct node *next_freed; /* once nothing refers to it */
    };

    /* The parts of the best ball that is known, which is at least as good as working at `precision`
     * makes it. A midpoint of more than OWN_LIMBS is on the heap. */
    uint64_t precision;
    int64_t exponent;
    bound radius;
    union {
        dot_limb own_limbs[OWN_LIMBS];
        struct {
            dot_limb *limbs;
            size_t size, room;
        } heap;
    };
    uint8_t own_size; /* more than OWN_LIMBS for the heap */
    bool is_negative : 1;

    /* Such a value is never counted as equal to a fraction. So setting this wrongly could cost an
     * answer, but could not make a wrong one. */
    bool is_irrational : 1;
    bool is_never_negative : 1; /* by its first ball, or as a sum of squares is */
    bool is_in_pass : 1, stays_long : 1;
    uint8_t operation;
    uint32_t readers_left; /* in the present pass */

    extent extent;
    /* The exponent of the widest radius, here or below, of a ball that may or may not be zero. */
    float doubt;
} node;

_Static_assert(sizeof(node) <= CELL_BYTES, "a node fits a cell");

/* The midpoint, with its buffer if it has one. */
static inline big node_midpoint(const node *n) {
    return n->own_size <= OWN_LIMBS
               ? (big){(dot_limb *)n->own_limbs, n->own_size, 0, n->is_negative}
               : (big){n->heap.limbs, n->heap.size, n->heap.room, n->is_negative};
}

/* An operand, valid until n is next evaluated. */
static inline ball node_ball(const node *n) {
    ball a = {.mid = node_midpoint(n), .exponent = n->exponent, .radius = n->radius};
    a.mid.room = 0;
    return a;
}

/* As ball_sign and ball_top. */
static inline int32_t node_sign(const node *n) {
    const ball a = node_ball(n);
    return ball_sign(&a);
}

static inline int64_t node_top(const node *n) {
    const ball a = node_ball(n);
    return ball_top(&a);
}

void node_free_midpoint(node *n);

static inline node *node_of(const exact *a) {
    return (node *)a;
}

static inline bool is_made_by(const exact *a, uint32_t operation) {
    return a->is_real && node_of(a)->operation == operation;
}

/* An error in the argument of these counts in full, however large the argument is. */
static inline bool is_periodic(uint32_t operation) {
    return operation == OF_FUNCTION + REAL_SIN || operation == OF_FUNCTION + REAL_COS ||
           operation == OF_FUNCTION + REAL_TAN;
}

/* The x of a function of one argument, or of J(n, x). */
static inline const exact *node_argument(const node *n) {
    return n->operands[n->operation == OF_FUNCTION + REAL_BESSEL_J];
}

/* A real as offset + factor * core, where the first two are short fractions. */
typedef struct parts {
    const exact *offset, *factor, *core;
} parts;

parts parts_of(const exact *a);

/* Whether they were made in the same way, looking only that many levels down. */
enum { ALIKE_DEPTH = 4 };
bool are_alike(const exact *a, const exact *b, uint32_t depth);

/* A real with that recipe, evaluated at the first precision. The operands are in the domain. */
const exact *node_make(exact_context *cx, uint32_t operation, const exact *a, const exact *b);

/* Notes that a new real, or NULL, is irrational if `is_so`. Returns it. */
static inline const exact *mark_irrational(const exact *a, bool is_so) {
    if (a != NULL && is_so)
        node_of(a)->is_irrational = true;
    return a;
}

static inline bool is_irrational(const exact *a) {
    return a->is_real && node_of(a)->is_irrational;
}

/* Evaluates n alone, from the balls that its operands have now. */
bool node_evaluate(exact_context *cx, node *n, uint64_t precision);

/* Cuts n's ball back to the first precision. */
void node_shorten(node *n);

/* Evaluates n and all that it needs again, at that precision or a little more. */
bool node_refine(exact_context *cx, node *n, uint64_t precision);

/* Refines n until its radius is below 2^exponent. */
bool node_narrow(exact_context *cx, node *n, int64_t exponent);

/* Whether a is known to equal b. Where the equality limit is out of reach, it reports them as
 * unequal at once; exact_compare would go on, and might end in an error. */
bool exact_is_equal(exact_context *cx, bool *is_equal, const exact *a, const exact *b);

/* ---- The workspace ---- */

enum { SPARE_BIGS = 6 };

/* A node to be evaluated in a pass, with its age at hand for sorting. */
typedef struct pending_node {
    uint64_t age;
    node *node;
} pending_node;

typedef struct exact_workspace {
    big spares[SPARE_BIGS]; /* for one operation on fractions */
    ball result, operands[2];
    slab_pool pool;
    pending_node *pending;
    size_t pending_room;
    uint64_t nodes_made;
    const exact *pi; /* one node, so that its digits are found once */
} exact_workspace;

bool exact_make_workspace(exact_context *cx);

static inline bool need_workspace(exact_context *cx) {
    return cx->workspace != NULL || exact_make_workspace(cx);
}

/* As slabs_take, with the fault recorded. */
static inline void *allocate_number(exact_context *cx, size_t bytes) {
    exact *const block = need_workspace(cx) ? slabs_take(&cx->workspace->pool, bytes) : NULL;
    if (block == NULL)
        fault_no_memory(&cx->ar->fault);
    return block;
}

/* ---- Fractions. Each operand is one, and a result may be too long to stay one. ---- */

extern const exact *const exact_zero, *const exact_one;

static inline const big *numerator_of(const exact *a) {
    return &((const exact_fraction *)a)->numerator;
}

static inline const big *denominator_of(const exact *a) {
    return &((const exact_fraction *)a)->denominator;
}

static inline bool big_is_unit(const big *a) {
    return a->size == 1 && a->limbs[0] == 1;
}

/* Within 1 of log2 of the magnitude; -1 for zero. */
static inline int64_t fraction_top(const exact *a) {
    return (int64_t)big_bits(numerator_of(a)) - (int64_t)big_bits(denominator_of(a));
}

/* These two are false for any real. */
static inline bool is_zero(const exact *a) {
    return !a->is_real && numerator_of(a)->size == 0;
}

/* The sign that shows without more digits; 0 for a real whose ball holds zero. */
static inline int32_t plain_sign(const exact *a) {
    return a->is_real ? node_sign(node_of(a)) : numerator_of(a)->negative ? -1 : !is_zero(a);
}

static inline bool is_known_not_negative(const exact *a) {
    return a->is_real ? node_of(a)->is_never_negative : !numerator_of(a)->negative;
}

static inline bool is_word(const exact *a, int64_t word) {
    const big *const n = exact_as_integer(a);
    const uint64_t magnitude = word < 0 ? -(uint64_t)word : (uint64_t)word;
    return n != NULL && n->size == (word != 0) && n->negative == (word < 0) &&
           (word == 0 || n->limbs[0] == magnitude);
}

/* Valid while the view and the integer's limbs are. */
const exact *view_of_big(exact_view *view, const big *integer);

/* For parts in lowest terms, with a positive denominator. */
const exact *fraction_of(exact_context *cx, const big *numerator, const big *denominator);
const exact *fraction_of_words(exact_context *cx, int64_t numerator, int64_t denominator);

static inline const exact *integer_of(exact_context *cx, const big *integer) {
    return fraction_of(cx, integer, denominator_of(exact_one));
}

/* As the field of that name, but a short denominator serves as its own. */
static inline dot_limb primes_of(const exact *a) {
    return denominator_of(a)->size == 1 ? denominator_of(a)->limbs[0]
                                        : ((const exact_fraction *)a)->primes;
}

/* Notes that the denominator of a new number has no primes but those of x's and y's. Returns the
 * number, which may be NULL or a real. */
const exact *inherit_primes(const exact *made, const exact *x, const exact *y);

const exact *fraction_add(exact_context *cx, const exact *x, const exact *y, bool subtract);
const exact *fraction_mul(exact_context *cx, const exact *x, const exact *y);

/* 1 / a, for a != 0, as a view. */
const exact *fraction_inverse(exact_view *view, const exact *a);

bool fraction_compare(exact_context *cx, int32_t *order, const exact *a, const exact *b);

/* Whether a is a fraction so short that work on it costs about as much as making a node. */
static inline bool is_short_fraction(const exact *a) {
    enum { SHORT_LIMBS = 8 };
    return !a->is_real && numerator_of(a)->size + denominator_of(a)->size <= SHORT_LIMBS;
}

/* ---- Rounding ---- */

/* r = numerator / denominator, rounded, for a positive denominator. r is neither. */
bool round_ratio(exact_context *cx, big *r, bool *is_equal, const big *numerator,
                 const big *denominator, num_rounding rounding);

/* r = a * base^shift, rounded to an integer. r is lost on failure, and `is_equal` may be NULL. */
bool round_shifted(exact_context *cx, big *r, bool *is_equal, const exact *a, uint32_t base,
                   int64_t shift, num_rounding rounding);

/* The same, halves away from zero, with the shift that leaves that many digits. *exponent is the
 * place of the first. */
bool round_to_digits(exact_context *cx, big *r, int64_t *exponent, bool *is_equal, const exact *a,
                     uint32_t base, uint32_t digits);

/* Whether a real is an integer, which r then becomes. Otherwise r is lost. */
bool node_find_integer(exact_context *cx, big *r, bool *is_integer, const exact *a);

#endif
