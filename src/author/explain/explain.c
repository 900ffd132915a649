#include "author/explain/explain.h"

#include "author/explain/cosmetic.h"
#include "author/explain/film.h"
#include "document/unit.h"
#include "document/value.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define UNTIMED INT32_MAX

static const char *capitalised(KilnArena *arena, const char *text) {
    return *text ? kiln_arena_print(arena, "%c%s", toupper((unsigned char)*text), text + 1) : text;
}

// The arena in brief.

static void add_count(KilnArena *arena, Phrases *phrases, uint32_t count, const char *thing) {
    if (count > 0) {
        phrases_add(arena, phrases,
                    kiln_arena_print(arena, "%u %s%s", count, thing, count == 1 ? "" : "s"));
    }
}

static const char *contents_words(const KilnScene *scene, KilnArena *arena) {
    uint32_t solids = 0;
    uint32_t ledges = 0;
    const KilnNode *last = NULL;
    for (const KilnCollider *collider = scene->colliders;
         collider < scene->colliders + scene->collider_count; collider++) {
        bool counts = collider->node != last && collider->passage == KILN_STILL;
        solids += counts && !collider->boundary && !collider->one_way;
        ledges += counts && collider->one_way;
        last = collider->node;
    }
    uint32_t markers[KILN_MARKER_SUPPLY + 1] = {0};
    for (uint32_t i = 0; i < scene->marker_count; i++) {
        markers[scene->markers[i].kind] += !scene->markers[i].reserved;
    }
    Phrases things = {0};
    add_count(arena, &things, markers[KILN_MARKER_PLAYER] + markers[KILN_MARKER_EXTRA_PLAYER],
              "spawn");
    add_count(arena, &things, solids, "fixed solid");
    add_count(arena, &things, ledges, "one-way ledge");
    add_count(arena, &things, scene->mover_count, "moving part");
    add_count(arena, &things, markers[KILN_MARKER_PROP], "loose prop");
    return phrases_join(arena, things, "and");
}

static const char *hazards_sentence(const KilnScene *scene, KilnArena *arena) {
    Phrases hazards = {0};
    const KilnNode *last = NULL;
    for (const KilnZone *zone = scene->zones; zone < scene->zones + scene->zone_count; zone++) {
        if (zone->kind == KILN_ZONE_DANGER && zone->node != last) {
            phrases_add(arena, &hazards, zone->node->id);
            last = zone->node;
        }
    }
    return hazards.count == 0
               ? "It has no hazards."
               : kiln_arena_print(arena, "Its %s %s.",
                                  hazards.count == 1 ? "one hazard is" : "hazards are",
                                  phrases_join(arena, hazards, "and"));
}

static const char *arena_summary(const KilnScene *scene, const char *title, KilnArena *arena) {
    const KilnFrame *frame = &scene->frame;
    KilnVec2 size = kiln_box_size(frame->bounds);
    bool walled = false;
    for (uint32_t i = 0; i < scene->collider_count; i++) {
        walled |= scene->colliders[i].boundary;
    }
    const char *players =
        kiln_arena_print(arena, frame->min_players == frame->max_players ? "%d" : "%d to %d",
                         frame->min_players, frame->max_players);
    return kiln_arena_print(
        arena, "%s is %s arena for %s players, %s wide and %s tall. The camera %s. It has %s. %s",
        title, walled ? "a walled" : "an open", players,
        kiln_unit_print(arena, KILN_UNIT_LENGTH, size.x),
        kiln_unit_print(arena, KILN_UNIT_LENGTH, size.y),
        frame->follow ? "follows the fight" : "shows all of it", contents_words(scene, arena),
        hazards_sentence(scene, arena));
}

static const char *summary_of(const KilnDocument *document, const KilnScene *scene,
                              KilnArena *arena) {
    const char *title = *document->header.name ? document->header.name : document->header.id;
    if (kiln_document_cosmetic(document)) {
        return explain_cosmetic_summary(kiln_document_cosmetic(document), title, arena);
    }
    if (scene) {
        return (kiln_document_film(document) ? explain_film_summary : arena_summary)(scene, title,
                                                                                     arena);
    }
    Phrases blocks = {0};
    for (const KilnNode *node = document->nodes; node < document->nodes + document->node_count;
         node++) {
        phrases_add(arena, &blocks,
                    kiln_arena_print(arena, "%s (%s)", node->id, node->block->name));
    }
    return kiln_arena_print(arena, "%s is a %s document, which does nothing by itself. It has %s.",
                            title, document->kind->name, phrases_join(arena, blocks, "and"));
}

