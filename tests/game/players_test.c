// Keys and pads, from SDL's events to fighters. The pads are SDL's virtual ones.
#include "game/booth.h"

#define ENTER SDL_SCANCODE_RETURN
#define ESCAPE SDL_SCANCODE_ESCAPE
#define UP SDL_SCANCODE_UP
#define DOWN SDL_SCANCODE_DOWN
#define LEFT SDL_SCANCODE_LEFT
#define RIGHT SDL_SCANCODE_RIGHT

enum { COUNTDOWN = 62 };

static SDL_Joystick *plug(Host *host) {
    int index = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                          SDL_CONTROLLER_BUTTON_MAX, 0);
    SDL_Joystick *pad = SDL_JoystickOpen(index);
    assert_non_null(pad);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERLEFT, INT16_MIN);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, INT16_MIN);
    booth_wait(host, 2);
    return pad;
}

static void tap(Host *host, SDL_Joystick *pad, SDL_GameControllerButton button) {
    for (int down = 1; down >= 0; down--) {
        SDL_JoystickSetVirtualButton(pad, button, (Uint8)down);
        booth_wait(host, 1);
    }
}

// In metres a second.
static float speed_of(const Host *host, int player) {
    return kiln_float(booth_fighter(host, player)->motion.body.velocity.x) * KILN_TICK_RATE;
}

static void four_players(Host *host) {
    SDL_Joystick *pads[] = {plug(host), plug(host), plug(host)};
    BOOTH_TYPE(host, ENTER, SDL_SCANCODE_SLASH);
    for (size_t i = 0; i < 2; i++) {
        tap(host, pads[i], SDL_CONTROLLER_BUTTON_A);
    }
    assert_string_equal(booth_title(host), "Players");
    assert_true(booth_shows(host, "P4") && booth_shows(host, "Pad 2"));
    BOOTH_TYPE(host, ENTER, ENTER);
    booth_wait(host, COUNTDOWN);
    assert_int_equal(host->bout.desc.humans, 0xf);
    assert_int_equal(host->bout.desc.players, 4);

    // The third pad has no seat. A stick at 40% is a quarter of the way from its dead zone, and
    // so is the speed.
    booth_key(SDL_SCANCODE_D, true);
    booth_key(LEFT, true);
    SDL_JoystickSetVirtualAxis(pads[0], SDL_CONTROLLER_AXIS_LEFTX, INT16_MAX * 2 / 5);
    SDL_JoystickSetVirtualAxis(pads[1], SDL_CONTROLLER_AXIS_LEFTX, INT16_MAX / 10);
    SDL_JoystickSetVirtualAxis(pads[2], SDL_CONTROLLER_AXIS_LEFTX, INT16_MIN);
    booth_wait(host, 30);
    assert_near(speed_of(host, 0), 7, 0.05);
    assert_near(speed_of(host, 1), -7, 0.05);
    assert_near(speed_of(host, 2), 7 / 4.0, 0.05);
    assert_near(speed_of(host, 3), 0, 0.001);

    SDL_JoystickSetVirtualAxis(pads[1], SDL_CONTROLLER_AXIS_RIGHTY, INT16_MIN);
    booth_wait(host, 2);
    assert_near(kiln_float(booth_fighter(host, 3)->aim.y), 1, 0.01);

    // A pad that comes out pauses the fight, and lets go of its stick.
    SDL_JoystickDetachVirtual(0);
    booth_wait(host, 2);
    assert_string_equal(booth_title(host), "Paused");
    assert_true(booth_shows(host, "Pad 1 is unplugged"));
    KilnTicks paused_at = host->bout.ticks;
    booth_wait(host, 20);
    assert_int_equal(host->bout.ticks, paused_at);
    tap(host, pads[1], SDL_CONTROLLER_BUTTON_START);
    booth_wait(host, 20);
    assert_near(speed_of(host, 2), 0, 0.001);

    SDL_JoystickSetVirtualButton(plug(host), SDL_CONTROLLER_BUTTON_DPAD_LEFT, true);
    booth_wait(host, 30);
    assert_near(speed_of(host, 2), -7, 0.05);
}

TEST(four_players_share_a_keyboard_and_two_pads) {
    assert_string_equal(booth_codes(BOOTH_RUN(four_players, booth_flat_map(""))), "");
}

static void pad_alone(Host *host) {
    SDL_Joystick *pad = plug(host);
    for (int screen = 0; screen < 3; screen++) {
        tap(host, pad, SDL_CONTROLLER_BUTTON_A);
    }
    assert_string_equal(booth_title(host), "Fight");
    tap(host, pad, SDL_CONTROLLER_BUTTON_START);
    tap(host, pad, SDL_CONTROLLER_BUTTON_DPAD_UP);
    tap(host, pad, SDL_CONTROLLER_BUTTON_A);
    assert_string_equal(booth_title(host), "Main menu");
    assert_null(host->face.match);
    tap(host, pad, SDL_CONTROLLER_BUTTON_DPAD_UP);
    tap(host, pad, SDL_CONTROLLER_BUTTON_A);
    assert_false(host_frame(host, TICK));
}

TEST(a_pad_alone_goes_from_the_title_to_a_fight_and_out_again) {
    BOOTH_RUN(pad_alone, "--bots 1");
}

