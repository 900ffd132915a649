// Makes a pack of one of the game's built-ins, so that every tool takes it as it takes any other.
#ifndef KILN_GATE_BUILTIN_H
#define KILN_GATE_BUILTIN_H

#include "kiln/game.h"

#define BUILTIN_PREFIX "builtin:"

// By its whole name, such as "builtin:map/backyard". NULL when the game has none by that name.
const KilnBuiltin *builtin_find(const KilnGame *game, const char *name);

// Such as "builtin.map.backyard".
const char *builtin_id(const KilnBuiltin *builtin, KilnArena *arena);

// A pack of one document with this id, which seeds its random streams. No bytes when the engine
// lacks the built-in's kind. The arena must be a tool's.
KilnBytes builtin_pack(const KilnEngine *engine, const KilnBuiltin *builtin, const char *id,
                       KilnArena *arena);

#endif
