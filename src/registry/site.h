// Where one registry keeps things, and how it runs, as its command was told.
#ifndef KILN_REGISTRY_SITE_H
#define KILN_REGISTRY_SITE_H

#include "studio/command.h"
#include "trust/wire.h"

typedef struct Site {
    const char *game;
    const char *folder;   // Holds whichever of the next three was not given.
    const char *database; // As database_open takes it.
    const char *blobs;    // As blobs_open takes it.
    const char *keys;     // A folder.
    Seconds list_life;
    const char *program; // That a worker runs the gate in.
} Site;

// Reads whichever of these options the command has. Reports a mistake.
bool site_read(Call *call, Site *site);

// Makes the folder of a SQLite database, for its owner alone.
void site_make_folder(const Site *site);

#endif
