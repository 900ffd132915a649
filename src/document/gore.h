// The gore ladder: what a block shows, and what each level forbids.
#ifndef KILN_DOCUMENT_GORE_H
#define KILN_DOCUMENT_GORE_H

#include "kiln/block.h"

// Both are masks of KILN_KIND(KilnContentFlag).

static inline uint32_t kiln_gore_forbids(KilnGore gore) {
    return (gore < KILN_GORE_MEDIUM ? KILN_KIND(KILN_CONTENT_BLOOD) : 0) |
           (gore < KILN_GORE_EXTREME ? KILN_KIND(KILN_CONTENT_CUTS) : 0);
}

// The gore that it shows whenever it draws: its own, and that of the art that it uses.
uint32_t kiln_node_gore(const KilnNode *node);

#endif
