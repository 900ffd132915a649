// Finds all that documents need beside them. This is the one place that does, for every command.
//
// A document of a repository's pack brings the documents of that pack that it refers to, and any
// document brings its translations. Each pack that it refers to by name is compiled whole, in
// memory, and comes as one more library, with its hash pinned for the document. From there on, all
// is as if the author had named and pinned them.
#ifndef KILN_STUDIO_WORKSPACE_RESOLVE_H
#define KILN_STUDIO_WORKSPACE_RESOLVE_H

#include "author/compile.h"
#include "studio/workspace/packs.h"

// Where a source came from, if a checkout gave it.
typedef struct Origin {
    Setting setting;  // The source points at this.
    const File *file; // NULL for a library that was compiled.
    PackFolder *pack; // That holds the file or was compiled, or NULL.

    // For a library that was found, and not named as an operand. One that only another library
    // needs has no name.
    const char *hash, *library;
} Origin;

typedef struct Sources {
    Source *items;
    size_t count;
} Sources;

void sources_add(Sources *sources, Source source, KilnArena *arena);

// A file's source, which knows its origin.
Source source_of_file(const File *file);

// NULL for a source that has none.
const Origin *source_origin(const Source *source);

// Whether it is a library that was compiled in memory.
bool source_was_compiled(const Source *source);

// Adds what the documents and packs need, after them. Reports what cannot be had and returns false,
// and the sources can then still be compiled for their own errors.
bool sources_resolve(Call *call, Checkout *checkout, Sources *sources);

// The file that one of a pack's documents was read from, which has its assets beside it.
const char *source_file_of(const Source *pack, const char *id);

#endif
