#ifndef SESSION_EACH_H
#define SESSION_EACH_H

#include "session/session.h"

/* Runs the unit once for each row of the table on standard input. */
void run_on_rows(session *s, const node *unit);

#endif
