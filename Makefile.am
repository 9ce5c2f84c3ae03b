ACLOCAL_AMFLAGS = -I m4

# The floating-point kernels are exact only if the compiler fuses nothing on its own.
BASE_CFLAGS = -std=gnu11 -pthread -ffp-contract=off -Wall -Wextra
SOURCE_CFLAGS = $(BASE_CFLAGS) -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes \
	-Wvla $(WERROR)
# Pairing the fields of spans and values in vectors stalls on the stores that just wrote them.
AM_CFLAGS = $(SOURCE_CFLAGS) -fno-tree-slp-vectorize
AM_CPPFLAGS = -I$(srcdir) -I$(srcdir)/libdot -I$(srcdir)/src $(ASSERTIONS)
AM_LDFLAGS = -pthread

BUILT_SOURCES =
CLEANFILES =
EXTRA_DIST =
EXTRA_PROGRAMS =
TESTS =
check_LTLIBRARIES =
check_PROGRAMS =
noinst_HEADERS =
noinst_LTLIBRARIES =

include libdot/local.mk
include src/local.mk
include parser/local.mk
include tests/local.mk
