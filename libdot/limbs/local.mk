libdot_core_sources += %D%/kernels.h %D%/chain.h %D%/lanes.h %D%/sum.c %D%/rows.h %D%/columns.h \
	%D%/split_fma.h %D%/product.h %D%/mul.c %D%/karatsuba.c %D%/toom3.c %D%/adjust.h \
	%D%/plain_pairs.h
