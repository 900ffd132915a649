// Films in the window: in a fight, rehearsed, edited and replayed.
#include "game/booth.h"

#include "brawl/core/finale/finale.h"
#include "support/reels.h"

#define WORD(text) \
    ",{'b':'text','id':'word','p':{'text':'" text "','at':['0m','2m'],'size':'0.3m'}}"
#define SKIN_ONLY ",{'b':'film.cast','id':'cast','p':{'slot':'skin'}}"
#define NEEDS_A_ROOF ",{'b':'film.fit','id':'fit','p':{'needs':'ceiling'}}"

static const char *write_film(const char *more) {
    char text[1024];
    snprintf(text, sizeof text,
             "{'doc':'film','id':'test.film','blocks':["
             "{'b':'film.take','id':'take','p':{'like':'builtin:take/uppercut'}}%s]}",
             more);
    return booth_file("film.json", text);
}

// The option that puts on a skin for every weapon, which carries this film.
static const char *wear_skin(const char *film) {
    char text[512];
    snprintf(text, sizeof text,
             "{'doc':'cosmetic','id':'test.skin','blocks':["
             "{'b':'cos.item','id':'item','p':{'slot':'weapon'}},"
             "{'b':'cos.premium','id':'extras','p':{'film':'%s'}}]}",
             film);
    return booth_option("wear", booth_file("skin.json", text));
}

static const char *text_of(const json_t *result, const char *key) {
    return json_string_value(json_object_get(result, key));
}

static bool is_showing_ours(const Host *host) {
    const KilnMatch *match = host->face.match;
    return finale_is_playing(match) &&
           strcmp(finale_film(match)->document->header.id, "test.film") == 0;
}

static void win_in_the_first_seconds(Host *host) {
    booth_wait(host, 70);
    assert_true(booth_shows(host, "P1") && booth_shows(host, "Kick"));
    KilnMatch *match = host->face.match;
    match->now.round.fighters[0].gear = gear_new(match, reels_number(match->stage, "pistol"));
    fighter_hurt(match, 1, (Hit){0, FULL_HEALTH, .cause = CAUSE_MELEE});
    booth_wait(host, 10);
}

static void win_and_watch(Host *host) {
    win_in_the_first_seconds(host);
    assert_true(is_showing_ours(host) && booth_shows(host, "BIFF"));
    assert_false(booth_shows(host, "P1") || booth_shows(host, "Kick") ||
                 booth_shows(host, "FIGHT"));
}

static void win_and_miss_it(Host *host) {
    win_in_the_first_seconds(host);
    assert_false(is_showing_ours(host));
}

TEST(a_film_that_is_named_ends_a_round_for_its_skin_with_nothing_drawn_over_it) {
    const char *film = write_film(WORD("BIFF") SKIN_ONLY);
    const char *map = booth_flat_map("");
    const json_t *result =
        BOOTH_RUN(win_and_watch, film, map, "--quick", "--bots 1", wear_skin("test.film"));
    assert_string_equal(booth_codes(result), "");
    assert_string_equal(text_of(result, "film"), "test.film");

    BOOTH_RUN(win_and_miss_it, map, film, "--quick", "--bots 1", wear_skin("test.other"));
}

static void edit_a_rehearsal(Host *host) {
    booth_wait(host, 20);
    assert_true(is_showing_ours(host) && booth_shows(host, "BIFF"));
    assert_int_equal(host->face.match->now.round.finale.time, 20);

    write_film(WORD("BASH"));
    booth_wait(host, 5);
    assert_true(booth_shows(host, "BASH"));
    assert_int_equal(host->face.match->now.round.finale.time, 5);

    write_film(",{'b':'film.nonsense','id':'word'}");
    booth_wait(host, 10);
    assert_true(booth_shows(host, "BASH") && booth_shows(host, "film.json:1:"));
}

static void watch_both_legs(Host *host) {
    booth_wait(host, 10);
    assert_true(booth_shows(host, "BIFF"));
    booth_wait(host, 15);
    assert_true(booth_shows(host, "BASH"));
    booth_reach(host, "Results");
}

TEST(a_film_alone_is_rehearsed_starts_again_when_it_is_saved_and_replays) {
    const char *replay = booth_file("rehearsal.sbr", NULL);
    const json_t *result =
        BOOTH_RUN(edit_a_rehearsal, write_film(WORD("BIFF")),
                  booth_option("arena", booth_flat_map("")), booth_option("record", replay));
    assert_string_equal(booth_codes(result), "");
    assert_string_equal(text_of(result, "id"), "test.flat");
    char hash[32];
    snprintf(hash, sizeof hash, "%s", text_of(result, "hash"));

    result = BOOTH_RUN(watch_both_legs, replay);
    assert_string_equal(booth_codes(result), "");
    assert_string_equal(text_of(result, "hash"), hash);
    assert_string_equal(text_of(result, "film"), "test.film");
}

static void edit_in_a_fight(Host *host) {
    write_film(WORD("BIFF") SKIN_ONLY);
    wear_skin("test.film");
    win_and_watch(host);
}

static void stop_and_fight(Host *host) {
    host->face.stop(&host->face);
    assert_true(host->face.start(&host->face, (KilnMatchDesc){.players = 3}));
    assert_false(brawl_game.report(host->face.match).over);
}

TEST(a_film_with_another_map_is_in_its_pool_and_is_reloaded_there_as_is_its_skin) {
    const char *film = write_film(WORD("BASH") SKIN_ONLY);
    const json_t *result = BOOTH_RUN(edit_in_a_fight, film, "--id template.map.big", "--quick",
                                     "--bots 1", wear_skin("test.other"));
    assert_string_equal(booth_codes(result), "");
    assert_string_equal(booth_codes(BOOTH_RUN(stop_and_fight, film)), "");
}

static void look(Host *host) {
    booth_wait(host, 1);
}

TEST(what_cannot_be_rehearsed_is_said) {
    const char *film = write_film(NEEDS_A_ROOF);
    const char *map = booth_flat_map("");
    assert_string_equal(booth_codes(BOOTH_RUN(look, film, booth_option("arena", map))), "no-fit");
    assert_string_equal(booth_codes(BOOTH_RUN(look, film, "--bots 2")), "usage");
    assert_string_equal(booth_codes(BOOTH_RUN(look, map, film, "--arena backyard")), "usage");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_film_that_is_named_ends_a_round_for_its_skin_with_nothing_drawn_over_it),
        cmocka_unit_test(a_film_alone_is_rehearsed_starts_again_when_it_is_saved_and_replays),
        cmocka_unit_test(
            a_film_with_another_map_is_in_its_pool_and_is_reloaded_there_as_is_its_skin),
        cmocka_unit_test(what_cannot_be_rehearsed_is_said),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
