/* What a variable holds: a number or a string, told apart by the form in a num's shape. */
#ifndef RUNTIME_VALUE_H
#define RUNTIME_VALUE_H

#include "base/likely.h"
#include "base/text.h"
#include "decimal/heap.h"
#include "exact/exact.h"

/* Forms after those of a num. The VM resolves the last three before it hands a value on. */
enum {
    VALUE_EXACT = NUM_FORM_COUNT, /* under -x, any number but an integer: the heap holds it */
    VALUE_STRING,                 /* `low` bytes in the heap's buffer; `high` is its origin */
    VALUE_DECIMAL,                /* under -x, a short decimal that is not yet made a fraction */
    VALUE_UNSET,                  /* `seed`, and under -x any variable, until it is assigned */
    VALUE_LITERAL                 /* a literal that has not been read in the present base */
};

/* {0} is the number zero. A num_ function may store its result in `number` whatever was there. */
typedef struct value {
    num number;
} value;

static inline uint32_t value_form(const value *v) {
    return num_form_of(&v->number);
}

/* Whether `number` holds it. */
static inline bool value_is_num(const value *v) {
    return value_form(v) < NUM_FORM_COUNT;
}

/* A number of any kind that runtime/arithmetic.h takes. */
static inline bool value_is_numeric(const value *v) {
    return value_form(v) <= VALUE_EXACT;
}

static inline bool value_is_string(const value *v) {
    return value_form(v) == VALUE_STRING;
}

static inline void value_set_form(value *r, uint32_t form, int64_t low) {
    r->number.shape = num_shape(form, 0);
    r->number.low = low;
}

/* A string's bytes, valid until the value changes. */
static inline text value_text(const value *v) {
    return (text){(const char *)v->number.heap->limbs, (size_t)v->number.low};
}

/* Where a string is from. A positive origin is a place in a table (vm/fields.c). */
enum { ORIGIN_PROGRAM = 0, ORIGIN_SPRINTF = -1 };

static inline int64_t value_origin(const value *string) {
    return string->number.high;
}

/* Only a string from the program has escapes for `print` to expand. */
static inline bool value_is_verbatim(const value *string) {
    return value_origin(string) != ORIGIN_PROGRAM;
}

static inline bool value_is_text_field(const value *v) {
    return value_is_string(v) && value_origin(v) > 0;
}

/* For a numeric value under -x. Valid while the value and the view are. */
static inline const exact *value_as_exact(exact_view *view, const value *v) {
    return value_is_num(v) ? exact_view_of(view, &v->number) : num_heap_of(&v->number)->held.object;
}

/* Takes over a reference, and stores an integer as a num. False for NULL, as after a failure. */
bool value_take_exact(arith *ar, value *r, const exact *made);

/* The bytes lie outside r. The origin is the program. */
bool value_set_string(arith *ar, value *r, text string);

static inline void value_set_origin(value *string, int64_t origin) {
    string->number.high = origin;
}

bool value_copy(arith *ar, value *r, const value *v);

/* Gives v's value to r, and leaves v fit only to be overwritten or freed. Nothing is allocated. */
static inline void value_move(value *r, value *v) {
    const uint64_t shape = v->number.shape;
    r->number.shape = shape;
    r->number.low = v->number.low;
    if (LIKELY(shape >> 32 == NUM_WORD))
        return;
    r->number.high = v->number.high;
    if (shape >> 32 != NUM_PAIR) {
        big *const spare = r->number.heap;
        r->number.heap = v->number.heap;
        v->number.heap = spare;
        v->number.shape = 0;
    }
}

/* The memory that the value itself takes outside its slot. */
static inline size_t value_bytes(const value *v) {
    if (value_form(v) == VALUE_EXACT) {
        const exact *const held = num_heap_of(&v->number)->held.object;
        return share_of_bytes(exact_bytes(held), held->references);
    }
    return value_form(v) == NUM_LONG || value_is_string(v) ? num_heap_bytes(&v->number) : 0;
}

static inline void value_free(value *v) {
    num_free(&v->number);
}

#endif
