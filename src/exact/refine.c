/* More digits for a real.
 *
 * One pass evaluates, at a single higher precision, every node below it that has not yet had so
 * much. The pass takes them in the order of their making, and cuts each long ball once its last
 * reader is done, so it holds no more long numbers than the program itself did. Nodes that
 * something else refers to stay long, and later passes stop at them. */
#include "base/memory.h"
#include "exact/internal.h"

#include <stdlib.h>

enum { GUARD_BITS = 64, PEAK_BYTES_A_BIT = 8 };

/* The operand, if it is a real in the present pass. */
static node *operand_in_pass(const node *n, size_t index) {
    const exact *const a = n->operands[index];
    return a != NULL && a->is_real && node_of(a)->is_in_pass ? node_of(a) : NULL;
}

static bool add_pending(exact_context *cx, size_t *count, node *n) {
    exact_workspace *const w = cx->workspace;
    if (!MEM_GROW(w->pending, w->pending_room, *count + 1))
        return fault_no_memory(&cx->ar->fault);
    w->pending[(*count)++] = (pending_node){n->age, n};
    n->is_in_pass = true;
    n->readers_left = 0;
    n->stays_long = false;
    return true;
}

/* Lists the root and all that it needs, and counts the readers of each. */
static bool list_pending(exact_context *cx, size_t *count, node *root, uint64_t precision) {
    exact_workspace *const w = cx->workspace;
    if (!add_pending(cx, count, root))
        return false;
    for (size_t next = 0; next < *count; next++) {
        const node *const n = w->pending[next].node;
        for (size_t i = 0; i < 2 && n->operands[i] != NULL; i++) {
            if (!n->operands[i]->is_real || node_of(n->operands[i])->precision >= precision)
                continue;
            node *const operand = node_of(n->operands[i]);
            if (!operand->is_in_pass && !add_pending(cx, count, operand))
                return false;
            operand->readers_left++;
        }
    }
    return true;
}

/* A node stays long if something outside the pass refers to it. If that node is an offset or a
 * multiple, its real operand stays long too, since later arithmetic may go straight to that. */
static void choose_long_ones(const exact_workspace *w, size_t count) {
    for (size_t i = 0; i < count; i++) {
        node *const n = w->pending[i].node;
        if (n->head.references == n->readers_left)
            continue;
        n->stays_long = true;
        if (n->operation == OF_OFFSET || n->operation == OF_MULTIPLE)
            node_of(n->operands[1])->stays_long = true;
    }
}

static int by_age(const void *a, const void *b) {
    const uint64_t x = ((const pending_node *)a)->age, y = ((const pending_node *)b)->age;
    return (x > y) - (x < y);
}

static bool precision_fits(exact_context *cx, double precision) {
    return fault_unless_fits(&cx->ar->fault, precision * PEAK_BYTES_A_BIT,
                             "the precision that this takes");
}

/* No digit of a wave shows before every whole bit of its argument is known. */
static bool argument_fits(exact_context *cx, const node *n) {
    if (!is_periodic(n->operation) && n->operation != OF_FUNCTION + REAL_BESSEL_J)
        return true;
    const exact *const x = node_argument(n);
    return !x->is_real || node_sign(node_of(x)) == 0 ||
           precision_fits(cx, (double)node_top(node_of(x)));
}

static bool evaluate_in_pass(exact_context *cx, node *n, uint64_t precision) {
    if (!arith_poll(cx->ar) || !argument_fits(cx, n) || !node_evaluate(cx, n, precision))
        return false;
    for (size_t i = 0; i < 2; i++) {
        node *const operand = operand_in_pass(n, i);
        if (operand != NULL && --operand->readers_left == 0 && !operand->stays_long)
            node_shorten(operand);
    }
    return true;
}

/* Up to a thirty-second more, so that like requests find each other's work. */
static uint64_t on_grid(uint64_t precision) {
    const uint64_t spacing = UINT64_C(1) << greater(63 - __builtin_clzll(precision) - 5, 6);
    return (precision + spacing - 1) / spacing * spacing;
}

bool node_refine(exact_context *cx, node *n, uint64_t precision) {
    exact_workspace *const w = cx->workspace;
    precision = on_grid(precision);
    size_t count = 0;
    bool ok = precision_fits(cx, (double)precision) && list_pending(cx, &count, n, precision);
    if (ok) {
        choose_long_ones(w, count);
        qsort(w->pending, count, sizeof *w->pending, by_age);
    }
    for (size_t i = 0; ok && i < count; i++)
        ok = evaluate_in_pass(cx, w->pending[i].node, precision);
    for (size_t i = 0; i < count; i++)
        w->pending[i].node->is_in_pass = false;
    return ok;
}

/* A ball that shows its sign also shows how many bits are missing. If adding them is not enough, or
 * nothing shows, the precision at least doubles, so the last pass outweighs all the others. */
bool node_narrow(exact_context *cx, node *n, int64_t exponent) {
    for (bool is_first = true; !bound_is_under(n->radius, exponent); is_first = false) {
        const bool shows = node_sign(n) != 0;
        const int64_t missing = shows ? n->radius.exponent - exponent + GUARD_BITS : 0;
        const int64_t more = shows && is_first ? missing : greater(missing, (int64_t)n->precision);
        if (!node_refine(cx, n, n->precision + (uint64_t)more))
            return false;
    }
    return true;
}
