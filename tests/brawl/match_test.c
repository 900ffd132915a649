// A match is a function of its seed and inputs, and of nothing else.
#include "support/allocations.h"
#include "support/ring.h"

#include "gate/play.h"

static const Blocks arena_blocks = MAP(
    FLOOR("west", -7, 0, 10, ""), FLOOR("east", 7, 0, 10, ",'ice':true"), LEDGE("deck", 0, 2.5, 6),
    BLOCK("map.solid", "ramp",
          "'kind':'slope','at':" POINT(-9, 0) ",'size':" POINT(4, 2) ",'rises':'left'"),
    BLOCK("map.traverse", "lift", "'kind':'lift','stops':[" POINT(6, 1) "," POINT(9, 6) "]"),
    BLOCK("map.traverse", "pad", "'kind':'pad','at':" POINT(11, 0)),
    BLOCK("map.prop", "barrel", "'kind':'barrel','at':" POINT(0, 2.5)),
    BLOCK("map.spawns", "spawns",
          "'every':'1s','points':[" POINT(-5, 0) "," POINT(5, 0) "," POINT(-3,
                                                                           0) "," POINT(3, 0) "]"));

static uint64_t hash_after(KilnMatch *match, int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
        play_tick(&brawl_game, match, 8);
    }
    return brawl_game.hash(match);
}

// If this fails, the simulation has changed. After a release that needs a new KILN_ENGINE_SIM.
TEST(the_simulation_has_not_drifted) {
    assert_int_equal(KILN_ENGINE_SIM, 1);
    assert_int_equal(
        hash_after(ring_open(arena_blocks, (KilnMatchDesc){.players = 8, .seed = 1}), 20000),
        UINT64_C(0xe1658e2ff60a008f));
}

TEST(another_seed_is_another_match) {
    uint64_t first =
        hash_after(ring_open(arena_blocks, (KilnMatchDesc){.players = 8, .seed = 1}), 600);
    assert_int_not_equal(
        hash_after(ring_open(arena_blocks, (KilnMatchDesc){.players = 8, .seed = 2}), 600), first);
}

TEST(drawing_changes_no_hash_and_neither_it_nor_stepping_allocates) {
    uint64_t unseen =
        hash_after(ring_open(arena_blocks, (KilnMatchDesc){.players = 8, .seed = 3}), 3000);
    KilnMatch *match =
        ring_open(arena_blocks, (KilnMatchDesc){.players = 8, .seed = 3, .drawn = true});
    KilnArena arena = {0};
    KilnDrawList list;
    assert_true(kiln_draw_list_init(&list, &arena, 4096));

    size_t before = allocations;
    for (int tick = 0; tick < 3000; tick++) {
        play_tick(&brawl_game, match, 8);
        kiln_draw_list_clear(&list);
        brawl_game.draw(match, (KilnShot){{1280, 720}, .hud = true}, &list);
        assert_true(list.count > 100 && list.dropped == 0);
    }
    assert_true(before > 0);
    assert_int_equal(allocations, before);
    assert_int_equal(brawl_game.hash(match), unseen);
    kiln_arena_release(&arena);
}

TEST(a_restored_match_plays_on_as_it_did) {
    KilnMatch *match = ring_open(arena_blocks, (KilnMatchDesc){.players = 8, .seed = 4});
    void *saved = test_malloc(brawl_game.state_size(match));
    assert_true(brawl_game.state_size(match) < 20000);
    for (int i = 0; i < test_repeats(30, 600); i++) {
        brawl_game.save(match, saved);
        uint64_t first = hash_after(match, 170);
        brawl_game.restore(match, saved);
        assert_int_equal(hash_after(match, 170), first);
    }
    test_free(saved);
}

TEST(the_bots_inputs_alone_replay_the_match) {
    enum { TICKS = 2000 };
    static KilnInput tape[TICKS][KILN_MAX_PLAYERS];
    KilnMatch *match = ring_open(arena_blocks, (KilnMatchDesc){.players = 8, .seed = 5});
    for (int tick = 0; tick < TICKS; tick++) {
        for (uint32_t player = 0; player < 8; player++) {
            tape[tick][player] = brawl_game.bot(match, player);
        }
        brawl_game.step(match, tape[tick]);
    }
    uint64_t live = brawl_game.hash(match);
    match = ring_open(arena_blocks, (KilnMatchDesc){.players = 8, .seed = 5});
    for (int tick = 0; tick < TICKS; tick++) {
        brawl_game.step(match, tape[tick]);
    }
    assert_int_equal(brawl_game.hash(match), live);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(the_simulation_has_not_drifted, ring_close),
        cmocka_unit_test_teardown(another_seed_is_another_match, ring_close),
        cmocka_unit_test_teardown(drawing_changes_no_hash_and_neither_it_nor_stepping_allocates,
                                  ring_close),
        cmocka_unit_test_teardown(a_restored_match_plays_on_as_it_did, ring_close),
        cmocka_unit_test_teardown(the_bots_inputs_alone_replay_the_match, ring_close),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
