// Brawl's state as bytes: it carries a match exactly, and no stranger's bytes can crash one.
#include "support/ring.h"

#include "document/value.h"
#include "gate/play.h"

#include <glob.h>

static uint8_t room[KILN_MAX_MESSAGE_BYTES];

typedef struct Pair {
    KilnArena arena;
    KilnStage *stage;
    KilnMatch *first, *second;
} Pair;

static Pair open_pair(const char *file) {
    Pair pair = {0};
    KilnEngine *engine = brawl_engine();
    KilnBytes bytes = compile_file(engine, file, &pair.arena);
    KilnPack *pack = NULL;
    assert_int_equal(kiln_pack_load(engine, bytes, &pack, NULL), KILN_OK);
    KilnStageDesc stage = {bytes, kiln_pack_document(pack, 0)->header.id, KILN_USUAL_VARIANT};
    KilnMatchDesc match = {6, .seed = 3, .drawn = true};
    assert_int_equal(brawl_game.stage_open(&stage, &pair.stage, NULL), KILN_OK);
    assert_int_equal(brawl_game.match_start(pair.stage, &match, &pair.first, NULL), KILN_OK);
    assert_int_equal(brawl_game.match_start(pair.stage, &match, &pair.second, NULL), KILN_OK);
    kiln_pack_destroy(pack);
    kiln_engine_destroy(engine);
    return pair;
}

static void close_pair(Pair *pair) {
    brawl_game.match_end(pair->first);
    brawl_game.match_end(pair->second);
    brawl_game.stage_close(pair->stage);
    kiln_arena_release(&pair->arena);
}

static KilnBytes snapshot_of(const KilnMatch *match) {
    KilnWriter writer = {room, sizeof room};
    assert_true(brawl_game.snapshot(match, &writer) && kiln_writer_fits(&writer));
    return (KilnBytes){room, writer.size};
}

TEST(every_state_that_play_reaches_is_carried_exactly_in_a_few_kilobytes) {
    glob_t files;
    assert_int_equal(glob("content/templates/map/*.json", 0, NULL, &files), 0);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        Pair pair = open_pair(files.gl_pathv[i]);
        for (int tick = 0; tick < test_repeats(1500, 40000); tick++) {
            play_tick(&brawl_game, pair.first, 6);
            if (tick % test_repeats(5, 1) == 0) {
                KilnBytes snapshot = snapshot_of(pair.first);
                assert_in_range(snapshot.size, 100, 6000);
                assert_int_equal(brawl_game.resume(pair.second, snapshot, NULL), KILN_OK);
                assert_int_equal(brawl_game.hash(pair.second), brawl_game.hash(pair.first));
            }
        }
        close_pair(&pair);
    }
    globfree(&files);
}

TEST(a_snapshot_that_is_cut_short_or_runs_on_changes_nothing) {
    Pair pair = open_pair("content/templates/map/basic.json");
    for (int tick = 0; tick < 200; tick++) {
        play_tick(&brawl_game, pair.first, 6);
    }
    uint64_t before = brawl_game.hash(pair.second);
    size_t whole = snapshot_of(pair.first).size;
    for (size_t size = 0; size <= whole + 1; size++) {
        assert_true(size == whole ||
                    brawl_game.resume(pair.second, (KilnBytes){room, size}, NULL) == KILN_CORRUPT);
    }
    assert_int_equal(brawl_game.hash(pair.second), before);
    close_pair(&pair);
}

// Spoils each number of a state in turn. Of an array it takes the first few.
static void spoil_each(Pair *pair, const KilnType *type, void *value, uint32_t counts[2]) {
    static const int32_t wild[] = {INT32_MIN, -(1 << 27), -2,      -1,      0,        1,
                                   9,         100,        1 << 20, 1 << 27, INT32_MAX};
    for (uint32_t i = 0; type->kind == KILN_TYPE_RECORD && i < type->count; i++) {
        spoil_each(pair, type->fields[i].type, KILN_OFFSET(value, type->fields[i].offset), counts);
    }
    for (uint32_t i = 0; type->kind == KILN_TYPE_ARRAY && i < 2; i++) {
        spoil_each(pair, type->item, KILN_OFFSET(value, i * type->item->size), counts);
    }
    bool plain = type->kind == KILN_TYPE_NUMBER || type->kind == KILN_TYPE_ENUM;
    int words = type->kind == KILN_TYPE_VEC2 ? 2 : plain;
    for (size_t i = 0; i < words * KILN_COUNT(wild); i++) {
        int32_t *word = (int32_t *)value + i / KILN_COUNT(wild);
        int32_t honest = *word;
        *word = wild[i % KILN_COUNT(wild)];
        bool taken = brawl_game.resume(pair->second, snapshot_of(pair->first), NULL) == KILN_OK;
        *word = honest;
        counts[taken]++;
        for (int tick = 0; taken && tick < 4; tick++) {
            play_tick(&brawl_game, pair->second, 6);
            brawl_game.listen(pair->second, &(KilnSoundList){0});
            brawl_game.report(pair->second);
        }
        if (taken) {
            brawl_game.draw(pair->second, (KilnShot){{1280, 720}, .hud = true, .lag = 0.5F},
                            &(KilnDrawList){0});
        }
    }
}

// The sanitizers are what watch for harm.
TEST(a_state_with_any_wild_number_is_refused_or_is_safe_to_play) {
    Pair pair = open_pair("content/templates/map/hazard.json");
    const Round *round = &pair.first->now.round;
    for (int turn = 0; turn < test_repeats(1, 12); turn++) {
        do {
            play_tick(&brawl_game, pair.first, 6);
        } while (round->shot_count == 0 || round->death_count == 0 || round->tick % 50 != 0);
        uint32_t counts[2] = {0};
        spoil_each(&pair, &Round_type, &pair.first->now.round, counts);
        spoil_each(&pair, &Scores_type, pair.first->now.scores, counts);
        assert_true(counts[0] > 500 && counts[1] > 500);
    }
    close_pair(&pair);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_state_that_play_reaches_is_carried_exactly_in_a_few_kilobytes),
        cmocka_unit_test(a_snapshot_that_is_cut_short_or_runs_on_changes_nothing),
        cmocka_unit_test(a_state_with_any_wild_number_is_refused_or_is_safe_to_play),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
