src_libdotbc_a_SOURCES += %D%/ball.c %D%/ball.h %D%/bound.h %D%/by_mpfr.c %D%/by_mpfr.h \
	%D%/convert.c %D%/cut.c %D%/derived.c %D%/elementary.c %D%/glance.c \
	%D%/internal.h \
	%D%/powers.c %D%/rational.c %D%/rational.h %D%/real.c %D%/real.h \
	%D%/store.c %D%/store.h %D%/thresholds.h

include %D%/methods/local.mk
include %D%/series/local.mk
include %D%/special/local.mk
