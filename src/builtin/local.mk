src_libdotbc_a_SOURCES += src/big/isolate.c src/big/isolate.h
