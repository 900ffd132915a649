// libkiln takes all its memory from the caller, and survives having none.
#include "support/content.h"

#include "brawl/brawl.h"

typedef struct Ration {
    int left, held;
} Ration;

static void *allocate(void *context, size_t size) {
    Ration *ration = context;
    if (ration->left-- == 0) {
        return NULL;
    }
    ration->held++;
    return malloc(size);
}

static void release(void *context, void *memory) {
    ((Ration *)context)->held--;
    free(memory);
}

static KilnStatus load_everything(KilnBytes bytes, Ration *ration) {
    KilnEngineDesc desc = brawl_game.describe();
    desc.allocator = (KilnAllocator){allocate, release, ration};
    KilnEngine *engine = NULL;
    KilnPack *pack = NULL;
    KilnScene *scene = NULL;
    KilnWorld *world = NULL;
    KilnScenery *scenery = NULL;
    KilnStatus status = kiln_engine_create(&desc, &engine, NULL);
    status = status ? status : kiln_pack_load(engine, bytes, &pack, NULL);
    status = status ? status : kiln_scene_create(engine, kiln_pack_document(pack, 0), &scene, NULL);
    status =
        status ? status
               : kiln_world_create(scene, &(KilnWorldDesc){.seed = 1, .shown = true}, &world, NULL);
    status = status ? status : kiln_scenery_create(scene, 0, &scenery, NULL);
    kiln_scenery_destroy(scenery);
    kiln_world_destroy(world);
    kiln_scene_destroy(scene);
    kiln_pack_destroy(pack);
    kiln_engine_destroy(engine);
    return status;
}

TEST(any_one_allocation_may_fail) {
    KilnArena arena = {0};
    KilnEngine *engine = brawl_engine();
    KilnBytes bytes = compile_file(engine, "content/templates/map/hazard.json", &arena);
    int failures = 0;
    for (;; failures += test_repeats(7, 1)) {
        Ration ration = {failures};
        KilnStatus status = load_everything(bytes, &ration);
        assert_int_equal(ration.held, 0);
        assert_int_equal(status, ration.left < 0 ? KILN_OUT_OF_MEMORY : KILN_OK);
        if (status == KILN_OK) {
            break;
        }
    }
    assert_true(failures > 10);
    kiln_engine_destroy(engine);
    kiln_arena_release(&arena);
}

TEST(a_full_draw_list_counts_what_it_drops_and_stays_balanced) {
    KilnArena arena = {0};
    KilnDrawList list;
    assert_true(kiln_draw_list_init(&list, &arena, 8));
    KilnGroup group = kiln_group(kiln_translation((KilnPoint){0, 0}));
    for (int i = 0; i < 2; i++) {
        kiln_draw_begin(&list, group);
        for (int j = 0; j < 10; j++) {
            kiln_draw_circle(&list, (KilnPoint){0, 0}, 1, kiln_flat(kiln_rgb(0)));
        }
        kiln_draw_end(&list);
    }
    assert_int_equal(list.count, 8);
    assert_int_equal(list.commands[7].kind, KILN_DRAW_END_GROUP);
    assert_int_equal(list.dropped, 4 + 1 + 10);
    kiln_arena_release(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_one_allocation_may_fail),
        cmocka_unit_test(a_full_draw_list_counts_what_it_drops_and_stays_balanced),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
