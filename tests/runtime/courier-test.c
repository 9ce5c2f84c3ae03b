/* The thread that flushes output while the program is busy, and may go on printing. */
#include "runtime/printer.h"
#include "tests/support/support.h"

#include <poll.h>
#include <unistd.h>

static void every_byte_arrives_in_order(void **state) {
    (void)state;
    enum { DELIVERIES = 4, PATIENCE_MILLISECONDS = 60 * 1000 };
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    printer p = {.stream = fdopen(ends[1], "w")};
    assert_non_null(p.stream);
    char sent = 0, expected = 0, got;
    for (size_t i = 0; i < DELIVERIES; i++) {
        assert_true(printer_raw(&test_arith, &p, (text){&sent, 1}));
        assert_true(printer_flush_soon(&test_arith, &p));
        sent++;
        assert_true(printer_raw(&test_arith, &p, (text){&sent, 1}));
        sent++;
        struct pollfd reader = {ends[0], POLLIN, 0};
        assert_int_equal(poll(&reader, 1, PATIENCE_MILLISECONDS), 1);
        assert_int_equal(read(ends[0], &got, 1), 1);
        assert_int_equal(got, expected++);
    }
    printer_free(&p);
    assert_int_equal(fclose(p.stream), 0);
    while (read(ends[0], &got, 1) == 1)
        assert_int_equal(got, expected++);
    assert_int_equal(expected, sent);
    close(ends[0]);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_byte_arrives_in_order)};
    return cmocka_run_group_tests(tests, start_tests, end_tests);
}
