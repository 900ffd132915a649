// Draws the two bodies: the game's own figures, within the costumes that blocks give them.
#include "runtime/film/screening.h"

#include <math.h>

enum { SHADOW = 0x16122b };

// A body, within the costumes of the nodes before `end`.
typedef struct Dressing {
    KilnSubject subject; // First, as a costume is given only this.
    const KilnScreening *screening;
    const KilnCanvas *canvas;
    const KilnActor *actor;
    bool pieces;
    uint32_t end;
} Dressing;

void kiln_canvas_actor(const KilnCanvas *canvas, const KilnActor *actor) {
    KilnActor shown = *actor;
    shown.instant = canvas->instant;
    shown.no_flashes = canvas->view && canvas->view->no_flashes;
    shown.flash = shown.no_flashes ? 0 : shown.flash;
    shown.weapon = actor->bones & KILN_KIND(KILN_JOINT_FRONT_HAND) ? actor->weapon : NULL;
    if (canvas->crew && !actor->hidden) {
        canvas->crew->draw_actor(canvas->crew->context, &shown, canvas->list);
    }
}

bool kiln_canvas_weapon(const KilnCanvas *canvas, KilnRole owner, const KilnNode *weapon,
                        KilnTransform place) {
    if (!canvas->crew || !canvas->crew->draw_weapon) {
        return false;
    }
    KilnActor actor = canvas->instant->actors[owner];
    actor.weapon = weapon;
    actor.instant = canvas->instant;
    actor.no_flashes = canvas->view && canvas->view->no_flashes;
    kiln_draw_begin(canvas->list, kiln_group(place));
    canvas->crew->draw_weapon(canvas->crew->context, &actor, canvas->list);
    kiln_draw_end(canvas->list);
    return true;
}

static void draw_cap(const KilnCanvas *canvas, const KilnCut *cut, const KilnActor *actor) {
    const KilnInstant *now = canvas->instant;
    bool sealed = cut->sealed && kiln_instant_within(now, cut->moment, cut->opens);
    KilnColor color = sealed ? cut->cap : now->film->blood;
    KilnPoint at = actor->joints[kiln_joint_parent(cut->joint)];
    float radius = kiln_float(now->film->body->limb);
    if (!actor->hidden) {
        kiln_draw_circle(canvas->list, at, radius * 1.1F, kiln_flat(color));
        kiln_draw_circle(canvas->list, at, radius * 0.45F,
                         kiln_flat(kiln_color_shade(color, 0.7F)));
    }
}

// Wherever a body, or a piece of one, has lost the next bone.
static void draw_stumps(const KilnCanvas *canvas, const KilnActor *actor) {
    const KilnFilm *film = canvas->instant->film;
    for (const KilnCut *cut = film->cuts; cut < film->cuts + film->cut_count; cut++) {
        if (actor->bones & KILN_KIND(kiln_joint_parent(cut->joint)) &&
            !(actor->bones & KILN_KIND(cut->joint))) {
            draw_cap(canvas, cut, actor);
        }
    }
}

static void draw_pieces(const KilnCanvas *canvas) {
    const KilnInstant *now = canvas->instant;
    for (const KilnCut *cut = now->film->cuts; cut < now->film->cuts + now->film->cut_count;
         cut++) {
        if (!kiln_instant_reached(now, cut->moment)) {
            continue;
        }
        KilnActor piece = kiln_instant_piece(now, cut);
        KilnGroup tinted = kiln_group(kiln_translation((KilnPoint){0, 0}));
        tinted.tone = kiln_tone_wash(cut->tint, (float)cut->tint.a / UINT8_MAX);
        kiln_draw_begin(canvas->list, tinted);
        kiln_canvas_actor(canvas, &piece);
        kiln_draw_end(canvas->list);
        draw_stumps(canvas, &piece);
        draw_cap(canvas, cut, &piece);
    }
}

static void draw_dressed(const KilnSubject *subject, KilnDrawList *list) {
    Dressing dressing = *(const Dressing *)subject;
    KilnCanvas canvas = *dressing.canvas;
    canvas.list = list;
    while (dressing.end > 0) {
        const KilnNode *node = &canvas.scene->document->nodes[--dressing.end];
        if (node->block->film && node->block->film->costume) {
            kiln_canvas_turn(&canvas, dressing.screening->scenery, node);
            node->block->film->costume(&canvas, node->params,
                                       kiln_world_node_state(canvas.world, node),
                                       dressing.actor->role, &dressing.subject);
            return;
        }
    }
    kiln_canvas_actor(&canvas, dressing.actor);
    if (dressing.pieces) {
        draw_stumps(&canvas, dressing.actor);
        draw_pieces(&canvas);
    }
}

static KilnRect bounds_of(const KilnInstant *now, const KilnActor *actor) {
    KilnVec2 hip = kiln_vec2(actor->joints[KILN_JOINT_HIP]);
    KilnBox box = {hip, hip};
    for (int joint = 0; joint < KILN_JOINT_COUNT; joint++) {
        KilnVec2 at = actor->bones & KILN_KIND(joint) ? kiln_vec2(actor->joints[joint]) : hip;
        box = kiln_box_union(box, (KilnBox){at, at});
    }
    return kiln_rect(kiln_box_grow(box, now->film->body->head));
}

static void draw_body(const KilnScreening *screening, KilnCanvas *canvas, const KilnActor *actor,
                      bool whole) {
    Dressing dressing = {{draw_dressed, bounds_of(canvas->instant, actor), .backed = !whole},
                         screening,
                         canvas,
                         actor,
                         whole && actor->role == KILN_VICTIM,
                         canvas->scene->document->node_count};
    canvas->layer = KILN_LAYER_FIGHTERS;
    draw_dressed(&dressing.subject, canvas->list);
}

static void draw_shadow(const KilnCanvas *canvas, const KilnActor *actor) {
    KilnRect bounds = bounds_of(canvas->instant, actor);
    float nearness = kiln_clampf(1 - bounds.min.y / 3, 0, 1);
    KilnPoint radii = {(bounds.max.x - bounds.min.x) * (0.25F + 0.3F * nearness), 0.09F};
    if (!actor->hidden) {
        kiln_draw_ellipse(
            canvas->list,
            (KilnEllipse){{(bounds.min.x + bounds.max.x) / 2, -0.04F}, radii, 0, 0.5F},
            kiln_flat(kiln_color_fade(kiln_rgb(SHADOW), 0.42F * nearness)));
    }
}

void kiln_cast_draw_role(const KilnScreening *screening, KilnCanvas *canvas, KilnRole role) {
    draw_shadow(canvas, &canvas->instant->actors[role]);
    draw_body(screening, canvas, &canvas->instant->actors[role], true);
}

void kiln_cast_draw(const KilnScreening *screening, KilnCanvas *canvas) {
    const KilnInstant *now = canvas->instant;
    KilnActor behind = now->actors[kiln_other_role(now->front)];
    draw_shadow(canvas, &behind);
    draw_shadow(canvas, &now->actors[now->front]);
    draw_body(screening, canvas, &behind, true);
    draw_body(screening, canvas, &now->actors[now->front], true);
    if (now->head_over) {
        behind.bones &= KILN_KIND(KILN_JOINT_HEAD);
        draw_body(screening, canvas, &behind, false);
    }
}
