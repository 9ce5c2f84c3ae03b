src_libdotbc_a_SOURCES += %D%/conversion.c %D%/conversion.h
