// The camera's shots, its jolts, and the panels of other cameras.
#include "kits/film/film.h"

#include <math.h>

enum { WHIP_SHAPES = 40, SLIDE_TICKS = 8 };

#define LENS_WIDTH .unit = KILN_UNIT_LENGTH, .min = "0.8m", .max = "30m"
#define LENS_ROLL .unit = KILN_UNIT_ANGLE, .min = "-45deg", .max = "45deg", .def = "0deg"

#define SHOT_MOVES(V) \
    V(MOVE_CUT, "cut", "At once.") \
    V(MOVE_GLIDE, "glide", "It travels from the shot before.") \
    V(MOVE_WHIP, "whip", "It rushes there, in a blur.")
KILN_ENUM(ShotMove, SHOT_MOVES);

enum { MOVING = KILN_KIND(MOVE_GLIDE) | KILN_KIND(MOVE_WHIP) };

#define SHOT(F, R) \
    F(R, 1, ShotMove, move, "How the camera comes to it.", .def = "cut") \
    F(R, 2, KilnMoment, at, "When it starts to.", KILN_MOMENT) \
    F(R, 3, KilnRef, on, "What it follows. With none, it holds both bodies.", AN_ELEMENT, \
      .def = "") \
    F(R, 4, KilnVec2, offset, "The middle of the picture, from that.", NEAR_SET, .def = "0m 0m") \
    F(R, 5, KilnOptionalFix, width, "How much it shows. If left out, enough for both bodies.", \
      LENS_WIDTH) \
    F(R, 6, KilnFix, roll, "Turns the picture anticlockwise.", LENS_ROLL) \
    F(R, 7, KilnFix, push, "How much closer it has crept by the next shot.", .min = "-50%", \
      .max = "50%", .def = "0%") \
    F(R, 8, KilnBool, locked, "It stays where its subject was as it started.", .def = "false") \
    F(R, 9, KilnTicks, over, "How long the move takes, on the screen.", .min = "2t", .max = "5s", \
      .def = "0.25s", .only = MOVING) \
    F(R, 10, Ease, ease, "How it moves.", .def = "smooth", .only = KILN_KIND(MOVE_GLIDE))
KILN_RECORD(Shot, SHOT);
KILN_LIST(Shots, Shot);

#define JOLT(F, R) \
    F(R, 1, KilnMoment, at, "When it comes.", KILN_MOMENT) \
    F(R, 2, KilnFix, shake, "How far it throws the picture, as a share of its width.", \
      .max = "5%", .def = "1.5%") \
    F(R, 3, KilnFix, punch, "How far it punches in.", .max = "40%", .def = "0%") \
    F(R, 4, KilnTicks, life, "How long it takes to die away, on the screen.", .min = "4t", \
      .max = "2s", .def = "0.3s")
KILN_RECORD(Jolt, JOLT);
KILN_LIST(Jolts, Jolt);

#define PANEL_SIDES(V) \
    V(SIDE_LEFT, "left", "The killer's.") \
    V(SIDE_RIGHT, "right", "The victim's.")
KILN_ENUM(PanelSide, PANEL_SIDES);

#define PANEL(F, R) \
    F(R, 1, KilnPanelKind, kind, "Its shape.", .def = "inset") \
    WINDOW_ROWS(F, R, 2) \
    F(R, 4, PanelSide, side, "Where it slides in from.", .def = "right") \
    F(R, 5, KilnRef, on, "What its camera follows.", AN_ELEMENT) \
    F(R, 6, KilnVec2, offset, "The middle of its picture, from that.", NEAR_SET, .def = "0m 0m") \
    F(R, 7, KilnFix, width, "How much it shows.", LENS_WIDTH, .def = "1.5m") \
    F(R, 8, KilnFix, roll, "Turns its picture anticlockwise.", LENS_ROLL) \
    F(R, 9, KilnTicks, delay, "It shows the bodies as they were this long ago, on the screen.", \
      .max = "3s", .def = "0s")
KILN_RECORD(Panel, PANEL);
KILN_LIST(Panels, Panel);

#define CAMERA_PARAMS(F, R) \
    F(R, 1, Shots, shots, "In order. Before the first, it holds both bodies.", .most = 24, \
      .phrase = "at {at}, a {move} to [{on}][!on:both][, {width} wide]") \
    F(R, 2, Jolts, jolts, "Shakes and punches.", .most = 16, .phrase = "{at}") \
    F(R, 3, Panels, panels, "Other cameras' pictures. Three can show at once.", .most = 12, \
      .phrase = "{on} from {from} until {until} ({kind})") \
    F(R, 4, KilnFix, gutter, "The border of a panel, as a share of the screen's height.", \
      .max = "3%", .def = "0.6%") \
    F(R, 5, KilnFix, bars, "Each of the bars across the top and the bottom, likewise.", \
      .max = "15%", .def = "7%") \
    F(R, 6, KilnWire, single, "There are no panels while this is on.", .def = "false")
KILN_RECORD(CameraParams, CAMERA_PARAMS);

static void camera_check(KilnCheck *check, const void *params) {
    const CameraParams *camera = params;
    if (camera->panels.count == 0) {
        kiln_check_needs(check, KILN_PLACE(camera->gutter), "panels");
    }
}

static void camera_plan(KilnPlanning *planning, const void *params) {
    const CameraParams *camera = params;
    for (uint32_t i = 1; i < camera->shots.count; i++) {
        kiln_check_later(planning->check, &camera->shots.items[i].at,
                         &camera->shots.items[i - 1].at);
    }
    const Panel *end = camera->panels.items + camera->panels.count;
    for (const Panel *panel = camera->panels.items; panel < end; panel++) {
        uint32_t showing = 0;
        for (const Panel *other = camera->panels.items; other < end; other++) {
            showing += other->from.screen <= panel->from.screen &&
                       panel->from.screen < other->until.screen;
        }
        if (showing > KILN_MAX_PANELS) {
            kiln_check_report(planning->check,
                              (KilnProblem){KILN_PLACE(panel->from), "too-many",
                                            "more than three panels would show at once",
                                            "End one of them before this starts."});
        }
    }
}

