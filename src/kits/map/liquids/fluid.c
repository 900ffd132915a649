#include "kits/map/liquids/fluid.h"

static KilnEffect scalding_of(const KilnBody *body, Scald scald) {
    KilnEffect effect = {.harm = KILN_HARM_BURN, .damage = scald.damage};
    if (body->kind == KILN_BODY_ITEM) {
        effect.damage = KILN_LETHAL;
    } else if (body->kind == KILN_BODY_PLAYER) {
        effect.burning = scald.burning;
        effect.velocity = (KilnVec2){scald.bounce > 0 ? body->velocity.x : 0, scald.bounce};
    }
    return effect;
}

// Only fighters are remembered, so that a raft of props cannot crowd them out.
static bool is_due(const KilnStep *step, const KilnBody *body, Victims victims) {
    return body->kind == KILN_BODY_PLAYER
               ? kiln_victims_claim(victims, body, HARM_INTERVAL)
               : body->kind == KILN_BODY_ITEM || step->tick % HARM_INTERVAL == 0;
}

bool kiln_fluid_swallow(KilnStep *step, KilnBox depths) {
    KilnZone zone = {.kind = KILN_ZONE_DANGER, .box = depths};
    bool swallowed = false;
    for (uint32_t i = 0; i < step->body_count && !step->rules.no_hazards; i++) {
        const KilnBody *body = &step->bodies[i];
        if (kiln_zone_touches(&zone, kiln_body_box(body))) {
            kiln_harm(step, body, (KilnEffect){.harm = KILN_HARM_SWALLOW, .damage = KILN_LETHAL});
            swallowed |= body->kind != KILN_BODY_ITEM;
        }
    }
    return swallowed;
}

bool kiln_fluid_scald(KilnStep *step, KilnBox box, Scald scald, Victims victims) {
    bool hurt = false;
    kiln_victims_age(victims);
    for (uint32_t i = 0; i < step->body_count && !step->rules.no_hazards; i++) {
        const KilnBody *body = &step->bodies[i];
        if (kiln_box_overlaps(box, kiln_body_box(body)) && is_due(step, body, victims)) {
            kiln_harm(step, body, scalding_of(body, scald));
            hurt |= body->kind != KILN_BODY_ITEM;
        }
    }
    return hurt;
}

KilnBox kiln_fluid_flood(const KilnFrame *frame, KilnFix surface) {
    KilnBox arena = kiln_box_union(frame->kill, frame->bounds);
    return (KilnBox){{arena.min.x, kiln_min(arena.min.y, surface) - KILN_ONE},
                     {arena.max.x, surface}};
}
