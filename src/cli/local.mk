bin_PROGRAMS = dotbc
dotbc_SOURCES = %D%/arguments.c %D%/calculator.c %D%/calculator.h %D%/command.h %D%/environment.c \
	%D%/environment.h %D%/main.c %D%/options.c %D%/options.h %D%/reading.h %D%/usage.c
dotbc_LDFLAGS = -pthread
dotbc_LDADD = $(DOTBC_LIBS) $(READLINE_LIBS)
dotbc_DEPENDENCIES = $(DOTBC_ARCHIVES)

include %D%/bench/local.mk
include %D%/completions/local.mk
include %D%/pi/local.mk
include %D%/powmod/local.mk
include %D%/prompt/local.mk
