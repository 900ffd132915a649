#include "ring.h"

static KilnStage *stage;
static KilnMatch *match;

KilnMatch *ring_open(Blocks blocks, KilnMatchDesc desc) {
    ring_close(NULL);
    KilnArena arena = {0};
    KilnEngine *engine = brawl_engine();
    const char *listed = "";
    for (; *blocks; blocks++) {
        listed = kiln_arena_print(&arena, "%s%s", listed, *blocks);
    }
    const char *text = kiln_arena_print(&arena,
                                        "{'doc':'map','id':'ring','blocks':[{'b':'map.frame','id':'"
                                        "frame','p':{'size':['80m','30m']}}%s]}",
                                        listed);
    assert_int_equal(brawl_game.stage_open(&(KilnStageDesc){compile_text(engine, text, &arena),
                                                            "ring", KILN_USUAL_VARIANT},
                                           &stage, NULL),
                     KILN_OK);
    assert_int_equal(brawl_game.match_start(stage, &desc, &match, NULL), KILN_OK);
    kiln_engine_destroy(engine);
    kiln_arena_release(&arena);
    return match;
}

int ring_close(void **state) {
    (void)state;
    brawl_game.match_end(match);
    brawl_game.stage_close(stage);
    match = NULL;
    stage = NULL;
    return 0;
}

void ring_hold(KilnInput input, int ticks) {
    const KilnInput inputs[KILN_MAX_PLAYERS] = {input};
    for (int tick = 0; tick < ticks; tick++) {
        brawl_game.step(match, inputs);
    }
}

Fighter *ring_fighter(int player) {
    return &match->now.round.fighters[player];
}

KilnPoint ring_feet(void) {
    return kiln_point(ring_fighter(0)->motion.body.at);
}
