noinst_LTLIBRARIES += %D%/libscalar.la
libdot_backends += %D%/libscalar.la
%C%_libscalar_la_SOURCES = %D%/limbs.c %D%/ntt.c %D%/batch.c
%C%_libscalar_la_CFLAGS = $(LIBDOT_CFLAGS)
%C%_libscalar_la_LIBTOOLFLAGS = $(COMPILE_ONCE)
if X86_64
%C%_libscalar_la_SOURCES += %D%/limbs_adx.c %D%/limbs_strips.h
endif
