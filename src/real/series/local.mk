src_libdotbc_a_SOURCES += %D%/circular.c %D%/constants.h %D%/exp.c %D%/log.c %D%/pi.c \
	%D%/pi.h %D%/ratio.h %D%/run.c %D%/run.h %D%/scaled.c %D%/scaled.h %D%/series.c \
	%D%/series.h %D%/sieve.c %D%/sieve.h
