// Turns a level's tables into a scene.
#include "brawl/core/maps/level.h"

enum {
    OUT_MARGIN = KILN_MILLI(4000), // Beside and below the arena.
    HEADROOM = KILN_MILLI(1000000),
    WALL_DEPTH = KILN_MILLI(2000),
    LADDER_WIDTH = KILN_MILLI(800),
    BARREL_GIRTH = KILN_MILLI(720), // For each metre of height.

    SKY_SHAPES = 600,
    FITTING_SHAPES = 40, // About what an ornament, a ladder or a crate takes.
};

const KilnType no_parameters = {.name = "NoParameters", .kind = KILN_TYPE_RECORD, .size = 1};

KilnBox solid_bounds(const Solid *solid) {
    return solid->outline.count > 0 ? kiln_polygon_bounds(solid->outline)
                                    : kiln_box_standing(solid->foot, solid->size);
}

KilnBox ladder_box(const Ladder *ladder) {
    return kiln_box_standing(ladder->foot, (KilnVec2){LADDER_WIDTH, ladder->height});
}

const KilnPicture *rig_picture(const KilnEngine *engine, const char *id) {
    const KilnDocument *rig = kiln_engine_find(engine, id);
    return rig->nodes[rig->node_count - 1].picture; // Its parts come first.
}

void level_build_box(KilnBuild *build, KilnBox box, KilnCollider collider) {
    KilnVec2 corners[4];
    kiln_box_corners(box, corners);
    collider.polygon = (KilnPolygon){corners, KILN_COUNT(corners)};
    kiln_build_collider(build, collider);
}

static void build_arena(KilnBuild *build, const Level *level) {
    KilnBox bounds = kiln_box_standing(level->foot, level->size);
    KilnBox in_play = kiln_box_grow(bounds, OUT_MARGIN);
    in_play.max.y += HEADROOM;
    kiln_build_frame(build, (KilnFrame){.bounds = bounds,
                                        .view = bounds,
                                        .focus = bounds,
                                        .kill = in_play,
                                        .follow = level->follow,
                                        .min_players = 2,
                                        .max_players = 8,
                                        .badge = level->badge});
    if (level->walled) {
        KilnBox wall = {{-WALL_DEPTH, in_play.min.y - WALL_DEPTH}, {0, bounds.max.y + HEADROOM}};
        KilnCollider unseen = {.boundary = true};
        level_build_box(build, kiln_box_move(wall, (KilnVec2){bounds.min.x, 0}), unseen);
        level_build_box(build, kiln_box_move(wall, (KilnVec2){bounds.max.x + WALL_DEPTH, 0}),
                        unseen);
    }
}

// Bots are told that a belt all but stands still, as it may run either way.
static void build_solid(KilnBuild *build, const Solid *solid) {
    KilnCollider collider = {.polygon = solid->outline,
                             .one_way = solid->one_way,
                             .conveyor = solid->driven ? 1 : solid->conveyor,
                             .passage = solid->driven ? KILN_WALK : KILN_STILL};
    if (solid->outline.count > 0) {
        kiln_build_collider(build, collider);
    } else {
        level_build_box(build, solid_bounds(solid), collider);
    }
}

static void build_crate(KilnBuild *build, const Crate *crate) {
    const char *rig = crate->barrel ? "kiln.rig.barrel" : "kiln.rig.crate";
    KilnFix width = crate->barrel ? kiln_mul(crate->height, BARREL_GIRTH) : crate->height;
    kiln_build_marker(build, (KilnMarker){.kind = KILN_MARKER_PROP,
                                          .at = crate->foot,
                                          .size = {width, crate->height},
                                          .look = rig_picture(kiln_build_engine(build), rig),
                                          .health = crate->health,
                                          .explosive = crate->barrel,
                                          .reserved = crate->reserved});
}

static void mark(KilnBuild *build, KilnMarkerKind kind, KilnVec2 at) {
    kiln_build_marker(build, (KilnMarker){.kind = kind, .at = at});
}

// Crates are the first markers, so that each has its index in the table.
static void build_markers(KilnBuild *build, const Level *level) {
    for (uint32_t i = 0; i < level->crates.count; i++) {
        build_crate(build, &level->crates.items[i]);
    }
    for (uint32_t i = 0; i < level->spawns.count; i++) {
        mark(build, KILN_MARKER_PLAYER, level->spawns.items[i]);
    }
    for (uint32_t i = 0; i < level->extra_spawns.count; i++) {
        mark(build, KILN_MARKER_EXTRA_PLAYER, level->extra_spawns.items[i]);
    }
    for (uint32_t i = 0; i < level->racks.count; i++) {
        mark(build, KILN_MARKER_SUPPLY, level->racks.items[i].at);
    }
    for (uint32_t i = 0; i < level->hatches.count; i++) {
        mark(build, KILN_MARKER_SUPPLY, level->hatches.items[i]);
    }
}

void level_build(KilnBuild *build, const Level *level) {
    build_arena(build, level);
    for (uint32_t i = 0; i < level->solids.count; i++) {
        build_solid(build, &level->solids.items[i]);
    }
    for (uint32_t i = 0; i < level->ladders.count; i++) {
        kiln_build_zone(build, (KilnZone){.kind = KILN_ZONE_CLIMB,
                                          .box = ladder_box(&level->ladders.items[i])});
    }
    build_markers(build, level);
}

KilnCost level_cost(const Level *level) {
    uint32_t edges = 4 * level_first_solid(level);
    for (uint32_t i = 0; i < level->solids.count; i++) {
        edges += (uint32_t)kiln_max((int32_t)level->solids.items[i].outline.count, 4);
    }
    uint32_t fittings = level->ornaments.count + level->ladders.count + level->crates.count;
    return (KilnCost){.shapes = SKY_SHAPES + 2 * edges + FITTING_SHAPES * fittings,
                      .edges = edges,
                      .props = level->crates.count,
                      .voices = 1};
}

void level_let_in(KilnStep *step, const Level *level, uint32_t crate) {
    kiln_step_emit(step, (KilnEffect){.kind = KILN_EFFECT_RELEASE,
                                      .marker = kiln_step_first_marker(step) + crate,
                                      .at = level->crates.items[crate].foot});
}

void level_ring_out(KilnStep *step) {
    for (const KilnBody *body = step->bodies; body < step->bodies + step->body_count; body++) {
        if (!kiln_box_contains(step->scene->frame.kill, body->at)) {
            kiln_step_emit(step,
                           (KilnEffect){.kind = KILN_EFFECT_OUT, .body = body->id, .at = body->at});
        }
    }
}
