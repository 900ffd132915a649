// Writes a level's blocks, asks the game to survey them, and finishes the document.
#include "import/arena.h"

#include "base/text.h"
#include "document/unit.h"
#include "import/draft.h"
#include "import/report.h"

#include <ctype.h>
#include <string.h>

enum {
    MOST_CRATES = 32,
    MOST_LADDERS = 120,
    MOST_LIFTS = 24,
    HEADROOM = KILN_MILLI(5000), // Above the highest foothold: a jump and a fighter.
    SIDE_ROOM = KILN_MILLI(1000),
    SCREEN_WIDTH = KILN_MILLI(30000),
    SCREEN_HEIGHT = KILN_MILLI(16000),
    LIFT_SPEED = KILN_MILLI(2500),
};

typedef struct Builder {
    Level *level;
    const ArenaOptions *options;
    KilnArena *arena;
    json_t *blocks;
} Builder;

static json_t *length(const Builder *builder, KilnFix value) {
    return json_string(kiln_unit_print(builder->arena, KILN_UNIT_LENGTH, value));
}

static json_t *pair(const Builder *builder, KilnVec2 value) {
    return json_pack("[oo]", length(builder, value.x), length(builder, value.y));
}

static json_t *pairs(const Builder *builder, const KilnVec2 *values, size_t count) {
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++) {
        json_array_append_new(list, pair(builder, values[i]));
    }
    return list;
}

static KilnVec2 foot_of(KilnBox box) {
    return (KilnVec2){kiln_box_centre(box).x, box.min.y};
}

static KilnBox box_of(LevelBox box) {
    return (KilnBox){level_vec2(box.min), level_vec2(box.max)};
}

static void add_block(const Builder *builder, const char *block, const char *stem, size_t index,
                      json_t *params) {
    const char *id = kiln_arena_print(builder->arena, "%s-%zu", stem, index + 1);
    json_array_append_new(builder->blocks,
                          json_pack("{ss ss so}", "b", block, "id", id, "p", params));
}

static void choose(const Builder *builder, const char *about, const char *choice, const char *why) {
    json_array_append_new(builder->level->choices, report_choice_row(about, choice, why));
}

static size_t at_most(const Builder *builder, size_t count, size_t most, const char *things) {
    if (count > most) {
        const char *why =
            kiln_arena_print(builder->arena, "an imported map keeps at most %zu %s", most, things);
        json_array_append_new(builder->level->skipped,
                              json_pack("{ss sI ss}", "layer", things, "count",
                                        (json_int_t)(count - most), "why", why));
    }
    return count > most ? most : count;
}

static bool is_upright_box(KilnPolygon polygon, KilnBox bounds) {
    KilnVec2 size = kiln_box_size(bounds);
    return polygon.count == 4 && kiln_polygon_area(polygon) == 2 * (int64_t)size.x * size.y &&
           kiln_min(size.x, size.y) >= KILN_MILLI(11);
}

static KilnBox add_solid(const Builder *builder, size_t index) {
    const LevelSolid *solid = &builder->level->solids[index];
    KilnVec2 points[LEVEL_MAX_POINTS];
    for (size_t i = 0; i < solid->count; i++) {
        points[i] = level_vec2(solid->points[i]);
    }
    KilnPolygon polygon = {points, (uint32_t)solid->count};
    KilnBox bounds = kiln_polygon_bounds(polygon);
    KilnVec2 size = kiln_box_size(bounds);
    bool box = is_upright_box(polygon, bounds);
    if (box && solid->one_way && kiln_to_millimetres(size.y) == LEVEL_LEDGE_THICKNESS) {
        KilnVec2 top = {foot_of(bounds).x, bounds.max.y};
        add_block(builder, "map.solid", "ledge", index,
                  json_pack("{ss so so}", "kind", "ledge", "top", pair(builder, top), "width",
                            length(builder, size.x)));
        return bounds;
    }
    json_t *params = box ? json_pack("{so so}", "at", pair(builder, foot_of(bounds)), "size",
                                     pair(builder, size))
                         : json_pack("{ss so}", "kind", "polygon", "points",
                                     pairs(builder, points, solid->count));
    if (solid->one_way) {
        json_object_set_new(params, "oneWay", json_true());
    }
    add_block(builder, "map.solid", "solid", index, params);
    return bounds;
}

