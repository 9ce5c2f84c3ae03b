# .ci/fuzz builds these.
EXTRA_DIST += %D%/bc.dict %D%/fuzzing.h %D%/parser-fuzz.c %D%/powmod-fuzz.c %D%/session-fuzz.c
