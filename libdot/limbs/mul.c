/* dot_mul, dot_sqr and dot_mul_limb: the choice of method for each shape of product. */
#include "limbs/product.h"
#include "ntt/ntt.h"

#include <assert.h>

/* Columns have a cost for each call, which enough limb products outweigh, and one for each limb of
 * the result, which a shorter operand of half the threshold outweighs. */
static bool by_columns(size_t an, size_t bn, size_t threshold) {
    return 2 * bn >= threshold && an * bn >= threshold * threshold;
}

/* The transform's cost follows the sum of the lengths; the other methods', nearly the product. */
static bool by_transform(size_t an, size_t bn, const dot_thresholds *from) {
    const size_t threshold = from->transform;
    return bn >= threshold ||
           (bn >= from->karatsuba && 4 * bn >= threshold && an * bn >= threshold * threshold);
}

/* Pieces are as long as a column kernel takes, or as b for Karatsuba, and leave no short end. */
static size_t next_piece(const dot_ctx *ctx, size_t left, size_t bn) {
    if (bn >= ctx->backend->limbs->mul_from.karatsuba)
        return 2 * left <= 3 * bn ? left : bn;
    if (left >= 2 * DOT_COLUMNS_LONGEST)
        return DOT_COLUMNS_LONGEST;
    return left <= DOT_COLUMNS_LONGEST ? left : left / 2;
}

/* Multiplies b by one piece of a after another. Each product lands in place, and the top of the one
 * before, which it covers, is added back. */
static dot_status by_pieces(const dot_ctx *ctx, dot_limb *r, const dot_limb *a, size_t an,
                            const dot_limb *b, size_t bn, dot_limb *scratch, bool cancellable) {
    dot_limb *const covered = take_scratch(&scratch, bn);
    for (size_t done = 0, n; done < an; done += n) {
        if (cancellable && dot_cancelled(ctx))
            return DOT_CANCELLED;
        n = next_piece(ctx, an - done, bn);
        if (done > 0)
            memcpy(covered, r + done, bn * sizeof *r);
        if (n >= bn)
            dot_product(ctx, r + done, a + done, n, b, bn, scratch);
        else
            dot_product(ctx, r + done, b, bn, a + done, n, scratch);
        if (done > 0)
            dot_add(ctx, r + done, r + done, n + bn, covered, bn);
    }
    return DOT_OK;
}

static dot_sqr_kernel *square_by_rows(const dot_backend *backend, size_t n) {
    return backend->rows->sqr[n <= DOT_SHORT_SQUARES ? n - 1 : DOT_SHORT_SQUARES];
}

/* Returns false, having done nothing, if the operands are too long. */
KERNEL_PART bool schoolbook(const dot_backend *backend, dot_limb *r, const dot_limb *a, size_t an,
                            const dot_limb *b, size_t bn) {
    const dot_limb_kernels *limbs = backend->limbs;
    if (is_square(a, an, b, bn)) {
        if (an >= limbs->sqr_from.karatsuba)
            return false;
        (an >= limbs->sqr_from.columns ? limbs->sqr : square_by_rows(backend, an))(r, a, an);
    } else {
        if (bn >= limbs->mul_from.karatsuba || an > DOT_COLUMNS_LONGEST)
            return false;
        const bool columns = by_columns(an, bn, limbs->mul_from.columns);
        (columns ? limbs->mul : backend->rows->mul)(r, a, an, b, bn);
    }
    return true;
}

static const dot_thresholds *thresholds(const dot_ctx *ctx, bool square) {
    return square ? &ctx->backend->limbs->sqr_from : &ctx->backend->limbs->mul_from;
}

static dot_status split(const dot_ctx *ctx, dot_limb *r, const dot_limb *a, size_t an,
                        const dot_limb *b, size_t bn, dot_limb *scratch, bool cancellable) {
    const dot_thresholds *from = thresholds(ctx, is_square(a, an, b, bn));
    if (bn < from->karatsuba || bn <= (an + 1) / 2)
        return by_pieces(ctx, r, a, an, b, bn, scratch, cancellable);
    const bool in_three = bn >= from->toom3 && bn > 2 * ((an + 2) / 3);
    (in_three ? dot_toom3 : dot_karatsuba)(ctx, r, a, an, b, bn, scratch);
    return DOT_OK;
}

