#include "studio/tags.h"

#include "document/engine.h"

enum {
    WALL_HEIGHT = KILN_MILLI(2000), // Anything lower can be stepped or hopped on to.
    PILLAR_WIDTH = KILN_MILLI(1500),
    SLAB_HEIGHT = KILN_MILLI(1000),
    TALLEST_STEP = KILN_MILLI(500),
    TOUCH = KILN_MILLI(50),
};

// What the scene has of one node.
typedef struct Parts {
    const KilnCollider *collider; // Its first.
    uint32_t zones;               // A mask of KILN_KIND(KilnZoneKind).
    bool moving, prop, explosive, supply;
} Parts;

static Parts parts_of(const KilnScene *scene, const KilnNode *node) {
    Parts parts = {0};
    for (uint32_t i = scene->collider_count; i-- > 0;) {
        const KilnCollider *collider = &scene->colliders[i];
        if (collider->node == node) {
            KilnVec2 swept = kiln_box_size(collider->range);
            KilnVec2 size = kiln_box_size(kiln_polygon_bounds(collider->polygon));
            parts.collider = collider;
            parts.moving |= swept.x > size.x || swept.y > size.y;
        }
    }
    for (uint32_t i = 0; i < scene->zone_count; i++) {
        parts.zones |= scene->zones[i].node == node ? KILN_KIND(scene->zones[i].kind) : 0;
    }
    for (uint32_t i = 0; i < scene->marker_count; i++) {
        const KilnMarker *marker = &scene->markers[i];
        if (marker->node == node) {
            parts.prop |= marker->kind == KILN_MARKER_PROP;
            parts.supply |= marker->kind == KILN_MARKER_SUPPLY;
            parts.explosive |= marker->explosive;
        }
    }
    return parts;
}

typedef struct Guess {
    const char *kind;
    int32_t tier;
    const char *use; // Or NULL.
} Guess;

// Judged by its top: the edges that run to the left, as its points run anticlockwise.
static const char *incline_of(KilnPolygon polygon, KilnFix width) {
    int64_t sloping = 0;
    uint32_t steps = 0;
    for (uint32_t i = 0; i < polygon.count; i++) {
        KilnVec2 from = polygon.points[i];
        KilnVec2 to = polygon.points[(i + 1) % polygon.count];
        KilnVec2 next = polygon.points[(i + 2) % polygon.count];
        KilnVec2 edge = kiln_vec2_sub(to, from);
        sloping += edge.x < 0 && kiln_abs(edge.y) > -edge.x / 6 ? -edge.x : 0;
        steps +=
            edge.x < 0 && edge.y == 0 && next.x == to.x && kiln_abs(next.y - to.y) <= TALLEST_STEP;
    }
    return sloping > width / 2 ? "slope" : steps >= 2 ? "stairs" : NULL;
}

static KilnFix lowest_spawn(const KilnScene *scene) {
    KilnFix lowest = scene->frame.bounds.max.y;
    for (uint32_t i = 0; i < scene->marker_count; i++) {
        const KilnMarker *marker = &scene->markers[i];
        lowest = marker->kind == KILN_MARKER_PLAYER ? kiln_min(lowest, marker->at.y) : lowest;
    }
    return lowest;
}

static Guess guess_solid(const KilnScene *scene, const KilnCollider *collider) {
    KilnBox box = kiln_polygon_bounds(collider->polygon);
    KilnVec2 size = kiln_box_size(box);
    const char *incline = incline_of(collider->polygon, size.x);
    if (incline) {
        return (Guess){incline, 3, "stand"};
    }
    if (collider->one_way) {
        return (Guess){"platform", 3, "stand"};
    }
    KilnFix lowest = lowest_spawn(scene);
    bool underfoot = box.max.y <= lowest + TOUCH;
    if (!underfoot && size.y >= WALL_HEIGHT && size.y > size.x) {
        return (Guess){size.x < PILLAR_WIDTH ? "pillar" : "wall", 3, "slam"};
    }
    if (box.max.y >= scene->frame.bounds.max.y && box.min.y > scene->frame.bounds.min.y) {
        return (Guess){"ceiling", 3, "slam"};
    }
    bool aloft = box.min.y > lowest + TOUCH && size.y <= SLAB_HEIGHT;
    return (Guess){aloft ? "platform" : "floor", 3, "stand"};
}

