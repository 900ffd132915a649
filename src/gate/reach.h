// What a document refers to, at any remove and in any variant, and what translates all that.
#ifndef KILN_GATE_REACH_H
#define KILN_GATE_REACH_H

#include "document/value.h"

typedef struct Reach {
    const KilnNode **nodes; // The document's own come first.
    const KilnNode **users; // For each, the first of the document's own that leads to it.
    size_t count;
} Reach;

// The arena is a tool's. Built-ins and libraries are followed too.
Reach reach_from(const KilnDocument *document, KilnArena *arena);

// kiln_record_walk over a node's parameters, and then over each variant's changes to them.
void reach_walk(const KilnNode *node, KilnVisit *visit, void *context);

#endif
