src_libdotbc_a_SOURCES += %D%/ecm.c %D%/ecm.h %D%/factor.c %D%/factor.h \
	%D%/powers.c %D%/powers.h %D%/rho.c %D%/rho.h %D%/trial.c %D%/trial.h %D%/watch.c %D%/watch.h \
	%D%/sieve/base.c %D%/sieve/base.h %D%/sieve/gauss.c %D%/sieve/lanczos.c %D%/sieve/matrix.c \
	%D%/sieve/matrix.h %D%/sieve/polynomial.c %D%/sieve/polynomial.h %D%/sieve/quadratic.c \
	%D%/sieve/quadratic.h %D%/sieve/relations.c %D%/sieve/relations.h %D%/sieve/row.h \
	%D%/sieve/screen.c %D%/sieve/screen.h %D%/sieve/sift.c %D%/sieve/sift.h \
	%D%/sieve/small_prime.h %D%/sieve/squares.c %D%/sieve/squares.h %D%/sieve/strike.c \
	%D%/sieve/strike.h
