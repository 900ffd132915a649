// Packs: their bytes, and what becomes of damaged ones.
#include "support/content.h"

#include "brawl/brawl.h"
#include "document/pack.h"

#include <string.h>

static const char *const maps[] = {
    "content/templates/map/hazard.json",      "content/templates/map/puzzle.json",
    "content/examples/rig/lanterns.json",     "content/examples/map.solid/kinds.json",
    "content/examples/map.theme/desert.json", "content/examples/map.traverse/ways.json",
};

static KilnStatus try_load(const KilnEngine *engine, KilnBytes bytes, KilnError *error) {
    KilnPack *pack = NULL;
    KilnStatus status = kiln_pack_load(engine, bytes, &pack, error);
    assert_true((status == KILN_OK) == (pack != NULL));
    kiln_pack_destroy(pack);
    return status;
}

// Gives altered bytes a true checksum, so that they reach the decoder and the validator.
static KilnBytes seal(uint8_t *data, size_t size) {
    size_t body = size - KILN_PACK_CHECKSUM_SIZE;
    kiln_pack_checksum((KilnBytes){data, body}, data + body);
    return (KilnBytes){data, size};
}

static const char *const palette = "{'doc':'palette','id':'p','rev':3,'blocks':[{'b':'palette','id'"
                                   ":'a','p':{'slots':{'x':'#010203'}}}]}";

TEST(a_small_pack_has_the_bytes_that_the_manual_describes) {
    static const uint8_t expected[] = {
        0x89, 'S', 'B', 'P', 1,   1,   1,           // Magic, format, engine and simulation.
        1,    6,   'c', 'o', 'm', 'm', 'o', 'n', 1, // One kit, at version 1.
        1,    0,   2,                               // One document, of that kit's kind 2.
        1,    1,   'p', 2,   6,   0,                // Its id, and rev 3 in zigzag.
        1,    0,   3,   1,   'a',                   // One node: block 3, with its id.
        1,    1,   1,   1,   'x', 2,   1,   2,   3,
        255,  0,   0, // One slot, with a name and a colour.
        0,    0,      // No mirror, and no patches.
    };
    KilnArena arena = {0};
    KilnEngine *engine = brawl_engine();
    KilnBytes bytes = compile_text(engine, palette, &arena);
    assert_int_equal(bytes.size, sizeof expected + KILN_PACK_CHECKSUM_SIZE);
    assert_memory_equal(bytes.data, expected, sizeof expected);
    kiln_engine_destroy(engine);
    kiln_arena_release(&arena);
}

TEST(a_pack_from_the_future_is_too_new_and_a_bad_value_is_invalid) {
    static const struct {
        size_t offset;
        uint8_t value;
        KilnStatus status;
        const char *message;
    } changes[] = {
        {4, 2, KILN_TOO_NEW, "format 2"},
        {5, 2, KILN_TOO_NEW, "engine 2"},
        {6, 2, KILN_TOO_NEW, "simulation 2"},
        {15, 2, KILN_TOO_NEW, "version 2 of the common kit"},
        {23, 0, KILN_INVALID, "p, at /rev: rev must be 1 to 1000000"},
        {27, 99, KILN_CORRUPT, "malformed"},
    };
    KilnArena arena = {0};
    KilnEngine *engine = brawl_engine();
    KilnBytes bytes = compile_text(engine, palette, &arena);
    for (size_t i = 0; i < KILN_COUNT(changes); i++) {
        uint8_t *data = kiln_arena_copy(&arena, bytes.data, bytes.size);
        data[changes[i].offset] = changes[i].value;
        KilnError error;
        assert_int_equal(try_load(engine, seal(data, bytes.size), &error), changes[i].status);
        assert_non_null(strstr(error.message, changes[i].message));
    }
    kiln_engine_destroy(engine);
    kiln_arena_release(&arena);
}

TEST(loading_and_encoding_again_gives_the_same_bytes) {
    KilnArena arena = {0};
    KilnEngine *engine = brawl_engine();
    for (size_t i = 0; i < KILN_COUNT(maps); i++) {
        KilnBytes bytes = compile_file(engine, maps[i], &arena);
        KilnPack *pack = NULL;
        assert_int_equal(kiln_pack_load(engine, bytes, &pack, NULL), KILN_OK);
        KilnBytes again = kiln_pack_encode(pack, &arena);
        assert_int_equal(again.size, bytes.size);
        assert_memory_equal(again.data, bytes.data, bytes.size);
        kiln_pack_destroy(pack);
    }
    kiln_engine_destroy(engine);
    kiln_arena_release(&arena);
}

