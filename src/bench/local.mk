src_libdotbc_a_SOURCES += %D%/race.c %D%/race.h %D%/suite.h %D%/table.c %D%/table.h \
	%D%/command.c %D%/kernels.c
