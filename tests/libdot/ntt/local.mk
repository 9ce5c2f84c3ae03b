if HAVE_CMOCKA
cmocka_tests += %D%/transform-test %D%/transform-emulated-test %D%/failure-test %D%/threads-test \
	%D%/no-threads-test
ntt_test_sources = %D%/check.c %D%/check.h tests/libdot/limbs/operands.c tests/libdot/limbs/operands.h
ntt_test_libs = -lcmocka $(MPFR_LIBS) $(GMP_LIBS) -lm

%C%_transform_test_SOURCES = %D%/transform-test.c $(ntt_test_sources)
%C%_transform_test_CFLAGS = $(TEST_CFLAGS)
%C%_transform_test_LDADD = libdot/libcore.la $(ntt_test_libs)
%C%_transform_emulated_test_SOURCES = $(%C%_transform_test_SOURCES)
%C%_transform_emulated_test_CPPFLAGS = $(EMULATED_CPPFLAGS)
%C%_transform_emulated_test_CFLAGS = $(TEST_CFLAGS)
%C%_transform_emulated_test_LDADD = tests/libdot/emulated/libdot-emulated.la $(ntt_test_libs)

%C%_failure_test_SOURCES = %D%/failure-test.c $(ntt_test_sources)
%C%_failure_test_CFLAGS = $(TEST_CFLAGS)
%C%_failure_test_LDADD = libdot/libcore.la $(ntt_test_libs)

%C%_threads_test_SOURCES = %D%/threads-test.c $(ntt_test_sources)
%C%_threads_test_CFLAGS = $(TEST_CFLAGS)
%C%_threads_test_LDADD = libdot/libcore.la $(ntt_test_libs)

%C%_no_threads_test_SOURCES = %D%/no-threads-test.c $(ntt_test_sources)
%C%_no_threads_test_CFLAGS = $(TEST_CFLAGS)
%C%_no_threads_test_LDADD = libdot/libcore.la $(ntt_test_libs)
endif
