/* A context that lives in one mapping and never calls malloc. A signal handler may therefore jump
 * out of a product on it: the arena is then spoilt, but nothing else is. */
#ifndef DOT_GMP_ARENA_H
#define DOT_GMP_ARENA_H

#include "libdot-gmp/product.h"

/* The most limbs, in both operands together, that an arena has room for. */
enum { DOT_GMP_ARENA_LIMBS = 2048 };

typedef struct dot_gmp_arena dot_gmp_arena;

/* NULL if there is no memory. The name of the engine must outlive it. */
dot_gmp_arena *dot_gmp_arena_new(const char *engine);

/* Also frees a spoilt one, and NULL. */
void dot_gmp_arena_free(dot_gmp_arena *arena);

/* As dot_gmp_multiply. */
bool dot_gmp_arena_multiply(dot_gmp_arena *arena, const dot_gmp_product *p);

#endif
