EXTRA_DIST += %D%/one_modulus.py %D%/peers.py %D%/plot %D%/short.py %D%/tables.py %D%/workloads

.PHONY: bench-peers
bench-peers: dotbc
	$(PYTHON) $(srcdir)/%D%/peers.py ./dotbc

EXTRA_DIST += %D%/arb-loop.c %D%/real_functions.py
.PHONY: bench-real
bench-real: dotbc
	$(PYTHON) $(srcdir)/%D%/real_functions.py ./dotbc $(FLINT_LIB)

EXTRA_DIST += %D%/gmp_on_libdot.py
.PHONY: bench-gmp
bench-gmp: all
	$(PYTHON) $(srcdir)/%D%/gmp_on_libdot.py .

EXTRA_PROGRAMS += %D%/span
CLEANFILES += %D%/span$(EXEEXT)
%C%_span_LDADD = $(DOTBC_LIBS)
%C%_span_DEPENDENCIES = $(DOTBC_ARCHIVES)
%C%_span_LDFLAGS = $(AM_LDFLAGS) -Wl,--wrap=dot_fork

DIGITS = 10000000 100000000
.PHONY: bench-span
bench-span: %D%/span$(EXEEXT)
	@for digits in $(DIGITS); do %D%/span$(EXEEXT) $$digits || exit; done

EXTRA_PROGRAMS += %D%/tune
CLEANFILES += %D%/tune$(EXEEXT)
%C%_tune_SOURCES = %D%/tune.c src/cli/bench/race.c src/base/platform.c
%C%_tune_CFLAGS = $(SOURCE_CFLAGS)
%C%_tune_LDADD = libdot/libcore.la -lm

.PHONY: tune
tune: %D%/tune$(EXEEXT)
	@%D%/tune$(EXEEXT) $(ENGINES)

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
