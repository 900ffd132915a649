// Things that fall from above, each after its shadow.
#include "kits/map/hazards/dropper.h"

#include "kits/map/frame.h"

enum {
    FALL_ACCELERATION = KILN_MILLI(8), // Metres a tick, each tick.
    FASTEST_FALL = KILN_MILLI(400),    // Metres a tick.
    FASTEST_RISE = KILN_MILLI(300),    // Of ground that comes up to meet it, in a tick.
    LONGEST_FALL = KILN_MILLI(100000), // How far below a drop its ground is looked for.
    CLEARANCE = KILN_MILLI(10),        // Between a prop and the ground that it is put on.
};

static const KilnVerb verbs[] = {
    {"start", "Sets it dropping.", KILN_SETS(DropperState, clock.running, true), .wakes = true},
    {"stop", "Stops it. Those in the air still fall.",
     KILN_SETS(DropperState, clock.running, false)},
    {"fire", "Drops one, if it has room.", KILN_SETS(DropperState, clock.called, true),
     .wakes = true},
};

// Holds every drop as it starts.
static KilnBox loft_of(const DropperParams *dropper) {
    KilnBox box = kiln_polygon_bounds((KilnPolygon){dropper->points.items, dropper->points.count});
    KilnFix half = (dropper->span + dropper->height) / 2 + 1;
    return (KilnBox){{box.min.x - half, box.min.y},
                     {box.max.x + half, box.max.y + dropper->height}};
}

static void dropper_check(KilnCheck *check, const void *params) {
    const DropperParams *dropper = params;
    kiln_harm_check(check, &dropper->damage, dropper->lethal);
    kiln_cycle_check(check, &dropper->run, &(KilnOptionalWire){0}, &dropper->delay);
    if (kiln_map_check_extent(check, loft_of(dropper))) {
        for (uint32_t i = 0; i < dropper->points.count; i++) {
            kiln_map_check_inside(check, &dropper->points.items[i]);
        }
    }
}

static void dropper_lint(KilnCheck *check, const void *params) {
    kiln_harm_lint_warning(check, &((const DropperParams *)params)->warning);
}

// One copy of its art is counted for it.
static KilnCost dropper_cost(const void *params) {
    const DropperParams *dropper = params;
    uint32_t stock = dropper->kind == DROP_RIG ? 0 : (uint32_t)dropper->stock;
    uint32_t copies = stock > 0 ? stock : MOST_DROPS;
    return (KilnCost){.shapes = MOST_DROPS * DROP_SHAPES + (copies - 1) * art_of(dropper)->shapes,
                      .props = stock};
}

static void dropper_build(KilnBuild *build, const void *params) {
    const DropperParams *dropper = params;
    KilnBox loft = loft_of(dropper);
    KilnBox range = loft;
    range.min.y = kiln_min(kiln_map_frame_of(kiln_build_document(build)).kill.min.y, loft.min.y);
    kiln_build_anchor(build, dropper->points.items[0]);
    for (int i = 0; i < MOST_DROPS; i++) {
        kiln_build_zone(
            build, (KilnZone){.kind = KILN_ZONE_DANGER, .box = loft, .range = range, .off = true});
    }
    for (int32_t i = 0; dropper->kind != DROP_RIG && i < dropper->stock; i++) {
        kiln_build_marker(build, (KilnMarker){.kind = KILN_MARKER_PROP,
                                              .at = dropper->points.items[0],
                                              .size = size_of(dropper),
                                              .look = art_of(dropper)->picture,
                                              .health = dropper->health,
                                              .explosive = dropper->kind == DROP_BARREL,
                                              .reserved = true});
    }
}

// The highest thing under a drop within `depth` of it, or else the height that far down. A rig
// lands by its middle, and a prop by any part of its bottom, on other props too.
static KilnFix ground_under(const KilnStep *step, const DropperParams *dropper, KilnVec2 at,
                            KilnFix depth) {
    KilnFix half = size_of(dropper).x / 2;
    KilnFix ground = at.y - depth;
    int32_t sides = dropper->kind != DROP_RIG;
    for (int32_t side = -sides; side <= sides; side++) {
        KilnVec2 from = {at.x + side * (half - CLEARANCE), at.y + FASTEST_RISE};
        KilnFix share =
            kiln_world_ray(step->world, from, (KilnVec2){from.x, ground}, dropper->ledges);
        ground = share < KILN_ONE ? kiln_lerp(from.y, ground, share) : ground;
    }
    for (uint32_t i = 0; i < step->body_count && dropper->kind != DROP_RIG; i++) {
        KilnBox box = kiln_body_box(&step->bodies[i]);
        bool beneath = box.min.x < at.x + half && box.max.x > at.x - half && box.max.y <= at.y;
        if (beneath && step->bodies[i].kind == KILN_BODY_PROP) {
            ground = kiln_max(ground, box.max.y);
        }
    }
    return ground;
}

