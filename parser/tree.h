/* The syntax tree. A node's span is its name, literal, operator or keyword. */
#ifndef PARSER_TREE_H
#define PARSER_TREE_H

#include "parser/source.h"

#include <stdint.h>

/* Of brackets, of operators that group to the right, and of statements. It bounds recursion. */
#define MAX_NESTING 10000
#define TOO_DEEP "nested too deeply: the limit is 10000 levels"

/* With the children that each kind has. A `...` is a list, linked by `next`. */
typedef enum node_kind {
    NODE_NUMBER,
    NODE_STRING,
    NODE_VARIABLE,
    NODE_LAST,
    NODE_FIELD,        /* $1 or $name */
    NODE_SETTING,      /* `detail` is a setting */
    NODE_ELEMENT,      /* index */
    NODE_ARRAY,        /* a[], as an argument or a local */
    NODE_ARRAY_ALIAS,  /* *a[], as a parameter */
    NODE_CALL,         /* arguments... */
    NODE_NEGATE,       /* operand */
    NODE_TRUNCATE,     /* operand */
    NODE_COMPLEMENT,   /* operand */
    NODE_FACTORIAL,    /* operand */
    NODE_CHOICE,       /* condition, value if true, value if false */
    NODE_NOT,          /* operand */
    NODE_ARITHMETIC,   /* left, right; `detail` is a binary_operator; left's `next` is this */
    NODE_COMPARE,      /* the same, with a relation */
    NODE_AND,          /* operands... */
    NODE_OR,           /* operands... */
    NODE_SO_FAR,       /* the value of a long expression up to this part */
    NODE_LONG,         /* beginning; the span is the rest of the expression, left as text */
    NODE_ASSIGN,       /* target, value */
    NODE_UPDATE,       /* target, value; `detail` is a binary_operator */
    NODE_PREFIX_STEP,  /* target; `detail` is OPERATOR_ADD or OPERATOR_SUB */
    NODE_POSTFIX_STEP, /* the same */
    NODE_EXPRESSION,   /* expression: the first kind that is a statement */
    NODE_PRINT,        /* expressions... */
    NODE_STREAM,       /* expressions... */
    NODE_BLOCK,        /* statements... */
    NODE_IF,           /* condition, then, else or NULL */
    NODE_LATE_ELSE,    /* statement; its `if` is in an earlier unit, if anywhere */
    NODE_LOOP,         /* condition, body, start, step; all but the body may be NULL */
    NODE_BREAK,
    NODE_CONTINUE,
    NODE_RETURN, /* value or NULL */
    NODE_HALT,
    NODE_DEFINE /* parameters..., autos..., statements..., closing brace; `detail` is 1 if void */
} node_kind;

typedef enum binary_operator {
    OPERATOR_ADD,
    OPERATOR_SUB,
    OPERATOR_MUL,
    OPERATOR_DIV,
    OPERATOR_MOD,
    OPERATOR_POW,
    OPERATOR_PLACES,
    OPERATOR_SHIFT_LEFT,
    OPERATOR_SHIFT_RIGHT,
    /* Those that the same signs stand for under -x, and its own. */
    OPERATOR_RATIO,
    OPERATOR_FLOOR_DIV,
    OPERATOR_FLOOR_MOD,
    OPERATOR_REAL_POW,
    OPERATOR_BIT_AND,
    OPERATOR_BIT_OR,
    OPERATOR_BIT_LEFT,
    OPERATOR_BIT_RIGHT
} binary_operator;

/* Each is next to its opposite, which `^ 1` gives. */
typedef enum relation {
    RELATION_EQUAL,
    RELATION_UNEQUAL,
    RELATION_LESS,
    RELATION_NOT_LESS,
    RELATION_GREATER,
    RELATION_NOT_GREATER
} relation;

typedef enum setting { SETTING_SCALE, SETTING_IBASE, SETTING_OBASE, SETTING_HISTORY } setting;

static inline bool is_power(uint8_t op) {
    return op == OPERATOR_POW || op == OPERATOR_REAL_POW;
}

enum { NODE_CHILDREN = 4 };

typedef struct node {
    node_kind kind : 8;
    uint8_t detail;
    bool has_effects; /* evaluating it may change a variable */
    bool is_silent;   /* as a statement it prints nothing */
    bool is_bracketed;
    bool continues; /* it begins with a NODE_SO_FAR */
    uint16_t size;  /* roughly how many nodes the expression has; stops at MOST_NODES */
    span at;
    struct node *child[NODE_CHILDREN];
    struct node *next;
    union {
        struct node *last_operand; /* of NODE_AND and NODE_OR */
        struct arena *mark;        /* of NODE_LONG: where the nodes of its rest begin */
    };
} node;

#endif
