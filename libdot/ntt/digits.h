/* Between limbs and elements: the edges of operands, and the carries from row to row. */
#ifndef DOT_NTT_DIGITS_H
#define DOT_NTT_DIGITS_H

#include "ntt/convolve.h"

/* Fills elements [begin, end) of x, which start a piece. */
void dot_ntt_load_range(dot_ntt_plan plan, const dot_ntt_field *field, void *x,
                        const dot_ntt_operand *operand, size_t begin, size_t end);

/* The carries out of one range of positions in each row. */
typedef struct dot_ntt_carries {
    __int128 of_row[NTT_MAX_ROWS];
} dot_ntt_carries;

/* Writes positions [begin, end) of each row into r[0, rn), as far as they fall inside it, and adds
 * in `carries`, which it then replaces. */
void dot_ntt_store_range(dot_ntt_plan plan, const dot_ntt_field *fields, dot_limb *r, size_t rn,
                         dot_ntt_carries *carries, void *x, size_t begin, size_t end);

/* Adds in the carries out of all ranges, each of `length` positions; returns the one at the top. */
__int128 dot_ntt_settle(dot_ntt_plan plan, dot_limb *r, size_t rn, const dot_ntt_carries *carries,
                        size_t length);

/* Adds a signed number to `count` bytes, and returns the carry out of them. */
__int128 dot_ntt_add_carry(void *bytes, size_t count, __int128 carry);

#endif
