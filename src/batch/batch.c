// Keeps a batch's memory from frame to frame, and walks each draw list into its groups and
// pictures.
#include "batch/batcher.h"

// A store is emptied of what has gone out of use when it passes this, or twice what a frame needs.
enum { SCENERY_TIDY_TEXELS = 1 << 20, WORDS_TIDY_TEXELS = 3 << 17 };

// What an entry counts for, as a line that is blank or tiny has hardly any texels.
enum { ENTRY_TEXELS = 128 };

// The commands being drawn, and where their versions are if they belong to a picture.
typedef struct Source {
    const KilnCommand *commands;
    uint32_t first_version;
} Source;

typedef bool PileAction(KilnBatch *batch, Pile *pile, size_t count, size_t size);

// Acts on every pile, with the room that it starts with. Pages that are never written cost nothing.
static bool for_each_pile(KilnBatch *batch, PileAction *act) {
    const struct {
        Pile *pile;
        size_t count, size;
    } piles[] = {
        {&batch->stores[STORE_FRAME], 1 << 16, sizeof(Texel)},
        {&batch->stores[STORE_SCENERY], 1 << 18, sizeof(Texel)},
        {&batch->stores[STORE_WORDS], 1 << 19, sizeof(Texel)},
        {&batch->scenery.entries, 1 << 14, sizeof(Entry)},
        {&batch->scenery.keys, 1 << 16, 1},
        {&batch->scenery.versions, 1 << 16, sizeof(Version)},
        {&batch->words.entries, 1 << 14, sizeof(Entry)},
        {&batch->words.keys, 1 << 16, 1},
        {&batch->words.versions, 1 << 14, sizeof(Version)},
        {&batch->instances, 1 << 16, sizeof(Instance)},
        {&batch->passes, 1 << 8, sizeof(KilnBatchPass)},
        {&batch->edges, 1 << 16, sizeof(Edge)},
    };
    bool done = true;
    for (size_t i = 0; i < KILN_COUNT(piles) && done; i++) {
        done = act(batch, piles[i].pile, piles[i].count, piles[i].size);
    }
    for (size_t level = 0; level < KILN_COUNT(batch->levels) && done; level++) {
        size_t count = (size_t)kiln_max(1 << 16 >> level / 2, 1 << 8);
        done = act(batch, &batch->levels[level].instances, count, sizeof(Instance));
    }
    return done;
}

static bool release_pile(KilnBatch *batch, Pile *pile, size_t count, size_t size) {
    (void)count;
    (void)size;
    kiln_pile_release(batch, pile);
    return true;
}

KilnBatch *kiln_batch_create(const KilnBatchDesc *desc) {
    KilnArena arena = {desc->allocator};
    KilnBatch *batch = KILN_NEW(&arena, KilnBatch, 1);
    if (!batch) {
        return NULL;
    }
    batch->arena = arena;
    batch->desc = *desc;
    if (!for_each_pile(batch, kiln_pile_reserve)) {
        kiln_batch_destroy(batch);
        return NULL;
    }
    return batch;
}

void kiln_batch_destroy(KilnBatch *batch) {
    if (batch) {
        for_each_pile(batch, release_pile);
        kiln_arena_release(&batch->arena);
    }
}

static void empty(Cache *cache, Pile *store) {
    kiln_cache_empty(cache);
    store->count = 0;
}

void kiln_batch_forget(KilnBatch *batch) {
    empty(&batch->scenery, &batch->stores[STORE_SCENERY]);
    empty(&batch->words, &batch->stores[STORE_WORDS]);
}

static void draw_commands(KilnBatch *batch, Site *site, Commands commands, Source source);

static void draw_group(KilnBatch *batch, const Site *outer, const KilnGroup *group,
                       Commands contents, Source source) {
    Site site = {outer->view, outer->corner};
    if (!kiln_enter_group(&site.view, group)) {
        return;
    }
    if (group->opacity >= 1) {
        draw_commands(batch, &site, contents, source);
    } else if (kiln_layer_begin(batch, &site, contents)) {
        draw_commands(batch, &site, contents, source);
        kiln_layer_end(batch, outer, &site, group->opacity);
    }
}

