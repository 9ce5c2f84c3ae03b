src_libdotbc_a_SOURCES += %D%/batch.c %D%/command.c %D%/kernels.c %D%/long.c %D%/operators.c \
	%D%/race.c %D%/race.h %D%/served.h %D%/suite.h %D%/table.c %D%/table.h
