/* Prints each built-in's name, example and answer, each ended by a NUL. An answer that varies is
 * empty. */
#include "builtin/builtin.h"

int main(void) {
    const builtin_topic *topic;
    for (size_t t = 0; (topic = builtin_topic_at(t)) != NULL; t++) {
        for (const builtin *row = topic->functions; row < topic->functions + topic->count; row++)
            printf("%s%c%s%c%s%c", row->name, 0, row->example, 0,
                   row->answer != NULL ? row->answer : "", 0);
    }
    return fflush(stdout) != 0;
}
