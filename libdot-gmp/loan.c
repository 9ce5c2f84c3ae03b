#include "libdot-gmp/loan.h"

#include "libdot-gmp/product.h"
#include "libdot/context.h"

static _Thread_local dot_gmp_loan lent;
static _Thread_local enum { UNKNOWN, WINS, LOSES } verdict;

dot_gmp_loan dot_gmp_lend(dot_gmp_loan loan) {
    const dot_gmp_loan before = lent;
    lent = loan;
    verdict = UNKNOWN;
    return before;
}

const dot_ctx *dot_gmp_engine(void) {
    if (verdict == UNKNOWN)
        verdict = lent.ctx != NULL && dot_gmp_wins(lent.ctx) ? WINS : LOSES;
    return verdict == WINS ? lent.ctx : NULL;
}

/* GMP cannot stop half way, so the quickest answer to the cancel flag is to finish the product. */
bool dot_gmp_run(const dot_gmp_product *p) {
    if (dot_gmp_engine() == NULL)
        return false;
    const volatile sig_atomic_t *const cancel = lent.ctx->cancel;
    dot_ctx_set_cancel(lent.ctx, NULL);
    const bool ok = dot_gmp_multiply(lent.ctx, lent.allocator, p);
    dot_ctx_set_cancel(lent.ctx, cancel);
    if (!ok)
        dot_ctx_trim(lent.ctx);
    return ok;
}
