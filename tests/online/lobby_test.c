// Who is let into a room, what its members share, and what becomes of bad messages.
#include "online/party.h"

#include "room/state.h"

static void stock_with(Seat *seat, const char *first, const char *second) {
    seat->stock.count = 0;
    kiln_room_set_add(&seat->stock, first);
    kiln_room_set_add(&seat->stock, second);
}

TEST(a_set_is_the_same_in_any_order_and_its_hash_covers_the_formulas_switch) {
    Seat *seats = party_open(CALM);
    stock_with(&seats[0], PACK_A, PACK_B);
    stock_with(&seats[1], PACK_B, PACK_A);
    assert_int_equal(kiln_room_set_hash(&seats[0].stock), kiln_room_set_hash(&seats[1].stock));
    seats[1].stock.no_formulas = true;
    assert_int_not_equal(kiln_room_set_hash(&seats[0].stock), kiln_room_set_hash(&seats[1].stock));
    assert_false(kiln_room_set_add(&seats[0].stock, "0A1B"));
    assert_false(kiln_room_set_add(&seats[0].stock, PACK_C + 1));
}

TEST(a_joiner_fetches_what_it_lacks_while_the_room_watches) {
    Seat *seats = party_open(STORMY);
    stock_with(&seats[2], PACK_A, PACK_C);
    party_gather(2);
    party_enter(2);
    PARTY_UNTIL(seats[2].view->phase == KILN_ROOM_FETCHING);
    assert_true(kiln_room_set_has(&seats[2].view->offer, PACK_B));

    kiln_room_progress(seats[2].room, 405000, 1000000);
    PARTY_UNTIL(seats[1].view->members[2].percent == 40);
    assert_int_equal(seats[1].view->members[2].state, KILN_MEMBER_FETCHING);

    // The match need not wait for it.
    party_start(3);
    party_run(2 * SECONDS);
    kiln_room_set_add(&seats[2].stock, PACK_B);
    kiln_room_stock(seats[2].room, &seats[2].stock);
    PARTY_UNTIL(seats[0].view->bots == 0);
    party_finish();
    assert_int_equal(seats[2].view->shared.count, 3);
}

TEST(the_set_shrinks_to_what_everyone_has_and_grows_back) {
    Seat *seats = party_open(CALM);
    stock_with(&seats[1], PACK_A, PACK_C);
    seats[1].stock.no_formulas = true;
    party_enter(0);
    party_enter(1);
    PARTY_UNTIL(seats[1].view->phase == KILN_ROOM_FETCHING);
    kiln_room_stock(seats[1].room, &seats[1].stock);
    PARTY_UNTIL(seats[1].view->shared.count == 2);
    assert_int_equal(kiln_room_set_hash(&seats[0].view->shared),
                     kiln_room_set_hash(&seats[1].stock));

    KilnError error;
    KilnRoomPlan plan = party_plan(PACK_B, 2);
    assert_int_equal(kiln_room_start(seats[0].room, &plan, &error), KILN_NOT_FOUND);
    assert_mentions(error.message, "does not have that map");

    // It is the third of the host's packs, and the second of the room's.
    plan = party_plan(PACK_C, 2);
    plan.document = 300;
    assert_int_equal(kiln_room_start(seats[0].room, &plan, NULL), KILN_OK);
    PARTY_UNTIL(seats[1].view->confirmed);
    assert_string_equal(seats[1].view->plan.pack.hash, PACK_C);
    assert_int_equal(seats[1].view->plan.document, 300);
    assert_true(seats[1].view->plan.match.rules.no_formulas);

    party_leave(1);
    PARTY_UNTIL(seats[0].view->shared.count == 3 && !seats[0].view->shared.no_formulas);
}

TEST(the_lobby_sees_the_hosts_plan_and_its_new_packs) {
    Seat *seats = party_open(CALM);
    stock_with(&seats[0], PACK_A, PACK_B);
    party_gather(2);
    KilnRoomPlan plan = party_plan(PACK_C, 5);
    kiln_room_propose(seats[0].room, &plan);
    party_run(SECONDS);
    assert_string_equal(seats[1].view->plan.pack.hash, "");

    kiln_room_stock(seats[0].room, &seats[1].stock);
    PARTY_UNTIL(seats[1].view->plan.match.players == 5);
    assert_string_equal(seats[1].view->plan.pack.hash, PACK_C);
}

static const KilnRoomView *refusal_of(Seat *seats, int seat) {
    for (int tick = 0; tick < SECONDS && seats[seat].view->phase != KILN_ROOM_CLOSED; tick++) {
        party_run(1);
        if (seats[seat].view->phase == KILN_ROOM_FETCHING) {
            kiln_room_stock(seats[seat].room, &seats[seat].stock);
        }
    }
    return seats[seat].view;
}

