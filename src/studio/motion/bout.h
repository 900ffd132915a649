// Takes two players' bodies from a stretch of a replay.
#ifndef KILN_STUDIO_MOTION_BOUT_H
#define KILN_STUDIO_MOTION_BOUT_H

#include "import/motion/performance.h"
#include "import/motion/script.h"
#include "studio/command.h"

// Fills in a script that has its body, by the call's --killer and --victim. Reports a failure.
bool bout_read(Call *call, const Source *source, Stretch stretch, Script *script, Notes *notes);

// One body in one tick, in the arena.
typedef struct Sighting {
    KilnPosture posture;
    bool grounded;
    KilnFix ground; // How high that is.
} Sighting;

// Makes a script's tracks from a sighting of each role for each of its frames: on one level floor,
// with the victim at the origin and the killer on the left. Reports a failure.
bool bout_stage(Script *script, Sighting *const sightings[KILN_ROLE_COUNT], Notes *notes);

#endif
