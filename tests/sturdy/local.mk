sturdy_python_tests = %D%/editing.py %D%/guidance.py %D%/history.py %D%/interrupts.py
TESTS += $(sturdy_python_tests)
EXTRA_DIST += $(sturdy_python_tests) %D%/terminal.py %D%/history-sample %D%/programs

# For .ci/fuzz.
EXTRA_DIST += %D%/bc.dict %D%/fuzzing.h %D%/parser-fuzz.c %D%/session-fuzz.c

if HAVE_CMOCKA
cmocka_tests += %D%/number-test %D%/text-test %D%/scarcity-test

check_LTLIBRARIES += %D%/libexact.la
%C%_libexact_la_SOURCES = %D%/exact.c %D%/exact.h
%C%_libexact_la_CFLAGS = $(TEST_CFLAGS)
%C%_libexact_la_LIBTOOLFLAGS = $(COMPILE_ONCE)

%C%_number_test_CFLAGS = $(TEST_CFLAGS)
%C%_number_test_LDADD = %D%/libexact.la $(big_test_libs)

%C%_text_test_CFLAGS = $(TEST_CFLAGS)
%C%_text_test_LDADD = %D%/libexact.la $(big_test_libs)

%C%_scarcity_test_SOURCES = %D%/scarcity-test.c %D%/scarcity.c %D%/scarcity.h
%C%_scarcity_test_CFLAGS = $(TEST_CFLAGS)
%C%_scarcity_test_LDADD = $(big_test_libs)
%C%_scarcity_test_LDFLAGS = $(AM_LDFLAGS) -Wl,--wrap=mem_alloc,--wrap=mem_zeroed,--wrap=mem_aligned \
	-Wl,--wrap=mem_resize,--wrap=mem_grow,--wrap=mem_free,--wrap=mem_for_libdot,--wrap=pthread_create
endif
