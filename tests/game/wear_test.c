// Cosmetics in the window: chosen, edited, shown in the menus and replayed.
#include "game/booth.h"

static const char *write_item(const char *file, const char *id, const char *slot) {
    char text[512];
    snprintf(text, sizeof text,
             "{'doc':'cosmetic','id':'%s','blocks':[{'b':'cos.item','id':'item','p':{'slot':'%s'}},"
             "{'b':'rig','id':'ball','p':{'parts':[{'kind':'circle','at':['0m','0m'],"
             "'radius':'8cm','fill':'#ffffff'}]}},"
             "{'b':'cos.art','id':'art','p':{'rig':'ball','on':'crown'}}]}",
             id, slot);
    return booth_file(file, text);
}

// How many of a frame's commands are the first player's one item, which must be this.
static int drawn(const Host *host, const char *id) {
    KilnObservation seen;
    brawl_game.observe(host->face.match, &seen);
    assert_non_null(seen.outfits[0]);
    const KilnScene *item = kiln_world_scene(kiln_outfit_world(seen.outfits[0], 0));
    assert_string_equal(item->document->header.id, id);

    KilnArena arena = tool_arena();
    KilnDrawList list;
    kiln_draw_list_init(&list, &arena, 1 << 13);
    list.origins = KILN_NEW(&arena, KilnOrigin, list.capacity);
    brawl_app.draw(host->screens, 0, &list);
    int count = 0;
    for (uint32_t i = 0; i < list.count; i++) {
        count += list.origins[i].worn;
    }
    kiln_arena_release(&arena);
    return count;
}

static void assert_wearing(const json_t *result, const char *expected) {
    char *text = json_dumps(json_object_get(result, "wearing"), JSON_COMPACT);
    for (char *quote; (quote = strchr(text, '"'));) {
        *quote = '\'';
    }
    assert_string_equal(text, expected);
    free(text);
    assert_string_equal(booth_codes(result), "");
}

static void look(Host *host) {
    booth_wait(host, 1);
}

TEST(the_first_item_for_a_slot_is_worn_and_by_bots_too_if_that_is_asked) {
    const char *cap = write_item("cap.json", "test.cap", "hat");
    const char *fez = write_item("fez.json", "test.fez", "hat");
    assert_wearing(BOOTH_RUN(look, cap, fez, "--bots 1"), "[['test.cap'],[]]");
    assert_wearing(
        BOOTH_RUN(look, booth_flat_map(""), cap, fez, "--quick", "--bots 1", "--dress-bots",
                  "--wear test.fez,builtin:cosmetic/hoodie,builtin:cosmetic/crown"),
        "[['test.fez','builtin.cosmetic.hoodie'],['test.fez','builtin.cosmetic.hoodie']]");
}

TEST(what_cannot_be_worn_is_refused) {
    assert_string_equal(booth_codes(BOOTH_RUN(look, "--wear test.none")), "usage");
    assert_string_equal(booth_codes(BOOTH_RUN(look, "--wear builtin:map/backyard")), "usage");
    assert_string_equal(booth_codes(BOOTH_RUN(look, booth_option("wear", booth_flat_map("")))),
                        "usage");
    assert_string_equal(booth_codes(BOOTH_RUN(look, "--dress-bots")), "usage");
}

static void find_the_pistols_film(Host *host) {
    booth_wait(host, 3);
    const KilnMatch *match = host->face.match;
    const uint8_t *finishers = match->desc.finishers[0];
    assert_true(finishers[0] > 0 && finishers[1] == 0 && match->desc.finishers[1][0] == 0);
    assert_string_equal(match->stage->films[finishers[0] - 1]->document->header.id,
                        "builtin.film.drip");
}

TEST(a_rooms_match_has_the_film_that_a_members_skin_carries) {
    assert_wearing(BOOTH_RUN(find_the_pistols_film, "content/templates/cosmetic/premium.json",
                             "--host", "--listen 127.0.0.1:0", "--wait 1", "--bots 1"),
                   "[['template.cosmetic.premium'],[]]");
}

// A fight has a countdown before its first tick.
static void play_until(Host *host, KilnTicks tick) {
    for (int frames = 0; host->bout.ticks < tick; frames++) {
        assert_true(frames < 2 * KILN_TICK_RATE);
        booth_wait(host, 1);
    }
}

static void edit_the_hat_and_then_the_map(Host *host) {
    play_until(host, 10);
    assert_true(drawn(host, "test.cap") > 0);
    write_item("hat.json", "test.fez", "hat");
    booth_wait(host, 10);
    assert_true(drawn(host, "test.fez") > 0);
    assert_int_equal(host->face.match->now.round.tick, 20);

    write_item("hat.json", "test.bad", "nose");
    booth_wait(host, 5);
    assert_true(booth_shows(host, "hat.json:1:"));
    booth_flat_map(",{'b':'logic.counter','id':'count','p':{}}");
    booth_wait(host, 5);
    assert_true(drawn(host, "test.fez") > 0);
}

static void watch_the_hat_change(Host *host) {
    for (KilnTicks tick = 0; tick <= 30; tick++) {
        play_until(host, tick);
        assert_true(drawn(host, tick <= 10 ? "test.cap" : "test.fez") > 0);
    }
    assert_int_equal(host->bout.playback.leg, 1);
    int in_the_fight = drawn(host, "test.fez");
    booth_reach(host, "Results");
    assert_int_equal(drawn(host, "test.fez"), 2 * in_the_fight);
}

TEST(an_edit_lands_in_mid_fight_and_a_replay_and_its_results_show_what_was_worn) {
    const char *replay = booth_file("worn.sbr", NULL);
    const json_t *result =
        BOOTH_RUN(edit_the_hat_and_then_the_map, booth_flat_map(""), "--quick", "--bots 1",
                  booth_option("wear", write_item("hat.json", "test.cap", "hat")),
                  booth_option("record", replay));
    assert_wearing(result, "[['test.fez'],[]]");
    char hash[32];
    snprintf(hash, sizeof hash, "%s", json_string_value(json_object_get(result, "hash")));

    result = BOOTH_RUN(watch_the_hat_change, replay);
    assert_string_equal(booth_codes(result), "");
    assert_string_equal(json_string_value(json_object_get(result, "hash")), hash);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_item_for_a_slot_is_worn_and_by_bots_too_if_that_is_asked),
        cmocka_unit_test(what_cannot_be_worn_is_refused),
        cmocka_unit_test(a_rooms_match_has_the_film_that_a_members_skin_carries),
        cmocka_unit_test(
            an_edit_lands_in_mid_fight_and_a_replay_and_its_results_show_what_was_worn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
