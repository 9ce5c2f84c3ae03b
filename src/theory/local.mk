src_libdotbc_a_SOURCES += %D%/bpsw.c %D%/bpsw.h %D%/crew.c %D%/crew.h %D%/each.c %D%/fibonacci.c %D%/fibonacci.h %D%/gcd.c %D%/gcd.h %D%/lone.c \
	%D%/lone.h %D%/modular.h %D%/odd_primes.c %D%/odd_primes.h %D%/prime.c %D%/product.c \
	%D%/product.h %D%/residue.c %D%/residue.h %D%/word.c %D%/word.h

include %D%/factor/local.mk
