/* Recognises a row of names, and works out from it where the numbers of later rows are. */
#ifndef CLI_POWMOD_HEADER_H
#define CLI_POWMOD_HEADER_H

#include "cli/powmod/fields.h"
#include "table/cells.h"

typedef struct layout {
    /* SEPARATOR_UNKNOWN if a row is three fields, which may then have any separators. */
    separator separator;
    size_t width;
    size_t columns[ROW_FIELDS]; /* of each role, from 0 */
} layout;

#define USUAL_LAYOUT ((layout){SEPARATOR_UNKNOWN, ROW_FIELDS, {0, 1, 2}})

typedef enum header_kind {
    HEADER_NONE,
    HEADER_NAMED,      /* it names the base, the exponent and the modulus */
    HEADER_POSITIONAL, /* three other names */
    HEADER_UNCLEAR,    /* it hints at another order, or names a role twice */
    HEADER_NO_MEMORY
} header_kind;

/* Sets r for a header that is named or positional. */
header_kind header_read(layout *r, cells *scratch, text line);

#endif
