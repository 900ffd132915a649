// What the files that make a batch share.
#ifndef KILN_BATCH_BATCHER_H
#define KILN_BATCH_BATCHER_H

#include "batch/batch.h"
#include "batch/trace.h"
#include "batch/view.h"

// An array that only grows, so that work done again allocates nothing. All zero is empty.
typedef struct Pile {
    void *items;
    uint32_t count, capacity;
} Pile;

// The pieces of one outline, which lie end to end.
typedef struct Pieces {
    Address first, end;
} Pieces;

// A command or a line of text, as records that suit a range of scales. All zero suits none.
typedef struct Version {
    KilnRect bounds; // Of a command.
    float least_scale, most_scale;
    float largest; // Of a command's lengths and coordinates. Infinite if it can draw nothing.
    float grow;    // The most that a line may be grown by, in ems.
    Address shape; // Of a command.
    Pieces pieces;
    uint32_t next; // The index of another version of the same thing, or 0.
} Version;

// A picture, with a first version for each of its commands, or a line of text, with one.
typedef struct Entry {
    uint64_t hash;
    uint32_t key, key_size; // Among the cache's keys. The size is 0 in a free entry.
    uint32_t first_version;
    float width, capital_height; // Of a line.
} Entry;

// What is known about the contents of a store that lasts from frame to frame.
typedef struct Cache {
    Pile entries; // A hash table, whose count is a power of two.
    Pile keys, versions;
    uint32_t entry_count;
    uint32_t texels_given;  // To the host.
    uint32_t weight_needed; // By the first frame after it was last emptied.
} Cache;

// Instances in a row that all suit the plain shader.
typedef struct Run {
    uint32_t first, end;
    float pixels;
} Run;

// Each adds two draw calls at most.
enum { MOST_PLAIN_RUNS = 5 };

// The target, or an image on which translucent groups are packed in rows.
typedef struct Level {
    Pile instances; // Not yet in a pass.
    int row_bottom, row_top, row_end;
    bool cleared;
} Level;

struct KilnBatch {
    KilnArena arena; // Holds only the batch itself.
    KilnBatchDesc desc;
    KilnError error; // Once this is set, the frame winds up and is thrown away.
    int width, height;
    Pile stores[STORE_COUNT];
    Cache scenery, words;
    Level levels[KILN_MAX_DRAW_DEPTH + 1];
    Run run,
        runs[MOST_PLAIN_RUNS]; // On the target: the latest, and the largest before it, in order.
    uint32_t run_count;
    bool glazed; // Whether any placement of this frame has coats.
    Pile instances, passes;
    Pile edges; // Of the outline being cut.
};

// Which of a glaze's washes a shape takes.
typedef enum Finish { FINISH_BARE, FINISH_BODY, FINISH_LINE, FINISH_COUNT } Finish;

typedef struct Placement {
    Address address;
    bool made, glazed;
} Placement;

// Where commands are being drawn.
typedef struct Site {
    View view;           // Its translucent depth is the level.
    KilnPoint corner;    // Where the image's top left is on that level.
    KilnRect sight;      // Holds all that can be seen, in the commands' coordinates.
    Placement placement; // For the command in hand.
    Placement placements[FINISH_COUNT];
} Site;

// piles.c

// Each fails the frame when there is no memory. A pile's items may move.
bool kiln_pile_reserve(KilnBatch *batch, Pile *pile, size_t count, size_t size);
void *kiln_pile_add(KilnBatch *batch, Pile *pile, size_t count, size_t size);
#define PILE_ADD(batch, pile, Type, count) ((Type *)kiln_pile_add(batch, pile, count, sizeof(Type)))

void kiln_pile_release(KilnBatch *batch, Pile *pile);

// Room at the end of a store. NULL, failing the frame, when there is none.
void *kiln_store_add(KilnBatch *batch, Store store, uint32_t texels);

// Copies a record to the end of a store.
Address kiln_store_record(KilnBatch *batch, Store store, const void *record, uint32_t texels);

static inline Address store_end(const KilnBatch *batch, Store store) {
    return (Address)store << STORE_SHIFT | batch->stores[store].count;
}

