if HAVE_CMOCKA
cmocka_tests += %D%/enclose-test %D%/series-test

%C%_enclose_test_CFLAGS = $(TEST_CFLAGS)
%C%_enclose_test_LDADD = $(src_test_libs)

%C%_series_test_CFLAGS = $(TEST_CFLAGS)
%C%_series_test_LDADD = $(src_test_libs)
endif
