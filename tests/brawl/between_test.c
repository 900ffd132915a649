// Frames between ticks.
#include "support/ring.h"

#include "brawl/core/draw/draw.h"

#define LIFT \
    BLOCK("map.mover", "lift", "'points':[" POINT(0, 3) "," POINT(12, 3) "],'speed':'3m/s'")

static const KilnNode *node_called(const KilnMatch *match, const char *id) {
    const KilnNode *node = match->stage->scene->document->nodes;
    while (strcmp(node->id, id) != 0) {
        node++;
    }
    return node;
}

static float lift_x(const KilnMatch *match) {
    return kiln_float(kiln_world_motion(match->world, node_called(match, "lift")).now.offset.x);
}

static float feet_x(const KilnMatch *match) {
    return kiln_float(match->now.round.fighters[0].motion.body.at.x);
}

TEST(a_lagging_frame_puts_a_fighter_and_a_mover_between_their_last_two_places) {
    KilnMatch *match = ring_open(ARENA(LIFT), ALONE(.drawn = true));
    ring_hold(STICK(1, 0), 120);
    float feet = feet_x(match);
    float lift = lift_x(match);
    ring_hold(STICK(1, 0), 1);
    assert_true(feet_x(match) - feet > 0.1 && lift_x(match) - lift > 0.01);

    Between room;
    for (int quarter = 0; quarter <= 4; quarter++) {
        float lag = (float)quarter / 4;
        const KilnMatch *shown = match_between(match, lag, &room);
        assert_near(feet_x(shown), feet_x(match) + (feet - feet_x(match)) * lag, 1e-4);
        assert_near(lift_x(shown), lift_x(match) + (lift - lift_x(match)) * lag, 1e-4);
    }
}

TEST(a_fighter_who_has_jumped_across_the_map_is_not_drawn_on_the_way) {
    KilnMatch *match = ring_open(ARENA(LIFT), ALONE(.drawn = true));
    ring_hold(IDLE, 5);
    ring_place(0, 15, 0);
    Between room;
    assert_near(feet_x(match_between(match, 0.5F, &room)), 15, 1e-4);
}

TEST(drawing_at_any_lag_leaves_every_byte_of_the_state_alone) {
    KilnMatch *match = ring_open(ARENA(LIFT), (KilnMatchDesc){.players = 4, .drawn = true});
    KilnArena arena = {0};
    KilnDrawList list;
    size_t size = brawl_game.state_size(match);
    uint8_t *before = KILN_NEW(&arena, uint8_t, size);
    uint8_t *after = KILN_NEW(&arena, uint8_t, size);
    assert_true(kiln_draw_list_init(&list, &arena, 8192));
    for (int tick = 0; tick < 900; tick++) {
        ring_play(1);
        brawl_game.save(match, before);
        kiln_draw_list_clear(&list);
        brawl_game.draw(match, (KilnShot){{640, 360}, .hud = true, .lag = (float)(tick % 7) / 5},
                        &list);
        brawl_game.save(match, after);
        assert_memory_equal(before, after, size);
    }
    kiln_arena_release(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lagging_frame_puts_a_fighter_and_a_mover_between_their_last_two_places),
        cmocka_unit_test(a_fighter_who_has_jumped_across_the_map_is_not_drawn_on_the_way),
        cmocka_unit_test(drawing_at_any_lag_leaves_every_byte_of_the_state_alone),
    };
    return cmocka_run_group_tests(tests, NULL, ring_close);
}
