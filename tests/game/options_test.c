// Each option has its effect, and the settings file keeps it.
#include "game/booth.h"

#include "kiln/words.h"

#include <unistd.h>

#define ENTER SDL_SCANCODE_RETURN
#define ESCAPE SDL_SCANCODE_ESCAPE
#define DOWN SDL_SCANCODE_DOWN

// Turns an option by so many steps, from the fight or the title, and goes back there.
static void turn(Host *host, int option, int steps) {
    bool fighting = host->face.match != NULL;
    if (fighting) {
        BOOTH_TYPE(host, ESCAPE);
    }
    while (app_menu(host->screens)->focus != (fighting ? 1 : 2)) {
        BOOTH_TYPE(host, DOWN);
    }
    BOOTH_TYPE(host, ENTER);
    for (int row = 0; row < option; row++) {
        BOOTH_TYPE(host, DOWN);
    }
    for (int step = 0; step < abs(steps); step++) {
        BOOTH_TYPE(host, steps > 0 ? SDL_SCANCODE_RIGHT : SDL_SCANCODE_LEFT);
    }
    BOOTH_TYPE(host, ESCAPE);
    if (fighting) {
        BOOTH_TYPE(host, ESCAPE);
    }
}

static int turned_option, turned_steps;
static uint64_t seen;

// Hashes the pixels of some of a fight.
static void film(Host *host) {
    turn(host, turned_option, turned_steps);
    while (host->bout.ticks < 60) {
        booth_wait(host, 1);
    }
    seen = KILN_HASH_START;
    for (int frame = 0; frame < 60; frame++) {
        host_frame(host, 4 * TICK);
        const Image *image = &host->display.image;
        for (size_t i = 0; i < image->stride * (size_t)image->height; i += 8) {
            uint64_t pixels;
            memcpy(&pixels, image->pixels + i, sizeof pixels);
            seen = kiln_hash_number(seen, pixels);
        }
    }
}

static uint64_t film_with(int option, int steps) {
    turned_option = option;
    turned_steps = steps;
    BOOTH_RUN(film, "--quick", "--bots 7", "--no-sound");
    return seen;
}

TEST(each_option_of_the_picture_changes_it_and_the_volume_does_not) {
    static const int turns[][2] = {
        {OPTION_CAPTIONS, 1}, {OPTION_LANGUAGE, 1}, {OPTION_TEXT_SIZE, 1}, {OPTION_SHAKE, -1},
        {OPTION_FLASHES, 1},  {OPTION_GORE, 1},     {OPTION_GORE, -1},     {OPTION_TIER, 1}};
    uint64_t usual = film_with(OPTION_VOLUME, 0);
    assert_int_equal(film_with(OPTION_VOLUME, -3), usual);
    for (size_t i = 0; i < KILN_COUNT(turns); i++) {
        if (film_with(turns[i][0], turns[i][1]) == usual) {
            fail_msg("option %d changes nothing", turns[i][0]);
        }
    }
}

// The peak of a second, after time for a change to settle. The audio thread is kept out.
static float listen_for_peak(Host *host, bool pressing) {
    enum { FRAMES = 800 };
    float peak = 0;
    SDL_PauseAudioDevice(host->speaker.device, true);
    for (int tick = 0; tick < 120; tick++) {
        float samples[2 * FRAMES];
        if (pressing) {
            BOOTH_TYPE(host, DOWN);
        } else {
            booth_wait(host, 1);
        }
        kiln_mixer_render(host->speaker.mixer, samples, FRAMES);
        for (size_t i = 0; i < KILN_COUNT(samples) && tick >= 60; i++) {
            peak = fmaxf(peak, fabsf(samples[i]));
        }
    }
    return peak;
}

