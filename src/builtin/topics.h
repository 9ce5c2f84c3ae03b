/* Each is defined in the file of its name. */
#ifndef BUILTIN_TOPICS_H
#define BUILTIN_TOPICS_H

#include "builtin/builtin.h"

extern const builtin_topic topic_basics, topic_fractions, topic_rounding, topic_powers,
    topic_logarithms, topic_trigonometry, topic_bessel, topic_special, topic_counting, topic_primes,
    topic_bits, topic_chance, topic_printing, topic_strings, topic_settings, topic_factoring,
    topic_statistics, topic_formatting;

#endif
