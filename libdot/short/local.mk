libdot_core_sources += %D%/fold.c %D%/fold.h %D%/whole.h

if X86_64
noinst_LTLIBRARIES += %D%/libshort.la
libdot_backends += %D%/libshort.la
%C%_libshort_la_SOURCES = %D%/fold_avx2.c
%C%_libshort_la_CFLAGS = $(LIBDOT_CFLAGS) -mavx2 -mfma -mbmi2
%C%_libshort_la_LIBTOOLFLAGS = $(COMPILE_ONCE)
endif
