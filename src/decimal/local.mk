src_libdotbc_a_SOURCES += %D%/arithmetic.c %D%/bits.c %D%/bits.h \
	%D%/format.c %D%/format.h %D%/heap.c %D%/heap.h \
	%D%/inspect.c %D%/literal.c %D%/literal.h %D%/long.h %D%/num.c %D%/num.h %D%/places.c \
	%D%/power.c %D%/small.c %D%/small.h
