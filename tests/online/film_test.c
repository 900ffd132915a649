// Films in a room: which ones it plays, and that everyone stays in step through one.
#include "online/party.h"

#include "brawl/core/finale/finale.h"
#include "support/reels.h"

#define GORY \
    UPPERCUT(BLOCK("film.blood", "blood", "") \
                 BLOCK("film.cut", "cut", "'part':'head','time':'impact'"))

static KilnStage *stages[2];

static int close_all(void **state) {
    party_close(state);
    for (size_t i = 0; i < KILN_COUNT(stages); i++) {
        brawl_game.stage_close(stages[i]);
        stages[i] = NULL;
    }
    return 0;
}

static KilnRoomPlan plan_with_films(uint32_t players) {
    KilnRoomPlan plan = party_plan(PACK_B, players);
    const char *packs[] = {PACK_C, PACK_A, PACK_C};
    for (; plan.film_count < KILN_COUNT(packs); plan.film_count++) {
        KilnRoomFilm *film = &plan.films[plan.film_count];
        memcpy(film->pack.hash, packs[plan.film_count], sizeof film->pack.hash);
        film->document = 300 + plan.film_count;
    }
    return plan;
}

static void enter_without_pack_a(Seat *seats, int seat) {
    seats[seat].stock.count = 0;
    kiln_room_set_add(&seats[seat].stock, PACK_B);
    kiln_room_set_add(&seats[seat].stock, PACK_C);
    party_enter(seat);
    PARTY_UNTIL(seats[seat].view->phase == KILN_ROOM_FETCHING);
    kiln_room_stock(seats[seat].room, &seats[seat].stock);
}

TEST(a_plan_keeps_its_films_in_order_less_those_that_someone_lacks) {
    Seat *seats = party_open(CALM);
    party_gather(2);
    KilnRoomPlan plan = plan_with_films(3);
    kiln_room_propose(seats[0].room, &plan);
    PARTY_UNTIL(seats[1].view->plan.film_count == 3);
    assert_string_equal(seats[1].view->plan.films[1].pack.hash, PACK_A);

    enter_without_pack_a(seats, 2);
    PARTY_UNTIL(seats[1].view->plan.film_count == 2);
    assert_int_equal(kiln_room_start(seats[0].room, &plan, NULL), KILN_OK);
    for (int seat = 0; seat < 3; seat++) {
        PARTY_UNTIL(seats[seat].view->confirmed);
        const KilnRoomPlan *agreed = &seats[seat].view->plan;
        assert_int_equal(agreed->film_count, 2);
        assert_string_equal(agreed->films[1].pack.hash, PACK_C);
        assert_int_equal(agreed->films[0].document, 300);
        assert_int_equal(agreed->films[1].document, 302);
    }

    plan.film_count = KILN_MAX_FILMS + 1;
    assert_int_equal(kiln_room_start(seats[0].room, &plan, NULL), KILN_MISUSE);
}

TEST(a_late_joiner_needs_the_films_in_play_even_once_the_host_has_dropped_them) {
    Seat *seats = party_open(CALM);
    party_gather(1);
    KilnRoomPlan plan = plan_with_films(3);
    assert_int_equal(kiln_room_start(seats[0].room, &plan, NULL), KILN_OK);
    kiln_room_stock(seats[0].room, &(KilnRoomSet){0});

    enter_without_pack_a(seats, 1);
    PARTY_UNTIL(seats[1].view->phase == KILN_ROOM_CLOSED);
    assert_int_equal(seats[1].view->end, KILN_END_OTHER_CONTENT);

    party_enter(2);
    PARTY_UNTIL(seats[2].view->confirmed);
    assert_int_equal(seats[2].view->plan.film_count, 3);
}

static bool film_has_reached(const Seat *seat, KilnTicks tick) {
    const KilnMatch *match = seat->view->confirmed;
    return match && finale_is_playing(match) && match->now.round.finale.time >= tick;
}

TEST(peers_at_low_and_extreme_gore_agree_through_a_film_and_so_does_one_who_joins_in_it) {
    Blocks pit =
        MAP(GROUND, SPAWNS(POINT(-1, 0), POINT(1, 0), ",'start':['builtin:weapon/sword']"));
    stages[0] = reels_open(pit, FILMS(GORY), KILN_GORE_LOW);
    stages[1] = reels_open(pit, FILMS(GORY), KILN_GORE_EXTREME);
    assert_int_equal(stages[0]->films[0]->cut_count, 0);
    assert_int_equal(stages[1]->films[0]->cut_count, 1);

    Seat *seats = party_open(STORMY);
    for (int seat = 0; seat < 3; seat++) {
        seats[seat].stage = stages[seat % 2];
        seats[seat].drawn = true;
    }
    party_gather(2);
    party_start(3);

    // A bot fights the two, whose mashing makes for wrong guesses.
    PARTY_UNTIL(film_has_reached(&seats[0], 1));
    uint32_t rollbacks = seats[1].view->counts.rollbacks;
    party_enter(2);
    PARTY_UNTIL(seats[2].view->confirmed);
    assert_true(film_has_reached(&seats[2], 10));

    // What it shows is the film, at the tick that its match has reached.
    KilnObservation seen;
    brawl_game.observe(seats[2].view->shown, &seen);
    assert_non_null(seen.screening);

    PARTY_UNTIL(!finale_is_playing(seats[1].view->confirmed));
    assert_true(seats[1].view->counts.rollbacks > rollbacks);
    int32_t round = seats[0].view->confirmed->now.round.number;
    PARTY_UNTIL(seats[0].view->confirmed->now.round.number > round);
    party_finish();
    assert_int_equal(party_agreed(1), seats[0].view->confirmed_tick);
    assert_true(party_agreed(2) > 150);
    assert_int_equal(seats[0].view->counts.desyncs, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(a_plan_keeps_its_films_in_order_less_those_that_someone_lacks,
                                  close_all),
        cmocka_unit_test_teardown(
            a_late_joiner_needs_the_films_in_play_even_once_the_host_has_dropped_them, close_all),
        cmocka_unit_test_teardown(
            peers_at_low_and_extreme_gore_agree_through_a_film_and_so_does_one_who_joins_in_it,
            close_all),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
