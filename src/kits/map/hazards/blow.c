#include "kits/map/hazards/blow.h"

void kiln_danger_shape(KilnZone *zone, KilnVec2 from, KilnVec2 to, KilnFix radius) {
    zone->box = kiln_box_grow(kiln_box_union((KilnBox){from, from}, (KilnBox){to, to}), radius);
    zone->from = from;
    zone->to = to;
    zone->radius = radius;
}

KilnZone kiln_danger_along(KilnVec2 from, KilnVec2 to, KilnFix radius) {
    KilnZone zone = {.kind = KILN_ZONE_DANGER};
    kiln_danger_shape(&zone, from, to, radius);
    return zone;
}

static KilnVec2 knock_of(const KilnBody *body, const KilnZone *area, Blow blow) {
    KilnVec2 centre = kiln_box_centre(kiln_body_box(body));
    KilnVec2 inward = kiln_vec2_sub(kiln_line_nearest(area->from, area->to, centre), centre);
    return kiln_harm_knock(body, kiln_vec2_add(centre, kiln_vec2_rotate(inward, blow.twist)),
                           blow.knock);
}

const KilnBody *kiln_blow_deal(KilnStep *step, const KilnZone *area, Victims victims, Blow blow) {
    const KilnBody *struck = NULL;
    for (uint32_t i = 0; i < step->body_count; i++) {
        const KilnBody *body = &step->bodies[i];
        bool spared =
            body->kind == KILN_BODY_ITEM || (body->kind == KILN_BODY_PROP && blow.spare_props);
        if (spared || !kiln_zone_touches(area, kiln_body_box(body)) ||
            !kiln_victims_claim(victims, body, blow.pause)) {
            continue;
        }
        if (blow.damage > 0 || blow.knock > 0) {
            kiln_harm(step, body,
                      (KilnEffect){.harm = blow.harm,
                                   .damage = blow.damage,
                                   .velocity = knock_of(body, area, blow)});
        }
        struck = body;
    }
    return struck;
}
