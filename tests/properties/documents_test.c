// Seeded random valid maps, of every block at the ends of its ranges, played by bots.
#include "invent.h"

#include "brawl/core/match.h"
#include "document/engine.h"
#include "gate/play.h"

#include <stdio.h>
#include <string.h>

enum { MOST_BLOCKS = 256, TRIES = 25, TICKS = 420, DRAW_EVERY = 35, COMMANDS = 60000 };

// All of it is one group, so that it can be put anywhere and mirrored.
static const char *const bare_map =
    "{\"doc\":\"map\",\"id\":\"m\",\"groups\":{\"all\":{\"blocks\":["
    "{\"b\":\"map.frame\",\"id\":\"frame\",\"p\":{\"closed\":true}},"
    "{\"b\":\"map.solid\",\"id\":\"room\",\"p\":{\"kind\":\"shell\",\"at\":[\"0m\",\"-0.3m\"],"
    "\"size\":[\"18m\",\"9m\"],\"wall\":\"0.3m\"}},"
    "{\"b\":\"map.spawns\",\"id\":\"spawns\",\"p\":{\"points\":[[\"-4m\",\"0m\"],[\"0m\",\"0m\"],["
    "\"4m\",\"0m\"]]}}"
    "]}},\"blocks\":[{\"use\":\"all\",\"id\":\"g\"}]}";

static bool used[MOST_BLOCKS];

static bool suits_a_map(const KilnEngine *engine, const KilnBlock *block) {
    return kiln_block_allowed(block, kiln_engine_kind(engine, "map")) &&
           block->presence != KILN_REQUIRED_BLOCK;
}

// Tries a few uses of one block, and keeps the first that leaves the map valid.
static void add_block(Inventor *inventor, json_t *map, uint32_t index, KilnPack **pack) {
    const KilnBlock *block = inventor->engine->blocks[index];
    json_t *blocks =
        json_object_get(json_object_get(json_object_get(map, "groups"), "all"), "blocks");
    for (int i = 0; i < TRIES && suits_a_map(inventor->engine, block); i++) {
        KilnArena arena = {0};
        json_array_append_new(blocks, json_pack("{ss so so}", "b", block->name, "id",
                                                json_sprintf("n%zu", json_array_size(blocks)), "p",
                                                invent_record(inventor, block->params)));
        KilnBytes bytes = compile_json(inventor->engine, map, &arena);
        if (bytes.data) {
            kiln_pack_destroy(*pack);
            assert_int_equal(kiln_pack_load(inventor->engine, bytes, pack, NULL), KILN_OK);
            inventor->document = kiln_pack_document(*pack, 0);
            used[index] = true;
            i = TRIES;
        } else {
            json_array_remove(blocks, json_array_size(blocks) - 1);
        }
        kiln_arena_release(&arena);
    }
}

static json_t *invent_map(const KilnEngine *engine, int seed, KilnArena *arena) {
    static const char *const places[][2] = {
        {"0m", "0m"}, {"985m", "985m"}, {"0m", "0m"}, {"-985m", "-990m"}};
    json_t *map = json_loads(bare_map, 0, NULL);
    json_object_update_new(json_array_get(json_object_get(map, "blocks"), 0),
                           json_pack("{s[ss] sb}", "at", places[seed % 4][0], places[seed % 4][1],
                                     "mirror", seed % 3 == 0));
    KilnPack *pack = NULL;
    assert_int_equal(kiln_pack_load(engine, compile_json(engine, map, arena), &pack, NULL),
                     KILN_OK);

    // One in five is a single block, over and over, until it is at its cap.
    Inventor inventor = {arena, (KilnRandom)seed, engine, kiln_pack_document(pack, 0),
                         seed % 2 ? 30 : 5};
    uint32_t first = (uint32_t)seed * 19;
    for (uint32_t i = 0; i < (seed % 5 == 4 ? 34U : 22U); i++) {
        uint32_t index = seed % 5 == 4 ? (uint32_t)seed / 5
                         : i % 2       ? first + i / 2
                                       : kiln_random_next(&inventor.random);
        add_block(&inventor, map, index % engine->block_count, &pack);
    }
    kiln_pack_destroy(pack);
    return map;
}

static bool holds(KilnBox outer, KilnBox inner) {
    outer = kiln_box_grow(outer, KILN_MILLI(20));
    return kiln_box_contains(outer, inner.min) && kiln_box_contains(outer, inner.max);
}

// Gives what is wrong after a tick, or NULL. `before` has each fighter's middle from the tick
// before.
static const char *find_fault(const KilnMatch *match, KilnVec2 before[KILN_MAX_PLAYERS],
                              KilnArena *arena) {
    const KilnScene *scene = match->stage->scene;
    for (uint32_t i = 0; i < scene->mover_count; i++) {
        const Mover *mover = &match->terrain.movers[i];
        if (!mover->motion.absent && !holds(mover->collider->range, mover->box)) {
            return kiln_arena_print(arena, "%s has left its range", mover->collider->node->id);
        }
    }
    for (const KilnZone *zone = match->terrain.zones;
         zone < match->terrain.zones + scene->zone_count; zone++) {
        if (!zone->off && !holds(zone->range, zone->box)) {
            return kiln_arena_print(arena, "a zone of %s has left its range", zone->node->id);
        }
    }
    for (int32_t player = 0; player < match->players; player++) {
        const Fighter *fighter = &match->now.round.fighters[player];
        KilnVec2 middle = kiln_box_centre(fighter_box(match, fighter));
        const KilnCollider *solid = kiln_scene_solid_at(scene, middle);
        if (solid && fighter->health > 0 && match->now.round.tick > 1 &&
            !kiln_scene_solid_at(scene, before[player])) {
            return kiln_arena_print(arena, "fighter %d has been pushed into %s", player,
                                    solid->node->id);
        }
        before[player] = middle;
    }
    return NULL;
}

