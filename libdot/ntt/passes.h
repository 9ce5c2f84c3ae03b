/* The passes, written once for both rings and every back end. A node stands for a polynomial modulo
 * x^4q - u^4, and a pass turns its four parts into the remainders modulo x^q - u, x^q + u, x^q - iu
 * and x^q + iu. The inverse pass gives back four times the parts.
 *
 * The includer defines RING(name), to prefix a name, and under that prefix:
 *   value, field, open     an element, and the constants that stay in registers
 *   get, put               between memory and registers
 *   add, sub, mul, turn    turn multiplies by i
 *   twiddle, unmul         unmul divides by a twiddle that was fetched for it
 *   relax                  brings a value back into range
 *   transpose              of a square of VEC_LANES values
 *   LOOKS_AHEAD            whether products take so long that a pass should start them a turn early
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
    const RING(value) x1 = RING(mul)(f, RING(get)(x + step), t->u2);
    const RING(value) x0 = RING(relax)(f, RING(get)(x));
    RING(put)(x, RING(add)(x0, x1));
    RING(put)(x + step, RING(sub)(x0, x1));
}

NTT_INLINE void RING(join2)(const RING(field) *f, const RING(twiddles) *t, RING(value) *x,
                            size_t step) {
    const RING(value) x0 = RING(get)(x);
    const RING(value) x1 = RING(get)(x + step);
    RING(put)(x, RING(relax)(f, RING(add)(x0, x1)));
    RING(put)(x + step, RING(unmul)(f, RING(sub)(x0, x1), t->u2));
}

/* A butterfly of four has two products in a row. Its start ends after the first of them. */
typedef struct RING(started) {
    RING(value) sum, difference;
} RING(started);

NTT_INLINE RING(started) RING(start4)(const RING(field) *f, const RING(twiddles) *t,
                                      const RING(value) *x, size_t step, bool inverse) {
    const RING(value) x3 = RING(get)(x + 3 * step);
    if (inverse) {
        const RING(value) x2 = RING(get)(x + 2 * step);
        return (RING(started)){RING(add)(x2, x3), RING(turn)(f, RING(sub)(x3, x2))};
    }
    const RING(value) first = RING(mul)(f, RING(get)(x + step), t->u);
    const RING(value) third = RING(mul)(f, x3, t->u3);
    return (RING(started)){RING(add)(first, third), RING(sub)(first, third)};
}

NTT_INLINE void RING(split4)(const RING(field) *f, const RING(twiddles) *t, RING(value) *x,
                             size_t step, RING(started) odd) {
    const RING(value) turned = RING(turn)(f, odd.difference);
    const RING(value) x2 = RING(mul)(f, RING(get)(x + 2 * step), t->u2);
    const RING(value) x0 = RING(relax)(f, RING(get)(x));
    const RING(value) sum = RING(add)(x0, x2);
    const RING(value) difference = RING(sub)(x0, x2);
    RING(put)(x, RING(add)(sum, odd.sum));
    RING(put)(x + step, RING(sub)(sum, odd.sum));
    RING(put)(x + 2 * step, RING(add)(difference, turned));
    RING(put)(x + 3 * step, RING(sub)(difference, turned));
}

NTT_INLINE void RING(join4)(const RING(field) *f, const RING(twiddles) *t, RING(value) *x,
                            size_t step, RING(started) high) {
    const RING(value) x0 = RING(get)(x);
    const RING(value) x1 = RING(get)(x + step);
    const RING(value) difference = RING(sub)(x0, x1);
    const RING(value) sum = RING(add)(x0, x1);
    RING(put)(x, RING(relax)(f, RING(add)(sum, high.sum)));
    RING(put)(x + 2 * step, RING(unmul)(f, RING(sub)(sum, high.sum), t->u2));
    RING(put)(x + step, RING(unmul)(f, RING(add)(difference, high.difference), t->u));
    RING(put)(x + 3 * step, RING(unmul)(f, RING(sub)(difference, high.difference), t->u3));
}

NTT_INLINE void RING(end4)(const RING(field) *f, const RING(twiddles) *t, RING(value) *x,
                           size_t step, bool inverse, RING(started) started) {
    if (inverse)
        RING(join4)(f, t, x, step, started);
    else
        RING(split4)(f, t, x, step, started);
}

/* ---- Passes within the lanes ---- */

NTT_INLINE const double *RING(table)(const dot_ntt_nodes *nodes) {
    return nodes->field->table[NTT_PASS + nodes->level + nodes->radix / 4];
}

