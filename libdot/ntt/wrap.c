/* B^2h - 1 = (B^h + 1) (B^h - 1). A step takes the sum modulo the first factor by a transform, and
 * leaves the second to the next step, which is half as long. The last takes whole products. */
#include "ntt/wrap.h"

#include "context.h"
#include "ntt/digits.h"

#include <string.h>

enum { HEADER_BYTES = 64 };

_Static_assert(sizeof(dot_ntt_kept) <= HEADER_BYTES, "a spectrum follows, aligned");

dot_ntt_plan dot_ntt_wrap_plan(const dot_ntt_kernels *kernels, size_t rn) {
    if (rn < kernels->wrap_limbs)
        return (dot_ntt_plan){0};
    return dot_ntt_choose(kernels, rn / 2 + rn % 2, NTT_WRAPPED);
}

static dot_ntt_plan next_plan(const dot_ctx *ctx, dot_ntt_plan plan) {
    if (dot_ntt_limbs(plan) < ctx->backend->ntt->wrap_limbs ||
        dot_ntt_safe_bits(plan.ring, plan.leaf, plan.levels - 1, NTT_WRAPPED) < plan.digit_bits)
        return (dot_ntt_plan){0};
    plan.levels--;
    return plan;
}

static void add_around(dot_limb *r, size_t rn, __int128 carry) {
    while (carry != 0)
        carry = dot_ntt_add_carry(r, rn * sizeof *r, carry);
}

/* ---- Whole products ---- */

/* The first product sets r, and a later one adds to it. */
static dot_status add_product(dot_ctx *ctx, dot_limb *r, size_t rn, const dot_ntt_operand *pair,
                              bool first) {
    const size_t n = pair[0].count + pair[1].count;
    const bool in_place = first && n <= rn;
    dot_limb *product = in_place ? r : dot_allocate(ctx, n * sizeof *r);
    if (product == NULL)
        return DOT_NO_MEMORY;
    const dot_status status =
        dot_mul(ctx, product, pair[0].limbs, pair[0].count, pair[1].limbs, pair[1].count);
    if (in_place) {
        memset(r + n, 0, (rn - n) * sizeof *r);
        return status;
    }
    if (status == DOT_OK) {
        const size_t low = n < rn ? n : rn;
        const dot_limb carry = first ? 0 : dot_add(ctx, r, r, rn, product, low);
        add_around(r, rn, carry + dot_add(ctx, r, first ? product : r, rn, product + low, n - low));
    }
    dot_release(ctx, product, n * sizeof *r);
    return status;
}

static dot_status by_whole_products(dot_ctx *ctx, dot_limb *r, size_t rn, const dot_ntt_sum *sum) {
    dot_status status = DOT_OK;
    for (size_t i = 0; status == DOT_OK && i < sum->terms; i++)
        status = add_product(ctx, r, rn, &sum->operands[2 * i], i == 0);
    return status;
}

/* ---- Steps ---- */

/* An operand modulo B^h + 1. The difference of its halves is in [-B^h, B^h), and in two's
 * complement it would be off by one when its top bit is not its sign. */
static dot_ntt_operand minus(const dot_ctx *ctx, dot_limb *r, size_t h, dot_ntt_operand x) {
    if (x.count < h)
        return x;
    const dot_limb borrow = dot_sub(ctx, r, x.limbs, h, x.limbs + h, x.count - h);
    if (borrow < r[h - 1] >> 63)
        dot_ntt_add_carry(r, h * sizeof *r, -1);
    else if (borrow == 0)
        return (dot_ntt_operand){.limbs = r, .count = h};
    return (dot_ntt_operand){.limbs = r, .count = h, .below = r[h - 1] >> 63 == 0};
}

/* An operand modulo B^h - 1. */
static dot_ntt_operand plus(const dot_ctx *ctx, dot_limb *r, size_t h, dot_ntt_operand x) {
    if (x.count <= h)
        return x;
    add_around(r, h, dot_add(ctx, r, x.limbs, h, x.limbs + h, x.count - h));
    return (dot_ntt_operand){.limbs = r, .count = h};
}

static void halve(dot_limb *r, size_t n, dot_limb top) {
    typedef dot_limb two __attribute__((vector_size(16), aligned(8), may_alias));
    size_t i = 0;
#pragma GCC unroll 2
    for (; i + 2 < n; i += 2)
        *(two *)(r + i) = *(const two *)(r + i) >> 1 | *(const two *)(r + i + 1) << 63;
    for (; i < n; i++)
        r[i] = r[i] >> 1 | (i + 1 < n ? r[i + 1] : top) << 63;
}

/* The low half of r is P, modulo B^h - 1, and the high half with its carry is Q, modulo B^h + 1.
 * The result is P + (B^h - 1) D, for D = (P - Q) / 2 modulo B^h + 1. */
