// A replay plays as it was recorded, or says why it cannot.
#include "support/allocations.h"
#include "support/ring.h"

#include "document/pack.h"
#include "gate/replay/inputs.h"
#include "gate/tape.h"

#define YARD(more) \
    "{'doc':'map','id':'yard','variants':{'mirror':true},'blocks':[{'b':'map.frame','id':'frame'," \
    "'p':{}}" FLOOR("ground", 1, 0, 14, "") SPAWNS(POINT(-4, 0), POINT(2, 0), "") more "]}"

static const char plain[] = YARD("");
static const char edited[] = YARD(LEDGE("deck", 0, 2, 4));

// A match between bots, as it is being recorded.
static struct {
    KilnArena arena;
    KilnEngine *engine;
    KilnMatchDesc desc;
    bool mirror;
    KilnBytes pack;
    KilnStage *stage;
    KilnMatch *match;
    Recorder *recorder;
} live;

static int set_up(void **state) {
    (void)state;
    memset(&live, 0, sizeof live);
    live.arena = tool_arena();
    live.engine = brawl_engine();
    live.desc = (KilnMatchDesc){.players = 3, .seed = UINT64_C(0xfedcba9876543210)};
    live.recorder = recorder_create(&brawl_game);
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    recorder_destroy(live.recorder);
    brawl_game.match_end(live.match);
    brawl_game.stage_close(live.stage);
    kiln_engine_destroy(live.engine);
    kiln_arena_release(&live.arena);
    return 0;
}

static void play(int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
        tape_tick(&(Tape){0}, &(TapeHead){0}, &brawl_game, live.match, live.desc.players,
                  live.recorder);
    }
}

static void play_leg(const char *map, int ticks) {
    live.pack = compile_text(live.engine, map, &live.arena);
    KilnStageDesc desc = {live.pack, "yard", KILN_USUAL_VARIANT};
    desc.variant.mirror = live.mirror;
    KilnStage *stage = NULL;
    KilnMatch *match = NULL;
    assert_int_equal(brawl_game.stage_open(&desc, &stage, NULL), KILN_OK);
    assert_int_equal(brawl_game.match_start(stage, &live.desc, &match, NULL), KILN_OK);
    if (live.match) {
        brawl_game.inherit(match, live.match);
    }
    brawl_game.match_end(live.match);
    brawl_game.stage_close(live.stage);
    live.stage = stage;
    live.match = match;
    assert_true(recorder_add_leg(live.recorder, &desc, &live.desc, match));
    play(ticks);
}

static KilnBytes encode(void) {
    return replay_encode(recorder_replay(live.recorder), &live.arena);
}

// The diagnostic, whose code is NULL when the replay is good.
static Diagnostic read_bytes(KilnBytes bytes, Replay *replay, KilnArena *arena) {
    Diagnostics diagnostics = {.arena = arena};
    Source source = {"test.sbr", (const char *)bytes.data, bytes.size};
    bool good = replay_read(replay, &source, &brawl_game, &diagnostics);
    assert_int_equal(diagnostics.count, !good);
    return diagnostics.items[0];
}

typedef struct Watched {
    Playback playback;
    uint64_t hash;
} Watched;

static Watched watch_in(const KilnGame *game, const Replay *replay) {
    Watched watched = {{game, replay, {KILN_GORE_EXTREME, KILN_TIER_LOW, .language = "pt-BR"}}};
    playback_start(&watched.playback);
    while (playback_step(&watched.playback)) {
    }
    watched.hash = watched.playback.match ? game->hash(watched.playback.match) : 0;
    playback_finish(&watched.playback);
    return watched;
}

static Watched watch(KilnBytes bytes) {
    Replay replay;
    assert_null(read_bytes(bytes, &replay, &live.arena).code);
    return watch_in(&brawl_game, &replay);
}

static void assert_plays_as_live(int ticks) {
    Watched watched = watch(encode());
    assert_int_equal(watched.playback.state, PLAYBACK_ENDED);
    assert_int_equal(watched.playback.tick, ticks);
    assert_int_equal(watched.hash, brawl_game.hash(live.match));
}

TEST(a_replay_needs_no_bots_and_counts_its_rounds) {
    play_leg(plain, 0);
    int ticks = 0;
    for (; live.match->now.round.number < 2; ticks++) {
        play(1);
    }
    KilnGame botless = brawl_game;
    botless.bot = NULL;
    Watched watched = watch_in(&botless, recorder_replay(live.recorder));
    assert_int_equal(watched.playback.rounds, 2);
    assert_plays_as_live(ticks);
}