// What each block does.

// What a row adds that its block's sentence has not said, or NULL. Constants add nothing.
static const char *row_remark(const Speaker *speaker, const KilnField *row, const void *value) {
    const KilnType *type = row->type;
    if (type->kind == KILN_TYPE_OPTIONAL && *(const bool *)value) {
        value = KILN_OFFSET(value, type->item_offset);
        type = type->item;
    }
    const KilnWire *wire = value;
    const char *form = NULL;
    if (type->kind == KILN_TYPE_WIRE && wire->slot == 0 && wire->inverted) {
        return strcmp(wire->text, "auto") == 0 ? "It is idle until an action sets it off."
               : row->def && !kiln_field_is_default(row, value)
                   ? kiln_arena_print(speaker->arena, "Its \"%s\" is off.", row->name)
                   : NULL;
    }
    if (type->kind == KILN_TYPE_WIRE && wire->slot != 0) {
        form = row->counts ? "Its \"%s\" is %s." : "Its \"%s\" is on while %s.";
    } else if (type->kind == KILN_TYPE_VALUE &&
               ((const KilnValue *)value)->source != KILN_FROM_CONSTANT) {
        form = "Its %s is %s.";
    } else if (type->kind == KILN_TYPE_LIST && type->item->kind == KILN_TYPE_ACTION &&
               kiln_list_get(value).count > 0) {
        form = "Its \"%s\" is to %s.";
    }
    return form ? kiln_arena_print(speaker->arena, form, row->name,
                                   words_for_value(speaker, row, type, value, "and"))
                : NULL;
}

// NULL for a block that does nothing.
static const char *node_text(const Speaker *speaker, const KilnNode *node) {
    KilnArena *arena = speaker->arena;
    const KilnBlock *block = node->block;
    uint64_t said = 0;
    const char *does = block->sentence ? sentence_fill(speaker, block->sentence, block->params,
                                                       node->params, &said)
                                       : "";
    const char *remarks = "";
    bool carrier_unsaid = false;
    for (uint32_t i = 0; i < block->params->count; i++) {
        const KilnField *row = &block->params->fields[i];
        bool unsaid = !(said >> i & 1) && kiln_field_applies(row, block->params, node->params);
        const char *remark =
            unsaid ? row_remark(speaker, row, KILN_OFFSET(node->params, row->offset)) : NULL;
        carrier_unsaid |= unsaid && row->carrier;
        remarks = remark ? kiln_arena_print(arena, "%s %s", remarks, remark) : remarks;
    }
    if (!*does && !*remarks) {
        return NULL;
    }
    if (node->carrier && carrier_unsaid) {
        remarks = kiln_arena_print(arena, "%s It rides on %s.", remarks, node->carrier->id);
    }
    return block->section ? kiln_arena_print(arena, "%s.%s", capitalised(arena, does), remarks)
                          : kiln_arena_print(arena, "%s (%s) %s.%s", node->id, block->name,
                                             *does ? does : "changes during play", remarks);
}

// The first time that one of a section's entries gives.
static KilnTicks time_of(const KilnNode *node) {
    const KilnType *type = node->block->params;
    for (const KilnField *row = type->fields; row < type->fields + type->count; row++) {
        const void *value = KILN_OFFSET(node->params, row->offset);
        if (row->type->kind == KILN_TYPE_OPTIONAL && kiln_field_unit(row) == KILN_UNIT_TIME &&
            *(const bool *)value) {
            return *(const KilnTicks *)KILN_OFFSET(value, row->type->item_offset);
        }
    }
    return UNTIMED;
}

static int compare_times(const void *first, const void *second) {
    const KilnNode *a = *(const KilnNode *const *)first;
    const KilnNode *b = *(const KilnNode *const *)second;
    return time_of(a) != time_of(b) ? time_of(a) - time_of(b) : (int)a->index - (int)b->index;
}

