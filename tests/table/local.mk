table_python_tests = %D%/test_each.py %D%/test_formatting.py %D%/test_statistics.py
TESTS += $(table_python_tests)
EXTRA_DIST += $(table_python_tests)

if HAVE_CMOCKA
cmocka_tests += %D%/table-test
%C%_table_test_SOURCES = %D%/table-test.c $(scarcity_sources)
%C%_table_test_CFLAGS = $(TEST_CFLAGS)
%C%_table_test_LDADD = $(src_test_libs)
%C%_table_test_LDFLAGS = $(scarcity_ldflags)
endif
