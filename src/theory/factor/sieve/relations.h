/* A relation says that y^2 is, modulo n, a product of primes of the base and perhaps one large
 * prime. A cycle is a relation with no large prime, or two with the same one: so it is a square
 * times primes of the base. */
#ifndef THEORY_FACTOR_SIEVE_RELATIONS_H
#define THEORY_FACTOR_SIEVE_RELATIONS_H

#include "theory/factor/sieve/matrix.h"
#include "theory/factor/sieve/polynomial.h"

/* Factors are numbered: these two, and then the primes of the base. */
enum { FACTOR_MINUS_ONE, FACTOR_TWO, FIRST_BASE_FACTOR };

/* y^2 - k n has fewer factors than bits. */
enum { MOST_FACTORS = 2 * 64 * Y_LIMBS };

typedef struct relation {
    mp_limb_t y[Y_LIMBS]; /* in two's complement */
    uint32_t large;       /* or 1 */
    uint16_t fours;       /* factors of 4, which are not listed */
    uint16_t factor_count;
    size_t first_factor; /* in the list of all factors, where they are repeated as they divide */
} relation;

typedef struct cycle {
    uint32_t count, members[2];
} cycle;

/* A place in the hash table. The key is 0 if it is empty. */
typedef struct relation_slot {
    uint32_t key, item;
} relation_slot;

typedef struct relations {
    relation *items;
    uint16_t *factors;
    cycle *cycles;
    size_t count, factor_count;
    size_t room, factor_room, cycle_room;
    relation_slot *slots; /* a hash table that finds the first relation with a large prime */
    size_t slot_count;
    sparse_matrix matrix; /* a column for each cycle, which lists its factors */
    size_t start_room, entry_room;
    /* The factors that are in some cycle. With more cycles than these, some make a square. */
    bool *is_used;
    size_t used_count;
} relations;

/* Makes an empty store for that many factors. The caller frees it in any case. */
bool relations_open(arith *ar, relations *all, size_t factors);

/* Starts to fetch the memory that adding the relation will need. */
void relations_expect(const relations *all, const relation *r);

/* Copies the relation, whose first_factor is ignored, and its factors. */
bool relations_add(arith *ar, relations *all, const relation *r, const uint16_t *factors);

void relations_free(relations *all);

#endif
