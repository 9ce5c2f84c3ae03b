libdot_core_sources += %D%/ntt.h %D%/mul.c %D%/factor.c \
	%D%/plan.c %D%/plan.h %D%/tables.c %D%/tables.h %D%/digits.c %D%/digits.h %D%/convolve.c \
	%D%/convolve.h %D%/wrap.c %D%/wrap.h %D%/kernels.h

# What each back end's ntt.c is made of.
noinst_HEADERS += %D%/passes.h %D%/modular.h %D%/complex.h %D%/residues.h %D%/packer.h \
	%D%/unroll.h libdot/backend/scalar/residues.h libdot/backend/avx2/fvec.h \
	libdot/backend/avx512/fvec.h libdot/backend/neon/fvec.h
EXTRA_DIST += %D%/.clang-format
