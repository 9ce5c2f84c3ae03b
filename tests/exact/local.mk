exact_python_tests = %D%/test_fractions.py %D%/test_limits.py %D%/test_random.py
TESTS += $(exact_python_tests)
EXTRA_DIST += $(exact_python_tests) %D%/oracle.py

if HAVE_CMOCKA
cmocka_tests += %D%/failure-test
%C%_failure_test_SOURCES = %D%/failure-test.c $(scarcity_sources)
%C%_failure_test_CFLAGS = $(TEST_CFLAGS)
%C%_failure_test_LDADD = $(src_test_libs)
%C%_failure_test_LDFLAGS = $(scarcity_ldflags)
endif
