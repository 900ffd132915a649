// What drawing remembers: recent moments, and the camera. The simulation writes here and never
// reads, so none of it is hashed or saved.
#ifndef BRAWL_SPECTACLE_H
#define BRAWL_SPECTACLE_H

#include "brawl/core/state.h"

enum { MOST_MOMENTS = 96, FEED_ROWS = 4 };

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
    int32_t attacker, weapon; // Of a hit: who dealt it, and the type of what with.
    KilnTicks tick;           // Filled in when it is added.
} Moment;

// Where things were a tick ago.
typedef struct Earlier {
    Fighters fighters;
    Items items;
    Props props;
    KilnRect subject;
} Earlier;

// The latest film, which is being shown or has left its marks.
typedef struct Show {
    int32_t film; // As in a Finale.
    int32_t round;
    KilnTicks tick;
} Show;

typedef struct Spectacle {
    Show show;
    Moment moments[MOST_MOMENTS]; // A ring.
    uint32_t moment_count;
    Moment feed[FEED_ROWS]; // A ring of the knock-outs.
    uint32_t feed_count;
    uint32_t deeds[KILN_MAX_PLAYERS]; // What each player has done in this tick, for their outfit.
    KilnVec2 knock_outs[KILN_MAX_PLAYERS];
    KilnRect subject; // Eases toward what the camera should hold.
    Earlier before;
    KilnWorld *lagging_world; // Drawing's own copy, for frames between ticks.
    float lag;                // Zero, except in the copy that such a frame is drawn from.
} Spectacle;

// These do nothing in a match that is not drawn.
void spectacle_reset(KilnMatch *match);
void spectacle_add(KilnMatch *match, Moment moment);
void spectacle_note(KilnMatch *match, int32_t player, KilnDeed deed); // NOBODY does nothing.
void spectacle_remember(KilnMatch *match);                            // Before a tick.
void spectacle_step(KilnMatch *match);                                // After it.

KilnView spectacle_view(const KilnMatch *match, KilnShot shot);

#endif
