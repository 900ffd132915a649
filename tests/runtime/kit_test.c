// A game's own kit, written against the public header alone, gets the whole machinery.
#include "support/content.h"

#include "author/describe.h"
#include "document/engine.h"
#include "raft.h" // The listing in docs/writing-blocks.md.

#include <string.h>

static KilnStatus create(const KilnBlock *block, KilnEngine **engine, KilnError *error) {
    static KilnBlock kept;
    static const KilnBlock *const blocks[] = {&kept};
    static const KilnKit kit = {"sea", 1, blocks, 1};
    static const KilnKit *const kits[] = {&kit};
    kept = *block;
    return kiln_engine_create(&(KilnEngineDesc){.kits = kits, .kit_count = 1}, engine, error);
}

static const char *const lagoon = "{'doc':'map','id':'lagoon','blocks':[{'b':'sea.raft','id':'raft'"
                                  ",'p':{'at':['0m','0m'],'speed':'1.875m/s'}},"
                                  "{'b':'map.frame','id':'f'},{'b':'map.spawns','id':'s','p':{'"
                                  "points':[['0m','0m'],['1m','0m']]}}]}";

TEST(its_block_is_read_packed_stepped_hashed_and_restored) {
    KilnArena arena = {0};
    KilnEngine *engine = NULL;
    KilnPack *pack = NULL;
    KilnScene *scene = NULL;
    KilnWorld *world = NULL;
    assert_int_equal(create(&sea_raft, &engine, NULL), KILN_OK);
    assert_int_equal(kiln_pack_load(engine, compile_text(engine, lagoon, &arena), &pack, NULL),
                     KILN_OK);
    assert_int_equal(kiln_scene_create(engine, kiln_pack_find(pack, "lagoon"), &scene, NULL),
                     KILN_OK);
    assert_int_equal(kiln_world_create(scene, &(KilnWorldDesc){.seed = 1}, &world, NULL), KILN_OK);
    const KilnNode *node = &scene->document->nodes[0];
    const KilnBody bodies[1] = {{.ground = 1}};
    const KilnFix sunk = KILN_ONE / 32; // In each tick.

    kiln_world_step(world, &(KilnTickDesc){bodies, 1});
    assert_int_equal(kiln_world_motion(world, node).now.offset.y, -sunk);
    KilnBytes now = kiln_world_state(world);
    const void *saved = kiln_arena_copy(&arena, now.data, now.size);

    kiln_world_step(world, &(KilnTickDesc){bodies, 1});
    assert_int_equal(kiln_world_motion(world, node).moved.offset.y, -sunk);
    assert_true(kiln_world_signals(world)[node->first_slot]);
    uint64_t with_one = kiln_world_hash(world);
    kiln_world_restore(world, saved);
    kiln_world_step(world, &(KilnTickDesc){bodies, 0});
    assert_int_not_equal(kiln_world_hash(world), with_one);
    kiln_world_restore(world, saved);
    kiln_world_step(world, &(KilnTickDesc){bodies, 1});
    assert_int_equal(kiln_world_hash(world), with_one);

    kiln_world_destroy(world);
    kiln_scene_destroy(scene);
    kiln_pack_destroy(pack);
    kiln_engine_destroy(engine);
    kiln_arena_release(&arena);
}

TEST(its_block_is_in_the_schema_and_its_packs_wait_for_the_kit) {
    KilnArena arena = {0};
    KilnEngine *engine = NULL;
    assert_int_equal(create(&sea_raft, &engine, NULL), KILN_OK);
    json_t *schema = describe_schema(engine, kiln_engine_kind(engine, "map"), &arena);
    assert_non_null(json_object_get(json_object_get(schema, "$defs"), "sea.raft"));
    json_decref(schema);

    KilnEngine *without = brawl_engine();
    KilnPack *pack = NULL;
    assert_int_equal(kiln_pack_load(without, compile_text(engine, lagoon, &arena), &pack, NULL),
                     KILN_TOO_NEW);
    kiln_engine_destroy(without);
    kiln_engine_destroy(engine);
    kiln_arena_release(&arena);
}

#define WRONG_UNIT(F, R) F(R, 1, KilnTicks, wait, "Its default is a length.", .def = "1m")
KILN_RECORD(WrongUnit, WRONG_UNIT);

#define REPEATED_ID(F, R) \
    F(R, 1, KilnBool, first, "The first.") \
    F(R, 1, KilnBool, second, "Has the same id.")
KILN_RECORD(RepeatedId, REPEATED_ID);

static void assert_refused(KilnBlock block, const char *why) {
    KilnEngine *engine = NULL;
    KilnError error;
    assert_int_equal(create(&block, &engine, &error), KILN_MISUSE);
    assert_null(engine);
    assert_non_null(strstr(error.message, why));
}

TEST(a_faulty_descriptor_is_refused_by_name) {
    assert_refused((KilnBlock){"a", 1, "A.", .params = &WrongUnit_type}, "wait has a default");
    assert_refused((KilnBlock){"a", 1, "A.", .params = &RepeatedId_type}, "second needs an id");
    assert_refused((KilnBlock){"rig", 1, "A.", .params = &RaftParams_type}, "name must be new");
    assert_refused((KilnBlock){"a", 1, "A.", .determinism = KILN_LOOK, .params = &RaftParams_type,
                               .pose = raft_pose},
                   "only a sim block");
    assert_refused((KilnBlock){"a", 1, "A.", .params = &RaftParams_type, .state = &KilnHeader_type},
                   "its state");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(its_block_is_read_packed_stepped_hashed_and_restored),
        cmocka_unit_test(its_block_is_in_the_schema_and_its_packs_wait_for_the_kit),
        cmocka_unit_test(a_faulty_descriptor_is_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
