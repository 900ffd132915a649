// Finds the block of a cosmetic that a difference comes from: the one that drew the shape, or the
// rig, palette, material or animation that it drew with.
#include "document/value.h"
#include "gate/proof/worn.h"

#include <string.h>

// What a block's parameters hold.
typedef struct Search {
    const char *type;     // The name of one to look for, or
    const KilnNode *node; // a block to look for a reference to.
    bool found;
} Search;

static void read_value(void *context, const KilnField *field, const KilnType *type, void *value) {
    (void)field;
    Search *search = context;
    search->found |= search->type
                         ? type->name && strcmp(type->name, search->type) == 0
                         : type == &KilnRef_type && ((const KilnRef *)value)->node == search->node;
}

static bool holds(const KilnNode *node, Search search) {
    kiln_record_walk(node->block->params, node->params, read_value, &search);
    return search.found;
}

static bool has_color(const KilnNode *palette, KilnColor color) {
    KilnSlot slot;
    for (uint32_t i = 0; palette->block->slot && palette->block->slot(palette, i, &slot); i++) {
        if (slot.color.r == color.r && slot.color.g == color.g && slot.color.b == color.b) {
            return true;
        }
    }
    return false;
}

// A palette that has the document's colour and not the built-in's.
static const KilnNode *find_palette(const KilnDocument *document, KilnColor own, KilnColor other) {
    for (const KilnNode *node = document->nodes; node < document->nodes + document->node_count;
         node++) {
        if (has_color(node, own) && !has_color(node, other)) {
            return node;
        }
    }
    return NULL;
}

// The rig whose picture has the command. Each player has a copy of the document.
static const KilnNode *find_rig(const Duet *duet, const KilnCommand *command) {
    const Performer *side = &duet->sides[DOCUMENT];
    for (int player = 0; player < KILN_MAX_PLAYERS && side->seen.outfits[player]; player++) {
        const KilnDocument *copy =
            kiln_world_scene(kiln_outfit_world(side->seen.outfits[player], 0))->document;
        for (uint32_t i = 0; i < copy->node_count; i++) {
            const KilnPicture *picture = copy->nodes[i].picture;
            for (uint32_t j = 0; picture && j < picture->count; j++) {
                if (&picture->commands[j] == command) {
                    return &side->scene->document->nodes[i];
                }
            }
        }
    }
    return NULL;
}

// The one block that steps, and that refers to a material without drawing it.
static const KilnNode *find_mover(const KilnNode *material) {
    const KilnDocument *document = material->document;
    const KilnNode *found = NULL;
    uint32_t count = 0;
    for (const KilnNode *node = document->nodes; node < document->nodes + document->node_count;
         node++) {
        if (node->block->step && !node->block->wear && holds(node, (Search){.node = material})) {
            found = node;
            count++;
        }
    }
    return count == 1 ? found : NULL;
}

// The material that lays a wash of that kind on what a block draws.
static const KilnNode *find_material(const KilnNode *drawer, KilnWashKind kind) {
    const KilnDocument *document = drawer->document;
    Search maker = {kind == KILN_WASH_PATTERN ? "KilnPattern" : "KilnCoating"};
    for (const KilnNode *node = document->nodes; node < document->nodes + document->node_count;
         node++) {
        if (holds(node, maker) && holds(drawer, (Search){.node = node})) {
            return node;
        }
    }
    return NULL;
}

static const KilnNode *blame_glaze(const Duet *duet, const KilnNode *drawer, const KilnGlaze *own,
                                   const KilnGlaze *other) {
    uint32_t index = 0;
    while (index < own->count && index < other->count &&
           washes_match(&own->washes[index], &other->washes[index])) {
        index++;
    }
    if (index == own->count) {
        return drawer;
    }

    // A weapon's last band is its own glint.
    const KilnWash *wash = &own->washes[index];
    bool glint = cosmetic_of(duet, DOCUMENT)->slot == KILN_WEAR_WEAPON &&
                 wash->kind == KILN_WASH_BAND && index + 1 == own->count;
    const KilnNode *material = glint ? NULL : find_material(drawer, wash->kind);
    if (!material) {
        return drawer;
    }

    // They were compared before anything moved, so a later difference is in the motion.
    const KilnNode *mover = duet->model.time > 0 ? find_mover(material) : NULL;
    for (size_t i = 0; i < KILN_COUNT(wash->colors) && index < other->count && !mover; i++) {
        const KilnNode *palette =
            find_palette(drawer->document, wash->colors[i], other->washes[index].colors[i]);
        if (palette) {
            return palette;
        }
    }
    return mover ? mover : material;
}

const KilnNode *blame_garment(const Duet *duet, const KilnNode *drawer, const Shape shapes[SIDES]) {
    const KilnCommand *own = shapes[DOCUMENT].command;
    const KilnCommand *other = shapes[BUILTIN].command;
    const KilnNode *rig = find_rig(duet, own);
    if (!other) {
        return rig ? rig : drawer;
    }

    // In one setting, any difference is in the commands themselves.
    if (!shapes_match(shapes[DOCUMENT], (Shape){other, shapes[DOCUMENT].setting})) {
        const KilnDocument *document = drawer->document;
        const KilnNode *palette = find_palette(document, own->paint.color, other->paint.color);
        if (!palette && own->paint.kind != KILN_PAINT_FLAT) {
            palette = find_palette(document, own->paint.end_color, other->paint.end_color);
        }
        return palette && own->kind == other->kind ? palette : rig ? rig : drawer;
    }
    const KilnGlaze bare = {0};
    return blame_glaze(duet, drawer, shapes[DOCUMENT].glaze ? shapes[DOCUMENT].glaze : &bare,
                       shapes[BUILTIN].glaze ? shapes[BUILTIN].glaze : &bare);
}

const KilnNode *blame_voice(const Duet *duet) {
    const KilnDocument *document = duet->sides[DOCUMENT].scene->document;
    const KilnNode *found = NULL;
    uint32_t count = 0;
    for (uint32_t i = 0; i < document->node_count; i++) {
        if (document->nodes[i].block->listen) {
            found = &document->nodes[i];
            count++;
        }
    }
    return count == 1 ? found : NULL;
}
