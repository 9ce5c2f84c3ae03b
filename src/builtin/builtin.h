/* Built-in functions. One row of a table registers a function, checks its arguments and holds its
 * help. */
#ifndef BUILTIN_BUILTIN_H
#define BUILTIN_BUILTIN_H

#include "runtime/array.h"
#include "runtime/runtime.h"

typedef enum builtin_origin {
    BUILTIN_EXTENSION, /* need -l only if the name has one letter; a later `define` wins */
    BUILTIN_KEYWORD,   /* length, scale, sqrt, read and random: the grammar knows these names */
    BUILTIN_MATHLIB    /* s c a l e j: need -l, and bind when a call is compiled */
} builtin_origin;

/* Either a scalar, which is a number or a string, or an array. */
typedef struct builtin_argument {
    const value *scalar;
    array *elements;
    bool is_variable;
    text as_typed; /* of a field of a table; otherwise its bytes are NULL */
} builtin_argument;

typedef struct builtin builtin;
typedef struct invocation invocation;

typedef struct builtin_call {
    runtime *rt;
    arith *ar; /* rt->ar */
    const builtin *callee;
    const builtin_argument *arguments;
    size_t count;
    value *result; /* distinct from the arguments; may be left with any value after a failure */
} builtin_call;

struct builtin {
    const char *name;
    const char *parameters; /* as help shows them: "b, e, m", "a, b, r[]", "x, [n]", "a, b, ..." */
    builtin_origin origin;
    bool is_void;
    bool is_void_with_one; /* has no value when called with one argument */
    bool shows_fields;     /* as typed, so a field such as 1,234 reaches it as a string */
    bool takes_anything;   /* a number, a string or an array, whatever `parameters` shows */
    uint32_t variant;      /* tells apart the functions that share a body */
    bool (*run)(invocation *in);
    /* Takes the place of `run` under -x, and gets any number. Without it, `run` gets integers and
     * other numbers are refused, unless the row takes anything. */
    bool (*run_exact)(invocation *in);
    const char *meaning; /* a sentence or two; what is {in braces} is left out under -x */
    const char *example; /* one line of bc, run with -l ... */
    const char *answer;  /* ... and what it prints, less the last newline; NULL if that varies */
};

/* NULL if there is none. Nothing is built first, so a run that calls no function pays nothing. */
const builtin *builtin_find(const char *name);

/* Checks the number and kinds of the arguments, then runs the function. */
bool builtin_invoke(const builtin_call *call);

/* The whole table, by topic, for help and completion. */
typedef struct builtin_topic {
    const char *name; /* one word that is no function's name */
    const char *title;
    const builtin *functions;
    size_t count;
} builtin_topic;

/* NULL past the last. */
const builtin_topic *builtin_topic_at(size_t index);

/* Frees what MPFR has cached. */
void builtin_release(void);

#endif
