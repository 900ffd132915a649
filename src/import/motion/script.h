// Writes tracks of postures as the blocks of a film, or of a motion document.
#ifndef KILN_IMPORT_MOTION_SCRIPT_H
#define KILN_IMPORT_MOTION_SCRIPT_H

#include "import/notes.h"
#include "kiln/film.h"

enum { NO_TICK = -1 };

// Its tracks are in the set, and have a posture for each tick of its length and one for its end.
typedef struct Script {
    const KilnBodyFigures *body;
    KilnTicks length;
    KilnPosture *tracks[KILN_ROLE_COUNT]; // The victim may have none, and then looks on.

    // These are for two tracks.
    KilnTicks impact;   // Of the knock-out, or NO_TICK.
    KilnCueKind kind;   // Of its cue.
    const char *weapon; // The id of the killer's, or NULL.
} Script;

// The caller owns these. A lone killer is moved along the set, to keep clear of the victim.
json_t *script_blocks(Script *script, bool film, Notes *notes);

// A motion block of `length` + 1 frames. Without `aimed`, a weapon follows the forearm.
json_t *motion_block(const char *id, const KilnPosture *track, KilnTicks length, bool aimed);

#endif
