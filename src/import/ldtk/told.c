// Follows --solid, and lists what it could name.
#include "import/ldtk/plan.h"

#include "import/names.h"

#include <string.h>

static const char AS_TOLD[] = "named with --solid";

static Names no_names(const LdtkLevel *level, const char *wanted) {
    return (Names){level->node.file->reader->diagnostics->arena, {.word = wanted}};
}

static const LdtkLayer *find_layer(const LdtkLevel *level, const char *name) {
    Names layers = no_names(level, name);
    for (size_t i = 0; i < level->layer_count; i++) {
        if (strcmp(level->layers[i].name, name) == 0) {
            return &level->layers[i];
        }
        names_add(&layers, level->layers[i].name);
    }
    node_report(level->node, NULL, names_refusal(&layers, "unknown-layer", "level", "layer"));
    return NULL;
}

// Many entities and tiles share a label, so the distinct ones are the keys of the result, which the
// caller owns. With `brief`, only those in use count, and an IntGrid value has only its first.
static json_t *distinct_labels(const LdtkLayer *layer, bool brief) {
    json_t *labels = json_object();
    for (const LdtkKind *kind = layer->kinds; kind < layer->kinds + layer->kind_count; kind++) {
        size_t count = brief && layer->type == LDTK_INT_GRID ? 1 : kind->label_count;
        for (size_t i = 0; i < count && (!brief || kind->count > 0); i++) {
            json_object_set_new(labels, kind->labels[i], json_true());
        }
    }
    return labels;
}

static void fail_for_value(const LdtkLevel *level, const LdtkLayer *layer, const char *value) {
    Names values = no_names(level, value);
    json_t *labels = distinct_labels(layer, false);
    for (void *next = json_object_iter(labels); next; next = json_object_iter_next(labels, next)) {
        names_add(&values, json_object_iter_key(next));
    }
    const char *owner = kiln_arena_print(values.arena, "layer \"%s\"", layer->name);
    node_report(layer->node, NULL, names_refusal(&values, "unknown-value", owner, "value"));
    json_decref(labels);
}

// A value that is named outright is solid, whatever its name says.
static void take_value(const LdtkLevel *level, const LdtkLayer *layer, const char *value) {
    bool found = false;
    for (LdtkKind *kind = layer->kinds; kind < layer->kinds + layer->kind_count; kind++) {
        for (size_t i = 0; i < kind->label_count; i++) {
            if (strcmp(kind->labels[i], value) == 0) {
                ldtk_take_kind(kind, AS_TOLD);
                found = true;
            }
        }
    }
    if (!found) {
        fail_for_value(level, layer, value);
    }
}

// LDtk allows no colon in an identifier.
void ldtk_plan_as_told(const LdtkLevel *level, const LevelOptions *options) {
    for (size_t i = 0; i < options->solid_layer_count && node_ok(level->node); i++) {
        const char *option = options->solid_layers[i];
        size_t length = strcspn(option, ":");
        const LdtkLayer *layer =
            find_layer(level, kiln_arena_copy(node_arena(level->node), option, length));
        if (layer && option[length]) {
            take_value(level, layer, option + length + 1);
        } else if (layer) {
            ldtk_take_layer(layer, AS_TOLD);
        }
    }
}

static void list_values(Names *names, const LdtkLayer *layer) {
    json_t *labels = distinct_labels(layer, true);
    for (void *next = json_object_iter(labels); next; next = json_object_iter_next(labels, next)) {
        names_add(names,
                  kiln_arena_print(names->arena, "%s:%s", layer->name, json_object_iter_key(next)));
    }
    json_decref(labels);
}

void ldtk_fail_for_solids(const LdtkLevel *level, const LevelOptions *options) {
    Names names = no_names(level, NULL);
    const LdtkLayer *end = level->layers + level->layer_count;
    for (const LdtkLayer *layer = level->layers; layer < end; layer++) {
        if (layer->thing_count > 0) {
            names_add(&names, layer->name);
        }
    }

    // The list may be cut short, and entities are the least likely to be wanted.
    for (LdtkLayerType type = LDTK_INT_GRID; type <= LDTK_ENTITIES; type++) {
        for (const LdtkLayer *layer = level->layers; layer < end; layer++) {
            if (layer->type == type) {
                list_values(&names, layer);
            }
        }
    }
    if (names.count == 0) {
        node_fail(level->node, NULL, "no-solids", "Draw in it, or pick another with --level.",
                  "the level \"%s\" is empty", ldtk_name(level->node, "identifier"));
        return;
    }

    const char *known = names_text(&names);
    const char *message = options->solid_layer_count > 0
                              ? "what --solid names holds nothing that can be solid"
                              : "cannot tell which layers or values are solid";
    const char *hint = kiln_arena_print(
        names.arena, "Name each with --solid LAYER or --solid LAYER:VALUE. The level has: %s.",
        known);
    node_report(
        level->node, NULL,
        (Diagnostic){.code = "no-solids", .allowed = known, .message = message, .hint = hint});
}