// A world that has been given only the snapshot must be the same world.
static bool snapshot_carries_all(const KilnMatch *match, KilnArena *arena) {
    const KilnScene *scene = match->stage->scene;
    KilnBytes snapshot = {KILN_NEW(arena, uint8_t, kiln_snapshot_size(scene)),
                          kiln_snapshot_size(scene)};
    KilnWorld *copy = NULL;
    kiln_snapshot_write(match->world, (uint8_t *)snapshot.data);
    assert_int_equal(kiln_world_create(scene,
                                       &(KilnWorldDesc){.seed = 99, .rules = match->desc.rules},
                                       &copy, NULL),
                     KILN_OK);
    bool same = kiln_snapshot_read(copy, snapshot, NULL) == KILN_OK &&
                kiln_world_hash(copy) == kiln_world_hash(match->world);
    for (uint32_t i = 0; i < scene->mover_count; i++) {
        same &= memcmp(&kiln_world_movers(copy)[i].now, &kiln_world_movers(match->world)[i].now,
                       sizeof(KilnStop)) == 0;
    }
    kiln_world_destroy(copy);
    return same;
}

// The second match is never drawn, and is rolled back halfway.
static const char *play_twice(const KilnStage *stage, KilnMatchDesc desc, KilnDrawList *list,
                              KilnArena *arena) {
    KilnMatch *drawn = NULL;
    KilnMatch *plain = NULL;
    assert_int_equal(brawl_game.match_start(stage, &desc, &plain, NULL), KILN_OK);
    desc.drawn = true;
    assert_int_equal(brawl_game.match_start(stage, &desc, &drawn, NULL), KILN_OK);
    void *saved = kiln_arena_alloc(arena, 1, brawl_game.state_size(plain));
    KilnVec2 middles[KILN_MAX_PLAYERS] = {{0}};
    const char *fault = NULL;
    for (int tick = 1; tick <= TICKS && !fault; tick++) {
        play_tick(&brawl_game, drawn, desc.players);
        play_tick(&brawl_game, plain, desc.players);
        fault = find_fault(drawn, middles, arena);
        if (tick % DRAW_EVERY == 0 && !fault) {
            kiln_draw_list_clear(list);
            brawl_game.draw(drawn, (KilnShot){{640, 360}, .hud = true}, list);
            brawl_game.listen(drawn, &(KilnSoundList){0});
            fault = brawl_game.hash(drawn) != brawl_game.hash(plain)
                        ? "drawing or a rollback has changed the match"
                    : !snapshot_carries_all(drawn, arena) ? "a snapshot has lost something"
                                                          : NULL;
            brawl_game.save(plain, saved);
            play_tick(&brawl_game, plain, desc.players);
            play_tick(&brawl_game, plain, desc.players);
            brawl_game.restore(plain, saved);
        }
    }
    brawl_game.match_end(drawn);
    brawl_game.match_end(plain);
    return fault;
}

// KILN_SEED plays one map, and prints it first.
TEST(no_valid_map_breaks_the_engine_or_pushes_a_fighter_into_a_solid) {
    const char *only = getenv("KILN_SEED");
    int first = only ? (int)strtol(only, NULL, 10) : 0;
    KilnEngine *engine = brawl_engine();
    KilnArena lasting = {0};
    KilnDrawList list;
    assert_true(engine->block_count <= MOST_BLOCKS &&
                kiln_draw_list_init(&list, &lasting, COMMANDS));
    for (int seed = first; seed < (only ? first + 1 : test_repeats(24, 600)); seed++) {
        KilnArena arena = {0};
        json_t *map = invent_map(engine, seed, &arena);
        if (only) {
            json_dumpf(map, stdout, JSON_COMPACT);
            fflush(stdout);
        }
        KilnVariant variant = {(KilnGore)(seed % 3), (KilnTier)(seed / 3 % 3), .season = "winter"};
        KilnMatchDesc desc = {2 + (uint32_t)seed % 7, .seed = (uint64_t)seed,
                              .rules = {(KilnPace)(seed % 3), seed % 11 == 0, seed % 7 == 0}};
        KilnStage *stage = NULL;
        assert_int_equal(
            brawl_game.stage_open(&(KilnStageDesc){compile_json(engine, map, &arena), "m", variant},
                                  &stage, NULL),
            KILN_OK);
        const char *fault = play_twice(stage, desc, &list, &arena);
        if (fault) {
            fail_msg("KILN_SEED=%d: %s", seed, fault);
        }
        brawl_game.stage_close(stage);
        json_decref(map);
        kiln_arena_release(&arena);
    }
    for (uint32_t i = 0; i < engine->block_count && !only && getenv("KILN_SOAK"); i++) {
        if (!used[i] && suits_a_map(engine, engine->blocks[i])) {
            fail_msg("no map had a %s", engine->blocks[i]->name);
        }
    }
    kiln_arena_release(&lasting);
    kiln_engine_destroy(engine);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_valid_map_breaks_the_engine_or_pushes_a_fighter_into_a_solid),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
