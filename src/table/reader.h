/* The inside of a table: table.c reads its rows, layout.c and alignment.c find out how they are
 * laid out, and doubts.c warns. */
#ifndef TABLE_READER_H
#define TABLE_READER_H

#include "table/lines.h"
#include "table/message.h"
#include "table/names.h"
#include "table/table.h"

/* Where a cell stands in its line, in characters. */
typedef struct extent {
    size_t start, end;
} extent;

/* What a header of names shows about rows that are split at blanks. */
typedef struct alignment {
    bool starts_with_hash, starts_with_quote;
    size_t last_used;                  /* the rightmost column with a name in use */
    extent first_name, last_used_name; /* where those headings stand */
    size_t words; /* that a row should have; 0 if that is not watched, or no longer */
} alignment;

struct table {
    arith *ar;
    table_source source;
    table_options options;
    const table_field *fields;
    size_t field_count;

    lines lines;
    text line;
    cells row;
    char *unquoted; /* the text of a cell with doubled quotes, at its offset in the line */
    size_t unquoted_room;

    bool is_laid_out, has_warned_of_total;
    separator separator;
    size_t width;       /* the cells in the header, or else in the first row */
    size_t named_width; /* the same, less any empty headings at the end */
    size_t width_line;  /* where that row is */
    size_t cells_kept;  /* enough for the last field in use */
    alignment alignment;

    table_place fault_place;
    char names_seen[LONGEST_NAME_LIST];
    bool lists_names; /* after the fault's message, which has no room for them */

    size_t columns[]; /* of each field, from 0 */
};

/* Moves to the next line, or clears *has_line at the end. */
bool reader_next_line(table *t, bool *has_line);

/* Splits the present line into the row, and joins to it any lines that its quotes take in. */
bool reader_split(table *t, separator between, size_t wanted);

/* Gives the next fault the place of a byte in the present line. */
void reader_blame(table *t, const char *at);

/* Reads past any title and header, and settles the separator and the columns. The present line is
 * then the first that may be data, unless *has_line is cleared. */
bool reader_lay_out(table *t, bool *has_line);

/* ---- alignment.c ---- */

/* For the header, once it is split and the columns are known. */
void alignment_note_header(table *t);

/* For the first row between blanks. It may move the columns. */
bool alignment_settle(table *t);

/* For any such row with more or fewer words than it should have. It is split again. */
bool alignment_check(table *t);

/* ---- doubts.c. Each is about the present row. ---- */

/* It was split at a comma in that number. */
void doubt_comma(const table *t, text number);

/* It was split at a space that may group thousands. */
void doubt_space(const table *t);

/* Its words do not stand under those of the header. */
void doubt_alignment(const table *t);

/* Warns if a field's number is beyond the row, but is one of its headings, as a year may be. */
void doubt_numeric_headings(const table *t);

/* Warns if its label is that of a total. */
void doubt_total(table *t);

/* For a row that goes on past the last heading. It is split again, which may fail. */
bool doubt_headless_cell(table *t);

#endif