static void draw_picture(KilnBatch *batch, const Site *outer, const KilnCommand *command) {
    const KilnPicture *picture = command->placed.picture;
    Site site = {outer->view, outer->corner};
    if (picture->count == 0 || !kiln_enter_picture(&site.view, command)) {
        return;
    }
    const uintptr_t identity[] = {(uintptr_t)picture->commands, picture->count};
    KilnBytes key = {(const uint8_t *)identity, sizeof identity};
    bool added = false;
    const Entry *entry = kiln_cache_enter(batch, &batch->scenery, key, 0, picture->count, &added);
    if (entry) {
        draw_commands(batch, &site,
                      (Commands){picture->commands, picture->commands + picture->count},
                      (Source){picture->commands, entry->first_version});
    }
}

static void draw_commands(KilnBatch *batch, Site *site, Commands commands, Source source) {
    while (commands.next < commands.end && batch->error.status == KILN_OK) {
        const KilnCommand *command = commands.next++;
        if (command->kind == KILN_DRAW_BEGIN_GROUP) {
            draw_group(batch, site, command->group, kiln_take_group(&commands), source);
        } else if (command->kind == KILN_DRAW_PICTURE) {
            draw_picture(batch, site, command);
        } else if (command->kind == KILN_DRAW_TEXT) {
            kiln_batch_label(batch, site, command);
        } else if (source.commands) {
            uint32_t index = (uint32_t)(command - source.commands);
            kiln_batch_kept_shape(batch, site, command, source.first_version + index);
        } else {
            kiln_batch_shape(batch, site, command);
        }
    }
}

static uint32_t weight(const Cache *cache, const Pile *store) {
    return store->count + cache->entry_count * ENTRY_TEXELS;
}

static void tidy(Cache *cache, Pile *store, uint32_t limit) {
    uint32_t now = weight(cache, store);
    if (now > limit && now / 2 > cache->weight_needed) {
        empty(cache, store);
    }
}

static KilnBatchStore hand_over(Cache *cache, const Pile *store) {
    KilnBatchStore given = {store->items, cache->texels_given, store->count, store->capacity};
    if (cache->texels_given == 0) {
        cache->weight_needed = weight(cache, store);
    }
    cache->texels_given = store->count;
    return given;
}

static void make_passes(KilnBatch *batch, const KilnDrawList *list) {
    batch->error.status = KILN_OK;
    batch->stores[STORE_FRAME].count = 0;
    batch->instances.count = 0;
    batch->passes.count = 0;
    batch->glazed = false;
    Site site = {kiln_enter_image(batch->width, batch->height), {0, (float)batch->height}};
    if (list->count > 0) {
        draw_commands(batch, &site, (Commands){list->commands, list->commands + list->count},
                      (Source){0});
    }
    kiln_levels_finish(batch);
}

KilnStatus kiln_batch_frame(KilnBatch *batch, const KilnDrawList *list, int width, int height,
                            KilnBatchFrame *frame, KilnError *error) {
    Pile *stores = batch->stores;
    batch->width = width;
    batch->height = height;
    tidy(&batch->scenery, &stores[STORE_SCENERY], SCENERY_TIDY_TEXELS);
    tidy(&batch->words, &stores[STORE_WORDS], WORDS_TIDY_TEXELS);
    make_passes(batch, list);

    *frame = (KilnBatchFrame){0};
    if (batch->error.status != KILN_OK) {
        kiln_batch_forget(batch); // What was being kept may be half made.
        return kiln_fail(error, batch->error.status, "%s", batch->error.message);
    }
    const Pile *own = &stores[STORE_FRAME];
    frame->stores[STORE_FRAME] = (KilnBatchStore){own->items, 0, own->count, own->capacity};
    frame->stores[STORE_SCENERY] = hand_over(&batch->scenery, &stores[STORE_SCENERY]);
    frame->stores[STORE_WORDS] = hand_over(&batch->words, &stores[STORE_WORDS]);
    frame->instances = batch->instances.items;
    frame->instance_count = batch->instances.count;
    frame->passes = batch->passes.items;
    frame->pass_count = batch->passes.count;
    return KILN_OK;
}
