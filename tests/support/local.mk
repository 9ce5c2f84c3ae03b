EXTRA_DIST += %D%/dotbc.py %D%/no-cmocka %D%/run-cmocka %D%/run-python %D%/skip.h %D%/tap.py

if HAVE_CMOCKA
check_LTLIBRARIES += %D%/libsupport.la
%C%_libsupport_la_SOURCES = %D%/support.c %D%/support.h %D%/jobs.c %D%/jobs.h
%C%_libsupport_la_CFLAGS = $(TEST_CFLAGS)
%C%_libsupport_la_LIBTOOLFLAGS = $(COMPILE_ONCE)
# What a test of anything under src links.
src_test_libs = %D%/libsupport.la $(DOTBC_LIBS) -lcmocka
else
TESTS += %D%/no-cmocka
endif
