# Everything but the command line and the prompt is an archive, so that tests can link it.
noinst_LIBRARIES = %D%/libdotbc.a
src_libdotbc_a_SOURCES =
DOTBC_ARCHIVES = src/libdotbc.a libdot/libcore.la
DOTBC_LIBS = $(DOTBC_ARCHIVES) $(MPFR_LIBS) $(GMP_LIBS) -lm

include %D%/base/local.mk
include %D%/integer/local.mk
include %D%/theory/local.mk
include %D%/decimal/local.mk
include %D%/real/local.mk
include %D%/exact/local.mk
include %D%/table/local.mk
include %D%/runtime/local.mk
include %D%/builtin/local.mk
include %D%/compile/local.mk
include %D%/vm/local.mk
include %D%/session/local.mk
include %D%/cli/local.mk
