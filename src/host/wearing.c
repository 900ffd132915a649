#include "host/wearing.h"

#include "gate/fitting.h"

#include <glib.h>

void wearing_add(Wearing *wearing, const Bundle *bundle, const KilnDocument *document) {
    const KilnCosmetic *cosmetic = document ? kiln_document_cosmetic(document) : NULL;
    if (!cosmetic) {
        return;
    }
    const KilnEngine *engine = bundle->job->call.engine;
    Worn worn = {bundle, cosmetic};
    for (uint32_t i = 0; kiln_engine_weapon(engine, i); i++) {
        worn.weapons |= (uint32_t)kiln_cosmetic_skins(cosmetic, kiln_engine_weapon(engine, i)) << i;
    }
    bool taken = false;
    for (const Worn *other = wearing->items; other < wearing->items + wearing->count; other++) {
        worn.weapons &= ~other->weapons;
        taken |= other->cosmetic->slot == cosmetic->slot;
    }
    if (cosmetic->slot == KILN_WEAR_WEAPON ? worn.weapons != 0 : !taken) {
        wearing->items[wearing->count++] = worn;
    }
}

void wearing_add_all(Wearing *wearing, const Bundle *bundle) {
    for (uint32_t i = 0; i < bundle->cosmetic_count; i++) {
        wearing_add(wearing, bundle, bundle->cosmetics[i]);
    }
}

uint64_t wearing_identity(const Wearing *wearing) {
    uint64_t hash = wearing->count > 0 ? KILN_HASH_START : 0;
    for (const Worn *worn = wearing->items; worn < wearing->items + wearing->count; worn++) {
        hash = kiln_hash_text(hash, worn->bundle->hash.hex);
        hash = kiln_hash_text(hash, worn->cosmetic->document->header.id);
    }
    return hash;
}

bool wearing_has_assets(const Wearing *wearing) {
    uint32_t count = 0;
    for (const Worn *worn = wearing->items; worn < wearing->items + wearing->count; worn++) {
        const Content *content = &worn->bundle->content;
        count += kiln_pack_assets(content->pack).count;
        for (uint32_t i = 0; i < content->libraries.count; i++) {
            count += kiln_pack_assets(content->libraries.loaded[i].pack).count;
        }
    }
    return count > 0;
}

KilnLoadout wearing_loadout(const Wearing *wearing, KilnArena *memory) {
    KilnLoadout loadout = {0};
    for (const Worn *worn = wearing->items; worn < wearing->items + wearing->count; worn++) {
        const KilnDocument *document = worn->cosmetic->document;
        KilnStageDesc item = bundle_stage(worn->bundle, document->header.id, document->variant);
        fitting_add(&loadout, &item, memory);
    }
    return loadout;
}

// One more than its index, or zero.
static uint8_t carried_film(const KilnCosmetic *cosmetic, const Programme *programme) {
    for (uint32_t i = 0; i < programme->reel_count; i++) {
        if (kiln_cosmetic_carries(cosmetic, programme->reels[i].film)) {
            return (uint8_t)(i + 1);
        }
    }
    return 0;
}

void wearing_finishers(const Wearing *wearing, const Programme *programme,
                       uint8_t finishers[KILN_MAX_WEAPONS]) {
    for (uint32_t weapon = 0; weapon < KILN_MAX_WEAPONS; weapon++) {
        finishers[weapon] = 0;
        for (const Worn *worn = wearing->items; worn < wearing->items + wearing->count; worn++) {
            if (worn->weapons >> weapon & 1) {
                finishers[weapon] = carried_film(worn->cosmetic, programme);
            }
        }
    }
}

static uint32_t carried_tag(const KilnCosmetic *cosmetic, const Shelf *shelf) {
    for (size_t i = 0; *cosmetic->film && i < shelf_bundle_count(shelf); i++) {
        const Bundle *bundle = shelf_bundle(shelf, i);
        for (uint32_t film = 0; film < bundle->film_count; film++) {
            if (kiln_cosmetic_carries(cosmetic, bundle->films[film])) {
                return kiln_room_film_tag(bundle->films[film]);
            }
        }
    }
    return 0;
}

KilnRoomLoadout wearing_announcement(const Wearing *wearing, const Shelf *shelf) {
    KilnRoomLoadout loadout = {.count = wearing->count};
    for (uint32_t i = 0; i < wearing->count; i++) {
        const Bundle *bundle = wearing->items[i].bundle;
        const KilnCosmetic *cosmetic = wearing->items[i].cosmetic;
        KilnRoomItem *item = &loadout.items[i];
        *item = (KilnRoomItem){.slot = cosmetic->slot,
                               .premium = cosmetic->premium,
                               .weapons = wearing->items[i].weapons,
                               .film = carried_tag(cosmetic, shelf)};
        if (bundle->builtin) {
            item->document = (uint32_t)(bundle->builtin - shelf->game->builtins);
        } else {
            g_strlcpy(item->pack, bundle->hash.hex, sizeof item->pack);
            item->document =
                (uint32_t)(cosmetic->document - kiln_pack_document(bundle->content.pack, 0));
        }
    }
    return loadout;
}
