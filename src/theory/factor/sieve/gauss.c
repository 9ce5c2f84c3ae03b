/* Each column becomes a row of bits: first which columns it is the sum of, and then its entries. It
 * is reduced by earlier columns from its highest entry down, since the high rows are the sparsest.
 */
#include "theory/factor/sieve/matrix.h"

#include "base/memory.h"

#include <string.h>

typedef uint64_t pair_of_words __attribute__((vector_size(16), may_alias));

typedef struct elimination {
    size_t history_words, words; /* in a column; the second is even */
    uint64_t *bits;
    uint32_t *pivots; /* for each row, 1 more than the column whose highest entry is there */
} elimination;

/* Returns whether the column came to zero. If not, it is now a pivot. */
static bool reduce(const elimination *e, size_t c) {
    uint64_t *const column = e->bits + c * e->words;
    for (size_t w = e->words; w-- > e->history_words;) {
        for (uint64_t word = column[w]; word != 0;) {
            const size_t row = 64 * (w - e->history_words) + 63 - (size_t)__builtin_clzll(word);
            if (e->pivots[row] == 0) {
                e->pivots[row] = (uint32_t)c + 1;
                return false;
            }
            const uint64_t *const pivot = e->bits + (e->pivots[row] - 1) * e->words;
            word ^= pivot[w];
            for (size_t i = 0; i <= w / 2; i++)
                ((pair_of_words *)column)[i] ^= ((const pair_of_words *)pivot)[i];
        }
    }
    return true;
}

bool matrix_gauss(arith *ar, uint64_t *sets, const sparse_matrix *m) {
    elimination e = {.history_words = (m->columns + 63) / 64};
    e.words = (e.history_words + (m->rows + 63) / 64 + 1) / 2 * 2;
    const size_t bytes = m->columns * e.words * sizeof *e.bits + m->rows * sizeof *e.pivots;
    e.bits = mem_aligned(bytes);
    if (e.bits == NULL)
        return fault_no_memory(&ar->fault);
    memset(e.bits, 0, bytes);
    memset(sets, 0, m->columns * sizeof *sets);
    e.pivots = (uint32_t *)(e.bits + m->columns * e.words);
    for (size_t c = 0; c < m->columns; c++) {
        uint64_t *const column = e.bits + c * e.words;
        column[c / 64] = UINT64_C(1) << c % 64;
        for (size_t i = m->starts[c]; i < m->starts[c + 1]; i++)
            column[e.history_words + m->entries[i] / 64] |= UINT64_C(1) << m->entries[i] % 64;
        if (reduce(&e, c))
            for (size_t k = 0; k <= c; k++) /* the oldest set drops off the top */
                sets[k] = sets[k] << 1 | (column[k / 64] >> k % 64 & 1);
    }
    mem_free(e.bits);
    return true;
}
