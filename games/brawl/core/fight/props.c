// Loose crates and barrels. Their tops hold things up and their sides give way, so that no prop
// can trap a fighter or press one into a wall.
#include "brawl/core/fight/fight.h"

enum { SHOVE_SPEED = PER_TICK(2600), FOOTING = KILN_MILLI(20) };

void props_hold_up(const KilnMatch *match, Body *body, KilnVec2 size, KilnFix was_at,
                   int32_t self) {
    for (int32_t i = 0; i < match->stage->prop_count && body->at.y < was_at; i++) {
        KilnBox prop = prop_box(match, i);
        bool over = body->at.x + size.x / 2 > prop.min.x + FOOTING &&
                    body->at.x - size.x / 2 < prop.max.x - FOOTING;
        if (over && was_at >= prop.max.y && body->at.y < prop.max.y && i != self &&
            match->now.round.props[i].present) {
            // Going back up the way that it came cannot enter a solid, unless it also moved across.
            KilnBox box = kiln_box_standing(body->at, size);
            body->at.y +=
                terrain_sweep(&match->terrain, box, AXIS_Y, prop.max.y - body->at.y, false).travel;
            body->velocity.y = 0;
            body->ground = ON_PROP;
        }
    }
}

void props_shove(KilnMatch *match, Fighter *fighter) {
    const Body *pusher = &fighter->motion.body;
    int32_t direction = kiln_sign(pusher->velocity.x);
    KilnBox box = fighter_box(match, fighter);
    for (int32_t i = 0; i < match->stage->prop_count && direction != 0; i++) {
        Prop *prop = &match->now.round.props[i];
        if (prop->present && kiln_sign(prop->body.at.x - pusher->at.x) == direction &&
            kiln_box_overlaps(box, prop_box(match, i))) {
            prop->body.velocity.x =
                direction * kiln_max(prop->body.velocity.x * direction,
                                     kiln_min(kiln_abs(pusher->velocity.x), SHOVE_SPEED));
        }
    }
}

void props_step(KilnMatch *match) {
    for (int32_t i = 0; i < match->stage->prop_count; i++) {
        Prop *prop = &match->now.round.props[i];
        const KilnMarker *marker = match->stage->props[i];
        if (prop->present && prop->health > 0) {
            KilnFix was_at = prop->body.at.y;
            body_tumble(&match->terrain, &match->stage->physics, &prop->body, marker->size,
                        KILN_BODY_PROP);
            props_hold_up(match, &prop->body, marker->size, was_at, i);
        } else if (prop->present) {
            KilnVec2 centre = kiln_box_centre(prop_box(match, i));
            prop->present = false;
            if (marker->explosive) {
                explode(match, centre, prop->attacker, NOTHING);
            } else {
                spectacle_add(match, (Moment){MOMENT_SPLINTERS, centre});
                noise_add(match, NOISE_SPLINTERS, centre);
            }
        }
    }
}
