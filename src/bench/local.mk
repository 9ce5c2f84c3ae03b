src_libdotbc_a_SOURCES += %D%/race.c %D%/race.h
