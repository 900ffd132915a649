// Reads a block's parameter by its name or its type, for tools that do not know the block's own
// record.
#ifndef KILN_GATE_ROWS_H
#define KILN_GATE_ROWS_H

#include "document/value.h"
#include "kiln/wear.h"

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

// What it reacts to, or NULL for a block that is no reaction.
static inline const KilnDeed *node_deed(const KilnNode *node) {
    const KilnType *type = node->block->params;
    for (const KilnField *row = type->fields; row < type->fields + type->count; row++) {
        if (row->type->kind == KILN_TYPE_ENUM && strcmp(row->type->name, KilnDeed_type.name) == 0) {
            return KILN_OFFSET(node->params, row->offset);
        }
    }
    return NULL;
}

#endif
