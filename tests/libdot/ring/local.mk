if HAVE_CMOCKA
cmocka_tests += %D%/ring-test %D%/ring-emulated-test
ring_test_libs = -lcmocka $(GMP_LIBS) -lm

%C%_ring_test_SOURCES = %D%/ring-test.c tests/libdot/limbs/operands.c tests/libdot/limbs/operands.h
%C%_ring_test_CFLAGS = $(TEST_CFLAGS)
%C%_ring_test_LDADD = libdot/libcore.la $(ring_test_libs)
%C%_ring_emulated_test_SOURCES = $(%C%_ring_test_SOURCES)
%C%_ring_emulated_test_CPPFLAGS = $(EMULATED_CPPFLAGS)
%C%_ring_emulated_test_CFLAGS = $(TEST_CFLAGS)
%C%_ring_emulated_test_LDADD = tests/libdot/emulated/libdot-emulated.la $(ring_test_libs)
endif