static json_t *list_timeline(const Speaker *speaker) {
    const KilnDocument *document = speaker->document;
    const KilnNode **entries = KILN_NEW(speaker->arena, const KilnNode *, document->node_count + 1);
    size_t count = 0;
    for (uint32_t i = 0; i < document->node_count; i++) {
        entries[count] = &document->nodes[i];
        count += document->nodes[i].block->section && document->nodes[i].block->sentence;
    }
    qsort(entries, count, sizeof *entries, compare_times);

    json_t *list = json_array();
    for (size_t i = 0; i < count; i++) {
        KilnTicks tick = time_of(entries[i]);
        json_array_append_new(list, json_pack("{ss so* ss?}", "id", entries[i]->id, "tick",
                                              tick == UNTIMED ? NULL : json_integer(tick), "text",
                                              node_text(speaker, entries[i])));
    }
    return list;
}

static json_t *list_moments(const Speaker *speaker, const KilnFilm *film) {
    const KilnDocument *document = speaker->document;
    const char **texts = KILN_NEW(speaker->arena, const char *, document->node_count);
    for (uint32_t i = 0; i < document->node_count; i++) {
        texts[i] = node_text(speaker, &document->nodes[i]);
    }
    return explain_film_timeline(speaker, film, texts);
}

static json_t *list_blocks(const Speaker *speaker) {
    const KilnDocument *document = speaker->document;
    json_t *list = json_array();
    for (const KilnNode *node = document->nodes; node < document->nodes + document->node_count;
         node++) {
        const char *text = node->block->section ? NULL : node_text(speaker, node);
        if (text) {
            json_array_append_new(list, json_pack("{ss ss ss}", "id", node->id, "block",
                                                  node->block->name, "text", text));
        }
    }
    return list;
}

// Who acts on whom.

static const char *actor_name(KilnArena *arena, const KilnNode *node) {
    return !node                  ? "the game"
           : node->block->section ? kiln_arena_print(arena, "the %s", node->block->section)
                                  : node->id;
}

// `names` is an object with keys alone, so that each comes once.
static const char *names_words(KilnArena *arena, json_t *names) {
    Phrases phrases = {0};
    for (void *next = json_object_iter(names); next; next = json_object_iter_next(names, next)) {
        phrases_add(arena, &phrases, json_object_iter_key(next));
    }
    return phrases_join(arena, phrases, "and");
}

static json_t *member(json_t *object, const char *key) {
    if (!json_object_get(object, key)) {
        json_object_set_new(object, key, json_object());
    }
    return json_object_get(object, key);
}

static json_t *list_links(const KilnDocument *document, KilnArena *arena) {
    static const char *const verbs[] = {[KILN_LINK_WIRE] = "is wired to",
                                        [KILN_LINK_FORMULA] = "feeds a formula of",
                                        [KILN_LINK_SAMPLE] = "drives",
                                        [KILN_LINK_ACTION] = "acts on"};
    json_t *actors = json_object();
    for (const KilnLink *link = document->links; link < document->links + document->link_count;
         link++) {
        member(member(member(actors, actor_name(arena, link->from)), verbs[link->kind]),
               actor_name(arena, link->to));
    }
    json_t *list = json_array();
    for (void *actor = json_object_iter(actors); actor;
         actor = json_object_iter_next(actors, actor)) {
        const char *name = json_object_iter_key(actor);
        const char *text = strchr(name, ' ') ? capitalised(arena, name) : name;
        json_t *deeds = json_object_iter_value(actor);
        for (void *deed = json_object_iter(deeds); deed;
             deed = json_object_iter_next(deeds, deed)) {
            text = kiln_arena_print(
                arena, "%s%s %s %s", text, deed == json_object_iter(deeds) ? "" : ", and",
                json_object_iter_key(deed), names_words(arena, json_object_iter_value(deed)));
        }
        json_array_append_new(list, json_sprintf("%s.", text));
    }
    json_decref(actors);
    return list;
}

json_t *explain_document(const KilnDocument *document, const KilnScene *scene, KilnArena *arena) {
    // Only a document that runs has its wires and actions resolved.
    Speaker speaker = {arena, scene ? document : &(KilnDocument){0}};
    const KilnFilm *film = scene ? kiln_document_film(document) : NULL;
    return json_pack("{ss so* so so so}", "summary", summary_of(document, scene, arena), "film",
                     film ? explain_film_figures(scene) : NULL, "timeline",
                     film ? list_moments(&speaker, film) : list_timeline(&speaker), "blocks",
                     list_blocks(&speaker), "links", list_links(document, arena));
}
