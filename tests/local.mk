# C tests are cmocka programs named *-test; Python tests are unittest files. Both report as TAP.
TEST_CFLAGS = $(BASE_CFLAGS)
TEST_EXTENSIONS = .py
TAP_DRIVER = env AM_TAP_AWK='$(AWK)' $(SHELL) $(top_srcdir)/build-aux/tap-driver.sh
LOG_DRIVER = $(TAP_DRIVER)
LOG_COMPILER = $(SHELL) $(srcdir)/%D%/support/run-cmocka
PY_LOG_DRIVER = $(TAP_DRIVER)
PY_LOG_COMPILER = $(SHELL) $(srcdir)/%D%/support/run-python
AM_TESTS_ENVIRONMENT = export DOTBC='$(abs_builddir)/dotbc' BUILDDIR='$(abs_builddir)' \
	SRCDIR='$(abs_srcdir)' PYTHON='$(PYTHON)' CC='$(CC)';

cmocka_tests =
check_PROGRAMS += $(cmocka_tests)
TESTS += $(cmocka_tests)

# Those of the C tests that start threads. CI runs them under ThreadSanitizer.
thread_tests =
if HAVE_CMOCKA
thread_tests += %D%/libdot/ntt/threads-test %D%/integer/threads-test %D%/theory/modular-test
endif
.PHONY: check-threads
check-threads: $(thread_tests)
	$(MAKE) $(AM_MAKEFLAGS) check-TESTS TESTS='$(thread_tests)' check_PROGRAMS= check_LTLIBRARIES=

include %D%/support/local.mk
include %D%/base/local.mk
include %D%/libdot/emulated/local.mk
include %D%/libdot/limbs/local.mk
include %D%/libdot/ntt/local.mk
include %D%/libdot/batch/local.mk
include %D%/libdot/ring/local.mk
include %D%/libdot-gmp/local.mk
include %D%/integer/local.mk
include %D%/theory/local.mk
include %D%/theory/factor/local.mk
include %D%/decimal/local.mk
include %D%/real/local.mk
include %D%/exact/local.mk
include %D%/table/local.mk
include %D%/runtime/local.mk
include %D%/builtin/local.mk
include %D%/language/local.mk
include %D%/cli/bench/local.mk
include %D%/cli/pi/local.mk
include %D%/cli/powmod/local.mk
include %D%/cli/prompt/local.mk
include %D%/scarcity/local.mk
include %D%/fuzz/local.mk
include %D%/release/local.mk
include %D%/benchmarks/local.mk
