#include "kits/common/checks.h"

#include "document/value.h"

#include <string.h>

bool kiln_node_is_told(const KilnNode *node, const char *verb) {
    const KilnDocument *document = node->document;
    for (uint32_t i = 0; i < document->link_count; i++) {
        const KilnLink *link = &document->links[i];
        if (link->kind == KILN_LINK_ACTION && link->to == node && strcmp(link->inlet, verb) == 0) {
            return true;
        }
    }
    return false;
}

void kiln_check_needs(KilnCheck *check, KilnPlace parameter, const char *needed) {
    kiln_check_part_needs(check, check->node->block->params, check->node->params, parameter,
                          needed);
}

void kiln_check_part_needs(KilnCheck *check, const KilnType *type, const void *record,
                           KilnPlace parameter, const char *needed) {
    for (const KilnField *field = type->fields; field < type->fields + type->count; field++) {
        if (KILN_OFFSET(record, field->offset) == parameter.address &&
            !kiln_field_is_default(field, parameter.address)) {
            kiln_check_report(
                check,
                (KilnProblem){parameter, "no-effect",
                              kiln_arena_print(check->arena, "%s does nothing without %s",
                                               field->name, needed),
                              kiln_arena_print(check->arena, "Add %s, or remove this.", needed)});
        }
    }
}
