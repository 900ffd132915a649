#include "support/ring.h"

#include <string.h>

#define SPAWNER(pool, more) \
    BLOCK("map.spawner", "spawner", \
          "'pool':[" pool "],'points':[" POINT(-3, 0) "," POINT(3, 0) "]" more)
#define WEAPON(name, weight) "{'item':'builtin:weapon/" name "','weight':" #weight "}"

static int count_items(const KilnMatch *match, const char *name) {
    int count = 0;
    for (const Item *item = match->now.round.items; item < match->now.round.items + MOST_ITEMS;
         item++) {
        count +=
            item->gear.type != NOTHING &&
            strcmp(kiln_engine_profile(match->stage->scene->engine)->nodes[item->gear.type - 1].id,
                   name) == 0;
    }
    return count;
}

static int count_props(const KilnMatch *match, bool explosive) {
    int count = 0;
    for (int32_t i = 0; i < match->stage->prop_count; i++) {
        count +=
            match->now.round.props[i].present && match->stage->props[i]->explosive == explosive;
    }
    return count;
}

static int next_spawn(void) {
    ring_hold(IDLE, 1);
    return ring_until("spawner.spawned", 1, 900) - 1;
}

TEST(it_spawns_first_and_then_at_each_interval_at_the_pace) {
    ring_open(ARENA(SPAWNER(WEAPON("smg", 1), ",'first':'2s','every':'3s'")), ALONE());
    assert_int_equal(next_spawn(), 120);
    assert_int_equal(next_spawn(), 120 + 180);
    ring_open(ARENA(SPAWNER(WEAPON("smg", 1), ",'first':'2s','every':'3s'")),
              ALONE(.rules.pace = KILN_PACE_CALM));
    assert_int_equal(next_spawn(), 180);
    assert_int_equal(next_spawn(), 180 + 270);
}

TEST(at_its_limit_it_waits_until_one_is_taken_and_then_fills_the_clear_point) {
    KilnMatch *match = ring_open(ARENA(SPAWNER(WEAPON("smg", 1), ",'every':'1s'")), ALONE());
    ring_hold(IDLE, 600);
    assert_int_equal(count_items(match, "smg"), 2);
    ring_place(0, 3, 0);
    ring_hold(IDLE, 2);
    ring_place(0, 20, 0);
    assert_int_equal(count_items(match, "smg"), 1);
    assert_in_range(next_spawn(), 600 + 60, 600 + 62);
    assert_int_equal(match->now.round.items[0].body.at.x, -match->now.round.items[1].body.at.x);
}

TEST(what_others_spawn_is_not_its_own) {
    KilnMatch *match = ring_open(
        ARENA(BLOCK("map.prop", "crate", "'at':" POINT(10, 0))
                  SPAWNER(WEAPON("smg", 1), ",'every':'1s'")
                      BLOCK("map.spawner", "other",
                            "'every':'1s','pool':[" WEAPON(
                                "sword", 1) ",{'kind':'barrel'}],'points':[" POINT(8, 0) "]")),
        ALONE());
    ring_hold(IDLE, 600);
    assert_int_equal(count_items(match, "smg"), 2);
    assert_int_equal(count_items(match, "sword") + count_props(match, true), 2);
}

TEST(parked_props_come_out_one_by_one_and_come_back_when_broken) {
    KilnMatch *match =
        ring_open(ARENA(SPAWNER("{'kind':'crate','parked':3},{'kind':'barrel','parked':1}",
                                ",'every':'1s','limit':9")),
                  ALONE());
    assert_int_equal(count_props(match, false), 0);
    ring_hold(IDLE, 600);
    assert_int_equal(count_props(match, false), 3);
    assert_int_equal(count_props(match, true), 1);
    match->now.round.props[1].health = 0;
    next_spawn();
    assert_int_equal(match->now.round.props[1].health, 40);
    assert_int_equal(count_props(match, false), 3);
}

// Of 400 picks at one in four, the count is within 4 standard deviations, 35, of 100.
TEST(picks_follow_the_weights) {
    KilnMatch *match = ring_open(
        ARENA(SPAWNER(WEAPON("smg", 3) "," WEAPON("sword", 1), ",'first':'0.1s','every':'0.1s'")),
        ALONE());
    int swords = 0;
    for (int pick = 0; pick < 400; pick++) {
        ring_hold(IDLE, 6);
        assert_int_equal(count_items(match, "smg") + count_items(match, "sword"), 1);
        swords += count_items(match, "sword");
        memset(match->now.round.items, 0, sizeof match->now.round.items);
    }
    assert_in_range(swords, 65, 135);
}

TEST(one_that_is_fired_spawns_only_then) {
    KilnMatch *match = ring_open(ARENA(SPAWNER(WEAPON("smg", 1), "") BLOCK(
                                     "logic.rule", "go", "'at':'5s','do':'spawner.fire'")),
                                 ALONE());
    assert_int_equal(next_spawn(), 300 + 1);
    ring_hold(IDLE, 900);
    assert_int_equal(count_items(match, "smg"), 1);
}

TEST(a_bot_fetches_what_it_spawns) {
    ring_open(ARENA(SPAWNER(WEAPON("sword", 1), ",'first':'0s','every':'0.1s'")),
              (KilnMatchDesc){.players = 2});
    ring_play(240);
    assert_int_not_equal(ring_fighter(0)->gear.type, NOTHING);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_spawns_first_and_then_at_each_interval_at_the_pace),
        cmocka_unit_test(at_its_limit_it_waits_until_one_is_taken_and_then_fills_the_clear_point),
        cmocka_unit_test(what_others_spawn_is_not_its_own),
        cmocka_unit_test(parked_props_come_out_one_by_one_and_come_back_when_broken),
        cmocka_unit_test(picks_follow_the_weights),
        cmocka_unit_test(one_that_is_fired_spawns_only_then),
        cmocka_unit_test(a_bot_fetches_what_it_spawns),
    };
    return cmocka_run_group_tests(tests, NULL, ring_close);
}
