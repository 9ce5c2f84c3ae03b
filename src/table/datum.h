/* A number as data, which unlike a literal is decimal whatever ibase is. It may have blanks around
 * it, a sign, underscores between digits, and either an exponent or one of 0x, 0o and 0b. Letters
 * are of either case. */
#ifndef TABLE_DATUM_H
#define TABLE_DATUM_H

#include "base/text.h"
#include "decimal/num.h"

/* What commas and points mean. */
typedef enum datum_marks {
    MARKS_UNSETTLED,     /* commas group thousands where they can mean nothing else */
    MARKS_DECIMAL_POINT, /* 1,234.50 */
    MARKS_DECIMAL_COMMA, /* 1.234,50 */
    MARKS_NO_COMMAS      /* 1234.50 */
} datum_marks;

typedef enum datum_kind {
    DATUM_NUMBER,
    DATUM_EMPTY,     /* or only blanks */
    DATUM_AMBIGUOUS, /* a number once MARKS_UNSETTLED is settled, such as 1,234 or 1249,95 */
    DATUM_TEXT
} datum_kind;

datum_kind datum_kind_of(text datum, datum_marks marks);

/* Sets *kind, and for a number sets r exactly. It fails only if the number cannot be held. */
bool datum_read(arith *ar, num *r, datum_kind *kind, text datum, datum_marks marks);

/* Words to follow "is not a number": "; " and what to change, or "" if it is nothing like one. */
const char *datum_advice(text datum, datum_marks marks);

#endif
