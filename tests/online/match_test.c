// A room's match: rollback, time, coming and going, and desyncs.
#include "online/party.h"

#include "runtime/world.h"

TEST(four_players_agree_on_every_tick_of_a_stormy_match_and_nobody_waits) {
    Seat *seats = party_open(STORMY);
    party_gather(4);
    party_start(6);
    KilnTicks length = test_repeats(8, 120) * SECONDS;
    kiln_room_finish(seats[0].room, length);
    party_run(length);
    party_finish();
    for (int seat = 0; seat < 4; seat++) {
        const KilnRoomCounts *counts = &seats[seat].view->counts;
        assert_int_equal(party_agreed(seat), length);
        assert_true(counts->rollbacks > 30);
        assert_int_equal(counts->stalls + counts->desyncs + counts->drops.malformed, 0);
    }
    assert_int_equal(seats[0].view->counts.late_inputs, 0);
    assert_int_equal(seats[0].view->bots, 0x30);
    PARTY_UNTIL(seats[0].view->agreed_tick == length);
}

TEST(guests_keep_the_hosts_time) {
    Seat *seats = party_open(STORMY);
    party_gather(2);
    party_start(2);
    party_run(4 * SECONDS);
    for (int tick = 0; tick < 2 * SECONDS; tick++) {
        party_run(1);
        assert_true(kiln_abs(seats[1].view->shown_tick - seats[0].view->shown_tick) <= 3);
    }
}

TEST(a_press_shows_after_the_delay_and_not_after_a_round_trip) {
    for (KilnTicks delay = 0; delay <= 6; delay += 6) {
        Seat *seats = party_open(STORMY);
        seats[0].manual = seats[1].manual = true;
        seats[1].delay = delay;
        party_gather(2);
        party_start(2);
        party_run(3 * SECONDS);

        KilnTicks pressed = seats[1].view->shown_tick + 1 + delay;
        seats[1].input = PRESS(BRAWL_JUMP);
        PARTY_UNTIL(seats[1].view->shown->now.round.fighters[1].motion.rising);
        assert_int_equal(seats[1].view->shown_tick, pressed);
        assert_false(seats[0].view->shown->now.round.fighters[1].motion.rising);

        PARTY_UNTIL(seats[0].view->confirmed_tick >= pressed);
        assert_int_equal(seats[0].inputs[pressed - 1][1].buttons, 0);
        assert_int_equal(seats[0].inputs[pressed][1].buttons, BRAWL_JUMP);
    }
}

TEST(a_late_joiner_takes_a_bots_seat_from_a_snapshot) {
    Seat *seats = party_open(STORMY);
    party_gather(2);
    party_start(3);
    party_run(4 * SECONDS);
    assert_int_equal(seats[0].view->bots, 4);

    seats[2].manual = true;
    seats[2].input = STICK(0, -1);
    party_enter(2);
    PARTY_UNTIL(seats[2].view->confirmed);
    KilnTicks joined = seats[2].view->confirmed_tick;
    party_run(3 * SECONDS);
    party_finish();

    KilnTicks last = seats[0].view->confirmed_tick;
    assert_true(joined > 3 * SECONDS && party_agreed(2) >= last - joined);
    assert_int_equal(seats[2].hashes[SECONDS], 0);
    assert_int_equal(seats[0].view->bots, 0);
    assert_int_equal(seats[0].inputs[last][2].axes[BRAWL_MOVE_Y], -INT16_MAX);
    assert_string_equal(seats[1].news, "+c ");
}

TEST(a_joiner_with_no_seat_watches_until_someone_leaves) {
    Seat *seats = party_open(CALM);
    party_gather(2);
    party_start(2);
    party_enter(2);
    party_run(2 * SECONDS);
    assert_true(party_agreed(2) > SECONDS);
    assert_int_equal(seats[2].view->members[2].seat, KILN_NO_SEAT);

    party_leave(1);
    party_run(SECONDS);
    assert_int_equal(seats[2].view->members[2].seat, 1);
    assert_int_equal(seats[0].view->bots, 0);
    assert_string_equal(seats[0].news, "+b +c -b ");
}

