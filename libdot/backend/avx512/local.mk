if X86_64
noinst_LTLIBRARIES += %D%/libavx512.la
libdot_avx512_backends += %D%/libavx512.la
%C%_libavx512_la_SOURCES = %D%/vec.h %D%/limbs.h %D%/limbs.c %D%/ntt.c %D%/batch.c
%C%_libavx512_la_CFLAGS = $(LIBDOT_CFLAGS) -mavx512f -mavx512dq -mavx512vl -mavx512bw -mfma -mbmi2
%C%_libavx512_la_LIBTOOLFLAGS = $(COMPILE_ONCE)
endif
