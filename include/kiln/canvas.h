// What a block is given to draw and to sound with. Coordinates are the world's, in metres.
#ifndef KILN_CANVAS_H
#define KILN_CANVAS_H

#include "kiln/scenery.h"

KILN_API_BEGIN

typedef struct KilnCanvas {
    KilnDrawList *list;
    const KilnScene *scene;
    const KilnNode *node;
    KilnLayer layer;
    KilnTier tier;
    KilnGore gore;
    const KilnCollider *colliders; // The node's own.
    uint32_t collider_count;

    // While scenery is recorded.
    KilnArena *arena;   // Lasts as long as the scenery.
    uint32_t allowance; // Optional detail stops once the list holds this many commands.

    // While a frame is drawn or heard.
    const KilnWorld *world;
    const KilnView *view;
    const void *prepared;
    const KilnMotion *motions; // Of those of the node's colliders that are not still.
    const KilnZone *zones;     // The node's own, as they are now.
    bool shed;                 // For a block that dresses: it may add no shapes to its subject's.

    // In a film, whose set then stands for the world. Otherwise NULL.
    const struct KilnInstant *instant;
    const struct KilnCrew *crew;

    const struct KilnWearer *wearer; // In a cosmetic. Otherwise NULL.
} KilnCanvas;

bool kiln_canvas_on(const KilnCanvas *canvas, const KilnWire *wire);

// In metres, seconds or turns. While scenery is recorded, a value gives its constant.
float kiln_canvas_value(const KilnCanvas *canvas, const KilnValue *value);

// The same, for one of several things that differ, such as a spark.
float kiln_canvas_value_of(const KilnCanvas *canvas, const KilnValue *value, uint32_t instance);

// The state of another node of the same document, while a frame is drawn.
const void *kiln_canvas_state(const KilnCanvas *canvas, const KilnNode *node);

// Where a node's anchor is in this frame.
KilnPoint kiln_canvas_anchor(const KilnCanvas *canvas, const KilnNode *node);

// Where a look block that says it is `at` is in this frame: moved and turned with its carrier, or
// wherever its driver has it.
KilnTransform kiln_canvas_place(const KilnCanvas *canvas, KilnVec2 at);

// One block's drawing, for another to draw as often as it likes, in other colours or places.
typedef struct KilnSubject {
    void (*draw)(const struct KilnSubject *subject, KilnDrawList *list);
    KilnRect bounds; // May be only a point, for art that is drawn afresh in each frame.
    bool backed;     // It has painted a layer behind this one, where what goes behind it belongs.
} KilnSubject;

// Adds a sound, and fills in its source and its cue. Returns false when the list is full.
bool kiln_sound_add(const KilnCanvas *canvas, KilnSoundList *list, KilnSound sound);

KILN_API_END

#endif
