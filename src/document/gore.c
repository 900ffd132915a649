#include "document/gore.h"

#include "document/value.h"

static void add_marks(void *marks, const KilnField *field, const KilnType *type, void *value) {
    const KilnRef *ref = value;
    if (type->kind == KILN_TYPE_REF && ref->node && !field->carrier && !field->names) {
        *(uint32_t *)marks |= kiln_node_gore(ref->node);
    }
}

uint32_t kiln_node_gore(const KilnNode *node) {
    const KilnBlock *block = node->block;
    uint32_t marks = block->implies && !block->tempers_gore ? block->implies(node->params) : 0;
    kiln_record_walk(block->params, node->params, add_marks, &marks);
    return marks & kiln_gore_forbids(KILN_GORE_LOW);
}
