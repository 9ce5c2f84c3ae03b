if HAVE_CMOCKA
cmocka_tests += %D%/series-test

%C%_series_test_CFLAGS = $(TEST_CFLAGS)
%C%_series_test_LDADD = $(src_test_libs)
endif
