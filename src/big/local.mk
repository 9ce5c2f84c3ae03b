src_libdotbc_a_SOURCES += %D%/arith.c %D%/arith.h %D%/big.c %D%/big.h %D%/decimal.c %D%/divide.c \
	%D%/internal.h %D%/multiply.c %D%/radix.c %D%/root.c
