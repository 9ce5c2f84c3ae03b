TESTS += %D%/test_constant_time.py %D%/test_powmod.py
EXTRA_DIST += %D%/test_constant_time.py %D%/test_powmod.py

if HAVE_CMOCKA
batch_test_libs = -lcmocka $(GMP_LIBS) -lm
cmocka_tests += %D%/kernels-test %D%/kernels-emulated-test

%C%_kernels_test_SOURCES = %D%/kernels-test.c tests/limbs/operands.c
%C%_kernels_test_CFLAGS = $(TEST_CFLAGS)
%C%_kernels_test_LDADD = libdot/libcore.la $(batch_test_libs)
%C%_kernels_emulated_test_SOURCES = $(%C%_kernels_test_SOURCES)
%C%_kernels_emulated_test_CPPFLAGS = $(EMULATED_CPPFLAGS)
%C%_kernels_emulated_test_CFLAGS = $(TEST_CFLAGS)
%C%_kernels_emulated_test_LDADD = tests/emulated/libdot-emulated.la $(batch_test_libs)

cmocka_tests += %D%/modular-test %D%/failure-test
modular_test_libs = tests/big/libsupport.la $(DOTBC_LIBS) -lcmocka

%C%_modular_test_CFLAGS = $(TEST_CFLAGS)
%C%_modular_test_LDADD = $(modular_test_libs)

%C%_failure_test_SOURCES = %D%/failure-test.c $(scarcity_sources)
%C%_failure_test_CFLAGS = $(TEST_CFLAGS)
%C%_failure_test_LDADD = $(modular_test_libs)
%C%_failure_test_LDFLAGS = $(scarcity_ldflags)
endif

if HAVE_VALGRIND
check_PROGRAMS += %D%/secrets
%C%_secrets_SOURCES = %D%/secrets.c
%C%_secrets_CFLAGS = $(TEST_CFLAGS)
# Valgrind 3.19 gives up on clang's debugging information.
%C%_secrets_LDFLAGS = $(AM_LDFLAGS) -Wl,-S
%C%_secrets_LDADD = tests/emulated/libdot-emulated.la -lm
endif

.PHONY: bench-openssl
if HAVE_OPENSSL
EXTRA_PROGRAMS += %D%/openssl-race
CLEANFILES += %D%/openssl-race$(EXEEXT)
%C%_openssl_race_SOURCES = %D%/openssl-race.c
%C%_openssl_race_LDADD = $(DOTBC_LIBS) -lcrypto
%C%_openssl_race_DEPENDENCIES = $(DOTBC_ARCHIVES)

bench-openssl: %D%/openssl-race$(EXEEXT)
	./%D%/openssl-race$(EXEEXT) $(ENGINE)
else
bench-openssl:
	@echo "This needs OpenSSL 3 (Debian: libssl-dev). Install it and run configure again." >&2; exit 1
endif
