src_libdotbc_a_SOURCES += %D%/each.c %D%/each.h %D%/input.c %D%/input.h %D%/long_expression.c \
	%D%/long_expression.h %D%/notices.c %D%/notices.h %D%/session.c %D%/session.h %D%/set.c
