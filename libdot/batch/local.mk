libdot_core_sources += %D%/batch.c %D%/curves.c %D%/curves.h %D%/double_digits.h \
	%D%/integer_digits.h %D%/kernels.h %D%/montgomery.c %D%/montgomery.h %D%/power.c \
	%D%/residues.h %D%/scan.h %D%/slice.c %D%/slice.h %D%/template.h
noinst_HEADERS += libdot/backend/ifma/batch_columns.h
