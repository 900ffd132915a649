// Drawing a world. Nothing here changes what is simulated.
#ifndef KILN_SCENERY_H
#define KILN_SCENERY_H

#include "kiln/world.h"

#define KILN_LAYERS(V) \
    V(KILN_LAYER_SKY, "sky", "The sky and the distance.") \
    V(KILN_LAYER_UNDER, "under", "Behind the solids.") \
    V(KILN_LAYER_SOLIDS, "solids", "With the solids.") \
    V(KILN_LAYER_TRIM, "trim", "On the solids, behind the fighters.") \
    V(KILN_LAYER_FIGHTERS, "fighters", "Just behind the fighters, and as bright as they are.") \
    V(KILN_LAYER_OVER, "over", "In front of the fighters.") \
    V(KILN_LAYER_TOP, "top", "In front of everything, and never dimmed.")
KILN_ENUM(KilnLayer, KILN_LAYERS);

enum { KILN_LAYER_COUNT = KILN_LAYER_TOP + 1 };

#define KILN_TIERS(V) \
    V(KILN_TIER_LOW, "low", "Every device.") \
    V(KILN_TIER_MEDIUM, "medium", "Mid-range devices and better.") \
    V(KILN_TIER_HIGH, "high", "The best devices only.")
KILN_ENUM(KilnTier, KILN_TIERS);

typedef struct KilnView {
    KilnPoint size;   // Of the target, in pixels.
    KilnPoint centre; // The point of the world in the middle of it.
    float scale;      // Pixels a metre.
    float time;       // Seconds, for things that sway and drift.
} KilnView;

static inline KilnRect kiln_rect(KilnBox box) {
    return (KilnRect){kiln_point(box.min), kiln_point(box.max)};
}

// Metres to pixels.
KilnTransform kiln_view_transform(const KilnView *view);

// The closest view that shows all of `area`.
KilnView kiln_view_fit(KilnPoint size, KilnRect area);

// A scene's art, recorded once as pictures. Read-only, and safe to share between threads.
typedef struct KilnScenery KilnScenery;

// The scene must outlive the scenery.
KilnStatus kiln_scenery_create(const KilnScene *scene, KilnTier tier, KilnScenery **scenery,
                               KilnError *error);
void kiln_scenery_destroy(KilnScenery *scenery);

// Appends the layers from `first` to `last`, so that a game can put its own drawing between any
// two. `world` plays the scenery's scene.
void kiln_scenery_draw(const KilnScenery *scenery, const KilnWorld *world, const KilnView *view,
                       KilnLayer first, KilnLayer last, KilnDrawList *list);

#endif
