// Seeded random valid outfits, and damaged packs, taken through all that a wearer can do.
#include "invent.h"
#include "parade.h"

#include "document/engine.h"
#include "document/pack.h"
#include "support/gallery.h"

#include <glob.h>
#include <math.h>
#include <stdio.h>

enum { MOST_BLOCKS = 256, TRIES = 12, BLOCKS = 14, ITEMS = 5, COMMANDS = 8192, DRAW_EVERY = 17 };

// Art that is made up is seldom small enough to wear, so each starts with some that is.
static const char *const bare_cosmetic =
    "{'doc':'cosmetic','id':'c','blocks':[{'b':'cos.item','id':'item','p':{'slot':'%s'}},"
    "{'b':'rig','id':'gem','p':{'parts':[{'kind':'star','radius':'8cm','stroke':'2cm'}]}},"
    "{'b':'rig','id':'void','p':{'parts':[{'kind':'circle','radius':'1mm','alpha':'0%%'}]}},"
    "{'b':'mat.pattern','id':'print','p':{'kind':'hex','colors':['#ff0000','#00ff00']}}]}";

static bool used[MOST_BLOCKS];
static KilnEngine *engine;
static KilnArena lasting;
static KilnDrawList list;

static int open_all(void **state) {
    (void)state;
    engine = brawl_engine();
    return engine->block_count > MOST_BLOCKS || !kiln_draw_list_init(&list, &lasting, COMMANDS);
}

static int close_all(void **state) {
    (void)state;
    kiln_arena_release(&lasting);
    kiln_engine_destroy(engine);
    return 0;
}

static bool suits_a_cosmetic(const KilnBlock *block) {
    return kiln_block_allowed(block, kiln_engine_kind(engine, "cosmetic")) &&
           block->presence != KILN_REQUIRED_BLOCK;
}

static bool is_of_the_kit(const KilnBlock *block) {
    return suits_a_cosmetic(block) && block->kinds && strcmp(block->kinds, "cosmetic") == 0;
}

static uint32_t pick_block(KilnRandom *random) {
    bool any = kiln_random_next(random) % 4 == 0;
    for (;;) {
        uint32_t index = kiln_random_next(random) % engine->block_count;
        const KilnBlock *block = engine->blocks[index];
        if (any ? suits_a_cosmetic(block) : is_of_the_kit(block)) {
            return index;
        }
    }
}

// Tries a few uses of each block, and keeps the first that leaves it valid.
static KilnBytes invent_cosmetic(Inventor *inventor, KilnWearSlot slot, bool printing) {
    KilnArena *arena = inventor->arena;
    const char *bare = kiln_arena_print(arena, bare_cosmetic, KilnWearSlot_choices[slot].name);
    json_t *document = json_loads(source_of_text(bare, arena).text, 0, NULL);
    json_t *blocks = json_object_get(document, "blocks");
    KilnBytes kept = compile_json(engine, document, arena);
    for (int i = 0; i < BLOCKS; i++) {
        KilnPack *pack = NULL;
        assert_int_equal(kiln_pack_load(engine, kept, &pack, NULL), KILN_OK);
        inventor->document = kiln_pack_document(pack, 0);
        uint32_t index = pick_block(&inventor->random);
        const KilnBlock *block = engine->blocks[index];
        for (int tries = 0; tries < TRIES; tries++) {
            json_array_append_new(blocks, json_pack("{ss so so}", "b", block->name, "id",
                                                    json_sprintf("n%d", i), "p",
                                                    invent_record(inventor, block->params)));
            KilnBytes bytes = compile_json(engine, document, arena);
            if (bytes.data) {
                kept = bytes;
                used[index] = true;
                break;
            }
            json_array_remove(blocks, json_array_size(blocks) - 1);
        }
        kiln_pack_destroy(pack);
    }
    if (printing) {
        json_dumpf(document, stdout, JSON_COMPACT);
        fflush(stdout);
    }
    json_decref(document);
    return kept;
}

static const char *frame_fault(const KilnOutfit *outfit, const KilnConduct *conduct, float lag) {
    KilnOutfitMeter meter = kiln_outfit_meter(outfit, conduct->occasion, conduct->actor.weapon);
    kiln_draw_list_clear(&list);
    parade_draw(outfit, conduct, lag, &list);
    if (shapes_in(marks_in(&list, NULL)) > meter.shapes || meter.shapes > meter.budget) {
        return "it draws more than it is counted for, or than its budget";
    }
    parade_draw_extras(outfit, conduct, &list);
    Marks marks = marks_in(&list, NULL);
    for (const Mark *mark = marks.items; mark < marks.items + marks.count; mark++) {
        KilnPoint way = kiln_point_sub(mark->centre, conduct->actor.joints[KILN_JOINT_HIP]);
        if (!isfinite(way.x) || !isfinite(way.y)) {
            return "a shape is nowhere";
        }
    }
    return list.dropped > 0 || list.open_groups > 0 ? "its frame is not whole" : NULL;
}

