if HAVE_CMOCKA
cmocka_tests += %D%/cgroup-test
%C%_cgroup_test_CFLAGS = $(TEST_CFLAGS)
%C%_cgroup_test_LDADD = $(src_test_libs)
endif
