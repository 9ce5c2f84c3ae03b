if X86_64
noinst_LTLIBRARIES += %D%/libavx2.la
libdot_backends += %D%/libavx2.la
%C%_libavx2_la_SOURCES = %D%/vec.h %D%/limbs.h %D%/limbs.c %D%/ntt.c %D%/batch.c
%C%_libavx2_la_CFLAGS = $(LIBDOT_CFLAGS) -mavx2 -mfma -mbmi2
%C%_libavx2_la_LIBTOOLFLAGS = $(COMPILE_ONCE)
endif
