#include "support/gallery.h"
#include "support/ring.h"

#include <string.h>

#define QUAKE(more) \
    BLOCK("logic.counter", "sum", "") \
    BLOCK("map.event", "quake", \
          "'warning':'1s','phases':[{'name':'shaking','length':'2s','do':'sum.add:1'},{'name':" \
          "'falling','length':'0.5s','do':'sum.add:10'}]" more)
#define RULE_AT(id, at, action) BLOCK("logic.rule", id, "'at':'" at "','do':'" action "'")
#define AT_ONE_SECOND ",'trigger':'game.time >= 1s'"

enum { REST, WARNING, SHAKING, FALLING };

TEST(it_warns_and_then_goes_through_its_phases_once) {
    ring_open(ARENA(QUAKE(AT_ONE_SECOND)), ALONE(.rules.pace = KILN_PACE_CHAOS));
    assert_int_equal(ring_until("quake.started", 1, 200), 60 + 1);
    assert_int_equal(ring_signal("quake.state"), WARNING);
    assert_int_equal(ring_until("quake.state", SHAKING, 200), 120 + 1);
    assert_int_equal(ring_signal("sum.value"), 1);
    assert_int_equal(ring_until("quake.state", FALLING, 200), 240 + 1);
    assert_int_equal(ring_until("quake.ended", 1, 200), 270 + 1);
    ring_hold(IDLE, 600);
    assert_int_equal(ring_signal("quake.state"), REST);
    assert_int_equal(ring_signal("sum.value"), 11);
}

TEST(a_start_is_ignored_while_it_is_under_way) {
    ring_open(ARENA(QUAKE("") RULE_AT("a", "1s", "quake.start") RULE_AT("b", "3s", "quake.start")
                        RULE_AT("c", "6s", "quake.start")),
              ALONE());
    int starts = 0;
    for (int tick = 0; tick < 900; tick++) {
        ring_hold(IDLE, 1);
        starts += ring_signal("quake.started");
    }
    assert_int_equal(starts, 2);
    assert_int_equal(ring_signal("sum.value"), 22);
}

TEST(it_can_jump_to_a_phase_or_be_stopped) {
    ring_open(ARENA(QUAKE("") RULE_AT("jump", "1s", "quake.phase:falling")), ALONE());
    ring_until("quake.started", 1, 200);
    assert_int_equal(ring_signal("quake.state"), FALLING);
    ring_hold(IDLE, 600);
    assert_int_equal(ring_signal("sum.value"), 10);

    ring_open(ARENA(QUAKE(AT_ONE_SECOND) RULE_AT("halt", "3s", "quake.stop")), ALONE());
    ring_hold(IDLE, 600);
    assert_int_equal(ring_signal("sum.value"), 1);
}

TEST(a_hazard_never_starts_with_hazards_off) {
    ring_open(ARENA(QUAKE(AT_ONE_SECOND ",'hazard':true")), ALONE(.rules.no_hazards = true));
    ring_hold(IDLE, 600);
    assert_int_equal(ring_signal("sum.value"), 0);
    ring_open(ARENA(QUAKE(AT_ONE_SECOND)), ALONE(.rules.no_hazards = true));
    ring_hold(IDLE, 600);
    assert_int_equal(ring_signal("sum.value"), 11);
}

TEST(actions_set_its_payload_by_name_and_wires_and_formulas_read_it) {
    ring_open(
        ARENA(QUAKE(",'payload':[{'name':'side'},{'name':'force','min':1,'max':3}]")
                  RULE_AT("set", "1s", "quake.force:7"),
              BLOCK("logic.rule", "notice", "'when':'quake.force == 3','do':'sum.set:5'"),
              BLOCK("map.field", "wind",
                    "'at':" POINT(0, 0) ",'strength':{'expr':'quake.force / 2','else':'0%'}")),
        ALONE());
    ring_hold(IDLE, 30);
    assert_int_equal(ring_signal("quake.force"), 1);
    assert_int_equal(ring_signal("wind.value"), 50);
    ring_hold(IDLE, 60);
    assert_int_equal(ring_signal("quake.force"), 3);
    assert_int_equal(ring_signal("quake.side"), 0);
    assert_int_equal(ring_signal("wind.value"), 150);
    assert_int_equal(ring_signal("sum.value"), 5);
}