static void quick_taps(Host *host) {
    booth_wait(host, COUNTDOWN);

    // Down and up within one frame, and then three frames with no tick in them.
    booth_key(SDL_SCANCODE_SPACE, true);
    booth_key(SDL_SCANCODE_SPACE, false);
    for (int frame = 0; frame < 3; frame++) {
        host_frame(host, 0);
    }
    booth_wait(host, 3);
    assert_true(booth_fighter(host, 0)->motion.body.at.y > 0);
    booth_wait(host, 60);

    // Space is also what resumes.
    BOOTH_TYPE(host, ESCAPE);
    booth_key(SDL_SCANCODE_SPACE, true);
    booth_wait(host, 5);
    assert_string_equal(booth_title(host), "Fight");
    assert_int_equal(booth_fighter(host, 0)->motion.body.at.y, 0);
}

TEST(a_tap_between_ticks_jumps_and_the_press_that_resumes_does_not) {
    BOOTH_RUN(quick_taps, booth_flat_map(""), "--quick", "--bots 0");
}

static void rebind_jump(Host *host) {
    BOOTH_TYPE(host, ESCAPE, DOWN, DOWN, ENTER, DOWN, DOWN, DOWN, DOWN, DOWN, ENTER);
    assert_true(booth_shows(host, "Press it now"));
    BOOTH_TYPE(host, ESCAPE);
    assert_string_equal(booth_title(host), "Controls");
    BOOTH_TYPE(host, ENTER, SDL_SCANCODE_G, ESCAPE, ESCAPE);
}

static void expect_swapped(Host *host) {
    booth_wait(host, COUNTDOWN);
    BOOTH_TYPE(host, SDL_SCANCODE_SPACE);
    assert_int_equal(booth_fighter(host, 0)->action, ACTION_KICK);
    assert_int_equal(booth_fighter(host, 0)->motion.body.at.y, 0);
    booth_wait(host, 60);
    BOOTH_TYPE(host, SDL_SCANCODE_G);
    booth_wait(host, 2);
    assert_true(booth_fighter(host, 0)->motion.body.at.y > 0);
}

TEST(binding_a_key_that_is_in_use_swaps_the_two_and_is_remembered) {
    const char *settings = booth_option("settings", booth_file("rebound.json", NULL));
    BOOTH_RUN(rebind_jump, booth_flat_map(""), "--quick", "--bots 0", settings);
    BOOTH_RUN(expect_swapped, booth_flat_map(""), "--quick", "--bots 0", settings);
}

static void set_rules(Host *host) {
    BOOTH_TYPE(host, ENTER, DOWN, RIGHT, DOWN, RIGHT, DOWN, LEFT, LEFT, DOWN, ENTER, DOWN, LEFT,
               DOWN, ENTER, RIGHT, ENTER);
    const KilnMatchDesc *desc = &host->bout.desc;
    assert_int_equal(desc->players, 5);
    assert_int_equal(desc->mode, MODE_TEAMS);
    assert_true(desc->rules.no_hazards);
    assert_int_equal(desc->rules.pace, KILN_PACE_CHAOS);
    assert_string_equal(host->face.match->stage->scene->document->header.id, "template.map.big");

    booth_reach(host, "Results");
    assert_int_equal(host->face.match->now.scores[0] + host->face.match->now.scores[1], 1);
    booth_wait(host, 45);
    uint64_t seed = desc->seed;
    BOOTH_TYPE(host, ENTER);
    assert_string_equal(booth_title(host), "Fight");
    assert_int_not_equal(desc->seed, seed);
}

TEST(the_lobby_sets_the_rules_and_the_last_round_leads_to_the_results) {
    BOOTH_RUN(set_rules, "--no-sound");
}

static void come_and_go(Host *host) {
    BOOTH_TYPE(host, ENTER, SDL_SCANCODE_SLASH, ESCAPE, ENTER, SDL_SCANCODE_SLASH,
               SDL_SCANCODE_COMMA, ENTER, ENTER);
    assert_int_equal(host->bout.desc.humans, 1);
    assert_int_equal(host->bout.desc.players, 4);
}

TEST(a_bot_takes_the_place_of_each_player_who_leaves) {
    BOOTH_RUN(come_and_go, "--no-sound");
}

static void restart_alone(Host *host) {
    BOOTH_TYPE(host, ESCAPE, DOWN, DOWN, DOWN, ENTER);
    assert_int_equal(host->bout.desc.seed, 2);
    assert_int_equal(host->bout.desc.players, 1);
}

TEST(an_author_who_plays_alone_restarts_alone) {
    BOOTH_RUN(restart_alone, "--quick", "--bots 0");
}

static void hold_down(Host *host) {
    BOOTH_TYPE(host, DOWN, DOWN, ENTER);
    booth_key(DOWN, true);
    booth_wait(host, 15);
    assert_int_equal(app_menu(host->screens)->focus, 1);
    booth_wait(host, 30);
    assert_in_range(app_menu(host->screens)->focus, 4, 6);
}

TEST(a_direction_that_is_held_repeats_after_a_pause) {
    BOOTH_RUN(hold_down, "--no-sound");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(four_players_share_a_keyboard_and_two_pads),
        cmocka_unit_test(a_pad_alone_goes_from_the_title_to_a_fight_and_out_again),
        cmocka_unit_test(a_tap_between_ticks_jumps_and_the_press_that_resumes_does_not),
        cmocka_unit_test(binding_a_key_that_is_in_use_swaps_the_two_and_is_remembered),
        cmocka_unit_test(the_lobby_sets_the_rules_and_the_last_round_leads_to_the_results),
        cmocka_unit_test(a_bot_takes_the_place_of_each_player_who_leaves),
        cmocka_unit_test(an_author_who_plays_alone_restarts_alone),
        cmocka_unit_test(a_direction_that_is_held_repeats_after_a_pause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
