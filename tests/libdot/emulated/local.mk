# libdot with its AVX-512 and IFMA back ends built again from the same sources, to run on AVX2.
# Where that cannot be built it is the ordinary library, so tests of those engines skip.
# A test links libdot-emulated.la and compiles with $(EMULATED_CPPFLAGS).
EMULATED_CPPFLAGS = $(AM_CPPFLAGS) -DDOT_EMULATED
check_LTLIBRARIES += %D%/libdot-emulated.la
%C%_libdot_emulated_la_SOURCES = %D%/intrinsics.h
%C%_libdot_emulated_la_LIBTOOLFLAGS = $(COMPILE_ONCE)
%C%_libdot_emulated_la_LIBADD = libdot/libdrivers.la $(libdot_backends)

if !X86_64
%C%_libdot_emulated_la_LIBADD += libdot/libcpu.la
else
if !HAVE_SIMDE
%C%_libdot_emulated_la_LIBADD += libdot/libcpu.la $(libdot_avx512_backends)
else
%C%_libdot_emulated_la_SOURCES += %D%/cpu.c
%C%_libdot_emulated_la_LIBADD += %D%/libwide.la

check_LTLIBRARIES += %D%/libwide.la
%C%_libwide_la_SOURCES = $(libdot_backend_avx512_libavx512_la_SOURCES) \
	$(libdot_backend_ifma_libifma_la_SOURCES)
%C%_libwide_la_CPPFLAGS = $(EMULATED_CPPFLAGS) -include $(srcdir)/%D%/intrinsics.h
# Without -mfma SIMDe's FMA is not fused, and it counts on signed lanes wrapping.
%C%_libwide_la_CFLAGS = $(BASE_CFLAGS) -mavx2 -mfma -mbmi2 -fwrapv -Wno-psabi
%C%_libwide_la_LIBTOOLFLAGS = $(COMPILE_ONCE)
endif
endif
