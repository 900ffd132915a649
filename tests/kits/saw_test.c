#include "support/gallery.h"

#define SAW(more) BLOCK("map.saw", "saw", "'at':" POINT(0, 0) more)

enum { REST, WARNING, ACTIVE };

TEST(it_is_harmless_as_it_spins_up_and_then_cuts_twice_a_second) {
    ring_open(ARENA(SAW(",'knock':'0m/s','damage':10")), ALONE());
    ring_place(0, 0, 0);
    ring_hold(IDLE, 60);
    assert_int_equal(ring_signal("saw.state"), WARNING);
    assert_int_equal(ring_fighter(0)->health, 100);
    ring_hold(IDLE, 60);
    assert_int_equal(ring_fighter(0)->health, 80);
}

TEST(it_reaches_as_far_as_its_radius) {
    ring_open(ARENA(SAW(",'radius':'2m'")), ALONE());
    ring_place(0, 2.35F, 0);
    ring_hold(IDLE, 120);
    assert_int_equal(ring_fighter(0)->health, 100);
    ring_place(0, 2.25F, 0);
    ring_hold(IDLE, 2);
    assert_int_equal(ring_fighter(0)->health, 70);
}

static float thrown_to(Blocks blocks) {
    ring_open(blocks, ALONE());
    ring_place(0, 0, 0);
    ring_hold(IDLE, 85);
    return ring_feet().x;
}

TEST(its_top_throws_the_way_that_it_moves) {
    assert_true(thrown_to(ARENA(SAW(",'spin':'-360deg/s'"))) > 0.5F);
    assert_true(thrown_to(ARENA(SAW(",'spin':'360deg/s'"))) < -0.5F);
}

TEST(it_waits_to_be_started_and_is_harmless_once_stopped) {
    ring_open(ARENA(SAW(""), AT(100, "saw.start"), AT(300, "saw.stop")), ALONE());
    assert_in_range(ring_until("saw.state", WARNING, 200), 101, 103);
    assert_in_range(ring_until("saw.state", REST, 300), 301, 303);
    ring_place(0, 0, 0);
    ring_hold(IDLE, 120);
    assert_int_equal(ring_fighter(0)->health, 100);
}

TEST(with_hazards_off_it_never_cuts) {
    ring_open(ARENA(SAW(",'lethal':true")), ALONE(.rules.no_hazards = true));
    ring_place(0, 0, 0);
    ring_hold(IDLE, 300);
    assert_int_equal(ring_fighter(0)->health, 100);
}

#define RUNNER \
    BLOCK("map.mover", "rail", \
          "'kind':'carrier','ease':'linear','points':[" POINT(-6, 0.5) "," POINT(6, 0.5) "]"), \
        SAW(",'on':'rail'")

// At 2 m/s, its rim meets the fighter's side after 6 - 0.8 - 0.3 m.
TEST(a_mover_carries_it_to_a_fighter) {
    ring_open(ARENA(RUNNER), ALONE());
    ring_place(0, 0, 0);
    assert_near(ring_until("saw.hit", 1, 300), 4.9 / 2 * 60, 4);
}

TEST(a_bot_keeps_out_of_the_way_of_one_that_moves) {
    ring_open(ARENA(RUNNER), ALONE());
    ring_place(0, 0, 0);
    ring_play(200);
    assert_int_equal(ring_fighter(0)->health, 100);
}

TEST(a_bot_jumps_one_that_never_stops) {
    ring_open(ARENA(SAW("")), (KilnMatchDesc){.players = 2});
    ring_place(0, -10, 0);
    ring_place(1, 20, 0);
    assert_true(ring_chase(300, 5) && ring_fighter(0)->health == 100);
}

