// A pair of portals.
#include "kits/map/art/hardware.h"
#include "kits/map/bodies.h"
#include "kits/map/facing.h"
#include "kits/map/frame.h"

#define MOUTH_SHAPES(V) \
    V(MOUTH_OVAL, "oval", "An ellipse that fills `size`.") \
    V(MOUTH_BOX, "box", "All of `size`.")
KILN_ENUM(MouthShape, MOUTH_SHAPES);

#define MOUTH(F, R) \
    F(R, 1, KilnVec2, at, "Bottom centre.", KILN_POINT) \
    F(R, 2, MouthShape, shape, "Its shape.", .def = "oval") \
    F(R, 3, KilnVec2, size, "Width and height.", .unit = KILN_UNIT_LENGTH, .min = "0.3m", \
      .max = "20m", .def = "1.2m 2.4m") \
    F(R, 4, Facing, facing, \
      "The way out of it. Bodies arrive on its bottom or, if it faces down, under its top.", \
      KILN_HANDED, .def = "right")
KILN_RECORD(Mouth, MOUTH);

#define CARRYINGS(V) \
    V(CARRY_KEEP, "keep", "A body leaves as it came.") \
    V(CARRY_ROTATE, "rotate", "Its speed into one end becomes its speed out of the other.")
KILN_ENUM(Carrying, CARRYINGS);

#define PORTAL_PARAMS(F, R) \
    F(R, 1, Mouth, entry, "The end that bodies go into.") \
    F(R, 2, Mouth, exit, "The end that they come out of.") \
    F(R, 3, KilnBool, twoWay, "They can go back the other way.", .def = "true") \
    F(R, 4, Carrying, velocity, "What becomes of a body's velocity.", .def = "keep") \
    F(R, 5, KilnTicks, cooldown, "The least time between two trips of one body.", .min = "0.2s", \
      .max = "60s", .def = "0.5s") \
    F(R, 6, BodySorts, passes, "What goes through. Everything if left out.", SOME_BODIES) \
    F(R, 7, KilnWire, run, "It is open while this is on.", .def = "auto") \
    F(R, 8, KilnInk, color, "Of both ends, to tell pairs apart.", .def = "#a879ff")
KILN_RECORD(PortalParams, PORTAL_PARAMS);

enum {
    MOST_TRAVELLERS = 16,
    SILL = KILN_MILLI(100), // Bodies arrive this far clear of the floor or roof that an end is on.
    LEAST_ROOM =
        KILN_MILLI(1200), // They arrive in front of a narrower end, which may be on a wall.
    FADE_TICKS = 12,
    FLARE_TICKS = 24,
    TUNNEL_RINGS = 4,
    MOTES = 10,
};

#define TRAVELLER(F, R) \
    F(R, 1, KilnSmall, body, "Its id.") \
    F(R, 2, KilnSmall, left, "The time until it may go again.") \
    F(R, 3, KilnBool, back, "It was sent to the entry, and not the exit.") \
    F(R, 4, KilnBool, inside, "It has not yet left that end.") \
    F(R, 5, KilnBool, sent, "That was in the last tick, and it may not have fitted.") \
    F(R, 6, KilnBool, player, "It is a fighter.")
KILN_RECORD(Traveller, TRAVELLER);
KILN_ARRAY(Travellers, Traveller, MOST_TRAVELLERS);

#define PORTAL_STATE(F, R) \
    F(R, 1, KilnBool, open, "Whether it lets bodies through.", .signal = true) \
    F(R, 2, KilnEvent, hit, "A body has come through.", .signal = true) \
    F(R, 3, KilnBool, was, "`run` in the tick before.") \
    F(R, 4, KilnSmall, shut, "For how many ticks it has faded.") \
    F(R, 5, KilnSmall, flaring, "The time for which the last trip still shows.") \
    F(R, 6, Travellers, travellers, "Those that may not go again yet.")
