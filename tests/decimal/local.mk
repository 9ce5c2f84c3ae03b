TESTS += %D%/test_memory.py
EXTRA_DIST += %D%/test_memory.py

if HAVE_CMOCKA
cmocka_tests += %D%/number-test %D%/text-test

check_LTLIBRARIES += %D%/libexact.la
%C%_libexact_la_SOURCES = %D%/exact.c %D%/exact.h
%C%_libexact_la_CFLAGS = $(TEST_CFLAGS)
%C%_libexact_la_LIBTOOLFLAGS = $(COMPILE_ONCE)

%C%_number_test_CFLAGS = $(TEST_CFLAGS)
%C%_number_test_LDADD = %D%/libexact.la $(src_test_libs)

%C%_text_test_CFLAGS = $(TEST_CFLAGS)
%C%_text_test_LDADD = %D%/libexact.la $(src_test_libs)
endif
