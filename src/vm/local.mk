src_libdotbc_a_SOURCES += %D%/call.c %D%/decimals.c %D%/exact.c %D%/failure.c %D%/fields.c \
	%D%/hints.c %D%/internal.h %D%/native.c %D%/operand.c %D%/operate.c %D%/output.c %D%/quick.h \
	%D%/run.c %D%/settings.c %D%/suggest.c %D%/vm.h
