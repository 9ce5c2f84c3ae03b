/* Factors, residues and digits. All of these refuse a fraction. */
#include "base/memory.h"
#include "builtin/invocation.h"
#include "builtin/topics.h"
#include "theory/factor/watch.h"
#include "theory/gcd.h"
#include "theory/modular.h"
#include "theory/residue.h"

#include <string.h>

static bool is_positive(const big *n) {
    return n->size > 0 && !n->negative;
}

/* ---- Factors ---- */

/* Factors the magnitude of n. Two limbs take too little time to be worth a watch. */
static bool find_factors(invocation *in, factoring *f, const big *n) {
    const big magnitude = big_magnitude(n);
    if (n->size <= 2)
        return factor_integer(in->ar, f, &magnitude, NULL);
    watch w;
    printer_flush_quietly(&in->rt->out); /* what came before must not wait, or be lost to Ctrl-C */
    watch_begin(in->ar, &w, f);
    const bool ok = factor_integer(in->ar, f, &magnitude, &w);
    watch_end(in->ar, &w, !ok && in->ar->fault.kind == FAULT_INTERRUPTED);
    return ok;
}

/* In obase, but in no notation that would hide a digit. */
static bool print_integer(invocation *in, const num *n) {
    return printer_number(in->ar, &in->rt->out, n, in->rt->obase, &(num_style){0});
}

static bool print_factors(invocation *in, powers *primes, bool negative) {
    const num unit = num_of_word(negative ? -1 : 1, 0);
    num prime = {0};
    bool ok = (!negative && primes->count > 0) || print_integer(in, &unit);
    for (size_t i = 0; ok && i < primes->count; i++) {
        power *const p = &primes->items[i];
        const num exponent = num_of_word((int64_t)p->exponent, 0);
        ok = ((i == 0 && !negative) || print_text(in, " * ")) &&
             num_take_big(in->ar, &prime, &p->base, 0) && print_integer(in, &prime) &&
             (p->exponent == 1 || (print_text(in, "^") && print_integer(in, &exponent)));
    }
    num_free(&prime);
    return ok && print_text(in, "\n");
}

static bool store_factors(invocation *in, powers *primes, bool negative) {
    array *const list = in->call->arguments[1].elements;
    uint64_t count = negative;
    for (size_t i = 0; i < primes->count; i++)
        count += primes->items[i].exponent;
    if (count > ARRAY_MAX_INDEX + 1)
        return fault_raise(&in->ar->fault, "n has %" PRIu64 " factors, and an array holds only %d",
                           count, ARRAY_MAX_INDEX + 1);
    value prime = {num_of_word(-1, 0)};
    size_t stored = 0;
    bool ok = !negative || array_store(in->ar, list, stored++, &prime);
    for (size_t i = 0; ok && i < primes->count; i++) {
        ok = num_take_big(in->ar, &prime.number, &primes->items[i].base, 0);
        for (uint64_t k = 0; ok && k < primes->items[i].exponent; k++)
            ok = array_store(in->ar, list, stored++, &prime);
    }
    value_free(&prime);
    return ok && give_count(in, count);
}

static bool run_factor(invocation *in) {
    const big *const n = integer_at(in, 0);
    if (n == NULL)
        return false;
    if (n->size == 0)
        return refuse_argument(in, 0, "not be zero");
    factoring f = {0};
    const bool ok =
        find_factors(in, &f, n) &&
        (in->call->count == 1 ? print_factors : store_factors)(in, &f.primes, n->negative);
    factoring_free(&f);
    return ok;
}

static bool run_totient(invocation *in) {
    const big *const n = integer_at(in, 0);
    if (n == NULL)
        return false;
    if (!is_positive(n))
        return refuse_argument(in, 0, "be positive");
    factoring f = {0};
    const bool ok = find_factors(in, &f, n) && powers_totient(in->ar, in->answer, n, &f.primes);
    factoring_free(&f);
    return give_answer(in, ok, 0);
}

/* ---- Residues ---- */

static bool run_jacobi(invocation *in) {
    const big *const a = integer_at(in, 0), *const n = a != NULL ? integer_at(in, 1) : NULL;
    if (n == NULL)
        return false;
    if (!is_positive(n) || n->limbs[0] % 2 == 0)
        return refuse_argument(in, 1, "be odd and positive");
    int32_t symbol = 0;
    const bool ok = jacobi_symbol(in->ar, &symbol, a, n);
    num_set_word(in->result, symbol, 0);
    return ok;
}

static bool run_sqrtmod(invocation *in) {
    const big *const a = integer_at(in, 0), *const p = a != NULL ? integer_at(in, 1) : NULL;
    bool prime = false, exists = false;
    return p != NULL && modular_is_prime(in->ar, &prime, p) &&
           (prime || refuse_argument(in, 1, "be prime")) &&
           residue_sqrt(in->ar, in->answer, &exists, a, p) &&
           (exists || refuse_argument(in, 0, "be a square modulo p to have a root")) &&
           give_answer(in, true, 0);
}