static void combine(const dot_ctx *ctx, dot_limb *r, size_t h, __int128 carry) {
    dot_limb *d = r + h;
    __int128 top = -carry - dot_sub(ctx, d, r, h, d, h);
    if (d[0] % 2 == 1)
        top += 1 + dot_ntt_add_carry(d, h * sizeof *r, 1);
    halve(d, h, (dot_limb)top);
    top >>= 1;
    const dot_limb borrow = dot_sub(ctx, r, r, h, d, h);
    add_around(r, 2 * h, top + dot_ntt_add_carry(d, h * sizeof *r, -top - borrow));
}

typedef dot_ntt_operand folder(const dot_ctx *ctx, dot_limb *r, size_t h, dot_ntt_operand x);

/* Folds the operands from `first` on, taking h limbs of room for each that has as many. */
static dot_ntt_sum fold_sum(const dot_ctx *ctx, folder *fold, dot_limb *room, size_t h,
                            const dot_ntt_sum *sum, size_t first) {
    dot_ntt_sum folded = *sum;
    for (size_t i = first; i < 2 * sum->terms; i++) {
        const bool repeats = i > first && dot_ntt_repeats(sum, i);
        folded.operands[i] =
            repeats ? folded.operands[i - 1] : fold(ctx, room, h, sum->operands[i]);
        room += sum->operands[i].count >= h ? h : 0;
    }
    return folded;
}

bool dot_ntt_has_short(const dot_ctx *ctx, const dot_ntt_sum *sum) {
    for (size_t i = 0; i < 2 * sum->terms; i++)
        if (sum->operands[i].count < ctx->backend->ntt->factor_limbs)
            return true;
    return false;
}

dot_status dot_ntt_wrap(dot_ctx *ctx, dot_ntt_plan plan, dot_limb *r, size_t rn,
                        const dot_ntt_sum *sum, const dot_ntt_kept *kept) {
    if (plan.ring == NULL || dot_ntt_has_short(ctx, sum))
        return by_whole_products(ctx, r, rn, sum);
    const size_t h = rn / 2;
    size_t bytes = sizeof *r;
    for (size_t i = kept != NULL; i < 2 * sum->terms; i++)
        bytes += sum->operands[i].count >= h ? h * sizeof *r : 0;
    dot_limb *room = dot_allocate(ctx, bytes);
    if (room == NULL)
        return DOT_NO_MEMORY;
    __int128 carry = 0;
    dot_ntt_sum folded = fold_sum(ctx, minus, room, h, sum, kept != NULL);
    if (kept != NULL)
        folded.operands[0].spectrum = kept->spectrum;
    dot_status status = dot_ntt_convolve(ctx, plan, r + h, h, &carry, &folded, NULL);
    if (status == DOT_OK) {
        folded = fold_sum(ctx, plus, room, h, sum, kept != NULL);
        if (kept != NULL)
            folded.operands[0] = kept->plus;
        status = dot_ntt_wrap(ctx, next_plan(ctx, plan), r, h, &folded,
                              kept != NULL ? kept->next : NULL);
    }
    dot_release(ctx, room, bytes);
    if (status == DOT_OK)
        combine(ctx, r, h, carry);
    return status;
}

/* ---- Kept operands ---- */

dot_ntt_kept *dot_ntt_kept_new(const dot_ctx *ctx, dot_ntt_plan plan, size_t limbs) {
    const size_t bytes = HEADER_BYTES + dot_ntt_spectrum_bytes(plan) + limbs * sizeof(dot_limb);
    dot_ntt_kept *kept = dot_allocate(ctx, bytes);
    if (kept != NULL)
        *kept = (dot_ntt_kept){.spectrum = (uint8_t *)kept + HEADER_BYTES, .bytes = bytes};
    return kept;
}

void dot_ntt_kept_free(const dot_ctx *ctx, dot_ntt_kept *kept) {
    if (kept != NULL) {
        dot_ntt_kept_free(ctx, kept->next);
        dot_release(ctx, kept, kept->bytes);
    }
}

dot_status dot_ntt_wrap_keep(dot_ctx *ctx, dot_ntt_plan plan, dot_ntt_kept **kept,
                             dot_ntt_operand operand) {
    if (plan.ring == NULL)
        return DOT_OK;
    const size_t h = dot_ntt_limbs(plan);
    dot_ntt_kept *step = *kept = dot_ntt_kept_new(ctx, plan, operand.count >= h ? h : 0);
    if (step == NULL)
        return DOT_NO_MEMORY;
    dot_limb *room = (dot_limb *)((uint8_t *)step->spectrum + dot_ntt_spectrum_bytes(plan));
    const dot_ntt_operand folded = minus(ctx, room, h, operand);
    const dot_status status = dot_ntt_transform(ctx, plan, step->spectrum, &folded);
    step->plus = plus(ctx, room, h, operand);
    return status == DOT_OK ? dot_ntt_wrap_keep(ctx, next_plan(ctx, plan), &step->next, step->plus)
                            : status;
}
