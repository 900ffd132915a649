// Finds the blocks that bear on nothing that is played, seen or heard.
#include "document/patch.h"
#include "document/value.h"
#include "gate/lint/lint.h"

#include <string.h>

typedef struct Search {
    const KilnDocument *document;
    bool *used;
    const KilnNode **waiting; // Used nodes whose own needs have yet to be followed.
    uint32_t waiting_count;
    const KilnNode **palettes;
    uint32_t palette_count;
} Search;

// Whether it does nothing but serve other blocks.
static bool only_serves(const KilnNode *node) {
    const KilnBlock *block = node->block;
    if (block->passive) {
        return block->passive(node->params);
    }
    bool shows = block->build || block->pose || block->paint || block->draw || block->dress ||
                 block->tone || block->aim || block->listen || block->film || block->wear;
    bool logic = block->cost && block->cost(node->params).nodes > 0;
    return !shows && (logic || block->sample || block->slot || (block->noun && !block->step));
}

static void use(Search *search, const KilnNode *node) {
    if (node && node->document == search->document && !search->used[node->index]) {
        search->used[node->index] = true;
        search->waiting[search->waiting_count++] = node;
    }
}

// Every palette that has the slot counts, as which one supplies it may depend on the season.
static void use_slot(Search *search, const char *name) {
    for (uint32_t i = 0; i < search->palette_count; i++) {
        const KilnNode *palette = search->palettes[i];
        KilnSlot slot;
        for (uint32_t index = 0;
             !search->used[palette->index] && palette->block->slot(palette, index, &slot);
             index++) {
            use(search, strcmp(slot.name, name) == 0 ? palette : NULL);
        }
    }
}

static void use_reference(void *context, const KilnField *field, const KilnType *type,
                          void *value) {
    (void)field;
    if (type->kind == KILN_TYPE_REF) {
        use(context, ((const KilnRef *)value)->node);
    }
}

static void use_value(void *context, const KilnField *field, const KilnType *type, void *value) {
    const KilnInk *ink = value;
    if (type->kind == KILN_TYPE_INK && ink->slot) {
        use_slot(context, ink->slot);
    }
    use_reference(context, field, type, value);
}

static void follow(Search *search) {
    const KilnDocument *document = search->document;
    while (search->waiting_count > 0) {
        const KilnNode *node = search->waiting[--search->waiting_count];
        kiln_record_walk(node->block->params, node->params, use_value, search);
        for (uint32_t i = 0; i < document->link_count; i++) {
            use(search, document->links[i].to == node ? document->links[i].from : NULL);
        }
    }
}

static void use_from_others(Search *search, const KilnPack *pack) {
    for (uint32_t i = 0; i < kiln_pack_count(pack); i++) {
        const KilnDocument *other = kiln_pack_document(pack, i);
        for (uint32_t j = 0; other != search->document && j < other->node_count; j++) {
            kiln_record_walk(other->nodes[j].block->params, other->nodes[j].params, use_reference,
                             search);
        }
    }
}

// A variant's references are not resolved, so they are matched by name.
static void use_from_patch(void *context, const KilnField *field, const KilnType *type,
                           void *value) {
    Search *search = context;
    const char *name = type->kind == KILN_TYPE_REF     ? ((const KilnRef *)value)->name
                       : type->kind == KILN_TYPE_VALUE ? ((const KilnValue *)value)->sampled.name
                                                       : NULL;
    for (uint32_t i = 0; name && *name && i < search->document->node_count; i++) {
        const KilnNode *node = &search->document->nodes[i];
        use(search, strcmp(node->id, name) == 0 ? node : NULL);
    }
    use_value(context, field, type, value);
}

static void use_from_variants(Search *search) {
    for (uint32_t i = 0; i < search->document->patch_count; i++) {
        const KilnPatch *patch = &search->document->patches[i];
        const KilnType *type = patch->node->block->params;
        for (uint32_t row = 0; row < type->count; row++) {
            if (patch->rows >> row & 1) {
                kiln_field_walk(&type->fields[row],
                                KILN_OFFSET(patch->params, type->fields[row].offset),
                                use_from_patch, search);
            }
        }
    }
}

static void warn_unused(Lint *lint, const KilnNode *node) {
    const KilnDocument *document = node->document;
    const KilnNode *served = NULL;
    for (uint32_t i = 0; i < document->link_count && !served; i++) {
        const KilnLink *link = &document->links[i];
        served = link->from == node && link->to != node ? link->to : NULL;
    }
    const char *message =
        served ? kiln_arena_print(lint->arena, "%s only serves %s, which is itself of no use",
                                  node->id, served->id)
               : kiln_arena_print(lint->arena, "nothing in play uses %s", node->id);
    const char *hint =
        node->block->slot        ? "Name one of its slots as a colour, or remove it."
        : node->block->sample    ? "Have a parameter follow it, or remove it."
        : node->block->noun      ? "Refer to it from another block, or remove it."
        : document->kind->worn   ? "Wire it through to a part of the item, or remove it."
        : document->kind->staged ? "Wire it through to a part of the film, or remove it."
                                 : "Wire it through to a part of the map, or remove it.";
    lint_warn(lint, document, node, (KilnProblem){{0}, "unused", message, hint});
}

void lint_unused(Lint *lint, const KilnDocument *document) {
    const KilnNode *end = document->nodes + document->node_count;
    Search search = {document, KILN_NEW(lint->arena, bool, document->node_count),
                     KILN_NEW(lint->arena, const KilnNode *, document->node_count)};
    search.palettes = KILN_NEW(lint->arena, const KilnNode *, document->node_count);
    for (const KilnNode *node = document->nodes; node < end; node++) {
        use(&search, only_serves(node) ? NULL : node);
        if (node->block->slot) {
            search.palettes[search.palette_count++] = node;
        }
    }
    use_from_others(&search, lint->pack);
    use_from_variants(&search);
    follow(&search);
    for (const KilnNode *node = document->nodes; node < end; node++) {
        if (!search.used[node->index]) {
            warn_unused(lint, node);
        }
    }
}

void lint_forgotten(Lint *lint, const KilnDocument *document) {
    bool has_map = false;
    for (uint32_t i = 0; i < kiln_pack_count(lint->pack); i++) {
        const KilnKind *kind = kiln_pack_document(lint->pack, i)->kind;
        has_map |= kind->playable || kind->staged;
    }
    Search search = {document, KILN_NEW(lint->arena, bool, document->node_count),
                     KILN_NEW(lint->arena, const KilnNode *, document->node_count)};
    use_from_others(&search, lint->pack);
    if (has_map && search.waiting_count == 0) {
        const char *message =
            kiln_arena_print(lint->arena, "no map here uses this %s", document->kind->name);
        lint_warn(
            lint, document, NULL,
            (KilnProblem){
                {0}, "unused", message, "Refer to it from a block of the map, or leave it out."});
    }
}
