// Says in plain sentences what a document does, and when.
#ifndef KILN_AUTHOR_EXPLAIN_H
#define KILN_AUTHOR_EXPLAIN_H

#include "kiln/scene.h"

#include <jansson.h>

// {summary, timeline: [{id, tick?, text}], blocks: [{id, block, text}], links: [text]}, which the
// caller owns. A film has `film` too. `scene` is NULL for a document that does not run.
json_t *explain_document(const KilnDocument *document, const KilnScene *scene, KilnArena *arena);

#endif