TEST(a_late_joiner_without_the_map_or_with_formulas_off_is_refused) {
    Seat *seats = party_open(CALM);
    stock_with(&seats[1], PACK_A, PACK_C);
    seats[2].stock.no_formulas = true;
    party_gather(1);
    party_start(3);
    for (int seat = 1; seat <= 2; seat++) {
        party_enter(seat);
        assert_int_equal(refusal_of(seats, seat)->end, KILN_END_OTHER_CONTENT);
    }
    assert_int_equal(seats[0].view->shared.count, 3);
    assert_string_equal(seats[0].news, "");
}

TEST(the_map_in_play_stays_in_the_set_whatever_its_players_then_stock) {
    Seat *seats = party_open(CALM);
    party_gather(2);
    party_start(3);
    party_run(SECONDS);
    for (int seat = 0; seat < 2; seat++) {
        stock_with(&seats[seat], PACK_A, PACK_C);
        kiln_room_stock(seats[seat].room, &seats[seat].stock);
    }
    party_run(SECONDS);
    party_enter(2);
    PARTY_UNTIL(seats[0].view->bots == 0);
}

TEST(another_version_is_refused_with_both_versions_and_who_must_update) {
    const struct {
        size_t number;
        int change;
        KilnRoomEnd end;
    } cases[] = {
        {offsetof(Version, protocol), 1, KILN_END_NEWER},
        {offsetof(Version, protocol), -1, KILN_END_OLDER},
        {offsetof(Version, engine_api), 1, KILN_END_NEWER},
        {offsetof(Version, engine_sim), -1, KILN_END_OLDER},
        {offsetof(Version, game), 1, KILN_END_OTHER_GAME},
        {offsetof(Version, build), 1, KILN_END_OTHER_BUILD},
        {offsetof(Version, content), 1, KILN_END_OTHER_BUILD},
    };
    Seat *seats = party_open(CALM);
    party_gather(1);
    for (int i = 0; i < (int)KILN_COUNT(cases); i++) {
        party_enter(i + 1);
        ((uint8_t *)&seats[i + 1].room->version)[cases[i].number] += cases[i].change;
        assert_int_equal(refusal_of(seats, i + 1)->end, cases[i].end);
        assert_mentions(seats[i + 1].view->error.message, "the host has Brawl " KILN_VERSION);
        assert_true(strlen(KilnRoomEnd_choices[cases[i].end].doc) > 10);
    }
}

TEST(a_ninth_is_refused_and_one_whose_call_fails_is_told) {
    Seat *seats = party_open(CALM);
    party_gather(8);
    party_enter(8);
    assert_int_equal(refusal_of(seats, 8)->end, KILN_END_FULL);
    loopback_cut(party_network(), 9, true);
    party_enter(9);
    assert_int_equal(refusal_of(seats, 9)->end, KILN_END_UNREACHABLE);

    KilnRoomPlan plan = party_plan(PACK_A, 7);
    assert_int_equal(kiln_room_start(seats[0].room, &plan, NULL), KILN_MISUSE);
    assert_int_equal(kiln_room_start(seats[1].room, &plan, NULL), KILN_MISUSE);
    party_start(8);
    party_run(SECONDS);
    party_finish();
    assert_int_equal(party_agreed(7), seats[0].view->confirmed_tick);
}

// Bad messages. Each honest one is followed by whatever `meddle` sends.

static void (*send_honestly)(void *context, uint32_t peer, KilnBytes message, bool reliable);
static void (*meddle)(void *context, uint32_t peer, KilnBytes message, bool reliable);
static KilnRandom meddling;
static uint32_t meddled;

static void send_meddling(void *context, uint32_t peer, KilnBytes message, bool reliable) {
    send_honestly(context, peer, message, reliable);
    meddle(context, peer, message, reliable);
}

static void meddle_with(const Seat *seat, void (*how)(void *, uint32_t, KilnBytes, bool)) {
    KilnNetwork *network = &seat->room->desc.network;
    send_honestly = loopback_end(party_network(), 0).send;
    network->send = how ? send_meddling : send_honestly;
    meddle = how;
    meddled = how ? 0 : meddled;
}

static void repeat(void *context, uint32_t peer, KilnBytes message, bool reliable) {
    send_honestly(context, peer, message, reliable);
    meddled++;
}

