/* Names. Each stands for a variable, an array and a function at once, at fixed addresses. */
#ifndef COMPILE_SYMBOLS_H
#define COMPILE_SYMBOLS_H

#include "compile/code.h"

typedef struct symbol {
    value variable; /* first, so that it leads to its symbol */
    array_binding array;
    array global_array;
    function *function;     /* the program's own, or NULL */
    const builtin *builtin; /* looked up when a call is first compiled */
    bool is_called;
    bool is_assigned; /* somewhere, as a variable that is not local there */
    /* The serial of the last function that made it local, as a scalar and as an array. */
    uint64_t scalar_of, array_of;
    size_t length;
    char name[];
} symbol;

/* {0} is empty. */
typedef struct symbols {
    symbol **table; /* open addressing; some are NULL */
    size_t count, room;
    arena memory;
    bool start_unset; /* rather than at 0 */
} symbols;

/* NULL if there is none. */
symbol *symbols_find(const symbols *s, text name);

/* Makes it if need be. NULL if memory ran out. */
symbol *symbols_intern(symbols *s, text name);

void symbols_free(symbols *s);

#endif
