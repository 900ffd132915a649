// A stage and a match: what every part of Brawl works on.
#ifndef BRAWL_MATCH_H
#define BRAWL_MATCH_H

#include "brawl/brawl.h"
#include "brawl/core/bots/bot.h"
#include "brawl/core/draw/spectacle.h"
#include "brawl/core/draw/wardrobe.h"
#include "brawl/core/fight/weapons.h"
#include "brawl/core/sound/noise.h"

enum { MOST_SPAWNS = 32, ROUND_LIMIT = 90 * KILN_TICK_RATE };

typedef enum Mode { MODE_FREE_FOR_ALL, MODE_TEAMS } Mode;

// What Brawl tells a map, in the order of its profile.
typedef enum Signal {
    SIGNAL_ALIVE,
    SIGNAL_PLAYERS,
    SIGNAL_SCORE,
    SIGNAL_ROUND,
    SIGNAL_TEAM,
    SIGNAL_PHASE,
    SIGNAL_KILL,
    SIGNAL_HIT,
    SIGNAL_EXPLOSION,
    SIGNAL_PICKUP,
    SIGNAL_SHOT,
    SIGNAL_COUNT,
} Signal;

typedef struct Spawn {
    Body body;
    int32_t gear;
} Spawn;

// An item of the profile, with the rules that Brawl gives it.
typedef struct ItemType {
    const KilnItemParams *params;
    const Weapon *weapon; // NULL for a pickup.
} ItemType;

struct KilnStage {
    KilnArena arena;
    KilnEngine *engine;
    KilnLibrary *libraries;
    uint32_t library_count;
    KilnPack *pack;
    KilnScene *scene;
    const KilnNode *words;
    Physics physics;
    Terrain terrain;
    Nav nav;
    ItemType *item_types; // Indexed by a Gear's type.
    Spawn spawns[MOST_SPAWNS];
    int32_t usual_spawn_count, spawn_count;
    const KilnMarker *props[MOST_PROPS];
    int32_t prop_count;
    const KilnFilm *films[KILN_MAX_FILMS];
    uint32_t film_count;
    bool rehearsed;

    // The state names a block by its `source`: its place, from 1, among those that are simulated.
    // Adding scenery then changes no hash.
    int32_t *sources;   // For each block's index.
    uint32_t *culprits; // For each source, one more than its block's index. 0 is none in both.
    int32_t source_count;
};

// What saving copies, beside the world's state. Bots only make inputs, so they are not hashed.
typedef struct Saved {
    Round round;
    Scores scores; // Rounds won, by team.
    Bot bots[KILN_MAX_PLAYERS];
} Saved;

struct KilnMatch {
    KilnArena arena;
    const KilnStage *stage;
    KilnMatchDesc desc;
    int32_t players;
    KilnWorld *world;
    Terrain terrain;
    Saved now;
    KilnEffects effects;  // Of the last tick.
    uint8_t *snapshot;    // Room for one of the world.
    KilnScenery *scenery; // These only when the match is drawn.
    Spectacle *spectacle;
    Noises *noises;
    KilnScreening **screenings; // For each of the stage's films.
    KilnOutfit *outfits[KILN_MAX_PLAYERS];
};

KilnEngineDesc brawl_describe(void);
const KilnNode *brawl_words(const KilnEngine *engine); // A strings block.
KilnStatus stage_open(const KilnStageDesc *desc, KilnStage **stage, KilnError *error);
void stage_close(KilnStage *stage);

// Whether a match could be in this state, and so whether it is safe to play on from it.
bool saved_is_sound(const KilnMatch *match, const Saved *saved);

void round_start(KilnMatch *match, int32_t number);
void round_inherit(KilnMatch *match, const KilnMatch *from);
void round_step(KilnMatch *match, const KilnInput *inputs);
int32_t round_spawn_count(const KilnMatch *match);

// Tells the map about the fight, steps it, and does what it asks.
void arena_step(KilnMatch *match);

// Puts the terrain's movers where the world has them.
void arena_place_movers(KilnMatch *match);

KilnBody arena_player(const KilnMatch *match, int32_t player);
KilnPosture match_posture(const KilnMatch *match, uint32_t player);

// The map hears of these in its next step.
void strike_map(KilnMatch *match, Strike strike);

static inline void announce(KilnMatch *match, Signal event) {
    match->now.round.events |= 1 << event;
}

static inline int32_t seat_team(Mode mode, int32_t player) {
    return mode == MODE_TEAMS ? player % 2 : player;
}

static inline int32_t team_of(const KilnMatch *match, int32_t player) {
    return seat_team(match->desc.mode, player);
}

static inline bool are_enemies(const KilnMatch *match, int32_t a, int32_t b) {
    return team_of(match, a) != team_of(match, b);
}

// NULL for NOTHING and for a pickup.
static inline const Weapon *weapon_of(const KilnMatch *match, int32_t type) {
    return match->stage->item_types[type].weapon;
}

static inline KilnBox fighter_box(const KilnMatch *match, const Fighter *fighter) {
    return kiln_box_standing(fighter->motion.body.at, match->stage->physics.size);
}

static inline KilnBox prop_box(const KilnMatch *match, int32_t index) {
    return kiln_box_standing(match->now.round.props[index].body.at,
                             match->stage->props[index]->size);
}

#endif
