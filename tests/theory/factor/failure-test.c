/* Each allocation of a factoring or a congruence fails in turn, or is the moment of a Ctrl-C. */
#include "tests/support/support.h"

#include "tests/scarcity/scarcity.h"
#include "theory/factor/factor.h"
#include "theory/factor/rho.h"
#include "theory/factor/sieve/matrix.h"
#include "theory/residue.h"

static volatile sig_atomic_t cancelled;

/* A trial checks its own answer, and says whether it succeeded. */
static void strike_each_allocation(bool (*trial)(arith *ar), uint32_t threads) {
    for (fault_kind mishap = FAULT_NO_MEMORY; mishap <= FAULT_INTERRUPTED; mishap++) {
        size_t failures = 0;
        bool struck = true;
        for (uint64_t when = 1; struck; when++) {
            const int64_t blocks = live_blocks;
            arith ar;
            cancelled = 0;
            assert_true(arith_open(&ar, NULL, threads, &cancelled));
            memory_ration = (ration){.first_refused = when,
                                     .cancels = mishap == FAULT_INTERRUPTED ? &cancelled : NULL};
            const bool ok = trial(&ar);
            struck = has_refused(&memory_ration);
            memory_ration = (ration){0};
            assert_true(ok || (struck && ar.fault.kind == mishap));
            failures += !ok;
            arith_close(&ar);
            assert_int_equal(live_blocks, blocks);
        }
        assert_true(failures > 0);
    }
}

static mpz_t number;
static size_t prime_count;

static void multiply_in(mpz_ptr product, const powers *list) {
    mpz_t view;
    for (size_t i = 0; i < list->count; i++)
        for (uint64_t k = 0; k < list->items[i].exponent; k++)
            mpz_mul(product, product, big_as_mpz(view, &list->items[i].base));
}

/* Whenever it stops, what it has found and what is left make the number. */
static bool factor_the_number(arith *ar) {
    const big n = view_of(number);
    factoring f = {0};
    const bool ok = factor_integer(ar, &f, &n, NULL);
    mpz_t product;
    mpz_init_set_ui(product, 1);
    multiply_in(product, &f.primes);
    multiply_in(product, &f.unsplit);
    assert_true(mpz_cmp(product, number) == 0 || (!ok && f.primes.count + f.unsplit.count == 0));
    assert_true(!ok || (f.primes.count == prime_count && f.unsplit.count == 0));
    mpz_clear(product);
    factoring_free(&f);
    return ok;
}

static void strike_factoring(const char *const *primes, size_t count, size_t different,
                             uint32_t threads) {
    mpz_t prime;
    mpz_init(prime);
    mpz_init_set_ui(number, 1);
    for (size_t i = 0; i < count; i++) {
        mpz_set_str(prime, primes[i], 10);
        mpz_mul(number, number, prime);
    }
    prime_count = different;
    strike_each_allocation(factor_the_number, threads);
    mpz_clears(prime, number, NULL);
}

static void every_method(void **state) {
    (void)state;
    static const char *const primes[] = {
        "2", "2", "3", "3", "3", "1000003", "1000003", "10000000019", "10000000033", "65537"};
    strike_factoring(primes, COUNT_OF(primes), 6, 1);
}

static void a_sieve_on_threads(void **state) {
    (void)state;
    static const char *const primes[] = {"10000000000000000051", "100000000000000000039"};
    strike_factoring(primes, COUNT_OF(primes), 2, 2);
}

static bool walk(arith *ar) {
    const dot_limb limb = 65537 * UINT64_C(1000003);
    const big n = big_view(&limb, 1, false);
    big divisor = {0};
    const bool ok = rho_split(ar, &divisor, &n, NULL);
    assert_true(!ok || divisor.limbs[0] == 65537 || divisor.limbs[0] == 1000003);
    big_free(&divisor);
    return ok;
}

/* Each column joins two rows of a ring, so all of them together are a set. */
static bool solve_a_long_matrix(arith *ar) {
    enum { SIZE = LEAST_LANCZOS_COLUMNS };
    static uint32_t starts[SIZE + 1];
    static uint16_t entries[2 * SIZE];
    static uint64_t sets[SIZE];
    for (size_t c = 0; c < SIZE; c++) {
        starts[c + 1] = 2 * ((uint32_t)c + 1);
        entries[2 * c] = (uint16_t)c;
        entries[2 * c + 1] = (uint16_t)((c + 1) % SIZE);
    }
    const bool ok = matrix_solve(ar, sets, &(sparse_matrix){SIZE, SIZE, starts, entries}, 1);
    for (size_t c = 1; ok && c < SIZE; c++)
        assert_int_equal(sets[c], sets[0]);
    return ok;
}

static bool solve_congruences(arith *ar) {
    static const dot_limb limbs[] = {1, 4, 3, 6, 5, 7, 10, 13};
    congruence all[4], r = {0};
    for (size_t i = 0; i < 4; i++)
        all[i] =
            (congruence){big_view(&limbs[2 * i], 1, false), big_view(&limbs[2 * i + 1], 1, false)};
    bool exists = false, ok = residue_intersect(ar, &r, &exists, all, 3);
    assert_true(!ok || (exists && r.value.limbs[0] == 33 && r.modulus.limbs[0] == 84));
    ok = ok && residue_sqrt(ar, &r.value, &exists, &all[3].value, &all[3].modulus);
    assert_true(!ok || (exists && r.value.limbs[0] == 6));
    congruence_free(&r);
    return ok;
}

static void the_rest(void **state) {
    (void)state;
    strike_each_allocation(walk, 1);
    strike_each_allocation(solve_a_long_matrix, 1);
    strike_each_allocation(solve_congruences, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_method),
                                       cmocka_unit_test(a_sieve_on_threads),
                                       cmocka_unit_test(the_rest)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
