TESTS += %D%/test_preload.py
EXTRA_DIST += %D%/host.c %D%/test_preload.py

if HAVE_CMOCKA
cmocka_tests += %D%/oracle-test
%C%_oracle_test_SOURCES = %D%/oracle-test.c %D%/watch.h
%C%_oracle_test_CFLAGS = $(TEST_CFLAGS)
%C%_oracle_test_LDADD = $(src_test_libs)

if UNDER_GMP
cmocka_tests += %D%/products-test %D%/serving-test
thread_tests += %D%/serving-test

%C%_products_test_SOURCES = %D%/products-test.c %D%/operations.c %D%/operations.h \
	$(under_gmp_sources)
%C%_products_test_CFLAGS = $(TEST_CFLAGS)
%C%_products_test_LDADD = $(src_test_libs)
%C%_products_test_LDFLAGS = $(AM_LDFLAGS) $(under_gmp_ldflags)

%C%_serving_test_SOURCES = %D%/serving-test.c $(under_gmp_sources)
%C%_serving_test_CFLAGS = $(TEST_CFLAGS)
%C%_serving_test_LDADD = $(src_test_libs)
%C%_serving_test_LDFLAGS = $(AM_LDFLAGS) $(under_gmp_ldflags) \
	-Wl,--wrap=race,--wrap=dot_gmp_multiply
endif
endif
