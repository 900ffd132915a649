// Finds a document's translations, which it does not name. In a pack they may be any of its files.
// Elsewhere they lie beside it, as yard.fr.json does beside yard.json.
#ifndef KILN_STUDIO_WORKSPACE_TRANSLATIONS_H
#define KILN_STUDIO_WORKSPACE_TRANSLATIONS_H

#include "studio/workspace/packs.h"

// Where a new one goes.
const char *translation_path(KilnArena *arena, const char *document, const char *language);

// Damaged ones are among them, so that they are reported and not dropped.
Files translations_in_pack(PackFolder *pack, const File *document);

// For a file that is in no pack: its translations or, if it is one, its document. It warns
// of a table that has the name of one, and is for another id.
Files translations_beside(Call *call, Checkout *checkout, const char *path);

#endif
