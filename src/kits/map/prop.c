// Crates and barrels.
#include "kits/map/frame.h"

#define PROP_KINDS(V) \
    V(PROP_CRATE, "crate", "Can be pushed, stood on and broken.") \
    V(PROP_BARREL, "barrel", "Like a crate, but explodes when it breaks.") \
    V(PROP_FIXED, "fixed", "A crate that is as solid as the ground.")
KILN_ENUM(PropKind, PROP_KINDS);

enum {
    CRATES = KILN_KIND(PROP_CRATE) | KILN_KIND(PROP_FIXED),
    LOOSE = KILN_KIND(PROP_CRATE) | KILN_KIND(PROP_BARREL),
    BARREL_WIDTH = KILN_MILLI(720), // For each metre of height.
};

#define PROP_PARAMS(F, R) \
    F(R, 1, PropKind, kind, "What it is.", .def = "crate") \
    F(R, 2, KilnVec2, at, "Bottom centre.", KILN_POINT) \
    F(R, 3, KilnFix, height, "A crate is as wide as it is tall, and a barrel 72% of that.", \
      .unit = KILN_UNIT_LENGTH, .min = "0.4m", .max = "2m", .def = "1m") \
    F(R, 4, KilnInt, health, "The damage that breaks it. A fighter has 100.", .min = "1", \
      .max = "1000", .def = "40", .only = LOOSE) \
    F(R, 5, KilnRef, look, "Its art, 1m tall about its bottom centre.", .look = true, .to = "rig", \
      .def = "builtin:rig/crate", .only = CRATES) \
    F(R, 6, KilnRef, drum, "A barrel's art, 1m tall about its bottom centre.", .look = true, \
      .to = "rig", .def = "builtin:rig/barrel", .only = KILN_KIND(PROP_BARREL)) \
    F(R, 7, KilnBool, reserved, "Keeps it out of the round until it is released.", .def = "false", \
      .only = LOOSE)
KILN_RECORD(PropParams, PROP_PARAMS);

#define PROP_STATE(F, R) F(R, 1, KilnBool, called, "It has been told to enter the round.")
KILN_RECORD(PropState, PROP_STATE);

static const KilnVerb verbs[] = {
    {"release", "Puts a loose prop at its place, unless it is in the round already.",
     KILN_SETS(PropState, called, true)},
};

static void prop_check(KilnCheck *check, const void *params) {
    const PropParams *prop = params;
    kiln_map_check_extent(check,
                          kiln_box_standing(prop->at, (KilnVec2){prop->height, prop->height}));
}

static KilnCost prop_cost(const void *params) {
    const PropParams *prop = params;
    return (KilnCost){
        .shapes = 1, .edges = prop->kind == PROP_FIXED ? 4 : 0, .props = prop->kind != PROP_FIXED};
}

static void prop_build(KilnBuild *build, const void *params) {
    const PropParams *prop = params;
    bool barrel = prop->kind == PROP_BARREL;
    KilnVec2 size = {barrel ? kiln_mul(prop->height, BARREL_WIDTH) : prop->height, prop->height};
    kiln_build_anchor(build, prop->at);
    if (prop->kind == PROP_FIXED) {
        KilnVec2 corners[4];
        kiln_box_corners(kiln_box_standing(prop->at, size), corners);
        kiln_build_collider(build, (KilnCollider){.polygon = {corners, 4}});
        return;
    }
    kiln_build_marker(build, (KilnMarker){.kind = KILN_MARKER_PROP,
                                          .at = prop->at,
                                          .size = size,
                                          .look = (barrel ? prop->drum : prop->look).node->picture,
                                          .health = prop->health,
                                          .explosive = barrel,
                                          .reserved = prop->reserved});
}

static void prop_step(KilnStep *step, const void *params, void *state) {
    const PropParams *prop = params;
    PropState *now = state;
    if (now->called && prop->kind != PROP_FIXED) {
        kiln_step_emit(step, (KilnEffect){.kind = KILN_EFFECT_RELEASE,
                                          .marker = kiln_step_first_marker(step),
                                          .at = prop->at});
    }
    now->called = false;
}

static void prop_paint(KilnCanvas *canvas, const void *params) {
    const PropParams *prop = params;
    if (prop->kind == PROP_FIXED && canvas->layer == KILN_LAYER_TRIM) {
        kiln_draw_picture(canvas->list, prop->look.node->picture,
                          kiln_transform(kiln_point(prop->at), 0, kiln_float(prop->height), false));
    }
}

const KilnBlock kiln_map_prop = {
    .name = "map.prop",
    .id = 5,
    .summary = "A crate or an explosive barrel.",
    .known_as = "box, TNT, bomb, physics object, pushable",
    .details = "The game moves loose props, and puts them back each round. They stop shots.",
    .determinism = KILN_SIM,
    .params = &PropParams_type,
    .state = &PropState_type,
    KILN_VERBS(verbs),
    .kinds = "map",
    .noun = "element",
    .most = 32,
    .cost_rule = "Its look, and a body for the game to move or, when fixed, 4 edges.",
    .bot_rule = "Bots push past loose props, and climb fixed ones.",
    .anchor = "`at`, wherever the game moves it to.",
    .check = prop_check,
    .cost = prop_cost,
    .build = prop_build,
    .step = prop_step,
    .paint = prop_paint,
};
