TESTS += %D%/test_factor.py %D%/test_toolbox.py %D%/test_watch.py
EXTRA_DIST += %D%/test_factor.py %D%/test_toolbox.py %D%/test_watch.py

if HAVE_CMOCKA
cmocka_tests += %D%/methods-test %D%/failure-test
thread_tests += %D%/methods-test

%C%_methods_test_CFLAGS = $(TEST_CFLAGS)
%C%_methods_test_LDADD = $(src_test_libs)

%C%_failure_test_SOURCES = %D%/failure-test.c $(scarcity_sources)
%C%_failure_test_CFLAGS = $(TEST_CFLAGS)
%C%_failure_test_LDADD = $(src_test_libs)
%C%_failure_test_LDFLAGS = $(scarcity_ldflags)
endif

EXTRA_DIST += tests/benchmarks/factoring.py
EXTRA_PROGRAMS += tests/benchmarks/curve-rate
CLEANFILES += tests/benchmarks/curve-rate$(EXEEXT)
tests_benchmarks_curve_rate_LDADD = $(DOTBC_LIBS)
tests_benchmarks_curve_rate_DEPENDENCIES = $(DOTBC_ARCHIVES)

.PHONY: bench-factor
bench-factor: dotbc tests/benchmarks/curve-rate$(EXEEXT)
	$(PYTHON) $(srcdir)/tests/benchmarks/factoring.py ./dotbc \
		tests/benchmarks/curve-rate$(EXEEXT) $(BENCH_FLAGS)
