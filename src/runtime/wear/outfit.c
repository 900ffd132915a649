// Loads what a player wears, and steps it with what the player does.
#include "runtime/wear/outfit.h"

#include <math.h>
#include <string.h>

#define LONGEST_MOVE 2.0F // Of the hip in one tick. Further is a jump, such as through a portal.
#define STILL_SPEED 0.4F  // Breathing moves the hip by less than this.

static KilnStatus load_packs(KilnOutfit *outfit, const KilnEngine *engine,
                             const KilnLoadout *loadout, KilnVariant variant, KilnError *error) {
    outfit->packs = KILN_NEW(&outfit->arena, KilnLibrary, loadout->pack_count);
    outfit->metering = KILN_NEW(&outfit->arena, KilnMetering, 1);
    if (outfit->arena.exhausted) {
        return kiln_fail(error, KILN_OUT_OF_MEMORY, "no memory for the outfit");
    }
    for (const KilnPackFile *file = loadout->packs; outfit->pack_count < loadout->pack_count;
         file++) {
        KilnPackDesc desc = {file->bytes, variant, outfit->packs, outfit->pack_count};
        KilnPack *pack = NULL;
        KilnStatus status = kiln_pack_load_with(engine, &desc, &pack, error);
        if (status != KILN_OK) {
            return status;
        }
        outfit->packs[outfit->pack_count++] = (KilnLibrary){file->hash, pack};
    }
    return KILN_OK;
}

// Adds it to the outfit's identity by its pack's bytes, as a tool may give an edit the same name.
static const KilnCosmetic *find_item(KilnOutfit *outfit, const KilnLoadout *loadout,
                                     KilnItemName name) {
    for (uint32_t i = 0; i < outfit->pack_count; i++) {
        if (strcmp(outfit->packs[i].hash, name.pack) == 0) {
            const KilnDocument *document = kiln_pack_find(outfit->packs[i].pack, name.id);
            KilnBytes bytes = loadout->packs[i].bytes;
            outfit->identity =
                kiln_hash_text(kiln_hash_bytes(outfit->identity, bytes.data, bytes.size), name.id);
            return document ? kiln_document_cosmetic(document) : NULL;
        }
    }
    return NULL;
}

// Finds it a place in order of slot. NULL when earlier items have all that it would dress.
static KilnGarment *make_room(KilnOutfit *outfit, const KilnEngine *engine,
                              const KilnCosmetic *cosmetic) {
    uint32_t weapons = 0;
    for (uint32_t i = 0; kiln_engine_weapon(engine, i); i++) {
        weapons |= (uint32_t)kiln_cosmetic_skins(cosmetic, kiln_engine_weapon(engine, i)) << i;
    }
    KilnGarment *place = outfit->garments;
    KilnGarment *end = outfit->garments + outfit->count;
    for (; place < end && place->cosmetic->slot <= cosmetic->slot; place++) {
        weapons &= ~place->weapons;
        if (place->cosmetic->slot == cosmetic->slot && weapons == 0) {
            return NULL;
        }
    }
    memmove(place + 1, place, (size_t)(end - place) * sizeof *place);
    outfit->count++;
    *place = (KilnGarment){cosmetic, .weapons = weapons};
    return place;
}

static KilnStatus put_on(KilnOutfit *outfit, const KilnEngine *engine, const KilnCosmetic *cosmetic,
                         KilnError *error) {
    KilnGarment *garment = make_room(outfit, engine, cosmetic);
    if (!garment) {
        return KILN_OK;
    }
    garment->allowances = KILN_NEW(&outfit->arena, uint32_t, cosmetic->document->node_count);
    KilnStatus status = garment->allowances
                            ? kiln_scene_create(engine, cosmetic->document, &garment->scene, error)
                            : kiln_fail(error, KILN_OUT_OF_MEMORY, "no memory for the outfit");
    if (status == KILN_OK) {
        status = kiln_scenery_create(garment->scene, 0, &garment->scenery, error);
    }
    if (status == KILN_OK) {
        status = kiln_world_create(garment->scene, &(KilnWorldDesc){.shown = true}, &garment->world,
                                   error);
    }
    if (status == KILN_OK) {
        garment->world->step.wearer = &outfit->past;
    }
    if (status == KILN_OK && cosmetic->rule.mode == KILN_FILM_KNOCKS_OFF &&
        !kiln_garment_measure(outfit, garment)) {
        status = kiln_fail(error, KILN_OUT_OF_MEMORY, "no memory for the outfit");
    }
    return status;
}

// Either may cover most of a body, and the gate judges each alone. Together they could hide it.
static void cover_color(KilnOutfit *outfit) {
    bool clothed = false;
    for (KilnGarment *garment = outfit->garments; garment < outfit->garments + outfit->count;
         garment++) {
        clothed |= garment->cosmetic->slot == KILN_WEAR_OUTFIT;
        garment->covered = clothed && garment->cosmetic->slot == KILN_WEAR_COLOR;
    }
}

