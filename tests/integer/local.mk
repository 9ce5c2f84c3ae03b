if HAVE_CMOCKA
cmocka_tests += %D%/arithmetic-test %D%/divide-test %D%/failure-test %D%/radix-test \
	%D%/short-test %D%/storage-test %D%/threads-test

%C%_arithmetic_test_CFLAGS = $(TEST_CFLAGS)
%C%_arithmetic_test_LDADD = $(src_test_libs)

%C%_divide_test_CFLAGS = $(TEST_CFLAGS)
%C%_divide_test_LDADD = $(src_test_libs)

%C%_failure_test_SOURCES = %D%/failure-test.c $(scarcity_sources)
%C%_failure_test_CFLAGS = $(TEST_CFLAGS)
%C%_failure_test_LDADD = $(src_test_libs)
%C%_failure_test_LDFLAGS = $(scarcity_ldflags)

%C%_radix_test_CFLAGS = $(TEST_CFLAGS)
%C%_radix_test_LDADD = $(src_test_libs)

%C%_short_test_CFLAGS = $(TEST_CFLAGS)
%C%_short_test_LDADD = $(src_test_libs)

%C%_storage_test_SOURCES = %D%/storage-test.c $(scarcity_sources)
%C%_storage_test_CFLAGS = $(TEST_CFLAGS)
%C%_storage_test_LDADD = $(src_test_libs)
%C%_storage_test_LDFLAGS = $(scarcity_ldflags)

%C%_threads_test_CFLAGS = $(TEST_CFLAGS)
%C%_threads_test_LDADD = $(src_test_libs)
endif