NTT_INLINE void RING(columns)(const RING(field) *f, const RING(twiddles) *t, RING(value) *x,
                              size_t part, size_t width, uint32_t radix, bool inverse) {
    const RING(value) *end = x + width;
    if (radix == 4 && RING(LOOKS_AHEAD)) {
        RING(started) next = RING(start4)(f, t, x, part, inverse);
        for (; x < end - 1; x++) {
            const RING(started) now = next;
            next = RING(start4)(f, t, x + 1, part, inverse);
            RING(end4)(f, t, x, part, inverse, now);
        }
        RING(end4)(f, t, x, part, inverse, next);
        return;
    }
    do {
        if (radix == 4)
            RING(end4)(f, t, x, part, inverse, RING(start4)(f, t, x, part, inverse));
        else if (inverse)
            RING(join2)(f, t, x, part);
        else
            RING(split2)(f, t, x, part);
    } while (++x < end);
}

NTT_INLINE void RING(pass)(const dot_ntt_nodes *nodes, RING(value) *x, size_t width, uint32_t radix,
                           bool inverse) {
    const RING(field) f = RING(open)(nodes->field);
    const double *table = RING(table)(nodes);
    const size_t part = nodes->part;
    const size_t end = nodes->first + nodes->count;
    RING(twiddles) next = RING(twiddles_of)(&f, table, nodes->first, radix, inverse);
    for (size_t node = nodes->first; node < end; node++, x += radix * part) {
        const RING(twiddles) t =
            RING(LOOKS_AHEAD) ? next : RING(twiddles_of)(&f, table, node, radix, inverse);
        if (RING(LOOKS_AHEAD) &&node + 1 < end)
            next = RING(twiddles_of)(&f, table, node + 1, radix, inverse);
        RING(columns)(&f, &t, x, part, width, radix, inverse);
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

enum {
    RING(FOURS) = VEC_LANES / 4,
    RING(TWOS) = VEC_LANES == 2 || VEC_LANES == 8 ? VEC_LANES / 2 : 0
};

typedef struct RING(across) {
    RING(twiddles) two, four[2];
} RING(across);

NTT_INLINE RING(across)
    RING(across_of)(const RING(field) *f, const dot_ntt_field *field, bool inverse) {
    RING(across) t = {0};
    if (RING(TWOS) > 0)
        t.two = RING(twiddles_of)(f, field->table[NTT_ACROSS_2], 0, 2, inverse);
    NTT_UNROLL (node, RING(FOURS))
        t.four[node] = RING(twiddles_of)(f, field->table[NTT_ACROSS_4], node, 4, inverse);
    return t;
}

/* From one value for each row, whose lanes are positions, to the elements at those positions. */
NTT_INLINE void RING(rows_to_elements)(const RING(field) *f, const RING(across) *t,
                                       RING(value) x[VEC_LANES]) {
    NTT_UNROLL (i, RING(TWOS))
        RING(split2)(f, &t->two, x + i, RING(TWOS));
    NTT_UNROLL (node, RING(FOURS))
        RING(split4)(f, &t->four[node], x + 4 * node, 1,
                     RING(start4)(f, &t->four[node], x + 4 * node, 1, false));
    RING(transpose)(x);
}

/* From elements to one value for each position, whose lanes are rows. */
NTT_INLINE void RING(elements_to_columns)(const RING(field) *f, const RING(across) *t,
                                          RING(value) x[VEC_LANES]) {
    RING(transpose)(x);
    NTT_UNROLL (node, RING(FOURS))
        RING(join4)(f, &t->four[node], x + 4 * node, 1,
                    RING(start4)(f, &t->four[node], x + 4 * node, 1, true));
    NTT_UNROLL (i, RING(TWOS))
        RING(join2)(f, &t->two, x + i, RING(TWOS));
    RING(transpose)(x);
}

/* ---- Leaves ---- */

/* Leaf i under a node of the last pass is a product modulo x^n - c[i]. */
NTT_INLINE void RING(leaf_roots)(const RING(field) *f, RING(value) c[4], const double *table,
                                 size_t node, uint32_t radix) {
    const RING(value) u = RING(twiddle)(f, table, node, radix, radix == 4 ? 1 : 2, false);
    const RING(value) iu = RING(turn)(f, u);
    RING(put)(c, u);
    RING(put)(c + 1, RING(sub)((RING(value)){0}, u));
    RING(put)(c + 2, iu);
    RING(put)(c + 3, RING(sub)((RING(value)){0}, iu));
}

#undef RING
