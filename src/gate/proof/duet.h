// The two matches of one run, and the comparisons that are made between them.
#ifndef KILN_GATE_PROOF_DUET_H
#define KILN_GATE_PROOF_DUET_H

#include "gate/proof/proof.h"
#include "kiln/block.h"

enum { DOCUMENT, BUILTIN, SIDES };

typedef struct Performer {
    const KilnScene *scene;
    KilnStage *stage;
    KilnMatch *match;
    KilnObservation seen;
    const KilnFilm *film;     // The stage's own, once it has been seen.
    KilnScreening *aftermath; // While this is set, a frame is only what a film has left behind.
} Performer;

typedef struct Duet {
    const KilnGame *game;
    KilnArena *arena;
    Performer sides[SIDES];
    ProofResult *result;
    struct Phase *phases;
    uint32_t phase_count;
    uint32_t spare_happenings; // Room in the result for more.
    struct Facts *facts;
    struct Streams *streams;
    struct Frames *frames;

    // How frames are drawn. With `draw`, they are that in place of the game's.
    float lag;
    KilnComfort comfort;
    void (*draw)(const struct Duet *duet, int side, KilnDrawList *list);
    KilnModelDesc model; // What those are of.
    KilnFlourish flourish;
} Duet;

static inline bool duet_is_of_films(const Duet *duet) {
    return duet->sides[DOCUMENT].scene->document->kind->staged;
}

static inline bool duet_is_of_cosmetics(const Duet *duet) {
    return duet->sides[DOCUMENT].scene->document->kind->worn;
}

// Counts something that has happened, and that no run waits for.
void duet_note(Duet *duet, const char *name);

// Notes the mismatch, and returns true.
static inline bool duet_differ(Duet *duet, Mismatch mismatch) {
    duet->result->mismatch = mismatch;
    return true;
}

// Each of these returns whether it has noted a mismatch.

// The frame, colliders, zones, markers and tags.
bool scenes_differ(Duet *duet);

// The moving colliders and the zones as they are now, the last tick's effects, and the game's
// state.
bool states_differ(Duet *duet);

// The last of those alone.
bool games_differ(Duet *duet);

// Each signal of the built-in, "BLOCK_SIGNAL", is paired with the document's "BLOCK.SIGNAL".
bool phases_pair(Duet *duet);
bool phases_differ(Duet *duet);

bool streams_differ(Duet *duet);
bool sounds_differ(Duet *duet);
bool frames_differ(Duet *duet);

#endif
