// Drawing a world. Nothing here changes what is simulated.
#ifndef KILN_SCENERY_H
#define KILN_SCENERY_H

#include "kiln/sound.h"
#include "kiln/world.h"

KILN_API_BEGIN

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

typedef struct KilnView {
    KilnPoint size;   // Of the target, in pixels.
    KilnPoint centre; // The point of the world in the middle of it.
    float scale;      // Pixels a metre.
    float time;       // Seconds, for things that sway and drift.
    bool no_flashes;  // The player has asked for no sudden, bright light.
} KilnView;

static inline KilnRect kiln_rect(KilnBox box) {
    return KILN_MAKE(KilnRect){kiln_point(box.min), kiln_point(box.max)};
}

// Metres to pixels.
KilnTransform kiln_view_transform(const KilnView *view);

// The closest view that shows all of `area`.
KilnView kiln_view_fit(KilnPoint size, KilnRect area);

// How far to one side a sound seems that comes from this x.
float kiln_view_pan(const KilnView *view, float x);

// A sound as it is heard from a point: panned, and fainter the further that is out of view.
KilnSound kiln_sound_placed(KilnSound sound, const KilnView *view, KilnPoint at);

// A scene's art, recorded once as pictures. Read-only, and safe to share between threads.
typedef struct KilnScenery KilnScenery;

// The scene must outlive the scenery. `budget` is the shapes that a frame may take: zero is what
// the tier that the pack was loaded for allows.
KilnStatus kiln_scenery_create(const KilnScene *scene, uint32_t budget, KilnScenery **scenery,
                               KilnError *error);
void kiln_scenery_destroy(KilnScenery *scenery);

// Keeps back so many shapes of its budget from now on, as for what players wear. No other thread
// may be using it.
void kiln_scenery_reserve(KilnScenery *scenery, uint32_t shapes);

// In each of these, `world` plays the scenery's scene and was made to be shown.

// Appends the layers from `first` to `last`, so that a game can put its own drawing between any
// two.
void kiln_scenery_draw(const KilnScenery *scenery, const KilnWorld *world, const KilnView *view,
                       KilnLayer first, KilnLayer last, KilnDrawList *list);

// Appends a loose prop whose bottom centre is `at`, in metres.
void kiln_scenery_draw_prop(const KilnScenery *scenery, const KilnWorld *world,
                            const KilnView *view, const KilnMarker *marker, KilnPoint at,
                            KilnDrawList *list);

// The view that the game's camera wants, as the content's camera rules change it.
KilnView kiln_scenery_aim(const KilnScenery *scenery, const KilnWorld *world, KilnView view);

// Appends what can be heard now, and sets the list's tick and round from the world.
void kiln_scenery_listen(const KilnScenery *scenery, const KilnWorld *world, const KilnView *view,
                         KilnSoundList *list);

// What this frame costs. When it is over the budget, optional look blocks are left out in a fixed
// order until it is not. Nothing that is simulated, or that shows what is, ever goes.
typedef struct KilnMeter {
    uint32_t budget;
    uint32_t wanted, shapes; // Before and after any were left out.
    const KilnNode *const *shed;
    uint32_t shed_count;
} KilnMeter;

KilnMeter kiln_scenery_meter(const KilnScenery *scenery, const KilnWorld *world);

// The shapes of its budget that are left in a view once all that can be shed has gone. It draws a
// frame to find out, and so allocates. With no memory, it goes by what the blocks declare.
uint32_t kiln_scenery_room(const KilnScenery *scenery, const KilnWorld *world,
                           const KilnView *view);

// The shapes that a frame may take on each tier.
static inline uint32_t kiln_tier_budget(KilnTier tier) {
    return tier == KILN_TIER_LOW ? 4000 : tier == KILN_TIER_MEDIUM ? 10000 : 25000;
}

KILN_API_END

#endif
