/* Bytecode for a register machine whose registers are the values themselves.
 *
 * bc's scope is dynamic, so a name has one current value, at one address, which a call saves and
 * restores. An instruction holds the addresses of its operands and result: variables, or the
 * constants and temporaries that its code owns. `c = a + b` is one instruction, and copies nothing.
 */
#ifndef COMPILE_CODE_H
#define COMPILE_CODE_H

#include "base/arena.h"
#include "builtin/builtin.h"
#include "parser/source.h"

typedef enum opcode {
#define OP(name, ...) OP_##name,
#include "compile/opcodes.h"
#undef OP
} opcode;

/* What LOAD_FIELD makes of a field. */
typedef enum field_loading {
    LOAD_STRICTLY,          /* a number or a string; a field such as 1,234 is an error */
    LOAD_AMBIGUOUS_AS_TEXT, /* the same, but that field is a string too */
    LOAD_AS_TEXT
} field_loading;

/* The traps that a user at a terminal is told of. */
typedef enum hint {
    HINT_CUT_DIVISION,
    HINT_SCALED_REMAINDER,
    HINT_DECIMAL_SHIFT,
    HINT_TEN_IN_OTHER_BASE,
    HINT_LOWER_CASE_HEX,
    HINT_CUT_FUNCTION,
    HINT_UNSET_PI,
    HINT_CAPITAL_PI,
    HINT_UNSET_E,
    HINT_UNSET_ANS
} hint;

/* What an array's name stands for at present. */
typedef struct array_binding {
    array *elements;
    bool is_owned; /* made by the call that bound it */
} array_binding;

typedef struct call_argument {
    value *scalar; /* or else: */
    array_binding *array;
    bool is_temporary, is_variable;
    uint32_t field; /* 1 more than its place in the program's list, if the argument is a field */
} call_argument;

/* What the VM has worked out for calling one function from one site, whose arguments suit it. */
typedef struct call_plan {
    uint64_t serial; /* of that function */
    struct function *function;
    const struct instruction *entry;
    value **homes; /* of the values to set aside: its scalars, then the caller's live temporaries */
    size_t count, room;
} call_plan;

typedef struct call_site {
    struct symbol *callee;
    const builtin *bound;  /* set if no later `define` can take its place */
    size_t live;           /* the temporaries that must outlast the call */
    bool is_statement;     /* so a void built-in may be called; it skips `jump` instructions */
    bool has_been_allowed; /* as an extension */
    uint8_t hint_trials;   /* how many more calls are checked for a value that scale has cut */
    call_plan plan;
    size_t count;
    call_argument arguments[];
} call_site;

typedef struct instruction {
    uint16_t op;
    uint8_t detail;
    bool has_warned;
    int32_t jump;
    union {
        value *r, *stored, *modulus;
    };
    value *a;
    union {
        value *b;
        array_binding *array;
        call_site *site;
    };
} instruction;

typedef enum operand_role {
    ROLE_UNUSED,
    ROLE_READ,
    ROLE_WRITTEN, /* after every operand has been read */
    ROLE_UPDATED,
    ROLE_ARRAY,
    ROLE_SITE,
    ROLE_OFFSET /* in instructions, from this one */
} operand_role;

/* Whether just the fields that have a role in opcodes.h are set. For assertions. */
bool instruction_is_well_formed(const instruction *i);

/* A literal's value depends on ibase at run time. A short one is read in base ten when it is
 * compiled. Otherwise, and after the base changes, its slot is a VALUE_LITERAL until used. */
typedef struct literal {
    value slot;
    span text;
    bool has_warned;
    struct literal *next;      /* of all in the code */
    struct literal *next_read; /* of those that hold a value */
} literal;

/* {0} is empty. */
typedef struct code {
    instruction *instructions;
    span *places; /* one for each instruction */
    size_t count, room, place_room;
    value **temporaries;
    size_t temporary_count, temporary_room;
    literal *literals, *read_literals;
    uint32_t base; /* of the literals that have been read */
    arena memory;
} code;

typedef enum local_kind { LOCAL_SCALAR, LOCAL_ARRAY, LOCAL_ARRAY_ALIAS } local_kind;

typedef struct function {
    code code;
    uint64_t serial; /* from 1 */
    span text;       /* from its name to its closing brace */
    bool is_void;
    size_t parameter_count;
    local_kind *parameter_kinds;
    /* Parameters first, then autos. */
    value **scalars;
    size_t scalar_count;
    array_binding **arrays;
    size_t array_count;
} function;

/* Notes that the literal now holds its value in the code's base. */
static inline void code_note_read(code *c, literal *l) {
    l->next_read = c->read_literals;
    c->read_literals = l;
}

/* Makes the literals be read again, in another base. */
void code_rebase(code *c, uint32_t base);

/* Empties it, and keeps some memory for the next use. */
void code_clear(code *c);
void code_free(code *c);

void function_free(function *f);

#endif
