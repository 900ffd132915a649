// Content files as they are on disk or in a git revision, and which of them a document needs.
#ifndef KILN_STUDIO_PLAYTEST_CHECKOUT_H
#define KILN_STUDIO_PLAYTEST_CHECKOUT_H

#include "author/source.h"
#include "studio/command.h"
#include "studio/path.h"

typedef enum Sort {
    SORT_OTHER, // JSON that is not Kiln's.
    SORT_DOCUMENT,
    SORT_PLAYTEST,
    SORT_TAPE,
    SORT_PACK,
    SORT_DAMAGED, // It cannot be read, or is not JSON.
} Sort;

// It never reports. Only text that mentions a playtest or a tape is parsed, so what is not one of
// those two is SORT_OTHER.
Sort source_sort_testing(const Source *source);

typedef struct File {
    const char *path;
    Source source; // With no text when it could not be read.
    Sort sort;
    const char *kind, *id; // "" when it has none. A pack's id is its hash.
    const char **names;    // All that it says which could name a document or a pack.
    size_t name_count;
} File;

typedef struct Files {
    const File **items;
    size_t count;
} Files;

// With only its call filled in, it is the disk. All that it gives lives in the call's arena.
typedef struct Checkout {
    Call *call;
    Files known;

    const char *revision, *root;
    struct Blob *blobs;
    size_t blob_count;
} Checkout;

// The revision of the repository that holds `root`. Reports a failure and returns false.
bool checkout_open_revision(Checkout *checkout, const char *root, const char *revision);

bool checkout_has_folder(const Checkout *checkout, const char *path);

// NULL when there is no such file.
const File *checkout_read(Checkout *checkout, const char *path);

// Adds a folder's JSON files and packs, in order of path. Hidden ones are left out. Reports a
// folder that cannot be listed.
void checkout_list(Checkout *checkout, const char *folder, bool deep, Files *files);

// Adds a file unless it is there.
void files_add(Files *files, const File *file, KilnArena *arena);

// The file, and then all among the others that it refers to, directly or not.
Files files_needed(const File *file, Files others, KilnArena *arena);

// Reports why a damaged file is so. Returns false.
bool file_refuse(const File *file, Diagnostics *diagnostics);

#endif
