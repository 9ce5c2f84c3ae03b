release_tests = %D%/test_completions.py %D%/test_examples.py %D%/test_install.py %D%/test_layers.py \
	%D%/test_manual.py
TESTS += $(release_tests)
EXTRA_DIST += $(release_tests) %D%/tree.py
AM_TESTS_ENVIRONMENT += export MAKE='$(MAKE)' CFLAGS='$(CFLAGS)' LDFLAGS='$(LDFLAGS)';
