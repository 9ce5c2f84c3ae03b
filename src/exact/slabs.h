/* Memory for reals and fractions.
 *
 * A long loop makes millions of small ones, and would spend a third of its time in malloc and in
 * page faults. So once a run has made many, they are cut from slabs on huge pages. */
#ifndef EXACT_SLABS_H
#define EXACT_SLABS_H

#include "exact/exact.h"

enum { CELL_BYTES = 120 };

typedef struct slab slab;

/* {0} is empty. */
typedef struct slab_pool {
    slab *current;       /* kept even while it is empty */
    slab *roomy, *full;  /* lists of the others */
    uint64_t loose_made; /* before the first slab */
} slab_pool;

/* A block that starts with the head of a fraction with one reference, or NULL. */
exact *slabs_take(slab_pool *pool, size_t bytes);

/* Works after slabs_close too. */
void slabs_give_back(exact *block);

void slabs_close(slab_pool *pool);

#endif
