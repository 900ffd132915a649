// Edits that land in a running game.
#include "game/booth.h"

#define CLIP_SET "content/examples/clip/minimal.json"
#define WALL ",{'b':'map.solid','id':'wall','p':{'at':['-12m','0m'],'size':['1m','9m']}}"
#define TOMB ",{'b':'map.solid','id':'tomb','p':{'at':['-14m','0m'],'size':['6m','4m']}}"
#define MISSPELT ",{'b':'map.solid','id':'wall','p':{'at':['-12m','0m'],'sise':['1m','9m']}}"

static float place_of(const Host *host) {
    return kiln_float(booth_fighter(host, 0)->motion.body.at.x);
}

static uint32_t colliders(const Host *host) {
    return host->face.match->stage->scene->collider_count;
}

static void run_right(Host *host, int ticks) {
    booth_key(SDL_SCANCODE_D, true);
    booth_wait(host, ticks);
    booth_key(SDL_SCANCODE_D, false);
    booth_wait(host, 20);
}

static void edit_while_playing(Host *host) {
    run_right(host, 100);
    float before = place_of(host);
    assert_true(before > -17 && before < -13);

    booth_flat_map(WALL);
    booth_wait(host, 1);
    assert_int_equal(colliders(host), 2);
    assert_near(place_of(host), before, 0.001);
    assert_true(booth_shows(host, "Reloaded"));
    run_right(host, 100);
    assert_near(place_of(host), -12.8, 0.02);

    booth_flat_map(MISSPELT);
    KilnTicks ticks = host->bout.ticks;
    booth_wait(host, 600);
    assert_int_equal(colliders(host), 2);
    assert_int_equal(host->bout.ticks, ticks + 600);
    assert_true(booth_shows(host, "flat.json:1:") && booth_shows(host, "Did you mean \"size\"?"));

    // Whoever an edit buries starts again from their spawn.
    booth_flat_map(TOMB);
    booth_wait(host, 1);
    assert_false(booth_shows(host, "Did you mean"));
    assert_near(place_of(host), -20, 0.001);
    run_right(host, 30);
}

static uint64_t played_hash;

static void watch_to_the_end(Host *host) {
    booth_wait(host, 200);
    host->face.prefer(&host->face, &(KilnPreferences){1, 1, 1, KILN_GORE_LOW, KILN_TIER_LOW});
    booth_reach(host, "Results");
    assert_int_equal(host->bout.playback.leg, 2);
    assert_int_equal(host->bout.hash, played_hash);
}

TEST(an_edit_lands_in_the_next_frame_and_a_broken_one_leaves_the_game_running) {
    const char *replay = booth_file("edited.sbr", NULL);
    const json_t *result = BOOTH_RUN(edit_while_playing, booth_flat_map(""), "--quick", "--bots 0",
                                     booth_option("record", replay));
    const json_t *reloads = json_object_get(result, "reloads");
    assert_int_equal(json_array_size(reloads), 3);
    assert_string_equal(booth_codes(json_array_get(reloads, 1)), "unknown-key");
    assert_string_equal(booth_codes(result), "");

    played_hash = strtoull(json_string_value(json_object_get(result, "hash")), NULL, 16);
    assert_string_equal(booth_codes(BOOTH_RUN(watch_to_the_end, replay)), "");
}

static void save_as_editors_do(Host *host) {
    const char *file = host->call->operands[0];
    const char *aside = booth_file("flat.json~", NULL);

    // Emptied, and written a frame later.
    booth_file("flat.json", "");
    booth_wait(host, 1);
    booth_flat_map(WALL);
    booth_wait(host, 10);
    assert_int_equal(colliders(host), 2);

    // Moved away, and made anew.
    assert_int_equal(rename(file, aside), 0);
    booth_wait(host, 1);
    booth_flat_map("");
    booth_wait(host, 10);
    assert_int_equal(colliders(host), 1);

    // Replaced by an older file.
    assert_int_equal(rename(aside, file), 0);
    booth_wait(host, 1);
    assert_int_equal(colliders(host), 2);
    assert_int_equal(json_array_size(host->reload_log), 3);

    remove(file);
    booth_wait(host, 10);
    assert_true(booth_shows(host, "last good version"));
    assert_int_equal(colliders(host), 2);
}

TEST(every_way_of_saving_is_seen_and_none_shows_an_error_on_the_way) {
    BOOTH_RUN(save_as_editors_do, booth_flat_map(""), "--quick", "--bots 1");
}

static size_t reloads_after_a_while(Host *host) {
    booth_wait(host, 10);
    return json_array_size(host->reload_log);
}

static void save_beside_the_map(Host *host) {
    booth_file("notes.txt", "Add a wall.");
    booth_file("other.json", "{'doc':'map'}");
    assert_int_equal(reloads_after_a_while(host), 0);

    const char *table = booth_file(
        "flat.fr.json", "{'doc':'strings','id':'test.flat.fr','blocks':[{'b':'strings','id':'main',"
                        "'p':{'language':'fr','translates':'test.flat','phrases':[]}}]}");
    assert_int_equal(reloads_after_a_while(host), 1);
    assert_int_equal(kiln_pack_count(host->shelf.own.content.pack), 2);
    assert_int_equal(remove(table), 0);
    assert_int_equal(reloads_after_a_while(host), 2);

    // A fault is told once, whatever else is saved before it shows or after.
    booth_flat_map(MISSPELT);
    booth_wait(host, 1);
    booth_file("before.txt", "");
    assert_int_equal(reloads_after_a_while(host), 3);
    booth_file("after.txt", "");
    assert_int_equal(reloads_after_a_while(host), 3);
    assert_true(booth_shows(host, "Did you mean"));

    // Undoing it clears the fault, though that is the version that is running.
    booth_flat_map("");
    assert_int_equal(reloads_after_a_while(host), 4);
    assert_false(booth_shows(host, "Did you mean"));
}

