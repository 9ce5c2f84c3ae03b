dotbc_SOURCES += %D%/complete.c %D%/complete.h %D%/editor.c %D%/editor.h %D%/help.c %D%/help.h \
	%D%/history.c %D%/history.h %D%/prompt.c %D%/prompt.h
