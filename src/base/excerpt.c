#include "base/excerpt.h"

excerpt excerpt_of(text whole) {
    size_t shown = whole.length < LONGEST_EXCERPT ? whole.length : LONGEST_EXCERPT;
    while (shown > 0 && shown < whole.length && utf8_continues(whole.bytes[shown]))
        shown--;
    excerpt r = {""};
    for (size_t i = 0; i < shown; i++)
        r.text[i] = (char)(whole.bytes[i] != '\0' ? whole.bytes[i] : '?');
    if (shown < whole.length)
        memcpy(r.text + shown, "...", sizeof "...");
    return r;
}
