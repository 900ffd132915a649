#include "studio/wear/attire.h"

#include "gate/builtin.h"
#include "gate/extremes.h"
#include "gate/fitting.h"
#include "studio/aside.h"

#include <string.h>

// A loadout being put together.
typedef struct Dressing {
    Call *call;
    KilnLoadout *worn;
    const char *slots[KILN_WEAR_SLOT_COUNT]; // The id of the first item for each.
    uint32_t weapons;                        // A bit for each that has a skin.
} Dressing;

// False when earlier items have all that it would dress.
static bool take_place(Dressing *dressing, const KilnCosmetic *cosmetic, const char *id) {
    const KilnEngine *engine = dressing->call->engine;
    uint32_t before = dressing->weapons;
    for (uint32_t i = 0; kiln_engine_weapon(engine, i); i++) {
        bool skins = kiln_cosmetic_skins(cosmetic, kiln_engine_weapon(engine, i));
        dressing->weapons |= (uint32_t)skins << i;
    }
    const char **first = &dressing->slots[cosmetic->slot];
    *first = *first ? *first : id;
    return *first == id || dressing->weapons != before;
}

static void put_on(Dressing *dressing, const Content *content, const KilnDocument *document) {
    Call *call = dressing->call;
    const KilnCosmetic *cosmetic = kiln_document_cosmetic(document);
    const char *id = kiln_arena_print(call->arena, "%s", document->header.id);
    if (take_place(dressing, cosmetic, id)) {
        KilnStageDesc item = {content->bytes, id, content->variant, content->libraries.files,
                              content->libraries.count};
        fitting_add(dressing->worn, &item, call->arena);
        return;
    }
    const char *message = kiln_arena_print(call->arena, "%s is not worn, as %s has the %s slot", id,
                                           dressing->slots[cosmetic->slot],
                                           KilnWearSlot_choices[cosmetic->slot].name);
    diagnostics_add(call->diagnostics,
                    (Diagnostic){SEVERITY_WARNING, "not-worn", content_file_of(content, document),
                                 .message = message,
                                 .hint = "Give it alone, or pick it with --id."});
}

// Gives the number of cosmetics that the pack has.
static uint32_t put_on_all(Dressing *dressing, const Content *content, const KilnDocument *but) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < kiln_pack_count(content->pack); i++) {
        const KilnDocument *document = kiln_pack_document(content->pack, i);
        count += kiln_document_cosmetic(document) != NULL;
        if (kiln_document_cosmetic(document) && document != but) {
            put_on(dressing, content, document);
        }
    }
    return count;
}

// Its packs' bytes are the call's, so they outlast the content that they were loaded as.
static bool put_on_file(Dressing *dressing, const char *file) {
    Call *call = dressing->call;
    Checkout checkout = {call};
    Sources sources = {0};
    Content content = {.switched = true, .variant = KILN_USUAL_VARIANT};
    bool read = content_gather(call, &checkout, (Operands){&file, 1}, &sources) &&
                content_load(call, sources.items, sources.count, &content) &&
                (put_on_all(dressing, &content, NULL) > 0 ||
                 call_fail(call, "usage", "Name a cosmetic, or a pack that has one.",
                           "--wear finds no cosmetic in %s", file));
    content_release(call, &content);
    return read;
}

bool attire_choose(Call *call, Content *content) {
    Dressing dressing = {call, &content->worn};
    const KilnDocument *shown = content->scene->document;
    content->worn = (KilnLoadout){0};
    if (content_cosmetic(content)) {
        put_on(&dressing, content, shown);
    }
    if (!call_given(call, "id") && !(call_has_option(call, "icon") && call_given(call, "icon"))) {
        put_on_all(&dressing, content, shown);
    }
    if (call_has_option(call, "wear")) {
        for (const char *const *file = call_values(call, "wear"); *file; file++) {
            if (!put_on_file(&dressing, *file)) {
                return false;
            }
        }
    }
    content->skinned = dressing.weapons;
    json_t *ids = json_array();
    for (uint32_t i = 0; i < content->worn.item_count; i++) {
        json_array_append_new(ids, json_string(content->worn.items[i].id));
    }
    if (content->worn.item_count > 0) {
        call_set(call, "worn", json_incref(ids));
    }
    json_decref(ids);
    return true;
}

