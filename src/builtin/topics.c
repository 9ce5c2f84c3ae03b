#include "builtin/topics.h"

#include <mpfr.h>
#include <string.h>

static const builtin_topic *const topics[] = {
    &topic_basics,       &topic_rounding,   &topic_fractions, &topic_powers,   &topic_logarithms,
    &topic_trigonometry, &topic_bessel,     &topic_special,   &topic_counting, &topic_primes,
    &topic_factoring,    &topic_statistics, &topic_bits,      &topic_chance,   &topic_printing,
    &topic_formatting,   &topic_strings,    &topic_settings};

const builtin_topic *builtin_topic_at(size_t index) {
    return index < sizeof topics / sizeof(const builtin_topic *) ? topics[index] : NULL;
}

const builtin *builtin_find(const char *name) {
    const builtin_topic *topic;
    for (size_t t = 0; (topic = builtin_topic_at(t)) != NULL; t++) {
        for (size_t i = 0; i < topic->count; i++) {
            if (strcmp(topic->functions[i].name, name) == 0)
                return &topic->functions[i];
        }
    }
    return NULL;
}

void builtin_release(void) {
    mpfr_free_cache();
}
