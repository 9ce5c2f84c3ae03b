src_libdotbc_a_SOURCES += %D%/basics.c %D%/bits.c %D%/builtin.h %D%/chance.c %D%/counting.c \
	%D%/field.c %D%/field.h %D%/invocation.c %D%/invocation.h %D%/primes.c %D%/printing.c \
	%D%/product.c %D%/product.h %D%/rounding.c %D%/settings.c %D%/strings.c %D%/topics.c \
	%D%/topics.h src/big/isolate.c src/big/isolate.h