TEST(of_the_files_beside_a_map_only_its_translations_reload_it) {
    BOOTH_RUN(save_beside_the_map, booth_flat_map(""), "--quick", "--bots 0");
}

static void edit_as_the_match_is_won(Host *host) {
    host->screens->lobby.goal = 0;
    booth_key(SDL_SCANCODE_A, true);
    for (int tick = 0; tick < 600 && !host->face.match->now.round.decided; tick++) {
        booth_wait(host, 1);
    }
    booth_flat_map(WALL);
    booth_wait(host, 2);
    assert_string_equal(booth_title(host), "Results");
}

TEST(an_edit_does_not_undo_a_win) {
    BOOTH_RUN(edit_as_the_match_is_won, booth_flat_map(""), "--quick", "--bots 1");
}

static void shrink_the_map(Host *host) {
    booth_file(
        "flat.json",
        "{'doc':'map','id':'test.duel','blocks':[{'b':'map.frame','id':'frame','p':{'players':{'"
        "min':2,'max':2}}},"
        "{'b':'map.spawns','id':'spawns','p':{'points':[['-2m','0m'],['2m','0m']]}},"
        "{'b':'map.solid','id':'ground','p':{'kind':'floor','top':['0m','0m'],'width':'9m'}}]}");
    booth_wait(host, 1);
}

TEST(an_edit_that_leaves_too_many_players_says_so) {
    const json_t *result = BOOTH_RUN(shrink_the_map, booth_flat_map(""), "--quick");
    assert_string_equal(booth_codes(result), "too-many-players");
    assert_string_equal(json_string_value(json_object_get(result, "id")), "test.duel");
}

static bool has_clips(Host *host) {
    json_t *set = json_load_file(CLIP_SET, 0, NULL);
    const char *hash = NULL;
    assert_int_equal(json_unpack(set, "{s[{s{s{ss}}}]}", "blocks", "p", "file", "hash", &hash), 0);
    bool found = clips_find(&host->speaker.clips, hash, &(KilnSamples){0});
    json_decref(set);
    return found;
}

static void drop_the_clip(Host *host) {
    booth_wait(host, 70);
    booth_file("set.json", "{'doc':'soundset','id':'test.set','blocks':[{'b':'synth','id':'a','p':{"
                           "'layers':[{'wave':'sine'}]}}]}");
    booth_wait(host, 10);
    assert_false(has_clips(host));
}

static void hear_each_leg(Host *host) {
    assert_true(has_clips(host));
    booth_reach(host, "Results");
    assert_false(has_clips(host));
    assert_true(booth_shows(host, "END OF REPLAY"));
}

TEST(each_leg_of_a_replay_has_its_own_sound_files) {
    const char *set = booth_file("set.json", NULL);
    const char *replay = booth_file("clips.sbr", NULL);
    json_t *example = json_load_file(CLIP_SET, 0, NULL);
    assert_int_equal(json_dump_file(example, set, 0), 0);
    json_decref(example);
    BOOTH_RUN(drop_the_clip, booth_flat_map(""), set, "--quick", booth_option("record", replay));
    assert_string_equal(booth_codes(BOOTH_RUN(hear_each_leg, replay)), "");
}

static void edit_from_the_menus(Host *host) {
    BOOTH_TYPE(host, SDL_SCANCODE_RETURN, SDL_SCANCODE_RETURN);
    assert_true(booth_shows(host, "FLAT") && booth_shows(host, "YOURS"));
    booth_file("flat.json", "{'doc':'palette','id':'test.no','blocks':[{'b':'palette','id':'p','p':"
                            "{'slots':{'a':'#445566'}}}]}");
    booth_wait(host, 10);
    assert_true(booth_shows(host, "FLAT") && booth_shows(host, "last good version"));

    // A fight on another map is left alone.
    BOOTH_TYPE(host, SDL_SCANCODE_RIGHT, SDL_SCANCODE_RETURN);
    const KilnMatch *match = host->face.match;
    booth_flat_map(WALL);
    booth_wait(host, 100);
    assert_ptr_equal(host->face.match, match);
    assert_int_equal(host->face.showcase(&host->face, 0)->stage->scene->collider_count, 2);
}

TEST(an_edit_reaches_the_menus_too) {
    BOOTH_RUN(edit_from_the_menus, booth_flat_map(""));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_edit_lands_in_the_next_frame_and_a_broken_one_leaves_the_game_running),
        cmocka_unit_test(every_way_of_saving_is_seen_and_none_shows_an_error_on_the_way),
        cmocka_unit_test(of_the_files_beside_a_map_only_its_translations_reload_it),
        cmocka_unit_test(an_edit_does_not_undo_a_win),
        cmocka_unit_test(an_edit_that_leaves_too_many_players_says_so),
        cmocka_unit_test(each_leg_of_a_replay_has_its_own_sound_files),
        cmocka_unit_test(an_edit_reaches_the_menus_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
