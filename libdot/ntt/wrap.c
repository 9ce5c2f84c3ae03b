/* B^2h - 1 = (B^h + 1) (B^h - 1). A step takes the product modulo the first factor by a transform,
 * and leaves the second to the next step, which is half as long. The last takes a whole product. */
#include "ntt/wrap.h"

#include "context.h"
#include "ntt/digits.h"
#include "sweep.h"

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

static dot_status by_whole_product(dot_ctx *ctx, dot_limb *r, size_t rn, const dot_ntt_pair *pair) {
    const size_t n = pair->a.count + pair->b.count;
    dot_limb *product = n <= rn ? r : dot_allocate(ctx, n * sizeof *r);
    if (product == NULL)
        return DOT_NO_MEMORY;
    const dot_status status =
        dot_mul(ctx, product, pair->a.limbs, pair->a.count, pair->b.limbs, pair->b.count);
    if (n <= rn) {
        dot_sweep_clear(ctx, r + n, rn - n);
        return status;
    }
    if (status == DOT_OK)
        add_around(r, rn, dot_sweep_add(ctx, r, product, rn, product + rn, n - rn));
    dot_release(ctx, product, n * sizeof *r);
    return status;
}

/* ---- Steps ---- */

/* An operand modulo B^h + 1. The difference of its halves is in [-B^h, B^h), and in two's
 * complement it would be off by one when its top bit is not its sign. */
static dot_ntt_operand minus(dot_ctx *ctx, dot_limb *r, size_t h, dot_ntt_operand x) {
    if (x.count < h)
        return x;
    const dot_limb borrow = dot_sweep_sub(ctx, r, x.limbs, h, x.limbs + h, x.count - h);
    if (borrow < r[h - 1] >> 63)
        dot_ntt_add_carry(r, h * sizeof *r, -1);
    else if (borrow == 0)
        return (dot_ntt_operand){.limbs = r, .count = h};
    return (dot_ntt_operand){.limbs = r, .count = h, .below = r[h - 1] >> 63 == 0};
}

/* An operand modulo B^h - 1. */
static dot_ntt_operand plus(dot_ctx *ctx, dot_limb *r, size_t h, dot_ntt_operand x) {
    if (x.count <= h)
        return x;
    add_around(r, h, dot_sweep_add(ctx, r, x.limbs, h, x.limbs + h, x.count - h));
    return (dot_ntt_operand){.limbs = r, .count = h};
}

/* The low half of r is P, modulo B^h - 1, and the high half with its carry is Q, modulo B^h + 1.
 * The result is P + (B^h - 1) D, for D = (P - Q) / 2 modulo B^h + 1. */
static void combine(dot_ctx *ctx, dot_limb *r, size_t h, __int128 carry) {
    dot_limb *d = r + h;
    __int128 top = -carry - dot_sweep_sub(ctx, d, r, h, d, h);
    if (d[0] % 2 == 1)
        top += 1 + dot_ntt_add_carry(d, h * sizeof *r, 1);
    dot_sweep_shift_right(ctx, d, d, h, 1, (dot_limb)top);
    top >>= 1;
    const dot_limb borrow = dot_sweep_sub(ctx, r, r, h, d, h);
    add_around(r, 2 * h, top + dot_ntt_add_carry(d, h * sizeof *r, -top - borrow));
}

typedef dot_ntt_operand folder(dot_ctx *ctx, dot_limb *r, size_t h, dot_ntt_operand x);

static size_t room_to_fold(dot_ntt_operand x, size_t h) {
    return x.count >= h ? h : 0;
}

/* `ready` is NULL, or stands for the folded pair->a. */
static dot_ntt_pair fold_pair(dot_ctx *ctx, folder *fold, dot_limb *room, size_t h,
                              const dot_ntt_pair *pair, const dot_ntt_operand *ready) {
    const dot_ntt_operand b = fold(ctx, room, h, pair->b);
    if (ready != NULL)
        return (dot_ntt_pair){*ready, b};
    if (dot_ntt_is_square(pair))
        return (dot_ntt_pair){b, b};
    return (dot_ntt_pair){fold(ctx, room + room_to_fold(pair->b, h), h, pair->a), b};
}

bool dot_ntt_has_short(const dot_ctx *ctx, const dot_ntt_pair *pair) {
    const size_t shortest = ctx->backend->ntt->factor_limbs;
    return pair->a.count < shortest || pair->b.count < shortest;
}

dot_status dot_ntt_wrap(dot_ctx *ctx, dot_ntt_plan plan, dot_limb *r, size_t rn,
                        const dot_ntt_pair *pair, const dot_ntt_kept *kept) {
    if (plan.ring == NULL || dot_ntt_has_short(ctx, pair))
        return by_whole_product(ctx, r, rn, pair);
    const size_t h = rn / 2;
    const size_t bytes =
        (1 + (kept == NULL ? room_to_fold(pair->a, h) : 0) + room_to_fold(pair->b, h)) * sizeof *r;
    dot_limb *room = dot_allocate(ctx, bytes);
    if (room == NULL)
        return DOT_NO_MEMORY;
    __int128 carry = 0;
    dot_ntt_pair folded =
        fold_pair(ctx, minus, room, h, pair,
                  kept != NULL ? &(dot_ntt_operand){.spectrum = kept->spectrum} : NULL);
    dot_status status = dot_ntt_convolve(ctx, plan, r + h, h, &carry, &folded, NULL);
    if (status == DOT_OK) {
        folded = fold_pair(ctx, plus, room, h, pair, kept != NULL ? &kept->plus : NULL);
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
    dot_ntt_kept *step = *kept = dot_ntt_kept_new(ctx, plan, room_to_fold(operand, h));
    if (step == NULL)
        return DOT_NO_MEMORY;
    dot_limb *room = (dot_limb *)((uint8_t *)step->spectrum + dot_ntt_spectrum_bytes(plan));
    const dot_ntt_operand folded = minus(ctx, room, h, operand);
    const dot_status status = dot_ntt_transform(ctx, plan, step->spectrum, &folded);
    step->plus = plus(ctx, room, h, operand);
    return status == DOT_OK ? dot_ntt_wrap_keep(ctx, next_plan(ctx, plan), &step->next, step->plus)
                            : status;
}
