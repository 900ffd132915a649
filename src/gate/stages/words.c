// The words stage: no text that a document can show has a word from the profile's list.
#include "gate/gate.h"
#include "gate/reach.h"
#include "gate/wording.h"

typedef struct Reading {
    GateWork *work;
    const KilnStyleParams *style;
    const KilnNode *node;
    const KilnNode *user; // For a node of another pack, which has no source here.
    json_t *texts;        // As keys, so that each is there once.
} Reading;

static const KilnStyleParams *style_of(const Gate *gate) {
    const KilnDocument *profile = kiln_engine_profile(gate->engine);
    return profile ? kiln_document_single(profile, &kiln_profile_style) : NULL;
}

static bool applies(const Gate *gate, const KilnDocument *document) {
    (void)gate;
    return !document->kind->profile;
}

static const char *lacks(const Gate *gate) {
    return style_of(gate) ? NULL : "word list in its profile";
}

static void read_text(Reading *reading, const char *text, KilnPlace place) {
    KilnArena *arena = reading->work->arena;
    const char *word = wording_find(text, reading->style);
    if (*text) {
        json_object_set_new(reading->texts, text, json_null());
    }
    if (!word) {
        return;
    }
    GateFinding finding = {
        "refused-word",
        kiln_arena_print(arena, "\"%s\" has the word \"%s\", which the game does not allow", text,
                         word),
        "Reword it. Spaces, accents and digits for letters do not hide a word.",
        .node = reading->node, .place = place};
    if (reading->user) {
        finding.node = reading->user;
        finding.hint =
            kiln_arena_print(arena, "It comes from %s/%s. Reword that, or do not use it.",
                             reading->node->document->header.id, reading->node->id);
    }
    gate_find(reading->work, finding);
}

static void visit(void *context, const KilnField *field, const KilnType *type, void *value) {
    (void)field;
    if (type->kind == KILN_TYPE_TEXT && !type->moment) {
        read_text(context, *(const KilnText *)value, (KilnPlace){value, sizeof(KilnText)});
    }
}

// The names of states count, as a text block can show them.
static void read_node(Reading *reading) {
    const KilnNode *node = reading->node;
    reach_walk(node, visit, reading);
    for (uint32_t i = 0; node->block->label && node->block->label(node->params, i); i++) {
        read_text(reading, node->block->label(node->params, i), (KilnPlace){0});
    }
}

// Another document of this pack answers for itself, and a built-in is the game's own affair.
static bool is_library(const Gate *gate, const KilnDocument *document) {
    return kiln_pack_find(gate->pack, document->header.id) != document &&
           kiln_engine_find(gate->engine, document->header.id) != document;
}

static void run(GateWork *work, const GateItem *item) {
    (void)item;
    const KilnDocument *document = work->document;
    Reading reading = {work, style_of(work->gate), .texts = json_object()};
    read_text(&reading, document->header.name, KILN_PLACE(document->header.name));

    Reach reach = reach_from(document, work->arena);
    for (size_t i = 0; i < reach.count; i++) {
        reading.node = reach.nodes[i];
        reading.user = is_library(work->gate, reading.node->document) ? reach.users[i] : NULL;
        if (reading.user || reading.node->document == document) {
            read_node(&reading);
        }
    }
    json_t *texts = json_array();
    for (void *next = json_object_iter(reading.texts); next;
         next = json_object_iter_next(reading.texts, next)) {
        json_array_append_new(texts, json_string(json_object_iter_key(next)));
    }
    json_decref(reading.texts);
    gate_metric(work, "texts", texts);
}

const GateStage gate_words = {"words", applies, lacks, .run = run};
