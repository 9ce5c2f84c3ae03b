/* Divisors, modular arithmetic and primes. */
#include "builtin/invocation.h"
#include "builtin/modexp.h"
#include "builtin/topics.h"
#include "theory/gcd.h"
#include "theory/modular.h"

/* ---- Divisors ---- */

/* The magnitudes of the integer parts. A sign makes no difference to a divisor or a multiple. */
static bool read_pair(invocation *in, big *a, big *b) {
    const big *const first = truncated_at(in, 0);
    const big *const second = first != NULL ? truncated_at(in, 1) : NULL;
    if (second == NULL)
        return false;
    *a = big_magnitude(first);
    *b = big_magnitude(second);
    return true;
}

/* As in Howard's bc, gcd(a, 0) is a just as it was given, but not under -x. */
static bool run_gcd(invocation *in) {
    big a, b;
    const num *const first = number_at(in, 0);
    if (!in->rt->is_exact && num_is_zero(number_at(in, 1))) {
        bool integer = false;
        if (!num_is_integer(in->ar, &integer, first))
            return false;
        if (!integer || num_is_negative(first))
            runtime_warn(in->rt, "gcd(a, 0) gives a unchanged, with its %s",
                         integer ? "sign" : "fraction");
        return num_copy(in->ar, in->result, first);
    }
    return read_pair(in, &a, &b) && give_answer(in, gcd_of(in->ar, in->answer, &a, &b), 0);
}

static bool run_lcm(invocation *in) {
    big a, b;
    if (!read_pair(in, &a, &b))
        return false;
    if (b.size == 0)
        return give_count(in, 0);
    return give_answer(in,
                       gcd_of(in->ar, in->scratch, &a, &b) &&
                           big_divide(in->ar, in->answer, NULL, &b, in->scratch) &&
                           big_mul(in->ar, in->answer, in->answer, &a),
                       0);
}

static bool run_xgcd(invocation *in) {
    const big *const a = integer_at(in, 0), *const b = a != NULL ? integer_at(in, 1) : NULL;
    if (b == NULL || !gcd_extended(in->ar, in->answer, &in->work[0], &in->work[1], a, b))
        return false;
    value weight = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < 2; i++)
        ok = num_take_big(in->ar, &weight.number, &in->work[i], 0) &&
             array_store(in->ar, in->call->arguments[2].elements, i, &weight);
    value_free(&weight);
    return give_answer(in, ok, 0);
}

/* ---- Inverses and primes ---- */

static bool run_modinv(invocation *in) {
    const big *const a = integer_at(in, 0), *const m = a != NULL ? integer_at(in, 1) : NULL;
    if (m == NULL)
        return false;
    if (m->size == 0)
        return refuse_argument(in, 1, "not be zero");
    const big modulus = big_magnitude(m);
    bool exists;
    return modular_inverse(in->ar, in->answer, &exists, a, &modulus) &&
           (exists || refuse_argument(in, 0, "share no factor with m to have an inverse")) &&
           give_answer(in, true, 0);
}

static bool run_isprime(invocation *in) {
    const big *const n = integer_at(in, 0);
    bool prime;
    return n != NULL && modular_is_prime(in->ar, &prime, n) && give_count(in, prime);
}

static bool run_nextprime(invocation *in) {
    integer_part *const n = &in->integers[0];
    return value_to_places(in->rt, &n->cut, value_at(in, 0), 0, NUM_FLOOR) &&
           give_answer(
               in, modular_next_prime(in->ar, in->answer, num_coefficient(&n->view, &n->cut)), 0);
}

static bool run_prevprime(invocation *in) {
    integer_part *const part = &in->integers[0];
    if (!value_to_places(in->rt, &part->cut, value_at(in, 0), 0, NUM_CEILING))
        return false;
    const big *const n = num_coefficient(&part->view, &part->cut);
    if (n->negative || (n->size <= 1 && big_limb(n, 0) <= 2))
        return fault_raise(&in->ar->fault, "n must be above 2 to have a prime below it");
    return give_answer(in, modular_previous_prime(in->ar, in->answer, n), 0);
}

static const builtin rows[] = {
    BUILTIN("gcd", "a, b", run_gcd,
            "The greatest common divisor of {the integer parts of }a and b.", "gcd(12, 18)", "6"),
    BUILTIN("lcm", "a, b", run_lcm, "The least common multiple of {the integer parts of }a and b.",
            "lcm(4, 6)", "12"),
    BUILTIN("xgcd", "a, b, r[]", run_xgcd,
            "The greatest common divisor g of the integers a and b. It also stores integers with "
            "a * r[0] + b * r[1] = g.",
            "xgcd(240, 46, r[]); r[0]; r[1]", "2\n-9\n47"),
    BUILTIN(
        "modexp", "b, e, m", run_modexp,
        "b^e modulo m, for integers of any size.{ It has the sign of b^e.} A negative e takes a "
        "power of the inverse of b.",
        "modexp(3, 10^20, 10^9 + 7)", "139421235"),
    BUILTIN("modexp_each", "b[], e[], m[], r[], n", run_modexp_each,
            "Stores modexp(b[i], e[i], m[i]) in r[i] for each i below n, and gives n. It takes "
            "several powers at once on the vector unit.",
            "b[0] = 2; e[0] = 10; m[0] = 1001; modexp_each(b[], e[], m[], r[], 1); r[0]", "1\n23"),
    BUILTIN("modinv", "a, m", run_modinv,
            "The modular inverse: x from 0 to m - 1 with a * x = 1 modulo m. It is an error if "
            "there is none.",
            "modinv(3, 11)", "4"),
    BUILTIN("isprime", "n", run_isprime,
            "1 if the integer n is prime, otherwise 0, by the Baillie-PSW test.",
            "isprime(2^127 - 1)", "1"),
    BUILTIN("nextprime", "n", run_nextprime, "The least prime above n.", "nextprime(10^20)",
            "100000000000000000039", .run_exact = run_nextprime),
    BUILTIN("prevprime", "n", run_prevprime, "The greatest prime below n.", "prevprime(10^20)",
            "99999999999999999989", .run_exact = run_prevprime),
};

const builtin_topic topic_primes =
    BUILTIN_TOPIC("primes", "Divisors, modular arithmetic and primes", rows);
