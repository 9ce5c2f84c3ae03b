/* The error for a name that stands for nothing, with the nearest name that does. */
#include "vm/internal.h"

#include <string.h>

enum { LONGEST_COMPARED = 32, MOST_SEARCHES = 50 };

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

/* Insertions, deletions, changes and swaps of neighbours. */
static size_t edit_distance(const char *a, const char *b) {
    const size_t a_length = strlen(a), b_length = strlen(b);
    if (a_length > LONGEST_COMPARED || b_length > LONGEST_COMPARED)
        return SIZE_MAX;
    size_t d[LONGEST_COMPARED + 1][LONGEST_COMPARED + 1];
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t k = 0; k <= b_length; k++) {
            d[i][k] = i == 0 || k == 0 ? i + k
                                       : least(least(d[i - 1][k], d[i][k - 1]) + 1,
                                               d[i - 1][k - 1] + (a[i - 1] != b[k - 1]));
            if (i > 1 && k > 1 && a[i - 1] == b[k - 2] && a[i - 2] == b[k - 1])
                d[i][k] = least(d[i][k], d[i - 2][k - 2] + 1);
        }
    }
    return d[a_length][b_length];
}

typedef struct nearest {
    const char *wanted, *name;
    size_t distance; /* to beat */
} nearest;

static void consider(nearest *best, const char *candidate) {
    const size_t distance = edit_distance(best->wanted, candidate);
    const bool is_abbreviation = strncmp(best->wanted, candidate, strlen(candidate)) == 0;
    if (distance < best->distance ||
        (distance == best->distance && best->name != NULL && is_abbreviation))
        *best = (nearest){best->wanted, candidate, distance};
}

/* A search looks at every name, so a script with a great many errors must not make one for each. */
static bool is_worth_a_search(const program *p) {
    return p->gives_hints || p->report->errors < MOST_SEARCHES;
}

/* The longer a name, the more slips it may have. */
static nearest search_for(const symbol *wanted) {
    return (nearest){wanted->name, NULL, wanted->length < 3 ? 0 : wanted->length < 6 ? 2 : 3};
}

/* Usual names whose nearest spelling here is another function altogether. */
static const struct {
    const char *tried, *meant;
} other_names[] = {{"fact", "factorial"}, {"phi", "totient"}, {"cot", "1/tan"},
                   {"sec", "1/cos"},      {"csc", "1/sin"},   {"coth", "1/tanh"},
                   {"sech", "1/cosh"},    {"csch", "1/sinh"}};

static const char *nearest_function(const program *p, const symbol *wanted) {
    if (!is_worth_a_search(p))
        return NULL;
    for (size_t i = 0; i < sizeof other_names / sizeof *other_names; i++)
        if (strcmp(wanted->name, other_names[i].tried) == 0)
            return other_names[i].meant;
    nearest best = search_for(wanted);
    for (size_t i = 0; i < p->symbols.room; i++)
        if (p->symbols.table[i] != NULL && p->symbols.table[i]->function != NULL)
            consider(&best, p->symbols.table[i]->name);
    const builtin_topic *topic;
    for (size_t i = 0; (topic = builtin_topic_at(i)) != NULL; i++)
        for (size_t k = 0; k < topic->count; k++)
            if (program_builtin(p, &topic->functions[k]) != NULL)
                consider(&best, topic->functions[k].name);
    return best.name;
}

bool vm_refuse_undefined(vm *m, const symbol *name) {
    if (name->builtin != NULL)
        return vm_raise(m, "function %s() is not defined; the library's %s(%s) needs the option -l",
                        name->name, name->name, name->builtin->parameters);
    const char *const suggestion = nearest_function(m->program, name);
    if (suggestion == NULL)
        return vm_raise(m, "function %.60s() is not defined", name->name);
    return vm_raise(m, "function %s() is not defined; did you mean %s()?", name->name, suggestion);
}

bool vm_refuse_unset(vm *m, const symbol *name) {
    const symbols *const known = &m->program->symbols;
    nearest best = search_for(name);
    for (size_t i = 0; is_worth_a_search(m->program) && i < known->room; i++)
        if (known->table[i] != NULL && value_form(&known->table[i]->variable) != VALUE_UNSET)
            consider(&best, known->table[i]->name);
    consider(&best, "pi");
    if (best.name != NULL)
        return vm_raise(m, "%s has not been set; did you mean %s?", name->name, best.name);
    if (name->length > 1 && (name->function != NULL || builtin_find(name->name) != NULL))
        return vm_raise(m, "%.60s has not been set; did you mean the function %.60s()?", name->name,
                        name->name);
    return vm_raise(m, "%.60s has not been set; assign it first, as in %.60s = 0", name->name,
                    name->name);
}
