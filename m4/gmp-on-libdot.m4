# DOTBC_GMP_ON_LIBDOT
# Finds whether the linker can put libdot under the products of GMP: by renaming them in a static
# GMP (WRAP_GMP), or by defining them ahead of a shared one (INTERPOSE_GMP). The second way also
# gives libdot-gmp.so (SHARED_DOT_GMP). Follows the search for GMP_LIBS.
AC_DEFUN([DOTBC_GMP_ON_LIBDOT], [
  dotbc_saved_LIBS=$LIBS
  AC_MSG_CHECKING([whether the loader lets one library stand in for another])
  can_interpose=no
  for DL_LIBS in "" -ldl; do
    LIBS="$DL_LIBS $dotbc_saved_LIBS"
    AC_LINK_IFELSE([AC_LANG_PROGRAM([[
      #define _GNU_SOURCE
      #include <dlfcn.h>
      #include <link.h>]], [[return dl_iterate_phdr(0, dlopen("", RTLD_NOLOAD));]])],
      [can_interpose=yes; break])
  done
  test "$can_interpose" = yes || DL_LIBS=
  AC_MSG_RESULT([$can_interpose])
  AC_SUBST([DL_LIBS])

  AC_MSG_CHECKING([how dotbc puts libdot under GMP])
  under_gmp=no
  AS_CASE([$GMP_LIBS],
    [*libgmp.a*], [
      LIBS="-Wl,--wrap=__gmpn_mulmod_bnm1 $GMP_LIBS $dotbc_saved_LIBS"
      AC_LINK_IFELSE([AC_LANG_PROGRAM([[void __real___gmpn_mulmod_bnm1(void);
        void __wrap___gmpn_mulmod_bnm1(void) {}]], [[__real___gmpn_mulmod_bnm1();]])],
        [under_gmp=wrapping])],
    [test "$can_interpose" = yes && under_gmp=interposing])
  LIBS=$dotbc_saved_LIBS
  AC_MSG_RESULT([$under_gmp])
  AS_CASE([$under_gmp],
    [wrapping], [AC_DEFINE([GMP_IS_WRAPPED], [1], [Whether the linker renames GMP's products.])],
    [no], [AC_MSG_WARN([this linker cannot put libdot under GMP, so gcd, inverses and MPFR
will run on GMP's own products])])
  AM_CONDITIONAL([UNDER_GMP], [test "$under_gmp" != no])
  AM_CONDITIONAL([WRAP_GMP], [test "$under_gmp" = wrapping])
  AM_CONDITIONAL([INTERPOSE_GMP], [test "$under_gmp" = interposing])
  AC_CHECK_DECL([pthread_getattr_np], [knows_stack=yes], [], [[
    #define _GNU_SOURCE
    #include <pthread.h>]])
  AM_CONDITIONAL([SHARED_DOT_GMP], [test "$can_interpose$knows_stack$enable_shared" = yesyesyes])
])
