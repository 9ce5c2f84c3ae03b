noinst_HEADERS += %D%/engines.h

if HAVE_CMOCKA
limbs_test_libs = -lcmocka $(GMP_LIBS) -lm
cmocka_tests += %D%/dispatch-test %D%/sums-test %D%/sums-emulated-test %D%/products-test \
	%D%/products-emulated-test

%C%_dispatch_test_CFLAGS = $(TEST_CFLAGS)
%C%_dispatch_test_LDADD = libdot/libcore.la $(limbs_test_libs)

%C%_sums_test_SOURCES = %D%/sums-test.c %D%/operands.c %D%/operands.h
%C%_sums_test_CFLAGS = $(TEST_CFLAGS)
%C%_sums_test_LDADD = libdot/libcore.la $(limbs_test_libs)
%C%_sums_emulated_test_SOURCES = $(%C%_sums_test_SOURCES)
%C%_sums_emulated_test_CPPFLAGS = $(EMULATED_CPPFLAGS)
%C%_sums_emulated_test_CFLAGS = $(TEST_CFLAGS)
%C%_sums_emulated_test_LDADD = tests/libdot/emulated/libdot-emulated.la $(limbs_test_libs)

%C%_products_test_SOURCES = %D%/products-test.c %D%/operands.c %D%/operands.h
%C%_products_test_CFLAGS = $(TEST_CFLAGS)
%C%_products_test_LDADD = libdot/libcore.la $(limbs_test_libs)
%C%_products_emulated_test_SOURCES = $(%C%_products_test_SOURCES)
%C%_products_emulated_test_CPPFLAGS = $(EMULATED_CPPFLAGS)
%C%_products_emulated_test_CFLAGS = $(TEST_CFLAGS)
%C%_products_emulated_test_LDADD = tests/libdot/emulated/libdot-emulated.la $(limbs_test_libs)
endif
