#include "support/gallery.h"

#define TRAMPOLINE(more) BLOCK("map.bumper", "bumper", "'kind':'box','at':" POINT(0, 0) more)
#define WALL(more) TRAMPOLINE(",'size':" POINT(0.4, 2) more)
#define CIRCLE(more) BLOCK("map.bumper", "bumper", "'radius':'1m','at':" POINT(0, 5) more)

// The velocity, in metres a second, that a small body is given as it comes to a bumper.
static KilnPoint thrown(Blocks blocks, KilnBodyKind kind, KilnPoint at, KilnPoint velocity) {
    KilnBody body = {0, kind, kiln_vec2(at), {KILN_ONE / 2, KILN_ONE / 2}, kiln_vec2(velocity)};
    KilnEffects effects =
        kiln_world_step(gallery_open(blocks, SHOWN())->world, &(KilnTickDesc){&body, 1});
    for (uint32_t i = 0; i < effects.count; i++) {
        if (effects.items[i].kind == KILN_EFFECT_LAUNCH) {
            return kiln_point(effects.items[i].velocity);
        }
    }
    return velocity;
}

static void assert_velocity(KilnPoint velocity, float x, float y) {
    assert_near(velocity.x, x, 0.02);
    assert_near(velocity.y, y, 0.02);
}

TEST(it_gives_back_a_share_of_the_speed_and_never_less_than_its_least) {
    Blocks map = ARENA(TRAMPOLINE(",'bounce':'50%','speed':'6m/s'"));
    KilnPoint on = {0, 0.4F};
    assert_velocity(thrown(map, KILN_BODY_PLAYER, on, (KilnPoint){3, -20}), 3, 10);
    assert_velocity(thrown(map, KILN_BODY_PROP, on, (KilnPoint){3, -2}), 3, 6);
    assert_velocity(thrown(map, KILN_BODY_ITEM, on, (KilnPoint){0, 0}), 0, 6);
    assert_velocity(thrown(map, KILN_BODY_PLAYER, on, (KilnPoint){3, 1}), 3, 1);
}

// Falling onto its shoulder, at 45 degrees, a perfect bounce turns a fall into a level flight.
TEST(a_circle_reflects_about_its_normal) {
    assert_velocity(thrown(ARENA(CIRCLE(",'bounce':'100%','speed':'1m/s'")), KILN_BODY_ITEM,
                           (KilnPoint){0.8F, 5.55F}, (KilnPoint){0, -10}),
                    10, 0);
}

TEST(a_wall_throws_back_on_either_side) {
    Blocks map = ARENA(WALL(""));
    assert_velocity(thrown(map, KILN_BODY_PROP, (KilnPoint){-0.4F, 1}, (KilnPoint){5, 2}), -16, 2);
    assert_velocity(thrown(map, KILN_BODY_PROP, (KilnPoint){0.4F, 1}, (KilnPoint){-5, 2}), 16, 2);
}

TEST(a_launch_is_the_same_for_every_body_and_leaves_no_room_for_a_bounce) {
    assert_velocity(thrown(ARENA(CIRCLE(",'launch':['7m/s','9m/s']")), KILN_BODY_PLAYER,
                           (KilnPoint){-1, 5}, (KilnPoint){30, 0}),
                    7, 9);
    assert_string_equal(gallery_problems(ARENA(CIRCLE(",'launch':['7m/s','9m/s'],'bounce':'50%'"))),
                        "no-effect");
}

TEST(a_fighter_flies_as_high_as_bots_are_told_even_with_hazards_off) {
    ring_open(ARENA(TRAMPOLINE("")), ALONE(.rules.no_hazards = true));
    assert_int_equal(ring_zone("bumper")->vector.y, 16 * KILN_ONE);
    ring_place(0, 0, 0);
    ring_until("bumper.hit", 1, 3);
    ring_hold(IDLE, 28);
    assert_near(ring_feet().y, 16.0 * 16 / (2 * 32), 0.2);
}

TEST(a_body_passes_through_until_its_cooldown_is_over) {
    ring_open(ARENA(TRAMPOLINE(",'cooldown':'3s'")), ALONE());
    ring_place(0, 0, 0);
    int first = ring_until("bumper.hit", 1, 3);
    ring_hold(IDLE, 1);
    assert_int_equal(ring_until("bumper.hit", 1, 300), first + 180);
}

TEST(a_fighter_cannot_run_through_a_wall) {
    ring_open(ARENA(WALL("")), ALONE());
    ring_place(0, -3, 0);
    for (int tick = 0; tick < 300; tick++) {
        ring_hold(STICK(1, 0), 1);
        assert_true(ring_feet().x < 0);
    }
}

TEST(a_bot_bounces_up_to_what_it_cannot_jump_to) {
    ring_open(ARENA(LEDGE("perch", 12, 5, 20), TRAMPOLINE(",'speed':'20m/s'")),
              (KilnMatchDesc){.players = 2});
    ring_place(0, -6, 0);
    ring_place(1, 20, 5);
    assert_true(ring_chase(400, 10));
    assert_true(ring_feet().y > 4.9F);
}

TEST(a_bot_jumps_a_wall) {
    ring_open(ARENA(WALL("")), (KilnMatchDesc){.players = 2});
    ring_place(0, -6, 0);
    ring_place(1, 20, 0);
    assert_true(ring_chase(240, 5));
}

static int close_all(void **state) {
    return ring_close(state) | gallery_close(state);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_gives_back_a_share_of_the_speed_and_never_less_than_its_least),
        cmocka_unit_test(a_circle_reflects_about_its_normal),
        cmocka_unit_test(a_wall_throws_back_on_either_side),
        cmocka_unit_test(a_launch_is_the_same_for_every_body_and_leaves_no_room_for_a_bounce),
        cmocka_unit_test(a_fighter_flies_as_high_as_bots_are_told_even_with_hazards_off),
        cmocka_unit_test(a_body_passes_through_until_its_cooldown_is_over),
        cmocka_unit_test(a_fighter_cannot_run_through_a_wall),
        cmocka_unit_test(a_bot_bounces_up_to_what_it_cannot_jump_to),
        cmocka_unit_test(a_bot_jumps_a_wall),
    };
    return cmocka_run_group_tests(tests, NULL, close_all);
}
