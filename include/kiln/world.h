// A world: one playing of a scene. Each tick the game gives it the bodies, and polls what the
// content does about them. Nothing here allocates after creation.
#ifndef KILN_WORLD_H
#define KILN_WORLD_H

#include "kiln/message.h"
#include "kiln/scene.h"

KILN_API_BEGIN

typedef struct KilnWorld KilnWorld;

#define KILN_PACES(V) \
    V(KILN_PACE_NORMAL, "normal", "Waits are as written.") \
    V(KILN_PACE_CALM, "calm", "Waits are 150% as long.") \
    V(KILN_PACE_CHAOS, "chaos", "Waits are 65% as long.")
KILN_ENUM(KilnPace, KILN_PACES);

// The room's switches. Every player of a match must have the same.
typedef struct KilnRules {
    KilnPace pace;
    bool no_hazards;  // Nothing in the content harms.
    bool no_formulas; // Every formula gives its fallback.
} KilnRules;

typedef struct KilnWorldDesc {
    uint64_t seed;
    KilnRules rules;
    bool shown; // It will be drawn or heard. Otherwise look blocks do not run.
} KilnWorldDesc;

// Something that the game owns and moves.
typedef struct KilnBody {
    uint32_t id; // The game's own, below 32,768, and stable while the body lasts.
    KilnBodyKind kind;
    KilnVec2 at; // Bottom centre.
    KilnVec2 size;
    KilnVec2 velocity; // Metres a second.

    // Each of these is one more than an index, or zero for none.
    uint32_t ground; // The collider that it stands on.
    uint32_t marker; // The marker of a prop.
    uint32_t source; // The node whose effect spawned an item.

    uint8_t team; // Of a player, from 0.
    bool bot;
} KilnBody;

static inline KilnBox kiln_body_box(const KilnBody *body) {
    return kiln_box_standing(body->at, body->size);
}

typedef enum KilnHitKind { KILN_HIT_BLOW, KILN_HIT_SHOT, KILN_HIT_BLAST } KilnHitKind;

// An attack of the last tick. It reaches what lies within `radius` of the line between two points.
typedef struct KilnHit {
    KilnHitKind kind;
    KilnVec2 from, to;
    KilnFix radius;
    uint8_t team; // Of the attacker.
    bool bot;
} KilnHit;

// What the game tells a world each tick.
typedef struct KilnTickDesc {
    const KilnBody *bodies;
    uint32_t body_count;
    const KilnHit *hits; // Needed only when the scene feels hits.
    uint32_t hit_count;
    const int16_t *signals; // One for each signal of the game's profile, in order. NULL is zeros.
} KilnTickDesc;

typedef enum KilnEffectKind {
    KILN_EFFECT_OUT,     // `body` has left the arena.
    KILN_EFFECT_SPAWN,   // The game is asked to put `item` at `at`.
    KILN_EFFECT_RELEASE, // The prop of `marker` enters the round at `at`, unless it is in it.
    KILN_EFFECT_HARM, // `body` takes `damage` at `at`, and is knocked to `velocity` if that is set.
    KILN_EFFECT_LAUNCH,   // `body` takes the velocity `velocity`.
    KILN_EFFECT_TELEPORT, // `body` goes to `at` with `velocity`, if it fits there.
} KilnEffectKind;

typedef enum KilnHarm {
    KILN_HARM_BLUNT,
    KILN_HARM_CUT,
    KILN_HARM_PIERCE,
    KILN_HARM_BURN,
    KILN_HARM_CRUSH,
    KILN_HARM_SWALLOW, // A pit or the sea.
} KilnHarm;

enum { KILN_LETHAL = 10000 }; // Damage that nothing survives. A player's full health is 100.

// (tick, source, ordinal) identifies an effect, and is the same when a tick is played again.
typedef struct KilnEffect {
    KilnTicks tick;
    uint32_t source; // The index of the node that caused it.
    uint32_t ordinal;
    KilnEffectKind kind;
    uint32_t body, marker;
    const KilnNode *item; // A block of the game's profile.
    KilnVec2 at, velocity;
    KilnHarm harm;
    int32_t damage;
    KilnTicks burning; // It goes on burning for this long.
} KilnEffect;

enum { KILN_MAX_EFFECTS = 256 }; // In one tick. Any more are not reported.

typedef struct KilnEffects {
    const KilnEffect *items; // Valid until the next step.
    uint32_t count;
} KilnEffects;

typedef struct KilnMotion {
    KilnStop now;   // From where the scene has it.
    KilnStop moved; // In the last step.
    KilnFix conveyor;
    bool absent; // Nothing meets it.
    bool unsafe; // It is about to go, or to turn on what is there.
} KilnMotion;

// The scene must outlive the world. It starts as kiln_world_restart leaves it.
KilnStatus kiln_world_create(const KilnScene *scene, const KilnWorldDesc *desc, KilnWorld **world,
                             KilnError *error);
void kiln_world_destroy(KilnWorld *world);
const KilnScene *kiln_world_scene(const KilnWorld *world);

// Back to tick zero, with every random stream seeded afresh.
void kiln_world_restart(KilnWorld *world, uint64_t seed);

// NULL is a tick with no bodies.
KilnEffects kiln_world_step(KilnWorld *world, const KilnTickDesc *tick);

KilnTicks kiln_world_tick(const KilnWorld *world);
KilnRules kiln_world_rules(const KilnWorld *world);

// These arrays stay where they are, and change as the world does.
const KilnMotion *kiln_world_movers(const KilnWorld *world); // For each of the scene's movers.
const KilnZone *kiln_world_zones(const KilnWorld *world);    // For each of its zones.
const int16_t *kiln_world_signals(const KilnWorld *world);   // For each of its document's signals.

// Where a node's anchor has moved to.
KilnMotion kiln_world_motion(const KilnWorld *world, const KilnNode *node);

// The share of the way from one point to another before the first visible collider: KILN_ONE if
// there is none. One-way colliders count only with `ledges`, and only on the way down.
KilnFix kiln_world_ray(const KilnWorld *world, KilnVec2 from, KilnVec2 to, bool ledges);

// All that is simulated, flat, for a copy within this process. Valid until the world changes.
KilnBytes kiln_world_state(const KilnWorld *world);

// Takes what kiln_world_state gave for a world of the same document and rules.
void kiln_world_restore(KilnWorld *world, const void *state);

// For rollback: makes `copy`, a world of the same scene, all that `world` is. What is only look
// goes too, so a burst of particles in a tick that is played again is still one burst.
void kiln_world_copy(KilnWorld *copy, const KilnWorld *world);

// For drawing between ticks: makes `copy`, a world of the same scene, show `world` with all that
// moves put back by `lag`, from 0 to 1 of the last tick. The copy is only for drawing.
void kiln_world_look_back(KilnWorld *copy, const KilnWorld *world, float lag);

// The same state packed for another machine, through its declared fields, which are all integers.
// Every snapshot of a scene has the same size.
size_t kiln_snapshot_size(const KilnScene *scene);
void kiln_snapshot_write(const KilnWorld *world, uint8_t *snapshot);

// The same, as a block. Returns false, and writes nothing, when kiln_world_overflows.
bool kiln_write_snapshot(KilnWriter *writer, const KilnWorld *world);

// Leaves the world as it was unless the snapshot is whole and unaltered.
KilnStatus kiln_snapshot_read(KilnWorld *world, KilnBytes snapshot, KilnError *error);

// The same on every platform and for every player, given the same document, seed and ticks.
uint64_t kiln_world_hash(const KilnWorld *world);

KILN_API_END

#endif
