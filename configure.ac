AC_PREREQ([2.69])
AC_INIT([dotbc], [1.1.0])
AC_CONFIG_SRCDIR([libdot/dot.h])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIR([m4])
AC_CONFIG_HEADERS([config.h])
AC_REQUIRE_AUX_FILE([tap-driver.sh])
AC_CANONICAL_HOST
AM_INIT_AUTOMAKE([1.16 foreign subdir-objects tar-ustar -Wall -Wno-portability])
AM_SILENT_RULES([yes])

AC_PROG_CC
AC_PROG_AWK
AC_PROG_YACC
AC_PROG_LEX([noyywrap])
# A tarball brings the parser and the scanner ready made.
AS_IF([test ! -f "$srcdir/parser/grammar.c"], [DOTBC_BISON([3.6])])
AS_IF([test ! -f "$srcdir/parser/scanner.c" && test "$LEX" = :],
  [AC_MSG_ERROR([Flex is missing (Debian: flex)])])
: "${AR_FLAGS=cr}" "${ARFLAGS=cr}"
AC_SUBST([ARFLAGS])
AM_PROG_AR
LT_INIT
AC_CHECK_TYPE([unsigned __int128], [],
  [AC_MSG_ERROR([dotbc needs a 64-bit CPU and a compiler with __int128 (gcc or clang)])])
AC_CACHE_CHECK([whether uint64_t is unsigned long long], [dotbc_cv_uint64_is_long_long],
  [AC_COMPILE_IFELSE(
    [AC_LANG_PROGRAM([[#include <stdint.h>
      extern uint64_t twice_declared;
      extern unsigned long long twice_declared;]])],
    [dotbc_cv_uint64_is_long_long=yes], [dotbc_cv_uint64_is_long_long=no])])
AS_IF([test "$dotbc_cv_uint64_is_long_long" = yes],
  [AC_DEFINE([UINT64_IS_LONG_LONG], [1], [Define if uint64_t is unsigned long long.])])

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

# Inlining across files speeds the interpreter up. Whoever sets CFLAGS decides for themselves.
# At its usual limit of growth, gcc would leave calls and returns out of the dispatch loop.
lto_flags="-flto=auto -ffat-lto-objects"
AS_IF([test -z "$ac_env_CFLAGS_set"],
  [DOTBC_FLAGS([LTO], [optimise at link time],
    ["$lto_flags --param=large-function-growth=300" "$lto_flags"])])
# A fat object also holds ordinary code, which serves any archiver and linker, and the tests.
DOTBC_FLAGS([FAT_OBJECTS], [keep ordinary code in objects], [-ffat-lto-objects])
AS_IF([test -n "$FAT_OBJECTS"], [NO_LTO=-fno-lto])
AC_SUBST([NO_LTO])
# What -Xclang hands to clang's front end outranks every ordinary flag.
DOTBC_FLAGS([FRONT_END_MATH], [overrule -Xclang], ["-Xclang -ffp-contract=off"])
# Skylake and its kin decode a jump afresh every time if it touches a 32-byte boundary.
DOTBC_FLAGS([JUMP_PADDING], [keep jumps off 32-byte boundaries],
  [-mbranches-within-32B-boundaries -Wa,-mbranches-within-32B-boundaries])

AC_ARG_WITH([bc-link], [AS_HELP_STRING([--with-bc-link], [also install dotbc under the name bc])])
AM_CONDITIONAL([BC_LINK], [test "$with_bc_link" = yes])

DOTBC_HEADER([gmp.h], [GMP 6.1], [__GNU_MP_RELEASE >= 60100], [libgmp-dev])
DOTBC_HEADER([mpfr.h], [MPFR 4.1], [MPFR_VERSION >= MPFR_VERSION_NUM(4, 1, 0)], [libmpfr-dev])
DOTBC_HEADER([readline/readline.h], [GNU readline 8.0], [RL_READLINE_VERSION >= 0x0800],
  [libreadline-dev])
DOTBC_LIBRARY([GMP_LIBS], [gmp], [__gmpn_tdiv_qr], [libgmp-dev])
DOTBC_LIBRARY([MPFR_LIBS], [mpfr], [mpfr_jn], [libmpfr-dev], [$GMP_LIBS])
DOTBC_LIBRARY([READLINE_LIBS], [readline], [rl_check_signals], [libreadline-dev], [],
  [-l:libtinfo.a])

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
# The python3 that comes first on the PATH is often not the one that has the system's modules.
AC_ARG_VAR([PYTHON], [the Python 3 that runs the tests])
AC_PATH_PROGS_FEATURE_CHECK([PYTHON], [python3],
  [test -n "$ac_cv_path_PYTHON" || ac_cv_path_PYTHON=$ac_path_PYTHON
   AS_IF(["$ac_path_PYTHON" -c 'import gmpy2, mpmath' 2>/dev/null],
     [ac_cv_path_PYTHON=$ac_path_PYTHON ac_path_PYTHON_found=:])], [:])
PYTHON=$ac_cv_path_PYTHON

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
