#include "builtin/topics.h"

const builtin_topic topic_statistics = {"statistics", "Sums, means and order", NULL, 0};
