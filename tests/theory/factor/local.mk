TESTS += %D%/test_factor.py %D%/test_toolbox.py %D%/test_watch.py
EXTRA_DIST += %D%/test_factor.py %D%/test_toolbox.py %D%/test_watch.py

if HAVE_CMOCKA
cmocka_tests += %D%/methods-test %D%/failure-test
thread_tests += %D%/methods-test

%C%_methods_test_CFLAGS = $(TEST_CFLAGS)
%C%_methods_test_LDADD = $(src_test_libs)

%C%_failure_test_SOURCES = %D%/failure-test.c $(scarcity_sources)
%C%_failure_test_CFLAGS = $(TEST_CFLAGS)
%C%_failure_test_LDADD = $(src_test_libs)
%C%_failure_test_LDFLAGS = $(scarcity_ldflags)
endif