TEST(a_bot_takes_over_from_one_who_leaves_and_the_match_goes_on) {
    Seat *seats = party_open(STORMY);
    seats[1].manual = true;
    party_gather(3);
    party_start(3);
    party_run(2 * SECONDS);
    party_leave(1);
    party_run(3 * SECONDS);
    party_finish();

    KilnTicks last = seats[0].view->confirmed_tick;
    int moves = 0;
    for (KilnTicks tick = 1; tick <= last; tick++) {
        moves += seats[2].inputs[tick][1].axes[BRAWL_MOVE_X] != 0;
    }
    assert_true(moves > 10);
    assert_int_equal(seats[2].view->bots, 2);
    assert_int_equal(party_agreed(2), last);
}

TEST(one_who_freezes_holds_up_nobody_and_gets_their_seat_back) {
    // The longer is more than the frames that the host keeps.
    for (int frozen = 3; frozen <= 10; frozen += 7) {
        Seat *seats = party_open(CALM);
        party_gather(3);
        party_start(3);
        party_run(SECONDS);
        seats[1].frozen = true;
        party_run(frozen * SECONDS);
        assert_int_equal(seats[0].view->bots, 2);
        assert_int_equal(seats[2].view->counts.stalls, 0);

        seats[1].frozen = false;
        party_run(2 * SECONDS);
        assert_int_equal(seats[0].view->bots, 0);
        party_finish();
        assert_int_equal(seats[0].view->counts.desyncs, 0);
    }
}

TEST(one_who_is_cut_off_comes_back_to_the_same_seat) {
    Seat *seats = party_open(STORMY);
    party_gather(3);
    party_start(4);
    party_run(2 * SECONDS);
    loopback_cut(party_network(), 1, true);
    party_run(3 * SECONDS);
    assert_true(seats[1].view->reconnecting);
    assert_int_equal(seats[2].view->members[1].state, KILN_MEMBER_AWAY);
    assert_int_equal(seats[0].view->bots, 0xa);

    // A newcomer gets the bot's seat, and not the one that is being kept.
    party_enter(3);
    PARTY_UNTIL(seats[3].view->confirmed);
    loopback_cut(party_network(), 1, false);
    PARTY_UNTIL(seats[0].view->bots == 0);
    party_finish();
    assert_int_equal(seats[1].view->members[seats[1].view->self].seat, 1);
    assert_int_equal(seats[1].view->counts.reconnections, 1);
    assert_int_equal(seats[0].view->counts.desyncs, 0);
}

TEST(one_who_comes_back_just_as_the_match_ends_goes_to_the_lobby) {
    Seat *seats = party_open((Conditions){.delay = 9});
    party_gather(2);
    party_start(2);
    party_run(SECONDS);
    loopback_cut(party_network(), 1, true);
    loopback_cut(party_network(), 1, false);
    PARTY_UNTIL(seats[0].view->members[1].state == KILN_MEMBER_FETCHING);
    kiln_room_finish(seats[0].room, 0);
    PARTY_UNTIL(seats[1].view->phase == KILN_ROOM_LOBBY);
}

TEST(one_who_cannot_get_back_in_half_a_minute_is_told_so) {
    Seat *seats = party_open(CALM);
    party_gather(2);
    loopback_cut(party_network(), 1, true);
    party_run(29 * SECONDS);
    assert_true(seats[1].view->reconnecting);
    party_run(2 * SECONDS);
    assert_int_equal(seats[1].view->end, KILN_END_LOST);
}

TEST(a_room_goes_from_match_to_match_and_back_to_its_lobby) {
    Seat *seats = party_open(STORMY);
    party_gather(3);
    party_start(3);
    party_run(2 * SECONDS);
    party_start(4);
    party_run(3 * SECONDS);
    party_finish();
    assert_int_equal(seats[2].view->plan.match.players, 4);
    assert_int_equal(party_agreed(2), seats[0].view->confirmed_tick);

    kiln_room_stop(seats[0].room);
    PARTY_UNTIL(seats[1].view->phase == KILN_ROOM_LOBBY);
    party_leave(0);
    PARTY_UNTIL(seats[1].view->phase == KILN_ROOM_CLOSED);
    assert_int_equal(seats[1].view->end, KILN_END_HOST_LEFT);
    assert_int_equal(seats[1].view->counts.drops.malformed, 0);
}

// Desyncs.

static void spoil_fighter(KilnMatch *match) {
    match->now.round.fighters[1].since_shot = 777;
}

static void spoil_counter(KilnMatch *match) {
    const KilnDocument *map = match->stage->scene->document;
    const KilnNode *node = &map->nodes[map->node_count - 1];
    while (strcmp(node->id, "count") != 0) {
        node--;
    }
    const KilnField *field = node->block->state->fields;
    while (strcmp(field->name, "value") != 0) {
        field++;
    }
    memcpy((char *)kiln_world_node_state(match->world, node) + field->offset, &(int32_t){3},
           sizeof(int32_t));
}

