#include "builtin/topics.h"

const builtin_topic topic_formatting = {"formatting", "Formatted output", NULL, 0};
