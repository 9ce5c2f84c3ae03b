#include "theory/factor/sieve/matrix.h"

#include "base/memory.h"

#include <string.h>

enum { LEAST_LANCZOS_COLUMNS = 700 };

/* A column that is alone in some row is in no set. Dropping it may leave another alone. */
static void mark_useless(bool *useless, uint32_t *weights, const sparse_matrix *m) {
    for (size_t i = 0; i < m->starts[m->columns]; i++)
        weights[m->entries[i]]++;
    for (bool changed = true; changed;) {
        changed = false;
        for (size_t c = 0; c < m->columns; c++) {
            if (useless[c])
                continue;
            for (size_t i = m->starts[c]; i < m->starts[c + 1]; i++)
                useless[c] |= weights[m->entries[i]] == 1;
            for (size_t i = m->starts[c]; useless[c] && i < m->starts[c + 1]; i++)
                weights[m->entries[i]]--;
            changed |= useless[c];
        }
    }
}

static void drop_columns(sparse_matrix *m, const bool *useless) {
    size_t kept = 0;
    for (size_t c = 0, start = 0; c < m->columns; c++) {
        const uint32_t end = m->starts[c + 1], length = end - (uint32_t)start;
        if (!useless[c]) {
            memmove(m->entries + m->starts[kept], m->entries + start, length * sizeof *m->entries);
            m->starts[kept + 1] = m->starts[kept] + length;
            kept++;
        }
        start = end;
    }
    m->columns = kept;
}

/* Lanczos needs the pruning, as two rows with the same lone entry would cost it a set. */
bool matrix_solve(arith *ar, uint64_t *sets, sparse_matrix *m, uint64_t seed) {
    const size_t columns = m->columns;
    if (columns < LEAST_LANCZOS_COLUMNS)
        return matrix_gauss(ar, sets, m);
    uint32_t *const weights = mem_zeroed(m->rows * sizeof *weights + columns * sizeof(bool), 1);
    if (weights == NULL)
        return fault_no_memory(&ar->fault);
    bool *const useless = (bool *)(weights + m->rows);
    mark_useless(useless, weights, m);
    drop_columns(m, useless);
    const bool ok = m->columns < LEAST_LANCZOS_COLUMNS ? matrix_gauss(ar, sets, m)
                                                       : matrix_lanczos(ar, sets, m, seed);
    for (size_t c = columns, kept = m->columns; ok && c-- > 0;)
        sets[c] = useless[c] ? 0 : sets[--kept];
    mem_free(weights);
    return ok;
}
