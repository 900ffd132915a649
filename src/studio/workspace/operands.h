// What a command's operands stand for. In a repository, a folder stands for the files within it, a
// manifest for its pack, and the root for its own files and every pack.
#ifndef KILN_STUDIO_WORKSPACE_OPERANDS_H
#define KILN_STUDIO_WORKSPACE_OPERANDS_H

#include "studio/workspace/resolve.h"

// What is taken from a folder: with its playtests and tapes, or without.
typedef enum Wanted { WANT_ALL, WANT_CONTENT } Wanted;

// As they were typed, whatever has been done with them since.
Operands operands_of(const Call *call);

// Adds the source of every file, manifests too. Those of a repository have an origin. Reports what
// cannot be read and returns false, but adds the rest.
bool operands_read(Call *call, Checkout *checkout, Operands operands, Wanted wanted,
                   Sources *sources);

// SORT_OTHER for a document or a pack from outside a repository.
Sort source_sort(const Source *source);
bool source_is_test(const Source *source); // A playtest or a tape.

// The form of one of a repository's own files, or NULL.
const Form *source_form(const Source *source);

typedef struct Batches {
    Sources *items;
    size_t count;
} Batches;

// One batch for each pack. What is in none has its own, unless there is only one pack to go with.
Batches sources_by_pack(Sources sources, KilnArena *arena);

#endif
