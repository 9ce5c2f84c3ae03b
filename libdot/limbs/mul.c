/* Schoolbook and Karatsuba products in portable C. */
#include "context.h"

#include <string.h>

typedef unsigned __int128 wide;

dot_limb dot_add(const dot_ctx *ctx, dot_limb *r, const dot_limb *a, size_t an, const dot_limb *b,
                 size_t bn) {
    (void)ctx;
    wide t = 0;
    for (size_t i = 0; i < an; i++, t >>= 64) {
        t += (wide)a[i] + (i < bn ? b[i] : 0);
        r[i] = (dot_limb)t;
    }
    return (dot_limb)t;
}

dot_limb dot_sub(const dot_ctx *ctx, dot_limb *r, const dot_limb *a, size_t an, const dot_limb *b,
                 size_t bn) {
    (void)ctx;
    wide t = 0;
    for (size_t i = 0; i < an; i++, t >>= 127) {
        t = (wide)a[i] - (i < bn ? b[i] : 0) - t;
        r[i] = (dot_limb)t;
    }
    return (dot_limb)t;
}

dot_limb dot_mul_limb(const dot_ctx *ctx, dot_limb *r, const dot_limb *a, size_t an, dot_limb b) {
    (void)ctx;
    wide t = 0;
    for (size_t i = 0; i < an; i++, t >>= 64) {
        t += (wide)a[i] * b;
        r[i] = (dot_limb)t;
    }
    return (dot_limb)t;
}

static void mul(dot_ctx *ctx, dot_limb *r, const dot_limb *a, size_t an, const dot_limb *b,
                size_t bn, dot_limb *s) {
    const size_t h = (an + 1) / 2;
    if (an < bn) {
        mul(ctx, r, b, bn, a, an, s);
    } else if (bn < 24) {
        r[an] = dot_mul_limb(ctx, r, a, an, b[0]);
        for (size_t j = 1; j < bn; j++) {
            wide t = 0;
            for (size_t i = 0; i < an; i++, t >>= 64) {
                t += (wide)a[i] * b[j] + r[i + j];
                r[i + j] = (dot_limb)t;
            }
            r[an + j] = (dot_limb)t;
        }
    } else if (bn <= h + 2) {
        mul(ctx, r, a, h, b, bn, s);
        mul(ctx, s, a + h, an - h, b, bn, s + an - h + bn);
        dot_add(ctx, r + h, s, an - h + bn, r + h, bn);
    } else {
        dot_limb *x = s, *y = x + h + 1, *m = y + h + 1, *rest = m + 2 * h + 2;
        x[h] = dot_add(ctx, x, a, h, a + h, an - h);
        y[h] = dot_add(ctx, y, b, h, b + h, bn - h);
        mul(ctx, m, x, h + 1, y, h + 1, rest);
        mul(ctx, r, a, h, b, h, rest);
        mul(ctx, r + 2 * h, a + h, an - h, b + h, bn - h, rest);
        dot_sub(ctx, m, m, 2 * h + 2, r, 2 * h);
        dot_sub(ctx, m, m, 2 * h + 2, r + 2 * h, an + bn - 2 * h);
        dot_add(ctx, r + h, r + h, an + bn - h, m, 2 * h + 2);
    }
}

dot_status dot_mul(dot_ctx *ctx, dot_limb *r, const dot_limb *a, size_t an, const dot_limb *b,
                   size_t bn) {
    dot_limb *scratch = dot_scratch(ctx, (5 * (an + bn) + 1024) * sizeof *r);
    if (scratch == NULL)
        return DOT_NO_MEMORY;
    mul(ctx, r, a, an, b, bn, scratch);
    return DOT_OK;
}

dot_status dot_sqr(dot_ctx *ctx, dot_limb *r, const dot_limb *a, size_t an) {
    return dot_mul(ctx, r, a, an, a, an);
}
