// film.prop, film.weaponprop and film.mark.
#include "support/theatre.h"

#include <math.h>

enum { END = 120 }; // Of the film.

#define RIG(id, color, more) \
    BLOCK("rig", id, "'parts':[{'kind':'box','size':['1m','0.2m'],'fill':'" color "'}]" more)
#define PLANK RIG("plank", "#102030", "")
#define FILM_PROP(params) BLOCK("film.prop", "prop", "'look':'plank'," params)
#define WEAPON(params) BLOCK("film.weaponprop", "weapon", params)
#define MARK(params) BLOCK("film.mark", "mark", "'look':'plank'," params)
#define DROPPED(from, more) "'path':[{'offset':" from "},{'kind':'dropped','at':'1t'" more "}]"

// Little more than the take needs. Wherever it is put on that, no edge is 6 m from the origin.
#define ISLAND MAP(FLOOR("ground", 0, 0, 6, ""), SPAWNS(POINT(-2, 0), POINT(2, 0), ""))

static const Theatre *theatre;

static KilnTransform place_at(KilnTicks tick, const char *id) {
    const KilnInstant *now = theatre_run_to(tick);
    const KilnNode *node = now->film->document->nodes;
    while (strcmp(node->id, id) != 0) {
        node++;
    }
    return kiln_instant_place(now, node);
}

static int shapes_at(KilnTicks tick, const char *id) {
    theatre_run_to(tick);
    return theatre_draw(id).count;
}

static void assert_at(KilnPoint point, float x, float y) {
    assert_near(point.x, x, 0.005);
    assert_near(point.y, y, 0.005);
}

static float in_arena(float x) {
    KilnSpot spot = theatre->match->now.round.finale.spot;
    return kiln_float(spot.origin.x) + (spot.mirrored ? -x : x);
}

TEST(a_prop_is_drawn_on_its_point_and_only_within_its_window) {
    theatre_open(FILM(PLANK, FILM_PROP("'path':{'on':'victim.head'},'from':'10t','until':'80t'")),
                 SCREENED());
    assert_int_equal(shapes_at(9, "prop"), 0);
    assert_int_equal(shapes_at(10, "prop"), 1);
    KilnPoint head = theatre_run_to(79)->actors[KILN_VICTIM].joints[KILN_JOINT_HEAD];
    KilnPoint drawn = theatre_draw("prop").items[0].centre;
    assert_true(kiln_point_length(kiln_point_sub(drawn, theatre_pixel(head))) < 1);
    assert_int_equal(shapes_at(80, "prop"), 0);
}

TEST(a_flight_is_highest_halfway_and_ends_on_its_station) {
    theatre_open(
        FILM(PLANK, FILM_PROP("'path':[{'offset':['-1m','1m']},{'kind':'flown','at':'10t',"
                              "'offset':['3m','1m'],'over':'20t','arc':'2m','spin':'1000deg/s'}]")),
        SCREENED());
    assert_at(place_at(10, "prop").origin, -1, 1);
    assert_at(place_at(20, "prop").origin, 1, 3);
    assert_at(place_at(20, "prop").x_axis, -1, 0); // 333 degrees are rounded to a whole turn.
    assert_at(place_at(30, "prop").origin, 3, 1);
    assert_at(place_at(30, "prop").x_axis, 1, 0);
}

TEST(what_is_dropped_never_sinks_in_and_ends_flat_on_the_floor) {
    theatre_open(FILM(PLANK, FILM_PROP(DROPPED(POINT(0, 2), ",'spin':'200deg/s'"))), SCREENED());
    for (KilnTicks tick = 0; tick < END; tick++) {
        KilnTransform place = place_at(tick, "prop");
        assert_true(place.origin.y - fabsf(place.x_axis.y) / 2 > -0.001F);
    }
    assert_at(place_at(END, "prop").origin, 0, 0.1F);
    assert_near(place_at(END, "prop").x_axis.y, 0, 0.001);
}

TEST(nothing_that_is_dropped_rests_beyond_an_edge) {
    static const char *const drops[] = {
        FILM_PROP(DROPPED(POINT(0, 2), ",'velocity':['15m/s','5m/s']")),
        FILM_PROP(DROPPED(POINT(0, 2), ",'velocity':['-15m/s','5m/s']")),
        FILM_PROP(DROPPED(POINT(9, 2), "")),
        FILM_PROP(DROPPED(POINT(-9, 0), "")),
    };
    for (uint32_t i = 0; i < 2 * KILN_COUNT(drops); i++) {
        theatre = theatre_open(FILM(PLANK, drops[i / 2]), SCREENED(.round = i % 2, .map = ISLAND));
        KilnPoint rest = place_at(END, "prop").origin;
        assert_near(fabsf(in_arena(rest.x)), 2.5, 0.3);
        assert_near(rest.y, 0.1, 0.001);
    }
}

