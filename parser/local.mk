AM_YFLAGS = -d -Wall -Wno-yacc
BUILT_SOURCES += %D%/grammar.h
# BUILT_SOURCES serves only `all`, `check` and `install`; this serves any other goal.
grammar_users = %D%/near_miss.$(OBJEXT) %D%/parser.$(OBJEXT) %D%/plain_terms.$(OBJEXT) \
	%D%/scanner.$(OBJEXT) %D%/words.$(OBJEXT)
$(grammar_users): %D%/grammar.h

src_libdotbc_a_SOURCES += %D%/grammar.y %D%/internal.h %D%/near_miss.c %D%/parser.c %D%/parser.h \
	%D%/plain_terms.c %D%/scanner.l %D%/source.c %D%/source.h %D%/tree.c %D%/tree.h \
	%D%/words.c
