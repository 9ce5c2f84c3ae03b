#include "compile/symbols.h"

#include "base/memory.h"

#include <string.h>

enum { FIRST_ROOM = 32 };

/* FNV-1a, with the high half folded in, since the table uses the low bits. */
static uint64_t hash(text name) {
    uint64_t h = UINT64_C(0xCBF29CE484222325);
    for (size_t i = 0; i < name.length; i++)
        h = (h ^ (uint8_t)name.bytes[i]) * UINT64_C(0x100000001B3);
    return h ^ h >> 32;
}

/* The entry that holds the name, or the empty one where it belongs. */
static symbol **entry_for(symbol **table, size_t room, text name) {
    for (size_t i = hash(name);; i++) {
        symbol **const entry = &table[i & (room - 1)];
        if (*entry == NULL || ((*entry)->length == name.length &&
                               memcmp((*entry)->name, name.bytes, name.length) == 0))
            return entry;
    }
}

symbol *symbols_find(const symbols *s, text name) {
    return s->room > 0 ? *entry_for(s->table, s->room, name) : NULL;
}

static bool grow(symbols *s) {
    const size_t room = s->room > 0 ? 2 * s->room : FIRST_ROOM;
    symbol **const table = mem_zeroed(room, sizeof(symbol *));
    if (table == NULL)
        return false;
    for (size_t i = 0; i < s->room; i++)
        if (s->table[i] != NULL)
            *entry_for(table, room, (text){s->table[i]->name, s->table[i]->length}) = s->table[i];
    mem_free(s->table);
    s->table = table;
    s->room = room;
    return true;
}

symbol *symbols_intern(symbols *s, text name) {
    symbol *found = symbols_find(s, name);
    if (found != NULL || (2 * s->count >= s->room && !grow(s)))
        return found;
    found = arena_take(&s->memory, sizeof *found + name.length + 1);
    if (found == NULL)
        return NULL;
    *found = (symbol){.array = {&found->global_array, false}, .length = name.length};
    if (s->start_unset)
        value_set_form(&found->variable, VALUE_UNSET, 0);
    memcpy(found->name, name.bytes, name.length);
    found->name[name.length] = '\0';
    *entry_for(s->table, s->room, name) = found;
    s->count++;
    return found;
}

void symbols_free(symbols *s) {
    for (size_t i = 0; i < s->room; i++) {
        if (s->table[i] == NULL)
            continue;
        value_free(&s->table[i]->variable);
        array_free(&s->table[i]->global_array);
        function_free(s->table[i]->function);
    }
    mem_free(s->table);
    arena_free(&s->memory);
    *s = (symbols){0};
}
