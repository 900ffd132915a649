// What a block needs to be part of a cosmetic: its hooks, and its wearer.
#ifndef KILN_WEAR_H
#define KILN_WEAR_H

#include "kiln/block.h"
#include "kiln/cosmetic.h"

KILN_API_BEGIN

// Planning, as a pack loads.

typedef struct KilnTailoring {
    KilnCheck *check; // Its node is the block's.
    const KilnEngine *engine;
    KilnArena *arena; // The pack's.
    KilnCosmetic *cosmetic;
} KilnTailoring;

// The `settle` of a kind of document that is a cosmetic.
const void *kiln_cosmetic_settle(KilnCheck *check, const KilnEngine *engine,
                                 const KilnDocument *document, KilnArena *arena);

#define KILN_COSMETIC_KIND .worn = true, .settle = kiln_cosmetic_settle

// The wearer.

enum { KILN_REMEMBERED = 96 }; // Ticks. It is a little longer than anything trails for.

// All that an outfit knows, which is only about its own wearer. A step is given it.
typedef struct KilnRecollection {
    KilnConduct ticks[KILN_REMEMBERED]; // A ring. `knock_out` is the latest there has been.
    KilnTicks tick;                     // The last.
    KilnTicks since;                    // The first since it was somewhere else altogether.
    KilnTicks still;                    // How long it has stood still, doing nothing.
    KilnTicks knocked;                  // When it last knocked someone out, or zero.
    KilnTicks reacting; // A reaction is live until this tick. A block that reacts sets it.
    float speed;        // Of its hip, in metres a second.
    bool showing;       // While a block is stepped: its item shows.
} KilnRecollection;

// NULL for a tick that is forgotten, or is from before the wearer was somewhere else altogether.
const KilnConduct *kiln_recall(const KilnRecollection *past, KilnTicks tick);

// The wearer in the tick that is being stepped. NULL when a tool steps a cosmetic that nobody
// wears.
static inline const KilnConduct *kiln_step_conduct(const KilnStep *step) {
    return step->wearer ? kiln_recall(step->wearer, step->wearer->tick) : NULL;
}

// What a block that draws is given.
typedef struct KilnWearer {
    const KilnCosmetic *cosmetic;
    KilnWearing wearing;
    KilnDepth depth;
    bool carded; // It is the player's card that is being drawn, and not their body.

    // NULL when this is not the body as it last stepped, but a portrait, a piece or an afterimage.
    const KilnRecollection *past;

    float time;      // In ticks, as the block's steps count them.
    uint32_t ration; // How much of its share of its quota the block may draw.
} KilnWearer;

// A body that faces left is mirrored, and so is all that is on it.
#define KILN_ANCHORS(V) \
    V(KILN_ON_CROWN, "crown", "The top of the head.") \
    V(KILN_ON_HEAD, "head", "The middle of the head, behind the eyes.") \
    V(KILN_ON_FACE, "face", "Between the eyes, and in front of them.") \
    V(KILN_ON_NECK, "neck", "The top of the trunk.") \
    V(KILN_ON_CHEST, "chest", "The middle of the trunk.") \
    V(KILN_ON_BACK, "back", "Between the shoulder blades, behind the body.") \
    V(KILN_ON_HIPS, "hips", "The bottom of the trunk.") \
    V(KILN_ON_SHOULDERS, "shoulders", "Both, with x along the upper arm.") \
    V(KILN_ON_ELBOWS, "elbows", "Both, with x along the upper arm.") \
    V(KILN_ON_HANDS, "hands", "Both, with x along the forearm.") \
    V(KILN_ON_FRONT_HAND, "front-hand", "The one that holds a weapon.") \
    V(KILN_ON_BACK_HAND, "back-hand", "The other.") \
    V(KILN_ON_KNEES, "knees", "Both, with x along the thigh.") \
    V(KILN_ON_FEET, "feet", "Both heels, with x toward the toe.") \
    V(KILN_ON_GRIP, "grip", "Where the weapon is held, with x along it. Only while armed.") \
    V(KILN_ON_MUZZLE, "muzzle", "The weapon's tip.") \
    V(KILN_ON_STOCK, "stock", "The back of the weapon.") \
    V(KILN_ON_MAGAZINE, "magazine", "The underside of the weapon, ahead of its grip.") \
    V(KILN_ON_GROUND, "ground", "Under the feet. Only while they are on it.") \
    V(KILN_ON_KNOCK_OUT, "knock-out", "Where its wearer knocked someone out, for 2s after.") \
    V(KILN_ON_PLATE, "plate", "The middle of the player's card, which is 1m by 28cm.") \
    V(KILN_ON_ORBIT, "orbit", "Points that circle the head.")
KILN_ENUM(KilnAnchor, KILN_ANCHORS);

// A place on the wearer. Unless its anchor says otherwise, x is forward and y is up the body.
typedef struct KilnMount {
    KilnTransform place;
    KilnDepth depth; // What lies there is drawn at this.
    bool far;        // It is on the side of the body that is in shade.
} KilnMount;

enum { KILN_MAX_MOUNTS = 6 };

typedef struct KilnMounts {
    KilnMount items[KILN_MAX_MOUNTS];
    uint32_t count; // Zero when the wearer has lost the bone, or has no weapon.
} KilnMounts;

// Where an anchor is in this frame. An orbit gives its centre.
KilnMounts kiln_wearer_mounts(const KilnWearer *wearer, KilnAnchor anchor);

// The wearer as it was in an earlier tick. False when that cannot be recalled.
bool kiln_wearer_then(const KilnWearer *wearer, KilnTicks tick, KilnWearer *then);

typedef struct KilnWeighing {
    KilnTier tier;
    uint32_t ration;        // As in a KilnWearer.
    const KilnNode *weapon; // In hand, or NULL.
} KilnWeighing;

// Every function is optional. A block's `prepare`, `step` and `listen` are called too, but not its
// `paint` or `draw`.
struct KilnWearHooks {
    // These run as a pack loads: the first for every block, and then the second.
    void (*plan)(KilnTailoring *tailoring, const void *params);
    void (*fit)(KilnTailoring *tailoring, const void *params);

    // The most shapes that it adds to its wearer. Any block that draws on the wearer needs it.
    uint32_t (*weigh)(const void *params, KilnWeighing weighing);

    // Called at each depth.
    void (*draw)(KilnCanvas *canvas, const void *params, const void *state);

    // Each of these draws in the game's place and returns true, or else leaves it to the next.
    bool (*weapon)(KilnCanvas *canvas, const void *params, const void *state);
    bool (*flourish)(KilnCanvas *canvas, const void *params, const KilnFlourish *flourish);

    // A block's quota holds for a whole outfit too. On the low tier it is this, unless this is
    // zero.
    uint32_t low_quota;
};

typedef struct KilnWearHooks KilnWearHooks;

KILN_API_END

#endif
