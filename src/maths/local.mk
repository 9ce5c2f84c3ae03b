src_libdotbc_a_SOURCES += %D%/ball.c %D%/ball.h %D%/bracket.c %D%/bracket.h %D%/fixed.c \
	%D%/fixed.h %D%/product.c %D%/product.h %D%/rational.c %D%/rational.h
