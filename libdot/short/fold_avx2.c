/* A lane stands for a limb, and its two halves are summed apart. The engines with wider vectors use
 * this too: at these lengths they would mostly add padding. */
#include "backend/avx2/vec.h"
#include "backend/inlining.h"
#include "short/fold.h"

#include <assert.h>
#include <string.h>

/* Two sums for each vector of a block, a digit and a row's limbs fill the 16 registers. */
enum { WIDEST_BLOCK = 6, DIGIT_BYTES = DOT_FOLD_DIGIT_BITS / 8 };

typedef int64_t signed_vec __attribute__((vector_size(sizeof(vec))));

typedef struct folding {
    const dot_limb *a, *table;
    size_t kept;         /* the low limbs of a, which are added as they are */
    size_t stride;       /* of the table */
    size_t whole_digits; /* above those limbs */
    dot_limb top_digit;  /* the bytes that are left over */
    dot_limb *low;       /* each lane's sum modulo B */
    dot_limb *carries;   /* and what it has beyond */
} folding;

typedef struct sums {
    vec low[WIDEST_BLOCK], high[WIDEST_BLOCK];
} sums;

KERNEL_PART void add_row(sums *s, const dot_limb *row, vec digit, size_t width) {
    UNROLLED
    for (size_t k = 0; k < width; k++) {
        vec limbs = vec_load(row + k * VEC_LANES);
        __asm__("" : "+x"(limbs)); /* one load for both halves */
        s->low[k] += vec_mul32(limbs, digit);
        s->high[k] += vec_mul32(limbs >> 32, digit);
    }
}

/* Sums the columns of `width` vectors, from the limb at `first`. */
KERNEL_PART void fold_block(const folding *f, size_t first, size_t width) {
    sums s;
    UNROLLED
    for (size_t k = 0; k < width; k++) {
        const size_t place = first + k * VEC_LANES;
        const signed_vec lanes = {0, 1, 2, 3};
        const vec limbs = vec_load(f->a + place) & (vec)(lanes < (int64_t)(f->kept - place));
        s.low[k] = limbs & UINT32_MAX;
        s.high[k] = limbs >> 32;
    }
    const dot_limb *row = f->table + first;
    /* A digit is read as the top of a word that starts below it, so nothing past a is touched. */
    const uint8_t *word = (const uint8_t *)(f->a + f->kept - 1) + DIGIT_BYTES;
    for (size_t i = f->whole_digits; i > 0; i--, row += f->stride, word += DIGIT_BYTES) {
        dot_limb bits;
        memcpy(&bits, word, sizeof bits);
        add_row(&s, row, vec_broadcast(bits) >> (64 - DOT_FOLD_DIGIT_BITS), width);
    }
    add_row(&s, row, vec_broadcast(f->top_digit), width);
    UNROLLED
    for (size_t k = 0; k < width; k++) {
        const vec upper = s.high[k] + (s.low[k] >> 32);
        vec_store(f->low + first + k * VEC_LANES, upper << 32 | (s.low[k] & UINT32_MAX));
        vec_store(f->carries + first + k * VEC_LANES, upper >> 32);
    }
}

static void fold_by_table(const dot_ctx *ctx, dot_limb *r, const dot_limb *a, size_t an,
                          const dot_limb *table, size_t n) {
    assert(n >= 5 && n <= DOT_FOLD_LONGEST && an >= n + 3);
    assert(dot_fold_rows(an, n) <= DOT_FOLD_MOST_ROWS);
    _Alignas(vec) dot_limb low[DOT_FOLD_LONGEST + VEC_LANES], carries[DOT_FOLD_LONGEST];
    const size_t bytes = (an - (n - 1)) * sizeof *a;
    const folding f = {.a = a,
                       .table = table,
                       .kept = n - 1,
                       .stride = dot_fold_stride(n),
                       .whole_digits = bytes / DIGIT_BYTES,
                       .top_digit = a[an - 1] >> 1 >> (63 - 8 * (bytes % DIGIT_BYTES)),
                       .low = low,
                       .carries = carries};
    low[n] = 0;
    for (size_t first = 0; first < f.stride;) {
        const size_t left = (f.stride - first) / VEC_LANES;
        const size_t width = left <= WIDEST_BLOCK ? left : left <= 8 ? 4 : WIDEST_BLOCK;
        switch (width) {
        case 2:
            fold_block(&f, first, 2);
            break;
        case 3:
            fold_block(&f, first, 3);
            break;
        case 4:
            fold_block(&f, first, 4);
            break;
        case 5:
            fold_block(&f, first, 5);
            break;
        default:
            fold_block(&f, first, WIDEST_BLOCK);
        }
        first += width * VEC_LANES;
    }
    r[0] = low[0];
    dot_add(ctx, r + 1, low + 1, n, carries, n);
}

/* Each lane sums 9 products of half a limb and a weight, and half a limb more. */
static void fold_by_word(dot_limb *r, const dot_limb *a, size_t an, const dot_limb *weights) {
    assert(an % (4 * VEC_LANES) == 0);
    vec weight[DOT_FOLD_WEIGHTS];
    UNROLLED
    for (size_t i = 0; i < DOT_FOLD_WEIGHTS; i++)
        weight[i] = vec_broadcast(weights[i]);
    vec above = vec_load(r);
    while (an > 0) {
        an -= 4 * VEC_LANES;
        const vec lowest = vec_load(a + an);
        vec sum = (lowest & UINT32_MAX) + vec_mul32(lowest >> 32, weight[0]);
        UNROLLED
        for (size_t k = 1; k <= 4; k++) {
            const vec limbs = k < 4 ? vec_load(a + an + k * VEC_LANES) : above;
            sum += vec_mul32(limbs, weight[2 * k - 1]) + vec_mul32(limbs >> 32, weight[2 * k]);
        }
        above = sum;
    }
    vec_store(r, above);
}

const dot_fold_kernels dot_avx2_fold = {fold_by_table, fold_by_word};
