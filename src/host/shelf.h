// The maps and the films that can be played: the user's own, a registry's, the game's own, and the
// templates and recipes of maps.
#ifndef KILN_HOST_SHELF_H
#define KILN_HOST_SHELF_H

#include "host/job.h"
#include "kiln/app.h"
#include "studio/content.h"
#include "trust/digest.h"

// Some sources, compiled and loaded. It has a map, a film or a cosmetic, and may have several of
// each.
typedef struct Bundle {
    Job *job;
    Content content;
    const char **ids; // Of its maps. The first of the sources' comes first.
    KilnMapCard *cards;
    uint32_t map_count;
    const KilnDocument **films;
    uint32_t film_count;
    const KilnDocument **cosmetics; // Likewise, the first of the sources' comes first.
    uint32_t cosmetic_count;
    const KilnBuiltin *builtin; // The game's, if it is one.

    Digest hash;
    Digest delivered; // The same, if it came from a registry...
    bool no_formulas; // ...which may have switched these off.
    bool pulled;      // Since it was shelved, so its films are played no more.
} Bundle;

// Leaves the diagnostics in the job, which the bundle owns whether or not this succeeds.
bool bundle_load(Bundle *bundle, Job *job, const Source *sources, size_t count);
void bundle_release(Bundle *bundle);

// The index of a map, or `otherwise`.
uint32_t bundle_find(const Bundle *bundle, const char *id, uint32_t otherwise);

// Of one of its maps, with no films, or of a film as if it were a map.
KilnStageDesc bundle_stage(const Bundle *bundle, const char *id, KilnVariant variant);

// How a match's players have been dressed. All zero is a new one's.
typedef struct Dressed {
    uint64_t stamp;                        // The wardrobe's, when that was done.
    uint64_t identities[KILN_MAX_PLAYERS]; // See wearing_identity.
} Dressed;

// A stage and a match on it.
typedef struct Scene {
    KilnStage *stage;
    KilnMatch *match;
    Dressed dressed;
} Scene;

KilnStatus scene_open(Scene *scene, const KilnGame *game, const KilnStageDesc *stage,
                      const KilnMatchDesc *match, KilnError *error);
void scene_close(Scene *scene, const KilnGame *game);

typedef struct Slot {
    const Bundle *bundle;
    uint32_t index; // In the bundle.
    Scene showcase;
    bool tried; // To open that.
} Slot;

typedef struct Shelf {
    const KilnGame *game;
    Bundle own;   // All zero when the user gave nothing.
    Bundle *worn; // The files that --wear names. Their maps are left out.
    size_t worn_count;
    Bundle *builtins;
    size_t builtin_count;
    Bundle *delivered;
    size_t delivered_count;

    KilnArena arena; // For these, which are listed again when any bundle changes.
    Slot *slots;
    KilnMapCard *cards;
    uint32_t count;
    uint32_t listing; // Rises each time.
} Shelf;

// Takes the user's bundle. Built-in maps that the game cannot load are left out.
void shelf_open(Shelf *shelf, const Call *call, Bundle own);
void shelf_close(Shelf *shelf);

// The user's own is the first, then come those that are worn, a registry's, and the built-in ones.
size_t shelf_bundle_count(const Shelf *shelf);
const Bundle *shelf_bundle(const Shelf *shelf, size_t index);

// Gives an arena's place among the maps, and shelves it if it has none. Reports a failure.
bool shelf_find_arena(Shelf *shelf, Call *call, const Arena *arena, uint32_t *map);

// Takes a new bundle in place of the user's, and gives the new index of what was at `map`.
uint32_t shelf_replace(Shelf *shelf, Bundle own, uint32_t map);

// Takes a new bundle in place of one of those that are worn.
void shelf_replace_worn(Shelf *shelf, size_t index, Bundle bundle);

// As shelf_replace, for those from a registry.
uint32_t shelf_deliver(Shelf *shelf, const Bundle *bundles, size_t count, uint32_t map);

// Gives each card its map's name in a language.
void shelf_name_maps(Shelf *shelf, const char *language);

// A match of bots, which is opened when it is first asked for. NULL when it cannot be.
KilnMatch *shelf_showcase(Shelf *shelf, uint32_t map, KilnVariant variant);
void shelf_step_showcase(Shelf *shelf, uint32_t map, KilnVariant variant);
void shelf_close_showcases(Shelf *shelf);

#endif
