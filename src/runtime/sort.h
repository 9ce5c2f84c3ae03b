/* Puts numbers of any kind in rising order. */
#ifndef RUNTIME_SORT_H
#define RUNTIME_SORT_H

#include "runtime/runtime.h"

/* A stable merge sort, with room for half of the values in `spare`. Unlike qsort it can fail or be
 * interrupted, and then leaves every value in some order. */
bool merge_sort(runtime *rt, value *values, size_t count, value *spare);

#endif