KILN_RECORD(PortalState, PORTAL_STATE);

static const KilnVerb verbs[] = {
    {"start", "Opens it.", KILN_SETS(PortalState, open, true), .wakes = true},
    {"stop", "Shuts it.", KILN_SETS(PortalState, open, false)},
};

static KilnBox box_of(const Mouth *mouth) {
    return kiln_box_standing(mouth->at, mouth->size);
}

static bool touches(const Mouth *mouth, KilnBox box) {
    if (!kiln_box_overlaps(box_of(mouth), box)) {
        return false;
    }
    KilnVec2 centre = kiln_box_centre(box_of(mouth));
    KilnVec2 away = kiln_vec2_sub(kiln_box_nearest(box, centre), centre);
    KilnVec2 share = {kiln_div(away.x, mouth->size.x), kiln_div(away.y, mouth->size.y)};
    return mouth->shape == MOUTH_BOX || kiln_vec2_length(share) < KILN_ONE / 2;
}

// Where the feet of a body of this height come out.
static KilnVec2 arrival(const Mouth *mouth, KilnFix height) {
    KilnFix rise = mouth->facing == FACING_DOWN ? mouth->size.y - height - SILL : SILL;
    KilnFix out = kiln_max(LEAST_ROOM - mouth->size.x, 0) / 2;
    return (KilnVec2){mouth->at.x + kiln_sign(kiln_facing_direction(mouth->facing).x) * out,
                      mouth->at.y + rise};
}

// Between two walls up stays up, and between floors and roofs left stays left. A body that came in
// from behind still leaves by the front.
static KilnVec2 redirect(const Mouth *from, const Mouth *to, KilnVec2 velocity) {
    KilnVec2 in = kiln_facing_direction(from->facing);
    KilnVec2 out = kiln_facing_direction(to->facing);
    KilnFix through = kiln_abs(in.x != 0 ? velocity.x : velocity.y);
    KilnVec2 along = in.x != 0 ? (KilnVec2){0, velocity.y} : (KilnVec2){velocity.x, 0};
    int32_t quarter_turns = kiln_sign(kiln_saturate(kiln_vec2_cross(out, in)));
    if (quarter_turns != 0) {
        along = (KilnVec2){-along.y * quarter_turns, along.x * quarter_turns};
    }
    return kiln_vec2_add(along, kiln_vec2_mul(out, through));
}

static void portal_check(KilnCheck *check, const void *params) {
    const PortalParams *portal = params;
    if (kiln_map_check_extent(check,
                              kiln_box_union(box_of(&portal->entry), box_of(&portal->exit)))) {
        kiln_map_check_inside(check, &portal->entry.at);
        kiln_map_check_inside(check, &portal->exit.at);
    }
}

static void portal_lint(KilnCheck *check, const void *params) {
    const PortalParams *portal = params;
    if (kiln_box_overlaps(box_of(&portal->entry), box_of(&portal->exit))) {
        kiln_check_report(check, (KilnProblem){KILN_PLACE(portal->exit.at), "no-effect",
                                               "the two ends overlap, so it leads nowhere",
                                               "Move them apart.", .warning = true});
    }
}

static KilnCost portal_cost(const void *params) {
    (void)params;
    return (KilnCost){.shapes = 2 * (12 + TUNNEL_RINGS + MOTES)};
}

// Bots are told of a body as tall as the far end. Under a roof any other only falls more or less.
static void build_way(KilnBuild *build, const PortalParams *portal, const Mouth *from,
                      const Mouth *to) {
    kiln_build_zone(build, (KilnZone){.kind = KILN_ZONE_PORTAL,
                                      .box = box_of(from),
                                      .spares = kiln_bodies_spared(portal->passes),
                                      .to = arrival(to, to->size.y)});
}

