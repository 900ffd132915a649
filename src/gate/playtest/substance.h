// What is left of a document once all that is only seen or heard is taken away.
#ifndef KILN_GATE_PLAYTEST_SUBSTANCE_H
#define KILN_GATE_PLAYTEST_SUBSTANCE_H

#include "kiln/block.h"

// For documents that have been loaded in one variant. It follows their references.
bool substance_is_same(const KilnDocument *old, const KilnDocument *new);

#endif
