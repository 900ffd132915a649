// A world: one playing of a scene. Each tick the game gives it the bodies, and polls what the
// content does about them. Nothing here allocates after creation.
#ifndef KILN_WORLD_H
#define KILN_WORLD_H

#include "kiln/scene.h"

typedef struct KilnWorld KilnWorld;

typedef enum KilnBodyKind { KILN_BODY_PLAYER, KILN_BODY_PROP, KILN_BODY_ITEM } KilnBodyKind;

// Something that the game owns and moves.
typedef struct KilnBody {
    uint32_t id; // The game's own, stable while the body lasts.
    KilnBodyKind kind;
    KilnVec2 at; // Bottom centre.
} KilnBody;

typedef enum KilnEffectKind {
    KILN_EFFECT_OUT,   // `body` has left the arena.
    KILN_EFFECT_SPAWN, // The game is asked to put `item` at `at`.
} KilnEffectKind;

// (tick, source, ordinal) identifies an effect, and is the same when a tick is played again.
typedef struct KilnEffect {
    KilnTicks tick;
    uint32_t source; // The index of the node that caused it.
    uint32_t ordinal;
    KilnEffectKind kind;
    uint32_t body;
    const KilnNode *item; // A block of the game's profile.
    KilnVec2 at;
} KilnEffect;

enum { KILN_MAX_EFFECTS = 128 }; // In one tick. Any more are not reported.

typedef struct KilnEffects {
    const KilnEffect *items; // Valid until the next step.
    uint32_t count;
} KilnEffects;

typedef struct KilnMotion {
    KilnVec2 offset; // From where the scene has it.
    KilnVec2 delta;  // How far it went in the last step.
} KilnMotion;

// The scene must outlive the world. It starts as kiln_world_restart leaves it.
KilnStatus kiln_world_create(const KilnScene *scene, uint64_t seed, KilnWorld **world,
                             KilnError *error);
void kiln_world_destroy(KilnWorld *world);

// Back to tick zero, with every random stream seeded afresh.
void kiln_world_restart(KilnWorld *world, uint64_t seed);

KilnEffects kiln_world_step(KilnWorld *world, const KilnBody *bodies, uint32_t body_count);

KilnTicks kiln_world_tick(const KilnWorld *world);

// Where a node of the scene's document has moved to, and with it its colliders.
KilnMotion kiln_world_motion(const KilnWorld *world, const KilnNode *node);

// The whole state, flat, for a copy within this process. Valid until the world changes.
KilnBytes kiln_world_state(const KilnWorld *world);

// Takes what kiln_world_state gave for a world of the same scene.
void kiln_world_restore(KilnWorld *world, const void *state);

// The same on every platform for the same scene, seed and bodies.
uint64_t kiln_world_hash(const KilnWorld *world);

#endif
