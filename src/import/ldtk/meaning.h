// Reads marks from what LDtk lets an author say: identifiers, groups, tags, fields and custom data.
#ifndef KILN_IMPORT_LDTK_MEANING_H
#define KILN_IMPORT_LDTK_MEANING_H

#include "import/marks.h"
#include "import/tree.h"

// Of an IntGrid value, from its identifier and its group's. Either may be empty.
Marks ldtk_value_marks(const char *identifier, const char *group);

// Whether an IntGrid value is named for what ground is made of, such as "dirt".
bool ldtk_is_material(const char *identifier);

// Of an entity in a level, or of its definition.
Marks ldtk_entity_marks(Node entity);

// A tile's custom data is free text, mostly JSON, lines such as solid=true, or bare words.
void ldtk_add_custom_data(Marks *marks, const char *data, KilnArena *arena);

#endif
