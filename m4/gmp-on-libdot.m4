# DOTBC_GMP_ON_LIBDOT
# Finds whether the linker can put libdot under the products of GMP.
AC_DEFUN([DOTBC_GMP_ON_LIBDOT], [])
