// The packs of a repository: their folders, their manifests and which uses which.
#ifndef KILN_STUDIO_WORKSPACE_PACKS_H
#define KILN_STUDIO_WORKSPACE_PACKS_H

#include "studio/playtest/checkout.h"
#include "studio/workspace/forms.h"

// One for each pack of a checkout. What costs time is worked out when it is first asked for.
typedef struct PackFolder {
    Checkout *checkout;
    const char *name, *folder, *root;
    const File *file;  // Its manifest, or NULL.
    Manifest manifest; // Empty unless that is sound.

    bool listed;
    Files files;     // All within its folder, in order of path.
    Files by_handle; // Those that references can name.

    Diagnostics *faults;    // Of its manifest, and of what that names.
    struct Build *build;    // As a library.
    const void *visited_by; // The search that was last here.
} PackFolder;

typedef struct PackFolders {
    PackFolder **items;
    size_t count;
} PackFolders;

// The pack whose folder is the path or holds it, or NULL.
PackFolder *pack_holding(Checkout *checkout, const char *path);

// Another of the same repository, or NULL.
PackFolder *pack_beside(const PackFolder *pack, const char *name);

// In order of name.
PackFolders packs_of(Checkout *checkout, const char *root);

Files pack_files(PackFolder *pack);

// Its files that references call by a name. Two or more are an error.
Files pack_find(PackFolder *pack, const char *handle);

const char *pack_manifest_path(const PackFolder *pack);
bool pack_uses(const PackFolder *pack, const char *name);

// The built pack that its manifest pins under a name, or NULL.
const File *pack_pinned(const PackFolder *pack, const char *name);

// How one pack comes to use another, as in "b, which uses c", or NULL if it does not.
const char *pack_route(PackFolder *from, const PackFolder *to);

// Reports what is wrong with its manifest: its text, a pack or a file that is missing, or a cycle.
bool pack_check(Call *call, PackFolder *pack);

// Reports that it has no manifest, unless it has one.
bool pack_check_declared(Call *call, const PackFolder *pack);

// Reports that it has no documents. Returns false.
bool pack_refuse_empty(Call *call, const PackFolder *pack);

#endif
