/* A piece of the user's data that is short enough for a message. */
#ifndef BASE_EXCERPT_H
#define BASE_EXCERPT_H

#include "base/text.h"

enum { LONGEST_EXCERPT = 40 };

typedef struct excerpt {
    char text[LONGEST_EXCERPT + sizeof "..."];
} excerpt;

/* The start of the text, in whole characters, with dots if there is more. */
excerpt excerpt_of(text whole);

#endif
