// The themes, rigs, sounds and weapons that a document can name without giving a file.
#ifndef KILN_STUDIO_BUILTINS_H
#define KILN_STUDIO_BUILTINS_H

#include "studio/command.h"

typedef struct Builtin {
    const char *reference; // Such as "builtin:rig/pine".
    const char *summary;
    const KilnBlock *block; // Of the node that the reference names.
    const KilnNode *nodes;  // A whole document's, or the one block.
    uint32_t node_count;
} Builtin;

typedef struct Builtins {
    Builtin *items;
    size_t count;
} Builtins;

Builtins builtins_list(const Call *call);

// Its blocks, as an author would write them. The caller owns the result.
json_t *builtins_write(const Builtin *builtin, KilnArena *arena);

// Shows the one with this reference, or lists those under "builtin:" or "builtin:KIND". False when
// there are none.
bool builtins_show(Call *call, const char *name);

#endif
