src_libdotbc_a_SOURCES += %D%/command.c %D%/digits.c %D%/digits.h %D%/output.c %D%/output.h \
	%D%/progress.c %D%/progress.h %D%/verify.c %D%/verify.h
