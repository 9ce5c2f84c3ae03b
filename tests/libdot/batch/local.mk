TESTS += %D%/test_constant_time.py
EXTRA_DIST += %D%/test_constant_time.py

if HAVE_CMOCKA
batch_test_libs = -lcmocka $(GMP_LIBS) -lm
cmocka_tests += %D%/kernels-test %D%/kernels-emulated-test

%C%_kernels_test_SOURCES = %D%/kernels-test.c tests/libdot/limbs/operands.c
%C%_kernels_test_CFLAGS = $(TEST_CFLAGS)
%C%_kernels_test_LDADD = libdot/libcore.la $(batch_test_libs)
%C%_kernels_emulated_test_SOURCES = $(%C%_kernels_test_SOURCES)
%C%_kernels_emulated_test_CPPFLAGS = $(EMULATED_CPPFLAGS)
%C%_kernels_emulated_test_CFLAGS = $(TEST_CFLAGS)
%C%_kernels_emulated_test_LDADD = tests/libdot/emulated/libdot-emulated.la $(batch_test_libs)

cmocka_tests += %D%/curves-test %D%/curves-emulated-test

%C%_curves_test_SOURCES = %D%/curves-test.c tests/libdot/limbs/operands.c
%C%_curves_test_CFLAGS = $(TEST_CFLAGS)
%C%_curves_test_LDADD = libdot/libcore.la $(batch_test_libs)
%C%_curves_emulated_test_SOURCES = $(%C%_curves_test_SOURCES)
%C%_curves_emulated_test_CPPFLAGS = $(EMULATED_CPPFLAGS)
%C%_curves_emulated_test_CFLAGS = $(TEST_CFLAGS)
%C%_curves_emulated_test_LDADD = tests/libdot/emulated/libdot-emulated.la $(batch_test_libs)
endif

if HAVE_VALGRIND
check_PROGRAMS += %D%/secrets
%C%_secrets_SOURCES = %D%/secrets.c
%C%_secrets_CFLAGS = $(TEST_CFLAGS)
# Valgrind 3.19 gives up on clang's debugging information.
%C%_secrets_LDFLAGS = $(AM_LDFLAGS) -Wl,-S
%C%_secrets_LDADD = tests/libdot/emulated/libdot-emulated.la -lm
endif