// The latest shot to have started, or -1.
static int32_t shot_index(const CameraParams *camera, const KilnInstant *now) {
    int32_t index = (int32_t)camera->shots.count - 1;
    while (index >= 0 && !kiln_instant_reached(now, camera->shots.items[index].at)) {
        index--;
    }
    return index;
}

static float move_share(const Shot *shot, const KilnInstant *now) {
    return shot->move == MOVE_CUT ? 1
                                  : fminf(kiln_screen_since(now, shot->at) / (float)shot->over, 1);
}

static KilnLens lens_of(const CameraParams *camera, int32_t index, const KilnInstant *now) {
    if (index < 0) {
        return kiln_instant_two_shot(now);
    }
    const Shot *shot = &camera->shots.items[index];
    KilnInstant seen = shot->locked ? kiln_instant_at(now, (float)shot->at.screen) : *now;
    KilnLens lens = kiln_instant_two_shot(&seen);
    lens.centre = shot->on.node ? kiln_instant_follow(&seen, shot->on.node) : lens.centre;
    lens.centre = kiln_point_add(lens.centre, kiln_point(shot->offset));
    lens.width = shot->width.given ? kiln_float(shot->width.value) : lens.width;
    lens.roll = kiln_float(shot->roll);

    bool last = (uint32_t)index + 1 == camera->shots.count;
    KilnMoment next = last ? (KilnMoment){.screen = now->film->length} : shot[1].at;
    lens.width *= 1 - kiln_float(shot->push) * kiln_instant_share(now, shot->at, next);

    float share = move_share(shot, now);
    Ease ease = shot->move == MOVE_WHIP ? EASE_SMOOTH : shot->ease;
    return share < 1
               ? kiln_lens_blend(lens_of(camera, index - 1, now), lens, kiln_easef(ease, share))
               : lens;
}

static void add_panel(const KilnInstant *now, const Panel *panel, KilnFraming *framing) {
    float presence = kiln_instant_presence(now, panel->from, panel->until, SLIDE_TICKS);
    if (presence > 0) {
        KilnInstant then = kiln_instant_at(now, fmaxf(now->screen - (float)panel->delay, 0));
        KilnLens lens = {
            kiln_point_add(kiln_instant_follow(&then, panel->on.node), kiln_point(panel->offset)),
            kiln_float(panel->width), kiln_float(panel->roll)};
        kiln_framing_add(framing, (KilnPanel){lens, .delay = (float)panel->delay}, panel->kind,
                         panel->side == SIDE_LEFT, presence);
    }
}

static void camera_frame(const KilnCanvas *canvas, const void *params, KilnFraming *framing) {
    const CameraParams *camera = params;
    const KilnInstant *now = canvas->instant;
    framing->lens = lens_of(camera, shot_index(camera, now), now);
    framing->bars = kiln_float(camera->bars);
    framing->gutter = kiln_float(camera->gutter);
    for (uint32_t i = 0; i < camera->jolts.count; i++) {
        const Jolt *jolt = &camera->jolts.items[i];
        kiln_framing_jolt(framing, kiln_screen_since(now, jolt->at), (float)jolt->life,
                          kiln_float(jolt->shake), kiln_float(jolt->punch));
    }
    uint32_t most = kiln_canvas_on(canvas, &camera->single) ? 0
                    : canvas->tier == KILN_TIER_LOW         ? 1
                                                            : KILN_MAX_PANELS;
    for (uint32_t i = 0; i < camera->panels.count && framing->panel_count < most; i++) {
        add_panel(now, &camera->panels.items[i], framing);
    }
}

static void camera_draw(KilnCanvas *canvas, const void *params, const void *state) {
    (void)state;
    const CameraParams *camera = params;
    int32_t index = canvas->layer == KILN_LAYER_TOP ? shot_index(camera, canvas->instant) : -1;
    if (index >= 0 && camera->shots.items[index].move == MOVE_WHIP) {
        float share = move_share(&camera->shots.items[index], canvas->instant);
        kiln_art_whip(canvas, 4 * share * (1 - share));
    }
}

static KilnCost camera_cost(const void *params) {
    (void)params;
    return (KilnCost){.shapes = WHIP_SHAPES};
}

const KilnBlock kiln_camera = {
    .name = "camera",
    .id = 6,
    .summary = "A film's shots: cuts, glides and whips, with shakes, insets, panels and splits.",
    .known_as = "cinematography, zoom, close-up, screen shake, multicam, split screen, letterbox",
    .details =
        "A body is about 1.8m tall, and a frame is 9/16 as tall as it is wide, so 6m shows "
        "two whole bodies and 2m a face. With no camera block, a film holds both bodies. The "
        "cam blocks change what this one sets.",
    FILM_LOOK,
    .params = &CameraParams_type,
    .most = 1,
    .cost_rule = "40 shapes in a whip. Each panel draws the whole scene again.",
    .tier_rule = "Low shows one panel at a time: the first that is listed.",
    .sentence = "[?shots:has these shots: {shots}][!shots:holds both bodies][; it jolts at {jolts}]"
                "[; it shows {panels}]",
    .check = camera_check,
    .cost = camera_cost,
    .draw = camera_draw,
    FILM_HOOKS(.plan = camera_plan, .frame = camera_frame),
};
