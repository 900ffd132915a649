// Loads a map through Kiln's public API, and works out all that its matches share.
#include "brawl/core/cosmetics/cosmetics.h"
#include "brawl/core/films/films.h"
#include "brawl/core/maps/maps.h"
#include "brawl/core/match.h"

#include <string.h>

enum { MOST_EDGES_TOGETHER = 2048 };

extern const KilnBytes brawl_content_pack;

KilnEngineDesc brawl_describe(void) {
    static const KilnKit *const kits[] = {&brawl_map_kit, &brawl_film_kit, &brawl_cosmetic_kit};
    return (KilnEngineDesc){
        .kits = kits, .kit_count = KILN_COUNT(kits), .content = brawl_content_pack};
}

const KilnNode *brawl_words(const KilnEngine *engine) {
    return kiln_engine_find(engine, "brawl.words")->nodes;
}

enum { FURTHEST_WAY_OUT = 30 * KILN_ONE };

static bool read_profile(KilnStage *stage) {
    const KilnDocument *profile = kiln_engine_profile(stage->engine);
    stage->words = brawl_words(stage->engine);
    stage->physics = physics_from(kiln_document_single(profile, &kiln_profile_player));
    stage->item_types = KILN_NEW(&stage->arena, ItemType, profile->node_count + 1);
    for (uint32_t i = 0; i < profile->node_count && stage->item_types; i++) {
        const KilnNode *node = &profile->nodes[i];
        if (node->block == &kiln_profile_weapon || node->block == &kiln_profile_pickup) {
            stage->item_types[i + 1] = (ItemType){node->params, weapon_named(node->id)};
        }
    }
    return stage->item_types != NULL;
}

// The nearest foothold with no other solid in the way, or else the nearest.
static int32_t find_way_out(const KilnStage *stage, KilnVec2 at) {
    const Nav *nav = &stage->nav;
    KilnVec2 head = {at.x, at.y + stage->physics.size.y};
    KilnVec2 knee = {0, stage->physics.step};
    int32_t best = nav_closest(nav, head, NOWHERE);
    int64_t least = FURTHEST_WAY_OUT;
    for (int32_t i = 0; i < nav->count; i++) {
        int64_t distance = nav_distance(&nav->footholds[i], head);
        if (distance < least &&
            terrain_ray(&stage->terrain, kiln_vec2_add(at, knee),
                        kiln_vec2_add(nav->footholds[i].body.at, knee)) == KILN_ONE) {
            least = distance;
            best = i;
        }
    }
    return best;
}

// A point in the air is fallen from. One in a solid, or too tight, gives way to the nearest ground.
static Body place_spawn(const KilnStage *stage, KilnVec2 at) {
    const Terrain *terrain = &stage->terrain;
    KilnVec2 size = stage->physics.size;
    Body body;
    if (body_fit(terrain, size, at, &body)) {
        return body;
    }
    bool clear = terrain_is_clear(terrain, kiln_box_standing(at, size));
    int32_t nearest = clear ? NOWHERE : find_way_out(stage, at);
    return nearest == NOWHERE ? (Body){.at = at} : stage->nav.footholds[nearest].body;
}

static void read_markers(KilnStage *stage) {
    for (uint32_t i = 0; i < stage->scene->marker_count; i++) {
        const KilnMarker *marker = &stage->scene->markers[i];
        bool spawn = marker->kind == KILN_MARKER_PLAYER || marker->kind == KILN_MARKER_EXTRA_PLAYER;
        if (spawn && stage->spawn_count < MOST_SPAWNS) {
            int32_t gear = marker->item ? (int32_t)marker->item->index + 1 : NOTHING;
            stage->spawns[stage->spawn_count++] = (Spawn){place_spawn(stage, marker->at), gear};
            stage->usual_spawn_count += marker->kind == KILN_MARKER_PLAYER;
        } else if (marker->kind == KILN_MARKER_PROP && stage->prop_count < MOST_PROPS) {
            stage->props[stage->prop_count++] = marker;
        }
    }
}

static bool number_sources(KilnStage *stage, const KilnDocument *map) {
    stage->sources = KILN_NEW(&stage->arena, int32_t, map->node_count);
    stage->culprits = KILN_NEW(&stage->arena, uint32_t, map->node_count + 1);
    if (!stage->sources || !stage->culprits) {
        return false;
    }
    for (uint32_t i = 0; i < map->node_count; i++) {
        if (!map->nodes[i].look) {
            stage->sources[i] = ++stage->source_count;
            stage->culprits[stage->source_count] = i + 1;
        }
    }
    return true;
}