// What an element does says more than its shape, and the first of these that applies says most.
static Guess guess(const KilnScene *scene, Parts parts) {
    static const struct {
        uint32_t zones;
        Guess guess;
    } by_zone[] = {
        {KILN_KIND(KILN_ZONE_LIQUID), {"liquid", 1, "throw-into"}},
        {KILN_KIND(KILN_ZONE_DANGER), {"danger", 1, "throw-into"}},
        {KILN_KIND(KILN_ZONE_LAUNCH) | KILN_KIND(KILN_ZONE_BOUNCE), {"bouncy", 2, "launch"}},
        {KILN_KIND(KILN_ZONE_PORTAL), {"opening", 2, "pass"}},
        {KILN_KIND(KILN_ZONE_CLIMB), {"climbable", 3, "climb"}},
        {KILN_KIND(KILN_ZONE_GRAVITY) | KILN_KIND(KILN_ZONE_PUSH) | KILN_KIND(KILN_ZONE_SWIRL) |
             KILN_KIND(KILN_ZONE_PULL),
         {"field", 2, "launch"}},
        {KILN_KIND(KILN_ZONE_STAND) | KILN_KIND(KILN_ZONE_STRIKE) | KILN_KIND(KILN_ZONE_SENSOR),
         {"control", 3, NULL}},
    };
    for (size_t i = 0; i < KILN_COUNT(by_zone); i++) {
        if (parts.zones & by_zone[i].zones) {
            return by_zone[i].guess;
        }
    }
    if (parts.supply) {
        return (Guess){"supply", 3, NULL};
    }
    if (parts.prop) {
        return parts.explosive ? (Guess){"explosive", 1, "blast"}
                               : (Guess){"breakable", 2, "smash"};
    }
    if (!parts.collider || parts.collider->boundary) {
        return (Guess){"other", 3, NULL};
    }
    if (parts.collider->passage == KILN_WAIT) {
        return (Guess){"opening", 2, "pass"};
    }
    return parts.moving ? (Guess){"moving", 2, "ride"} : guess_solid(scene, parts.collider);
}

static const KilnTag *given_tag(const KilnScene *scene, const KilnNode *node) {
    for (uint32_t i = 0; i < scene->tag_count; i++) {
        if (scene->tags[i].node == node) {
            return &scene->tags[i];
        }
    }
    return NULL;
}

json_t *tags_json(const KilnScene *scene) {
    json_t *tags = json_array();
    for (uint32_t i = 0; i < scene->document->node_count; i++) {
        const KilnNode *node = &scene->document->nodes[i];
        Parts parts = node->block->build ? parts_of(scene, node) : (Parts){0};
        if (!kiln_block_is(node->block, "element") && !parts.collider && !parts.zones &&
            !parts.prop && !parts.supply) {
            continue;
        }
        const KilnTag *given = given_tag(scene, node);
        Guess guessed = guess(scene, parts);
        bool harmful = (parts.zones & KILN_KIND(KILN_ZONE_DANGER)) || parts.explosive;
        KilnTag tag = given ? *given : (KilnTag){node,    guessed.kind, guessed.tier,
                                                 harmful, &guessed.use, guessed.use != NULL};
        json_t *uses = json_array();
        for (uint32_t use = 0; use < tag.use_count; use++) {
            json_array_append_new(uses, json_string(tag.uses[use]));
        }
        json_array_append_new(tags, json_pack("{ss ss si sb so sb}", "id", node->id, "kind",
                                              tag.kind, "tier", tag.tier, "hazard", tag.hazard,
                                              "uses", uses, "guessed", !given));
    }
    return tags;
}