static inline const void *store_at(const KilnBatch *batch, Address address) {
    const Texel *texels = batch->stores[address >> STORE_SHIFT].items;
    return texels + (address & ((1U << STORE_SHIFT) - 1));
}

// cache.c

// Finds an entry, or adds one with so many unused versions. It lasts until the next call. NULL
// when there is no memory.
Entry *kiln_cache_enter(KilnBatch *batch, Cache *cache, KilnBytes key, uint32_t kind,
                        uint32_t version_count, bool *added);

// Finds the version that suits, from a first one on, or else gives an unused one to fill in. It
// lasts until the next call. NULL when there is no memory.
Version *kiln_cache_version(KilnBatch *batch, Cache *cache, uint32_t first, float scale,
                            float grow);

void kiln_cache_empty(Cache *cache);

// shapes.c

// The part of a record that a paint decides, and the largest of its coordinates.
ShapeRecord kiln_shape_painted(const KilnPaint *paint, float *largest);
Address kiln_shape_store(KilnBatch *batch, Store store, const ShapeRecord *shape);

// The first makes records for this frame alone, and the second is for the commands of pictures.
void kiln_batch_shape(KilnBatch *batch, Site *site, const KilnCommand *command);
void kiln_batch_kept_shape(KilnBatch *batch, Site *site, const KilnCommand *command,
                           uint32_t first_version);

// labels.c
void kiln_batch_label(KilnBatch *batch, Site *site, const KilnCommand *command);

// pieces.c

typedef struct Cutting {
    Store store;
    bool filled, even_odd;
    float pen_radius;
    float scale, least_scale; // Pixels to a unit: now, and the fewest that the pieces must suit.
    const KilnRect *window;   // If given, nothing outside it is needed.
} Cutting;

// Begins an outline.
Tracer kiln_outline_tracer(KilnBatch *batch, KilnTransform transform);

// Ends it. There are no pieces if a point is out of range.
Pieces kiln_outline_cut(KilnBatch *batch, const Cutting *cutting);

// sites.c

KilnTransform kiln_site_transform(const Site *site); // To the level.
KilnRect kiln_site_clip(const Site *site);           // On the level.

// Gives the site a sight, and a placement for a shape of this paint. NULL is for what takes no
// glaze.
void kiln_site_place(KilnBatch *batch, Site *site, const KilnPaint *paint);

// These draw on a site that has been placed. `sight` is in the pieces' coordinates, which have
// `scale` pixels to a unit.
void kiln_site_add_field(KilnBatch *batch, const Site *site, Address shape, KilnRect bounds);
void kiln_site_add_pieces(KilnBatch *batch, const Site *site, Address shape, Pieces pieces,
                          KilnRect sight, float scale);

static inline bool rects_meet(KilnRect a, KilnRect b) {
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y;
}

static inline KilnRect rect_intersection(KilnRect a, KilnRect b) {
    return (KilnRect){{greater(a.min.x, b.min.x), greater(a.min.y, b.min.y)},
                      {lesser(a.max.x, b.max.x), lesser(a.max.y, b.max.y)}};
}

static inline float rect_pixels(KilnRect rect, float scale) {
    return (rect.max.x - rect.min.x) * scale * ((rect.max.y - rect.min.y) * scale);
}

static inline KilnRect rect_grown(KilnRect rect, float margin) {
    return (KilnRect){kiln_point_offset(rect.min, -margin, -margin),
                      kiln_point_offset(rect.max, margin, margin)};
}

// layers.c

// Moves a site to a clear place on the next level, with room for the commands. False when they
// cannot be seen.
bool kiln_layer_begin(KilnBatch *batch, Site *site, Commands contents);

// Lays what was drawn there on the site that it came from.
void kiln_layer_end(KilnBatch *batch, const Site *outer, const Site *layer, float opacity);

// passes.c

// Adds a quad that needs the whole shader, or one of about so many pixels that does not.
void kiln_level_add(KilnBatch *batch, int level, Instance instance);
void kiln_level_add_plain(KilnBatch *batch, int level, Instance instance, float pixels);

// Turns all that waits on this level and deeper ones into passes, which frees the deeper ones.
void kiln_levels_flush(KilnBatch *batch, int level);

// The same for every level, at the end of a frame.
void kiln_levels_finish(KilnBatch *batch);

#endif