TEST(all_that_describes_a_match_is_kept) {
    live.desc = (KilnMatchDesc){4, 5, 1, UINT64_MAX, 7, {KILN_PACE_CHAOS, true, true}};
    live.mirror = true;
    play_leg(plain, 200);
    assert_plays_as_live(200);

    Replay replay;
    assert_null(read_bytes(encode(), &replay, &live.arena).code);
    const KilnMatchDesc *kept = &replay.legs[0].match;
    assert_true(kept->players == 4 && kept->humans == 5 && kept->mode == 1);
    assert_true(kept->seed == UINT64_MAX && kept->first_round == 7);
    assert_true(kept->rules.pace == KILN_PACE_CHAOS && kept->rules.no_hazards &&
                kept->rules.no_formulas && replay.legs[0].stage.variant.mirror);
}

TEST(legs_inherit_and_recording_goes_on_after_encoding) {
    play_leg(plain, 150);
    KilnBytes early = encode();
    play(50);
    assert_plays_as_live(200);
    play_leg(edited, 0);
    assert_plays_as_live(200);
    play_leg(plain, 100);
    play_leg(edited, 100);
    assert_plays_as_live(400);
    assert_int_equal(watch(encode()).playback.leg, 3);
    assert_int_equal(watch(early).playback.tick, 150);

    KilnGame heirless = brawl_game;
    heirless.inherit = NULL;
    Watched watched = watch_in(&heirless, recorder_replay(live.recorder));
    assert_int_equal(watched.playback.state, PLAYBACK_FAILED);
    assert_mentions(watched.playback.error.message, "inherit");
}

TEST(a_pack_that_repeats_is_stored_once) {
    play_leg(plain, 1);
    play_leg(edited, 1);
    play_leg(plain, 1);
    KilnBytes bytes = encode();
    int copies = 0;
    for (size_t at = 0; at + live.pack.size <= bytes.size; at++) {
        copies += memcmp(bytes.data + at, live.pack.data, live.pack.size) == 0;
    }
    assert_int_equal(copies, 1);
}

static int steps_until_fault;

static void step_with_a_fault(KilnMatch *match, const KilnInput *inputs) {
    brawl_game.step(match, inputs);
    match->now.scores[0] += --steps_until_fault == 0;
}

// One tick in 256 would be named a tick late, as only a byte of each hash is kept.
TEST(a_divergence_is_named_at_the_tick_where_it_begins) {
    play_leg(plain, 100);
    play_leg(edited, 100);
    KilnGame faulty = brawl_game;
    faulty.step = step_with_a_fault;
    for (int tick = 1; tick <= 200; tick += tick == 1 ? 49 : 50) {
        steps_until_fault = tick;
        Playback playback = watch_in(&faulty, recorder_replay(live.recorder)).playback;
        assert_int_equal(playback.state, PLAYBACK_DIVERGED);
        assert_in_range(playback.tick, tick, tick + 1);
        assert_int_equal(playback.leg, tick > 100);
    }
}

TEST(the_whole_hash_is_checked_at_the_end_of_a_leg) {
    play_leg(plain, 30);
    play_leg(edited, 30);
    Replay replay;
    assert_null(read_bytes(encode(), &replay, &live.arena).code);
    replay.legs[0].hash ^= UINT64_C(1) << 63;
    Playback playback = watch_in(&brawl_game, &replay).playback;
    assert_int_equal(playback.state, PLAYBACK_DIVERGED);
    assert_int_equal(playback.tick, 30);
}

TEST(neither_recording_nor_playing_a_tick_allocates) {
    play_leg(plain, 0);
    size_t before = allocations;
    play(600);
    assert_true(before > 0);
    assert_int_equal(allocations, before);

    Playback playback = {&brawl_game, recorder_replay(live.recorder), .drawn = true};
    assert_true(playback_start(&playback));
    before = allocations;
    while (playback_step(&playback)) {
    }
    assert_int_equal(allocations, before);
    assert_int_equal(playback.state, PLAYBACK_ENDED);
    playback_finish(&playback);
}

static uint64_t constant_hash(const KilnMatch *match) {
    (void)match;
    return 0;
}

// A recorder that needs no match, for filling quickly.
static void record_blind(uint32_t players) {
    static KilnGame game;
    game = brawl_game;
    game.hash = constant_hash;
    recorder_destroy(live.recorder);
    live.recorder = recorder_create(&game);
    live.desc.players = players;
    live.pack = compile_text(live.engine, plain, &live.arena);
    assert_true(
        recorder_add_leg(live.recorder, &(KilnStageDesc){live.pack, "yard"}, &live.desc, NULL));
}

