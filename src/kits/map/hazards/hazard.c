// Pendulums, kill zones, damage areas, pushes and magnets.
#include "kits/map/hazards/hazard.h"

#include "kits/map/frame.h"

enum {
    FADE_TICKS = 30,
    BALL_SIDES = 8,
    HOISTED_CHAIN = KILN_MILLI(400),

    // Bots are shown a ball's coming arc as this many chords, of this many ticks each.
    CHORDS = 2,
    CHORD_TICKS = 20,
};

static const KilnVerb verbs[] = {CYCLE_VERBS(HazardState)};

// Holds its pivot, and everywhere that a ball's centre can be from that.
static KilnBox arc_of(const HazardParams *hazard) {
    KilnFix length = kiln_value_most(&hazard->length);
    KilnFix swing = kiln_abs(kiln_value_most(&hazard->swing));
    KilnFix across = kiln_mul(length, kiln_sin(kiln_min(swing, KILN_ONE / 4)));
    KilnFix up = kiln_max(-kiln_mul(length, kiln_cos(swing)), 0);
    return (KilnBox){{-across, -length}, {across, up}};
}

// Everywhere that it can act.
static KilnBox range_of(const HazardParams *hazard) {
    KilnBox point = {hazard->at, hazard->at};
    switch (hazard->kind) {
    case HAZARD_PENDULUM:
        return kiln_box_grow(kiln_box_move(arc_of(hazard), hazard->at), hazard->radius);
    case HAZARD_MAGNET:
        return kiln_box_grow(point, hazard->reach);
    default:
        return kiln_box_standing(hazard->at, hazard->size);
    }
}

static void hazard_check(KilnCheck *check, const void *params) {
    const HazardParams *hazard = params;
    kiln_harm_check(check, &hazard->damage, hazard->lethal);
    kiln_cycle_check(check, &hazard->run, &hazard->trigger, &hazard->delay);
    kiln_map_check_extent(check, range_of(hazard));
    if (hazard->kind == HAZARD_PENDULUM && hazard->solid && *hazard->on.name) {
        kiln_check_report(check, (KilnProblem){KILN_PLACE(hazard->solid), "no-effect",
                                               "a pendulum that is carried cannot be solid",
                                               "Remove `solid` or `on`."});
    }
    if (hazard->kind == HAZARD_PUSH && hazard->force.x == 0 && hazard->force.y == 0) {
        kiln_check_report(check, (KilnProblem){KILN_PLACE(hazard->force), "no-effect",
                                               "a push with no force moves nothing",
                                               "Give it a force, or remove it.", .warning = true});
    }
}

static void hazard_lint(KilnCheck *check, const void *params) {
    kiln_harm_lint_warning(check, &((const HazardParams *)params)->warning);
}

static KilnCost hazard_cost(const void *params) {
    const HazardParams *hazard = params;
    return (KilnCost){.shapes = kiln_hazard_shapes(hazard),
                      .edges = hazard->kind == HAZARD_PENDULUM && hazard->solid ? BALL_SIDES : 0};
}

// The scene has the ball at its pivot, and each pose moves it from there.
static void build_pendulum(KilnBuild *build, const HazardParams *hazard) {
    KilnBox range = range_of(hazard);
    kiln_build_travel(build, arc_of(hazard));
    for (int i = 0; i < CHORDS; i++) {
        KilnZone zone = kiln_danger_along(hazard->at, hazard->at, hazard->radius);
        zone.range = range;
        zone.off = true;
        kiln_build_zone(build, zone);
    }
    if (hazard->solid) {
        KilnVec2 corners[BALL_SIDES];
        for (int32_t i = 0; i < BALL_SIDES; i++) {
            KilnFix angle = (2 * i + 1) * KILN_ONE / (2 * BALL_SIDES);
            corners[i] = kiln_vec2_add(hazard->at,
                                       kiln_vec2_polar(angle, kiln_mul(hazard->radius, BALL_CORE)));
        }
        kiln_build_collider(build, (KilnCollider){.polygon = {corners, BALL_SIDES},
                                                  .passage = KILN_AVOID,
                                                  .range = range});
    }
}

