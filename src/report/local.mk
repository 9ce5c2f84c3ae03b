src_libdotbc_a_SOURCES += %D%/report.c %D%/report.h