TEST(a_rig_that_draws_nothing_or_is_vast_still_has_a_place) {
    static const char *const rigs[] = {
        BLOCK("rig", "plank", "'parts':[{'kind':'circle','radius':'1m','alpha':'0%'}]"),
        BLOCK("rig", "plank", "'parts':[{'kind':'rig','rig':'far','scale':'10000%'}]"),
    };
    for (uint32_t i = 0; i < KILN_COUNT(rigs); i++) {
        theatre_open(FILM(BLOCK("rig", "far",
                                "'parts':[{'kind':'circle','radius':'1m','at':['900m','0m']}]"),
                          rigs[i], FILM_PROP(DROPPED(POINT(0, 2), ",'spin':'90deg/s'"))),
                     SCREENED());
        assert_true(kiln_point_length(place_at(END, "prop").origin) < 100);
    }
}

TEST(a_rule_changes_a_props_art) {
    theatre_open(FILM(PLANK, RIG("split", "#a0b0c0", ""),
                      FILM_PROP("'path':{},'states':[{'name':'broken','look':'split'}]")),
                 SCREENED(.more = ",'timeline':[{'at':'impact','do':'prop.state:broken'}]"));
    theatre_run_to(58);
    assert_int_equal(theatre_draw("prop").items[0].color.r, 0x10);
    theatre_run_to(60);
    assert_int_equal(theatre_draw("prop").items[0].color.r, 0xa0);
}

TEST(a_prop_comes_as_dark_ink_and_then_takes_its_colour) {
    theatre_open(FILM(RIG("plank", "#ffffff", ""), FILM_PROP("'path':{},'from':'10t','ink':'20t'")),
                 SCREENED());
    assert_true(shapes_at(18, "prop") > 1);
    assert_true(theatre_draw("prop").items[0].color.g < 40);
    assert_int_equal(shapes_at(30, "prop"), 1);
    assert_int_equal(theatre_draw("prop").items[0].color.g, 255);
}

TEST(props_weapons_and_marks_outlast_the_film_for_as_long_as_they_say) {
    theatre_open(FILM(PLANK, FILM_PROP("'path':{},'stays':'1s'"),
                      MARK("'time':'down','stays':'4s'"),
                      WEAPON("'whose':'victim','path':{},'stays':'2s'"),
                      BLOCK("film.prop", "brief", "'look':'plank','path':{}"),
                      BLOCK("shape", "plain", "'kind':'circle','radius':'1m'"),
                      BLOCK("film.handoff", "handoff", "'gloat':'8s'")),
                 SCREENED());
    assert_int_equal(shapes_at(END - 1, "brief") + shapes_at(END - 1, "plain"), 2);
    assert_int_equal(shapes_at(END, "brief") + shapes_at(END, "plain"), 0);
    static const char *const ids[] = {"prop", "weapon", "mark"};
    for (int i = 0; i < 3; i++) {
        KilnTicks gone = END + (KILN_TICK_RATE << i);
        theatre_run_to(gone - 15);
        assert_near(theatre_draw(ids[i]).items[0].opacity, 0.5, 0.001);
        assert_int_equal(shapes_at(gone, ids[i]), 0);
    }
}

// The game's own camera shows it now, so the plank's length is the yardstick.
TEST(a_mark_is_where_it_was_made_after_the_film_whichever_way_that_faced) {
    for (uint32_t round = 0; round < 2; round++) {
        theatre = theatre_open(FILM(PLANK, MARK("'time':'down','offset':['2m','0m']"),
                                    BLOCK("film.mark", "origin", "'look':'plank','time':'down'")),
                               SCREENED(.round = round));
        theatre_run_to(END + 5);
        Mark origin = theatre_draw("origin").items[0];
        float metre = origin.bounds.max.x - origin.bounds.min.x;
        assert_int_equal(theatre->match->now.round.finale.spot.mirrored, round);
        assert_near((theatre_draw("mark").items[0].centre.x - origin.centre.x) / metre,
                    round ? -2 : 2, 0.01);
    }
}

