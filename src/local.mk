# Everything but the command line and the prompt is an archive, so that tests can link it.
noinst_LIBRARIES = %D%/libdotbc.a
src_libdotbc_a_SOURCES =
DOTBC_ARCHIVES = src/libdotbc.a libdot/libcore.la
DOTBC_LIBS = $(DOTBC_ARCHIVES) $(MPFR_LIBS) $(GMP_LIBS) -lm

include %D%/base/local.mk
include %D%/big/local.mk
include %D%/series/local.mk
include %D%/pi/local.mk
include %D%/modular/local.mk
include %D%/powmod/local.mk
include %D%/number/local.mk
include %D%/maths/local.mk
include %D%/runtime/local.mk
include %D%/builtin/local.mk
include %D%/report/local.mk
include %D%/compile/local.mk
include %D%/vm/local.mk
include %D%/session/local.mk
include %D%/bench/local.mk
include %D%/cli/local.mk
include %D%/prompt/local.mk
