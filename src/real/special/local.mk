src_libdotbc_a_SOURCES += %D%/bessel.c %D%/erf.c %D%/gamma.c %D%/gamma_series.c %D%/special.h \
	%D%/zeta.c
