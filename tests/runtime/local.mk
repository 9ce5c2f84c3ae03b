if HAVE_CMOCKA
cmocka_tests += %D%/courier-test
thread_tests += %D%/courier-test
%C%_courier_test_CFLAGS = $(TEST_CFLAGS)
%C%_courier_test_LDADD = $(src_test_libs)
endif
