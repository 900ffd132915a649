// The packs among a command's operands, which documents and other packs pin by hash.
#ifndef KILN_STUDIO_LIBRARIES_H
#define KILN_STUDIO_LIBRARIES_H

#include "author/compile.h"
#include "studio/command.h"

// Three views of the same packs, each after those that it uses.
typedef struct Libraries {
    KilnLibrary *loaded;
    KilnPackFile *files;
    Source *sources;
    uint32_t count;
} Libraries;

bool source_is_pack(const Source *source);

// Loads each source that is a pack, in whatever order they need. Reports those that cannot be
// loaded, and returns whether there were none. Release them either way.
bool libraries_load(Call *call, const Source *sources, size_t count, KilnVariant variant,
                    Libraries *libraries);
void libraries_release(Libraries *libraries);

// What compiles the sources that are not packs.
CompileDesc libraries_compile_desc(const Call *call, const Source *sources, size_t count,
                                   const Libraries *libraries);

// Where a built pack keeps a library that it needs: libraries/HASH.sbp beside it.
const char *library_path(KilnArena *arena, const char *beside, const char *hash);

// Whether any of them, or `pack`, uses the one at an index. `pack` may be NULL.
bool libraries_need(const Libraries *libraries, const KilnPack *pack, uint32_t index);

// Reports why a pack could not be loaded or played. Returns false.
bool refuse_pack(Call *call, const char *file, const KilnError *error);

#endif
