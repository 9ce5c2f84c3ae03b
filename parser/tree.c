#include "parser/internal.h"

enum { SPARE_NODE_BYTES = 64 * sizeof(node) };

static inline uint16_t size_with(const node *a, const node *b) {
    const uint32_t size = 1U + (a != NULL ? a->size : 0) + (b != NULL ? b->size : 0);
    return (uint16_t)(size < MOST_NODES ? size : MOST_NODES);
}

inline node *make_leaf(parser *p, node_kind kind, span at, uint8_t detail) {
    node *n = arena_take(&p->nodes, sizeof *n);
    if (n == NULL) {
        p->out_of_memory = true;
        n = &p->spare_node;
    }
    p->is_in_long = false;
    *n = (node){.kind = kind, .detail = detail, .size = 1, .at = at};
    return n;
}

inline node *make_node(parser *p, node_kind kind, span at, uint8_t detail, node *first,
                       node *second) {
    node *const n = make_leaf(p, kind, at, detail);
    n->child[0] = first;
    n->child[1] = second;
    n->size = size_with(first, second);
    n->has_effects =
        (first != NULL && first->has_effects) || (second != NULL && second->has_effects);
    switch (kind) {
    case NODE_ASSIGN:
    case NODE_UPDATE:
        n->is_silent = true;
        n->has_effects = true;
        break;
    case NODE_CALL:
    case NODE_PREFIX_STEP:
    case NODE_POSTFIX_STEP:
        n->has_effects = true;
        break;
    case NODE_NEGATE:
    case NODE_NOT:
        n->is_silent = first != NULL && first->is_silent;
        break;
    default:
        break;
    }
    return n;
}

/* A run of one logical operator is one node, however long. */
static node *join_logically(parser *p, node_kind kind, span at, node *left, node *right) {
    node *n = left;
    if (left->kind != kind) {
        n = make_node(p, kind, at, 0, left, NULL);
        n->is_silent = left->is_silent;
        n->last_operand = left;
    }
    n->last_operand->next = right;
    n->last_operand = right;
    n->size = size_with(n, right);
    n->has_effects |= right->has_effects;
    n->is_silent &= right->is_silent;
    n->is_bracketed = false;
    return n;
}

static RARE node *start_long(parser *p, span at, node *beginning, const node *right) {
    node *const n =
        make_node(p, NODE_LONG, (span){at.start, p->current.at.start}, 0, beginning, NULL);
    n->has_effects |= right->has_effects;
    /* The mark comes before spare room, so that most terms need no new block. */
    n->mark = arena_take(&p->nodes, sizeof *n->mark + SPARE_NODE_BYTES);
    if (n->mark == NULL) {
        p->out_of_memory = true;
        return beginning;
    }
    p->nodes.next -= SPARE_NODE_BYTES;
    p->nodes.left += SPARE_NODE_BYTES;
    *n->mark = p->nodes;
    return n;
}

/* Whether the text from `left` on can be parsed again later, a part at a time. A loop or a function
 * would pay for that at every turn, and so keeps its whole tree. */
static inline bool may_go_on_as_text(const parser *p, const node *left) {
    const bool may_meet_modulus = left->kind == NODE_ARITHMETIC && is_power(left->detail);
    return !p->may_repeat && !may_meet_modulus && !left->is_bracketed && !left->is_silent &&
           !left->continues && left->kind >= NODE_ARITHMETIC && left->kind <= NODE_OR &&
           p->options.extension == NULL;
}

node *make_binary(parser *p, node_kind kind, span at, uint8_t detail, node *left, node *right) {
    if (UNLIKELY(left->size == MOST_NODES)) {
        if (left->kind == NODE_LONG && !left->is_bracketed && !p->out_of_memory) {
            left->at.end = p->current.at.start;
            left->has_effects |= right->has_effects;
            arena_rewind(&p->nodes, left->mark);
            p->is_in_long = true;
            return left;
        }
        if (may_go_on_as_text(p, left))
            return start_long(p, at, left, right);
    }
    node *n;
    if (kind == NODE_AND || kind == NODE_OR) {
        n = join_logically(p, kind, at, left, right);
    } else {
        n = make_node(p, kind, at, detail, left, right);
        left->next = n;
    }
    n->continues = left->continues;
    if (UNLIKELY(n->continues) && n->size >= MOST_NODES_IN_A_PART)
        p->part = n;
    return n;
}

node *make_choice(parser *p, span at, node *condition, node *if_true, node *if_false) {
    node *const n = make_node(p, NODE_CHOICE, at, 0, condition, if_true);
    n->child[2] = if_false;
    n->has_effects |= if_false->has_effects;
    return n;
}

node *make_factorial(parser *p, span at, node *operand) {
    if (operand->kind == NODE_FACTORIAL && !operand->is_bracketed)
        parser_error(p, at, "there is no double factorial; for the factorial of one, write (n!)!");
    return make_node(p, NODE_FACTORIAL, at, 0, operand, NULL);
}

node *make_so_far(parser *p, span at) {
    node *const n = make_leaf(p, NODE_SO_FAR, at, 0);
    n->continues = true;
    return n;
}

node *make_bracketed(node *inner) {
    inner->is_bracketed = true;
    inner->is_silent = false;
    return inner;
}

node *make_if(parser *p, span at, node *condition, node *then, node *otherwise) {
    node *const n = make_node(p, NODE_IF, at, 0, condition, then);
    n->child[2] = otherwise;
    return n;
}

node *make_for(parser *p, span at, node *start, node *condition, node *step, node *body) {
    if (start == NULL || condition == NULL || step == NULL)
        parser_extension(p, at, "a 'for' with an empty part");
    node *const n = make_node(p, NODE_LOOP, at, 0, condition, body);
    n->child[2] = start;
    n->child[3] = step;
    return n;
}

node *make_return(parser *p, span at, node *result) {
    if (result == NULL || !result->is_bracketed)
        parser_extension(p, at, result == NULL ? "'return ()'" : "'return' without parentheses");
    return make_node(p, NODE_RETURN, at, 0, result, NULL);
}

node *make_define(parser *p, span name, bool is_void, node *parameters, node *autos, node *body,
                  span closing) {
    node *const n = make_node(p, NODE_DEFINE, name, is_void, parameters, autos);
    n->child[2] = body;
    n->child[3] = make_leaf(p, NODE_BLOCK, closing, 0);
    return n;
}

node_list list_append(node_list list, node *item) {
    if (list.last == NULL)
        return list_of(item);
    list.last->next = item;
    return (node_list){list.first, item};
}

/* The `if` that an `else` right after this statement would belong to. */
static node *innermost_open_if(parser *p, node *statement) {
    node *open = NULL;
    for (size_t depth = 0; depth < MAX_NESTING; depth++) {
        if (statement->kind == NODE_IF && statement->child[2] == NULL)
            open = statement;
        if (statement->kind == NODE_IF)
            statement = statement->child[statement->child[2] != NULL ? 2 : 1];
        else if (statement->kind == NODE_LOOP || statement->kind == NODE_LATE_ELSE)
            statement = statement->child[statement->kind == NODE_LOOP];
        else
            return open;
    }
    parser_error(p, statement->at, TOO_DEEP);
    return NULL;
}

node_list add_statement(parser *p, node_list list, node *statement) {
    if (statement == NULL || p->out_of_memory || p->spoiled)
        return list;
    node *const open = statement->kind == NODE_LATE_ELSE && list.last != NULL
                           ? innermost_open_if(p, list.last)
                           : NULL;
    if (open == NULL)
        return list_append(list, statement);
    open->child[2] = statement->child[0];
    return list;
}
