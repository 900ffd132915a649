// What `kiln docs` shows by name, other than blocks: pages, their sections, and documents.
#ifndef KILN_STUDIO_TOPICS_H
#define KILN_STUDIO_TOPICS_H

#include "studio/command.h"

#define GAME_TOPIC "game"

// The block with a name, or the one whose page a link names, or NULL.
const KilnBlock *topics_find_block(const Call *call, const char *name);

// What a user types for a page: its path, without ".md" unless that would name something else.
const char *topics_page_name(const Call *call, const char *path);

// The first sentence of a document's notes, or else its name, or else "".
const char *topics_summary(KilnArena *arena, json_t *document);

void topics_list(Call *call);

// Reports a name that nothing has.
void topics_show(Call *call, const char *name);

// Points out the manual's page with the same name as a block, if there is one.
void topics_mention_page(Call *call, const char *name);

#endif
