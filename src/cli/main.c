#include "cli/calculator.h"

#include "base/complain.h"
#include "base/memory.h"
#include "config.h"

#include <stdlib.h>

static int failure_status(const options *o) {
    return o->session.is_test ? EXIT_TEST_ERROR : EXIT_FAILURE;
}

static int run(options *o) {
    static volatile sig_atomic_t cancel;
    arith ar;
    int status = failure_status(o);
    if (!arith_open(&ar, o->line.engine, o->threads, &cancel)) {
        complain("%s", ar.fault.message);
    } else if (o->shows_help || o->shows_version) {
        if (o->shows_help)
            fputs(usage, stdout);
        else
            printf("%s\nengine: %s\n", PACKAGE_STRING, dot_ctx_engine(ar.dot));
        status = complain_unless_written() ? EXIT_SUCCESS : EXIT_FAILURE;
    } else {
        arith_serve_gmp(&ar);
        status = o->command != NULL ? o->command(&ar, &o->line) : run_calculator(&ar, o, &cancel);
    }
    arith_close(&ar);
    return status;
}

int main(int argc, char **argv) {
    mem_guard_gmp();
    /* A file that outgrows its limit is then a failed write like any other. */
    signal(SIGXFSZ, SIG_IGN);
    options o;
    const int status = options_parse(&o, argc, argv) ? run(&o) : failure_status(&o);
    options_free(&o);
    return status;
}
