if HAVE_CMOCKA
cmocka_tests += %D%/cut-test %D%/enclose-test %D%/failure-test %D%/series-test
thread_tests += %D%/cut-test

%C%_cut_test_CFLAGS = $(TEST_CFLAGS)
%C%_cut_test_LDADD = $(src_test_libs)

%C%_enclose_test_CFLAGS = $(TEST_CFLAGS)
%C%_enclose_test_LDADD = $(src_test_libs)

%C%_failure_test_SOURCES = %D%/failure-test.c $(scarcity_sources)
%C%_failure_test_CFLAGS = $(TEST_CFLAGS)
%C%_failure_test_LDADD = $(src_test_libs)
%C%_failure_test_LDFLAGS = $(scarcity_ldflags)

%C%_series_test_CFLAGS = $(TEST_CFLAGS)
%C%_series_test_LDADD = $(src_test_libs)
endif
