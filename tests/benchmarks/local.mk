EXTRA_DIST += %D%/peers.py %D%/plot %D%/workloads

.PHONY: bench-peers
bench-peers: dotbc
	$(PYTHON) $(srcdir)/%D%/peers.py ./dotbc

EXTRA_PROGRAMS += %D%/tune
CLEANFILES += %D%/tune$(EXEEXT)
%C%_tune_SOURCES = %D%/tune.c src/bench/race.c src/base/platform.c
%C%_tune_CFLAGS = $(SOURCE_CFLAGS)
%C%_tune_LDADD = libdot/libcore.la -lm

.PHONY: tune
tune: %D%/tune$(EXEEXT)
	@%D%/tune$(EXEEXT) $(ENGINES)
