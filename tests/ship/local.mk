ship_tests = %D%/completions.py %D%/examples.py %D%/install.py %D%/manual.py
TESTS += $(ship_tests)
EXTRA_DIST += $(ship_tests) %D%/tree.py
AM_TESTS_ENVIRONMENT += export MAKE='$(MAKE)' CFLAGS='$(CFLAGS)' LDFLAGS='$(LDFLAGS)';
