/* Makes a GMP or MPFR call interruptible, which those libraries cannot be themselves. */
#ifndef INTEGER_ISOLATE_H
#define INTEGER_ISOLATE_H

#include "integer/big.h"

/* Computes r from its argument alone: it may run in another process, on one thread. */
typedef bool isolated_work(arith *ar, big *r, const void *argument);

/* Runs the work. If it `may_be_slow` (a second or so) and the arith must stay interruptible, it
 * runs in a forked child, which the cancel flag kills. r is unchanged on failure. */
bool big_isolate(arith *ar, big *r, isolated_work *work, const void *argument, bool may_be_slow);

#endif
