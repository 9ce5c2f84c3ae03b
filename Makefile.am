ACLOCAL_AMFLAGS = -I m4

BASE_CFLAGS = -std=gnu11 -pthread -Wall -Wextra
SOURCE_CFLAGS = $(BASE_CFLAGS) -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes \
	-Wvla $(WERROR) $(JUMP_PADDING)
# Pairing the fields of spans and values in vectors stalls on the stores that just wrote them.
AM_CFLAGS = $(SOURCE_CFLAGS) -fno-tree-slp-vectorize $(LTO)
AM_CPPFLAGS = -I$(srcdir) -I$(srcdir)/compat -I$(srcdir)/libdot -I$(srcdir)/src $(ASSERTIONS)
AM_LDFLAGS = -pthread

# These flags must come after the user's, even those on make's command line, which takes GNU make.
# The floating-point kernels are exact only if the compiler neither reorders nor fuses operations.
# What flags cannot put right, libdot/backend/exact_math.h refuses.
override CFLAGS += -fno-fast-math -ffp-contract=off $(FAT_OBJECTS)
# libdot's objects are final code, so that no flag at link time reaches them.
%.lo: override CFLAGS += -fno-lto $(FRONT_END_MATH)
# A function that a test wraps must stay a call.
tests/%: override LDFLAGS += $(NO_LTO)

BUILT_SOURCES =
CLEANFILES =
EXTRA_DIST = README.md bootstrap docs
EXTRA_PROGRAMS =
INSTALL_RULES =
TESTS =
UNINSTALL_RULES =
check_LTLIBRARIES =
check_PROGRAMS =
noinst_HEADERS = compat/gmp.h libdot/backend/exact_math.h
noinst_LTLIBRARIES =

include libdot/local.mk
include libdot/pkgconfig.mk
include src/local.mk
include libdot-gmp/local.mk
include parser/local.mk
include man/local.mk
include tests/local.mk

if BC_LINK
ALIASES = bc
endif
INSTALL_RULES += install-aliases
UNINSTALL_RULES += uninstall-aliases
installed_name = `echo dotbc | sed '$(transform)'`

install-aliases:
	$(MKDIR_P) '$(DESTDIR)$(bindir)' '$(DESTDIR)$(man1dir)'
	for name in $(ALIASES); do \
		ln -sf "$(installed_name)" '$(DESTDIR)$(bindir)/'$$name && \
		ln -sf "$(installed_name).1" '$(DESTDIR)$(man1dir)/'$$name.1 || exit; \
	done

# Another bc may have taken the name since, and is left alone.
uninstall-aliases:
	for name in $(ALIASES); do \
		for link in '$(DESTDIR)$(bindir)/'$$name '$(DESTDIR)$(man1dir)/'$$name.1; do \
			case `readlink "$$link"` in "$(installed_name)"*) rm "$$link" || exit;; esac; \
		done; \
	done

.PHONY: $(INSTALL_RULES) $(UNINSTALL_RULES)
install-data-local: $(INSTALL_RULES)
uninstall-local: $(UNINSTALL_RULES)
