// What holds for a whole outfit: budgets, copies and memory.
#include "mannequin.h"

#include "brawl/brawl.h"
#include "document/pack.h"

#include <stdio.h>

#define STREAM(on, fill, more) EMITTER("dust", on, ",'count':24,'fill':'" fill "'" more)
#define RIBBON(id, on, colors, more) \
    BLOCK("cos.ribbon", id, "'on':'" on "','colors':" colors ",'widths':['20cm','20cm']" more)
#define AURA(layers, more) BLOCK("cos.aura", "glow", "'layers':[" layers "]" more)
#define LIGHT(kind, more) "{'kind':'" kind "','fill':'#ff8000'" more "}"
#define RAINBOW "['#ff0000','#ff8000','#ffff00','#00ff00','#00ffff','#0000ff','#ff00ff']"
#define WHITE "'#ffffff'"

enum { RED = 0xff0000, GREEN = 0x00ff00, SECOND = KILN_TICK_RATE };

static char text[2048];
#define FORMAT(...) (snprintf(text, sizeof text, __VA_ARGS__), text)

// Art of so many shapes, all red.
static const char *plain_art(KilnArena *arena, const char *slot, const char *on, int shapes) {
    const char *parts = "";
    for (int i = 0; i < shapes; i++) {
        parts = kiln_arena_print(arena, "%s%s{'kind':'circle','radius':'1cm','fill':'#0000ff'}",
                                 parts, i ? "," : "");
    }
    return kiln_arena_print(
        arena, WORN("%s") BLOCK("rig", "all", "'parts':[%s]") ART("'rig':'all','on':'%s'"), slot,
        parts, on);
}

// Low allows 250. The particles take 24, the ribbons 70 and the aura 24.
TEST(an_outfit_over_its_budget_gives_up_particles_ribbons_auras_and_then_its_last_items) {
    static const char *const places[][2] = {{"hat", "crown"},   {"face", "face"}, {"hair", "head"},
                                            {"outfit", "neck"}, {"body", "neck"}, {"back", "back"},
                                            {"kill-fx", "neck"}};
    static const struct {
        int shapes[KILN_COUNT(places)];
        int art;
        bool particles, ribbons, aura;
    } loads[] = {{{60, 20, 12, 40}, 132, true, true, true},
                 {{60, 20, 13, 40}, 133, false, true, true},
                 {{60, 20, 17, 60}, 157, false, false, true},
                 {{60, 20, 30, 60, 37, 20}, 227, false, false, false},
                 {{60, 20, 30, 60, 40, 40, 1}, 250, false, false, false}};
    KilnArena arena = {0};
    for (size_t i = 0; i < KILN_COUNT(loads); i++) {
        const char *items[KILN_COUNT(places) + 3] = {
            WORN("trail") RIBBON("tail", "feet", RAINBOW, "") STREAM("hips", "#123456", ""),
            WORN("aura") AURA(LIGHT("orbiters", ",'count':12"), "")};
        uint32_t wanted = 24 + 70 + 24;
        for (size_t j = 0; j < KILN_COUNT(places) && loads[i].shapes[j]; j++) {
            items[2 + j] = plain_art(&arena, places[j][0], places[j][1], loads[i].shapes[j]);
            wanted += (uint32_t)loads[i].shapes[j];
        }
        Mannequin *wearer = mannequin_wear_on(items, KILN_TIER_LOW);
        mannequin_run(SECOND, 0.1F);
        Marks marks = mannequin_draw();
        int bands = count_of(marks, KILN_DRAW_PATH);
        assert_int_equal(count_colored(marks, 0x0000ff) - bands / 7, loads[i].art);
        assert_int_equal(count_colored(marks, 0x123456) > 0, loads[i].particles);
        assert_int_equal(bands, 14 * loads[i].ribbons);
        assert_int_equal(count_colored(marks, 0xff8000) > bands / 7, loads[i].aura);
        KilnOutfitMeter meter = kiln_outfit_meter(wearer->outfit, KILN_FIGHTING, NULL);
        assert_int_equal(meter.wanted, wanted);
        assert_in_range(meter.shapes, shapes_in(marks), 250);
    }
    kiln_arena_release(&arena);
}

