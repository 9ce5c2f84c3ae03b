src_libdotbc_a_SOURCES += %D%/input.c %D%/input.h %D%/long_expression.c %D%/long_expression.h \
	%D%/notices.c %D%/notices.h %D%/session.c %D%/session.h
