if X86_64
noinst_LTLIBRARIES += %D%/libifma.la
libdot_avx512_backends += %D%/libifma.la
%C%_libifma_la_SOURCES = %D%/limbs.c %D%/batch.c %D%/batch256.c
%C%_libifma_la_CFLAGS = $(LIBDOT_CFLAGS) -mavx512f -mavx512dq -mavx512vl -mavx512bw -mavx512ifma -mfma -mbmi2
%C%_libifma_la_LIBTOOLFLAGS = $(COMPILE_ONCE)
endif
