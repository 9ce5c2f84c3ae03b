LIBDOT_CFLAGS = $(SOURCE_CFLAGS) -fvisibility=hidden
# One position-independent object serves the shared library, the archive and dotbc.
COMPILE_ONCE = --tag=disable-static

libdot_core_sources = %D%/context.c %D%/context.h %D%/rounding.h %D%/spread.c %D%/sweep.c \
	%D%/sweep.h %D%/threads.c %D%/threads.h \
	%D%/backend/backend.h %D%/backend/cpu.h %D%/backend/inlining.h %D%/backend/intrinsics.h \
	%D%/backend/list.c
libdot_backends =
libdot_avx512_backends =

include %D%/limbs/local.mk
include %D%/ntt/local.mk
include %D%/batch/local.mk
include %D%/ring/local.mk
include %D%/short/local.mk

include %D%/backend/scalar/local.mk
include %D%/backend/avx2/local.mk
include %D%/backend/avx512/local.mk
include %D%/backend/ifma/local.mk
include %D%/backend/neon/local.mk

# The emulated build of the tests shares libdrivers.la and $(libdot_backends).
noinst_LTLIBRARIES += %D%/libdrivers.la %D%/libcpu.la
libdot_libdrivers_la_SOURCES = $(libdot_core_sources)
libdot_libdrivers_la_CFLAGS = $(LIBDOT_CFLAGS)
libdot_libdrivers_la_LIBTOOLFLAGS = $(COMPILE_ONCE)
libdot_libcpu_la_SOURCES = %D%/backend/cpu.c
libdot_libcpu_la_CFLAGS = $(LIBDOT_CFLAGS)
libdot_libcpu_la_LIBTOOLFLAGS = $(COMPILE_ONCE)

# Programs in this tree link the uninstalled archive, so none of them is a libtool script.
noinst_LTLIBRARIES += %D%/libcore.la
libdot_libcore_la_SOURCES =
libdot_libcore_la_LIBTOOLFLAGS = $(COMPILE_ONCE)
libdot_libcore_la_LIBADD = %D%/libdrivers.la %D%/libcpu.la $(libdot_backends) \
	$(libdot_avx512_backends)

lib_LTLIBRARIES = %D%/libdot.la
include_HEADERS = %D%/dot.h
libdot_libdot_la_SOURCES =
libdot_libdot_la_LIBADD = %D%/libcore.la
libdot_libdot_la_LDFLAGS = $(AM_LDFLAGS) -version-info 1:0:1 -no-undefined
