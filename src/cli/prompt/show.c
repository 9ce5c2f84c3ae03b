#include "cli/prompt/show.h"

#include "base/memory.h"
#include "base/platform.h"

#include <stdlib.h>
#include <string.h>

static bool put_text(runtime *rt, text words) {
    return printer_unwrapped(rt->ar, &rt->out, words);
}

static bool put(runtime *rt, const char *words) {
    return put_text(rt, (text){words, strlen(words)});
}

static bool put_count(runtime *rt, const char *before, size_t count, const char *after) {
    char words[80];
    snprintf(words, sizeof words, "%s%zu%s", before, count, after);
    return put(rt, words);
}

/* Leaves a few columns for what follows. */
static bool put_in_rest_of_line(runtime *rt, text whole, size_t following) {
    const size_t columns = platform_terminal_size().columns, taken = rt->out.column + following + 1;
    return printer_abridged(rt->ar, &rt->out, whole, columns > taken ? columns - taken : 0);
}

static bool put_number(runtime *rt, const value *v) {
    const num_text *const number = &rt->out.digits;
    if (!runtime_format(rt, v, rt->obase, &rt->style))
        return rt->ar->fault.kind == FAULT_ERROR && put(rt, "? ") && put(rt, rt->ar->fault.message);
    char size[40] = "";
    if (rt->out.column + number->length >= platform_terminal_size().columns)
        snprintf(size, sizeof size, " (%zu digits)", number->digit_count);
    const bool ok = put_in_rest_of_line(rt, (text){number->bytes, number->length}, strlen(size)) &&
                    put(rt, size);
    printer_trim(&rt->out);
    return ok;
}

static bool put_value_line(runtime *rt, const value *v) {
    if (value_is_string(v))
        return put(rt, " = \"") && put_in_rest_of_line(rt, value_text(v), 1) && put(rt, "\"\n");
    return put(rt, " = ") && put_number(rt, v) && put(rt, "\n");
}

/* As many as fit the screen. */
static bool put_elements(runtime *rt, symbol *name) {
    const size_t length = name->global_array.length, rows = platform_terminal_size().rows;
    const size_t shown = length + 4 <= rows ? length : rows > 5 ? rows - 5 : 1;
    value element = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < shown; i++)
        ok = array_load(rt->ar, &element, &name->global_array, i) && put(rt, name->name) &&
             put_count(rt, "[", i, "]") && put_value_line(rt, &element);
    value_free(&element);
    return ok && (shown == length || put_count(rt, "and ", length - shown, " more\n"));
}

static bool put_array_line(runtime *rt, const symbol *name) {
    const size_t length = name->global_array.length;
    return put(rt, name->name) &&
           put_count(rt, "[] has ", length, length == 1 ? " element\n" : " elements\n");
}

static bool put_function(session *s, const function *f, bool in_full) {
    runtime *const rt = &s->vm.rt;
    text definition = {s->text.text + f->text.start, f->text.end - f->text.start};
    if (!in_full) {
        const char *const bracket = memchr(definition.bytes, ')', definition.length);
        definition.length = (size_t)(bracket - definition.bytes) + 1;
    }
    return put(rt, f->is_void ? "define void " : "define ") && put_text(rt, definition) &&
           put(rt, "\n");
}

static bool has_variable(const symbol *name) {
    return name->is_assigned && value_form(&name->variable) != VALUE_UNSET;
}

static bool has_array(const symbol *name) {
    return name->global_array.shelf_count > 0;
}

static bool has_anything(const symbol *name) {
    return name != NULL && (has_variable(name) || has_array(name) || name->function != NULL);
}

static bool put_data(runtime *rt, symbol *name, bool in_full) {
    return (!has_variable(name) || (put(rt, name->name) && put_value_line(rt, &name->variable))) &&
           (!has_array(name) || (in_full ? put_elements(rt, name) : put_array_line(rt, name)));
}

static int by_name(const void *a, const void *b) {
    return strcmp((*(symbol *const *)a)->name, (*(symbol *const *)b)->name);
}

static bool show_all(session *s) {
    runtime *const rt = &s->vm.rt;
    const symbols *const all = &s->program.symbols;
    symbol **const own = (symbol **)mem_alloc(all->count * sizeof(symbol *));
    if (own == NULL)
        return fault_no_memory(&s->ar->fault);
    size_t count = 0;
    for (size_t i = 0; i < all->room; i++)
        if (has_anything(all->table[i]) && &all->table[i]->variable != rt->digits)
            own[count++] = all->table[i];
    qsort((void *)own, count, sizeof(symbol *), by_name);
    bool ok = count > 0 || put(rt, "You have no variables or functions yet.\n");
    for (size_t i = 0; ok && i < count; i++)
        ok = put_data(rt, own[i], false) && arith_poll(s->ar);
    for (size_t i = 0; ok && i < count; i++)
        ok = own[i]->function == NULL || put_function(s, own[i]->function, false);
    mem_free((void *)own);
    return ok;
}

static bool show_one(session *s, text name) {
    runtime *const rt = &s->vm.rt;
    symbol *const own = symbols_find(&s->program.symbols, name);
    if (has_anything(own))
        return put_data(rt, own, true) &&
               (own->function == NULL || put_function(s, own->function, true));
    const struct {
        const char *name;
        uint32_t count;
    } settings[] = {{"scale", rt->scale}, {"ibase", rt->ibase}, {"obase", rt->obase}};
    for (size_t i = 0; i < sizeof settings / sizeof *settings; i++)
        if (text_is(name, settings[i].name))
            return put_text(rt, name) && put_count(rt, " = ", settings[i].count, "\n");
    const bool is_given =
        text_is(name, "last") ||
        (rt->is_exact && (text_is(name, "pi") || text_is(name, "e") || text_is(name, "ans")));
    if (is_given)
        return put_text(rt, name) &&
               put(rt, " is built in; type its name alone to see its value\n");
    return put(rt, "You have no variable or function '") && put_text(rt, name) &&
           put(rt, "'; try help ") && put_text(rt, name) && put(rt, "\n");
}

bool show(session *s, text name) {
    s->vm.rt.site.at = NULL;
    const bool ok = name.length == 0 ? show_all(s) : show_one(s, name);
    session_note_assumption(s);
    return ok;
}
