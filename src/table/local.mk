src_libdotbc_a_SOURCES += %D%/alignment.c %D%/cells.c %D%/cells.h %D%/datum.c %D%/datum.h \
	%D%/doubts.c %D%/layout.c %D%/lines.c %D%/lines.h %D%/message.c %D%/message.h %D%/names.c \
	%D%/names.h %D%/reader.h %D%/separator.c %D%/separator.h %D%/table.c %D%/table.h
