libdot_core_sources += %D%/kernels.h %D%/mul.c
