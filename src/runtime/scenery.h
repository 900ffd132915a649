// What is recorded of a scene's art, for its frames to be made from.
#ifndef KILN_RUNTIME_SCENERY_H
#define KILN_RUNTIME_SCENERY_H

#include "runtime/world.h"

// One node's part of one layer.
typedef struct KilnCoat {
    const KilnNode *node;
    const KilnPicture *picture;
    bool backed; // The node has a picture on an earlier layer.
} KilnCoat;

typedef struct KilnRecording {
    const void *prepared;
    const KilnNode *dresser; // The last that dresses it.
    const KilnNode *under;   // For a dresser: the one before it on the same carrier.
    uint32_t shed_rank;      // It is left out once this many are. Zero is never.
    bool withheld;           // It is a film's, and shows more than the gore level allows.
} KilnRecording;

struct KilnScenery {
    KilnArena arena;
    const KilnScene *scene;
    KilnRecording *recordings; // For each node.
    KilnCoat *coats[KILN_LAYER_COUNT];
    uint32_t coat_counts[KILN_LAYER_COUNT];
    KilnNodes senses;    // Those that tone, aim or sound.
    KilnNodes sheddable; // In the order that they go.
    uint32_t budget, reserved, lasting_shapes;
};

// Turns a canvas to another node.
void kiln_canvas_turn(KilnCanvas *canvas, const KilnScenery *scenery, const KilnNode *node);

// One node's part of the canvas's layer, with its dressers, in no group.
void kiln_scenery_draw_node(const KilnScenery *scenery, const KilnCanvas *canvas,
                            const KilnNode *node);

// A canvas on no node yet.
KilnCanvas kiln_scenery_canvas(const KilnScenery *scenery, const KilnWorld *world,
                               const KilnView *view);

#endif