TEST(a_mark_grows_on_the_floor_under_where_its_element_was) {
    theatre_open(FILM(PLANK, MARK("'time':'impact','on':'victim.head','grow':'19t'")), SCREENED());
    assert_int_equal(shapes_at(59, "mark"), 0);
    float x = theatre_run_to(60)->actors[KILN_VICTIM].joints[KILN_JOINT_HEAD].x;
    theatre_run_to(69);
    Mark half = theatre_draw("mark").items[0];
    assert_true(half.clipped);
    assert_near(half.clip.max.x, half.centre.x, 1);
    theatre_run_to(100);
    KilnPoint drawn = theatre_draw("mark").items[0].centre;
    assert_true(kiln_point_length(kiln_point_sub(drawn, theatre_pixel((KilnPoint){x, 0}))) < 1);
}

TEST(none_of_a_floor_mark_is_beyond_an_edge_but_a_wall_mark_is_where_it_is_put) {
    theatre = theatre_open(
        FILM(PLANK, MARK("'time':'start','offset':['9m','0m']"),
             BLOCK("film.mark", "high",
                   "'look':'plank','time':'start','offset':['1m','2m'],'surface':'wall'")),
        SCREENED(.map = ISLAND));
    theatre_run_to(30);
    float edge = theatre_pixel((KilnPoint){3 - in_arena(0), 0}).x;
    assert_true(theatre_draw("mark").items[0].bounds.max.x < edge + 1);
    assert_near(theatre_draw("high").items[0].centre.y, theatre_pixel((KilnPoint){1, 2}).y, 1);
}

TEST(art_that_depicts_gore_is_withheld_below_its_level_in_the_film_and_after_it) {
    for (KilnGore gore = KILN_GORE_LOW; gore <= KILN_GORE_EXTREME; gore++) {
        theatre_open(FILM(RIG("plank", "#102030", ",'depicts':'blood'"),
                          RIG("hand", "#102030", ",'depicts':'cuts'"),
                          BLOCK("rig", "wrapped", "'parts':[{'kind':'rig','rig':'hand'}]"),
                          MARK("'time':'start'"),
                          BLOCK("film.prop", "prop", "'look':'wrapped','path':{},'stays':'2s'")),
                     AT_GORE(gore));
        for (KilnTicks tick = 30; tick < 2 * END; tick += END) {
            assert_int_equal(shapes_at(tick, "mark"), gore >= KILN_GORE_MEDIUM);
            assert_int_equal(shapes_at(tick, "prop"), gore == KILN_GORE_EXTREME);
        }
    }
}

TEST(what_a_film_leaves_is_as_its_logic_last_had_it) {
    theatre_open(FILM(PLANK, BLOCK("logic.delay", "late", "'in':'take.cue == down','time':'1s'"),
                      FILM_PROP("'path':{},'stays':'9s','when':'late.out'"),
                      MARK("'time':'start','when':'!late.out'")),
                 SCREENED());
    assert_int_equal(shapes_at(END + 60, "prop"), 0);
    assert_int_equal(shapes_at(END + 60, "mark"), 1);
}

TEST(a_rehearsal_has_the_games_signals) {
    for (uint32_t round = 0; round < 2; round++) {
        theatre_open(FILM(PLANK, FILM_PROP("'path':{},'when':'game.round == 2'")),
                     SCREENED(.round = round));
        assert_int_equal(shapes_at(30, "prop"), round);
    }
}

TEST(the_ghosts_of_a_prop_are_withheld_with_it) {
    for (KilnGore gore = KILN_GORE_LOW; gore <= KILN_GORE_MEDIUM; gore++) {
        theatre_open(FILM(RIG("plank", "#102030", ",'depicts':'blood'"),
                          FILM_PROP("'path':{'on':'victim.head'}"),
                          BLOCK("fx.ghosts", "ghosts", "'kind':'prop','prop':'prop'")),
                     AT_GORE(gore));
        assert_int_equal(shapes_at(80, "ghosts") > 0, gore == KILN_GORE_MEDIUM);
    }
}

static const char *held_at(KilnTicks tick, KilnRole role) {
    const KilnNode *weapon = theatre_run_to(tick)->actors[role].weapon;
    return weapon ? weapon->id : "";
}

