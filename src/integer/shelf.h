/* Idle buffers, sorted by length. Numbers that shrink and steps that end leave theirs here, and
 * numbers that grow and steps that begin look here first, so a steady loop allocates nothing. */
#ifndef INTEGER_SHELF_H
#define INTEGER_SHELF_H

#include "dot.h"

#include <stdbool.h>

typedef struct buffer {
    dot_limb *limbs;
    size_t room; /* 0 for no buffer */
} buffer;

/* Row i has the rooms from 2^i to below 2^(i+1). The last row has all longer ones too, which bounds
 * the memory that lies idle. */
enum { SHELF_ROWS = 15, SHELF_WIDTH = 8 };

/* {0} is empty. */
typedef struct shelf {
    buffer rows[SHELF_ROWS][SHELF_WIDTH]; /* each in order of arrival */
    uint8_t counts[SHELF_ROWS];
    size_t longest; /* no room on the shelf is greater */
} shelf;

/* Whether a buffer is too long for a number of that size to keep. */
static inline bool room_is_wasteful(size_t room, size_t size) {
    return room > 4 * size + 32;
}

/* A buffer that holds that many limbs without waste, or none. */
buffer shelf_take(shelf *s, size_t limbs);

/* Takes a buffer over. If its row is full, the one that has waited longest is freed. */
void shelf_put(shelf *s, buffer idle);

/* Frees the buffers of more than that many limbs. */
void shelf_shrink(shelf *s, size_t limbs);

#endif
