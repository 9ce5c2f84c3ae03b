#include "theory/factor/sieve/matrix.h"

#include "base/memory.h"
#include "integer/limbs.h"

#include <string.h>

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

static void copy_useful(sparse_matrix *to, const sparse_matrix *m, const bool *useless) {
    to->starts[0] = 0;
    for (size_t c = 0; c < m->columns; c++) {
        if (useless[c])
            continue;
        const uint32_t start = to->starts[to->columns], length = m->starts[c + 1] - m->starts[c];
        memcpy(to->entries + start, m->entries + m->starts[c], length * sizeof *m->entries);
        to->starts[++to->columns] = start + length;
    }
}

/* Elimination fills in far less if it starts with the columns that have few ones in the sparse
 * rows. So they are put in buckets by the sum of their rows' numbers. */
static bool eliminate_lightest_first(arith *ar, uint64_t *sets, const sparse_matrix *m) {
    enum { BUCKETS = 128, BUCKETS_A_LAST_ROW = 16 };
    uint32_t *const order = mem_alloc(m->columns * (sizeof *order + sizeof(uint8_t)));
    if (order == NULL)
        return fault_no_memory(&ar->fault);
    uint8_t *const buckets = (uint8_t *)(order + m->columns);
    uint32_t firsts[BUCKETS + 1] = {0};
    for (size_t c = 0; c < m->columns; c++) {
        size_t sum = 0;
        for (size_t i = m->starts[c]; i < m->starts[c + 1]; i++)
            sum += m->entries[i];
        buckets[c] = (uint8_t)least_size(sum * BUCKETS_A_LAST_ROW / m->rows, BUCKETS - 1);
        firsts[buckets[c] + 1]++;
    }
    for (size_t b = 1; b < BUCKETS; b++)
        firsts[b] += firsts[b - 1];
    for (uint32_t c = 0; c < m->columns; c++)
        order[firsts[buckets[c]]++] = c;
    const bool ok = matrix_gauss(ar, sets, m, order);
    mem_free(order);
    return ok;
}

/* Lanczos needs the pruning, as two rows with the same lone entry would cost it a set. */
bool matrix_solve(arith *ar, uint64_t *sets, const sparse_matrix *m, uint64_t seed) {
    const size_t columns = m->columns, entries = m->starts[columns];
    if (columns < LEAST_LANCZOS_COLUMNS)
        return eliminate_lightest_first(ar, sets, m);
    uint32_t *const weights = mem_zeroed(
        (m->rows + columns + 1) * sizeof *weights + entries * sizeof *m->entries + columns, 1);
    if (weights == NULL)
        return fault_no_memory(&ar->fault);
    sparse_matrix pruned = {.rows = m->rows, .starts = weights + m->rows};
    pruned.entries = (uint16_t *)(pruned.starts + columns + 1);
    bool *const useless = (bool *)(pruned.entries + entries);
    mark_useless(useless, weights, m);
    copy_useful(&pruned, m, useless);
    const bool ok = pruned.columns < LEAST_LANCZOS_COLUMNS
                        ? eliminate_lightest_first(ar, sets, &pruned)
                        : matrix_lanczos(ar, sets, &pruned, seed);
    for (size_t c = columns, kept = pruned.columns; ok && c-- > 0;)
        sets[c] = useless[c] ? 0 : sets[--kept];
    mem_free(weights);
    return ok;
}
