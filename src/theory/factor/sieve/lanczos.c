/* Montgomery, "A block Lanczos algorithm for finding dependencies over GF(2)", 1995, in its
 * notation. With A = M^T M and a random Y it solves A X = A Y, 64 vectors at a time. Then sums of
 * the vectors of X - Y and of the last V are sent to zero by M.
 *
 * A block is 64 vectors, as a word for each column of M. A square is 64 by 64, a word to a row. */
#include "theory/factor/sieve/matrix.h"

#include "base/memory.h"
#include "base/splitmix.h"

#include <string.h>

enum { WIDTH = 64, BYTE_VALUES = 256 };

typedef struct square {
    uint64_t rows[WIDTH];
} square;

/* ---- Products ---- */

/* r += block s, through the sums of each eight rows of s. */
static void add_product(uint64_t *r, const uint64_t *block, size_t length, const square *s) {
    uint64_t sums[8][BYTE_VALUES];
    for (size_t byte = 0; byte < 8; byte++) {
        sums[byte][0] = 0;
        for (size_t bit = 0; bit < 8; bit++)
            for (size_t v = 0; v < (size_t)1 << bit; v++)
                sums[byte][(size_t)1 << bit | v] = sums[byte][v] ^ s->rows[8 * byte + bit];
    }
    for (size_t i = 0; i < length; i++) {
        const uint64_t word = block[i];
        uint64_t sum = r[i];
#pragma GCC unroll 8
        for (size_t byte = 0; byte < 8; byte++)
            sum ^= sums[byte][word >> 8 * byte & 0xFF];
        r[i] = sum;
    }
}

static square times(square a, square b) {
    square r = {{0}};
    add_product(r.rows, a.rows, WIDTH, &b);
    return r;
}

/* a^T b */
static square inner_product(const uint64_t *a, const uint64_t *b, size_t length) {
    uint64_t sums[8][BYTE_VALUES] = {{0}};
    for (size_t i = 0; i < length; i++) {
        const uint64_t word = a[i], other = b[i];
#pragma GCC unroll 8
        for (size_t byte = 0; byte < 8; byte++)
            sums[byte][word >> 8 * byte & 0xFF] ^= other;
    }
    square r = {{0}};
    for (size_t byte = 0; byte < 8; byte++) {
        for (size_t bit = 8; bit-- > 0;) { /* each turn folds the table in half */
            for (size_t v = 0; v < (size_t)1 << bit; v++) {
                r.rows[8 * byte + bit] ^= sums[byte][(size_t)1 << bit | v];
                sums[byte][v] ^= sums[byte][(size_t)1 << bit | v];
            }
        }
    }
    return r;
}

/* a S S^T + b, where S picks the columns in the mask. */
static square masked_sum(square a, uint64_t mask, square b) {
    for (size_t i = 0; i < WIDTH; i++)
        b.rows[i] ^= a.rows[i] & mask;
    return b;
}

static square masked(square a, uint64_t mask) {
    return masked_sum(a, mask, (square){{0}});
}

static square plus_identity(square a) {
    for (size_t i = 0; i < WIDTH; i++)
        a.rows[i] ^= UINT64_C(1) << i;
    return a;
}

/* r = M block, with a word for each row. */
static void apply(uint64_t *r, const sparse_matrix *m, const uint64_t *block) {
    memset(r, 0, m->rows * sizeof *r);
    for (size_t c = 0; c < m->columns; c++) {
        const uint64_t word = block[c];
        for (size_t i = m->starts[c]; i < m->starts[c + 1]; i++)
            r[m->entries[i]] ^= word;
    }
}

/* r = A block */
static void apply_twice(uint64_t *r, const sparse_matrix *m, const uint64_t *block,
                        uint64_t *image) {
    apply(image, m, block);
    for (size_t c = 0; c < m->columns; c++) {
        uint64_t sum = 0;
        for (size_t i = m->starts[c]; i < m->starts[c + 1]; i++)
            sum ^= image[m->entries[i]];
        r[c] = sum;
    }
}

/* ---- The iteration ---- */

/* What later steps need to know of V[i]. */
typedef struct step {
    square vav, w_inverse;
    square mixed;    /* V^T A^2 V S S^T + V^T A V */
    uint64_t chosen; /* S */
} step;

/* In the array [T | I], brings a row with that bit in the given half to order[at], from those not
 * yet used, and clears the bit from all other rows. False if there is none. */
static bool pivot(square *halves, size_t half, const uint8_t *order, size_t at) {
    const size_t row = order[at];
    size_t from = at;
    while (from < WIDTH && (halves[half].rows[order[from]] >> row & 1) == 0)
        from++;
    if (from == WIDTH)
        return false;
    const uint64_t left = halves[0].rows[order[from]], right = halves[1].rows[order[from]];
    halves[0].rows[order[from]] = halves[0].rows[row];
    halves[1].rows[order[from]] = halves[1].rows[row];
    for (size_t i = 0; i < WIDTH; i++) {
        const uint64_t has_bit = -(halves[half].rows[i] >> row & 1);
        halves[0].rows[i] ^= left & has_bit;
        halves[1].rows[i] ^= right & has_bit;
    }
    halves[0].rows[row] = left;
    halves[1].rows[row] = right;
    return true;
}

/* Chooses as many vectors as leave V^T A V invertible. Those that the step before left out
 * come first: if one is left out again, this step is the last. False if none can be chosen. */
