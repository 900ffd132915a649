#include "support/ring.h"

#include <string.h>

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

void ring_play(int ticks) {
    KilnInput inputs[KILN_MAX_PLAYERS];
    for (int tick = 0; tick < ticks; tick++) {
        for (int32_t player = 0; player < match->players; player++) {
            inputs[player] = brawl_game.bot(match, (uint32_t)player);
        }
        brawl_game.step(match, inputs);
    }
}

bool ring_chase(int most, float x) {
    for (int tick = 0; tick < most && ring_feet().x <= x; tick++) {
        ring_hold(brawl_game.bot(match, 0), 1);
    }
    return ring_feet().x > x;
}

int ring_until(const char *signal, int number, int most) {
    for (int tick = 0; ring_signal(signal) != number; tick++) {
        if (tick == most) {
            fail_msg("%s is %d, and never came to %d", signal, ring_signal(signal), number);
        }
        ring_hold(IDLE, 1);
    }
    return match->now.round.tick;
}

int ring_signal(const char *name) {
    uint32_t slot = kiln_document_slot(stage->scene->document, name);
    assert_int_not_equal(slot, 0);
    return kiln_world_signals(match->world)[slot];
}

const Mover *ring_mover(const char *id, int index) {
    const Mover *mover = match->terrain.movers;
    while (strcmp(mover->collider->node->id, id) != 0) {
        assert_true(++mover < match->terrain.movers + stage->scene->mover_count);
    }
    return mover + index;
}

const KilnZone *ring_zone(const char *id) {
    const KilnZone *zone = match->terrain.zones;
    while (strcmp(zone->node->id, id) != 0) {
        assert_true(++zone < match->terrain.zones + stage->scene->zone_count);
    }
    return zone;
}

void ring_place(int player, float x, float y) {
    ring_fighter(player)->motion = (Motion){.body.at = kiln_vec2((KilnPoint){x, y})};
}

void ring_strike(KilnHitKind kind, float x, float y) {
    KilnVec2 at = kiln_vec2((KilnPoint){x, y});
    strike_map(match, (Strike){kind, at, at, KILN_MILLI(50), 0});
}

Fighter *ring_fighter(int player) {
    return &match->now.round.fighters[player];
}

KilnPoint ring_feet(void) {
    return kiln_point(ring_fighter(0)->motion.body.at);
}