KilnStatus kiln_outfit_create(const KilnEngine *engine, const KilnLoadout *loadout,
                              KilnVariant variant, KilnOutfit **outfit, KilnError *error) {
    *outfit = NULL;
    if (loadout->item_count > KILN_MAX_WORN) {
        return kiln_fail(error, KILN_TOO_LARGE, "a loadout has at most %d items", KILN_MAX_WORN);
    }
    KilnArena arena = {.allocator = kiln_engine_allocator(engine)};
    KilnOutfit *made = KILN_NEW(&arena, KilnOutfit, 1);
    if (!made) {
        return kiln_fail(error, KILN_OUT_OF_MEMORY, "no memory for the outfit");
    }
    made->arena = arena;
    made->tier = variant.tier;
    made->budget = kiln_outfit_budget(variant.tier);
    variant.mirror = false;
    KilnStatus status = load_packs(made, engine, loadout, variant, error);
    for (uint32_t i = 0; i < loadout->item_count && status == KILN_OK; i++) {
        const KilnCosmetic *cosmetic = find_item(made, loadout, loadout->items[i]);
        status = cosmetic ? put_on(made, engine, cosmetic, error)
                          : kiln_fail(error, KILN_NOT_FOUND, "no pack has a cosmetic called %s",
                                      loadout->items[i].id);
    }
    for (uint32_t i = 0; i < made->pack_count; i++) {
        made->packs[i].hash = NULL; // It is the caller's.
    }
    if (status != KILN_OK) {
        kiln_outfit_destroy(made);
        return status;
    }
    cover_color(made);
    *outfit = made;
    return KILN_OK;
}

void kiln_outfit_destroy(KilnOutfit *outfit) {
    if (!outfit) {
        return;
    }
    for (uint32_t i = 0; i < outfit->count; i++) {
        kiln_world_destroy(outfit->garments[i].world);
        kiln_scenery_destroy(outfit->garments[i].scenery);
        kiln_scene_destroy(outfit->garments[i].scene);
    }
    while (outfit->pack_count > 0) {
        kiln_pack_destroy((KilnPack *)outfit->packs[--outfit->pack_count].pack);
    }
    kiln_arena_release(&outfit->arena);
}

void kiln_outfit_set_rules(KilnOutfit *outfit, KilnRules rules) {
    for (uint32_t i = 0; outfit && i < outfit->count; i++) {
        kiln_world_set_rules(outfit->garments[i].world,
                             (KilnRules){.no_formulas = rules.no_formulas});
    }
}

void kiln_outfit_restart(KilnOutfit *outfit, uint64_t seed) {
    if (outfit) {
        memset(&outfit->past, 0, sizeof outfit->past);
        for (uint32_t i = 0; i < outfit->count; i++) {
            kiln_world_restart(outfit->garments[i].world, seed);
        }
    }
}

const KilnConduct *kiln_recall(const KilnRecollection *past, KilnTicks tick) {
    bool held = past && tick > 0 && tick >= past->since && tick <= past->tick &&
                past->tick - tick < KILN_REMEMBERED;
    return held ? &past->ticks[tick % KILN_REMEMBERED] : NULL;
}

static void remember(KilnRecollection *past, KilnConduct conduct) {
    const KilnConduct *last = kiln_recall(past, past->tick);
    KilnPoint hip = conduct.actor.joints[KILN_JOINT_HIP];
    float moved =
        last ? kiln_point_length(kiln_point_sub(hip, last->actor.joints[KILN_JOINT_HIP])) : 0;
    bool elsewhere = !last || moved > LONGEST_MOVE ||
                     (last->occasion == KILN_ACTING) != (conduct.occasion == KILN_ACTING);

    past->tick += past->tick < INT32_MAX;
    past->since = elsewhere ? past->tick : past->since;
    past->speed = elsewhere ? 0 : moved * KILN_TICK_RATE;
    bool still =
        past->speed < STILL_SPEED && conduct.deeds == 0 && !conduct.airborne && conduct.health > 0;
    past->still = still ? kiln_min(past->still + 1, KILN_SIGNAL_MAX) : 0;
    if (conduct.deeds & KILN_KIND(KILN_DEED_KNOCK_OUT)) {
        past->knocked = past->tick;
    } else if (last) {
        conduct.knock_out = last->knock_out;
    }
    past->knocked = elsewhere && past->knocked != past->tick ? 0 : past->knocked;
    conduct.actor.instant = NULL;
    past->ticks[past->tick % KILN_REMEMBERED] = conduct;
}

void kiln_outfit_step(KilnOutfit *outfit, const KilnConduct *conduct) {
    if (outfit) {
        remember(&outfit->past, *conduct);
        for (uint32_t i = 0; i < outfit->count; i++) {
            const KilnGarment *garment = &outfit->garments[i];
            outfit->past.showing =
                kiln_garment_shows(garment, conduct->occasion, conduct->actor.weapon);
            kiln_world_step(garment->world, NULL);
        }
    }
}

void kiln_outfit_copy(KilnOutfit *copy, const KilnOutfit *outfit) {
    if (!copy || !outfit || copy->identity != outfit->identity) {
        kiln_outfit_restart(copy, 0);
        return;
    }
    copy->past = outfit->past;
    for (uint32_t i = 0; i < copy->count; i++) {
        kiln_world_copy(copy->garments[i].world, outfit->garments[i].world);
    }
}

const KilnWorld *kiln_outfit_world(const KilnOutfit *outfit, uint32_t index) {
    return outfit && index < outfit->count ? outfit->garments[index].world : NULL;
}

bool kiln_garment_shows(const KilnGarment *garment, KilnOccasion occasion, const KilnNode *weapon) {
    return !garment->covered && kiln_cosmetic_shows(garment->cosmetic, occasion, weapon) &&
           (garment->weapons == 0 || garment->weapons >> kiln_weapon_index(weapon) & 1);
}