TEST(a_random_field_takes_every_number_in_its_range_and_no_other) {
    ring_open(
        ARENA(QUAKE(",'trigger':'quake.state == rest','payload':[{'name':'side','min':-1,'max':"
                    "1,'random':true}]")),
        ALONE());
    unsigned seen = 0;
    for (int firing = 0; firing < 24; firing++) {
        ring_hold(IDLE, 1);
        ring_until("quake.started", 1, 300);
        assert_in_range(ring_signal("quake.side") + 1, 0, 2);
        seen |= 1U << (ring_signal("quake.side") + 1);
    }
    assert_int_equal(seen, 7);
}

static bool shows_text(const KilnDrawList *list, const char *text) {
    for (uint32_t i = 0; i < list->count; i++) {
        if (list->commands[i].kind == KILN_DRAW_TEXT &&
            strcmp(list->commands[i].label.text, text) == 0) {
            return true;
        }
    }
    return false;
}

TEST(its_banner_shows_through_the_warning_and_its_sound_plays_once) {
    KilnMatch *match =
        ring_open(ARENA(BLOCK("music", "quiet", ""),
                        QUAKE(AT_ONE_SECOND ",'banner':'QUAKE!','sound':'builtin:sound/rumble'")),
                  ALONE(.drawn = true));
    KilnArena arena = {0};
    KilnDrawList list;
    assert_true(kiln_draw_list_init(&list, &arena, 1000));
    KilnView view = {{960, 540}, .scale = 40};
    KilnSoundList sounds = {0};
    for (int tick = 1; tick < 300; tick++) {
        ring_hold(IDLE, 1);
        kiln_draw_list_clear(&list);
        kiln_scenery_draw(match->scenery, match->world, &view, KILN_LAYER_TOP, KILN_LAYER_TOP,
                          &list);
        kiln_scenery_listen(match->scenery, match->world, &view, &sounds);
        assert_int_equal(shows_text(&list, "QUAKE!"), tick >= 60 && tick < 120);
    }
    assert_int_equal(sounds.count, 1);
    assert_int_equal(sounds.items[0].tick, 60);
    assert_string_equal(sounds.items[0].clip->id, "rumble");
    kiln_arena_release(&arena);
}

TEST(a_lowered_banner_is_wholly_on_the_screen_near_its_bottom) {
    gallery_open(ARENA(QUAKE(AT_ONE_SECOND ",'banner':'QUAKE!','lower':'100%'")), SHOWN());
    gallery_run_to(90);
    Marks marks = gallery_top();
    float above_the_edge = marks.items[marks.count - 1].transform.origin.y - (5 - 13.5F / 2);
    assert_true(above_the_edge > 0.7F && above_the_edge < 1.5F);
    assert_string_equal(gallery_problems(ARENA(QUAKE(AT_ONE_SECOND ",'lower':'100%'"))),
                        "no-effect");
    gallery_close(NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_warns_and_then_goes_through_its_phases_once),
        cmocka_unit_test(a_start_is_ignored_while_it_is_under_way),
        cmocka_unit_test(it_can_jump_to_a_phase_or_be_stopped),
        cmocka_unit_test(a_hazard_never_starts_with_hazards_off),
        cmocka_unit_test(actions_set_its_payload_by_name_and_wires_and_formulas_read_it),
        cmocka_unit_test(a_random_field_takes_every_number_in_its_range_and_no_other),
        cmocka_unit_test(its_banner_shows_through_the_warning_and_its_sound_plays_once),
        cmocka_unit_test(a_lowered_banner_is_wholly_on_the_screen_near_its_bottom),
    };
    return cmocka_run_group_tests(tests, NULL, ring_close);
}