static const Seat *play_spoilt(Conditions conditions, void (*spoil)(KilnMatch *)) {
    Seat *seats = party_open(conditions);
    seats[2].spoil = spoil;
    seats[2].spoil_at = 100;
    party_gather(3);
    party_start(3);
    party_run(7 * SECONDS);
    party_finish();
    for (int seat = 0; seat < 3; seat++) {
        assert_int_equal(seats[seat].view->counts.desyncs, 1);
        assert_int_equal(seats[seat].desync.member, 2);
        assert_int_equal(seats[seat].desync.tick, 100);
        assert_in_range(seats[seat].desync.noticed, 1, SECONDS / 2);
        assert_string_equal(seats[seat].desync.field, seats[0].desync.field);
    }
    assert_true(party_agreed(2) > 4 * SECONDS);
    return seats;
}

TEST(a_desync_in_a_block_is_named_on_every_peer_and_mended) {
    const Seat *seats = play_spoilt(STORMY, spoil_counter);
    assert_string_equal(seats[1].desync.block, "count");
    assert_string_equal(seats[1].desync.field, "value");
    assert_string_equal(seats[1].desync.values[0], "0");
    assert_string_equal(seats[1].desync.values[1], "3");
}

TEST(a_desync_in_the_game_is_named_on_every_peer_within_a_second) {
    const Seat *seats = play_spoilt((Conditions){.delay = 4, .jitter = 2}, spoil_fighter);
    for (int seat = 0; seat < 3; seat++) {
        assert_string_equal(seats[seat].desync.block, "");
        assert_string_equal(seats[seat].desync.field, "round.fighters[1].since_shot");
        assert_in_range(seats[seat].desync_time, 100, 100 + SECONDS);
    }
}

TEST(when_the_host_is_the_one_that_is_wrong_everyone_follows_it) {
    Seat *seats = party_open(CALM);
    seats[0].spoil = spoil_counter;
    seats[0].spoil_at = 50;
    party_gather(3);
    party_start(3);
    party_run(2 * SECONDS);
    party_finish();
    assert_int_equal(seats[1].view->counts.desyncs, 2);
    assert_string_equal(seats[0].desync.values[0], "3");
}

TEST(a_desync_in_the_last_tick_is_named_before_the_match_is_over) {
    Seat *seats = party_open(STORMY);
    seats[1].spoil = spoil_counter;
    seats[1].spoil_at = 100;
    party_gather(2);
    party_start(2);
    kiln_room_finish(seats[0].room, 100);
    PARTY_UNTIL(seats[1].view->phase == KILN_ROOM_OVER);
    assert_string_equal(seats[1].desync.block, "count");
    party_finish();
    PARTY_UNTIL(seats[0].desync.tick == 100);
}

TEST(a_desync_that_there_is_no_time_to_name_is_still_reported) {
    for (int cut = 0; cut < 2; cut++) {
        Seat *seats = party_open((Conditions){.delay = 9});
        seats[1].spoil = spoil_counter;
        seats[1].spoil_at = 100;
        party_gather(3);
        party_start(3);
        PARTY_UNTIL(seats[1].view->confirmed_tick == 100);
        if (cut) {
            loopback_cut(party_network(), 1, true);
            loopback_cut(party_network(), 1, false);
        } else {
            party_run(10);
            party_leave(1);
        }
        party_run(3 * SECONDS);
        for (int seat = 0; seat < 3; seat++) {
            assert_int_equal(seats[seat].desync.tick, 100);
            assert_string_equal(seats[seat].desync.field, "");
        }
    }
}

static KilnStatus resume_wrongly(KilnMatch *match, KilnBytes snapshot, KilnError *error) {
    KilnStatus status = brawl_game.resume(match, snapshot, error);
    spoil_fighter(match);
    return status;
}

TEST(a_snapshot_that_gives_another_hash_is_a_desync_too) {
    Seat *seats = party_open(CALM);
    seats[2].game.resume = resume_wrongly;
    party_gather(2);
    party_start(3);
    party_run(SECONDS);
    party_enter(2);
    PARTY_UNTIL(seats[1].desync.member == 2);
    assert_int_equal(seats[2].view->end, KILN_END_OUT_OF_STEP);
}