static void portal_build(KilnBuild *build, const void *params) {
    const PortalParams *portal = params;
    kiln_build_anchor(build, portal->entry.at);
    build_way(build, portal, &portal->entry, &portal->exit);
    if (portal->twoWay) {
        build_way(build, portal, &portal->exit, &portal->entry);
    }
}

static bool is_vacant(const Traveller *traveller) {
    return traveller->left <= 0 && !traveller->inside;
}

static const KilnBody *body_of(const KilnStep *step, const Traveller *traveller) {
    for (uint32_t i = 0; i < step->body_count; i++) {
        if (step->bodies[i].id == (uint32_t)traveller->body) {
            return &step->bodies[i];
        }
    }
    return NULL;
}

// The game leaves a body where it was if it does not fit, so a trip counts only once it is seen.
static void follow(const KilnStep *step, const PortalParams *portal, PortalState *now,
                   Traveller *traveller) {
    const KilnBody *body = body_of(step, traveller);
    if (!body) {
        *traveller = (Traveller){0};
        return;
    }
    const Mouth *to = traveller->back ? &portal->entry : &portal->exit;
    if (traveller->sent &&
        kiln_vec2_length(kiln_vec2_sub(body->at, arrival(to, body->size.y))) < KILN_ONE) {
        now->hit = true;
        now->flaring = now->flaring > 0 ? now->flaring : FLARE_TICKS;
    }
    traveller->sent = false;
    traveller->left = kiln_max(traveller->left - 1, 0);
    traveller->inside = traveller->inside && touches(to, kiln_body_sweep(body));
}

// NULL if the body may not go yet. When all are taken, a fighter ousts something that is not one.
static Traveller *place_for(PortalState *now, const KilnBody *body) {
    Traveller *place = NULL;
    for (Traveller *other = now->travellers; other < now->travellers + MOST_TRAVELLERS; other++) {
        if (!is_vacant(other) && other->body == (int32_t)body->id) {
            return NULL;
        }
        bool yields = !place && !other->player && body->kind == KILN_BODY_PLAYER;
        place = is_vacant(other) || yields ? other : place;
    }
    return place;
}

static void offer_trip(KilnStep *step, const PortalParams *portal, PortalState *now,
                       const KilnBody *body) {
    KilnBox sweep = kiln_body_sweep(body);
    bool back = !touches(&portal->entry, sweep);
    if (back && !(portal->twoWay && touches(&portal->exit, sweep))) {
        return;
    }
    Traveller *place = place_for(now, body);
    if (!place) {
        return;
    }
    const Mouth *from = back ? &portal->exit : &portal->entry;
    const Mouth *to = back ? &portal->entry : &portal->exit;
    *place =
        (Traveller){(int32_t)body->id, portal->cooldown, back,
                    .inside = true,    .sent = true,     .player = body->kind == KILN_BODY_PLAYER};
    kiln_step_emit(step, (KilnEffect){.kind = KILN_EFFECT_TELEPORT,
                                      .body = body->id,
                                      .at = arrival(to, body->size.y),
                                      .velocity = portal->velocity == CARRY_ROTATE
                                                      ? redirect(from, to, body->velocity)
                                                      : body->velocity});
}

static void portal_start(KilnStep *step, const void *params, void *state) {
    (void)step;
    (void)params;
    ((PortalState *)state)->shut = FADE_TICKS;
}

static void portal_step(KilnStep *step, const void *params, void *state) {
    const PortalParams *portal = params;
    PortalState *now = state;
    bool open = kiln_step_follow(step, &portal->run, &now->was, &now->open);
    now->shut = kiln_clamp(now->shut + (open ? -1 : 1), 0, FADE_TICKS);
    now->flaring = kiln_max(now->flaring - 1, 0);
    for (int i = 0; i < MOST_TRAVELLERS; i++) {
        if (!is_vacant(&now->travellers[i])) {
            follow(step, portal, now, &now->travellers[i]);
        }
    }
    uint8_t spared = kiln_step_zone(step, 0)->spares;
    for (uint32_t i = 0; i < step->body_count && open; i++) {
        if (!(spared & KILN_KIND(step->bodies[i].kind))) {
            offer_trip(step, portal, now, &step->bodies[i]);
        }
    }
}