static bool choose_vectors(step *s, uint64_t chosen_before) {
    square halves[2] = {s->vav, plus_identity((square){{0}})};
    uint8_t order[WIDTH];
    for (size_t i = 0, front = 0, back = WIDTH; i < WIDTH; i++)
        order[chosen_before >> i & 1 ? --back : front++] = (uint8_t)i;
    s->chosen = 0;
    for (size_t at = 0; at < WIDTH; at++) {
        if (pivot(halves, 0, order, at))
            s->chosen |= UINT64_C(1) << order[at];
        else if (pivot(halves, 1, order, at))
            halves[0].rows[order[at]] = halves[1].rows[order[at]] = 0;
        else
            return false;
    }
    s->w_inverse = halves[1];
    return s->chosen != 0;
}

typedef struct solver {
    const sparse_matrix *m;
    uint64_t *x, *first_v, *next_v;
    uint64_t *v[3]; /* this step's, and those of the two before */
    step steps[3];
    uint64_t *images[2]; /* each a word for each row */
} solver;

/* For next_v = A V[i]. */
static void advance(solver *s) {
    const size_t n = s->m->columns;
    step *const now = &s->steps[0];
    const step *const last = &s->steps[1], *const older = &s->steps[2];
    now->mixed = masked_sum(inner_product(s->next_v, s->next_v, n), now->chosen, now->vav);
    const square weights[3] = {
        plus_identity(times(now->w_inverse, now->mixed)),
        times(last->w_inverse, masked(now->vav, now->chosen)),
        times(times(older->w_inverse, plus_identity(times(last->vav, last->w_inverse))),
              masked(last->mixed, now->chosen))};
    for (size_t i = 0; i < n; i++)
        s->next_v[i] &= now->chosen;
    for (size_t k = 0; k < 3; k++)
        add_product(s->next_v, s->v[k], n, &weights[k]);
    const square share = times(now->w_inverse, inner_product(s->v[0], s->first_v, n));
    add_product(s->x, s->v[0], n, &share);

    uint64_t *const spare = s->v[2];
    for (size_t k = 2; k > 0; k--) {
        s->v[k] = s->v[k - 1];
        s->steps[k] = s->steps[k - 1];
    }
    s->v[0] = s->next_v;
    s->next_v = spare;
}

/* X starts as Y, and so ends as X - Y. A step uses up over 63 dimensions on average. */
static bool iterate(arith *ar, solver *s, uint64_t seed) {
    const size_t n = s->m->columns;
    for (size_t i = 0; i < n; i++)
        s->x[i] = splitmix64(&seed);
    apply_twice(s->first_v, s->m, s->x, s->images[0]);
    memcpy(s->v[0], s->first_v, n * sizeof *s->first_v);
    s->steps[1].chosen = UINT64_MAX;
    for (size_t left = n / 60 + 10; left > 0; left--) {
        if (!arith_poll(ar))
            return false;
        apply_twice(s->next_v, s->m, s->v[0], s->images[0]);
        s->steps[0].vav = inner_product(s->v[0], s->next_v, n);
        if (!choose_vectors(&s->steps[0], s->steps[1].chosen))
            break;
        const bool is_last = (s->steps[0].chosen | s->steps[1].chosen) != UINT64_MAX;
        advance(s);
        if (is_last)
            break;
    }
    return true;
}

/* Finds the sums of the 128 vectors that M sends to zero. Those of X go last, as V is mostly zeros
 * by now and the sets that it makes alone are empty. */
static bool combine(arith *ar, uint64_t *sets, const solver *s) {
    const size_t rows = s->m->rows;
    const uint64_t *const blocks[2] = {s->v[0], s->x};
    uint32_t starts[2 * WIDTH + 1] = {0}, order[2 * WIDTH];
    sparse_matrix images = {rows, 2 * WIDTH, starts,
                            mem_alloc(2 * WIDTH * rows * sizeof(uint16_t))};
    if (images.entries == NULL)
        return fault_no_memory(&ar->fault);
    for (size_t k = 0; k < 2; k++)
        apply(s->images[k], s->m, blocks[k]);
    for (size_t c = 0; c < images.columns; c++) {
        uint32_t end = starts[c];
        for (size_t row = 0; row < rows; row++) {
            images.entries[end] = (uint16_t)row;
            end += s->images[c / WIDTH][row] >> c % WIDTH & 1;
        }
        starts[c + 1] = end;
        order[c] = (uint32_t)c;
    }
    uint64_t sums[2 * WIDTH];
    const bool ok = matrix_gauss(ar, sums, &images, order);
    memset(sets, 0, s->m->columns * sizeof *sets);
    for (size_t k = 0; ok && k < 2; k++) {
        square weights;
        memcpy(weights.rows, sums + k * WIDTH, sizeof weights.rows);
        add_product(sets, blocks[k], s->m->columns, &weights);
    }
    mem_free(images.entries);
    return ok;
}

bool matrix_lanczos(arith *ar, uint64_t *sets, const sparse_matrix *m, uint64_t seed) {
    const size_t n = m->columns;
    uint64_t *const words = mem_zeroed(6 * n + 2 * m->rows, sizeof *words);
    if (words == NULL)
        return fault_no_memory(&ar->fault);
    solver s = {.m = m,
                .x = words,
                .first_v = words + n,
                .next_v = words + 2 * n,
                .v = {words + 3 * n, words + 4 * n, words + 5 * n},
                .images = {words + 6 * n, words + 6 * n + m->rows}};
    const bool ok = iterate(ar, &s, seed) && combine(ar, sets, &s);
    mem_free(words);
    return ok;
}
