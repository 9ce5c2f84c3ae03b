LIBDOT_CFLAGS = $(SOURCE_CFLAGS) -fvisibility=hidden
# One position-independent object serves the shared library, the archive and dotbc.
COMPILE_ONCE = --tag=disable-static

libdot_core_sources = %D%/context.c %D%/context.h %D%/backend/backend.h %D%/backend/list.c \
	%D%/backend/cpu.h %D%/backend/intrinsics.h
libdot_backends =

include %D%/limbs/local.mk
include %D%/ntt/local.mk
include %D%/batch/local.mk

include %D%/backend/scalar/local.mk
include %D%/backend/avx2/local.mk
include %D%/backend/avx512/local.mk
include %D%/backend/ifma/local.mk
include %D%/backend/neon/local.mk

# Programs in this tree link the uninstalled archive, so none of them is a libtool script.
noinst_LTLIBRARIES += %D%/libcore.la
libdot_libcore_la_SOURCES = $(libdot_core_sources) %D%/backend/cpu.c
libdot_libcore_la_CFLAGS = $(LIBDOT_CFLAGS)
libdot_libcore_la_LIBTOOLFLAGS = $(COMPILE_ONCE)
libdot_libcore_la_LIBADD = $(libdot_backends)

lib_LTLIBRARIES = %D%/libdot.la
include_HEADERS = %D%/dot.h
libdot_libdot_la_SOURCES =
libdot_libdot_la_LIBADD = %D%/libcore.la
libdot_libdot_la_LDFLAGS = $(AM_LDFLAGS) -version-info 0:0:0 -no-undefined
