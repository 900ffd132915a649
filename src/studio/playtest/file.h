// What a content file is, and which others it needs, as far as can be told without compiling it.
#ifndef KILN_STUDIO_PLAYTEST_FILE_H
#define KILN_STUDIO_PLAYTEST_FILE_H

#include "author/source.h"
#include "studio/command.h"

typedef enum Sort {
    SORT_OTHER, // JSON that is not Kiln's.
    SORT_DOCUMENT,
    SORT_PLAYTEST,
    SORT_TAPE,
    SORT_PACK,
    SORT_DAMAGED, // It cannot be read, or is not JSON.

    // A repository's own files, sound or not.
    SORT_REPOSITORY,
    SORT_BRIEF,
    SORT_MANIFEST,
} Sort;

// It never reports. Only text that mentions a playtest or a tape is parsed, so what is not one of
// those two is SORT_OTHER.
Sort source_sort_testing(const Source *source);

typedef struct File {
    const char *path;
    Source source; // With no text when it could not be read.
    Sort sort;
    const char *kind, *id; // "" when it has none. A pack's id is its hash.
    const char *title;     // Its "name", or "".

    // What references call it: a document's or a pack's id, or what a damaged document's seems to
    // be. "" for the rest.
    const char *handle;

    const char *
        *names; // All that it says which could name a document or a pack, or a playtest's files.
    size_t name_count;
    struct Checkout *checkout;
} File;

typedef struct Files {
    const File **items;
    size_t count;
} Files;

// Fills in the rest from its source. A sort other than SORT_OTHER is kept.
void file_study(File *file, const Call *call);

// Whether it goes into its pack: a document, or damaged and no playtest or tape by the look of it.
bool file_is_packed(const File *file);

// The form of one of a repository's own files, or NULL.
const struct Form *file_form(const File *file);

// Reports why a damaged file is so. Returns false.
bool file_refuse(const File *file, Diagnostics *diagnostics);

// Adds a file unless it is there.
void files_add(Files *files, const File *file, KilnArena *arena);

// The file, and then all among the others that it refers to, directly or not. A file of a
// repository's pack stands alone, as what it needs is found when it is loaded.
Files files_needed(const File *file, Files others, KilnArena *arena);

#endif
