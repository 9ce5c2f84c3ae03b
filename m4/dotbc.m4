# DOTBC_BISON(VERSION)
# Stops unless $YACC is a Bison of at least that version.
AC_DEFUN([DOTBC_BISON], [
  AC_MSG_CHECKING([for Bison $1 or later])
  printf '%s\n' '%require "$1"' '%%' 'start: ;' >conftest.y
  AS_IF([$YACC -o conftest.c conftest.y >&AS_MESSAGE_LOG_FD 2>&1], [AC_MSG_RESULT([yes])],
    [AC_MSG_RESULT([no])
     AC_MSG_ERROR([dotbc needs Bison $1 or later on the PATH (Debian: bison)])])
  rm -f conftest.y conftest.c
])

# DOTBC_FLAGS(VARIABLE, PURPOSE, CANDIDATES)
# Sets VARIABLE to the first of the candidates that the compiler takes without a warning, if any.
AC_DEFUN([DOTBC_FLAGS], [
  AC_MSG_CHECKING([how to $2])
  dotbc_saved_CFLAGS=$CFLAGS
  for $1 in $3 ""; do
    CFLAGS="$dotbc_saved_CFLAGS -Werror $$1"
    AC_LINK_IFELSE([AC_LANG_SOURCE([[int main(void) { return 0; }]])], [break])
  done
  CFLAGS=$dotbc_saved_CFLAGS
  AC_MSG_RESULT([${$1:-no flag}])
  AC_SUBST([$1])
])

# DOTBC_HEADER(HEADER, LIBRARY-AND-VERSION, CONDITION, PACKAGE)
# Stops unless the header is there and meets the preprocessor condition.
AC_DEFUN([DOTBC_HEADER], [
  AC_MSG_CHECKING([for $2 or later])
  AC_COMPILE_IFELSE([AC_LANG_PROGRAM([[#include <stdio.h>
    #include <$1>
    #if !($3)
    #error too old
    #endif]])], [AC_MSG_RESULT([yes])],
    [AC_MSG_RESULT([no])
     AC_MSG_ERROR([dotbc needs $2 or later, but $1 is missing or older (Debian: $4)])])
])

# DOTBC_LIBRARY(VARIABLE, NAME, FUNCTION, PACKAGE, [OTHER-LIBRARIES], [ARCHIVES-IT-NEEDS])
# Sets VARIABLE to the linker flags for libNAME: its static archive where that is wanted and links.
AC_DEFUN([DOTBC_LIBRARY], [
  AC_MSG_CHECKING([how to link $2])
  dotbc_saved_LIBS=$LIBS
  $1=
  for dotbc_flag in "-l:lib$2.a $6" -l$2; do
    test "$enable_static_deps" = no && test "$dotbc_flag" != -l$2 && continue
    LIBS="$dotbc_flag $5 $dotbc_saved_LIBS"
    AC_LINK_IFELSE([AC_LANG_CALL([], [$3])], [$1=$dotbc_flag; break])
  done
  LIBS=$dotbc_saved_LIBS
  AC_MSG_RESULT([${$1:-no}])
  test -n "$$1" || AC_MSG_ERROR([lib$2 is missing (Debian: $4)])
  AC_SUBST([$1])
])
