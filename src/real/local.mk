src_libdotbc_a_SOURCES += %D%/ball.c %D%/ball.h %D%/bracket.c %D%/bracket.h %D%/fixed.c \
	%D%/fixed.h %D%/rational.c %D%/rational.h

include %D%/series/local.mk
