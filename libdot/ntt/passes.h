/* The passes and the leaf products, written once for both rings and every back end. A node stands
 * for a polynomial modulo x^4q - u^4, and a pass turns its four parts into the remainders modulo
 * x^q - u, x^q + u, x^q - iu and x^q + iu (Bernstein, "Multidigit multiplication for
 * mathematicians", section 7). The inverse pass gives back four times the parts.
 *
 * The includer defines RING(name), to prefix a name, and LEAVES, and under that prefix:
 *   value, field, open        an element, and the constants that stay in registers
 *   get, put                  between memory and registers
 *   add, sub, mul, turn       turn multiplies by i
 *   twiddle, unmul            unmul divides by a twiddle that was fetched for it
 *   relax                     brings a value back into range
 *   sum, start, mac, finish   a sum of up to SUM_TERMS products
 *   transpose                 of a square of VEC_LANES values
 * It has no include guard, as a back end includes it for each ring. */

typedef struct RING(twiddles) {
    RING(value) u, u2, u3;
} RING(twiddles);

NTT_INLINE RING(twiddles) RING(twiddles_of)(const RING(field) *f, const double *table, size_t node,
                                            uint32_t radix, bool inverse) {
    RING(twiddles) t = {.u2 = RING(twiddle)(f, table, node, radix, 2, inverse)};
    if (radix == 4) {
        t.u = RING(twiddle)(f, table, node, radix, 1, inverse);
        t.u3 = RING(twiddle)(f, table, node, radix, 3, inverse);
    }
    return t;
}

NTT_INLINE void RING(split2)(const RING(field) *f, const RING(twiddles) *t, RING(value) *x,
                             size_t step) {
    const RING(value) x1 = RING(mul)(f, x[step], t->u2);
    const RING(value) x0 = RING(relax)(f, x[0]);
    x[0] = RING(add)(x0, x1);
    x[step] = RING(sub)(x0, x1);
}

NTT_INLINE void RING(join2)(const RING(field) *f, const RING(twiddles) *t, RING(value) *x,
                            size_t step) {
    const RING(value) sum = RING(add)(x[0], x[step]);
    x[step] = RING(unmul)(f, RING(sub)(x[0], x[step]), t->u2);
    x[0] = RING(relax)(f, sum);
}

NTT_INLINE void RING(split4)(const RING(field) *f, const RING(twiddles) *t, RING(value) x[4]) {
    const RING(value) x1 = RING(mul)(f, x[1], t->u);
    const RING(value) x3 = RING(mul)(f, x[3], t->u3);
    const RING(value) odd_sum = RING(add)(x1, x3);
    const RING(value) odd_difference = RING(turn)(f, RING(sub)(x1, x3));
    const RING(value) x2 = RING(mul)(f, x[2], t->u2);
    const RING(value) x0 = RING(relax)(f, x[0]);
    const RING(value) even_sum = RING(add)(x0, x2);
    const RING(value) even_difference = RING(sub)(x0, x2);
    x[0] = RING(add)(even_sum, odd_sum);
    x[1] = RING(sub)(even_sum, odd_sum);
    x[2] = RING(add)(even_difference, odd_difference);
    x[3] = RING(sub)(even_difference, odd_difference);
}

NTT_INLINE void RING(join4)(const RING(field) *f, const RING(twiddles) *t, RING(value) x[4]) {
    const RING(value) high_difference = RING(turn)(f, RING(sub)(x[3], x[2]));
    const RING(value) high_sum = RING(add)(x[2], x[3]);
    const RING(value) low_difference = RING(sub)(x[0], x[1]);
    const RING(value) low_sum = RING(add)(x[0], x[1]);
    x[0] = RING(relax)(f, RING(add)(low_sum, high_sum));
    x[2] = RING(unmul)(f, RING(sub)(low_sum, high_sum), t->u2);
    x[1] = RING(unmul)(f, RING(add)(low_difference, high_difference), t->u);
    x[3] = RING(unmul)(f, RING(sub)(low_difference, high_difference), t->u3);
}

/* ---- Passes within the lanes ---- */

NTT_INLINE void RING(pass)(const dot_ntt_nodes *nodes, RING(value) *x, size_t width, uint32_t radix,
                           bool inverse) {
    const RING(field) f = RING(open)(nodes->field);
    const double *table = nodes->field->table[NTT_PASS + nodes->level + radix / 4];
    const size_t part = nodes->part;
    const size_t end = nodes->first + nodes->count;
    for (size_t node = nodes->first; node < end; node++, x += radix * part) {
        const RING(twiddles) t = RING(twiddles_of)(&f, table, node, radix, inverse);
        for (RING(value) *column = x; column < x + width; column++) {
            RING(value) v[4];
            NTT_UNROLL(i, radix)
                v[i] = RING(get)(column + i * part);
            if (radix == 4)
                (inverse ? RING(join4) : RING(split4))(&f, &t, v);
            else
                (inverse ? RING(join2) : RING(split2))(&f, &t, v, 1);
            NTT_UNROLL(i, radix)
                RING(put)(column + i * part, v[i]);
        }
    }
}

static void RING(forward)(const dot_ntt_nodes *nodes, void *x, size_t width) {
    if (nodes->radix == 4)
        RING(pass)(nodes, x, width, 4, false);
    else
        RING(pass)(nodes, x, width, 2, false);
}

