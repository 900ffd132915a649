// The page on what the game offers to content.
#ifndef KILN_STUDIO_MANUAL_GAME_H
#define KILN_STUDIO_MANUAL_GAME_H

#include "studio/command.h"

// As describe_game, and for a game that shows films, `films`. The caller owns it.
json_t *game_topic_describe(const Call *call);

const char *game_topic_page(json_t *description, KilnArena *arena);

#endif