// Gives what is wrong, or NULL. At times the wearer loses some bones.
static const char *parade_fault(KilnOutfit *outfit, KilnTicks first, KilnRandom random) {
    const char *fault = NULL;
    for (KilnTicks tick = first; tick <= PARADE_TICKS && !fault; tick++) {
        KilnConduct conduct = parade_conduct(engine, tick);
        conduct.actor.bones &= tick % 5 ? KILN_WHOLE_BODY : kiln_random_next(&random);
        kiln_outfit_step(outfit, &conduct);
        if (tick % DRAW_EVERY == 0) {
            fault = frame_fault(outfit, &conduct, (float)(tick % 3) / 2);
            parade_listen(outfit);
        }
    }
    return fault;
}

// KILN_SEED wears one outfit, and prints it first.
TEST(no_valid_outfit_breaks_the_engine_or_draws_more_than_it_is_counted_for) {
    static const char *const hashes[ITEMS] = {"a", "b", "c", "d", "e"};
    const char *only = getenv("KILN_SEED");
    int first = only ? (int)strtol(only, NULL, 10) : 0;
    for (int seed = first; seed < (only ? first + 1 : test_repeats(9, 300)); seed++) {
        KilnArena arena = {0};
        Inventor inventor = {&arena, (KilnRandom)seed, engine, .wildness = seed % 2 ? 40 : 5};
        KilnPackFile packs[ITEMS];
        KilnItemName names[ITEMS];
        for (int i = 0; i < ITEMS; i++) {
            KilnWearSlot slot = (KilnWearSlot)((seed + i * (1 + seed % 4)) % KILN_WEAR_SLOT_COUNT);
            packs[i] = (KilnPackFile){invent_cosmetic(&inventor, slot, only != NULL), hashes[i]};
            names[i] = (KilnItemName){hashes[i], "c"};
        }
        KilnVariant variant = {(KilnGore)(seed / 3 % 3), (KilnTier)(seed % 3)};
        KilnOutfit *outfit = NULL;
        assert_int_equal(kiln_outfit_create(engine, &(KilnLoadout){packs, names, ITEMS, ITEMS},
                                            variant, &outfit, NULL),
                         KILN_OK);
        const char *fault = parade_fault(outfit, 1, (KilnRandom)seed);
        if (fault) {
            fail_msg("KILN_SEED=%d: %s", seed, fault);
        }
        kiln_outfit_destroy(outfit);
        kiln_arena_release(&arena);
    }
    for (uint32_t i = 0; i < engine->block_count && !only; i++) {
        const KilnBlock *block = engine->blocks[i];
        if (!used[i] && is_of_the_kit(block)) {
            fail_msg("no outfit had a %s", block->name);
        }
    }
}

// False when the pack is refused.
static bool try_on(KilnBytes bytes, const char *id, KilnTicks first, const char *file) {
    KilnLoadout loadout = {&(KilnPackFile){bytes, "a"}, &(KilnItemName){"a", id}, 1, 1};
    KilnOutfit *outfit = NULL;
    if (kiln_outfit_create(engine, &loadout, KILN_USUAL_VARIANT, &outfit, NULL) != KILN_OK) {
        return false;
    }
    const char *fault = parade_fault(outfit, first, 1);
    if (fault) {
        fail_msg("%s: %s", file, fault);
    }
    kiln_outfit_destroy(outfit);
    return true;
}

TEST(each_example_can_be_worn_and_a_resealed_mutant_of_it_is_refused_or_else_can_be) {
    glob_t files = {0};
    assert_int_equal(glob("content/examples/[cm][oa][st].*/*.json", 0, NULL, &files), 0);
    assert_int_equal(glob("content/[tr]*/cosmetic/*.json", GLOB_APPEND, NULL, &files), 0);
    KilnRandom random = 5;
    int counts[2] = {0};
    for (size_t file = 0; file < files.gl_pathc; file++) {
        KilnArena arena = {0};
        KilnBytes bytes = compile_file(engine, files.gl_pathv[file], &arena);
        KilnPack *pack = NULL;
        assert_int_equal(kiln_pack_load(engine, bytes, &pack, NULL), KILN_OK);
        const char *id = kiln_pack_document(pack, 0)->header.id;
        assert_true(try_on(bytes, id, 1, files.gl_pathv[file]));
        for (int i = 0; i < test_repeats(12, 600); i++) {
            uint8_t *data = kiln_arena_copy(&arena, bytes.data, bytes.size);
            size_t body = bytes.size - KILN_PACK_CHECKSUM_SIZE;
            for (int change = 0; change <= i % 2; change++) {
                size_t offset = kiln_random_next(&random) % body;
                data[offset] ^= (uint8_t)(1 + kiln_random_next(&random) % 127);
            }
            kiln_pack_checksum((KilnBytes){data, body}, data + body);
            counts[try_on((KilnBytes){data, bytes.size}, id, PARADE_TICKS / 2,
                          files.gl_pathv[file])]++;
        }
        kiln_pack_destroy(pack);
        kiln_arena_release(&arena);
    }
    assert_true(counts[false] > 100 && counts[true] > 30);
    globfree(&files);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_valid_outfit_breaks_the_engine_or_draws_more_than_it_is_counted_for),
        cmocka_unit_test(
            each_example_can_be_worn_and_a_resealed_mutant_of_it_is_refused_or_else_can_be),
    };
    return cmocka_run_group_tests(tests, open_all, close_all);
}
