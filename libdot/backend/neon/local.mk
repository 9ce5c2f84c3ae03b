if AARCH64
noinst_LTLIBRARIES += %D%/libneon.la
libdot_backends += %D%/libneon.la
%C%_libneon_la_SOURCES = %D%/vec.h %D%/limbs.h %D%/limbs.c %D%/ntt.c %D%/batch.c
%C%_libneon_la_CFLAGS = $(LIBDOT_CFLAGS)
%C%_libneon_la_LIBTOOLFLAGS = $(COMPILE_ONCE)
endif
