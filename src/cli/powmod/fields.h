/* A line of three fields, with any mix of spaces, tabs, commas and semicolons between them. */
#ifndef CLI_POWMOD_FIELDS_H
#define CLI_POWMOD_FIELDS_H

#include "base/fault.h"
#include "base/text.h"

/* The roles of a row's numbers, in their usual order. */
enum { ROW_BASE, ROW_EXPONENT, ROW_MODULUS, ROW_FIELDS };

extern const char *const role_names[ROW_FIELDS];
extern const char doubt_of_thousands[];

#define ANY_SEPARATOR " \t,;"
#define ANY_DELIMITER "\t,;"

typedef struct fields {
    size_t count;             /* of those that are not empty */
    text content[ROW_FIELDS]; /* of the first few, without their quotes */
    text gap[ROW_FIELDS + 1]; /* what lies before each of those, and after the last */
} fields;

/* A # outside quotes ends the line. */
fields fields_split(text line, const char *separators);

/* For three numbers, whose roles have those names. Refuses them if an empty cell, a decimal comma
 * or a thousands separator has shifted the columns. If one only may have, sets *doubt to a warning.
 */
bool fields_check_columns(fault *f, const char **doubt, const fields *row,
                          const char *const names[ROW_FIELDS]);

/* Whether the line starts with a spreadsheet's error value, such as #N/A, and so is no comment. */
bool starts_with_cell_error(text line);

#endif
