/* Each allocation of src/theory and src/cli/powmod fails in turn, or is the moment of a Ctrl-C. */
#include "tests/support/support.h"

#include "cli/command.h"
#include "tests/scarcity/scarcity.h"
#include "theory/modular.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static volatile sig_atomic_t cancelled;
static fault_kind mishap;

/* A trial checks its own answer, and says whether it succeeded. */
static void strike_each_allocation(bool (*trial)(arith *ar)) {
    for (mishap = FAULT_NO_MEMORY; mishap <= FAULT_INTERRUPTED; mishap++) {
        size_t failures = 0;
        bool struck = true;
        for (uint64_t when = 1; struck; when++) {
            arith ar;
            cancelled = 0;
            assert_true(arith_open(&ar, NULL, 1, &cancelled));
            memory_ration = (ration){.first_refused = when,
                                     .cancels = mishap == FAULT_INTERRUPTED ? &cancelled : NULL};
            const bool ok = trial(&ar);
            struck = has_refused(&memory_ration);
            memory_ration = (ration){0};
            assert_true(ok || (struck && ar.fault.kind == mishap));
            failures += !ok;
            arith_close(&ar);
        }
        assert_true(failures > 0);
    }
}

/* The prime after 2^255 - 31 is 2^255 - 19, which is 1 modulo 3. */
static bool find_prime_and_inverse(arith *ar) {
    const dot_limb limbs[] = {-UINT64_C(31), UINT64_MAX, UINT64_MAX, INT64_MAX}, three = 3;
    const big start = big_view(limbs, 4, false), modulus = big_view(&three, 1, false);
    big r = {0};
    bool exists = false, ok = modular_next_prime(ar, &r, &start);
    assert_true(ok ? r.size == 4 && r.limbs[0] == -UINT64_C(19) : r.size == 0);
    ok = ok && modular_inverse(ar, &r, &exists, &r, &modulus);
    assert_true(!ok || (exists && r.size == 1 && r.limbs[0] == 1));
    big_free(&r);
    return ok;
}

/* For the prime p = 2^1279 - 1, 3^(2^1280) is 3^(2 (p - 1) + 4), which is 81 modulo 4 p. */
static bool raise_for_even_modulus(arith *ar) {
    dot_limb limbs[2][21] = {{[20] = 1}, {[20] = 1}};
    memset(limbs[1], 0xff, 20 * sizeof(dot_limb));
    limbs[1][0] -= 3;
    const dot_limb three = 3;
    const big base = big_view(&three, 1, false), exponent = big_view(limbs[0], 21, false);
    const big modulus = big_view(limbs[1], 21, false);
    big r = {0};
    const bool ok = modular_pow(ar, &r, &base, &exponent, &modulus);
    assert_true(ok ? r.size == 1 && r.limbs[0] == 81 : r.size == 0);
    big_free(&r);
    return ok;
}

static bool use_a_batch(arith *ar) {
    const dot_limb six = 6, seven = 7;
    dot_limb back = 0;
    dot_batch *x = NULL;
    dot_moduli *m = NULL;
    const bool ok = arith_check(ar, dot_batch_new(ar->dot, &x, 1, 1)) &&
                    arith_check(ar, dot_moduli_new(ar->dot, &m, &seven, 1, 1)) &&
                    arith_check(ar, dot_batch_set(ar->dot, x, &six)) &&
                    arith_check(ar, dot_batch_to_mont(ar->dot, x, x, m)) &&
                    arith_check(ar, dot_batch_from_mont(ar->dot, x, x, m)) &&
                    arith_check(ar, dot_batch_get(ar->dot, &back, x));
    assert_true(!ok || back == 6);
    dot_batch_free(ar->dot, x);
    dot_moduli_free(ar->dot, m);
    return ok;
}

static FILE *redirect(int32_t descriptor, int32_t *saved) {
    FILE *file = tmpfile();
    assert_non_null(file);
    *saved = dup(descriptor);
    assert_int_equal(dup2(fileno(file), descriptor), descriptor);
    return file;
}

/* Four of these make a batch. */
#define ZEROS "00000000000000000000000000000000000000000000000000000000000000000000000000000000"
#define LONG_ROW "-2 2 0x1" ZEROS ZEROS ZEROS "1\n"

/* A run that fails has said so, and what it printed until then is right. */
static bool run_powmod(arith *ar) {
    static const char rows[] = "2 10 1000\n" LONG_ROW LONG_ROW LONG_ROW LONG_ROW;
    static const char answers[] = "24\n4\n4\n4\n4\n";
    char printed[3][sizeof rows] = {{0}};
    int32_t saved[3];
    FILE *files[3];
    fflush(NULL);
    for (int32_t i = 0; i < 3; i++)
        files[i] = redirect(i, &saved[i]);
    const bool posed = pwrite(STDIN_FILENO, rows, strlen(rows), 0) > 0;
    const bool ok = command_powmod(ar, &(command_line){.base = 10}) == EXIT_SUCCESS;
    fflush(NULL);
    for (int32_t i = 0; i < 3; i++) {
        const bool read_back = pread(i, printed[i], sizeof rows - 1, 0) >= 0;
        assert_true(dup2(saved[i], i) == i && close(saved[i]) == 0 && fclose(files[i]) == 0);
        assert_true(posed && read_back);
    }
    const char *output = printed[STDOUT_FILENO], *message = printed[STDERR_FILENO];
    assert_memory_equal(output, answers, ok ? sizeof answers : strlen(output));
    assert_int_equal(
        ok, strstr(message, mishap == FAULT_NO_MEMORY ? "out of memory" : "interrupted") == NULL);
    return ok;
}

static void primes_and_inverses(void **state) {
    (void)state;
    strike_each_allocation(find_prime_and_inverse);
    strike_each_allocation(raise_for_even_modulus);
}

static void batches(void **state) {
    (void)state;
    strike_each_allocation(use_a_batch);
}

static void the_powmod_command(void **state) {
    (void)state;
    strike_each_allocation(run_powmod);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(primes_and_inverses),
                                       cmocka_unit_test(batches),
                                       cmocka_unit_test(the_powmod_command)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
