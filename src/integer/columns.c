/* The short columns of a corner are the same whatever its size, so one stretch of straight code
 * serves every size: the top corner enters it part of the way along, and the low one leaves early.
 */
#include "integer/columns.h"

#include <assert.h>

enum { STRAIGHT_COLUMNS = 16 };

#define FOUR_DOWN(STEP, n) \
    STEP(n);               \
    STEP((n)-1);           \
    STEP((n)-2);           \
    STEP((n)-3)
#define FOUR_UP(STEP, n) \
    STEP(n);             \
    STEP((n) + 1);       \
    STEP((n) + 2);       \
    STEP((n) + 3)

IN_LINE void top_column(column *c, dot_limb *r_top, const dot_limb *a_top, const dot_limb *b_top,
                        size_t length) {
    column_add_run(c, a_top - (length - 1), b_top, length);
    *(r_top - length) = column_close(c);
}

void columns_top(dot_limb *r, const dot_limb *a_top, const dot_limb *b_top, size_t count) {
    assert(count <= LONGEST_COLUMN);
    dot_limb *const r_top = r + count;
    column c = {0};
    for (; count > STRAIGHT_COLUMNS; count--)
        top_column(&c, r_top, a_top, b_top, count);
#define TOP(length)                                  \
    case length:                                     \
        top_column(&c, r_top, a_top, b_top, length); \
        __attribute__((fallthrough))
    switch (count) {
        FOUR_DOWN(TOP, 16);
        FOUR_DOWN(TOP, 12);
        FOUR_DOWN(TOP, 8);
        FOUR_DOWN(TOP, 4);
    default:
        *r_top = c.low;
    }
}

IN_LINE void low_column(column *c, dot_limb *r, const dot_limb *a, const dot_limb *b,
                        size_t length) {
    column_add_run(c, a, b + length - 1, length);
    r[length - 1] = column_close(c);
}

dot_limb columns_low(dot_limb *r, const dot_limb *a, const dot_limb *b, size_t count) {
    assert(count >= 1 && count <= LONGEST_COLUMN);
    column c = {0};
#define LOW(length)                  \
    low_column(&c, r, a, b, length); \
    if (count == (length))           \
    return c.low
    FOUR_UP(LOW, 1);
    FOUR_UP(LOW, 5);
    FOUR_UP(LOW, 9);
    FOUR_UP(LOW, 13);
    for (size_t length = STRAIGHT_COLUMNS + 1; length <= count; length++)
        low_column(&c, r, a, b, length);
    return c.low;
}
