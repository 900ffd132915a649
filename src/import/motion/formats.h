// The steps between a file's bytes and a Capture.
#ifndef KILN_IMPORT_MOTION_FORMATS_H
#define KILN_IMPORT_MOTION_FORMATS_H

#include "import/motion/capture.h"

enum { CAPTURE_DEEPEST = 100 }; // Joints, each hanging from the last.

// All the files that assimp can see. The first is the one to import, and its name says its format.
typedef struct Bundle {
    Source *files;
    size_t count;
} Bundle;

// These check what assimp would pass over in silence or report with no place, and may give it
// another text that means the same. They report a failure.
bool bvh_prepare(Bundle *bundle, const Source *source, Notes *notes);
bool gltf_prepare(Bundle *bundle, const Source *source, Notes *notes);

// Has assimp read a bundle, and writes what it finds as pieces, each after its size_t size:
// a complaint, which is empty if there is none; the count of joints, and for each its name, its
// parent and its rest; the count of animations, and for each its name, the count of its channels,
// and for each of those its joint and the keys of each property.
void scene_write(FILE *out, Bundle bundle);

#endif
