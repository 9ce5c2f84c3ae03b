bin_PROGRAMS = dotbc
dotbc_SOURCES = %D%/calculator.c %D%/calculator.h %D%/environment.c %D%/environment.h \
	%D%/main.c %D%/options.c %D%/options.h src/command/command.h
dotbc_LDFLAGS = -pthread
dotbc_LDADD = $(DOTBC_LIBS) $(READLINE_LIBS)
dotbc_DEPENDENCIES = $(DOTBC_ARCHIVES)
