src_libdotbc_a_SOURCES += %D%/arith.c %D%/arith.h %D%/big.c %D%/big.h %D%/bit_field.c \
	%D%/bit_field.h %D%/caches.c %D%/caches.h %D%/columns.c %D%/columns.h %D%/digit_sum.c \
	%D%/divide.c %D%/divisor.c %D%/divisor.h %D%/fourier.c %D%/fourier.h %D%/fraction.c \
	%D%/fraction.h %D%/from_digits.c %D%/internal.h %D%/isolate.c %D%/isolate.h %D%/ladder.c \
	%D%/ladder.h %D%/limbs.h %D%/mpz_bridge.h %D%/multiplier.c %D%/multiplier.h %D%/multiply.c \
	%D%/reciprocal.c %D%/repeated.c %D%/repeated.h %D%/root.c %D%/root.h %D%/scaling.c \
	%D%/shelf.c %D%/shelf.h %D%/short_divide.c %D%/short_divide.h %D%/storage.c %D%/ten_powers.c \
	%D%/ten_powers.h %D%/thresholds.h %D%/to_digits.c %D%/wide.h %D%/word_divide.c \
	%D%/word_divide.h
