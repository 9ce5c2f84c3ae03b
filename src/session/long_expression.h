#ifndef SESSION_LONG_EXPRESSION_H
#define SESSION_LONG_EXPRESSION_H

#include "session/session.h"

/* Runs top-level code to its end, through any pauses for long expressions. */
vm_outcome session_run_code(session *s, code *unit);

#endif
