// What drawing remembers: recent moments, and the camera. The simulation writes here and never
// reads, so none of it is hashed or saved.
#ifndef BRAWL_SPECTACLE_H
#define BRAWL_SPECTACLE_H

#include "kiln/game.h"

enum { MOST_MOMENTS = 96 };

typedef enum MomentKind {
    MOMENT_DUST,
    MOMENT_BLOW,
    MOMENT_WOUND,
    MOMENT_RICOCHET,
    MOMENT_SPLINTERS,
    MOMENT_PICKUP,
    MOMENT_FLAME,
    MOMENT_EXPLOSION,
    MOMENT_KNOCK_OUT,
} MomentKind;

// Every spark of it is a function of its age.
typedef struct Moment {
    MomentKind kind;
    KilnVec2 at, direction;
    int32_t player;
    KilnTicks tick; // Filled in when it is added.
} Moment;

typedef struct Spectacle {
    Moment moments[MOST_MOMENTS]; // A ring.
    uint32_t moment_count;
    KilnRect subject; // Eases toward what the camera should hold.
} Spectacle;

// These do nothing in a match that is not drawn.
void spectacle_reset(KilnMatch *match);
void spectacle_add(KilnMatch *match, Moment moment);
void spectacle_step(KilnMatch *match);

KilnView spectacle_view(const KilnMatch *match, KilnShot shot);

#endif