static int drops_of_blood(KilnGore gore, uint64_t *hash) {
    Gallery *gallery = gallery_open(ARENA(SAW("")), SHOWN(.variant.gore = gore));
    gallery->bodies[gallery->body_count++] = (KilnBody){.size = {KILN_ONE / 2, KILN_ONE}};
    gallery_run_to(65);
    *hash = kiln_world_hash(gallery->world);
    Marks marks = gallery_draw(KILN_LAYER_OVER);
    int drops = 0;
    for (int i = 0; i < marks.count; i++) {
        drops += marks.items[i].color.r > 150 && marks.items[i].color.g < 50;
    }
    return drops;
}

TEST(blood_follows_the_gore_level_and_changes_nothing_else) {
    uint64_t hashes[3];
    assert_int_equal(drops_of_blood(KILN_GORE_LOW, &hashes[0]), 0);
    int medium = drops_of_blood(KILN_GORE_MEDIUM, &hashes[1]);
    assert_true(medium > 0);
    assert_int_equal(drops_of_blood(KILN_GORE_EXTREME, &hashes[2]), 3 * medium);
    assert_true(hashes[0] == hashes[1] && hashes[1] == hashes[2]);
}

static int close_all(void **state) {
    return ring_close(state) | gallery_close(state);
}

TEST(it_goes_round_with_a_rotor) {
    ring_open(ARENA(BLOCK("map.rotor", "wheel", "'speed':'90deg/s','at':" POINT(0, 8)),
                    BLOCK("map.saw", "saw", "'on':'wheel','at':" POINT(3, 0))),
              ALONE());
    KilnVec2 apart = {0};
    for (int tick = 0; tick < 300; tick++) {
        ring_hold(IDLE, 1);
        KilnVec2 plank = ring_mover("wheel", 0)->motion.now.offset;
        KilnVec2 now = kiln_vec2_sub(ring_zone("saw")->from, plank);
        apart = tick == 0 ? now : apart;
        assert_true(kiln_vec2_length(kiln_vec2_sub(now, apart)) < KILN_MILLI(10));
    }
}

TEST(it_warns_afresh_when_its_carrier_appears_or_jumps) {
    ring_open(ARENA(BLOCK("map.piece", "plank", "'start':'hidden','at':" POINT(0, 3)),
                    SAW(",'on':'plank'"),
                    BLOCK("logic.rule", "rule", "'at':'3s','do':'plank.show'")),
              ALONE());
    assert_in_range(ring_until("saw.state", WARNING, 200), 180, 183);
    assert_in_range(ring_until("saw.state", ACTIVE, 100), 240, 243);

    ring_open(
        ARENA(BLOCK("map.mover", "rail",
                    "'kind':'carrier','ends':'restart','points':[" POINT(0, 3) "," POINT(6, 3) "]"),
              SAW(",'on':'rail'")),
        ALONE());
    ring_until("saw.state", ACTIVE, 100);
    assert_in_range(ring_until("saw.state", WARNING, 200), 180, 183);
    assert_in_range(ring_until("saw.state", ACTIVE, 100), 239, 243);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_is_harmless_as_it_spins_up_and_then_cuts_twice_a_second),
        cmocka_unit_test(it_reaches_as_far_as_its_radius),
        cmocka_unit_test(its_top_throws_the_way_that_it_moves),
        cmocka_unit_test(it_waits_to_be_started_and_is_harmless_once_stopped),
        cmocka_unit_test(with_hazards_off_it_never_cuts),
        cmocka_unit_test(a_mover_carries_it_to_a_fighter),
        cmocka_unit_test(a_bot_keeps_out_of_the_way_of_one_that_moves),
        cmocka_unit_test(a_bot_jumps_one_that_never_stops),
        cmocka_unit_test(blood_follows_the_gore_level_and_changes_nothing_else),
        cmocka_unit_test(it_goes_round_with_a_rotor),
        cmocka_unit_test(it_warns_afresh_when_its_carrier_appears_or_jumps),
    };
    return cmocka_run_group_tests(tests, NULL, close_all);
}
