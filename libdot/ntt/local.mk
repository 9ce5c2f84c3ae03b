libdot_core_sources += %D%/kernels.h %D%/ntt.h %D%/factor.c