static void RING(inverse)(const dot_ntt_nodes *nodes, void *x, size_t width) {
    if (nodes->radix == 4)
        RING(pass)(nodes, x, width, 4, true);
    else
        RING(pass)(nodes, x, width, 2, true);
}

/* ---- Passes across the lanes: by two, by four, or by two and then by four ---- */

enum { RING(FOURS) = VEC_LANES / 4, RING(TWOS) = VEC_LANES == 2 || VEC_LANES == 8 ? VEC_LANES / 2 : 0 };

typedef struct RING(across) {
    RING(twiddles) two, four[2];
} RING(across);

NTT_INLINE RING(across) RING(across_of)(const RING(field) *f, const dot_ntt_field *field,
                                        bool inverse) {
    RING(across) t = {0};
    if (RING(TWOS) > 0)
        t.two = RING(twiddles_of)(f, field->table[NTT_ACROSS_2], 0, 2, inverse);
    NTT_UNROLL(node, RING(FOURS))
        t.four[node] = RING(twiddles_of)(f, field->table[NTT_ACROSS_4], node, 4, inverse);
    return t;
}

/* From one value for each row, whose lanes are positions, to the elements at those positions. */
NTT_INLINE void RING(rows_to_elements)(const RING(field) *f, const RING(across) *t,
                                       RING(value) x[VEC_LANES]) {
    NTT_UNROLL(i, RING(TWOS))
        RING(split2)(f, &t->two, x + i, RING(TWOS));
    NTT_UNROLL(node, RING(FOURS))
        RING(split4)(f, &t->four[node], x + 4 * node);
    RING(transpose)(x);
}

/* From elements to one value for each position, whose lanes are rows. */
NTT_INLINE void RING(elements_to_columns)(const RING(field) *f, const RING(across) *t,
                                          RING(value) x[VEC_LANES]) {
    RING(transpose)(x);
    NTT_UNROLL(node, RING(FOURS))
        RING(join4)(f, &t->four[node], x + 4 * node);
    NTT_UNROLL(i, RING(TWOS))
        RING(join2)(f, &t->two, x + i, RING(TWOS));
    RING(transpose)(x);
}

/* ---- Leaves ---- */

/* r = a * b + addend modulo x^n - c, by the schoolbook method. */
NTT_INLINE void RING(leaf)(const RING(field) *f, RING(value) *r, const RING(value) *a,
                           const RING(value) *b, const RING(value) *addend, RING(value) c,
                           size_t n) {
    enum { LONGEST = 13, SUMS_AT_ONCE = 6 };
    RING(value) left[LONGEST];
    RING(value) right[2 * LONGEST]; /* c b and then b */
    NTT_UNROLL(i, n) {
        left[i] = RING(relax)(f, RING(get)(a + i));
        right[n + i] = RING(relax)(f, RING(get)(b + i));
        right[i] = RING(mul)(f, right[n + i], c);
    }
    const size_t groups = (n + SUMS_AT_ONCE - 1) / SUMS_AT_ONCE;
    NTT_UNROLL(group, groups) {
        const size_t first = n * group / groups;
        const size_t count = n * (group + 1) / groups - first;
        RING(sum) sums[SUMS_AT_ONCE];
        NTT_UNROLL(k, count)
            sums[k] = RING(start)(addend != NULL ? RING(get)(addend + first + k) : (RING(value)){0});
        NTT_UNROLL(i, n) {
            NTT_UNROLL(k, count) {
                if (i == RING(SUM_TERMS))
                    sums[k] = RING(start)(RING(finish)(f, sums[k]));
                sums[k] = RING(mac)(sums[k], left[i], right[n + first + k - i]);
            }
        }
        NTT_UNROLL(k, count)
            RING(put)(r + first + k, RING(finish)(f, sums[k]));
    }
}

NTT_INLINE void RING(leaves)(const dot_ntt_nodes *nodes, RING(value) *r, const RING(value) *a,
                             const RING(value) *b, const RING(value) *addend, size_t n) {
    const RING(field) f = RING(open)(nodes->field);
    const uint32_t radix = nodes->radix;
    const double *table = nodes->field->table[NTT_PASS + nodes->level + radix / 4];
    const size_t end = nodes->first + nodes->count;
    size_t at = 0;
    for (size_t node = nodes->first; node < end; node++) {
        RING(value) c[4];
        const RING(value) u = RING(twiddle)(&f, table, node, radix, 4 / radix, false);
        const RING(value) iu = RING(turn)(&f, u);
        RING(put)(&c[0], u);
        RING(put)(&c[1], RING(sub)((RING(value)){0}, u));
        RING(put)(&c[2], iu);
        RING(put)(&c[3], RING(sub)((RING(value)){0}, iu));
        for (size_t i = 0; i < radix; i++, at += n)
            RING(leaf)(&f, r + at, a + at, b + at, addend != NULL ? addend + at : NULL, RING(get)(&c[i]), n);
    }
}

static void RING(multiply)(const dot_ntt_nodes *nodes, void *r, const void *a, const void *b,
                           const void *addend) {
#define LEAF_CASE(n)                             \
    case n:                                      \
        RING(leaves)(nodes, r, a, b, addend, n); \
        break;
    switch (nodes->part) {
        LEAVES(LEAF_CASE)
    default:
        assert(false);
    }
#undef LEAF_CASE
}

#undef RING
#undef LEAVES
