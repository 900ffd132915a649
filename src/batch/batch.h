// Turns draw lists into what a GPU draws: quads, and the data that its shaders fetch.
//
// It calls no graphics API. A host copies each frame's new texels into three textures and its
// instances into a buffer, and then makes one draw call for each pass.
#ifndef KILN_BATCH_BATCH_H
#define KILN_BATCH_BATCH_H

#include "batch/glyphs.h"
#include "batch/records.h"

// Not for two threads at once.
typedef struct KilnBatch KilnBatch;

typedef struct KilnBatchDesc {
    KilnAllocator allocator;

    // Gives a line that lasts until the next call. If it is NULL, text is left out.
    KilnStatus (*shape_text)(void *context, KilnFont font, const char *text, TextLine *line,
                             KilnError *error);
    void *context;
} KilnBatchDesc;

typedef struct KilnBatchStore {
    const Texel *texels;
    uint32_t first_new; // Those before it are as the last frame gave them.
    uint32_t count;
    uint32_t capacity; // Changes rarely, so it is a good size for the texture.
} KilnBatchStore;

// Builds of the one shader, lightest first. Each can draw all that those before it can.
typedef enum KilnShader {
    KILN_SHADER_PLAIN, // For quads that have no edges and read no level.
    KILN_SHADER_WHOLE,
    KILN_SHADER_GLAZED,
    KILN_SHADER_COUNT,
} KilnShader;

// Level 0 is the target. Each other level is an image of the same size, which holds translucent
// groups side by side. A pass draws on its own level, and reads the next.
typedef struct KilnBatchPass {
    uint32_t level;
    uint32_t first, count; // Of the frame's instances.
    bool clears;           // Whether its level must first be made transparent.
    KilnShader shader;     // The lightest that will do.
} KilnBatchPass;

// Valid until the next call on its batch.
typedef struct KilnBatchFrame {
    KilnBatchStore stores[STORE_COUNT];
    const Instance *instances;
    const KilnBatchPass *passes;
    uint32_t instance_count, pass_count;
} KilnBatchFrame;

// Takes as much memory as ordinary frames need. More is taken only by a frame that outgrows it.
// NULL when there is none.
KilnBatch *kiln_batch_create(const KilnBatchDesc *desc);

// Accepts NULL.
void kiln_batch_destroy(KilnBatch *batch);

// Pictures are known by their addresses, so call this when one is destroyed. Call it too if a
// frame's texels did not reach the GPU.
void kiln_batch_forget(KilnBatch *batch);

// For a target whose sides are at least a pixel.
KilnStatus kiln_batch_frame(KilnBatch *batch, const KilnDrawList *list, int width, int height,
                            KilnBatchFrame *frame, KilnError *error);

#endif
