/* Buffered input, taken by lines for the parser and by bytes for read(). The two share one buffer,
 * so a program and its data can share one pipe. */
#ifndef SESSION_INPUT_H
#define SESSION_INPUT_H

#include "runtime/printer.h"

typedef enum input_purpose { INPUT_STATEMENT, INPUT_CONTINUATION, INPUT_DATA } input_purpose;

typedef struct input input;

struct input {
    const char *name;
    /* Adds bytes or sets `ended`; false after a fault. input_read is the usual one. */
    bool (*fill)(input *in, input_purpose purpose);
    /* Takes the place of input_line, if set, for a line that begins a statement. */
    bool (*take_statement)(input *in, text *line);
    /* Called, if set, before what has been read is run. */
    void (*before_running)(input *in);
    void *supplier; /* for those three */
    int descriptor;
    arith *ar;
    printer *out;         /* flushed before each read */
    bool is_typed;        /* at a terminal */
    bool has_screen;      /* to which its results are fitted */
    bool was_interrupted; /* so a supplier should drop what it holds too, and lower this */
    bool ended;
    bool is_in_data; /* read() has begun this line, so the rest of it is no program */

    char *buffer;
    size_t start, end, room; /* the bytes not yet taken */
    size_t lines_taken;
};

/* Fills from the descriptor. One that is closed is at its end. */
bool input_read(input *in, input_purpose purpose);

/* Waits until a read would not block. False if a signal came first, or if the cancel flag is up or
 * `has_news`, which may be NULL, says that a handler has left something to be done. */
bool input_await(const input *in, bool (*has_news)(void));

bool input_append(input *in, text bytes);

/* The next line with its newline, if it has one; empty at the end. Valid until the next call. */
bool input_line(input *in, input_purpose purpose, text *line);

/* An input as read()'s data_source. */
bool input_byte(void *self, int32_t *byte);

/* An input as a table's source. */
bool input_bytes(void *self, char *bytes, size_t room, size_t *count);

/* Drops what has been read and not taken. */
void input_discard(input *in);

/* Gives back the room that a very long line took. */
void input_trim(input *in);

void input_free(input *in);

#endif
