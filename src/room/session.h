// Rollback, with no network in it: a confirmed match, and a shown one that runs ahead on guesses.
#ifndef KILN_ROOM_SESSION_H
#define KILN_ROOM_SESSION_H

#include "kiln/game.h"

enum {
    WINDOW = 512,        // Ticks of frames and inputs that are kept.
    MOST_PREDICTED = 60, // Ticks that the shown match may be ahead. Past that it waits.
};

// What was pressed in one tick. The first is tick 1.
typedef struct Frame {
    KilnTicks tick;
    uint32_t bots; // A bit for each player whose input was a bot's.
    KilnInput inputs[KILN_MAX_PLAYERS];
    uint32_t check; // Of the hash that it left on the host.
} Frame;

// What a player has said that they pressed.
typedef struct Told {
    KilnTicks tick;
    KilnInput input;
} Told;

typedef struct Session {
    const KilnGame *game;
    uint32_t players;
    bool heard; // Its sounds are wanted.
    KilnMatch *confirmed, *shown;

    Frame last; // That the confirmed match played.
    KilnTicks shown_tick;
    bool stale; // The shown match was played on a guess that is now known to be wrong.

    // Rings, by tick.
    Frame frames[WINDOW], guesses[WINDOW];
    Told told[KILN_MAX_PLAYERS][WINDOW];
    KilnTicks newest_told[KILN_MAX_PLAYERS];

    KilnSoundList missed; // Of the ticks before the last in the latest advance.
} Session;

// The session must be all zero. End it either way.
KilnStatus kiln_session_begin(Session *session, const KilnGame *game, const KilnStage *stage,
                              const KilnMatchDesc *desc, KilnError *error);
void kiln_session_end(Session *session);

uint32_t kiln_session_check(const Session *session); // Of the confirmed match.

// NULL when there is none for that tick.
const Frame *kiln_session_frame(const Session *session, KilnTicks tick);
const KilnInput *kiln_session_told(const Session *session, uint32_t seat, KilnTicks tick);

// Each of these passes over what is too old, or too far ahead, to be of use.
void kiln_session_tell(Session *session, uint32_t seat, Told told);
void kiln_session_keep(Session *session, const Frame *frame);

// Plays the next tick on the confirmed match. The host's bots decide their inputs in the frame, and
// anyone else's only keep pace, so as to guess well. It leaves the frame's check to the caller.
void kiln_session_confirm(Session *session, Frame *frame, bool hosting);

// Says that the confirmed match has been put where it stood after this frame.
void kiln_session_jump(Session *session, const Frame *frame);

// Brings the shown match to a tick, and gives how many were played again to get there.
uint32_t kiln_session_advance(Session *session, KilnTicks tick);

void kiln_session_listen(const Session *session, KilnSoundList *list);

static inline bool kiln_input_equal(KilnInput a, KilnInput b) {
    return a.buttons == b.buttons && a.axes[0] == b.axes[0] && a.axes[1] == b.axes[1] &&
           a.axes[2] == b.axes[2] && a.axes[3] == b.axes[3];
}

#endif
