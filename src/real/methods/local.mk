src_libdotbc_a_SOURCES += %D%/choice.c %D%/fixed.c %D%/fixed.h %D%/lookup.c %D%/method.h \
	%D%/rotation.c %D%/taylor.c %D%/taylor.h