static KilnStatus load_packs(KilnStage *stage, const KilnStageDesc *desc, KilnError *error) {
    stage->libraries = KILN_NEW(&stage->arena, KilnLibrary, desc->library_count);
    if (!stage->libraries) {
        return kiln_fail(error, KILN_OUT_OF_MEMORY, "no memory for the stage");
    }
    KilnPackDesc pack = {.variant = desc->variant, .libraries = stage->libraries};
    for (; pack.library_count < desc->library_count; pack.library_count++) {
        const KilnPackFile *file = &desc->libraries[pack.library_count];
        KilnPack *library = NULL;
        pack.bytes = file->bytes;
        KilnStatus status = kiln_pack_load_with(stage->engine, &pack, &library, error);
        if (status != KILN_OK) {
            return status;
        }
        stage->libraries[stage->library_count++] = (KilnLibrary){file->hash, library};
    }
    pack.bytes = desc->pack;
    return kiln_pack_load_with(stage->engine, &pack, &stage->pack, error);
}

static const KilnFilm *find_film(const KilnStage *stage, KilnItemName name) {
    for (uint32_t i = 0; i < stage->library_count; i++) {
        if (strcmp(stage->libraries[i].hash, name.pack) == 0) {
            const KilnDocument *document = kiln_pack_find(stage->libraries[i].pack, name.id);
            return document ? kiln_document_film(document) : NULL;
        }
    }
    return NULL;
}

static KilnStatus find_films(KilnStage *stage, const KilnStageDesc *desc, KilnError *error) {
    if (desc->film_count > KILN_MAX_FILMS || (desc->rehearsed && desc->film_count == 0)) {
        return kiln_fail(error, KILN_MISUSE, "a stage has up to 64 films, and one to be rehearsed");
    }
    for (uint32_t i = 0; i < desc->film_count; i++) {
        stage->films[stage->film_count++] = find_film(stage, desc->films[i]);
        if (!stage->films[i]) {
            return kiln_fail(error, KILN_NOT_FOUND, "no pack has a film called %s",
                             desc->films[i].id);
        }
    }
    stage->rehearsed = desc->rehearsed;
    return KILN_OK;
}

static KilnStatus fill_stage(KilnStage *stage, const KilnStageDesc *desc, KilnError *error) {
    KilnEngineDesc engine = brawl_describe();
    engine.allocator = stage->arena.allocator;
    KilnStatus status = kiln_engine_create(&engine, &stage->engine, error);
    if (status == KILN_OK) {
        status = load_packs(stage, desc, error);
    }
    if (status == KILN_OK) {
        status = find_films(stage, desc, error);
    }
    if (status != KILN_OK) {
        return status;
    }
    const KilnDocument *map = kiln_pack_find(stage->pack, desc->id);
    if (!map || !map->kind->playable) {
        return kiln_fail(error, KILN_NOT_FOUND, "the pack has no map called %s", desc->id);
    }
    status = kiln_scene_create(stage->engine, map, &stage->scene, error);
    if (status != KILN_OK) {
        return status;
    }
    bool built = read_profile(stage) && number_sources(stage, map) &&
                 terrain_build(&stage->terrain, stage->scene, &stage->arena);
    if (built && terrain_crowding(&stage->terrain) > MOST_EDGES_TOGETHER) {
        return kiln_fail(
            error, KILN_TOO_LARGE,
            "the map is over Brawl's limit of 2,048 solid edges within a few metres of one place");
    }
    if (!built || !nav_build(&stage->nav, &stage->terrain, &stage->physics, &stage->arena)) {
        return kiln_fail(error, KILN_OUT_OF_MEMORY, "no memory for the stage");
    }
    read_markers(stage);
    for (int32_t i = 0; i < stage->spawn_count; i++) {
        nav_reach_from(&stage->nav, stage->spawns[i].body.at);
    }
    return KILN_OK;
}

KilnStatus stage_open(const KilnStageDesc *desc, KilnStage **stage, KilnError *error) {
    KilnArena arena = {.allocator = kiln_littering_allocator(desc->litter)};
    *stage = KILN_NEW(&arena, KilnStage, 1);
    if (!*stage) {
        return kiln_fail(error, KILN_OUT_OF_MEMORY, "no memory for the stage");
    }
    (*stage)->arena = arena;
    KilnStatus status = fill_stage(*stage, desc, error);
    if (status != KILN_OK) {
        stage_close(*stage);
        *stage = NULL;
    }
    return status;
}

void stage_close(KilnStage *stage) {
    if (stage) {
        kiln_scene_destroy(stage->scene);
        kiln_pack_destroy(stage->pack);
        while (stage->library_count > 0) {
            kiln_pack_destroy((KilnPack *)stage->libraries[--stage->library_count].pack);
        }
        kiln_engine_destroy(stage->engine);
        kiln_arena_release(&stage->arena);
    }
}
