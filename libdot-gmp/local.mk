# Inside dotbc. Any program may lend GMP a context, but only one that is linked with these sources
# and flags has the loan taken up. The tests leave them out, so their oracle is plain GMP.
src_libdotbc_a_SOURCES += %D%/loan.c %D%/loan.h %D%/product.c %D%/product.h
under_gmp_sources = %D%/own.h %D%/shelter.h %D%/thresholds.h
under_gmp_ldflags =
if WRAP_GMP
under_gmp_sources += %D%/entries.c %D%/linked.c
under_gmp_ldflags += -Wl,--wrap=__gmpn_mul,--wrap=__gmpn_mul_n,--wrap=__gmpn_sqr \
	-Wl,--wrap=__gmpn_mullo_n,--wrap=__gmpn_mulmod_bnm1,--wrap=__gmpn_mulmod_bnm1_next_size
else
if INTERPOSE_GMP
under_gmp_sources += %D%/entries.c %D%/loaded.c
under_gmp_ldflags += $(DL_LIBS)
else
under_gmp_sources += %D%/linked.c
endif
endif
dotbc_SOURCES += $(under_gmp_sources)
dotbc_LDFLAGS += $(under_gmp_ldflags)
# Only `all`, `check` and `install` bring config.h up to date on their own.
under_gmp_configured = %D%/entries.$(OBJEXT) %D%/linked.$(OBJEXT)
$(under_gmp_configured): config.h

# For every other program. It holds a private copy of libdot, so that it is one file to preload,
# and stays loaded, since threads that end call it.
if SHARED_DOT_GMP
lib_LTLIBRARIES += %D%/libdot-gmp.la
%C%_libdot_gmp_la_SOURCES = %D%/arena.c %D%/arena.h %D%/entries.c %D%/loaded.c %D%/product.c \
	%D%/settings.c %D%/settings.h %D%/stack.c %D%/stack.h %D%/standalone.c
%C%_libdot_gmp_la_CFLAGS = $(LIBDOT_CFLAGS) -DDOT_GMP_STANDALONE
%C%_libdot_gmp_la_LIBTOOLFLAGS = $(COMPILE_ONCE)
%C%_libdot_gmp_la_LIBADD = libdot/libcore.la $(DL_LIBS)
%C%_libdot_gmp_la_LDFLAGS = $(AM_LDFLAGS) -shared -avoid-version -no-undefined \
	-export-symbols-regex '^__gmpn_' -Wl,-z,nodelete
endif
