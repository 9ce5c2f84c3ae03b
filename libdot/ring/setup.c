#include "ring/setup.h"

#include "context.h"
#include "limbs/chain.h"

/* With s limbs for the shift, n <= s. A remainder takes an + s + 1 for the dividend, fewer for the
 * quotient, and n each for the divisor and a product. An inverse takes at most 3 s. */
size_t dot_mod_setup_limbs(size_t an, uint64_t shift) {
    return 2 * an + 4 * (size_t)(shift / 64 + 2);
}

/* ---- The remainder ---- */

typedef struct division {
    dot_ctx *ctx;
    dot_limb *product; /* as long as the whole divisor */
} division;

/* Divides u[0, dn + qn) by d, into q[0, qn) and a remainder in u[0, dn). The top bit of d is set,
 * and the top dn limbs of u are below d. A long quotient comes in two halves, and a short one is
 * estimated from as many limbs of d, which makes it at most 2 too large (Burnikel and Ziegler). */
static dot_status divide(const division *job, dot_limb *q, size_t qn, dot_limb *u,
                         const dot_limb *d, size_t dn) {
    if (qn == 1 && dn == 1) {
        *q = (dot_limb)(((unsigned __int128)u[1] << 64 | u[0]) / *d);
        u[0] -= *q * *d;
        return DOT_OK;
    }
    if (dot_cancelled(job->ctx))
        return DOT_CANCELLED;
    dot_status status = DOT_OK;
    if (qn >= dn) {
        const size_t low = qn / 2;
        status = divide(job, q + low, qn - low, u + low, d, dn);
        return status == DOT_OK ? divide(job, q, low, u, d, dn) : status;
    }
    const size_t rest = dn - qn;
    dot_limb above = 0; /* the limb above the remainder, in two's complement */
    if (limbs_below(u + dn, d + rest, qn)) {
        status = divide(job, q, qn, u + rest, d + rest, qn);
    } else {
        memset(q, 0xff, qn * sizeof *q);
        above = dot_add(job->ctx, u + rest, u + rest, qn, d + rest, qn);
    }
    if (status == DOT_OK)
        status = dot_mul(job->ctx, job->product, d, rest, q, qn);
    if (status != DOT_OK)
        return status;
    above -= dot_sub(job->ctx, u, u, dn, job->product, dn);
    for (; above != 0; above += dot_add(job->ctx, u, u, dn, d, dn))
        chain_limb(SUM_SUB, q, q, qn, 1);
    return DOT_OK;
}

dot_status dot_mod_shifted(dot_ctx *ctx, dot_limb *r, const dot_limb *a, size_t an, uint64_t shift,
                           const dot_limb *m, size_t n, dot_limb *spare) {
    if (an == 0) {
        memset(r, 0, n * sizeof *r);
        return DOT_OK;
    }
    /* Both sides move up until the divisor's top bit is set. The dividend's is not: its top limb
     * is what a shift by under 64 bits pushed out. */
    const uint32_t up = (uint32_t)__builtin_clzll(m[n - 1]);
    const size_t zeros = (size_t)((shift + up) / 64), un = zeros + an + 1;
    dot_limb *const d = spare, *const product = d + n, *const u = product + n, *const q = u + un;
    dot_mul_limb(ctx, d, m, n, (dot_limb)1 << up);
    memset(u, 0, zeros * sizeof *u);
    u[un - 1] = dot_mul_limb(ctx, u + zeros, a, an, (dot_limb)1 << (shift + up) % 64);
    const dot_status status = divide(&(division){ctx, product}, q, un - n, u, d, n);
    u[n] = 0;
    for (size_t i = 0; i < n; i++)
        r[i] = (dot_limb)(((unsigned __int128)u[i + 1] << 64 | u[i]) >> up);
    return status;
}

/* ---- The inverse ---- */

/* Newton's step: if m x + 1 = e B^k, then x + x e B^k is right to twice as many limbs. */
dot_status dot_mod_inverse(dot_ctx *ctx, dot_limb *r, size_t rn, const dot_limb *m, size_t n,
                           dot_limb *spare) {
    if (rn == 1) {
        dot_limb x = -((3 * *m) ^ 2); /* right to 5 bits */
        for (uint32_t bits = 5; bits < 64; bits *= 2)
            x += x * (*m * x + 1);
        *r = x;
        return DOT_OK;
    }
    const size_t known = (rn + 1) / 2, fresh = rn - known, mn = n < rn ? n : rn;
    dot_limb *const e = spare + known, *const step = e + rn;
    dot_status status = dot_mod_inverse(ctx, r, known, m, n, spare);
    memset(e, 0, fresh * sizeof *e);
    if (status == DOT_OK)
        status = dot_mul(ctx, spare, m, mn, r, known);
    if (status != DOT_OK)
        return status;
    chain_limb(SUM_ADD, e, e, fresh, 1); /* the limbs below are all ones */
    status = dot_mul(ctx, step, r, fresh, e, fresh);
    memcpy(r + known, step, fresh * sizeof *r);
    return status;
}
