// The maps that a film or a cosmetic is tried in, and the stage on which a game rehearses it.
#ifndef KILN_STUDIO_ARENAS_H
#define KILN_STUDIO_ARENAS_H

#include "gate/rehearsal.h"
#include "studio/content.h"

Choices arena_choices(const Call *call);

#define OPTION_ARENA(help) \
    { "arena", "NAME|FILE", help }

// The game's own maps, and then each template of a map that it can play.
Arenas arenas_stock(const Call *call);

// One of those by its name, or the first map of a file. Reports a failure.
bool arena_find(Call *call, const char *name, Arena *arena);

// Loads it as if it had been the operand, for its range of players and its variants. Reports a
// failure. Release the content either way.
bool arena_open(Call *call, const Arena *arena, Content *map);

// The one that --arena names, if the command has that, or else the first in which the content's
// film fits, or for a cosmetic the first. Reports a failure.
bool arena_choose(Call *call, const Content *content, Arena *arena);

#endif
