/* The commands: `dotbc [OPTIONS] WORD OPERAND...`. Each returns the exit status. */
#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

#include "integer/arith.h"

#include <stddef.h>

typedef struct command_line {
    char *const *operands; /* those after the word */
    size_t operand_count;
    const char *engine;      /* NULL unless --engine was given */
    const char *output_path; /* -o, or NULL */
    uint32_t base;           /* --base: 10 or 16 */
    bool verify;
} command_line;

/* The arith is open, with the engine and threads asked for. */
int command_pi(arith *ar, const command_line *line);
int command_powmod(arith *ar, const command_line *line);
int command_bench(arith *ar, const command_line *line);

#endif
