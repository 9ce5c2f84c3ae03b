/* The environment variables. */
#ifndef CLI_ENVIRONMENT_H
#define CLI_ENVIRONMENT_H

#include <stdbool.h>
#include <stdint.h>

/* BC_ENV_ARGS as an argument vector with a program name first, in one block for mem_free.
 * NULL if memory ran out. */
char **split_arguments(const char *words, int *count);

/* Whether the variable, read as an integer, is not zero. */
bool environment_flag(const char *name, bool if_unset);

/* BC_LINE_LENGTH, by GNU's rules. */
uint32_t environment_line_length(uint32_t if_unset);

#endif