// Every part of it changes in every tick, by as much as it can.
static KilnInput costliest_input(int tick) {
    int16_t axis = tick % 2 ? INT16_MIN : INT16_MAX;
    return (KilnInput){UINT32_MAX - (uint32_t)tick, {axis, axis, axis, axis}};
}

TEST(an_hour_of_the_costliest_inputs_fits_and_then_recording_stops) {
    record_blind(KILN_MAX_PLAYERS);
    KilnInput inputs[KILN_MAX_PLAYERS];
    for (int tick = 0; tick <= 60 * 60 * 60; tick++) {
        for (int player = 0; player < KILN_MAX_PLAYERS; player++) {
            inputs[player] = costliest_input(tick + player);
        }
        assert_null(recorder_stopped(live.recorder));
        assert_int_equal(recorder_tick(live.recorder, inputs, NULL), tick < 60 * 60 * 60);
    }
    assert_mentions(recorder_stopped(live.recorder), "an hour");

    Replay replay;
    assert_null(read_bytes(encode(), &replay, &live.arena).code);
    assert_int_equal(replay.ticks, 60 * 60 * 60);
    InputHead head = {replay.legs[0].inputs};
    for (int tick = 0; tick < replay.ticks; tick++) {
        assert_true(inputs_read(&head, KILN_MAX_PLAYERS));
        KilnInput expected = costliest_input(tick + 7);
        assert_memory_equal(&head.inputs[7], &expected, sizeof expected);
    }
}

TEST(a_held_input_costs_a_few_bytes_however_long_it_is_held) {
    record_blind(2);
    for (int tick = 0; tick < 20000; tick++) {
        recorder_tick(live.recorder, (KilnInput[]){PRESS(BRAWL_JUMP), IDLE}, NULL);
    }

    // Who changed, which part, the buttons, and three bytes for 19,999.
    assert_int_equal(recorder_replay(live.recorder)->legs[0].inputs.size, 6);
}

TEST(past_the_most_legs_recording_stops_and_the_rest_stays_good) {
    record_blind(0);
    for (int leg = 1; leg <= REPLAY_MAX_LEGS; leg++) {
        assert_true(recorder_tick(live.recorder, NULL, NULL));
        assert_int_equal(
            recorder_add_leg(live.recorder, &(KilnStageDesc){live.pack, "yard"}, &live.desc, NULL),
            leg < REPLAY_MAX_LEGS);
    }
    assert_false(recorder_tick(live.recorder, NULL, NULL));
    assert_mentions(recorder_stopped(live.recorder), "4,096 legs");
    Replay replay;
    assert_null(read_bytes(encode(), &replay, &live.arena).code);
    assert_int_equal(replay.ticks, REPLAY_MAX_LEGS);
}

TEST(past_the_most_bytes_of_packs_recording_stops) {
    record_blind(0);
    uint8_t *pack = KILN_NEW(&live.arena, uint8_t, KILN_MAX_PACK_BYTES);
    KilnStageDesc stage = {{pack, KILN_MAX_PACK_BYTES}, "yard"};
    while (recorder_add_leg(live.recorder, &stage, &live.desc, NULL)) {
        pack[0]++;
    }
    assert_int_equal(pack[0], 64 / 5);
    assert_mentions(recorder_stopped(live.recorder), "64 MB");
}

// Its pack is not one, which only a playback that is drawn can find.
static void dress_in_junk(uint32_t player) {
    KilnBytes junk = {(const uint8_t *)"junk", 4};
    KilnLoadout loadout = {&(KilnPackFile){junk, "0"}, &(KilnItemName){"0", "hat"}, 1, 1};
    assert_true(recorder_dress(live.recorder, player, &loadout));
}

TEST(finishers_and_loadouts_are_kept_and_a_bad_loadout_stops_only_a_drawn_playback) {
    live.desc.finishers[2][0] = live.desc.finishers[2][15] = KILN_MAX_FILMS;
    live.desc.finishers[2][3] = live.desc.finishers[0][3] = 1;
    play_leg(plain, 5);
    dress_in_junk(1);
    play(5);
    play_leg(edited, 5);
    assert_plays_as_live(15);

    Replay replay;
    assert_null(read_bytes(encode(), &replay, &live.arena).code);
    assert_memory_equal(replay.legs[0].match.finishers, live.desc.finishers,
                        sizeof live.desc.finishers);
    assert_int_equal(replay.legs[1].dressing_count, 1);
    assert_int_equal(replay.legs[1].dressings[0].player, 1);

    Playback playback = {&brawl_game, &replay, .drawn = true};
    assert_true(playback_start(&playback));
    while (playback_step(&playback)) {
    }
    assert_int_equal(playback.state, PLAYBACK_FAILED);
    assert_int_equal(playback.tick, 5);
    playback_finish(&playback);
}

