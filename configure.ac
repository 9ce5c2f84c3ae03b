AC_PREREQ([2.69])
AC_INIT([dotbc], [1.0.0])
AC_CONFIG_SRCDIR([libdot/dot.h])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIR([m4])
AC_CONFIG_HEADERS([config.h])
AC_REQUIRE_AUX_FILE([tap-driver.sh])
AC_CANONICAL_HOST
AM_INIT_AUTOMAKE([1.16 foreign subdir-objects tar-ustar -Wall -Wno-portability])
AM_SILENT_RULES([yes])

AC_PROG_CC
# Last, so that no flag of the user's can cost the floating-point kernels their exactness.
AS_CASE([$CFLAGS], [*fast*|*math*|*fp-*], [CFLAGS="$CFLAGS -fno-fast-math -ffp-contract=off"])
AC_PROG_AWK
AC_PROG_YACC
AC_PROG_LEX([noyywrap])
# A tarball brings the parser and the scanner ready made.
AS_IF([test ! -f "$srcdir/parser/grammar.c" && test "$YACC" = yacc],
  [AC_MSG_ERROR([Bison is missing (Debian: bison)])])
AS_IF([test ! -f "$srcdir/parser/scanner.c" && test "$LEX" = :],
  [AC_MSG_ERROR([Flex is missing (Debian: flex)])])
: "${AR_FLAGS=cr}" "${ARFLAGS=cr}"
AC_SUBST([ARFLAGS])
AM_PROG_AR
LT_INIT
AC_CHECK_TYPE([unsigned __int128], [],
  [AC_MSG_ERROR([dotbc needs a 64-bit CPU and a compiler with __int128 (gcc or clang)])])

AM_CONDITIONAL([X86_64], [test "$host_cpu" = x86_64 || test "$host_cpu" = amd64])
AM_CONDITIONAL([AARCH64], [test "$host_cpu" = aarch64 || test "$host_cpu" = arm64])

AC_ARG_ENABLE([werror],
  [AS_HELP_STRING([--enable-werror], [make compiler warnings in the source errors])])
AS_IF([test "$enable_werror" = yes], [WERROR=-Werror])
AC_SUBST([WERROR])

AC_ARG_ENABLE([assertions],
  [AS_HELP_STRING([--enable-assertions], [check internal preconditions, at some cost in speed])])
AS_IF([test "$enable_assertions" != yes], [ASSERTIONS=-DNDEBUG])
AC_SUBST([ASSERTIONS])

AC_ARG_ENABLE([static-deps],
  [AS_HELP_STRING([--disable-static-deps],
    [link GMP, MPFR and readline as shared libraries, at some cost in start-up time])])

# Inlining across files speeds the interpreter up. Fat objects still serve any archiver and linker,
# and the tests, whose wrapped functions must stay calls. Whoever sets CFLAGS decides for themselves.
AC_MSG_CHECKING([whether to optimise dotbc at link time])
dotbc_saved_CFLAGS=$CFLAGS
CFLAGS="$CFLAGS -Werror -flto=auto -ffat-lto-objects"
use_lto=no
AS_IF([test -z "$ac_env_CFLAGS_set"], [AC_LINK_IFELSE([AC_LANG_PROGRAM()], [use_lto=yes])])
CFLAGS=$dotbc_saved_CFLAGS
AC_MSG_RESULT([$use_lto])
AS_IF([test "$use_lto" = yes], [LTO="-flto=auto -ffat-lto-objects" NO_LTO=-fno-lto])
AC_SUBST([LTO])
AC_SUBST([NO_LTO])

# Skylake and its kin decode a jump afresh every time if it touches a 32-byte boundary.
AC_MSG_CHECKING([for an option that keeps jumps off 32-byte boundaries])
for JUMP_PADDING in -mbranches-within-32B-boundaries -Wa,-mbranches-within-32B-boundaries ""; do
  CFLAGS="$dotbc_saved_CFLAGS -Werror $JUMP_PADDING"
  AC_LINK_IFELSE([AC_LANG_PROGRAM()], [break])
done
CFLAGS=$dotbc_saved_CFLAGS
AC_MSG_RESULT([${JUMP_PADDING:-none}])
AC_SUBST([JUMP_PADDING])

AC_ARG_WITH([bc-link], [AS_HELP_STRING([--with-bc-link], [also install dotbc under the name bc])])
AM_CONDITIONAL([BC_LINK], [test "$with_bc_link" = yes])

DOTBC_LIBRARY([GMP_LIBS], [gmp], [__gmpn_tdiv_qr], [gmp.h], [libgmp-dev])
DOTBC_LIBRARY([MPFR_LIBS], [mpfr], [mpfr_jn], [mpfr.h], [libmpfr-dev], [$GMP_LIBS])
DOTBC_LIBRARY([READLINE_LIBS], [readline], [rl_check_signals], [readline/readline.h],
  [libreadline-dev], [], [-l:libtinfo.a])

DOTBC_GMP_ON_LIBDOT

# What only tests and benchmarks use. A test whose tool is absent is reported as skipped.
AC_CHECK_LIB([cmocka], [_cmocka_run_group_tests], [have_cmocka=yes])
AM_CONDITIONAL([HAVE_CMOCKA], [test "$have_cmocka" = yes])
AC_CHECK_HEADER([simde/simde-common.h], [have_simde=yes])
AM_CONDITIONAL([HAVE_SIMDE], [test "$have_simde" = yes])
AC_CHECK_LIB([crypto], [BN_mod_exp_mont_consttime_x2], [have_openssl=yes])
AM_CONDITIONAL([HAVE_OPENSSL], [test "$have_openssl" = yes])
AC_CHECK_HEADER([valgrind/memcheck.h], [have_valgrind=yes])
AM_CONDITIONAL([HAVE_VALGRIND], [test "$have_valgrind" = yes])
AC_CHECK_PROGS([PYTHON], [python3])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