static void add_lift(const Builder *builder, size_t index) {
    const LevelLift *lift = &builder->level->lifts[index];
    KilnVec2 stops[] = {level_vec2(lift->stops[0]), level_vec2(lift->stops[1])};
    int32_t travel = kiln_vec2_length(kiln_vec2_sub(stops[1], stops[0])) / LIFT_SPEED + 1;
    KilnFix width = kiln_clamp(KILN_MILLI(lift->width), KILN_ONE / 2, 50 * KILN_ONE);
    add_block(builder, "map.traverse", "lift", index,
              json_pack("{ss so so ss}", "kind", "lift", "width", length(builder, width), "stops",
                        pairs(builder, stops, 2), "period",
                        kiln_arena_print(builder->arena, "%ds", kiln_min(2 * (travel + 1), 600))));
}

// Gives the bounds of the solids.
static KilnBox add_geometry(const Builder *builder) {
    const Level *level = builder->level;
    KilnBox bounds = {0};
    for (size_t i = 0; i < level->solid_count; i++) {
        KilnBox solid = add_solid(builder, i);
        bounds = i > 0 ? kiln_box_union(bounds, solid) : solid;
    }
    size_t ladders = at_most(builder, level->ladder_count, MOST_LADDERS, "ladders");
    for (size_t i = 0; i < ladders; i++) {
        KilnBox box = box_of(level->ladders[i]);
        KilnFix height = kiln_clamp(kiln_box_size(box).y, KILN_ONE / 2, 200 * KILN_ONE);
        add_block(builder, "map.traverse", "ladder", i,
                  json_pack("{ss so so}", "kind", "ladder", "at", pair(builder, foot_of(box)),
                            "height", length(builder, height)));
    }
    size_t lifts = at_most(builder, level->lift_count, MOST_LIFTS, "lifts");
    for (size_t i = 0; i < lifts; i++) {
        add_lift(builder, i);
    }
    size_t crates = at_most(builder, level->crate_count, MOST_CRATES, "crates");
    for (size_t i = 0; i < crates; i++) {
        KilnBox box = box_of(level->crates[i]);
        KilnFix height = kiln_clamp(kiln_box_size(box).y, KILN_MILLI(400), 2 * KILN_ONE);
        add_block(builder, "map.prop", "crate", i,
                  json_pack("{so so}", "at", pair(builder, foot_of(box)), "height",
                            length(builder, height)));
    }
    return bounds;
}

// Puts a block in the place of the document's first, second or third.
static void set_block(const Builder *builder, size_t index, const char *block, const char *id,
                      json_t *params) {
    json_array_set_new(builder->blocks, index,
                       json_pack("{ss ss so}", "b", block, "id", id, "p", params));
}

static bool set_frame(const Builder *builder, KilnBox box) {
    KilnVec2 size = kiln_box_size(box);
    size = (KilnVec2){kiln_max(size.x, 4 * KILN_ONE), kiln_max(size.y, 4 * KILN_ONE)};
    bool follow = size.x > SCREEN_WIDTH || size.y > SCREEN_HEIGHT;
    set_block(builder, 0, "map.frame", "frame",
              json_pack("{so so ss}", "at", pair(builder, foot_of(box)), "size",
                        pair(builder, size), "camera", follow ? "follow" : "fit"));
    return follow;
}

static void set_spawns(const Builder *builder, const Placement *placement) {
    size_t usual =
        placement->spawn_count < ARENA_SPAWNS / 2 ? placement->spawn_count : ARENA_SPAWNS / 2;
    json_t *racks = json_array();
    for (size_t i = 0; i < placement->rack_count; i++) {
        json_array_append_new(racks, json_pack("{so}", "at", pair(builder, placement->racks[i])));
    }
    set_block(builder, 1, "map.spawns", "spawns",
              json_pack("{so so so}", "points", pairs(builder, placement->spawns, usual), "extra",
                        pairs(builder, placement->spawns + usual, placement->spawn_count - usual),
                        "racks", racks));
}

