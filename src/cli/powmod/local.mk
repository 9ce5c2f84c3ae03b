src_libdotbc_a_SOURCES += %D%/command.c %D%/lines.c %D%/lines.h %D%/row.c %D%/row.h %D%/window.c \
	%D%/window.h
