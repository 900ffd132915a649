#include "brawl/core/finale/finale.h"

#define NOISE_ID(constant, id) id,
#define HEAVY_DUCK 0.5F
#define RESULT_DUCK 0.7F
#define FLAME_FADE 0.15F
#define BURNING_PITCH 1.5F
#define BURNING_VOLUME 2

enum {
    MOST_ALIKE = 2, // In one tick. Six pellets that land together are one sound, only too loud.
    LAST_SECONDS = 5,
    FLAME_GAP = 3, // Ticks without a shot before a jet of flame is over.

    // A kind of noise is a source too, below these.
    SOURCE_WEAPON = KILN_GAME_SOURCE + NOISE_KIND_COUNT,
    SOURCE_BURNING,
    SOURCE_OUTFITS,
};

static const char *const ids[] = {NOISES(NOISE_ID)};

void noise_clear(KilnMatch *match) {
    if (match->noises) {
        match->noises->count = match->noises->fired = 0;
    }
}

// Of the same kind, among the first `count`.
static uint32_t count_alike(const Noises *noises, uint32_t count, NoiseKind kind) {
    uint32_t alike = 0;
    for (uint32_t i = 0; i < count; i++) {
        alike += noises->items[i].kind == kind;
    }
    return alike;
}

void noise_add(KilnMatch *match, NoiseKind kind, KilnVec2 at) {
    Noises *noises = match->noises;
    if (noises && noises->count < MOST_NOISES &&
        count_alike(noises, noises->count, kind) < MOST_ALIKE) {
        noises->items[noises->count++] = (Noise){kind, at};
    }
}

void noise_of_weapon(KilnMatch *match, int32_t player) {
    if (match->noises) {
        match->noises->fired |= 1U << player;
    }
}

typedef struct Hearing {
    const KilnMatch *match;
    KilnView view;
    KilnSoundList *list;
} Hearing;

static KilnSound sound_named(const Hearing *hearing, const char *id, uint32_t source,
                             uint32_t ordinal) {
    return (KilnSound){kiln_engine_sound(hearing->match->stage->engine, id), .volume = 1,
                       .tick = hearing->match->now.round.tick, .source = source,
                       .ordinal = ordinal};
}

static void add(const Hearing *hearing, KilnSound sound, KilnPoint at) {
    if (hearing->list->count < KILN_MAX_SOUNDS) {
        hearing->list->items[hearing->list->count++] = kiln_sound_placed(sound, &hearing->view, at);
    }
}

static void hear_round(const Hearing *hearing) {
    const Round *round = &hearing->match->now.round;
    KilnTicks left = ROUND_LIMIT - round->tick;
    NoiseKind kind = round->winner == NOBODY ? NOISE_DRAW : NOISE_WIN;
    if (round->tick == 1 && !round->decided) {
        kind = NOISE_ROUND_START;
    } else if (!round->decided && left % KILN_TICK_RATE == 0 &&
               left <= LAST_SECONDS * KILN_TICK_RATE) {
        kind = NOISE_LAST_SECONDS;
    } else if (!round->decided || round->decided != round->tick) {
        return;
    }
    KilnSound sound = sound_named(hearing, ids[kind], KILN_GAME_SOURCE + kind, 0);
    sound.duck = round->decided ? RESULT_DUCK : 0;
    add(hearing, sound, hearing->view.centre);
}

static void hear_fighter(const Hearing *hearing, uint32_t player) {
    const KilnMatch *match = hearing->match;
    const Fighter *fighter = &match->now.round.fighters[player];
    const Weapon *weapon = weapon_of(match, fighter->gear.type);
    KilnPoint at = kiln_point(fighter->motion.body.at);
    bool jet = weapon && weapon->ammunition == AMMUNITION_FLAME;
    if (jet ? fighter->since_shot < FLAME_GAP : weapon && match->noises->fired >> player & 1) {
        KilnSound sound = sound_named(hearing, weapon->name, SOURCE_WEAPON, player);
        sound.loop = jet;
        sound.fade_out = jet ? FLAME_FADE : 0;
        add(hearing, sound, at);
    }
    kiln_outfit_listen(match->outfits[player], &hearing->view, SOURCE_OUTFITS + player,
                       hearing->list);
    if (fighter->burning > 0 && fighter->health > 0) {
        KilnSound sound = sound_named(hearing, "fire", SOURCE_BURNING, player);
        sound.loop = true;
        sound.volume = BURNING_VOLUME;
        sound.pitch = BURNING_PITCH;
        sound.fade_out = FLAME_FADE;
        sound.bus = (KilnOptionalBus){true, KILN_BUS_EFFECTS};
        add(hearing, sound, at);
    }
}

void noise_listen(const KilnMatch *match, KilnSoundList *list) {
    const Noises *noises = match->noises;
    if (!noises) {
        return;
    }
    Hearing hearing = {match, spectacle_view(match, (KilnShot){.size = {16, 9}}), list};
    kiln_scenery_listen(match->scenery, match->world, &hearing.view, list);
    if (finale_is_playing(match)) {
        kiln_screening_listen(show_screening(match), list);
        return;
    }
    if (match->players > 1) {
        hear_round(&hearing);
    }
    for (uint32_t player = 0; player < (uint32_t)match->players; player++) {
        hear_fighter(&hearing, player);
    }
    for (uint32_t i = 0; i < noises->count; i++) {
        Noise noise = noises->items[i];
        KilnSound sound = sound_named(&hearing, ids[noise.kind], KILN_GAME_SOURCE + noise.kind,
                                      count_alike(noises, i, noise.kind));
        bool heavy = noise.kind == NOISE_EXPLOSION || noise.kind == NOISE_KNOCK_OUT;
        sound.duck = heavy ? HEAVY_DUCK : 0;

        // A ring-out happens out of view, and must be heard all the same.
        KilnPoint at = kiln_point(noise.at);
        float reach = hearing.view.size.x / hearing.view.scale / 2;
        if (noise.kind == NOISE_RING_OUT) {
            at = hearing.view.centre;
            at.x += kiln_clampf(kiln_float(noise.at.x) - at.x, -reach, reach);
        }
        add(&hearing, sound, at);
    }
}