static KilnBytes three_short_legs(void) {
    play_leg(plain, 12);
    dress_in_junk(2);
    play_leg(edited, 12);
    play_leg(plain, 12);
    return encode();
}

// A copy of exactly that size, so that the sanitizer sees any read past its end.
static uint8_t *copy_of(KilnBytes bytes, size_t size, KilnArena *arena) {
    return memcpy(KILN_NEW(arena, uint8_t, size), bytes.data, size);
}

static KilnBytes sealed(uint8_t *data, size_t size) {
    size_t body = size - KILN_PACK_CHECKSUM_SIZE;
    kiln_pack_checksum((KilnBytes){data, body}, data + body);
    return (KilnBytes){data, size};
}

TEST(every_truncation_and_every_flipped_bit_is_refused_as_damage) {
    KilnBytes whole = three_short_legs();
    Replay replay;
    for (size_t at = 0; at < whole.size; at++) {
        KilnArena arena = tool_arena();
        KilnBytes cut = {copy_of(whole, at, &arena), at};
        assert_string_equal(read_bytes(cut, &replay, &arena).code, "bad-replay");
        for (int bit = 0; bit < 8; bit++) {
            uint8_t *data = copy_of(whole, whole.size, &arena);
            data[at] ^= 1 << bit;
            assert_string_equal(read_bytes((KilnBytes){data, whole.size}, &replay, &arena).code,
                                at < 4 ? "not-a-replay" : "bad-replay");
        }
        kiln_arena_release(&arena);
    }
}

TEST(damage_behind_a_good_checksum_is_refused_or_played_safely) {
    KilnBytes whole = three_short_legs();
    Replay replay;
    int outcomes[PLAYBACK_FAILED + 1] = {0};
    for (size_t at = 4; at < whole.size - KILN_PACK_CHECKSUM_SIZE; at++) {
        KilnArena arena = tool_arena();
        size_t size = at + KILN_PACK_CHECKSUM_SIZE;
        assert_string_equal(
            read_bytes(sealed(copy_of(whole, size, &arena), size), &replay, &arena).code,
            "bad-replay");
        for (int i = 0; i < test_repeats(1, 8); i++) {
            uint8_t *data = copy_of(whole, whole.size, &arena);
            data[at] ^= 1 << (at + (size_t)i) % 8;
            if (!read_bytes(sealed(data, whole.size), &replay, &arena).code &&
                at % (size_t)test_repeats(5, 1) == 0) {
                outcomes[watch_in(&brawl_game, &replay).playback.state]++;
            }
        }
        kiln_arena_release(&arena);
    }
    assert_true(outcomes[PLAYBACK_DIVERGED] > 0 && outcomes[PLAYBACK_FAILED] > 0);
}

int main(void) {
#define LIVE(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)
    const struct CMUnitTest tests[] = {
        LIVE(a_replay_needs_no_bots_and_counts_its_rounds),
        LIVE(all_that_describes_a_match_is_kept),
        LIVE(legs_inherit_and_recording_goes_on_after_encoding),
        LIVE(a_pack_that_repeats_is_stored_once),
        LIVE(a_divergence_is_named_at_the_tick_where_it_begins),
        LIVE(the_whole_hash_is_checked_at_the_end_of_a_leg),
        LIVE(neither_recording_nor_playing_a_tick_allocates),
        LIVE(an_hour_of_the_costliest_inputs_fits_and_then_recording_stops),
        LIVE(a_held_input_costs_a_few_bytes_however_long_it_is_held),
        LIVE(past_the_most_legs_recording_stops_and_the_rest_stays_good),
        LIVE(past_the_most_bytes_of_packs_recording_stops),
        LIVE(finishers_and_loadouts_are_kept_and_a_bad_loadout_stops_only_a_drawn_playback),
        LIVE(every_truncation_and_every_flipped_bit_is_refused_as_damage),
        LIVE(damage_behind_a_good_checksum_is_refused_or_played_safely),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
