bin_PROGRAMS = dotbc
dotbc_SOURCES = %D%/calculator.c src/command/command.h %D%/environment.c %D%/environment.h %D%/main.c \
	%D%/options.c %D%/options.h
dotbc_LDFLAGS = -pthread
dotbc_LDADD = $(DOTBC_LIBS) $(READLINE_LIBS)
dotbc_DEPENDENCIES = $(DOTBC_ARCHIVES)
