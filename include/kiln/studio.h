// Kiln's tools, for your game: a program whose main function calls this has every command of
// `kiln`. It is the library kiln-studio, which has libkiln in it. docs/embedding.md is the tour.
#ifndef KILN_STUDIO_H
#define KILN_STUDIO_H

#include "kiln/app.h"

KILN_API_BEGIN

// Commands whose libraries are slow to load, or that a server should not need. A program has only
// those that it names.
typedef struct KilnTools KilnTools;

extern const KilnTools kiln_remote_tools;   // publish, sync, and an operator's commands
extern const KilnTools kiln_registry_tools; // registry and worker
extern const KilnTools kiln_relay_tools;    // relay
extern const KilnTools kiln_sound_tools;    // import sound
extern const KilnTools kiln_motion_tools;   // import motion
extern const KilnTools kiln_svg_tools;      // import svg
extern const KilnTools kiln_game_tools;     // game, which needs `app`
extern const KilnTools kiln_device_tools;   // gate --device

typedef struct KilnStudioDesc {
    const KilnGame *game;
    const KilnApp *app;            // Optional.
    const KilnTools *const *tools; // Ends with NULL. May be NULL.

    // For tools that are split among several programs in one folder: the name of the first. Those
    // that this one lacks are then run in NAME-remote, NAME-registry and so on. Optional.
    const char *family;
} KilnStudioDesc;

// Returns the exit code.
int kiln_studio_main(const KilnStudioDesc *desc, int argc, char **argv);

KILN_API_END

#endif
