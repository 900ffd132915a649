// Content files as they are on disk or in a git revision. Each is read once.
#ifndef KILN_STUDIO_PLAYTEST_CHECKOUT_H
#define KILN_STUDIO_PLAYTEST_CHECKOUT_H

#include "studio/path.h"
#include "studio/playtest/file.h"

// With only its call filled in, it is the disk. All that it gives lives in the call's arena.
typedef struct Checkout {
    Call *call;
    bool check_assets; // A missing or altered asset is an error in a library that it builds.
    Source piped;      // Standard input, if that has been read already.
    struct Catalogue *catalogue;
} Checkout;

// The revision of the repository that holds `root`. Reports a failure and returns false.
bool checkout_open_revision(Checkout *checkout, const char *root, const char *revision);

// Has a path hold this source, whatever is really there, or nothing for NULL. All must be put
// before any is read.
void checkout_put(Checkout *checkout, const char *path, const Source *source);

bool checkout_has_file(Checkout *checkout, const char *path);
bool checkout_has_folder(Checkout *checkout, const char *path);

// Whether a folder is the root of a content repository, or its folder of packs.
bool checkout_is_root(Checkout *checkout, const char *folder);
bool checkout_is_packs(Checkout *checkout, const char *folder);

// NULL when there is no such file. Two spellings of a path give one file.
const File *checkout_read(Checkout *checkout, const char *path);

typedef struct FolderEntry {
    const char *name;
    bool folder;
} FolderEntry;

typedef struct FolderEntries {
    FolderEntry *items;
    size_t count;
} FolderEntries;

// In order of name, and without the hidden ones. Reports a folder that cannot be listed.
FolderEntries checkout_entries(Checkout *checkout, const char *folder);

// Adds a folder's JSON files and packs, in order of path. Of a repository, only its own files and
// its packs count: the rest are copies for reference.
void checkout_list(Checkout *checkout, const char *folder, bool deep, Files *files);

const char *checkout_absolute(Checkout *checkout, const char *path);

// Where the one note about a path is kept. It starts as NULL.
void **checkout_note(Checkout *checkout, const char *path);

// Every path that has been looked at, there or not, and then NULL. What came of them stands until
// one of them changes.
const char *const *checkout_seen(Checkout *checkout);

// A copy that lasts as long as its files do.
Checkout *checkout_lasting(Checkout *checkout);

#endif
