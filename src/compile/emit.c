#include "compile/compiler.h"

#include "base/likely.h"
#include "base/memory.h"
#include "decimal/literal.h"

#include <stdarg.h>
#include <sys/resource.h>

/* A statement and the expression in it are the first two levels. */
enum { MOST_DEPTH = MAX_NESTING + 2 };

void compile_error(compiler *c, span at, const char *format, ...) {
    if (c->failed)
        return;
    char cause[200];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    report_error(c->program->report, at, "%s", cause);
    c->failed = true;
}

void compile_extension(compiler *c, span at, const char *feature) {
    c->failed = c->failed || !report_extension(c->program->report, at, feature);
}

static bool had_memory(compiler *c, span at, bool had) {
    if (!had)
        compile_error(c, at, "out of memory");
    return had;
}

compiler compiler_for(program *p, code *out) {
    out->base = 10;
    return (compiler){p, out, .stand_in = p->seed,
                      .stack_top = (uintptr_t)__builtin_frame_address(0)};
}

/* The usual stack holds MAX_NESTING levels with ease, but `ulimit -s` can shrink it. */
static bool is_short_of_stack(const compiler *c) {
    const uintptr_t here = (uintptr_t)__builtin_frame_address(0);
    struct rlimit stack;
    return getrlimit(RLIMIT_STACK, &stack) == 0 && c->stack_top > here &&
           c->stack_top - here > stack.rlim_cur / 4 * 3;
}

RARE void compile_check_depth(compiler *c, span at) {
    if (c->depth > MOST_DEPTH)
        compile_error(c, at, TOO_DEEP);
    else if (c->depth % LEVELS_BETWEEN_CHECKS == 0 && is_short_of_stack(c))
        compile_error(c, at, "nested too deeply for the stack: raise its limit with 'ulimit -s'");
}

text text_at(const compiler *c, span at) {
    return (text){c->program->source->text + at.start, at.end - at.start};
}

symbol *symbol_at(compiler *c, span at) {
    const text name = text_at(c, at);
    const bool is_letter_pi = (uint8_t)name.bytes[0] > 0x7F; /* the one name that is not ASCII */
    symbol *const s = symbols_intern(&c->program->symbols, is_letter_pi ? (text){"pi", 2} : name);
    return had_memory(c, at, s != NULL) ? s : c->stand_in;
}

inline void *compile_allocate(compiler *c, span at, size_t bytes) {
    void *const block = arena_take(&c->code->memory, bytes);
    had_memory(c, at, block != NULL);
    return block;
}

/* The room doubles, and a jump must span it. */
RARE bool compile_make_room(compiler *c, span at) {
    code *const out = c->code;
    return had_memory(c, at,
                      out->count < INT32_MAX / 2 &&
                          MEM_GROW(out->places, out->place_room, out->count + 1) &&
                          MEM_GROW(out->instructions, out->room, out->count + 1));
}

void emit_jump(compiler *c, span at, jumps *to, instruction i) {
    i.jump = to->newest;
    emit(c, at, i);
    to->newest = (int32_t)c->code->count;
}

void aim_at(const compiler *c, jumps waiting, size_t target) {
    while (!c->failed && waiting.newest != 0) {
        const int32_t index = waiting.newest - 1;
        instruction *const i = &c->code->instructions[index];
        waiting.newest = i->jump;
        i->jump = (int32_t)target - index;
    }
}

void aim_here(const compiler *c, jumps waiting) {
    aim_at(c, waiting, c->code->count);
}

value *new_temporary(compiler *c, span at) {
    code *const out = c->code;
    if (c->live == out->temporary_count) {
        value *const v = compile_allocate(c, at, sizeof *v);
        if (v == NULL || !had_memory(c, at,
                                     mem_grow(&out->temporaries, &out->temporary_room, c->live + 1,
                                              sizeof(value *))))
            return &c->stand_in->variable;
        *v = (value){0};
        out->temporaries[out->temporary_count++] = v;
    }
    return out->temporaries[c->live++];
}

bool is_newest_temporary(const compiler *c, const value *v) {
    return c->live > 0 && c->code->temporaries[c->live - 1] == v;
}

value *new_literal(compiler *c, span at) {
    const text spelling = text_at(c, at);
    if (spelling.length == 1 && spelling.bytes[0] <= '9')
        return &c->program->digits[spelling.bytes[0] - '0'];
    literal *const l = compile_allocate(c, at, sizeof *l);
    if (l == NULL)
        return &c->stand_in->variable;
    *l = (literal){.text = at, .next = c->code->literals};
    c->code->literals = l;
    if (num_parse_decimal_word(&l->slot.number, spelling.bytes, spelling.length) &&
        !(c->program->is_exact && num_scale(&l->slot.number) > 0))
        code_note_read(c->code, l);
    else
        value_set_form(&l->slot, VALUE_LITERAL, 0);
    return &l->slot;
}

value *new_constant(compiler *c, span at, int64_t integer) {
    value *const v = compile_allocate(c, at, sizeof *v);
    if (v == NULL)
        return &c->stand_in->variable;
    *v = (value){num_of_word(integer, 0)};
    return v;
}
