libdot_core_sources += %D%/ring.h %D%/ring.c %D%/kernels.h %D%/montgomery.h %D%/rows.h %D%/by_rows.c \
	%D%/by_digits.c %D%/by_products.c %D%/setup.h %D%/setup.c %D%/power.c %D%/lucas.c
