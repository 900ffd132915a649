// The match in play, which is live and recorded, a room's, or a replay.
//
// All but bout_step may destroy content, so the renderer and the mixer must forget it first.
#ifndef KILN_HOST_BOUT_H
#define KILN_HOST_BOUT_H

#include "gate/tape.h"
#include "host/shelf.h"

typedef struct Bout {
    const KilnGame *game;
    Tape tape; // Its players are the humans, if it has any.

    Scene scene;
    KilnMatchDesc desc;
    TapeHead head;
    Playback playback; // In use when it has a replay.
    KilnMatch *shared; // A room's, which the room plays.

    // These outlast the match, until the next starts.
    Recorder *recorder;
    KilnTicks ticks;
    uint64_t hash;
} Bout;

static inline KilnMatch *bout_match(const Bout *bout) {
    return bout->shared            ? bout->shared
           : bout->playback.replay ? bout->playback.match
                                   : bout->scene.match;
}

// On a failure, each of these leaves the bout as it was.
KilnStatus bout_start(Bout *bout, const KilnStageDesc *stage, KilnMatchDesc desc, KilnError *error);

// Moves the fight to an edited map.
KilnStatus bout_swap(Bout *bout, const KilnStageDesc *stage, KilnError *error);

// Loads the same map for another look, which changes nothing that is simulated.
KilnStatus bout_dress(Bout *bout, const KilnStageDesc *stage, KilnError *error);

// Starts a replay, or shows the one that is playing in another look.
KilnStatus bout_watch(Bout *bout, const Replay *replay, KilnVariant look, KilnError *error);

// Whether the next step moves a replay on to another pack, and so destroys content.
bool bout_will_swap(const Bout *bout);

// `humans` has an input for each player who is one. False when a replay has no more.
bool bout_step(Bout *bout, const KilnInput *humans);

void bout_stop(Bout *bout);
void bout_release(Bout *bout);

#endif