void dot_product(const dot_ctx *ctx, dot_limb *r, const dot_limb *a, size_t an, const dot_limb *b,
                 size_t bn, dot_limb *scratch) {
    assert(an >= bn && bn >= 1);
    if (!schoolbook(ctx->backend, r, a, an, b, bn))
        split(ctx, r, a, an, b, bn, scratch, false);
}

/* With a longer operand of n limbs, Toom takes at most 4n + 83 limbs and leaves n / 3 + 2 to the
 * next level, and Karatsuba takes n + 8 and leaves (n + 1) / 2: 6n in all, and under 100 a level.
 * Pieces take bn + 7 and leave 1.5 bn, and the other two start only with n < 2 bn. */
static size_t scratch_limbs(size_t bn) {
    const size_t levels = 66 - (size_t)__builtin_clzll(bn);
    return 12 * bn + 100 * levels;
}

static __attribute__((noinline)) dot_status long_product(dot_ctx *ctx, dot_limb *r,
                                                         const dot_limb *a, size_t an,
                                                         const dot_limb *b, size_t bn) {
    if (schoolbook(ctx->backend, r, a, an, b, bn))
        return DOT_OK;
    if (by_transform(an, bn, thresholds(ctx, is_square(a, an, b, bn))))
        return dot_ntt_mul(ctx, r, a, an, b, bn);
    dot_limb *scratch = dot_scratch(ctx, scratch_limbs(bn) * sizeof *r);
    return scratch != NULL ? split(ctx, r, a, an, b, bn, scratch, true) : DOT_NO_MEMORY;
}

static dot_limb times_limb(dot_limb *low, dot_limb a, dot_limb b) {
    const unsigned __int128 product = (unsigned __int128)a * b;
    *low = (dot_limb)product;
    return (dot_limb)(product >> 64);
}

/* Reaching a back end would take as long as this does. Out of line, it costs the other lengths
 * no saved registers. */
static __attribute__((noinline)) void two_by_two(dot_limb *r, const dot_limb *a,
                                                 const dot_limb *b) {
    const dot_limb a0 = a[0], a1 = a[1], b0 = b[0], b1 = b[1];
    const dot_limb carry = times_limb(r, a0, b0);
    const unsigned __int128 first = (unsigned __int128)a1 * b0 + carry;
    const unsigned __int128 second = (unsigned __int128)a0 * b1 + (dot_limb)first;
    const unsigned __int128 top =
        (unsigned __int128)a1 * b1 + (dot_limb)(first >> 64) + (dot_limb)(second >> 64);
    r[1] = (dot_limb)second;
    r[2] = (dot_limb)top;
    r[3] = (dot_limb)(top >> 64);
}

KERNEL_PART dot_status product(dot_ctx *ctx, dot_limb *r, const dot_limb *a, size_t an,
                               const dot_limb *b, size_t bn) {
    if (__builtin_expect(bn == 0, 0))
        return DOT_INVALID;
    if (an >= DOT_LEAST_COLUMNS)
        return long_product(ctx, r, a, an, b, bn);
    if (an == 1)
        r[1] = times_limb(r, *a, *b);
    else if (is_square(a, an, b, bn))
        square_by_rows(ctx->backend, an)(r, a, an);
    else if (an == 2 && bn == 2)
        two_by_two(r, a, b);
    else
        ctx->backend->rows->mul(r, a, an, b, bn);
    return DOT_OK;
}

dot_status dot_mul(dot_ctx *ctx, dot_limb *r, const dot_limb *a, size_t an, const dot_limb *b,
                   size_t bn) {
    return an >= bn ? product(ctx, r, a, an, b, bn) : product(ctx, r, b, bn, a, an);
}

dot_status dot_sqr(dot_ctx *ctx, dot_limb *r, const dot_limb *a, size_t an) {
    return product(ctx, r, a, an, a, an);
}

dot_limb dot_mul_limb(const dot_ctx *ctx, dot_limb *r, const dot_limb *a, size_t an, dot_limb b) {
    assert(an >= 1);
    return an == 1 ? times_limb(r, *a, b) : ctx->backend->rows->mul_limb(r, a, an, b);
}