// A bit for each of its props that is not in the round.
static uint32_t parked_props(const KilnStep *step, const DropperParams *dropper) {
    uint32_t stock = dropper->kind == DROP_RIG ? 0 : (uint32_t)dropper->stock;
    uint32_t parked = (1U << stock) - 1;
    for (uint32_t i = 0; i < step->body_count && parked; i++) {
        uint32_t own = step->bodies[i].marker - 1 - kiln_step_first_marker(step);
        parked &= own < stock ? ~(1U << own) : parked;
    }
    return parked;
}

// A prop that would be half in a wall breaks instead.
static void release_prop(KilnStep *step, const DropperParams *dropper, KilnVec2 at,
                         uint32_t *parked) {
    KilnVec2 corners[4];
    kiln_box_corners(kiln_box_grow(kiln_box_standing(at, size_of(dropper)), -CLEARANCE), corners);
    for (int i = 0; i < 4; i++) {
        if (kiln_scene_solid_at(step->scene, corners[i])) {
            return;
        }
    }
    uint32_t own = 0;
    while (!(*parked >> own & 1)) {
        own++;
    }
    *parked &= ~(1U << own);
    kiln_step_emit(step, (KilnEffect){.kind = KILN_EFFECT_RELEASE,
                                      .marker = kiln_step_first_marker(step) + own,
                                      .at = at});
}

static void fall(KilnStep *step, const DropperParams *dropper, DropperState *now, Drop *drop,
                 uint32_t *parked) {
    KilnFix speed = kiln_clamp(drop->time * FALL_ACCELERATION, FALL_ACCELERATION, FASTEST_FALL);
    KilnFix ground = ground_under(step, dropper, drop->at, speed);
    bool lands = ground > drop->at.y - speed;
    drop->at.y = ground;

    KilnZone area = {.box = kiln_box_standing(drop->at, size_of(dropper))};
    area.from = area.to = kiln_box_centre(area.box);
    Blow blow = {KILN_HARM_CRUSH, HARM_DAMAGE(dropper), dropper->knock, .pause = HARM_INTERVAL,
                 .spare_props = dropper->kind != DROP_RIG};
    now->hit |= kiln_blow_deal(step, &area, now->victims, blow) != NULL;

    if (lands) {
        if (*parked) {
            release_prop(step, dropper, (KilnVec2){drop->at.x, ground + CLEARANCE}, parked);
        }
        *drop = (Drop){.impact = drop->at, .shattering = SHATTER_TICKS};
        now->landed = true;
    } else if (area.box.max.y < step->scene->frame.kill.min.y) {
        *drop = (Drop){0};
    }
}

static void find_shadow(const KilnStep *step, const DropperParams *dropper, Drop *drop) {
    KilnFix depth = drop->at.y - step->scene->frame.kill.min.y;
    drop->ground = ground_under(step, dropper, drop->at, kiln_clamp(depth, 0, LONGEST_FALL));
}

// NULL when four are in the air, or when those in the air will use up the props that are parked.
static Drop *free_drop(const DropperParams *dropper, DropperState *now, uint32_t parked) {
    Drop *found = NULL;
    for (Drop *drop = now->drops; drop < now->drops + MOST_DROPS; drop++) {
        if (drop->phase != CYCLE_REST) {
            parked &= parked - 1;
        } else if (!found) {
            found = drop;
        }
    }
    return dropper->kind == DROP_RIG || parked ? found : NULL;
}

static bool is_due(const KilnStep *step, const DropperParams *dropper, CycleClock *clock) {
    bool running = kiln_step_follow(step, &dropper->run, &clock->was, &clock->running);
    clock->time = kiln_min(clock->time, INT32_MAX - 1) + running;
    KilnTicks wait = kiln_world_value(step->world, &dropper->interval, (uint32_t)clock->count) +
                     (clock->count == 0 ? dropper->delay : 0);
    bool due = clock->called || (running && clock->time >= kiln_step_paced(step, wait));
    clock->called = false;
    return due && !step->rules.no_hazards;
}

