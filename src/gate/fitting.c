#include "gate/fitting.h"

#include "kiln/wear.h"
#include "runtime/world.h"
#include "trust/digest.h"

#include <string.h>

// A loadout may be a copy of another, so its arrays are never added to in place.
static void *lengthen(const void *items, uint32_t count, size_t size, KilnArena *memory) {
    void *longer = kiln_arena_alloc(memory, count + 1, size);
    return count > 0 ? memcpy(longer, items, count * size) : longer;
}

static void add_pack(KilnLoadout *loadout, KilnPackFile pack, KilnArena *memory) {
    for (uint32_t i = 0; i < loadout->pack_count; i++) {
        if (strcmp(loadout->packs[i].hash, pack.hash) == 0) {
            return;
        }
    }
    KilnPackFile *packs = lengthen(loadout->packs, loadout->pack_count, sizeof pack, memory);
    packs[loadout->pack_count++] = pack;
    loadout->packs = packs;
}

void fitting_add(KilnLoadout *loadout, const KilnStageDesc *item, KilnArena *memory) {
    const char *hash = kiln_arena_print(memory, "%s", kiln_digest_of(item->pack).hex);
    for (uint32_t i = 0; i < item->library_count; i++) {
        add_pack(loadout, item->libraries[i], memory);
    }
    add_pack(loadout, (KilnPackFile){item->pack, hash}, memory);

    KilnItemName *items = lengthen(loadout->items, loadout->item_count, sizeof *items, memory);
    items[loadout->item_count++] = (KilnItemName){hash, item->id};
    loadout->items = items;
}

KilnStatus fitting_dress(const KilnGame *game, KilnMatch *match, uint32_t players,
                         const KilnLoadout *loadout, KilnError *error) {
    KilnStatus status = KILN_OK;
    for (uint32_t player = 0; player < players && status == KILN_OK; player++) {
        status = game->dress(match, player, loadout, error);
    }
    return status;
}

uint32_t fitting_pose(const KilnGame *game, const KilnCosmetic *cosmetic) {
    for (uint32_t pose = 0; pose < game->pose_count; pose++) {
        if (kiln_cosmetic_shows(cosmetic, game->poses[pose].occasion, NULL)) {
            return pose;
        }
    }
    return 0;
}

const KilnNode *fitting_weapon(const KilnEngine *engine, const KilnCosmetic *cosmetic) {
    for (uint32_t i = 0; kiln_engine_weapon(engine, i); i++) {
        if (kiln_cosmetic_skins(cosmetic, kiln_engine_weapon(engine, i))) {
            return kiln_engine_weapon(engine, i);
        }
    }
    return NULL;
}

KilnModelDesc fitting_model(const KilnGame *game, const Sitting *sitting, KilnTicks time) {
    KilnModelDesc model = {.time = time,
                           .weapon = sitting->weapon,
                           .deeds = sitting->provoked ? FITTING_EVERY_DEED : 0};
    for (uint32_t pose = 0; pose < game->pose_count; pose++) {
        model.pose = strcmp(game->poses[pose].name, sitting->pose) == 0 ? pose : model.pose;
    }
    return model;
}

Fitted fitting_wearer(const KilnGame *game, const KilnMatch *match, uint32_t player) {
    KilnObservation seen = {0};
    game->observe(match, &seen);
    const KilnOutfit *outfit = seen.outfits[player];
    const KilnRecollection *past = kiln_outfit_world(outfit, 0)->step.wearer;
    return (Fitted){outfit, kiln_recall(past, past->tick)};
}

void fitting_draw_plate(const KilnGame *game, const KilnMatch *match, uint32_t player,
                        KilnDrawList *list) {
    static const KilnPhysique no_body = {0};
    Fitted fitted = fitting_wearer(game, match, player);
    KilnWearing wearing = {fitted.last->actor, fitted.last->occasion, .physique = &no_body};
    kiln_outfit_draw_plate(fitted.outfit, &wearing, list);
}

bool fitting_draw_flourish(const KilnGame *game, const KilnMatch *match, uint32_t player,
                           KilnFlourishKind kind, KilnDrawList *list) {
    Fitted fitted = fitting_wearer(game, match, player);
    KilnFlourish flourish = {kind, fitted.last->actor.weapon,
                             .age = kind == KILN_FLOURISH_ROUND ? FITTING_STREAK : 0.25F};
    return kiln_outfit_flourish(fitted.outfit, &flourish, list);
}

bool fitting_wanted(const KilnPack *pack) {
    bool wanted = false;
    for (uint32_t i = 0; i < kiln_pack_count(pack); i++) {
        wanted |= kiln_document_cosmetic(kiln_pack_document(pack, i)) != NULL;
    }
    return wanted;
}

const char *fitting_lacks(const KilnGame *game) {
    return !game->draw                                         ? "drawing"
           : !game->dress || !game->model || !game->pose_count ? "cosmetics"
                                                               : NULL;
}
