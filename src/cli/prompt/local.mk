dotbc_SOURCES += %D%/commands.c %D%/commands.h %D%/complete.c %D%/complete.h %D%/editor.c \
	%D%/editor.h %D%/example.c %D%/example.h %D%/help.c %D%/help.h %D%/history.c %D%/history.h \
	%D%/lessons.c %D%/lessons.h %D%/prompt.c %D%/prompt.h %D%/show.c %D%/show.h
