src_libdotbc_a_SOURCES += %D%/command.c %D%/fields.c %D%/fields.h %D%/header.c %D%/header.h \
	%D%/numeral.c %D%/numeral.h %D%/row.c %D%/row.h %D%/window.c %D%/window.h
