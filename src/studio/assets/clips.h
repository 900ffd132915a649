// The decoded sound files of some content, for a mixer. A set never changes once it is loaded, so
// the audio thread may read one while the next is being loaded.
//
//     Clips *next = clips_load(call, &content, clips);
//     ...lock the mixer, make it forget, point its host at `next`, unlock...
//     clips_release(clips);
#ifndef KILN_STUDIO_ASSETS_CLIPS_H
#define KILN_STUDIO_ASSETS_CLIPS_H

#include "kiln/sound.h"
#include "studio/content.h"

typedef struct Clips Clips;

// Reads and decodes every sound of the content's pack and of its libraries, but shares those that
// `previous`, which may be NULL, already has. One that cannot be loaded is silent, and is warned of
// unless `previous` lacked it too. The set needs neither the call nor the content afterwards.
Clips *clips_load(Call *call, const Content *content, const Clips *previous);

// Sets that share sounds must be loaded and released on one thread. Accepts NULL.
void clips_release(Clips *clips);

// The `find` of a KilnSampleHost whose context is a `Clips **`, so that the set can be swapped for
// another. The set may be NULL. It neither allocates nor reads a file.
bool clips_find(void *context, const char *hash, KilnSamples *samples);

static inline KilnSampleHost clips_host(Clips **current) {
    return (KilnSampleHost){clips_find, current};
}

#endif
