/* Linear algebra modulo 2: finding sets of columns that add up to zero.
 *
 * Such sets come 64 at a time, as a word for each column, whose bit d says that the column is in
 * set d. A set may be empty. */
#ifndef THEORY_FACTOR_SIEVE_MATRIX_H
#define THEORY_FACTOR_SIEVE_MATRIX_H

#include "integer/arith.h"

/* Column c has ones in the rows that come an odd number of times from entries[starts[c]] up to
 * entries[starts[c + 1]]. */
typedef struct sparse_matrix {
    size_t rows, columns;
    uint32_t *starts;
    uint16_t *entries;
} sparse_matrix;

/* By whichever method below suits its size. */
enum { LEAST_LANCZOS_COLUMNS = 4000 };
bool matrix_solve(arith *ar, uint64_t *sets, const sparse_matrix *m, uint64_t seed);

/* Gaussian elimination, which takes cubic time. It takes the columns in the given order. Where
 * there are more than 64 independent sets, it gives those that it finds last. */
bool matrix_gauss(arith *ar, uint64_t *sets, const sparse_matrix *m, const uint32_t *order);

/* Block Lanczos, which takes quadratic time and needs some hundreds of columns. With a small
 * chance, which depends on the seed, it finds only empty sets. */
bool matrix_lanczos(arith *ar, uint64_t *sets, const sparse_matrix *m, uint64_t seed);

#endif
