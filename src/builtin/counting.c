#include "builtin/invocation.h"
#include "builtin/topics.h"
#include "theory/fibonacci.h"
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

static bool run_strict_factorial(invocation *in) {
    return natural_at(in, 0) != NULL && run_factorial(in);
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

/* Under -x the sequence runs backward too: F(-n) = -(-1)^n F(n). */
static bool run_fib(invocation *in) {
    const num *const index = number_at(in, 0);
    uint64_t n;
    if (!in->rt->is_exact || !num_is_negative(index))
        return count_at(in, 0, &n) &&
               give_answer(in, fibonacci(in->ar, in->answer, in->work, n), 0);
    n = index->shape == 0 ? -(uint64_t)index->low : UINT64_MAX;
    if (!fibonacci(in->ar, in->answer, in->work, n))
        return false;
    if (n % 2 == 0)
        big_negate(in->answer);
    return give_answer(in, true, 0);
}

static const builtin rows[] = {
    BUILTIN("f", "n", run_factorial, "The factorial of n.", "f(20)", "2432902008176640000",
            .run_exact = run_factorial_exactly),
    BUILTIN("factorial", "n", run_strict_factorial, "The factorial of {the integer }n{ >= 0}.",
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
