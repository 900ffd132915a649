// Compares a wearer alone and close up, where the smallest change shows, and a skin's flourishes.
#include "gate/proof/worn.h"

enum { SCALE = 256, FLOURISH_AGES = 8 }; // The first is in pixels a metre.

static const KilnTransform close_up = {
    {SCALE, 0}, {0, SCALE}, {PROOF_WIDTH * 0.6F, PROOF_HEIGHT * 0.3F}};

// Before anything has moved comes first, so that what differs only later is known to be motion.
static const KilnTicks times[] = {0, 1, 14, 47, 160};

static const char *const flourish_names[] = {
    [KILN_FLOURISH_ROUND] = "round",   [KILN_FLOURISH_IMPACT] = "impact",
    [KILN_FLOURISH_SPARKS] = "sparks", [KILN_FLOURISH_BURST] = "burst",
    [KILN_FLOURISH_ICON] = "icon",
};

static void draw_model(const Duet *duet, int side, KilnDrawList *list) {
    kiln_draw_begin(list, kiln_group(close_up));
    duet->game->model(duet->sides[side].match, &duet->model, list);
    kiln_draw_end(list);
}

static void draw_flourish(const Duet *duet, int side, KilnDrawList *list) {
    kiln_draw_begin(list, kiln_group(close_up));
    kiln_outfit_flourish(duet->sides[side].seen.outfits[0], &duet->flourish, list);
    kiln_draw_end(list);
}

// What a budget is told that it takes, which decides what else an outfit can show.
static bool weights_differ(Duet *duet, KilnOccasion occasion, const KilnNode *weapon) {
    uint32_t weights[SIDES];
    for (int side = 0; side < SIDES; side++) {
        const KilnOutfit *outfit = duet->sides[side].seen.outfits[0];
        weights[side] = kiln_outfit_meter(outfit, occasion, weapon).wanted;
    }
    return weights[DOCUMENT] != weights[BUILTIN] &&
           duet_differ(
               duet, (Mismatch){"plan",
                                "the count of its shapes",
                                {kiln_arena_print(duet->arena, "%u", (unsigned)weights[DOCUMENT]),
                                 kiln_arena_print(duet->arena, "%u", (unsigned)weights[BUILTIN])}});
}

// Its wearer does every deed at the odd times, for any reaction to show.
static bool poses_differ(Duet *duet, KilnTicks time, const KilnNode *weapon) {
    ProofResult *result = duet->result;
    duet->draw = draw_model;
    for (uint32_t pose = 0; pose < duet->game->pose_count; pose++) {
        const char *name = duet->game->poses[pose].name;
        duet->model = (KilnModelDesc){0, pose, time, weapon ? weapon->id : NULL,
                                      time % 2 ? KILN_KIND(KILN_DEED_IDLE) - 1 : 0};
        if (frames_differ(duet)) {
            result->mismatch.tick = time;
            result->setting =
                kiln_arena_print(duet->arena, "the pose \"%s\" with %s%s", name,
                                 weapon ? "the " : "", weapon ? weapon->id : "bare hands");
            return true;
        }
        duet_note(duet, kiln_arena_print(duet->arena, "pose == %s", name));
    }
    return false;
}

static bool flourishes_differ(Duet *duet, const KilnNode *weapon) {
    duet->draw = draw_flourish;
    for (size_t kind = 0; kind < KILN_COUNT(flourish_names); kind++) {
        for (uint32_t i = 0; i < FLOURISH_AGES; i++) {
            float age = (float)i / FLOURISH_AGES;
            uint64_t before = duet->result->shapes;
            duet->flourish = (KilnFlourish){(KilnFlourishKind)kind, weapon, {0, 1}, age, age, i};
            if (frames_differ(duet)) {
                duet->result->setting =
                    kiln_arena_print(duet->arena, "the flourish \"%s\"", flourish_names[kind]);
                return true;
            }
            if (duet->result->shapes > before) {
                duet_note(duet,
                          kiln_arena_print(duet->arena, "flourish == %s", flourish_names[kind]));
            }
        }
    }
    return false;
}

// Those that it is a skin for, or else the first, and then NULL for bare hands.
static uint32_t choose_weapons(const Duet *duet, const KilnNode *weapons[KILN_MAX_WEAPONS + 1]) {
    const KilnEngine *engine = duet->sides[BUILTIN].scene->engine;
    const KilnCosmetic *cosmetic = cosmetic_of(duet, BUILTIN);
    uint32_t count = 0;
    for (uint32_t i = 0; kiln_engine_weapon(engine, i); i++) {
        const KilnNode *weapon = kiln_engine_weapon(engine, i);
        if (cosmetic->slot == KILN_WEAR_WEAPON ? kiln_cosmetic_skins(cosmetic, weapon) : i == 0) {
            weapons[count++] = weapon;
        }
    }
    weapons[count] = NULL;
    return count + 1;
}

bool sittings_differ(Duet *duet) {
    const KilnNode *weapons[KILN_MAX_WEAPONS + 1];
    uint32_t count = choose_weapons(duet, weapons);
    bool differs = false;
    for (size_t time = 0; time < KILN_COUNT(times); time++) {
        for (uint32_t i = 0; i < count && !differs; i++) {
            differs = poses_differ(duet, times[time], weapons[i]);
        }
    }
    for (uint32_t i = 0; i < count && !differs; i++) {
        differs = flourishes_differ(duet, weapons[i]) ||
                  weights_differ(duet, KILN_FIGHTING, weapons[i]) ||
                  weights_differ(duet, KILN_ACTING, weapons[i]);
    }
    duet->draw = NULL;
    return differs;
}
