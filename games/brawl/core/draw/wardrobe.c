#include "brawl/core/draw/figure.h"
#include "brawl/core/fight/pose.h"
#include "brawl/core/finale/finale.h"
#include "kiln/cinema.h"

#include <string.h>

enum { GROUND_REACH = KILN_MILLI(250) }; // A body with no joint this near the ground is in the air.

static void restart(KilnMatch *match, uint32_t player) {
    kiln_outfit_restart(match->outfits[player],
                        kiln_hash_number(kiln_world_seed_named(match->world, "outfit"), player));
}

static uint32_t weight_of(const KilnMatch *match, const KilnOutfit *outfit) {
    uint32_t most = kiln_outfit_meter(outfit, KILN_CELEBRATING, NULL).shapes;
    for (uint32_t i = 0; kiln_engine_weapon(match->stage->engine, i); i++) {
        const KilnNode *weapon = kiln_engine_weapon(match->stage->engine, i);
        uint32_t shapes = kiln_outfit_meter(outfit, KILN_FIGHTING, weapon).shapes;
        most = shapes > most ? shapes : most;
    }
    return most;
}

// A map may take a whole frame's shapes. Outfits share what is left by the scenery that never goes,
// and its decoration then gives way to them.
static void make_room(KilnMatch *match) {
    enum { FIGHTER_SHAPES = 80 }; // A body, a card, and a share of the shots and sparks.
    KilnView whole = spectacle_view(match, (KilnShot){{1280, 720}, .whole_map = true});
    int32_t left = (int32_t)kiln_scenery_room(match->scenery, match->world, &whole);
    int32_t share = kiln_max(left / kiln_max(match->players, 1) - FIGHTER_SHAPES, 0);

    uint32_t reserved = 0;
    for (int32_t player = 0; player < match->players; player++) {
        KilnOutfit *outfit = match->outfits[player];
        kiln_outfit_limit(outfit, (uint32_t)share);
        reserved += outfit ? weight_of(match, outfit) + FIGHTER_SHAPES : 0;
    }
    kiln_scenery_reserve(match->scenery, reserved);
}

KilnStatus wardrobe_dress(KilnMatch *match, uint32_t player, const KilnLoadout *loadout,
                          KilnError *error) {
    if (!match->spectacle || player >= KILN_MAX_PLAYERS) {
        return kiln_fail(error, KILN_MISUSE, "only the players of a drawn match can be dressed");
    }
    const KilnStage *stage = match->stage;
    KilnOutfit *outfit = NULL;
    KilnStatus status = loadout->item_count == 0
                            ? KILN_OK
                            : kiln_outfit_create(stage->engine, loadout,
                                                 stage->scene->document->variant, &outfit, error);
    if (status == KILN_OK) {
        kiln_outfit_destroy(match->outfits[player]);
        match->outfits[player] = outfit;
        kiln_outfit_set_rules(outfit, match->desc.rules);
        restart(match, player);
        make_room(match);
    }
    return status;
}

void wardrobe_close(KilnMatch *match) {
    for (uint32_t player = 0; player < KILN_MAX_PLAYERS; player++) {
        kiln_outfit_destroy(match->outfits[player]);
    }
}

void wardrobe_restart(KilnMatch *match) {
    for (uint32_t player = 0; player < KILN_MAX_PLAYERS; player++) {
        if (match->outfits[player]) {
            restart(match, player);
        }
    }
}

static KilnPoint lowest_joint(const KilnActor *actor) {
    KilnPoint lowest = actor->joints[JOINT_HIP];
    for (int joint = 0; joint < JOINT_COUNT; joint++) {
        lowest = actor->joints[joint].y < lowest.y ? actor->joints[joint] : lowest;
    }
    return lowest;
}

static bool is_airborne(const KilnMatch *match, const Fighter *fighter, const KilnActor *actor) {
    KilnFix height;
    return fighter->health > 0 ? fighter->motion.body.ground == IN_AIR
                               : !terrain_ground(&match->terrain, kiln_vec2(lowest_joint(actor)),
                                                 GROUND_REACH, &height);
}

static KilnConduct conduct_of(const KilnMatch *match, int32_t player) {
    const Round *round = &match->now.round;
    const Fighter *fighter = &round->fighters[player];
    KilnConduct conduct = {fighter_actor(match, fighter), fighter_occasion(match, player),
                           match->spectacle->deeds[player], fighter->health * 100 / FULL_HEALTH,
                           .knock_out = kiln_point(match->spectacle->knock_outs[player])};
    conduct.airborne = is_airborne(match, fighter, &conduct.actor);
    if (conduct.occasion == KILN_CELEBRATING && round->tick - round->decided == CHEER_DELAY) {
        conduct.deeds |= KILN_KIND(KILN_DEED_WIN);
    }
    return conduct;
}

// While a film plays, only its two actors move.
static void step_cast(KilnMatch *match) {
    const KilnInstant *now = kiln_screening_instant(show_screening(match));
    for (int role = 0; role < KILN_ROLE_COUNT; role++) {
        int32_t player = match->now.round.finale.players[role];
        KilnConduct conduct = {now->actors[role], KILN_ACTING,
                               .health =
                                   match->now.round.fighters[player].health * 100 / FULL_HEALTH};
        conduct.deeds = conduct.actor.flash >= 1 ? KILN_KIND(KILN_DEED_FIRE) : 0;
        conduct.airborne = lowest_joint(&conduct.actor).y > kiln_float(GROUND_REACH);
        kiln_outfit_step(match->outfits[player], &conduct);
    }
}

// A film takes the place of the blow that ends a round, so its knock-out counts as it ends.
static void note_finale(KilnMatch *match) {
    const Round *round = &match->now.round;
    int32_t killer = round->finale.players[KILN_KILLER];
    int32_t victim = round->finale.players[KILN_VICTIM];
    memset(match->spectacle->deeds, 0, sizeof match->spectacle->deeds);
    spectacle_note(match, killer, KILN_DEED_KNOCK_OUT);
    spectacle_note(match, victim, KILN_DEED_DEATH);
    match->spectacle->knock_outs[killer] = round->fighters[victim].ragdoll.now[JOINT_HIP];
}

void wardrobe_step(KilnMatch *match) {
    if (!match->spectacle) {
        return;
    }
    if (finale_is_playing(match)) {
        step_cast(match);
        return;
    }
    if (finale_film(match) && match->now.round.tick == match->now.round.decided) {
        note_finale(match);
    }
    for (int32_t player = 0; player < match->players; player++) {
        if (match->outfits[player]) {
            KilnConduct conduct = conduct_of(match, player);
            kiln_outfit_step(match->outfits[player], &conduct);
        }
    }
}

void wardrobe_copy(KilnMatch *match, const KilnMatch *from) {
    for (uint32_t player = 0; player < KILN_MAX_PLAYERS; player++) {
        kiln_outfit_copy(match->outfits[player], from->outfits[player]);
    }
}

const KilnOutfit *outfit_of(const KilnMatch *match, int32_t player) {
    return player == NOBODY ? NULL : match->outfits[player];
}
