/* With both --places and --notation the point moves, so the digits shown may reach past those that
 * `scale` let a tiny result keep. Such output gets a warning. */
#ifndef RUNTIME_PADDING_H
#define RUNTIME_PADDING_H

#include "runtime/runtime.h"

static inline bool style_may_pad(const num_style *style) {
    return style->fixed && style->notation != NOTATION_PLAIN;
}

/* For each result of a step that can cut, if the runtime's style may pad. */
void padding_note_result(runtime *rt, const value *result);

/* For a number that is about to be printed in base ten. */
bool padding_warn(runtime *rt, const num *a, const num_style *style);

#endif