static void pick(const KilnStep *step, const DropperParams *dropper, CycleClock *clock,
                 Drop *drop) {
    KilnRandom random =
        kiln_hash_number(kiln_world_seed(step->world, step->node), (uint64_t)clock->count);
    int32_t point = kiln_random_between(&random, 0, (int32_t)dropper->points.count - 1);
    KilnFix aside = kiln_random_between(&random, -dropper->span / 2, dropper->span / 2);
    drop->at = dropper->points.items[point];
    drop->at.x += step->scene->document->variant.mirror ? -aside : aside;
    drop->phase = CYCLE_WARNING;
    drop->time = 0;
    find_shadow(step, dropper, drop);
    clock->time = 0;
    clock->count += clock->count < INT32_MAX;
}

// A snapshot may say that a drop is anywhere.
static KilnVec2 held_within(KilnBox range, KilnVec2 at) {
    return kiln_box_nearest(kiln_box_grow(range, LONGEST_FALL), at);
}

static void dropper_step(KilnStep *step, const void *params, void *state) {
    const DropperParams *dropper = params;
    DropperState *now = state;
    uint32_t parked = parked_props(step, dropper);
    kiln_victims_age(now->victims);
    for (int32_t i = 0; i < MOST_DROPS; i++) {
        Drop *drop = &now->drops[i];
        drop->shattering = kiln_max(drop->shattering - 1, 0);
        if (drop->phase == CYCLE_REST) {
            continue;
        }
        drop->at = held_within(kiln_step_zone(step, 0)->range, drop->at);
        drop->time = kiln_min(drop->time + 1, KILN_SIGNAL_MAX);

        // The ground may move, but a long ray is dear, so the drops take turns.
        if (step->tick % MOST_DROPS == i) {
            find_shadow(step, dropper, drop);
        }
        if (drop->phase == CYCLE_ACTIVE) {
            fall(step, dropper, now, drop, &parked);
        } else if (drop->time >= dropper->warning) {
            drop->phase = CYCLE_ACTIVE;
            drop->time = 0;
        }
    }
    Drop *next = free_drop(dropper, now, parked);
    if (is_due(step, dropper, &now->clock) && next) {
        pick(step, dropper, &now->clock, next);
    }
    now->state = CYCLE_REST;
    for (int32_t i = 0; i < MOST_DROPS; i++) {
        now->state = now->drops[i].phase > now->state ? now->drops[i].phase : now->state;
    }
}

static void dropper_pose(KilnPose *pose, const void *params, const void *state) {
    for (int i = 0; i < MOST_DROPS; i++) {
        const Drop *drop = &((const DropperState *)state)->drops[i];
        KilnZone *zone = &pose->zones[i];
        zone->off = drop->phase == CYCLE_REST;
        if (!zone->off) {
            KilnBox box = kiln_box_standing(held_within(zone->range, drop->at), size_of(params));
            box.min.y = kiln_min(box.min.y, drop->ground);
            zone->box = (KilnBox){kiln_box_nearest(zone->range, box.min),
                                  kiln_box_nearest(zone->range, box.max)};
        }
    }
}

const KilnBlock kiln_map_dropper = {
    .name = "map.dropper",
    .id = 24,
    .summary = "Drops rocks, anvils, icicles, crates or barrels, each after its shadow.",
    .known_as =
        "falling rocks, falling objects, meteors, boulders, stalactites, from the sky, trap",
    .details = "Each drop picks a place from the round's seed, shakes there while an amber shadow "
               "marks the ground below, and then falls on whatever is in its way. At most four "
               "warn or fall at once, and the next waits for room. With hazards off nothing falls.",
    .determinism = KILN_SIM,
    .params = &DropperParams_type,
    .state = &DropperState_type,
    KILN_NOISES(KILN_NOISE("warning", DropperState, state, CYCLE_WARNING),
                KILN_NOISE("thud", DropperState, landed, true)),
    KILN_VERBS(verbs),
    .kinds = "map",
    .noun = "element",
    .most = 8,
    .cost_rule = "120 shapes and four of its look. For props, a look and a body for each in stock.",
    .tier_rule = "Low draws half of the chips.",
    .bot_rule = "Bots step out of a shadow, and wait for its drop to land.",
    .anchor = "The first of `points`.",
    .sentence = "drops [kind=rig:{look}][kind=crate,barrel:a {kind}] from {points}[ within {span}] "
                "every {interval}, after a warning of {warning}[, while {run}]",
    .check = dropper_check,
    .lint = dropper_lint,
    .cost = dropper_cost,
    .build = dropper_build,
    .step = dropper_step,
    .pose = dropper_pose,
    .draw = kiln_dropper_draw,
};