static void hazard_build(KilnBuild *build, const void *params) {
    const HazardParams *hazard = params;
    kiln_build_anchor(build, hazard->at);
    if (hazard->kind == HAZARD_PENDULUM) {
        build_pendulum(build, hazard);
        return;
    }
    bool lasting = kiln_steady_is_lasting(build, params, STEADY_OF(hazard));
    KilnZone zone = {.box = range_of(hazard), .off = !lasting};
    if (hazard->kind == HAZARD_PUSH) {
        zone.kind = KILN_ZONE_PUSH;
        zone.vector = hazard->force;
        zone.spares = kiln_bodies_spared(hazard->moves);
    } else if (hazard->kind == HAZARD_MAGNET) {
        zone.kind = KILN_ZONE_PULL;
        zone.from = zone.to = hazard->at;
        zone.radius = hazard->reach;
        zone.strength = hazard->strength.constant;
        zone.spares = kiln_bodies_spared(hazard->moves);
    } else {
        zone.kind = KILN_ZONE_DANGER;
        zone.lasting = lasting;
    }
    kiln_build_zone(build, zone);
}

static KilnEffect touch_of(const HazardParams *hazard, const KilnBody *body) {
    static const KilnHarm harms[] = {[TRAP_PIT] = KILN_HARM_SWALLOW,
                                     [TRAP_GRINDER] = KILN_HARM_CUT,
                                     [TRAP_SPIKES] = KILN_HARM_PIERCE,
                                     [TRAP_SEA] = KILN_HARM_SWALLOW};
    if (hazard->kind == HAZARD_KILL) {
        return (KilnEffect){.harm = harms[hazard->trap], .damage = KILN_LETHAL};
    }

    // A fighter keeps its way, so that a bounce can carry it across.
    KilnFix across = hazard->bounce > 0 && body->kind == KILN_BODY_PLAYER ? body->velocity.x : 0;
    return (KilnEffect){.harm = KILN_HARM_BURN,
                        .damage = HARM_DAMAGE(hazard),
                        .burning = hazard->burn,
                        .velocity = {across, hazard->bounce}};
}

static void harm_within(KilnStep *step, const HazardParams *hazard, HazardState *now) {
    const KilnZone *zone = kiln_step_zone(step, 0);
    bool kills = hazard->kind == HAZARD_KILL;
    for (uint32_t i = 0; i < step->body_count; i++) {
        const KilnBody *body = &step->bodies[i];
        if ((kills || body->kind != KILN_BODY_ITEM) &&
            kiln_zone_touches(zone, kiln_body_box(body)) &&
            kiln_victims_claim(now->victims, body, HARM_INTERVAL)) {
            kiln_harm(step, body, touch_of(hazard, body));
            now->hit = true;
        }
    }
}

static void hazard_step(KilnStep *step, const void *params, void *state) {
    const HazardParams *hazard = params;
    HazardState *now = state;
    kiln_steady_step(step, STEADY_OF(hazard), &now->state, &now->clock);
    kiln_victims_age(now->victims);
    now->power = kiln_steady_ramp(now->power, now->state, hazard->warning, FADE_TICKS);
    bool acts = now->state == CYCLE_ACTIVE && !kiln_step_zone(step, 0)->off;

    if (hazard->kind == HAZARD_PENDULUM) {
        now->length = kiln_step_value(step, &hazard->length);
        now->amount = kiln_step_value(step, &hazard->swing);
        KilnVec2 centre = kiln_world_anchor(step->world, step->node);
        KilnZone ball = kiln_danger_along(centre, centre, hazard->radius);
        Blow blow = {KILN_HARM_BLUNT, HARM_DAMAGE(hazard), hazard->knock, .pause = HARM_INTERVAL};
        now->hit = acts && kiln_blow_deal(step, &ball, now->victims, blow);
    } else if (hazard->kind == HAZARD_MAGNET) {
        now->amount = kiln_step_value(step, &hazard->strength);
    } else if (hazard->kind != HAZARD_PUSH && acts) {
        harm_within(step, hazard, now);
    }
}

// Where the ball is from its pivot, and how it hangs, when it is let down by `power`.
static KilnStop ball_at(const HazardParams *hazard, const HazardState *now, int64_t tick,
                        KilnFix power) {
    KilnFix lowered = kiln_smooth(kiln_clamp(power, 0, KILN_ONE));
    KilnFix length = kiln_clamp(now->length, kiln_value_least(&hazard->length),
                                kiln_value_most(&hazard->length));
    KilnFix hoisted = kiln_min(hazard->radius + HOISTED_CHAIN, length);
    KilnFix turn = kiln_div((int32_t)(tick % hazard->period), hazard->period) + hazard->phase;
    KilnFix swing = kiln_clamp(now->amount, -KILN_ONE / 2, KILN_ONE / 2);
    KilnFix angle = kiln_mul(kiln_mul(swing, lowered), kiln_sin(turn));
    return (KilnStop){kiln_vec2_rotate((KilnVec2){0, -kiln_lerp(hoisted, length, lowered)}, angle),
                      angle};
}