TEST(a_colour_gives_way_to_an_outfit_and_an_auras_rig_lies_behind_every_player) {
    mannequin_wear(ITEMS(WORN("colour") DOT_ON("chest", "#0000ff", "")));
    assert_int_equal(count_colored(mannequin_draw(), 0x0000ff), 1);

    mannequin_wear(ITEMS(WORN("colour") DOT_ON("chest", "#0000ff", ""),
                         WORN("outfit") DOT_ON("chest", "#00ff00", ""),
                         WORN("aura") DOT_ON("face", "#123456", "")));
    assert_int_equal(count_colored(mannequin_draw(), 0x0000ff), 0);
    assert_int_equal(count_colored(mannequin_draw(), 0x00ff00), 1);
    assert_int_equal(count_colored(mannequin_draw_at(KILN_DEPTH_WAKE), 0x123456), 1);
}

TEST(no_particle_takes_more_shapes_than_it_is_counted_for) {
    static const char *const presets[] = {"embers",  "sparks", "snow",     "petals", "smoke",
                                          "glitter", "flames", "confetti", "coins",  "shards"};
    for (size_t i = 0; i < KILN_COUNT(presets); i++) {
        mannequin_wear(ITEMS(FORMAT(
            WORN("aura") BLOCK("cos.emitter", "dust", "'preset':'%s','on':'hands','count':1"),
            presets[i])));
        uint32_t most = 0;
        for (int tick = 0; tick < 4 * SECOND; tick++) {
            mannequin_wait(1);
            uint32_t shapes = shapes_in(mannequin_draw());
            most = shapes > most ? shapes : most;
        }
        assert_in_range(most, 1, 3);
    }
}

#define LIVELY \
    ITEMS(SKIN("pistol") ART("'kind':'weapon','parts':[{'part':0,'fill':'#ff0000'}]"), \
          WORN("hat") DOT_ON("crown", "#00ff00", "") STREAM("crown", "#ff0000", "") \
              REACT("it", "jump", ",'do':'dust.burst'") FILM_RULE("'mode':'knock-off'"), \
          WORN("trail") RIBBON("tail", "hips", WHITE, "") EMITTER("dust", "feet", ""))

static uint64_t play_on(void) {
    uint64_t hash = 0;
    for (int beat = 0; beat < 6; beat++) {
        hash = kiln_hash_number(hash, digest_of(mannequin_draw()));
        mannequin_run(9, 0.1F);
        mannequin_do(KILN_DEED_JUMP);
    }
    return hash;
}

TEST(a_copy_gives_the_same_frames_unless_it_has_another_loadout) {
    Mannequin *wearer = mannequin_wear(LIVELY);
    KilnOutfit *original = wearer->outfit;
    kiln_outfit_restart(original, 7);
    play_on();
    KilnConduct then = wearer->conduct;

    wearer->outfit = NULL;
    KilnOutfit *copy = mannequin_wear(LIVELY)->outfit;
    kiln_outfit_copy(copy, original);
    wearer->conduct = then;
    uint64_t frames = play_on();
    wearer->outfit = original;
    wearer->conduct = then;
    assert_int_equal(play_on(), frames);

    // The names of its packs and items are the same, as after an edit.
    mannequin_wear(ITEMS(SKIN("pistol"), WORN("hat") REACT("it", "jump", ""), WORN("trail")));
    mannequin_do(KILN_DEED_JUMP);
    kiln_outfit_copy(wearer->outfit, copy);
    assert_int_equal(kiln_world_tick(kiln_outfit_world(wearer->outfit, 1)), 0);
    kiln_outfit_destroy(copy);
}

typedef struct Heap {
    int taken, held;
    int failing; // The number of the allocation that fails, from 1.
} Heap;

static void *allocate(void *context, size_t size) {
    Heap *heap = context;
    bool fails = ++heap->taken == heap->failing;
    heap->held += !fails;
    return fails ? NULL : malloc(size);
}

static void release(void *context, void *memory) {
    ((Heap *)context)->held--;
    free(memory);
}

