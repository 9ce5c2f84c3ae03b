/* GMP integers over our own limbs. This is the only code that knows the fields of an mpz_t, which
 * GMP's manual describes under "Integer Internals". */
#ifndef INTEGER_MPZ_BRIDGE_H
#define INTEGER_MPZ_BRIDGE_H

#include "integer/big.h"

#include <assert.h>
#include <limits.h>
#include <stdlib.h>

/* As big_as_mpz, in line. */
static inline mpz_srcptr mpz_reading(mpz_ptr z, const big *a) {
    static const dot_limb zero = 0;
    assert(big_is_normal(a) && a->size <= INT_MAX);
    z->_mp_alloc = 0;
    z->_mp_size = a->negative ? -(int)a->size : (int)a->size;
    z->_mp_d = a->size > 0 ? a->limbs : (dot_limb *)&zero;
    return z;
}

/* Makes z a zero that GMP may write a result to, in those limbs. They must be at least as many as
 * the operation asks for, or GMP would resize memory that is not its own. Never clear z. */
static inline mpz_ptr mpz_writing(mpz_ptr z, dot_limb *limbs, size_t room) {
    assert(room > 0 && room <= INT_MAX);
    z->_mp_alloc = (int)room;
    z->_mp_size = 0;
    z->_mp_d = limbs;
    return z;
}

/* A view of what GMP wrote to z, which mpz_writing set over these limbs. If GMP moved it, the heap
 * is no longer sound, and the process ends sooner than give a wrong digit. */
static inline big mpz_written(mpz_srcptr z, const dot_limb *limbs) {
    if (z->_mp_d != limbs)
        abort();
    return (big){z->_mp_d, mpz_size(z), 0, mpz_sgn(z) < 0};
}

#endif
