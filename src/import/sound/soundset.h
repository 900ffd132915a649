// Puts clips into a soundset document, new or old, and leaves the rest of its text as it is.
#ifndef KILN_IMPORT_SOUND_SOUNDSET_H
#define KILN_IMPORT_SOUND_SOUNDSET_H

#include "author/source.h"
#include "kiln/asset.h"

typedef struct Soundset {
    const KilnEngine *engine;
    Diagnostics *diagnostics;
    Source source; // As it now stands.
    json_t *root;  // The same, parsed.
} Soundset;

// Release the soundset after either of these, whatever they give. The second reports a file that is
// not a soundset.
void soundset_start(Soundset *set, const char *file, const char *id, const char *name);
bool soundset_open(Soundset *set, const Source *source);
void soundset_release(Soundset *set);

bool soundset_has(const Soundset *set, const char *id);

// Adds a clip, or replaces the block with its id. What a replaced block says of how it is played is
// kept, and so is its provenance if its file is the same. Gives the clip's provenance as it then
// is.
KilnProvenance soundset_put(Soundset *set, const char *id, const KilnAsset *asset, bool loop);

// Reports clips that no pack could hold. The rest of the document may need others, and is not read.
bool soundset_check(const Soundset *set);

#endif