static void pose_pendulum(KilnPose *pose, const HazardParams *hazard, const HazardState *now) {
    KilnStop ball = ball_at(hazard, now, pose->tick, now->power);
    pose->anchor->now = ball;
    if (pose->collider_count > 0) {
        pose->colliders[0].now.offset = ball.offset;
        pose->colliders[0].absent = now->state != CYCLE_ACTIVE;
        pose->colliders[0].unsafe = true;
    }
    KilnVec2 from = kiln_vec2_add(hazard->at, ball.offset);
    for (int32_t i = 0; i < CHORDS; i++) {
        int64_t tick = (int64_t)pose->tick + (i + 1) * CHORD_TICKS;
        KilnVec2 to = kiln_vec2_add(hazard->at, ball_at(hazard, now, tick, KILN_ONE).offset);
        kiln_danger_shape(&pose->zones[i], from, to, hazard->radius);
        pose->zones[i].off = now->state == CYCLE_REST;
        from = to;
    }
}

static void hazard_pose(KilnPose *pose, const void *params, const void *state) {
    const HazardParams *hazard = params;
    const HazardState *now = state;
    if (hazard->kind == HAZARD_PENDULUM) {
        pose_pendulum(pose, hazard, now);
        return;
    }
    KilnZone *zone = &pose->zones[0];
    zone->off =
        zone->kind == KILN_ZONE_DANGER ? now->state == CYCLE_REST : now->state != CYCLE_ACTIVE;
    if (hazard->kind == HAZARD_MAGNET) {
        zone->strength = kiln_clamp(now->amount, kiln_value_least(&hazard->strength),
                                    kiln_value_most(&hazard->strength));
    }
}

static uint32_t hazard_implies(const void *params) {
    const HazardParams *hazard = params;
    return hazard->kind == HAZARD_DAMAGE && hazard->burn > 0 ? KILN_KIND(KILN_CONTENT_BURNING) : 0;
}

const KilnBlock kiln_map_hazard = {
    .name = "map.hazard",
    .id = 25,
    .summary = "A pendulum, a kill zone, a damage area, a push or a magnet.",
    .known_as = "deadly floor, instant death, hurt, swinging axe, wrecking ball, fire, poison, "
                "electric, trap",
    .details = "Each warns as the round starts and then stays on, unless `lasts`, `run` or "
               "`trigger` say otherwise. A pendulum swings as a sine of the round's time. With "
               "hazards off none of them acts, and a ball stays hoisted out of the way.",
    .determinism = KILN_SIM,
    .params = &HazardParams_type,
    .state = &HazardState_type,
    KILN_NOISES(KILN_NOISE("warning", HazardState, state, CYCLE_WARNING),
                KILN_NOISE("whoosh", HazardState, state, CYCLE_ACTIVE)),
    KILN_VERBS(verbs),
    .kinds = "map",
    .noun = "element",
    .most = 32,
    .cost_rule = "From 24 to 210 shapes, by its kind and size; 8 edges for a solid ball.",
    .tier_rule = "Low draws half of the embers, bubbles and streaks.",
    .bot_rule =
        "Bots keep out of a ball's coming arc, jump an area that always harms, wait for one "
        "that does not, and lean against a push or a magnet.",
    .anchor = "`at`, or a pendulum's ball.",
    .sentence = "[kind=pendulum:is a ball that swings by {swing} every {period}][kind=kill:is a "
                "kill zone ({trap})][kind=damage:is an area of {substance}][kind=push:pushes at "
                "{force}][kind=magnet:pulls at {strength} within {reach}]" STEADY_SENTENCE,
    .check = hazard_check,
    .implies = hazard_implies,
    .lint = hazard_lint,
    .cost = hazard_cost,
    .build = hazard_build,
    .step = hazard_step,
    .pose = hazard_pose,
    .draw = kiln_hazard_draw,
};
