// Blocks, document kinds and kits: everything needed to add to what authors can write.
// docs/writing-blocks.md walks through a new block.
#ifndef KILN_BLOCK_H
#define KILN_BLOCK_H

#include "kiln/scenery.h"

// Checking.

// A value within a block's parameters. Its JSON path is worked out only if it is reported.
typedef struct KilnPlace {
    const void *address; // NULL means the block as a whole.
    size_t size;
} KilnPlace;

#define KILN_PLACE(value) ((KilnPlace){&(value), sizeof(value)})

typedef struct KilnProblem {
    KilnPlace place;
    const char *code;    // Such as "out-of-range".
    const char *message; // A lower-case clause with no full stop.
    const char *hint;    // Whole sentences that say what to do.
    const char *allowed; // Optional.
    const char *fix;     // The one right value, as an author writes it. Optional.
    bool warning;        // The document is still valid.
} KilnProblem;

typedef struct KilnCheck {
    KilnArena *arena; // For the text of problems.
    const KilnNode *node;
} KilnCheck;

void kiln_check_report(KilnCheck *check, KilnProblem problem);

// kiln_document_single for a check: NULL too when that block has problems of its own.
const void *kiln_check_single(const KilnCheck *check, const KilnBlock *block);

// Counted, never timed, so that a verdict does not depend on the machine.
typedef struct KilnCost {
    uint32_t shapes; // Drawn each frame, apart from those of the rigs that it refers to.
    uint32_t edges;  // Of colliders.
} KilnCost;

typedef struct KilnSlot {
    const char *name;
    KilnColor color;
} KilnSlot;

// Building a scene. What is passed in is copied, and `node` is filled in.

typedef struct KilnBuild KilnBuild;

void kiln_build_collider(KilnBuild *build, KilnCollider collider); // Points may run either way.
void kiln_build_zone(KilnBuild *build, KilnZone zone);
void kiln_build_marker(KilnBuild *build, KilnMarker marker);
void kiln_build_frame(KilnBuild *build, KilnFrame frame);
void kiln_build_anchor(KilnBuild *build, KilnVec2 at); // Where rigs attach to this block.
const KilnDocument *kiln_build_document(const KilnBuild *build);

// Stepping a world.

typedef struct KilnStep {
    const KilnScene *scene;
    KilnTicks tick; // The first step is tick 1.
    const KilnBody *bodies;
    uint32_t body_count;
} KilnStep;

void kiln_step_emit(KilnStep *step, KilnEffect effect);

// Drawing. Coordinates are the world's, in metres.

typedef struct KilnCanvas {
    KilnDrawList *list;
    const KilnScene *scene;
    const KilnNode *node;
    KilnLayer layer;
    KilnTier tier;

    // While scenery is recorded.
    KilnArena *arena;              // Lasts as long as the scenery.
    const KilnCollider *colliders; // The node's own.
    uint32_t collider_count;
    uint32_t allowance; // Optional detail stops once the list holds this many commands.

    // While a frame is drawn.
    const KilnWorld *world;
    const KilnView *view;
    const void *prepared;
} KilnCanvas;

// Where a node's anchor is in this frame.
KilnPoint kiln_canvas_anchor(const KilnCanvas *canvas, const KilnNode *node);

// The descriptor.

typedef enum KilnClass {
    KILN_SIM,  // Changes the match: integer, hashed, and the same for every player.
    KILN_LOOK, // Only drawn or heard.
} KilnClass;

typedef enum KilnPresence {
    KILN_OPTIONAL_BLOCK,
    KILN_REQUIRED_BLOCK,
    KILN_IMPLIED_BLOCK, // Compiling adds one with its defaults to a document that has none.
} KilnPresence;

// Every function is optional. `params` and `state` point to the structs that the block declares.
struct KilnBlock {
    const char *name;
    uint16_t id; // Within its kit. Never reused.
    const char *summary;
    const char *details;
    KilnClass determinism; // A look block may have no state, build, start, step or pose.
    const KilnType *params, *state;

    const char *kinds; // The document kinds that may use it, space-separated. NULL means all.
    const char *noun;  // What references call it, such as "rig". NULL if none may name it.
    uint16_t most;     // In one document. Zero means no limit of its own.
    KilnPresence presence;

    // A sentence each for its reference page. NULL means that there is nothing special.
    const char *cost_rule, *tier_rule, *gore_rule, *bot_rule, *anchor;

    // Rules that the rows cannot state. Runs only when the rows hold and references are resolved.
    void (*check)(KilnCheck *check, const void *params);
    KilnCost (*cost)(const void *params);

    // For a palette: its slots from index 0, then false. Of two with one name, the first counts.
    bool (*slot)(const void *params, uint32_t index, KilnSlot *slot);

    // Draws the node's own picture as its pack loads, after those of the nodes that it refers to.
    void (*sketch)(KilnDrawList *list, const void *params);

    void (*build)(KilnBuild *build, const void *params);

    // State starts as zero. `seed` is this node's alone, and new each round.
    void (*start)(const void *params, void *state, uint64_t seed);
    void (*step)(KilnStep *step, const void *params, void *state);

    // The offset of its moving colliders and painted scenery. Must depend on nothing else.
    KilnVec2 (*pose)(const void *params, const void *state, KilnTicks tick);

    // Scenery that never changes. Called once for each layer, and kept.
    void (*paint)(KilnCanvas *canvas, const void *params);

    // Works out, once, whatever `draw` needs. NULL means that the arena had no memory.
    const void *(*prepare)(KilnCanvas *canvas, const void *params);

    // Called for each layer of each frame, before the node's painted scenery is added.
    void (*draw)(KilnCanvas *canvas, const void *params, const void *state);

    // Changes the colour of all scenery but the "fighters" and "top" layers.
    KilnTone (*tone)(const void *params);
};

struct KilnKind {
    const char *name;
    uint16_t id; // Within its kit. Never reused.
    const char *summary;
    bool playable; // A game can play it; otherwise it is shared by other documents.
    bool profile;  // A game's own description of itself: builtin references name its blocks.
};

struct KilnKit {
    const char *name;
    uint32_t version; // Rises with each addition. A pack records the one that it was made with.
    const KilnBlock *const *blocks;
    uint32_t block_count;
    const KilnKind *const *kinds;
    uint32_t kind_count;
};

#endif
