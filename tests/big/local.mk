TESTS += %D%/test_pi.py
EXTRA_DIST += %D%/test_pi.py %D%/pi-checks.txt

if HAVE_CMOCKA
check_LTLIBRARIES += %D%/libsupport.la
%C%_libsupport_la_SOURCES = %D%/support.c %D%/support.h %D%/jobs.c %D%/jobs.h
%C%_libsupport_la_CFLAGS = $(TEST_CFLAGS)
%C%_libsupport_la_LIBTOOLFLAGS = $(COMPILE_ONCE)
big_test_libs = %D%/libsupport.la $(DOTBC_LIBS) -lcmocka

cmocka_tests += %D%/arithmetic-test %D%/divide-test %D%/failure-test %D%/radix-test \
	%D%/series-test %D%/threads-test

%C%_arithmetic_test_CFLAGS = $(TEST_CFLAGS)
%C%_arithmetic_test_LDADD = $(big_test_libs)

%C%_divide_test_CFLAGS = $(TEST_CFLAGS)
%C%_divide_test_LDADD = $(big_test_libs)

%C%_failure_test_SOURCES = %D%/failure-test.c $(scarcity_sources)
%C%_failure_test_CFLAGS = $(TEST_CFLAGS)
%C%_failure_test_LDADD = $(big_test_libs)
%C%_failure_test_LDFLAGS = $(scarcity_ldflags)

%C%_radix_test_CFLAGS = $(TEST_CFLAGS)
%C%_radix_test_LDADD = $(big_test_libs)

%C%_series_test_CFLAGS = $(TEST_CFLAGS)
%C%_series_test_LDADD = $(big_test_libs)

%C%_threads_test_CFLAGS = $(TEST_CFLAGS)
%C%_threads_test_LDADD = $(big_test_libs)
endif