static void portal_pose(KilnPose *pose, const void *params, const void *state) {
    for (int i = 0; i < 1 + ((const PortalParams *)params)->twoWay; i++) {
        pose->zones[i].off = !((const PortalState *)state)->open;
    }
}

typedef struct Gleam {
    KilnColor color;
    float open, flare; // Each from 0 to 1.
    bool takes;        // Bodies can go into this end.
} Gleam;

// A point of the mouth's outline, scaled about its centre.
static KilnPoint rim_point(const Mouth *mouth, float angle, float scale) {
    KilnPoint way = kiln_direction(angle);
    KilnPoint size = kiln_point(mouth->size);
    if (mouth->shape == MOUTH_BOX) {
        scale /= fmaxf(fabsf(way.x), fabsf(way.y));
    }
    return kiln_point_offset(kiln_point(mouth->at), way.x * size.x * scale / 2,
                             (1 + way.y * scale) * size.y / 2);
}

// Filled if `width` is zero.
static void draw_rim(KilnDrawList *list, const Mouth *mouth, float scale, float width,
                     KilnPaint paint) {
    KilnPoint points[40];
    uint32_t count = KILN_COUNT(points);
    for (uint32_t i = 0; i < count; i++) {
        points[i] = rim_point(mouth, (float)i / (float)count, scale);
    }
    if (width > 0) {
        kiln_draw_stroke(list, (KilnStroke){points, count, width, true}, paint);
    } else {
        kiln_draw_path(list, (KilnPath){points, .count = count}, paint);
    }
}

// Rings and motes run inward where bodies can go in, and outward where they only come out.
static void draw_tunnel(const KilnCanvas *canvas, const Mouth *mouth, Gleam gleam) {
    KilnDrawList *list = canvas->list;
    KilnPoint centre = rim_point(mouth, 0, 0);
    KilnPoint size = kiln_point(mouth->size);
    KilnColor pale = kiln_color_shade(gleam.color, 0.65F);
    KilnColor depths = gleam.takes ? kiln_color_shade(gleam.color, -0.9F) : pale;
    draw_rim(list, mouth, gleam.open, 0,
             kiln_radial(centre, depths, 0.55F * fmaxf(size.x, size.y),
                         kiln_color_shade(gleam.color, -0.15F)));
    float time = gleam.takes ? -canvas->view->time : canvas->view->time;
    for (int i = 0; i < TUNNEL_RINGS; i++) {
        float out = kiln_fraction(0.5F * time + (float)i / TUNNEL_RINGS);
        draw_rim(list, mouth, out * gleam.open, 0.02F + 0.05F * out,
                 kiln_flat(kiln_color_fade(pale, 0.7F * out)));
    }
    KilnRandom random = canvas->node->index;
    for (int i = 0; i < (canvas->tier == KILN_TIER_LOW ? 0 : MOTES); i++) {
        float out = kiln_fraction(0.6F * time + kiln_random_float(&random, 0, 1));
        KilnPoint at = rim_point(mouth, (float)i / MOTES + 0.25F * out, 0.4F + 1.1F * out);
        kiln_draw_circle(list, at, 0.2F * out * (1 - out) * gleam.open,
                         kiln_flat(kiln_rgb(0xffffff)));
    }
}

