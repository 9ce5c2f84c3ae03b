src_libdotbc_a_SOURCES += %D%/array.c %D%/array.h %D%/printer.c %D%/printer.h %D%/read.c \
	%D%/report.c %D%/report.h %D%/runtime.h %D%/value.c %D%/value.h
