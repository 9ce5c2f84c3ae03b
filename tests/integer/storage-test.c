/* What results do with their buffers: borrowed ones, long ones, and those of steady loops. */
#include "tests/support/support.h"

#include "integer/shelf.h"
#include "tests/scarcity/scarcity.h"

static arith *const ar = &test_arith;

typedef bool operation(big *r, const big *a, const big *b);

#define OPERATIONS(X)                                                           \
    X(copy, big_copy(ar, r, a))                                                 \
    X(set_limb, big_set_limb(ar, r, b->limbs[0]))                               \
    X(sum, big_add(ar, r, a, b))                                                \
    X(difference, big_sub(ar, r, a, b))                                         \
    X(cancellation, big_sub(ar, r, a, a))                                       \
    X(plus_limb, big_add_limb(ar, r, a, 7))                                     \
    X(product, big_mul(ar, r, a, b))                                            \
    X(times_limb, big_mul_limb(ar, r, a, 7))                                    \
    X(times_zero, big_mul_limb(ar, r, a, 0))                                    \
    X(cube, big_pow(ar, r, a, 3))                                               \
    X(left, big_shift_left(ar, r, a, 70))                                       \
    X(right, big_shift_right(ar, r, a, 64 * b->size - 3))                       \
    X(right_by_limbs, big_shift_right(ar, r, a, 64 * b->size))                  \
    X(quotient, big_divide(ar, r, NULL, a, b))                                  \
    X(rest, big_divide(ar, NULL, r, a, b))                                      \
    X(quotient_once, big_divide_once(ar, r, NULL, a, b))                        \
    X(root, big_sqrt(ar, r, &(big){a->limbs, a->size, 0, false}))               \
    X(scale_up, big_mul_pow10(ar, r, a, 9 * b->size))                           \
    X(scale_down, big_div_pow10(ar, r, a, 19 * b->size))                        \
    X(scaled_product, big_scaled_product(ar, r, a, b, 19 * b->size))            \
    X(scaled_quotient, big_scaled_quotient(ar, r, a, 19 * (int64_t)b->size, b)) \
    X(scaled_remainder, big_scaled_remainder(ar, r, a, -9 * (int64_t)b->size, b))

#define DEFINE(name, call)                                 \
    static bool name(big *r, const big *a, const big *b) { \
        (void)a;                                           \
        (void)b;                                           \
        return call;                                       \
    }
OPERATIONS(DEFINE)

#define LIST(name, call) name,
static operation *const operations[] = {OPERATIONS(LIST)};

static void assert_same(const big *a, const big *expected) {
    mpz_t view;
    assert_value(a, big_as_mpz(view, expected));
}

static void a_borrowed_result_gets_its_own_buffer(void **state) {
    (void)state;
    mpz_t x, y, old_x, old_y;
    mpz_inits(x, y, old_x, old_y, NULL);
    for (size_t i = 0; i < rounds(150) * COUNT_OF(operations); i++) {
        operation *const operate = operations[i % COUNT_OF(operations)];
        random_integer(x, random_size(400));
        random_integer(y, random_size(400));
        mpz_set(old_x, x);
        mpz_set(old_y, y);
        const big a = view_of(x), b = view_of(y);
        big expected = {0}, results[3] = {a, a, b};
        assert_true(operate(&expected, &a, &b) && operate(&results[0], &a, &b) &&
                    operate(&results[1], &results[1], &b) && operate(&results[2], &a, &results[2]));
        for (size_t j = 0; j < COUNT_OF(results); j++) {
            assert_same(&results[j], &expected);
            assert_true(results[j].size <= results[j].room);
            big_free(&results[j]);
        }
        assert_true(mpz_cmp(x, old_x) == 0 && mpz_cmp(y, old_y) == 0);
        big_free(&expected);
    }
    mpz_clears(x, y, old_x, old_y, NULL);
}

static void no_result_keeps_a_long_buffer(void **state) {
    (void)state;
    mpz_t x, y;
    mpz_inits(x, y, NULL);
    for (size_t i = 0; i < rounds(150) * COUNT_OF(operations); i++) {
        operation *const operate = operations[i % COUNT_OF(operations)];
        random_integer(x, random_size(400));
        random_integer(y, random_below(2) ? mpz_size(x) : random_size(400));
        const big a = view_of(x), b = view_of(y);
        big expected = {0}, r = {0};
        assert_true(operate(&expected, &a, &b) && big_copy(ar, &r, &a) &&
                    big_reserve(ar, &r, 20000) && operate(&r, random_below(2) ? &r : &a, &b));
        assert_same(&r, &expected);
        assert_false(room_is_wasteful(r.room, r.size));
        assert_false(room_is_wasteful(expected.room, expected.size));
        big_free(&expected);
        big_free(&r);
    }
    mpz_clears(x, y, NULL);
}

static void a_loop_that_grows_and_shrinks_allocates_nothing(void **state) {
    (void)state;
    mpz_t x, y;
    mpz_inits(x, y, NULL);
    random_natural(y, 3);
    for (size_t limbs = 10; limbs <= 30000; limbs *= 3) {
        random_natural(x, limbs);
        const big a = view_of(x), b = view_of(y);
        big r = {0}, s = {0};
        uint64_t when_warm = 0;
        /* A divisor that keeps coming gets tables of its own, once, in the first turns. */
        for (size_t turn = 0; turn < 120; turn++) {
            when_warm = turn == 100 ? memory_ration.requests : when_warm;
            assert_true(big_mul(ar, &r, &a, &b) && big_add(ar, &s, &r, &b) &&
                        big_sub(ar, &s, &s, &r) && big_divide(ar, NULL, &r, &r, &s));
        }
        assert_int_equal(memory_ration.requests, when_warm);
        big_free(&r);
        big_free(&s);
    }
    mpz_clears(x, y, NULL);
}

/* Making a power of ten allocates, so a turn that allocates nothing has made none. */
static void powers_of_ten_in_use_are_kept_however_many(void **state) {
    (void)state;
    const struct {
        uint64_t first, count;
    } cycles[] = {{20, 900}, {2000, 400}, {30000, 50}, {300000, 6}};
    big one = {0}, r = {0};
    assert_true(big_set_limb(ar, &one, 1));
    for (size_t i = 0; i < COUNT_OF(cycles); i++) {
        uint64_t when_warm = 0;
        for (size_t turn = 0; turn < 10; turn++) {
            when_warm = memory_ration.requests;
            for (uint64_t n = 0; n < cycles[i].count; n++)
                assert_true(big_mul_pow10(ar, &r, &one, cycles[i].first + n));
        }
        assert_int_equal(memory_ration.requests, when_warm);
    }
    big_free(&one);
    big_free(&r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_borrowed_result_gets_its_own_buffer),
        cmocka_unit_test(no_result_keeps_a_long_buffer),
        cmocka_unit_test(a_loop_that_grows_and_shrinks_allocates_nothing),
        cmocka_unit_test(powers_of_ten_in_use_are_kept_however_many)};
    return cmocka_run_group_tests(tests, start_tests, end_tests);
}
