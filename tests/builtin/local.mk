check_PROGRAMS += %D%/list-table
%C%_list_table_CFLAGS = $(TEST_CFLAGS)
%C%_list_table_LDADD = $(DOTBC_LIBS)

builtin_python_tests = %D%/table.py %D%/integers.py %D%/edges.py
TESTS += $(builtin_python_tests)
EXTRA_DIST += $(builtin_python_tests) %D%/calculator.py

if HAVE_CMOCKA
cmocka_tests += %D%/real-test %D%/mishap-test

%C%_real_test_SOURCES = %D%/real-test.c %D%/caller.c %D%/caller.h
%C%_real_test_CFLAGS = $(TEST_CFLAGS)
%C%_real_test_LDADD = $(big_test_libs)

%C%_mishap_test_SOURCES = %D%/mishap-test.c %D%/caller.c %D%/caller.h
%C%_mishap_test_CFLAGS = $(TEST_CFLAGS)
%C%_mishap_test_LDADD = $(big_test_libs)
%C%_mishap_test_LDFLAGS = $(AM_LDFLAGS) -Wl,--wrap=mem_aligned,--wrap=mem_zeroed,--wrap=mem_alloc
endif
