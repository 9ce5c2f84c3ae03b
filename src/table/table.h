/* Reads a table one row at a time, in bounded memory, and gives the fields that a program uses.
 *
 * A function that fails leaves a fault in the arith, and table_complain reports it with its place
 * in the table. */
#ifndef TABLE_TABLE_H
#define TABLE_TABLE_H

#include "base/excerpt.h"
#include "table/datum.h"
#include "table/separator.h"

/* `$3` is {.number = 3}, and `$price` is {.name = "price"}. */
typedef struct table_field {
    size_t number; /* from 1; 0 if there is a name */
    text name;
} table_field;

/* As it is written, without the $. */
excerpt table_field_name(const table_field *field);

/* {0} is the default of each. */
typedef struct table_options {
    separator separator;
    datum_marks marks;
    bool has_header; /* matters only if no field has a name */
} table_options;

typedef struct table_source {
    const char *name; /* for messages */
    /* Puts up to `room` bytes in place, and sets *count, which is 0 only at the end. A failure
     * leaves its fault in the table's arith. */
    bool (*read)(void *context, char *bytes, size_t room, size_t *count);
    void (*before_warning)(void *context); /* may be NULL */
    void *context;
} table_source;

typedef struct table table;

/* Reads nothing yet. The fields are borrowed until table_close, and an `index` below is a place in
 * their list. NULL if memory ran out. */
table *table_open(arith *ar, const table_source *source, const table_options *options,
                  const table_field *fields, size_t field_count);

/* NULL is allowed. */
void table_close(table *t);

/* Moves to the next row of data, or clears *has_row at the end. It polls the cancel flag, and may
 * write a warning. */
bool table_next(table *t, bool *has_row);

/* As datum_read, for a field. A missing field is empty. */
bool table_number(table *t, size_t index, num *r, datum_kind *kind);

/* The field without its quotes, valid until the next row. A missing field is empty. */
text table_text(table *t, size_t index);

/* Fails, with a fault that says why this field, which is no number, is of no use in arithmetic. */
bool table_refuse(table *t, size_t index);

/* The line on which the present row starts, from 1. */
size_t table_line(const table *t);

/* Writes the fault of the call that has just failed, as `NAME:LINE:COLUMN: error: cause`. */
void table_complain(const table *t);

#endif