bool attire_dress(Call *call, const Content *content, KilnMatch *match, uint32_t players) {
    const char *lacking = fitting_lacks(call->game);
    KilnError error;
    if (content->worn.item_count == 0) {
        return true;
    }
    if (!content_needs(call, !lacking, lacking) ||
        !content_needs(call, !content->extreme || call->game->observe, "`observe`")) {
        return false;
    }
    if (fitting_dress(call->game, match, players, &content->worn, &error) != KILN_OK) {
        return refuse_pack(call, content->file, &error);
    }
    for (uint32_t player = 0; player < players; player++) {
        extremes_hold(call->game, match, player, content->extreme);
    }
    return true;
}

const KilnCosmetic *attire_item(const KilnOutfit *outfit, uint32_t index) {
    const KilnWorld *world = kiln_outfit_world(outfit, index);
    return world ? kiln_document_cosmetic(kiln_world_scene(world)->document) : NULL;
}

// The document that has an id, in the repository of a file or else in its folder. NULL for none.
static const File *find_beside(Checkout *checkout, const char *file, const char *id) {
    const PackFolder *pack = pack_holding(checkout, file);
    Files files = {0};
    checkout_list(checkout, pack ? pack->root : path_folder(checkout->call->arena, file),
                  pack != NULL, &files);
    for (size_t i = 0; i < files.count; i++) {
        if (files.items[i]->sort == SORT_DOCUMENT && strcmp(files.items[i]->id, id) == 0) {
            return files.items[i];
        }
    }
    return NULL;
}

// A skin names its film and does not include it, so nothing has gathered that. Its faults are its
// own.
static bool load_beside(Call *call, const Content *content, const KilnCosmetic *skin,
                        KilnStageDesc *film) {
    Call quiet = aside_begin(call);
    Checkout checkout = {&quiet};
    Sources sources = {0};
    Content other = {.switched = true, .variant = content->variant};
    const File *file = find_beside(&checkout, content_file_of(content, skin->document), skin->film);
    bool found = file && content_gather(&quiet, &checkout, (Operands){&file->path, 1}, &sources) &&
                 content_load(&quiet, sources.items, sources.count, &other) &&
                 kiln_cosmetic_carries(skin, kiln_pack_find(other.pack, skin->film));
    *film = (KilnStageDesc){other.bytes, skin->film, content->variant, other.libraries.files,
                            other.libraries.count};
    content_release(call, &other);
    aside_end(call, &quiet, false);
    return found;
}

bool attire_find_film(Call *call, const Content *content, const KilnCosmetic *skin,
                      KilnStageDesc *film) {
    const Libraries *libraries = &content->libraries;
    const KilnBuiltin *builtin = builtin_find(call->game, skin->film);
    if (builtin) {
        const char *id = builtin_id(builtin, call->arena);
        *film = (KilnStageDesc){builtin_pack(call->engine, builtin, id, call->arena), id,
                                content->variant};
        return true;
    }
    for (uint32_t i = libraries->count + 1; i-- > 0;) {
        bool own = i == libraries->count;
        const KilnDocument *found =
            kiln_pack_find(own ? content->pack : libraries->loaded[i].pack, skin->film);
        if (found && kiln_cosmetic_carries(skin, found)) {
            *film = (KilnStageDesc){own ? content->bytes : libraries->files[i].bytes,
                                    found->header.id, content->variant, libraries->files, i};
            return true;
        }
    }
    return *skin->film && content->subject && load_beside(call, content, skin, film);
}

void attire_carry_film(Call *call, Content *content, KilnMatchDesc *match) {
    const KilnCosmetic *skin = content_cosmetic(content);
    KilnStageDesc film;
    if (rehearsal_lacks(call->game) || !attire_find_film(call, content, skin, &film)) {
        return;
    }
    rehearsal_add_film(&content->rehearsal, &film, call->arena);
    for (uint32_t weapon = 0; kiln_engine_weapon(call->engine, weapon); weapon++) {
        bool skins = kiln_cosmetic_skins(skin, kiln_engine_weapon(call->engine, weapon));
        for (uint32_t player = 0; player < match->players && skins; player++) {
            match->finishers[player][weapon] = (uint8_t)content->rehearsal.film_count;
        }
    }
}
