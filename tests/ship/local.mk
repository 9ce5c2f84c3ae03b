ship_tests = %D%/test_completions.py %D%/test_examples.py %D%/test_install.py %D%/test_manual.py
TESTS += $(ship_tests)
EXTRA_DIST += $(ship_tests) %D%/tree.py
AM_TESTS_ENVIRONMENT += export MAKE='$(MAKE)' CFLAGS='$(CFLAGS)' LDFLAGS='$(LDFLAGS)';
