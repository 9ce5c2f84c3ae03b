/* What dotbc does when it has no command word. */
#ifndef CLI_CALCULATOR_H
#define CLI_CALCULATOR_H

#include "cli/options.h"

/* Runs the sources, and returns the exit status. */
int run_calculator(arith *ar, options *o, volatile sig_atomic_t *cancel);

#endif
