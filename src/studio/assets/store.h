// Assets on disk. Each is assets/HASH.EXTENSION, beside the document or the pack that declares it.
#ifndef KILN_STUDIO_ASSETS_STORE_H
#define KILN_STUDIO_ASSETS_STORE_H

#include "author/compile.h"
#include "studio/command.h"

const char *asset_path(KilnArena *arena, const char *beside, KilnMedia media, const char *hash);

typedef struct AssetFile {
    const char *path;
    KilnBytes bytes;       // They have the asset's hash and its kind of media...
    KilnProblem problem;   // ...unless this has a code.
    KilnAudioFormat audio; // As measured.
} AssetFile;

// Everything in the result lies in the arena. The examples' assets are built in, so that an example
// is valid wherever it is saved.
AssetFile asset_read(const KilnAsset *asset, const char *beside, KilnArena *arena);

typedef struct AssetProblems {
    KilnProblem items[4];
    size_t count;
} AssetProblems;

// What is wrong with the file, or else with what its block says of it. Their text is in the arena.
AssetProblems asset_problems(const KilnAsset *asset, const AssetFile *file, KilnArena *arena);

// A problem with an asset, for when there is no source text to point into.
Diagnostic asset_diagnostic(const KilnAsset *asset, const char *beside, const KilnProblem *problem,
                            KilnArena *arena);

// For a compiler, so that it checks each asset's file too.
Inspector assets_inspector(KilnArena *arena);

// The same for a pack that was read from `file`. Reports the problems, and says if there were none.
bool assets_check_pack(Call *call, const KilnPack *pack, const char *file);

// Writes an asset and lists its file in the result, unless it is there already.
bool asset_write(Call *call, const char *beside, KilnMedia media, KilnBytes bytes);

// The examples' assets, and then no bytes.
extern const KilnBytes studio_assets[];

#endif
