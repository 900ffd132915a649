// What the last tick sounded like. The simulation writes here and never reads, so none of it is
// hashed or saved.
#ifndef BRAWL_NOISE_H
#define BRAWL_NOISE_H

#include "kiln/game.h"

// Each is a built-in sound. A weapon's shot is the one that has the weapon's name.
#define NOISES(N) \
    N(NOISE_STEP, "step") \
    N(NOISE_JUMP, "jump") \
    N(NOISE_LAND, "land") \
    N(NOISE_PAD, "pad") \
    N(NOISE_SPLASH, "splash") \
    N(NOISE_WHIFF, "whiff") \
    N(NOISE_SWING, "swing") \
    N(NOISE_PUNCH, "punch") \
    N(NOISE_KICK, "kick") \
    N(NOISE_CUT, "cut") \
    N(NOISE_WOUND, "wound") \
    N(NOISE_SCORCH, "scorch") \
    N(NOISE_RELOAD, "reload") \
    N(NOISE_RELOADED, "reloaded") \
    N(NOISE_EMPTY, "empty") \
    N(NOISE_PICKUP, "pickup") \
    N(NOISE_HEAL, "heal") \
    N(NOISE_THROW, "throw") \
    N(NOISE_RICOCHET, "ricochet") \
    N(NOISE_KNOCK, "crate-hit") \
    N(NOISE_SPLINTERS, "crate-break") \
    N(NOISE_EXPLOSION, "explosion") \
    N(NOISE_KNOCK_OUT, "knock-out") \
    N(NOISE_RING_OUT, "ring-out") \
    N(NOISE_ROUND_START, "round-start") \
    N(NOISE_LAST_SECONDS, "last-seconds") \
    N(NOISE_WIN, "win") \
    N(NOISE_DRAW, "draw")

#define NOISE_CONSTANT(constant, id) constant,
typedef enum NoiseKind { NOISES(NOISE_CONSTANT) NOISE_KIND_COUNT } NoiseKind;

enum { MOST_NOISES = 24 };

typedef struct Noise {
    NoiseKind kind;
    KilnVec2 at;
} Noise;

typedef struct Noises {
    Noise items[MOST_NOISES];
    uint32_t count;
    uint32_t fired; // A bit for each player whose weapon went off.
} Noises;

// These do nothing in a match that is not drawn.
void noise_clear(KilnMatch *match);
void noise_add(KilnMatch *match, NoiseKind kind, KilnVec2 at);
void noise_of_weapon(KilnMatch *match, int32_t player);

// Lists the map's sounds and the fight's, as they are heard from the camera.
void noise_listen(const KilnMatch *match, KilnSoundList *list);

#endif
