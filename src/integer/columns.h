/* Products a column at a time, of which division needs only one corner:
 *
 *              a3 a2 a1 a0
 *           x  b3 b2 b1 b0
 *     --------------------
 *               T  L  L  L      T: the top 4 columns, for a quotient
 *            T  T  L  L
 *         T  T  T  L            L: the low 3 columns, for a remainder
 *      T  T  T  T
 *
 * A column's sum stays in three registers, so this needs no special instruction set. */
#ifndef INTEGER_COLUMNS_H
#define INTEGER_COLUMNS_H

#include "base/likely.h"
#include "dot.h"
#include "integer/wide.h"

typedef struct column {
    dot_limb low, middle, high;
} column;

/* Compilers do not keep the carries of this sum in the flags. */
IN_LINE void column_add(column *c, dot_limb x, const dot_limb *y) {
#ifdef __x86_64__
    __asm__("mulq %[y]; add %%rax, %[low]; adc %%rdx, %[middle]; adc $0, %[high]"
            : "+a"(x), [low] "+r"(c->low), [middle] "+r"(c->middle), [high] "+r"(c->high)
            : [y] "m"(*y)
            : "rdx", "cc");
#else
    uint128 sum = (uint128)c->middle << 64 | c->low;
    c->high += __builtin_add_overflow(sum, (uint128)x * *y, &sum);
    c->low = (dot_limb)sum;
    c->middle = (dot_limb)(sum >> 64);
#endif
}

/* Adds x[i] * y[-i] for each i below `length`, the highest i first. */
IN_LINE void column_add_run(column *c, const dot_limb *x, const dot_limb *y, size_t length) {
#define TERM(i)                       \
    case (i) + 1:                     \
        column_add(c, x[i], y - (i)); \
        __attribute__((fallthrough))
#define FOUR_TERMS(i) \
    TERM((i) + 3);    \
    TERM((i) + 2);    \
    TERM((i) + 1);    \
    TERM(i)
#define TWENTY_TERMS(i)   \
    FOUR_TERMS((i) + 16); \
    FOUR_TERMS((i) + 12); \
    FOUR_TERMS((i) + 8);  \
    FOUR_TERMS((i) + 4);  \
    FOUR_TERMS(i)
    switch (length) {
        TWENTY_TERMS(40);
        TWENTY_TERMS(20);
        TWENTY_TERMS(0);
    case 0:
        break;
    default:
        __builtin_unreachable();
    }
#undef TERM
#undef FOUR_TERMS
#undef TWENTY_TERMS
}

enum { LONGEST_COLUMN = 60 };

/* Returns the column's limb, and leaves what it carries to the next. */
IN_LINE dot_limb column_close(column *c) {
    const dot_limb limb = c->low;
    *c = (column){c->middle, c->high, 0};
    return limb;
}

/* r[0, count] = the top `count` columns of a product, given each operand's top limb. Both have at
 * least that many limbs. What the other columns would carry in is below count + 1 units of r[1]. */
void columns_top(dot_limb *r, const dot_limb *a_top, const dot_limb *b_top, size_t count);

/* r[0, count) = a * b modulo B^count, for operands of at least that many limbs. Returns what they
 * carry to the next limb. */
dot_limb columns_low(dot_limb *r, const dot_limb *a, const dot_limb *b, size_t count);

#endif