TEST(a_failed_allocation_leaks_nothing_and_there_are_none_after_creation) {
    Heap heap = {0};
    KilnEngineDesc desc = brawl_game.describe();
    desc.allocator = (KilnAllocator){allocate, release, &heap};
    KilnEngine *engine = NULL;
    assert_int_equal(kiln_engine_create(&desc, &engine, NULL), KILN_OK);
    Mannequin *wearer = mannequin_wear(LIVELY);
    KilnLoadout loadout = mannequin_loadout(LIVELY);
    int held = heap.held;

    KilnOutfit *outfit = NULL;
    for (int failing = 1; !outfit; failing++) {
        heap = (Heap){0, held, failing};
        KilnStatus status = kiln_outfit_create(engine, &loadout, KILN_USUAL_VARIANT, &outfit, NULL);
        assert_int_equal(status, heap.taken < failing ? KILN_OK : KILN_OUT_OF_MEMORY);
        assert_true(outfit || heap.held == held);
    }
    int taken = heap.taken;
    assert_true(taken > 10);

    KilnOutfit *other = wearer->outfit;
    wearer->outfit = outfit;
    wearer->conduct.actor.weapon = weapon_called("pistol");
    play_on();
    assert_int_equal(count_colored(mannequin_draw_weapon(), RED), 1);
    mannequin_listen(wearer);
    kiln_outfit_copy(outfit, other);
    kiln_outfit_restart(outfit, 1);
    assert_int_equal(heap.taken, taken);

    wearer->outfit = other;
    kiln_outfit_destroy(outfit);
    assert_int_equal(heap.held, held);
    kiln_engine_destroy(engine);
}

TEST(a_pack_that_reads_a_signal_of_the_game_is_refused_as_it_loads) {
    KilnLoadout loadout = mannequin_loadout(
        ITEMS(WORN("hat") DOT_ON("crown", "#ff0000", ",'show':'item.speed > 2'")));
    KilnBytes bytes = loadout.packs[0].bytes;
    uint8_t *data = (uint8_t *)bytes.data;
    size_t body = bytes.size - KILN_PACK_CHECKSUM_SIZE;
    size_t at = 0;
    while (memcmp(data + at, "item.speed", 10) != 0) {
        assert_true(++at + 10 <= body);
    }
    memcpy(data + at, "game.alive", 10); // NOLINT(bugprone-not-null-terminated-result)
    kiln_pack_checksum((KilnBytes){data, body}, data + body);

    KilnOutfit *outfit = NULL;
    KilnError error;
    assert_int_equal(
        kiln_outfit_create(mannequin_engine(), &loadout, KILN_USUAL_VARIANT, &outfit, &error),
        KILN_INVALID);
    assert_mentions(error.message, "may know only its wearer");
}

TEST(an_item_that_its_pack_lacks_is_named) {
    KilnLoadout loadout = mannequin_loadout(ITEMS(WORN("hat")));
    loadout.items = &(KilnItemName){loadout.packs[0].hash, "my.hat"};
    KilnOutfit *outfit = NULL;
    KilnError error;
    assert_int_equal(
        kiln_outfit_create(mannequin_engine(), &loadout, KILN_USUAL_VARIANT, &outfit, &error),
        KILN_NOT_FOUND);
    assert_mentions(error.message, "my.hat");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            an_outfit_over_its_budget_gives_up_particles_ribbons_auras_and_then_its_last_items),
        cmocka_unit_test(a_colour_gives_way_to_an_outfit_and_an_auras_rig_lies_behind_every_player),
        cmocka_unit_test(no_particle_takes_more_shapes_than_it_is_counted_for),
        cmocka_unit_test(a_copy_gives_the_same_frames_unless_it_has_another_loadout),
        cmocka_unit_test(a_failed_allocation_leaks_nothing_and_there_are_none_after_creation),
        cmocka_unit_test(a_pack_that_reads_a_signal_of_the_game_is_refused_as_it_loads),
        cmocka_unit_test(an_item_that_its_pack_lacks_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, mannequin_close);
}
