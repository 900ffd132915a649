// Reads a block's parameter by its name, for tools that do not know the block's own record.
#ifndef KILN_GATE_ROWS_H
#define KILN_GATE_ROWS_H

#include "document/value.h"
#include "kiln/block.h"

#include <string.h>

// NULL when it has none of that name and kind.
static inline const void *node_row(const KilnNode *node, const char *name, KilnTypeKind kind) {
    const KilnType *type = node->block->params;
    for (const KilnField *row = type->fields; row < type->fields + type->count; row++) {
        if (row->type->kind == kind && strcmp(row->name, name) == 0) {
            return KILN_OFFSET(node->params, row->offset);
        }
    }
    return NULL;
}

#endif
