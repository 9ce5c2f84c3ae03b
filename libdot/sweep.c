/* A number is halved until the pieces are short. What a half needs from its neighbour, a carry or
 * the limb at its edge, is applied after they have ended or read before they start. */
#include "sweep.h"

#include "threads.h"

#include <string.h>

static bool is_one_piece(const dot_ctx *ctx, size_t n) {
    return n <= DOT_SWEEP_PIECE_LIMBS || dot_ctx_threads(ctx) == 1;
}

/* About half, and whole cache lines. */
static size_t low_half(size_t n) {
    return n / 16 * 8;
}

typedef struct carrying {
    dot_sweep_kind kind;
    dot_limb *r;
    const dot_limb *a, *b;
    size_t an, bn;
    dot_limb carry;
} carrying;

static dot_limb sum(const dot_ctx *ctx, const carrying *c) {
    return (c->kind == DOT_SWEEP_SUB ? dot_sub : dot_add)(ctx, c->r, c->a, c->an, c->b, c->bn);
}

static void sweep_with_carry(dot_ctx *ctx, void *argument) {
    carrying *whole = argument;
    const bool is_product = whole->kind == DOT_SWEEP_MUL_LIMB;
    if (is_one_piece(ctx, whole->an)) {
        whole->carry = is_product ? dot_mul_limb(ctx, whole->r, whole->a, whole->an, *whole->b)
                                  : sum(ctx, whole);
        return;
    }
    carrying low = *whole, high = *whole;
    low.an = low_half(whole->an);
    high.an -= low.an;
    high.r += low.an;
    high.a += low.an;
    if (!is_product) {
        low.bn = whole->bn < low.an ? whole->bn : low.an;
        high.bn -= low.bn;
        high.b += low.bn;
    }
    dot_fork(ctx, sweep_with_carry, &low, &high);
    const carrying ripple = {whole->kind, high.r, high.r, &low.carry, high.an, 1, 0};
    whole->carry = high.carry + sum(ctx, &ripple);
}

/* NOLINTNEXTLINE(readability-non-const-parameter): r is written through the task */
dot_limb dot_sweep_with_carry(dot_ctx *ctx, dot_sweep_kind kind, dot_limb *r, const dot_limb *a,
                              size_t an, const dot_limb *b, size_t bn) {
    carrying whole = {kind, r, a, b, an, bn, 0};
    /* In place, a short term touches few limbs, unless its carry runs on. */
    if (kind != DOT_SWEEP_MUL_LIMB && r == a && bn < DOT_SWEEP_LIMBS)
        return sum(ctx, &whole);
    sweep_with_carry(ctx, &whole);
    return whole.carry;
}

typedef struct shifting {
    dot_limb *r;
    const dot_limb *a;
    size_t n;
    uint32_t bits;
    dot_limb top;
} shifting;

static void shift_piece(const shifting *s) {
    typedef dot_limb two __attribute__((vector_size(16), aligned(8), may_alias));
    dot_limb *const r = s->r;
    const dot_limb *const a = s->a;
    const size_t n = s->n;
    const dot_limb down = s->bits, up = 64 - down;
    if (down == 0) {
        memmove(r, a, n * sizeof *r);
        return;
    }
    size_t i = 0;
#pragma GCC unroll 2
    for (; i + 2 < n; i += 2)
        *(two *)(r + i) = *(const two *)(a + i) >> down | *(const two *)(a + i + 1) << up;
    for (; i < n; i++)
        r[i] = a[i] >> down | (i + 1 < n ? a[i + 1] : s->top) << up;
}

static void sweep_shift(dot_ctx *ctx, void *argument) {
    const shifting *s = argument;
    if (is_one_piece(ctx, s->n)) {
        shift_piece(s);
        return;
    }
    const size_t h = low_half(s->n);
    dot_fork(ctx, sweep_shift, &(shifting){s->r, s->a, h, s->bits, s->a[h]},
             &(shifting){s->r + h, s->a + h, s->n - h, s->bits, s->top});
}

/* NOLINTNEXTLINE(readability-non-const-parameter): r is written through the task */
void dot_sweep_shift_right(dot_ctx *ctx, dot_limb *r, const dot_limb *a, size_t n, uint32_t bits,
                           dot_limb top) {
    shifting whole = {r, a, n, bits, top};
    if (dot_sweep_is_shared(ctx, n))
        sweep_shift(ctx, &whole);
    else
        shift_piece(&whole);
}

static void clear_range(dot_ctx *ctx, void *limbs, size_t begin, size_t end) {
    (void)ctx;
    memset((dot_limb *)limbs + begin, 0, (end - begin) * sizeof(dot_limb));
}

void dot_sweep_clear(dot_ctx *ctx, dot_limb *r, size_t n) {
    dot_spread(ctx, clear_range, r, n, dot_sweep_is_shared(ctx, n) ? DOT_SWEEP_PIECE_LIMBS : n);
}
