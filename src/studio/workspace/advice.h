// Says what a repository knows that the compiler cannot: where a missing document really is.
#ifndef KILN_STUDIO_WORKSPACE_ADVICE_H
#define KILN_STUDIO_WORKSPACE_ADVICE_H

#include "author/source.h"

// The `advise` of a document in one of a repository's packs.
void advise_within_repository(const Source *source, Diagnostic *diagnostic,
                              Diagnostics *diagnostics);

#endif