TEST(every_truncation_and_every_flipped_bit_is_refused) {
    KilnArena arena = {0};
    KilnEngine *engine = brawl_engine();
    KilnBytes bytes = compile_file(engine, maps[0], &arena);
    uint8_t *data = kiln_arena_copy(&arena, bytes.data, bytes.size);
    for (size_t i = 0; i < bytes.size; i++) {
        assert_int_equal(try_load(engine, (KilnBytes){data, i}, NULL), KILN_CORRUPT);
        for (int bit = 0; bit < 8; bit++) {
            data[i] ^= 1 << bit;
            assert_int_equal(try_load(engine, (KilnBytes){data, bytes.size}, NULL), KILN_CORRUPT);
            data[i] ^= 1 << bit;
        }
    }
    assert_int_equal(try_load(engine, (KilnBytes){data, bytes.size + 1}, NULL), KILN_CORRUPT);
    kiln_engine_destroy(engine);
    kiln_arena_release(&arena);
}

static void play_briefly(KilnBytes bytes, const char *id, KilnDrawList *list) {
    KilnStage *stage = NULL;
    KilnMatch *match = NULL;
    assert_int_equal(
        brawl_game.stage_open(&(KilnStageDesc){bytes, id, KILN_USUAL_VARIANT}, &stage, NULL),
        KILN_OK);
    KilnMatchDesc desc = {.players = 4, .drawn = true};
    assert_int_equal(brawl_game.match_start(stage, &desc, &match, NULL), KILN_OK);
    for (int tick = 0; tick < 240; tick++) {
        KilnInput inputs[4];
        for (uint32_t player = 0; player < desc.players; player++) {
            inputs[player] = brawl_game.bot(match, player);
        }
        brawl_game.step(match, inputs);
    }
    kiln_draw_list_clear(list);
    brawl_game.draw(match, (KilnShot){{640, 360}, .hud = true}, list);
    assert_true(list->count > 0);
    brawl_game.match_end(match);
    brawl_game.stage_close(stage);
}

TEST(a_resealed_mutant_is_refused_or_else_plays) {
    KilnArena arena = {0};
    KilnEngine *engine = brawl_engine();
    KilnDrawList list;
    assert_true(kiln_draw_list_init(&list, &arena, 4096));
    KilnRandom random = 11;
    int refused = 0;
    int played = 0;
    for (size_t map = 0; map < KILN_COUNT(maps); map++) {
        KilnBytes bytes = compile_file(engine, maps[map], &arena);
        for (int i = 0; i < test_repeats(400, 8000); i++) {
            uint8_t *data = kiln_arena_copy(&arena, bytes.data, bytes.size);
            for (int change = 0; change <= i % 3; change++) {
                size_t offset = kiln_random_next(&random) % bytes.size;
                data[offset] ^= (uint8_t)(kiln_random_next(&random) % (i % 2 ? 128 : 256));
            }
            KilnPack *pack = NULL;
            refused += kiln_pack_load(engine, seal(data, bytes.size), &pack, NULL) != KILN_OK;
            if (pack && kiln_pack_document(pack, 0)->kind->playable) {
                play_briefly((KilnBytes){data, bytes.size}, kiln_pack_document(pack, 0)->header.id,
                             &list);
                played++;
            }
            kiln_pack_destroy(pack);
        }
    }
    assert_true(refused > 500 && played > 100);
    kiln_engine_destroy(engine);
    kiln_arena_release(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_small_pack_has_the_bytes_that_the_manual_describes),
        cmocka_unit_test(a_pack_from_the_future_is_too_new_and_a_bad_value_is_invalid),
        cmocka_unit_test(loading_and_encoding_again_gives_the_same_bytes),
        cmocka_unit_test(every_truncation_and_every_flipped_bit_is_refused),
        cmocka_unit_test(a_resealed_mutant_is_refused_or_else_plays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
