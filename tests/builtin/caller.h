/* Calls a built-in without an interpreter. */
#ifndef TESTS_BUILTIN_CALLER_H
#define TESTS_BUILTIN_CALLER_H

#include "builtin/builtin.h"

/* {0} is empty. Where a parameter is an array it gets `elements`, whatever the argument is. */
enum { BUILTIN_MOST_ARGUMENTS = 5 };

typedef struct caller {
    value arguments[BUILTIN_MOST_ARGUMENTS], result, last, seed, digits;
    array elements;
    runtime rt;
} caller;

/* What the functions print is thrown away. */
void caller_open(caller *c, arith *ar);
void caller_close(caller *c);

/* From decimal text with an optional sign. */
void caller_set(caller *c, size_t index, const char *digits);

/* Passes all the parameters that the function has. */
bool caller_run(caller *c, const builtin *callee, uint32_t scale);

#endif
