#include "builtin/invocation.h"
#include "builtin/topics.h"
#include "theory/product.h"

enum { ORDERED, UNORDERED };

/* A count beyond one limb is too large for any memory, and so is the greatest one within it. */
static uint64_t saturated(const big *count) {
    return count->size > 1 ? UINT64_MAX : count->size > 0 ? count->limbs[0] : 0;
}

static bool run_factorial(invocation *in) {
    const big *const n = magnitude_at(in, 0);
    return n != NULL && give_answer(in, product_falling(in->ar, in->answer, n, saturated(n)), 0);
}

static bool run_factorial_exactly(invocation *in) {
    return give_unary(in, exact_factorial);
}

static bool check_natural(invocation *in, size_t index) {
    const big *const n = integer_at(in, index);
    return n != NULL && (!n->negative || refuse_argument(in, index, "not be negative"));
}

static bool run_strict_factorial(invocation *in) {
    return check_natural(in, 0) && run_factorial(in);
}

/* For 0 <= k <= n. Leaves it in in->answer. */
static bool choose(invocation *in, const big *n, const big *k) {
    big *const rest = in->scratch;
    return big_sub(in->ar, rest, n, k) &&
           product_binomial(in->ar, in->answer, n, saturated(big_compare(rest, k) < 0 ? rest : k));
}

/* The coefficient of x^k in (1 + x)^n. For n < 0 that is (-1)^k times that of k - n - 1. */
static bool run_binomial(invocation *in) {
    const big *const n = integer_at(in, 0), *const k = n != NULL ? integer_at(in, 1) : NULL;
    if (k == NULL)
        return false;
    if (k->negative || (!n->negative && big_compare(k, n) > 0))
        return give_count(in, 0);
    if (!n->negative)
        return give_answer(in, choose(in, n, k), 0);
    big *const top = &in->work[0];
    if (!big_sub(in->ar, top, k, n) || !big_sub_limb(in->ar, top, top, 1) || !choose(in, top, k))
        return false;
    if (big_limb(k, 0) % 2 == 1)
        big_negate(in->answer);
    return give_answer(in, true, 0);
}

static bool run_choices(invocation *in) {
    if (in->rt->is_exact && in->variant == UNORDERED)
        return run_binomial(in);
    const big *const n = magnitude_at(in, 0), *const k = magnitude_at(in, 1);
    if (n == NULL || k == NULL)
        return false;
    if (big_compare(k, n) > 0)
        return give_count(in, 0);
    if (in->variant == ORDERED)
        return give_answer(in, product_falling(in->ar, in->answer, n, saturated(k)), 0);
    return give_answer(in, choose(in, n, k), 0);
}

/* Adds 2 (-1)^k. */
static bool add_alternating(arith *ar, big *r, uint64_t k) {
    return (k % 2 == 0 ? big_add_limb : big_sub_limb)(ar, r, r, 2);
}

/* From f = F(k) and before = F(k - 1) to the same for n, which is 2k or 2k + 1, by
 *   F(2k - 1) = F(k)^2 + F(k - 1)^2,   F(2k + 1) = 4 F(k)^2 - F(k - 1)^2 + 2 (-1)^k. */
static bool double_pair(arith *ar, big *f, big *before, big *work, uint64_t n) {
    return big_mul(ar, work, f, f) && big_mul(ar, before, before, before) &&
           big_shift_left(ar, f, work, 2) && big_sub(ar, f, f, before) &&
           add_alternating(ar, f, n / 2) && big_add(ar, before, before, work) &&
           big_sub(ar, n % 2 == 0 ? f : before, f, before);
}

/* The same for f alone, with one product:
 *   F(2k) = F(k) (F(k) + 2 F(k - 1)),   F(2k + 1) = 4 F(k)^2 - F(k - 1)^2 + 2 (-1)^k. */
static bool double_last(arith *ar, big *f, big *before, big *work, uint64_t n) {
    if (n % 2 == 0)
        return big_shift_left(ar, work, before, 1) && big_add(ar, work, work, f) &&
               big_mul(ar, f, f, work);
    return big_shift_left(ar, f, f, 1) && big_add(ar, work, f, before) &&
           big_sub(ar, f, f, before) && big_mul(ar, f, f, work) && add_alternating(ar, f, n / 2);
}

/* Leaves F(n) in in->answer. */
static bool fibonacci(invocation *in, uint64_t n) {
    /* F(n) has 0.695 n bits, and its last product needs about six times its own memory. */
    static const double PEAK_BYTES_A_TERM = 0.52;
    if (!fault_unless_fits(&in->ar->fault, (double)n * PEAK_BYTES_A_TERM, "the result"))
        return false;
    big *const f = in->answer, *const before = in->scratch, *const work = &in->work[0];
    bool ok = big_set_limb(in->ar, f, 0) && big_set_limb(in->ar, before, 1);
    for (int32_t bit = 63 - __builtin_clzll(n | 1); ok && bit > 0; bit--)
        ok = double_pair(in->ar, f, before, work, n >> bit);
    return ok && double_last(in->ar, f, before, work, n);
}

/* Under -x the sequence runs backward too: F(-n) = -(-1)^n F(n). */
static bool run_fib(invocation *in) {
    const num *const index = number_at(in, 0);
    uint64_t n;
    if (!in->rt->is_exact || !num_is_negative(index))
        return count_at(in, 0, &n) && give_answer(in, fibonacci(in, n), 0);
    n = index->shape == 0 ? -(uint64_t)index->low : UINT64_MAX;
    if (!fibonacci(in, n))
        return false;
    if (n % 2 == 0)
        big_negate(in->answer);
    return give_answer(in, true, 0);
}

static const builtin rows[] = {
    BUILTIN("f", "n", run_factorial, "The factorial of n.", "f(20)", "2432902008176640000",
            .run_exact = run_factorial_exactly),
    BUILTIN("factorial", "n", run_strict_factorial, "The factorial of the integer n >= 0.",
            "factorial(5)", "120", .run_exact = run_factorial_exactly),
    BUILTIN("binomial", "n, k", run_binomial,
            "The binomial coefficient, for integers of either sign: 0 if k is negative.",
            "binomial(10, 3)", "120"),
    BUILTIN("fib", "n", run_fib, "Fibonacci number n, where fib(0) is 0 and fib(1) is 1.",
            "fib(10)", "55"),
    BUILTIN("perm", "n, k", run_choices, "The ways to choose k things from n, in order.",
            "perm(5, 2)", "20", .variant = ORDERED),
    BUILTIN("comb", "n, k", run_choices,
            "The ways to choose k things from n, in any order: the binomial coefficient.",
            "comb(52, 5)", "2598960", .variant = UNORDERED),
};

const builtin_topic topic_counting =
    BUILTIN_TOPIC("counting", "Factorials, choices and Fibonacci numbers", rows);
