// Names and ids for imported documents.
#ifndef KILN_STUDIO_NAMING_H
#define KILN_STUDIO_NAMING_H

#include "studio/command.h"

// Whether it can be a document's name.
bool naming_fits(const char *name);

// The file's name with no folder or extension, if that can be a document's name.
const char *naming_from_file(KilnArena *arena, const char *file);

// The last part of an id. A name with no ASCII letters is told apart from others by its hash.
const char *naming_slug(KilnArena *arena, const char *name);

// Reports an option that is given and is not one line of UTF-8.
bool naming_is_plain(Call *call, const char *option);

// --id, or else one made from the name. NULL when --id is not text.
const char *naming_choose_id(Call *call, const char *kind, const char *name);

#endif
