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
EXTRA_DIST += %D%/support/run-cmocka %D%/support/run-python %D%/support/tap.py \
	%D%/support/dotbc.py

cmocka_tests =
check_PROGRAMS += $(cmocka_tests)
TESTS += $(cmocka_tests)

EXTRA_DIST += %D%/support/no-cmocka
if !HAVE_CMOCKA
TESTS += %D%/support/no-cmocka
endif

include %D%/limbs/local.mk
include %D%/ntt/local.mk
include %D%/batch/local.mk
include %D%/big/local.mk
include %D%/builtin/local.mk
include %D%/language/local.mk
include %D%/number/local.mk
include %D%/prompt/local.mk
include %D%/scarcity/local.mk
include %D%/fuzz/local.mk
include %D%/release/local.mk
include %D%/benchmarks/local.mk