static void draw_mouth(const KilnCanvas *canvas, const Mouth *mouth, Gleam gleam) {
    KilnDrawList *list = canvas->list;
    KilnPoint size = kiln_point(mouth->size);
    KilnColor rim =
        kiln_color_mix(kiln_color_mix(kiln_rgb(STEEL), gleam.color, 0.2F), gleam.color, gleam.open);
    draw_rim(list, mouth, 1, 0, kiln_flat(kiln_color_fade(kiln_rgb(INK), 0.25F)));
    if (gleam.open > 0) {
        KilnEllipse halo = {
            rim_point(mouth, 0, 0), {size.x * 0.7F + 0.7F, size.y * 0.7F + 0.5F}, 0, 1};
        kiln_draw_ellipse(list, halo, kiln_flat(kiln_color_fade(gleam.color, 0.8F * gleam.open)));
        draw_tunnel(canvas, mouth, gleam);
    }
    draw_rim(list, mouth, 1, 0.14F + 2 * HARDWARE_OUTLINE, kiln_flat(kiln_rgb(INK)));
    draw_rim(list, mouth, 1, 0.14F, kiln_flat(rim));
    draw_rim(list, mouth, 1, 0.04F, kiln_flat(kiln_color_shade(rim, 0.2F + 0.6F * gleam.open)));
    if (gleam.flare > 0) {
        draw_rim(list, mouth, 1.6F - 0.6F * gleam.flare, 0.16F * gleam.flare,
                 kiln_flat(kiln_color_fade(kiln_color_shade(gleam.color, 0.7F), gleam.flare)));
    }

    // A notch on the rim points the way out.
    KilnVec2 facing = kiln_facing_direction(mouth->facing);
    KilnPoint out = kiln_point(facing);
    KilnPoint root = rim_point(mouth, kiln_float(kiln_vec2_angle(facing)), 1);
    KilnPoint notch[] = {kiln_point_offset(root, -0.16F * out.y, 0.16F * out.x),
                         kiln_point_along(root, out, 0.25F),
                         kiln_point_offset(root, 0.16F * out.y, -0.16F * out.x)};
    kiln_draw_stroke(list, (KilnStroke){notch, 3, 2 * HARDWARE_OUTLINE, true},
                     kiln_flat(kiln_rgb(INK)));
    kiln_draw_triangle(list, notch[0], notch[1], notch[2], kiln_flat(kiln_color_shade(rim, 0.6F)));
}

static void portal_draw(KilnCanvas *canvas, const void *params, const void *state) {
    const PortalParams *portal = params;
    const PortalState *now = state;
    if (canvas->layer != KILN_LAYER_FIGHTERS) {
        return;
    }
    Gleam gleam = {portal->color.color, kiln_clampf(1 - (float)now->shut / FADE_TICKS, 0, 1),
                   kiln_clampf((float)now->flaring / FLARE_TICKS, 0, 1), .takes = true};
    draw_mouth(canvas, &portal->entry, gleam);
    gleam.takes = portal->twoWay;
    draw_mouth(canvas, &portal->exit, gleam);
}

const KilnBlock kiln_map_portal = {
    .name = "map.portal",
    .id = 30,
    .summary = "A pair of portals.",
    .known_as = "teleporter, teleport, warp, wormhole",
    .details = "A body that touches one end comes out of the other, unless a solid is in the way "
               "there. It must leave that end, and wait out `cooldown`, before it can use the pair "
               "again. Shots do not pass. It works with hazards off.",
    .determinism = KILN_SIM,
    .params = &PortalParams_type,
    .state = &PortalState_type,
    KILN_NOISES(KILN_NOISE("portal", PortalState, hit, true)),
    KILN_VERBS(verbs),
    .kinds = "map",
    .noun = "element",
    .most = 4,
    .cost_rule = "52 shapes.",
    .tier_rule = "Low leaves out the motes.",
    .bot_rule = "Bots go through it when that is the quickest way, and wait while it is shut.",
    .anchor = "The entry's `at`.",
    .sentence = "sends bodies from its entry to its exit[, while {run}]",
    .check = portal_check,
    .lint = portal_lint,
    .cost = portal_cost,
    .build = portal_build,
    .start = portal_start,
    .step = portal_step,
    .pose = portal_pose,
    .draw = portal_draw,
};
