// Replays: a match's packs and inputs in one file. docs/replays.md describes it.
//
// A replay is a sequence of legs. Each is a match on its own pack, and each after the first goes on
// from the one before through KilnGame.inherit, unless it starts from a snapshot.
#ifndef KILN_GATE_REPLAY_H
#define KILN_GATE_REPLAY_H

#include "author/source.h"
#include "kiln/game.h"

enum {
    REPLAY_FORMAT = 1,
    REPLAY_MAX_TICKS = 3600 * KILN_TICK_RATE,
    REPLAY_MAX_LEGS = 4096,
    REPLAY_MAX_LIBRARIES = 256,  // Of one leg, or of one loadout.
    REPLAY_MAX_DRESSINGS = 1024, // Of one leg.
    REPLAY_MAX_PACK_MEGABYTES = 64,
    REPLAY_MAX_MEGABYTES = 128, // More than any file within the other limits.
};

// What a player wears from some time on. Each leg begins with nobody dressed.
typedef struct ReplayDressing {
    KilnTicks tick; // How many of its leg's have been played.
    uint32_t player;
    KilnLoadout loadout;
} ReplayDressing;

typedef struct ReplayLeg {
    KilnStageDesc stage; // Of its variant, only `mirror` is kept.
    KilnMatchDesc match; // `drawn` is not kept.
    KilnBytes snapshot;  // For KilnGame.resume. Empty unless it was begun in a room's match.
    KilnTicks ticks;
    KilnBytes inputs;      // Coded as gate/replay/inputs.h says.
    const uint8_t *checks; // For each tick, the lowest byte of the hash that it left.
    uint64_t hash;         // The whole hash that the leg ended with.

    ReplayDressing *dressings; // In order of tick.
    uint32_t dressing_count;
} ReplayLeg;

typedef struct Replay {
    const char *game, *build;
    uint32_t engine_api, engine_sim;
    ReplayLeg *legs;
    uint32_t leg_count;
    KilnTicks ticks; // Of all its legs.
} Replay;

// The bytes are the arena's, which must be one that cannot fail, such as tool_arena's.
KilnBytes replay_encode(const Replay *replay, KilnArena *arena);

// Reports a file that is damaged, or that is of a later format, another game or another
// KILN_ENGINE_SIM, and then returns false. The replay points into the source.
bool replay_read(Replay *replay, const Source *source, const KilnGame *game,
                 Diagnostics *diagnostics);

// Whether the bytes are a whole, unaltered replay, of any format and game.
bool replay_is_intact(KilnBytes bytes);

// Recording.

typedef struct Recorder Recorder;

// Reserves memory for REPLAY_MAX_TICKS of the most players, or gives NULL. The game needs `hash`.
Recorder *recorder_create(const KilnGame *game);
void recorder_destroy(Recorder *recorder); // Accepts NULL.

// Begins a leg with a match that has not stepped yet: call it after `match_start`, and after
// `inherit` for every leg but the first. What the descriptions point to is copied.
bool recorder_add_leg(Recorder *recorder, const KilnStageDesc *stage, const KilnMatchDesc *desc,
                      const KilnMatch *match);

// The same for a match that has just been resumed from a snapshot.
bool recorder_resume(Recorder *recorder, const KilnStageDesc *stage, const KilnMatchDesc *desc,
                     const KilnMatch *match, KilnBytes snapshot);

// Notes what a player wears from now on, in this leg and those to come. The loadout is copied.
bool recorder_dress(Recorder *recorder, uint32_t player, const KilnLoadout *loadout);

// Call it after `step`, with the inputs that it was given. It never allocates.
bool recorder_tick(Recorder *recorder, const KilnInput *inputs, const KilnMatch *match);

// Those return false once a limit has stopped the recording, and what came before stays good.
// This then names the limit in a lower-case clause. Until then it gives NULL.
const char *recorder_stopped(const Recorder *recorder);

// All that has been recorded, for replay_encode. Recording may go on afterwards.
const Replay *recorder_replay(const Recorder *recorder);

// Watching.

typedef enum PlaybackState {
    PLAYBACK_PLAYING,
    PLAYBACK_ENDED,    // Every tick was played, and every hash agreed.
    PLAYBACK_DIVERGED, // `tick` is the first that is known to differ from the recording.
    PLAYBACK_FAILED,   // A leg or a loadout could not be opened, and `error` says why.
} PlaybackState;

// A place in a leg's inputs.
typedef struct InputHead {
    KilnBytes rest;
    uint32_t repeats; // Ticks for which `inputs` still hold.
    KilnInput inputs[KILN_MAX_PLAYERS];
} InputHead;

typedef struct Playback {
    // The watcher fills in these, and leaves the rest zero.
    const KilnGame *game;
    const Replay *replay;
    KilnVariant look; // Its `mirror` is not read.
    bool drawn;       // Its players are then dressed as they were.

    PlaybackState state;
    KilnError error;
    KilnTicks tick;  // How many have been played, over all legs.
    uint32_t rounds; // How many have been decided...
    uint32_t films;  // ...and how many of those have ended in a film.

    // When `leg` changes, the stage and the match are new, and the old ones have been closed.
    uint32_t leg;
    KilnStage *stage;
    KilnMatch *match;

    KilnTicks leg_tick;
    uint32_t dressed; // How many of the leg's dressings have been done.
    InputHead head;
    bool round_over;
    KilnTicks film_tick;
} Playback;

// Opens the first leg, and returns whether that worked. Finish the playback either way.
bool playback_start(Playback *playback);

// Plays and checks one tick. Returns false in place of that when `state` is no longer
// PLAYBACK_PLAYING, and the match then stays as it was last left. Only a new leg or a change
// of loadout allocates.
bool playback_step(Playback *playback);

// Whether the next step may destroy content, as a player changes what they wear.
bool playback_will_dress(const Playback *playback);

void playback_finish(Playback *playback);

#endif
