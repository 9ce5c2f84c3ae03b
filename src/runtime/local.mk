src_libdotbc_a_SOURCES += %D%/arithmetic.c %D%/arithmetic.h %D%/array.c %D%/array.h \
	%D%/courier.c %D%/courier.h %D%/escapes.c %D%/escapes.h %D%/exact_literal.c \
	%D%/exact_literal.h %D%/padding.c %D%/padding.h %D%/printer.c %D%/printer.h %D%/read.c %D%/report.c %D%/report.h \
	%D%/runtime.c %D%/runtime.h %D%/sort.c %D%/sort.h %D%/value.c %D%/value.h
