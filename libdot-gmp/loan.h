/* The host for a program that has contexts of its own, and lends one to GMP on each thread. */
#ifndef DOT_GMP_LOAN_H
#define DOT_GMP_LOAN_H

#include "dot.h"

/* {0} lends nothing, which leaves plain GMP. */
typedef struct dot_gmp_loan {
    dot_ctx *ctx;
    const dot_allocator *allocator;
} dot_gmp_loan;

/* This thread's calls of GMP use the loan until the next one. Returns the one before. In a program
 * that is linked without entries.c it has no effect. */
dot_gmp_loan dot_gmp_lend(dot_gmp_loan loan);

#endif