// With a number that has not been used.
static void cut_short(void *context, uint32_t peer, KilnBytes message, bool reliable) {
    const uint8_t bytes[] = {message.data[0], 0xff, 0x7f, 1};
    send_honestly(context, peer, (KilnBytes){bytes, meddled++ % (sizeof bytes + 1)}, reliable);
}

static void flood(void *context, uint32_t peer, KilnBytes message, bool reliable) {
    for (int i = 0; i < 300; i++) {
        repeat(context, peer, message, reliable);
    }
}

static const Seat *play_meddled(void (*how)(void *, uint32_t, KilnBytes, bool)) {
    Seat *seats = party_open(CALM);
    party_gather(3);
    party_start(3);
    party_run(SECONDS / 2);
    meddle_with(&seats[1], how);
    party_run(2 * SECONDS);
    meddle_with(&seats[1], NULL);
    party_run(SECONDS / 2);
    party_finish();
    assert_int_equal(party_agreed(2), seats[0].view->confirmed_tick);
    return seats;
}

TEST(repeats_are_dropped_and_counted) {
    const Seat *seats = play_meddled(repeat);
    assert_true(meddled >= 2 * SECONDS);
    assert_int_equal(seats[0].view->counts.drops.replayed, meddled);
    assert_int_equal(party_agreed(1), seats[0].view->confirmed_tick);
}

TEST(malformed_messages_are_dropped_and_counted) {
    const Seat *seats = play_meddled(cut_short);
    assert_int_equal(seats[0].view->counts.drops.malformed, meddled);
    assert_int_equal(party_agreed(1), seats[0].view->confirmed_tick);
}

TEST(a_flood_is_counted_and_whoever_sends_it_has_to_leave) {
    const Seat *seats = play_meddled(flood);
    assert_true(seats[0].view->counts.drops.flooding > 0);
    assert_int_equal(seats[1].view->end, KILN_END_MISBEHAVED);
    assert_int_equal(seats[0].view->bots, 2);
}

static void garble(void *context, uint32_t peer, KilnBytes message, bool reliable) {
    static uint8_t bytes[KILN_MAX_MESSAGE_BYTES];
    memcpy(bytes, message.data, message.size);
    if (kiln_random_between(&meddling, 0, reliable ? 3 : 20) == 0) {
        int32_t place = kiln_random_between(&meddling, 0, (int32_t)message.size - 1);
        bytes[place] = (uint8_t)kiln_random_next(&meddling);
        meddled++;
    }
    send_honestly(context, peer, (KilnBytes){bytes, message.size}, reliable);
}

// A garbled message may be a well-formed lie. Whoever is told one must not crash, and a guest's
// must not reach anyone else.
TEST(no_garbled_message_does_harm) {
    uint32_t dropped = 0;
    for (int turn = 0; turn < test_repeats(12, 400); turn++) {
        Seat *seats = party_open(CALM);
        int liar = turn % 2;
        party_enter(0);
        party_enter(1);
        meddle_with(&seats[liar], NULL);
        seats[liar].room->desc.network.send = garble;
        party_run(20);
        party_enter(2);
        party_run(20);
        party_start(4);
        party_run(40);
        party_enter(3);
        party_run(80);
        dropped += seats[!liar].view->counts.drops.malformed;
        if (liar == 1) {
            assert_int_equal(party_agreed(2), seats[2].view->confirmed_tick);
            assert_true(party_agreed(2) > 0 || seats[0].view->shown_tick == 0);
        }
    }
    assert_true(dropped > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_set_is_the_same_in_any_order_and_its_hash_covers_the_formulas_switch),
        cmocka_unit_test(a_joiner_fetches_what_it_lacks_while_the_room_watches),
        cmocka_unit_test(the_set_shrinks_to_what_everyone_has_and_grows_back),
        cmocka_unit_test(the_lobby_sees_the_hosts_plan_and_its_new_packs),
        cmocka_unit_test(a_late_joiner_without_the_map_or_with_formulas_off_is_refused),
        cmocka_unit_test(the_map_in_play_stays_in_the_set_whatever_its_players_then_stock),
        cmocka_unit_test(another_version_is_refused_with_both_versions_and_who_must_update),
        cmocka_unit_test(a_ninth_is_refused_and_one_whose_call_fails_is_told),
        cmocka_unit_test(repeats_are_dropped_and_counted),
        cmocka_unit_test(malformed_messages_are_dropped_and_counted),
        cmocka_unit_test(a_flood_is_counted_and_whoever_sends_it_has_to_leave),
        cmocka_unit_test(no_garbled_message_does_harm),
    };
    return cmocka_run_group_tests(tests, NULL, party_close);
}
