// A file's exact bytes at one time, and how the next version is made from them.
#ifndef KILN_STUDIO_CHANGES_VERSION_H
#define KILN_STUDIO_CHANGES_VERSION_H

#include "studio/changes/patch.h"
#include "studio/command.h"

// With no data when there is no file. A zero byte follows the data.
typedef KilnBytes Version;

// Their SHA-256, or NULL when there is no file.
const char *version_hash(Version version, KilnArena *arena);
bool version_equals(Version first, Version second);

// Whether text is a hash, or enough of the start of one, and whether it is this version's.
bool is_hash(const char *text);
bool version_has_hash(Version version, const char *hash, KilnArena *arena);

Source version_source(Version version, const char *file);

// The rest report a failure and return false.

// A file that is not there is no failure unless it is `needed`.
bool version_read(Call *call, const char *file, bool needed, Version *version);

// An option's value: JSON itself, or a file of it, or "-". The caller owns the result.
json_t *option_json(Call *call, const char *name, Source *source);

// These give a document in canonical form. `file` is to name in a problem.
bool version_of_json(Call *call, json_t *document, const char *file, Version *version);
bool version_patch(Call *call, Version old, const char *file, Patch patch, Version *new);

#endif
