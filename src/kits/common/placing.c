#include "kits/common/placing.h"

#include "kits/film/point.h"

enum { SCREEN_METRES = 10 };

extern const KilnBlock kiln_rig, kiln_shape_lib;

void kiln_placing_check(KilnCheck *check, const Anchor *anchor) {
    const KilnKind *kind = check->node->document->kind;
    if (*anchor != ANCHOR_NONE && kind->worn) {
        kiln_check_report(
            check, (KilnProblem){
                       KILN_PLACE(*anchor), "no-effect", "a rig in a cosmetic cannot be anchored",
                       "Remove the anchor, and put the rig on its wearer with a cos.art block."});
    } else if (*anchor != ANCHOR_NONE && !kiln_kind_runs(kind)) {
        kiln_check_report(check,
                          (KilnProblem){KILN_PLACE(*anchor), "no-effect",
                                        "a rig in a shared document cannot be anchored",
                                        "Remove the anchor, and place the rig from the map."});
    }
}

// One that is fixed on the screen stays where it is when its group is placed.
void kiln_placing_move(Anchor anchor, KilnVec2 *at, KilnVec2 offset, bool mirrored) {
    if (anchor != ANCHOR_NONE) {
        at->x = mirrored ? -at->x : at->x;
        *at = kiln_vec2_add(*at, anchor == ANCHOR_WORLD ? offset : (KilnVec2){0});
    }
}

// In a film, what is on a body heads the way that the body faces.
static KilnFix heading_of(const KilnCanvas *canvas, KilnMotion carrier) {
    for (KilnRole role = 0; canvas->instant && role < (KilnRole)KILN_ROLE_COUNT; role++) {
        if (kiln_point_is_on(canvas->node->carrier, role)) {
            return (KilnFix)canvas->instant->actors[role].facing;
        }
    }
    return carrier.moved.offset.x;
}

bool kiln_placing_locate(const KilnCanvas *canvas, Placing placing, KilnTransform *place) {
    if (placing.anchor == ANCHOR_NONE || canvas->layer != placing.layer ||
        canvas->tier < placing.tier) {
        return false;
    }
    KilnMotion carrier = kiln_world_motion(canvas->world, canvas->node);
    KilnFix heading = heading_of(canvas, carrier);
    bool flipped = placing.flip && heading != 0 && (heading < 0) != placing.mirror;
    KilnTransform origin =
        kiln_canvas_place(canvas, (KilnVec2){flipped ? -placing.at.x : placing.at.x, placing.at.y});
    origin = placing.anchor == ANCHOR_CAMERA ? kiln_place_on_screen(canvas, origin) : origin;
    float angle = kiln_canvas_value(canvas, &placing.angle);
    KilnTransform own =
        kiln_transform((KilnPoint){0, 0}, flipped ? -angle : angle,
                       kiln_canvas_value(canvas, &placing.scale), placing.mirror != flipped);
    *place = kiln_transform_compose(origin, own);
    return !carrier.absent;
}

bool kiln_placing_is_none(const KilnNode *node) {
    bool has_anchor = node->block == &kiln_rig || node->block == &kiln_shape_lib;
    return has_anchor && *(const Anchor *)node->params == ANCHOR_NONE;
}

KilnTransform kiln_place_on_screen(const KilnCanvas *canvas, KilnTransform place) {
    if (canvas->instant) {
        return kiln_transform_compose(canvas->instant->glass, place);
    }
    const KilnView *view = canvas->view;
    return kiln_transform_compose(
        kiln_transform(view->centre, 0, view->size.y / view->scale / SCREEN_METRES, false), place);
}
