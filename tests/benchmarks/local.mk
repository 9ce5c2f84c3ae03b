EXTRA_DIST += %D%/arb-loop.c %D%/exact.py %D%/factoring.py %D%/gmp_on_libdot.py %D%/peers.py \
	%D%/plot %D%/powers.py %D%/race.py %D%/real_functions.py %D%/short.py %D%/tables.py \
	%D%/workloads

# bench-NAME runs NAME.py: all its suites, or those in SUITES.
races = bench-exact bench-factoring bench-gmp_on_libdot bench-peers bench-powers \
	bench-real_functions bench-short bench-tables
.PHONY: $(races)
$(races): dotbc
	@$(PYTHON) -B $(srcdir)/%D%/$(@:bench-%=%).py ./dotbc $(SUITES)
bench-factoring: %D%/curve-rate$(EXEEXT)
bench-gmp_on_libdot: $(lib_LTLIBRARIES)

EXTRA_PROGRAMS += %D%/curve-rate
CLEANFILES += %D%/curve-rate$(EXEEXT)
%C%_curve_rate_LDADD = $(DOTBC_LIBS)
%C%_curve_rate_DEPENDENCIES = $(DOTBC_ARCHIVES)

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
%C%_tune_SOURCES = %D%/tune.c src/cli/bench/race.c
%C%_tune_CFLAGS = $(SOURCE_CFLAGS)
%C%_tune_LDADD = $(DOTBC_LIBS)
%C%_tune_DEPENDENCIES = $(DOTBC_ARCHIVES)

.PHONY: tune
tune: %D%/tune$(EXEEXT)
	@%D%/tune$(EXEEXT) $(ENGINES)

# No test runs these programs, so CI builds them by this name.
.PHONY: extra-programs
extra-programs: $(EXTRA_PROGRAMS)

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
