# DOTBC_LIBRARY(VARIABLE, NAME, FUNCTION, HEADER, PACKAGE, [OTHER-LIBRARIES], [ARCHIVES-IT-NEEDS])
# Sets VARIABLE to the linker flags for libNAME: its static archive where that is wanted and links.
AC_DEFUN([DOTBC_LIBRARY], [
  AC_CHECK_HEADER([$4], [], [AC_MSG_ERROR([$4 is missing (Debian: $5)])], [#include <stdio.h>])
  AC_MSG_CHECKING([how to link $2])
  dotbc_saved_LIBS=$LIBS
  $1=
  for dotbc_flag in "-l:lib$2.a $7" -l$2; do
    test "$enable_static_deps" = no && test "$dotbc_flag" != -l$2 && continue
    LIBS="$dotbc_flag $6 $dotbc_saved_LIBS"
    AC_LINK_IFELSE([AC_LANG_CALL([], [$3])], [$1=$dotbc_flag; break])
  done
  LIBS=$dotbc_saved_LIBS
  AC_MSG_RESULT([${$1:-no}])
  test -n "$$1" || AC_MSG_ERROR([lib$2 is missing (Debian: $5)])
  AC_SUBST([$1])
])
