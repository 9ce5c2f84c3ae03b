src_libdotbc_a_SOURCES += %D%/assignment.c %D%/call.c %D%/code.c %D%/code.h %D%/compile.h \
	%D%/compiler.h %D%/condition.c %D%/emit.c %D%/expression.c %D%/field.c %D%/function.c \
	%D%/hints.c %D%/opcodes.h %D%/program.c %D%/statement.c %D%/symbols.c %D%/symbols.h
