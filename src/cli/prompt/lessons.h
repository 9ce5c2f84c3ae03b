/* The pages of help on the language and the prompt. Functions are described by their own table. */
#ifndef CLI_PROMPT_LESSONS_H
#define CLI_PROMPT_LESSONS_H

#include <stdbool.h>
#include <stddef.h>

typedef struct lesson {
    const char *name, *title;
    const char *keywords; /* that lead here too, each between spaces */
    const char *body;
} lesson;

/* NULL past the last. Both modes have the same names, in the same order. */
const lesson *lesson_at(size_t index, bool is_exact);

/* The examples with which help opens. */
const char *lesson_opening(bool is_exact);

#endif