static void step_wrongly(KilnMatch *match, const KilnInput *inputs) {
    brawl_game.step(match, inputs);
    spoil_fighter(match);
}

TEST(one_who_keeps_parting_has_to_leave) {
    Seat *seats = party_open(CALM);
    seats[1].game.step = step_wrongly;
    party_gather(2);
    party_start(2);
    PARTY_UNTIL(seats[1].view->phase == KILN_ROOM_CLOSED);
    assert_int_equal(seats[1].view->end, KILN_END_OUT_OF_STEP);
    assert_int_equal(seats[0].view->counts.desyncs, 5);
    assert_int_equal(seats[0].view->phase, KILN_ROOM_PLAYING);
}

// What is seen and heard.

static int count_dust(const KilnMatch *match) {
    int count = 0;
    for (uint32_t i = 0; i < match->spectacle->moment_count; i++) {
        count += match->spectacle->moments[i].kind == MOMENT_DUST;
    }
    return count;
}

// The guest hears of the host's jump after its tick has gone by. The host's wavering then has the
// guest play that tick again and again.
TEST(a_sound_and_an_effect_that_come_with_a_rollback_come_once) {
    Seat *seats = party_open((Conditions){.delay = 9});
    seats[0].manual = seats[1].manual = seats[1].drawn = true;
    party_gather(2);
    party_start(2);
    party_run(SECONDS + SECONDS / 2);

    KilnMixer *mixer = NULL;
    assert_int_equal(kiln_mixer_create(&(KilnMixerDesc){0}, &mixer, NULL), KILN_OK);
    const KilnNode *jump = kiln_engine_sound(seats[1].view->shown->stage->engine, "jump");
    int listed = 0;
    for (int tick = 0; tick < 25; tick++) {
        seats[0].input = (KilnInput){BRAWL_JUMP, {0, 0, (int16_t)(100 * tick)}};
        party_run(1);
        KilnSoundList all = {0};
        kiln_room_listen(seats[1].room, &all);
        KilnSoundList jumps = {.tick = all.tick, .round = all.round};
        for (uint32_t i = 0; i < all.count; i++) {
            jumps.items[jumps.count] = all.items[i];
            jumps.count += all.items[i].clip == jump;
        }
        listed += (int)jumps.count;
        kiln_mixer_hear(mixer, &jumps);
    }
    assert_true(listed > 3);
    assert_int_equal(kiln_mixer_voices(mixer), 1);
    assert_int_equal(count_dust(seats[1].view->shown), 1);
    kiln_mixer_destroy(mixer);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(four_players_agree_on_every_tick_of_a_stormy_match_and_nobody_waits),
        cmocka_unit_test(guests_keep_the_hosts_time),
        cmocka_unit_test(a_press_shows_after_the_delay_and_not_after_a_round_trip),
        cmocka_unit_test(a_late_joiner_takes_a_bots_seat_from_a_snapshot),
        cmocka_unit_test(a_joiner_with_no_seat_watches_until_someone_leaves),
        cmocka_unit_test(a_bot_takes_over_from_one_who_leaves_and_the_match_goes_on),
        cmocka_unit_test(one_who_freezes_holds_up_nobody_and_gets_their_seat_back),
        cmocka_unit_test(one_who_is_cut_off_comes_back_to_the_same_seat),
        cmocka_unit_test(one_who_comes_back_just_as_the_match_ends_goes_to_the_lobby),
        cmocka_unit_test(one_who_cannot_get_back_in_half_a_minute_is_told_so),
        cmocka_unit_test(a_room_goes_from_match_to_match_and_back_to_its_lobby),
        cmocka_unit_test(a_desync_in_a_block_is_named_on_every_peer_and_mended),
        cmocka_unit_test(a_desync_in_the_game_is_named_on_every_peer_within_a_second),
        cmocka_unit_test(when_the_host_is_the_one_that_is_wrong_everyone_follows_it),
        cmocka_unit_test(a_desync_in_the_last_tick_is_named_before_the_match_is_over),
        cmocka_unit_test(a_desync_that_there_is_no_time_to_name_is_still_reported),
        cmocka_unit_test(a_snapshot_that_gives_another_hash_is_a_desync_too),
        cmocka_unit_test(one_who_keeps_parting_has_to_leave),
        cmocka_unit_test(a_sound_and_an_effect_that_come_with_a_rollback_come_once),
    };
    return cmocka_run_group_tests(tests, NULL, party_close);
}
