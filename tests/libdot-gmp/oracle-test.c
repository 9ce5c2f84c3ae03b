/* This program is linked as the other tests are. Their oracle must owe nothing to libdot. */
#include "tests/libdot-gmp/watch.h"
#include "tests/support/support.h"

static void gmp_stays_plain_even_when_an_arith_serves_it(void **state) {
    (void)state;
    watch_gmp();
    arith_serve_gmp(&test_arith);
    assert_false(libdot_is_under_gmp());
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gmp_stays_plain_even_when_an_arith_serves_it)};
    return cmocka_run_group_tests(tests, start_tests, end_tests);
}
