// What a document's wiring may not do. Each rule holds as it is compiled, and again as it loads.
#include "support/content.h"

#include "author/compile.h"
#include "document/pack.h"

#include <string.h>

#define BLOCK(name, id, params) ",{'b':'" name "','id':'" id "','p':{" params "}}"
#define DOOR(open) BLOCK("map.door", "gate", "'at':['4m','0m'],'open':'" open "'")

static KilnArena arena;
static KilnEngine *engine;

static const char *map_of(const char *blocks) {
    return kiln_arena_print(
        &arena,
        "{'doc':'map','id':'m','blocks':[{'b':'map.frame','id':'frame'}" BLOCK(
            "map.spawns", "spawns", "'points':[['0m','0m'],['1m','0m']]") "%s]}",
        blocks);
}

// Each use of `block` has its number for every "%1$d".
static const char *repeat(const char *block, int count) {
    const char *text = "";
    for (int i = 1; i <= count; i++) {
        text = kiln_arena_print(&arena, "%s%s", text, kiln_arena_print(&arena, block, i));
    }
    return text;
}

static void accept(const char *blocks) {
    compile_text(engine, map_of(blocks), &arena);
}

static void refuse(const char *blocks, const char *code, const char *words) {
    Diagnostics diagnostics = {.arena = &arena};
    Source source = source_of_text(map_of(blocks), &arena);
    assert_null(compile_sources(&(CompileDesc){engine, &source, 1}, &diagnostics).pack.data);
    assert_int_equal(diagnostics.count, 1);
    assert_string_equal(diagnostics.items[0].code, code);
    assert_mentions(diagnostics.items[0].message, words);
}

// Compiles a valid map, changes some of its bytes for as many others, and gives it a true checksum.
static void refuse_forged(const char *blocks, const char *was, const char *now, const char *words) {
    KilnBytes bytes = compile_text(engine, map_of(blocks), &arena);
    uint8_t *data = (uint8_t *)bytes.data;
    size_t body = bytes.size - KILN_PACK_CHECKSUM_SIZE;
    size_t size = strlen(was);
    size_t at = 0;
    while (memcmp(data + at, was, size) != 0) {
        assert_true(++at + size <= body);
    }
    memcpy(data + at, now, size);
    kiln_pack_checksum((KilnBytes){data, body}, data + body);

    KilnPack *pack = NULL;
    KilnError error = {0};
    assert_int_equal(kiln_pack_load(engine, bytes, &pack, &error), KILN_INVALID);
    assert_mentions(error.message, words);
}

#define RING(last) \
    BLOCK("logic.not", "a", "'in':'" last ".out'") \
    BLOCK("logic.not", "b", "'in':'a.out'") \
    BLOCK("logic.not", "c", "'in':'b.out'") BLOCK("logic.latch", "d", "'set':'c.out'")

TEST(an_instant_loop_is_refused_with_its_cycle) {
    accept(RING("d"));
    refuse(RING("c"), "instant-loop", "a -> b -> c -> a");
    refuse(BLOCK("logic.not", "a", "'in':'a.out'"), "instant-loop", "a -> a");
    refuse_forged(RING("d"), "d.out", "c.out", "a -> b -> c -> a");
}

TEST(look_never_reaches_sim) {
    refuse(DOOR("game.gore == low"), "look-reaches-sim", "game.gore");
    refuse(BLOCK("cond", "cheap", "'source':'tier','value':'low'")
               BLOCK("logic.latch", "kept", "'set':'cheap.out'") DOOR("kept.out"),
           "look-reaches-sim", "cheap");
    refuse(BLOCK("map.proximity", "near", "'within':{'expr':'tier * 1m','else':'1m'}"),
           "look-reaches-sim", "game.tier");
    refuse(BLOCK("logic.rule", "rule", "'at':'1s','gore':'low','do':'gate.open'")
               BLOCK("map.door", "gate", "'at':['4m','0m']"),
           "look-reaches-sim", "gate.open");
    refuse_forged(DOOR("game.kill"), "game.kill", "game.gore", "game.gore");
}

TEST(look_may_reach_look) {
    accept(BLOCK("cond", "cheap", "'source':'tier','value':'low'")
               BLOCK("map.look", "light", "'dim':{'expr':'cheap.out * 50%','else':'0%'}"));
}

TEST(nodes_and_wires_are_bounded) {
    const char *gate = BLOCK("logic.not", "n%1$d", "'in':'game.kill'");
    accept(repeat(gate, 256));
    refuse(repeat(gate, 257), "too-costly", "logic nodes");

    const char *wide = kiln_arena_print(&arena, BLOCK("logic.or", "%s", "'in':['game.hit'%s]"),
                                        "n%1$d", repeat(",'game.kill'", 15));
    accept(repeat(wide, 1024 / 16));
    refuse(repeat(wide, 1024 / 16 + 1), "too-costly", "wires");
}

TEST(counters_and_state_are_bounded) {
    const char *small = BLOCK("logic.counter", "n%1$d", "'min':0,'max':3");
    accept(repeat(small, 32));
    refuse(repeat(small, 33), "too-costly", "counters and timers");

    // A latch is block 8 of its kit, and a logic.counter is block 15.
    refuse_forged(kiln_arena_print(&arena, "%s" BLOCK("logic.latch", "zz", ""), repeat(small, 32)),
                  "\x08\x02zz", "\x0f\x02zz", "counters and timers");

    // Each holds two bits, and 256 of them fill 64 bytes exactly.
    accept(repeat(BLOCK("logic.toggle", "n%1$d", ""), 256));
    refuse(repeat(BLOCK("logic.pulse", "n%1$d", "'in':true,'time':'300s'"), 32), "too-costly",
           "bits of logic state");
}

TEST(actions_are_bounded_by_what_could_fire_in_one_tick) {
    const char *latch = BLOCK("logic.latch", "it", "");
    const char *together = BLOCK("logic.rule", "r%1$d", "'at':'1s','do':'it.set'");
    const char *apart = BLOCK("logic.rule", "r%1$d", "'at':'%1$ds','do':'it.set'");
    accept(kiln_arena_print(&arena, "%s%s", latch, repeat(together, 64)));
    refuse(kiln_arena_print(&arena, "%s%s", latch, repeat(together, 65)), "too-costly", "actions");
    accept(kiln_arena_print(&arena, "%s%s", latch, repeat(apart, 100)));
}

static int open_engine(void **state) {
    (void)state;
    engine = brawl_engine();
    return 0;
}

static int close_engine(void **state) {
    (void)state;
    kiln_engine_destroy(engine);
    kiln_arena_release(&arena);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_instant_loop_is_refused_with_its_cycle),
        cmocka_unit_test(look_never_reaches_sim),
        cmocka_unit_test(look_may_reach_look),
        cmocka_unit_test(nodes_and_wires_are_bounded),
        cmocka_unit_test(counters_and_state_are_bounded),
        cmocka_unit_test(actions_are_bounded_by_what_could_fire_in_one_tick),
    };
    return cmocka_run_group_tests(tests, open_engine, close_engine);
}
