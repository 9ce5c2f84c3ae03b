src_libdotbc_a_SOURCES += %D%/basics.c %D%/bessel.c %D%/bits.c %D%/builtin.h %D%/chance.c \
	%D%/counting.c %D%/elementary.c %D%/elementary.h %D%/factoring.c %D%/field.c %D%/field.h \
	%D%/formatting.c %D%/fractions.c \
	%D%/invocation.c %D%/invocation.h %D%/logarithms.c %D%/modexp.c %D%/modexp.h \
	%D%/powers.c %D%/primes.c %D%/printing.c %D%/rounding.c %D%/settings.c %D%/statistics.c \
	%D%/special.c %D%/strings.c %D%/topics.c %D%/topics.h %D%/trigonometry.c
include %D%/format/local.mk
