src_libdotbc_a_SOURCES += %D%/bpsw.c %D%/bpsw.h %D%/each.c %D%/lone.c %D%/lone.h %D%/modular.h \
	%D%/odd_primes.c %D%/odd_primes.h %D%/prime.c %D%/word.c %D%/word.h
