/* Each column becomes a row of bits: first its entries, from the last row to the first, and then
 * which columns it is the sum of. It is reduced by earlier columns from its first bit on, since the
 * last rows are the sparsest. */
#include "theory/factor/sieve/matrix.h"

#include "base/memory.h"

#include <string.h>

typedef uint64_t pair_of_words __attribute__((vector_size(16), may_alias));

/* The reduced column that starts at some bit. Its first word is at hand, since the next step of a
 * reduction waits for that; it is 0 if there is no such column. */
typedef struct pivot {
    uint64_t first_word;
    const pair_of_words *column;
} pivot;

typedef struct elimination {
    size_t entry_words, words; /* in a column; the second is even */
    pivot *pivots;             /* for each bit */
} elimination;

/* Returns whether the entries of the column, which is number c in the order, came to zero. If not,
 * it is now a pivot. */
static bool reduce(const elimination *e, uint64_t *column, size_t c) {
    pair_of_words *const pairs = (pair_of_words *)column;
    const size_t last_pair = (e->entry_words + c / 64) / 2;
    for (size_t w = 0; w < e->entry_words; w++) {
        pivot *const pivots = e->pivots + 64 * w;
        for (uint64_t word = column[w]; word != 0;) {
            pivot *const p = &pivots[__builtin_ctzll(word)];
            if (p->first_word == 0) {
                *p = (pivot){word, pairs};
                return false;
            }
            word ^= p->first_word;
            const pair_of_words *const other = p->column;
            for (size_t i = (w + 1) / 2; i <= last_pair; i++)
                pairs[i] ^= other[i];
        }
    }
    return true;
}

static void flip_bit(uint64_t *words, size_t bit) {
    words[bit / 64] ^= UINT64_C(1) << bit % 64;
}

bool matrix_gauss(arith *ar, uint64_t *sets, const sparse_matrix *m, const uint32_t *order) {
    elimination e = {.entry_words = (m->rows + 63) / 64};
    e.words = (e.entry_words + (m->columns + 63) / 64 + 1) / 2 * 2;
    const size_t bytes = m->columns * e.words * sizeof(uint64_t) + m->rows * sizeof *e.pivots;
    uint64_t *const bits = mem_aligned(bytes);
    if (bits == NULL)
        return fault_no_memory(&ar->fault);
    memset(bits, 0, bytes);
    memset(sets, 0, m->columns * sizeof *sets);
    e.pivots = (pivot *)(bits + m->columns * e.words);
    for (size_t c = 0; c < m->columns; c++) {
        uint64_t *const column = bits + c * e.words, *const history = column + e.entry_words;
        flip_bit(history, c);
        for (size_t i = m->starts[order[c]]; i < m->starts[order[c] + 1]; i++)
            flip_bit(column, m->rows - 1 - m->entries[i]);
        if (reduce(&e, column, c))
            for (size_t k = 0; k <= c; k++) /* the oldest set drops off the top */
                sets[order[k]] = sets[order[k]] << 1 | (history[k / 64] >> k % 64 & 1);
    }
    mem_free(bits);
    return true;
}
