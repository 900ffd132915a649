// The files of a repository that come from Kiln itself, and so change when Kiln does.
#ifndef KILN_STUDIO_INIT_GENERATED_H
#define KILN_STUDIO_INIT_GENERATED_H

#include "studio/command.h"

typedef struct GeneratedFile {
    const char *path; // From the repository's root.
    const char *text;
} GeneratedFile;

typedef struct GeneratedFiles {
    GeneratedFile *items;
    size_t count;
} GeneratedFiles;

// The schemas, the manual, documents to start from, and the settings of editors and agents.
GeneratedFiles generated_files(const Call *call);

// Whether a path from the root is within a folder of such files, in this Kiln or another.
bool generated_may_be_at(KilnArena *arena, const char *path);

// A name and its text for each file of starters/, and then NULL.
extern const char *const starter_files[][2];

#endif
