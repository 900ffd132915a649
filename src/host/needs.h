// What is worn, as a store must know it: all of this is fetched, and then kept.
#ifndef KILN_HOST_NEEDS_H
#define KILN_HOST_NEEDS_H

#include "kiln/client.h"

#include <glib.h>

// All zero is none.
typedef struct Needs {
    GPtrArray *items; // The ids of this player's cosmetics, and of the films that skins carry.
    GPtrArray *packs; // The short hashes of what is worn in the room.
} Needs;

Needs needs_begin(void);
void needs_release(Needs *needs);

// These two are for either list.
void needs_add(GPtrArray *list, const char *name);
bool needs_has(GPtrArray *list, const char *name);

bool needs_cover(const Needs *needs, const Needs *others);
bool needs_are_met(const Needs *needs, const KilnClient *client);

#endif
