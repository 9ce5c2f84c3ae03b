#include "builtin/topics.h"

const builtin_topic topic_factoring = {"factoring", "Factors, residues and digits", NULL, 0};
