// The camera's sudden moves: a crash zoom, a snap pan and a smash cut.
#include "kits/film/cam/cam.h"
#include "kits/film/fx/glass.h"

#define SETTLE_TICKS 10.0F
#define FLASH_TICKS 5.0F

enum { SNAP_SHAPES = 40 };

#define SNAP_KINDS(V) \
    V(SNAP_ZOOM, "zoom", "A crash zoom: it rushes in, or out.") \
    V(SNAP_PAN, "pan", "A snap pan: it rushes across in a blur, and shows as much as before.") \
    V(SNAP_CUT, "cut", "A smash cut: it is there at once.")
KILN_ENUM(SnapKind, SNAP_KINDS);

enum { RUSHING = KILN_KIND(SNAP_ZOOM) | KILN_KIND(SNAP_PAN) };

#define SNAP_PARAMS(F, R) \
    F(R, 1, SnapKind, kind, "How it gets there.", .def = "zoom") \
    WINDOW_ROWS(F, R, 2) \
    F(R, 4, KilnRef, on, "What it snaps to, and then follows.", AN_ELEMENT) \
    F(R, 5, KilnVec2, offset, "The middle of the picture, from that.", NEAR_SET, .def = "0m 0m") \
    F(R, 6, KilnFix, width, "How much it then shows.", CAM_WIDTH, .def = "2.4m", \
      .only = KILN_KIND(SNAP_ZOOM) | KILN_KIND(SNAP_CUT)) \
    F(R, 7, KilnTicks, over, "How long the rush takes, on the screen.", .min = "2t", \
      .max = "0.5s", .def = "5t", .only = RUSHING) \
    F(R, 8, KilnFix, overshoot, "How far it goes past before it settles, as a share of the way.", \
      .max = "50%", .def = "12%", .only = RUSHING) \
    F(R, 9, KilnOptionalInk, flash, "Fills its first frame, and is gone in five.") \
    F(R, 10, KilnTicks, exit, "The time that it takes to go back after `until`, on the screen.", \
      .max = "3s", .def = "0s") \
    WHEN_ROW(F, R, 11)
KILN_RECORD(SnapParams, SNAP_PARAMS);

static void snap_plan(KilnPlanning *planning, const void *params) {
    const SnapParams *snap = params;
    if (snap->until.screen == planning->film->length) {
        kiln_check_needs(planning->check, KILN_PLACE(snap->exit), AN_EARLIER_UNTIL);
    }
}

static float way_gone(const SnapParams *snap, float age) {
    if (snap->kind == SNAP_CUT) {
        return 1;
    }
    float over = (float)snap->over;
    float past = kiln_float(snap->overshoot);
    return age < over ? (1 + past) * kiln_easef(EASE_SMOOTH, age / over)
                      : 1 + past * (1 - kiln_easef(EASE_SMOOTH, (age - over) / SETTLE_TICKS));
}

static void snap_reframe(const KilnCanvas *canvas, const void *params, KilnFraming *framing) {
    const SnapParams *snap = params;
    const KilnInstant *now = canvas->instant;
    float age = kiln_screen_since(now, snap->from);
    float left = kiln_cam_left(now, snap->until, snap->exit, EASE_SMOOTH);
    if (age < 0 || left == 0 || !kiln_canvas_on(canvas, &snap->when)) {
        return;
    }
    KilnLens lens = framing->lens;
    lens.centre = kiln_point_add(kiln_instant_follow(now, snap->on.node), kiln_point(snap->offset));
    lens.width = snap->kind == SNAP_PAN ? lens.width : kiln_float(snap->width);
    framing->lens = kiln_lens_blend(framing->lens, lens, way_gone(snap, age) * left);
}

static void snap_draw(KilnCanvas *canvas, const void *params, const void *state) {
    (void)state;
    const SnapParams *snap = params;
    float age = kiln_screen_since(canvas->instant, snap->from);
    if (age < 0 || !kiln_canvas_on(canvas, &snap->when)) {
        return;
    }
    if (canvas->layer == KILN_LAYER_OVER && snap->kind == SNAP_PAN) {
        float share = age / (float)snap->over;
        kiln_art_whip(canvas, 4 * share * (1 - share));
    }
    if (canvas->layer == KILN_LAYER_TOP && snap->flash.given && age < FLASH_TICKS &&
        !canvas->view->no_flashes) {
        float left = 1 - age / FLASH_TICKS;
        kiln_glass_begin(canvas, 1);
        kiln_glass_fill(canvas, kiln_color_fade(snap->flash.value.color, left * left));
        kiln_draw_end(canvas->list);
    }
}

static KilnCost snap_cost(const void *params) {
    return (KilnCost){.shapes = ((const SnapParams *)params)->kind == SNAP_PAN ? SNAP_SHAPES : 1};
}

const KilnBlock kiln_cam_snap = {
    .name = "cam.snap",
    .id = 24,
    .summary = "A crash zoom, a snap pan or a smash cut, with a flash frame if it is wanted.",
    .known_as = "punch in, whip pan, quick zoom, hard cut, white flash",
    .details = "It takes the camera from wherever that is, holds its subject until the window "
               "closes, and gives it back. A player who has asked for no flashes sees no `flash`.",
    FILM_LOOK,
    .params = &SnapParams_type,
    .most = 8,
    .cost_rule = "40 shapes in a pan, and one in a flash.",
    .sentence = "snaps the camera to {on} with a {kind} at {from}, until {until}"
                "[, in a flash of {flash}][, while {when}]",
    .cost = snap_cost,
    .draw = snap_draw,
    FILM_HOOKS(.plan = snap_plan, .reframe = snap_reframe),
};
