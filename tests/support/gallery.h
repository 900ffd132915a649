// A map that is written in the test, played with no game, and ways to see and hear it.
#ifndef KILN_TESTS_GALLERY_H
#define KILN_TESTS_GALLERY_H

#include "support/ring.h"

#include "kiln/block.h"

#define RULE(id, params) BLOCK("logic.rule", id, params)
#define AT(time, action) RULE("at-" #time, "'at':'" #time "t','do':'" action "'")

typedef struct GalleryDesc {
    KilnVariant variant;
    KilnRules rules;
    uint64_t seed;
    uint32_t budget;
    const char *shared; // Another whole document for the pack.
} GalleryDesc;

// On the high tier. Give it more members, such as `.variant.language = "pt"`.
#define SHOWN(...) ((GalleryDesc){.variant.tier = KILN_TIER_HIGH, __VA_ARGS__})
#define ON_TIER(level) ((GalleryDesc){.variant.tier = (level)})

// A shape of a frame, with all that its groups do to it.
typedef struct Mark {
    const KilnCommand *command;
    KilnTransform transform; // To the world's metres.
    KilnPoint centre;
    KilnRect bounds;
    KilnColor color;
    float opacity;
    bool clipped;
    KilnRect clip;
} Mark;

typedef struct Marks {
    const Mark *items; // Valid until the next frame is drawn.
    int count;
} Marks;

typedef struct Gallery {
    KilnScene *scene;
    KilnScenery *scenery;
    KilnWorld *world;
    KilnView view; // 24 m by 13.5 m, about (0 m, 5 m), until a test changes it.
    KilnBody bodies[KILN_MAX_PLAYERS];
    uint32_t body_count;
} Gallery;

// Opens the map in a frame 80 m by 30 m whose camera follows, and closes the one before it.
Gallery *gallery_open(Blocks blocks, GalleryDesc desc);
int gallery_close(void **state);

// The codes of the map's errors and warnings, joined by spaces.
const char *gallery_problems(Blocks blocks);

// Steps until the world is at this tick.
void gallery_run_to(KilnTicks tick);

int gallery_signal(const char *name);

// A parameter that is a KilnValue, in metres, seconds or turns.
float gallery_value(const char *id, const char *parameter, uint32_t instance);

Marks gallery_draw(KilnLayer layer);

// Those of a whole list, in its own units: all, or with `origin` one block's.
Marks marks_in(const KilnDrawList *drawn, const KilnOrigin *origin);

// As a budget counts them: one for each, and one more for every 8 points.
uint32_t shapes_in(Marks drawn);

// The "top" layer, on which tests put what they mean to see.
Marks gallery_top(void);

// What the last label on a layer says, or "".
const char *gallery_words(KilnLayer layer);

KilnSoundList gallery_listen(void); // All but the game's own music.

#endif
