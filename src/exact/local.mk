src_libdotbc_a_SOURCES += %D%/arithmetic.c %D%/compare.c \
	%D%/elementary.c %D%/evaluate.c %D%/exact.h %D%/format.c %D%/fraction.c %D%/functions.h \
	%D%/internal.h %D%/power.c %D%/refine.c %D%/rounding.c %D%/slabs.c %D%/slabs.h \
	%D%/special.c %D%/storage.c
