/* The generator is SplitMix64, and its whole state is the variable `seed`. */
#include "base/platform.h"
#include "base/splitmix.h"
#include "builtin/invocation.h"
#include "builtin/topics.h"
#include "theory/word.h"

#include <stdlib.h>

/* Any number becomes a state as a fraction modulo this prime, so equal seeds act alike whatever
 * their places, and every digit of a long one counts. */
#define SEED_MODULUS LARGEST_WORD_PRIME

static uint64_t residue_of(const big *a) {
    return a->size == 1 ? a->limbs[0] % SEED_MODULUS
                        : mpn_mod_1(a->limbs, (mp_size_t)a->size, SEED_MODULUS);
}

/* numerator / denominator^power, by Fermat's little theorem. */
static uint64_t state_of_ratio(const big *numerator, uint64_t denominator, uint32_t power) {
    uint64_t state = residue_of(numerator);
    if (power > 0) {
        const uint64_t inverse = word_pow(denominator, SEED_MODULUS - 1 - power, SEED_MODULUS);
        state = (uint64_t)((uint128)state * inverse % SEED_MODULUS);
    }
    return numerator->negative ? SEED_MODULUS - state : state;
}

static bool read_seed(invocation *in, uint64_t *state, const value *seed) {
    exact_view view;
    if (value_is_string(seed))
        return fault_raise(&in->ar->fault, "seed must be a number, but it is a string");
    if (value_is_num(seed)) {
        *state = state_of_ratio(num_coefficient(&view.integer, &seed->number), 10,
                                num_scale(&seed->number));
    } else if (value_is_numeric(seed)) {
        const exact_fraction *const f = exact_as_fraction(value_as_exact(&view, seed));
        if (f == NULL)
            return fault_raise(&in->ar->fault, "seed must be a fraction, but it is held as a real");
        *state = state_of_ratio(&f->numerator, residue_of(&f->denominator), 1);
    } else {
        *state = platform_entropy();
    }
    return true;
}

static bool draw_limbs(invocation *in, dot_limb *limbs, size_t count) {
    value *const seed = in->rt->seed;
    uint64_t state;
    if (!read_seed(in, &state, seed))
        return false;
    for (size_t i = 0; i < count; i++)
        limbs[i] = splitmix64(&state);
    num_set_small(&seed->number, state, 0);
    return true;
}

/* r is uniform from 0 to |bound| - 1, or 0 if the bound is. Draws that are too high are rejected.
 */
static bool draw_below(invocation *in, big *r, const big *bound) {
    if (big_bits(bound) <= 1)
        return big_set_limb(in->ar, r, 0);
    if (!big_reserve(in->ar, r, bound->size))
        return false;
    const size_t top = bound->size - 1;
    big drawn;
    do {
        if (!draw_limbs(in, r->limbs, bound->size))
            return false;
        r->limbs[top] >>= __builtin_clzll(bound->limbs[top]);
        drawn = big_view(r->limbs, bound->size, false);
    } while (big_compare_magnitudes(&drawn, bound) >= 0);
    return big_copy(in->ar, r, &drawn);
}

static bool run_random(invocation *in) {
    return give_count(in, (uint64_t)random());
}

static bool run_maxrand(invocation *in) {
    return give_count(in, UINT64_MAX);
}

/* The variant is the number of bits wanted. */
static bool run_rand(invocation *in) {
    dot_limb bits;
    return draw_limbs(in, &bits, 1) && give_count(in, bits >> (LIMB_BITS - in->variant));
}

/* The argument may be `seed` itself, so it is copied before the draw. */
static bool run_srand(invocation *in) {
    dot_limb bits;
    value *const r = in->call->result;
    return value_copy(in->ar, r, value_at(in, 0)) && draw_limbs(in, &bits, 1) &&
           (bits % 2 == 0 || (value_is_num(r) ? num_negate(in->ar, in->result, in->result)
                                              : value_apply_unary(in->rt, r, exact_negate, r)));
}

static bool run_irand(invocation *in) {
    const big *const n = natural_at(in, 0);
    return n != NULL && give_answer(in, draw_below(in, in->answer, n), 0);
}

static bool run_i2rand(invocation *in) {
    const big *const a = truncated_at(in, 0), *const b = truncated_at(in, 1);
    if (a == NULL || b == NULL)
        return false;
    const big *const low = big_compare(a, b) < 0 ? a : b, *const high = low == a ? b : a;
    return give_answer(in,
                       big_sub(in->ar, in->scratch, high, low) &&
                           big_add_limb(in->ar, in->scratch, in->scratch, 1) &&
                           draw_below(in, in->answer, in->scratch) &&
                           big_add(in->ar, in->answer, in->answer, low),
                       0);
}

/* frand(n) is ifrand(1, n). */
static bool run_frand(invocation *in) {
    const dot_limb one = 1;
    const big unit = big_view(&one, 1, false);
    const big *const bound = in->call->count > 1 ? magnitude_at(in, 0) : &unit;
    uint64_t places;
    return bound != NULL && count_at(in, in->call->count - 1, &places) &&
           num_check_scale(in->ar, places) &&
           give_answer(
               in,
               big_mul_pow10(in->ar, in->scratch, bound->size > 0 ? bound : &unit, places) &&
                   draw_below(in, in->answer, in->scratch),
               (uint32_t)places);
}

static const builtin rows[] = {
    BUILTIN("rand", "", run_rand,
            "A random integer from 0 to maxrand(). Store any number in seed to make the sequence "
            "repeatable.",
            "rand()", NULL, .variant = LIMB_BITS),
    BUILTIN("maxrand", "", run_maxrand, "The greatest value of rand().", "maxrand()",
            "18446744073709551615"),
    BUILTIN("irand", "n", run_irand,
            "A random integer from 0 to n - 1, for an integer n of any size.", "irand(6) + 1",
            NULL),
    BUILTIN("i2rand", "a, b", run_i2rand, "A random integer from a to b, both included.",
            "i2rand(-3, 3)", NULL),
    BUILTIN("frand", "n", run_frand, "A random number with n places, at least 0 and below 1.",
            "frand(5)", NULL),
    BUILTIN("ifrand", "i, n", run_frand, "A random number with n places, at least 0 and below i.",
            "ifrand(100, 2)", NULL),
    BUILTIN("brand", "", run_rand, "0 or 1, at random.", "brand()", NULL, .variant = 1),
    BUILTIN("srand", "x", run_srand, "x or -x, at random. It does not set the seed.", "srand(5)",
            NULL, .run_exact = run_srand),
    BUILTIN("random", "", run_random,
            "The C library's random(), as in GNU bc: the same sequence in every run, whatever seed "
            "holds.",
            "random()", NULL, .origin = BUILTIN_KEYWORD),
};

const builtin_topic topic_chance = BUILTIN_TOPIC("chance", "Random numbers", rows);
