/* How a program names a column. The name of the heading `Unit Price ($)` is unit_price: its ASCII
 * letters and digits, in lower case, with one underscore for whatever lies between them, and one
 * before a first digit. */
#ifndef TABLE_NAMES_H
#define TABLE_NAMES_H

#include "table/cells.h"

enum { LONGEST_NAME_LIST = 700 };

typedef struct name_search {
    bool found;
    size_t column; /* from 0 */
    size_t rival;  /* a later column that fits as well; 0 if there is none */
} name_search;

/* A heading that is spelt just so fits best, then one that has this name, and last one that differs
 * only in where its words break, as `UnitPrice` does. */
name_search names_find(const cells *header, text name);

/* Whether the heading fits the name in any of those ways. */
bool names_fit(text heading, const char *name);

/* Writes "$item, $unit_price", ending with dots if they do not all fit. A heading that has no name
 * is given by its number. */
void names_list(char list[LONGEST_NAME_LIST], const cells *header);

#endif
