#include "integer/shelf.h"

#include "base/memory.h"

#include <assert.h>

enum { LAST_ROW = SHELF_ROWS - 1, SHORTEST_ROOM = 8, FIRST_NARROW_ROW = 10 };

static size_t row_for(size_t room) {
    const size_t row = 63 - (size_t)__builtin_clzll(room | SHORTEST_ROOM);
    return row < LAST_ROW ? row : LAST_ROW;
}

/* Few long buffers lie idle, since their memory counts for more than the time to get it. */
static size_t width_of(size_t row) {
    return row < FIRST_NARROW_ROW ? SHELF_WIDTH : SHELF_WIDTH / 2;
}

static buffer remove_from(shelf *s, size_t row, size_t place) {
    const buffer removed = s->rows[row][place];
    for (s->counts[row]--; place < s->counts[row]; place++)
        s->rows[row][place] = s->rows[row][place + 1];
    return removed;
}

buffer shelf_take(shelf *s, size_t limbs) {
    const size_t first = row_for(limbs);
    for (size_t row = first; row <= first + 1 && row < SHELF_ROWS; row++) {
        for (size_t i = s->counts[row]; i-- > 0;) {
            const size_t room = s->rows[row][i].room;
            if (room >= limbs && !room_is_wasteful(room, limbs))
                return remove_from(s, row, i);
        }
    }
    /* Long buffers that the work has outgrown would only add to its peak. */
    for (size_t i = s->counts[LAST_ROW]; i-- > 0;)
        if (s->rows[LAST_ROW][i].room < limbs)
            mem_free(remove_from(s, LAST_ROW, i).limbs);
    return (buffer){0};
}

void shelf_put(shelf *s, buffer idle) {
    assert(idle.limbs != NULL && idle.room > 0);
    const size_t row = row_for(idle.room);
    if (s->counts[row] == width_of(row))
        mem_free(remove_from(s, row, 0).limbs);
    s->rows[row][s->counts[row]++] = idle;
    if (idle.room > s->longest)
        s->longest = idle.room;
}

void shelf_shrink(shelf *s, size_t limbs) {
    if (s->longest <= limbs)
        return;
    for (size_t row = 0; row < SHELF_ROWS; row++)
        for (size_t i = s->counts[row]; i-- > 0;)
            if (s->rows[row][i].room > limbs)
                mem_free(remove_from(s, row, i).limbs);
    s->longest = limbs;
}