TEST(a_weapon_is_hidden_lent_or_taken_from_the_hand_within_a_window) {
    theatre_open(FILM(BLOCK("film.weaponprop", "holstered",
                            "'kind':'hidden','whose':'killer','until':'10t'"),
                      BLOCK("film.weaponprop", "lent",
                            "'kind':'wielded','whose':'victim','weapon':'builtin:weapon/sword',"
                            "'from':'10t','until':'20t'"),
                      WEAPON("'whose':'killer','from':'20t','path':{'offset':['1m','2m']}")),
                 SCREENED());
    assert_string_equal(held_at(9, KILN_KILLER), "");
    assert_string_equal(held_at(9, KILN_VICTIM), "");
    assert_string_equal(held_at(10, KILN_KILLER), "pistol");
    assert_string_equal(held_at(10, KILN_VICTIM), "sword");
    assert_int_equal(shapes_at(19, "weapon"), 0);
    assert_string_equal(held_at(20, KILN_KILLER), "");
    assert_string_equal(held_at(20, KILN_VICTIM), "");
    assert_true(shapes_at(20, "weapon") > 0);
    assert_at(place_at(20, "weapon").origin, 1, 2);
}

// A rehearsal changes its weapon after every second round.
TEST(a_film_that_plays_again_remembers_nothing_of_the_last_time) {
    theatre = theatre_open(FILM(PLANK), SCREENED(.round = 1));
    assert_string_equal(held_at(10, KILN_KILLER), "pistol");
    KilnTicks tick = 10;
    while (theatre->match->now.round.number == 1) {
        theatre_run_to(++tick);
    }
    assert_string_equal(held_at(tick + 10, KILN_KILLER), "smg");
}

TEST(what_could_not_work_is_reported) {
    static const char *const cases[][2] = {
        {FILM_PROP("'path':{'kind':'dropped'}"), "no-effect"},
        {FILM_PROP("'path':[{},{'at':'down'},{'at':'impact'}]"), "unsorted"},
        {FILM_PROP("'path':{'on':'killer.head'},'stays':'1s'"), "left-in-the-air"},
        {FILM_PROP("'path':{},'until':'down','stays':'1s'"), "left-in-the-air"},
        {FILM_PROP("'path':{},'layer':'top','stays':'1s'"), "no-effect"},
        {FILM_PROP("'path':{},'ink':'1s'"), "no-effect"},
        {FILM_PROP("'path':{},'states':[{'name':'whole','look':'plank'}]"), "duplicate-id"},
        {MARK("'time':'down','offset':['0m','1m']"), "no-effect"},
        {WEAPON("'kind':'hidden'"), "missing-key"},
        {WEAPON("'whose':'killer','path':{},'stays':'1s'"), "two-weapons"},
    };
    for (uint32_t i = 0; i < KILN_COUNT(cases); i++) {
        assert_string_equal(theatre_problems(FILM(PLANK, cases[i][0])), cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_prop_is_drawn_on_its_point_and_only_within_its_window),
        cmocka_unit_test(a_flight_is_highest_halfway_and_ends_on_its_station),
        cmocka_unit_test(what_is_dropped_never_sinks_in_and_ends_flat_on_the_floor),
        cmocka_unit_test(nothing_that_is_dropped_rests_beyond_an_edge),
        cmocka_unit_test(a_rig_that_draws_nothing_or_is_vast_still_has_a_place),
        cmocka_unit_test(a_rule_changes_a_props_art),
        cmocka_unit_test(a_prop_comes_as_dark_ink_and_then_takes_its_colour),
        cmocka_unit_test(props_weapons_and_marks_outlast_the_film_for_as_long_as_they_say),
        cmocka_unit_test(a_mark_is_where_it_was_made_after_the_film_whichever_way_that_faced),
        cmocka_unit_test(a_mark_grows_on_the_floor_under_where_its_element_was),
        cmocka_unit_test(none_of_a_floor_mark_is_beyond_an_edge_but_a_wall_mark_is_where_it_is_put),
        cmocka_unit_test(
            art_that_depicts_gore_is_withheld_below_its_level_in_the_film_and_after_it),
        cmocka_unit_test(a_weapon_is_hidden_lent_or_taken_from_the_hand_within_a_window),
        cmocka_unit_test(what_a_film_leaves_is_as_its_logic_last_had_it),
        cmocka_unit_test(a_rehearsal_has_the_games_signals),
        cmocka_unit_test(the_ghosts_of_a_prop_are_withheld_with_it),
        cmocka_unit_test(a_film_that_plays_again_remembers_nothing_of_the_last_time),
        cmocka_unit_test(what_could_not_work_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, theatre_close);
}
