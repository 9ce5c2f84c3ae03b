EXTRA_DIST += %D%/programs

# For any test that rations memory or threads.
scarcity_sources = %D%/scarcity.c %D%/scarcity.h
scarcity_ldflags = $(AM_LDFLAGS) -Wl,--wrap=mem_alloc,--wrap=mem_zeroed,--wrap=mem_aligned \
	-Wl,--wrap=mem_grow,--wrap=mem_free,--wrap=pthread_create

if HAVE_CMOCKA
cmocka_tests += %D%/scarcity-test
%C%_scarcity_test_SOURCES = %D%/scarcity-test.c $(scarcity_sources)
%C%_scarcity_test_CFLAGS = $(TEST_CFLAGS)
%C%_scarcity_test_LDADD = $(src_test_libs)
%C%_scarcity_test_LDFLAGS = $(scarcity_ldflags)
endif