static void turn_volumes_down(Host *host) {
    assert_true(listen_for_peak(host, false) > 0.01);
    turn(host, OPTION_MUSIC, -10);
    assert_true(listen_for_peak(host, false) < 1e-4);
    assert_true(listen_for_peak(host, true) > 0.01);
    turn(host, OPTION_EFFECTS, -10);
    assert_true(listen_for_peak(host, true) < 1e-4);
    turn(host, OPTION_MUSIC, 10);
    assert_true(listen_for_peak(host, false) > 0.01);
    turn(host, OPTION_VOLUME, -10);
    assert_true(listen_for_peak(host, true) < 1e-4);
}

TEST(the_menus_have_music_and_clicks_that_the_volumes_silence) {
    BOOTH_RUN(turn_volumes_down, "--timings");
}

static void aim_at_a_ledge(Host *host) {
    booth_wait(host, 62);
    Round *round = &host->face.match->now.round;
    for (uint32_t i = 0; !weapon_of(host->face.match, round->fighters[0].gear.type); i++) {
        round->fighters[0].gear.type = (int32_t)i;
    }
    for (int helped = 1; helped >= 0; helped--) {
        round->fighters[1].motion.body.at = kiln_vec2((KilnPoint){-12, 6});
        booth_wait(host, 1);
        assert_near(kiln_float(round->fighters[0].aim.y), helped ? 0.6 : 0, 0.01);
        turn(host, OPTION_AIM_HELP, 1);
    }
}

TEST(aim_help_points_a_gun_at_an_enemy_who_is_ahead) {
    BOOTH_RUN(aim_at_a_ledge, booth_flat_map(""), "--quick", "--bots 1");
}

static void choose_french(Host *host) {
    turn(host, OPTION_LANGUAGE, 4);
    turn(host, OPTION_FULL_SCREEN, 1);
}

static void expect_french(Host *host) {
    booth_wait(host, 1);
    assert_true(booth_shows(host, "Jouer"));
    assert_true(SDL_GetWindowFlags(host->display.window) & SDL_WINDOW_FULLSCREEN);
}

static void change_nothing(Host *host) {
    booth_wait(host, 1);
}

TEST(settings_are_written_only_when_changed_and_read_at_the_next_start) {
    const char *file = booth_file("kept/settings.json", NULL);
    BOOTH_RUN(change_nothing, booth_option("settings", file));
    assert_int_not_equal(access(file, F_OK), 0);
    BOOTH_RUN(choose_french, booth_option("settings", file));
    assert_string_equal(booth_codes(BOOTH_RUN(expect_french, booth_option("settings", file))), "");
}

static void check_words(Host *host) {
    const KilnEngine *engine = host->face.engine;
    const KilnNode *words = brawl_words(engine);
    const Settings *settings = &host->screens->settings;
    for (int option = 0; option < OPTION_COUNT; option++) {
        assert_non_null(kiln_strings_find(words, NULL, settings->entries[option].name));
    }
    assert_int_equal(brawl_game.control_count, CONTROL_COUNT);
    assert_string_equal(brawl_game.controls[CONTROL_JUMP].name, "jump");
    assert_string_equal(brawl_game.controls[CONTROL_AIM_DOWN].name, "aim-down");
    for (uint32_t i = OPTION_COUNT; i < KILN_COUNT(settings->entries); i++) {
        const KilnSetting *entry = &settings->entries[i];
        assert_non_null(kiln_strings_find(words, NULL, strchr(entry->name, '.') + 1));
        for (int slot = 0; slot < KILN_MAX_BINDINGS; slot++) {
            assert_true(!entry->inputs[slot] ||
                        devices_find_input(entry->inputs[slot], entry->pad));
        }
    }
}

TEST(every_setting_has_words_and_every_default_is_a_real_input) {
    BOOTH_RUN(check_words, "--no-sound");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_option_of_the_picture_changes_it_and_the_volume_does_not),
        cmocka_unit_test(the_menus_have_music_and_clicks_that_the_volumes_silence),
        cmocka_unit_test(aim_help_points_a_gun_at_an_enemy_who_is_ahead),
        cmocka_unit_test(settings_are_written_only_when_changed_and_read_at_the_next_start),
        cmocka_unit_test(every_setting_has_words_and_every_default_is_a_real_input),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
