check_PROGRAMS += %D%/list-table
%C%_list_table_CFLAGS = $(TEST_CFLAGS)
%C%_list_table_LDADD = $(DOTBC_LIBS)

builtin_python_tests = %D%/test_special.py \
	%D%/test_table.py %D%/test_integers.py %D%/test_edges.py \
	%D%/test_dropping.py
TESTS += $(builtin_python_tests)
EXTRA_DIST += $(builtin_python_tests) %D%/calculator.py

if HAVE_CMOCKA
cmocka_tests += %D%/real-test %D%/failure-test

%C%_real_test_SOURCES = %D%/real-test.c %D%/caller.c %D%/caller.h
%C%_real_test_CFLAGS = $(TEST_CFLAGS)
%C%_real_test_LDADD = $(src_test_libs)

%C%_failure_test_SOURCES = %D%/failure-test.c %D%/caller.c %D%/caller.h $(scarcity_sources)
%C%_failure_test_CFLAGS = $(TEST_CFLAGS)
%C%_failure_test_LDADD = $(src_test_libs)
%C%_failure_test_LDFLAGS = $(scarcity_ldflags)
endif