static void set_theme(const Builder *builder) {
    static const char *const hints[][2] = {
        {"builtin:theme/glacier", "ice snow winter frozen frost glacier arctic night"},
        {"builtin:theme/foundry", "factory foundry city industrial lava metal dungeon castle lab"},
    };
    const char *theme = builder->options->theme;
    const char *why = "it was asked for";
    char *words =
        kiln_arena_copy(builder->arena, builder->options->name, strlen(builder->options->name));
    for (char *next = words; *next; next++) {
        *next = (char)(isalpha((unsigned char)*next) ? tolower((unsigned char)*next) : ' ');
    }
    for (char *word = strtok_r(words, " ", &words); word && !theme;
         word = strtok_r(NULL, " ", &words)) {
        for (size_t i = 0; i < KILN_COUNT(hints); i++) {
            theme = kiln_words_contain(hints[i][1], word) ? hints[i][0] : theme;
        }
        why = kiln_arena_print(builder->arena, "the map's name has \"%s\" in it", word);
    }
    choose(builder, "theme", theme ? theme : "builtin:theme/meadow",
           theme ? why : "the map's name suggests no other");
    set_block(builder, 2, "map.art", "art",
              json_pack("{ss}", "theme", theme ? theme : "builtin:theme/meadow"));
}

static bool survey(const Builder *builder, json_t *document, Placement *placement,
                   Diagnostics *diagnostics) {
    const ArenaOptions *options = builder->options;
    KilnBytes pack = draft_compile(options->engine, document, options->file, diagnostics);
    KilnStage *stage = NULL;
    KilnError error;
    if (!pack.data) {
        return false;
    }
    if (options->game->stage_open(&(KilnStageDesc){pack, options->id, KILN_USUAL_VARIANT}, &stage,
                                  &error) != KILN_OK) {
        const char *message = kiln_arena_print(builder->arena, "%s", error.message);
        return diagnostics_add(
            diagnostics,
            (Diagnostic){.code = "bad-pack", .file = options->file, .message = message});
    }
    bool placed =
        arena_place_spawns(placement, builder->level, options->game->survey(stage), builder->arena);
    options->game->stage_close(stage);
    return placed ||
           diagnostics_add(
               diagnostics,
               (Diagnostic){.code = "no-footing",
                            .file = options->file,
                            .message = "there is no room for two players who can reach each other",
                            .hint = "Try a larger --tile, or name other layers with --solid."});
}

json_t *arena_from_level(Level *level, const ArenaOptions *options, Diagnostics *diagnostics) {
    Builder builder = {level, options, diagnostics->arena, json_pack("[nnn]")};
    json_t *document = draft_document("map", options->id, options->name, builder.blocks);
    KilnBox bounds = add_geometry(&builder);

    // The survey spends its effort near the spawns, so the stand-ins go where the player starts.
    KilnVec2 start =
        level->start_count > 0 ? level_vec2(level->starts[0]) : kiln_box_centre(bounds);
    start = kiln_box_contains(bounds, start) ? start : kiln_box_centre(bounds);
    set_frame(&builder, bounds);
    set_spawns(&builder, &(Placement){.spawns = {start, start}, .spawn_count = 2});
    set_theme(&builder);

    Placement placement = {0};
    if (!survey(&builder, document, &placement, diagnostics)) {
        json_decref(document);
        return NULL;
    }
    set_spawns(&builder, &placement);
    choose(&builder, "spawns",
           kiln_arena_print(builder.arena, "%zu points and %zu weapon racks", placement.spawn_count,
                            placement.rack_count),
           placement.why);

    bounds.max.y = kiln_max(bounds.max.y, placement.region.max.y + HEADROOM);
    bounds.min.x = kiln_min(bounds.min.x, placement.region.min.x - SIDE_ROOM);
    bounds.max.x = kiln_max(bounds.max.x, placement.region.max.x + SIDE_ROOM);
    bool follow = set_frame(&builder, bounds);
    KilnVec2 size = kiln_box_size(bounds);
    choose(&builder, "camera", follow ? "follow" : "fit",
           kiln_arena_print(builder.arena, "the arena is %dm by %dm, which %s one screen",
                            (size.x + KILN_ONE / 2) / KILN_ONE, (size.y + KILN_ONE / 2) / KILN_ONE,
                            follow ? "is more than" : "fits"));
    return document;
}