static bool read_congruence(invocation *in, congruence *c, size_t index) {
    big *const parts[] = {&c->value, &c->modulus};
    for (size_t k = 0; k < 2; k++) {
        const num *const given = number_at(in, 2 * index + k);
        char name[32];
        snprintf(name, sizeof name, "%c%zu", "am"[k], index + 1);
        bool integer = false;
        if (!num_is_integer(in->ar, &integer, given) || !num_integer_part(in->ar, parts[k], given))
            return false;
        if (!integer)
            return refuse_number(in->ar, name, "be an integer", given);
        if (parts[k] == &c->modulus && !is_positive(&c->modulus))
            return refuse_number(in->ar, name, "be positive", given);
    }
    return true;
}

/* For congruences that have no common solution: the first at which that becomes so. */
static bool find_conflict(arith *ar, size_t *index, congruence *spare, const congruence *all,
                          size_t count) {
    size_t solvable = 1; /* as many as this have a solution, and `count` have none */
    while (count - solvable > 1) {
        const size_t middle = (solvable + count) / 2;
        bool exists = false;
        if (!residue_intersect(ar, spare, &exists, all, middle))
            return false;
        *(exists ? &solvable : &count) = middle;
    }
    *index = solvable;
    return true;
}

/* Some two of them have no solution. The later is found first, and then put in front of the rest to
 * find the other. */
static bool refuse_congruences(arith *ar, congruence *spare, congruence *all, size_t count) {
    size_t later = 0, earlier = 0;
    if (!find_conflict(ar, &later, spare, all, count))
        return false;
    const congruence moved = all[later];
    memmove(all + 1, all, later * sizeof *all);
    all[0] = moved;
    return find_conflict(ar, &earlier, spare, all, later + 1) &&
           fault_raise(&ar->fault,
                       "there is no solution, as a%zu and a%zu differ modulo gcd(m%zu, m%zu)",
                       earlier, later + 1, earlier, later + 1);
}

static bool run_crt(invocation *in) {
    const size_t count = in->call->count / 2;
    if (in->call->count % 2 != 0)
        return fault_raise(&in->ar->fault, "the arguments come in pairs, but a%zu has no modulus",
                           count + 1);
    congruence *const all = mem_zeroed(count, sizeof *all), solution = {0};
    if (all == NULL)
        return fault_no_memory(&in->ar->fault);
    bool ok = true, exists = false;
    for (size_t i = 0; ok && i < count; i++)
        ok = read_congruence(in, &all[i], i);
    ok = ok && residue_intersect(in->ar, &solution, &exists, all, count) &&
         (exists || refuse_congruences(in->ar, &solution, all, count)) &&
         num_take_big(in->ar, in->result, &solution.value, 0);
    for (size_t i = 0; i < count; i++)
        congruence_free(&all[i]);
    congruence_free(&solution);
    mem_free(all);
    return ok;
}

/* ---- Roots and digits ---- */

static bool run_isqrt(invocation *in) {
    const big *const n = natural_at(in, 0);
    return n != NULL && give_answer(in, big_sqrt(in->ar, in->answer, n), 0);
}

static bool sum_digits(invocation *in, const big *n, uint32_t base) {
    return give_answer(in, big_digit_sum(in->ar, in->answer, n, base), 0);
}

static bool run_sumdigits(invocation *in) {
    const big *const n = natural_at(in, 0);
    if (n == NULL)
        return false;
    if (in->call->count == 1)
        return sum_digits(in, n, 10);
    const big *const base = integer_at(in, 1);
    if (base == NULL)
        return false;
    if (!is_positive(base) || base->size > 1 || base->limbs[0] < MIN_BASE ||
        base->limbs[0] > MAX_OBASE)
        return refuse_argument(in, 1, "be from 2 to maxobase()");
    return sum_digits(in, n, (uint32_t)base->limbs[0]);
}

static const builtin rows[] = {
    BUILTIN(
        "factor", "n, [p[]]", run_factor,
        "Prints the integer n as a product of primes. Given p[], it instead stores them there in "
        "rising order, with repeats, and gives their count.",
        "factor(360); factor(360, p[]); p[5]", "2^3 * 3^2 * 5\n6\n5", .is_void_with_one = true),
    BUILTIN("totient", "n", run_totient,
            "Euler's phi: how many integers from 1 to n share no factor with n.", "totient(360)",
            "96"),
    BUILTIN(
        "jacobi", "a, n", run_jacobi,
        "Jacobi's symbol, for an odd n > 0. For a prime n it is 1 if a is a square modulo n, -1 "
        "if it is not, and 0 if n divides a.",
        "jacobi(2, 7)", "1"),
    BUILTIN("sqrtmod", "a, p", run_sqrtmod,
            "The least x >= 0 with x^2 = a modulo the prime p. It is an error if there is none.",
            "sqrtmod(10, 13)", "6"),
    BUILTIN("crt", "a1, m1, ...", run_crt,
            "The Chinese remainder theorem: the least x >= 0 that is a1 modulo m1, a2 modulo m2, "
            "and so on. The moduli may share factors. It is an error if there is none.",
            "crt(2, 3, 3, 5, 2, 7)", "23"),
    BUILTIN("isqrt", "n", run_isqrt,
            "The greatest integer whose square is at most the integer n{, whatever the scale}.",
            "isqrt(99)", "9"),
    BUILTIN("sumdigits", "n, [base]", run_sumdigits,
            "The sum of the digits of the integer n >= 0, in base ten unless another is given.",
            "sumdigits(2^15)", "26"),
};

const builtin_topic topic_factoring =
    BUILTIN_TOPIC("factoring", "Factors, residues and digits", rows);
