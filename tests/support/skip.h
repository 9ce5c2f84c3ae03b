/* cmocka's own skip() gives no reason. run-cmocka reports the one given here. */
#ifndef TESTS_SUPPORT_SKIP_H
#define TESTS_SUPPORT_SKIP_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

/* Ends the running test as skipped. CI accepts only the reasons in .ci/expected-skips. */
static inline void skip_because(const char *reason) {
    print_message("[  REASON  ] %s\n", reason);
    skip();
}

#endif
