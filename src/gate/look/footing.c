// Checks where bodies are: not inside solids, and standing on something that can be seen.
#include "gate/look/checks.h"

#include <stdlib.h>

#define LEAST_COVER 0.02F // Of a close look at the feet: a line 4 cm thick.

enum {
    LONGEST_BURIED = KILN_TICK_RATE,
    LONGEST_FLOATING = STUDY_GAP,
    LEAST_EDGE = 24, // The step in a byte that shows as an edge.
};

static bool collider_holds(const Watch *watch, const KilnCollider *collider, KilnVec2 point) {
    if (collider->passage != KILN_STILL) {
        const KilnMotion *motion = &watch->seen.movers[collider->mover];
        if (motion->absent) {
            return false;
        }
        point = kiln_collider_point(collider, (KilnStop){.angle = -motion->now.angle},
                                    kiln_vec2_sub(point, motion->now.offset));
    }
    return !collider->one_way && !collider->boundary &&
           kiln_polygon_contains(collider->polygon, point);
}

static const KilnCollider *solid_at(const Watch *watch, KilnVec2 point) {
    const KilnScene *scene = watch->desc.scene;
    for (uint32_t i = 0; i < scene->mover_count; i++) {
        if (collider_holds(watch, &scene->colliders[scene->movers[i]], point)) {
            return &scene->colliders[scene->movers[i]];
        }
    }
    return kiln_scene_solid_at(scene, point);
}

void check_props(Watch *watch) {
    const KilnScene *scene = watch->desc.scene;
    for (const KilnMarker *marker = scene->markers; marker < scene->markers + scene->marker_count;
         marker++) {
        KilnBox box = kiln_box_standing(marker->at, marker->size);
        const KilnCollider *solid = marker->kind == KILN_MARKER_PROP && !marker->reserved
                                        ? solid_at(watch, kiln_box_centre(box))
                                        : NULL;
        if (solid) {
            LookFault fault = watch_fault(watch, "inside-solid", marker->node, kiln_rect(box));
            fault.message =
                kiln_arena_print(watch->desc.arena, "a prop starts inside \"%s\"", solid->node->id);
            fault.hint = "Move the prop onto the top of that solid, or clear of it.";
            watch_add(watch, fault);
        }
    }
}

// Only the game can have let a player into a solid that never moves.
static void report_buried(Watch *watch, const KilnBody *body, const KilnCollider *solid) {
    bool still = solid->passage == KILN_STILL;
    LookFault fault = watch_fault(watch, still ? "sunk" : "inside-solid", solid->node,
                                  kiln_rect(kiln_body_box(body)));
    fault.warning = still;
    fault.message = kiln_arena_print(
        watch->desc.arena, "player %u is inside this solid for a second or more", body->id + 1);
    fault.hint = still ? "The game let it in. Thicker solids and wider gaps make that less likely."
                       : "Leave room for a player wherever it moves or comes back, or keep players "
                         "from standing there.";
    watch_add(watch, fault);
}

// Whether the colour changes anywhere down the middle of the image.
static bool has_edge(const Image *image) {
    for (int y = 2; y < image->height; y++) {
        const uint8_t *above = image_at(image, image->width / 2, y - 2);
        const uint8_t *below = image_at(image, image->width / 2, y);
        for (int channel = 0; channel < IMAGE_PIXEL_SIZE; channel++) {
            if (abs(above[channel] - below[channel]) >= LEAST_EDGE) {
                return true;
            }
        }
    }
    return false;
}

// The ground's own block may draw it, or any other art that is not in the distance.
static bool ground_shows(Watch *watch, const KilnBody *body, const KilnCollider *ground) {
    KilnPoint feet = kiln_point(body->at);
    float half = kiln_float(body->size.x);
    KilnRect area = {kiln_point_offset(feet, -half, -half), kiln_point_offset(feet, half, half)};
    Pick own = {.map = true, .block = ground->node->index + 1};
    lens_draw(&watch->lens, &watch->frame, own, area, &watch->patch);
    if (image_cover(&watch->patch) >= LEAST_COVER) {
        return true;
    }
    Pick near = {.map = true, .from_layer = KILN_LAYER_UNDER};
    lens_draw(&watch->lens, &watch->frame, near, area, &watch->patch);
    return has_edge(&watch->patch);
}

void check_footing(Watch *watch, const KilnBody *body) {
    PlayerWatch *player = &watch->players[body->id];
    const KilnCollider *solid = solid_at(watch, kiln_box_centre(kiln_body_box(body)));
    if (spell_follow(&player->buried, solid, watch->tick) >= LONGEST_BURIED && solid) {
        report_buried(watch, body, solid);
    }

    // Scenery that is out of view is not drawn, so nothing can be said of it.
    KilnRect view = frame_world(&watch->frame);
    KilnPoint feet = kiln_point(body->at);
    bool in_view =
        feet.x > view.min.x && feet.x < view.max.x && feet.y > view.min.y && feet.y < view.max.y;
    const KilnCollider *ground =
        body->ground && in_view ? &watch->desc.scene->colliders[body->ground - 1] : NULL;
    bool floats = ground && !ground_shows(watch, body, ground);
    if (spell_follow(&player->floating, floats, watch->tick) >= LONGEST_FLOATING && floats) {
        LookFault fault = watch_fault(watch, "floating", ground->node, body_patch(body));
        fault.message = kiln_arena_print(
            watch->desc.arena, "player %u stands on nothing that can be seen", body->id + 1);
        fault.hint = ground->boundary
                         ? "That is the arena's unseen edge. Lay a solid floor along it."
                         : "Make this block's art cover all of its top, or let it be drawn in a "
                           "material.";
        watch_add(watch, fault);
    }
}
