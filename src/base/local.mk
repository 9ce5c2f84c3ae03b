src_libdotbc_a_SOURCES += %D%/arena.c %D%/arena.h %D%/ascii.h %D%/cgroup.c %D%/cgroup.h \
	%D%/complain.c %D%/complain.h %D%/excerpt.c %D%/excerpt.h %D%/fault.c %D%/fault.h %D%/likely.h \
	%D%/memory.c %D%/memory.h %D%/platform.c %D%/platform.h %D%/splitmix.h %D%/text.h %D%/ticker.c \
	%D%/ticker.h %D%/timer.c %D%/timer.h
