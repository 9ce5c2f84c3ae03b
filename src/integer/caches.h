/* What an arith remembers from one operation to the next. */
#ifndef INTEGER_CACHES_H
#define INTEGER_CACHES_H

#include "integer/divisor.h"
#include "integer/repeated.h"
#include "integer/shelf.h"
#include "integer/ten_powers.h"

typedef struct arith_caches {
    shelf idle;
    divisor_slot divisor_slots[DIVISOR_SLOTS];
    divisor last_divisor; /* of those too long for a slot */
    ten_powers *tens;     /* made on first use */
} arith_caches;

bool arith_make_caches(arith *ar);

static inline bool arith_need_caches(arith *ar) {
    return ar->caches != NULL || arith_make_caches(ar);
}

/* Frees each thing that holds more than that many limbs. */
void arith_shrink_caches(arith *ar, size_t limbs);

void arith_free_caches(arith *ar);

#endif
