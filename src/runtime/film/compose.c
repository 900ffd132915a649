// Puts a film's frame together: the arena, the film's layers and its cast, once for each camera.
#include "runtime/film/screening.h"

#include <math.h>

#define SCREEN_METRES 10.0F
#define NARROWEST_LENS 0.5F
#define WIDEST_LENS 60.0F

enum {
    PAPER = 0x0d0b18,
    GUTTER = 0xf6f2e8,
    CAST_COMMANDS = 2048,
    COMMANDS_PER_BLOCK = 24,
    COMMANDS_PER_COSTUME = 2048,
};

// One camera's picture.
typedef struct Camera {
    KilnLens lens;
    KilnRect rect;    // What it is clipped to, in pixels.
    KilnPoint middle; // Where its centre goes.
    float scale;      // Pixels a metre.
    float screen;     // The time that it shows.
} Camera;

typedef struct Projector {
    KilnScreening *screening;
    KilnProjection projection;
    const KilnCrew *crew;
    KilnDrawList *list;
    KilnInstant now;
} Projector;

KilnView kiln_lens_view(KilnLens lens, KilnPoint size) {
    return (KilnView){size, lens.centre, fminf(size.x, size.y * 16 / 9) / lens.width};
}

KilnFraming kiln_framing_of(const KilnScreening *screening, const KilnWorld *world) {
    KilnCanvas canvas = kiln_screening_canvas(screening, world, NULL);
    KilnFraming framing = {kiln_instant_two_shot(canvas.instant)};
    KILN_EACH_HOOKED(node, screening->film->document, frame) {
        kiln_canvas_turn(&canvas, screening->scenery, node);
        node->block->film->frame(&canvas, node->params, &framing);
    }
    KILN_EACH_HOOKED(node, screening->film->document, reframe) {
        kiln_canvas_turn(&canvas, screening->scenery, node);
        node->block->film->reframe(&canvas, node->params, &framing);
    }
    framing.lens.width = kiln_clampf(framing.lens.width, NARROWEST_LENS, WIDEST_LENS);
    return framing;
}

// Makes the screening's spare world show the projector's instant.
static const KilnWorld *hold_still(Projector *projector) {
    KilnWorld *still = projector->screening->still;
    kiln_world_copy(still, projector->screening->world);
    still->step.instant = &projector->now;
    still->crew = projector->crew;
    kiln_world_pose(still, false);
    return still;
}

static const KilnWorld *go_to(Projector *projector, float screen) {
    const KilnInstant *stepped = &projector->screening->now;
    projector->now = screen == stepped->screen ? *stepped : kiln_instant_at(stepped, screen);
    return hold_still(projector);
}

static KilnGrade grade_of(const KilnScreening *screening, KilnCanvas canvas) {
    KilnTone none = kiln_tone_saturate(1);
    KilnGrade grade = {none, none, none};
    KILN_EACH_HOOKED(node, screening->film->document, grade) {
        kiln_canvas_turn(&canvas, screening->scenery, node);
        node->block->film->grade(&canvas, node->params, &grade);
    }
    return grade;
}

// An upright view that covers all of the camera's rectangle, however that is rolled.
static KilnView view_of(const Projector *projector, const Camera *camera) {
    KilnRect rect = camera->rect;
    KilnPoint half = {fmaxf(rect.max.x - camera->middle.x, camera->middle.x - rect.min.x),
                      fmaxf(rect.max.y - camera->middle.y, camera->middle.y - rect.min.y)};
    KilnRect turned =
        kiln_rect_transform((KilnRect){{-half.x, -half.y}, half},
                            kiln_transform((KilnPoint){0, 0}, camera->lens.roll, 1, false));
    return (KilnView){{2 * turned.max.x, 2 * turned.max.y},
                      camera->lens.centre,
                      camera->scale,
                      projector->projection.time + projector->now.take / KILN_TICK_RATE,
                      projector->projection.no_flashes};
}

static KilnView arena_view(const KilnInstant *now, KilnView view) {
    KilnSpot spot = now->showing->spot;
    view.centre = kiln_point_offset(kiln_point(spot.origin),
                                    spot.mirrored ? -view.centre.x : view.centre.x, view.centre.y);
    return view;
}

// From a view's pixels to the screen's. A mirrored set rolls the other way.
static KilnTransform onto_screen(const Projector *projector, const Camera *camera,
                                 const KilnView *view, bool of_set) {
    bool mirrored = projector->now.showing->spot.mirrored;
    float roll = mirrored ? -camera->lens.roll : camera->lens.roll;
    return kiln_transform_compose(
        kiln_transform(camera->middle, roll, 1, mirrored && of_set),
        kiln_translation((KilnPoint){-view->size.x / 2, -view->size.y / 2}));
}

static void fix_glass(Projector *projector, const Camera *camera) {
    KilnInstant *now = &projector->now;
    KilnPoint size = projector->projection.size;
    float unit = size.y / SCREEN_METRES;
    KilnPoint off_centre = {(size.x / 2 - camera->middle.x) / unit,
                            (size.y / 2 - camera->middle.y) / unit};
    now->edge = (KilnPoint){size.x / 2 / unit, SCREEN_METRES / 2};
    now->glass =
        kiln_transform_compose(kiln_transform(camera->lens.centre, -camera->lens.roll,
                                              unit / camera->scale, now->showing->spot.mirrored),
                               kiln_translation(off_centre));
}

static void begin_toned(KilnDrawList *list, KilnTransform transform, KilnTone tone) {
    KilnGroup group = kiln_group(transform);
    group.tone = tone;
    kiln_draw_begin(list, group);
}

static void draw_camera(Projector *projector, const Camera *camera) {
    const KilnScreening *screening = projector->screening;
    KilnDrawList *list = projector->list;
    const KilnWorld *world = go_to(projector, camera->screen);
    KilnView view = view_of(projector, camera);
    fix_glass(projector, camera);
    KilnCanvas canvas = kiln_screening_canvas(screening, world, &view);
    canvas.list = list;
    KilnGrade grade = grade_of(screening, canvas);

    KilnGroup whole = kiln_group(kiln_translation((KilnPoint){0, 0}));
    whole.tone = grade.whole;
    whole.clipped = true;
    whole.clip = camera->rect;
    kiln_draw_begin(list, whole);
    if (!screening->showing.spot.realm) {
        KilnView of_arena = arena_view(&projector->now, view);
        begin_toned(list, onto_screen(projector, camera, &view, false), grade.arena);
        projector->crew->draw_arena(projector->crew->context, &of_arena, list);
        kiln_draw_end(list);
    }
    KilnTransform set = onto_screen(projector, camera, &view, true);
    begin_toned(list, set, grade.arena);
    kiln_scenery_draw(screening->scenery, world, &view, KILN_LAYER_SKY, KILN_LAYER_TRIM, list);
    kiln_draw_end(list);

    begin_toned(list, set, grade.cast);
    kiln_scenery_draw(screening->scenery, world, &view, KILN_LAYER_FIGHTERS, KILN_LAYER_FIGHTERS,
                      list);
    kiln_draw_begin(list, kiln_group(kiln_view_transform(&view)));
    kiln_cast_draw(screening, &canvas);
    kiln_cues_draw(&canvas);
    kiln_draw_end(list);
    kiln_scenery_draw(screening->scenery, world, &view, KILN_LAYER_OVER, KILN_LAYER_OVER, list);
    kiln_draw_end(list);
    kiln_draw_end(list);
}

static void draw_top(Projector *projector, const Camera *camera) {
    const KilnWorld *world = go_to(projector, camera->screen);
    KilnView view = view_of(projector, camera);
    fix_glass(projector, camera);
    kiln_draw_begin(projector->list, kiln_group(onto_screen(projector, camera, &view, true)));
    kiln_scenery_draw(projector->screening->scenery, world, &view, KILN_LAYER_TOP, KILN_LAYER_TOP,
                      projector->list);
    kiln_draw_end(projector->list);
}

static KilnRect grown(KilnRect rect, float margin) {
    return (KilnRect){kiln_point_offset(rect.min, -margin, -margin),
                      kiln_point_offset(rect.max, margin, margin)};
}

// A mirrored film has its panels on the other side.
static void draw_panels(Projector *projector, const KilnFraming *framing, float screen) {
    KilnPoint size = projector->projection.size;
    bool mirrored = projector->screening->showing.spot.mirrored;
    for (const KilnPanel *panel = framing->panels; panel < framing->panels + framing->panel_count;
         panel++) {
        float left = mirrored ? 1 - panel->rect.max.x : panel->rect.min.x;
        float width = (panel->rect.max.x - panel->rect.min.x) * size.x;
        KilnRect rect = {{left * size.x, panel->rect.min.y * size.y},
                         {left * size.x + width, panel->rect.max.y * size.y}};
        float gutter = framing->gutter * size.y;
        kiln_draw_rect(projector->list, grown(rect, 1.5F * gutter), 0, kiln_flat(kiln_rgb(PAPER)));
        kiln_draw_rect(projector->list, grown(rect, gutter), 0, kiln_flat(kiln_rgb(GUTTER)));
        draw_camera(projector,
                    &(Camera){panel->lens, rect, kiln_point_lerp(rect.min, rect.max, 0.5F),
                              width / panel->lens.width, fmaxf(screen - panel->delay, 0)});
    }
}

static void draw_bars(KilnDrawList *list, KilnPoint size, float share) {
    KilnPaint paint = kiln_flat(kiln_rgb(PAPER));
    if (share > 0) {
        kiln_draw_rect(list, (KilnRect){{-1, -1}, {size.x + 1, size.y * share}}, 0, paint);
        kiln_draw_rect(list, (KilnRect){{-1, size.y * (1 - share)}, {size.x + 1, size.y + 1}}, 0,
                       paint);
    }
}

KilnView kiln_screening_draw(KilnScreening *screening, KilnProjection projection,
                             const KilnCrew *crew, KilnDrawList *list) {
    Projector projector = {screening, projection, crew, list};
    KilnPoint size = projection.size;
    float screen = fmaxf(screening->now.screen - kiln_clampf(projection.lag, 0, 1), 0);
    KilnFraming framing = kiln_framing_of(screening, go_to(&projector, screen));
    KilnLens lens = framing.lens;
    lens.centre =
        kiln_point_along(lens.centre, framing.shake, lens.width * (1 - projection.steadiness));
    float slide = screening->showing.spot.mirrored ? -framing.slide.x : framing.slide.x;
    Camera camera = {lens,
                     {{0, 0}, size},
                     {size.x * (0.5F + slide), size.y * (0.5F + framing.slide.y)},
                     kiln_lens_view(lens, size).scale,
                     screen};

    draw_camera(&projector, &camera);
    bool panels_over = projector.now.panels_over;
    KilnView view = arena_view(&projector.now, view_of(&projector, &camera));
    if (panels_over) {
        draw_top(&projector, &camera);
    }
    draw_panels(&projector, &framing, screen);
    draw_bars(list, size, framing.bars);
    if (!panels_over) {
        draw_top(&projector, &camera);
    }
    view.size = size;
    return view;
}

// Opens a group that goes from the set to the arena, and gives the view of the set, in which
// nothing moves by itself.
static KilnView begin_set(const KilnScreening *screening, KilnView view, KilnDrawList *list) {
    KilnSpot spot = screening->showing.spot;
    view.centre = kiln_point_sub(view.centre, kiln_point(spot.origin));
    view.centre.x *= spot.mirrored ? -1 : 1;
    view.time = 0;
    kiln_draw_begin(list, kiln_group(kiln_transform(kiln_point(spot.origin), 0, 1, spot.mirrored)));
    return view;
}

void kiln_screening_draw_marks(KilnScreening *screening, const KilnView *view, KilnDrawList *list) {
    if (screening->showing.spot.realm) {
        return;
    }
    KilnView of_set = begin_set(screening, *view, list);
    KilnCanvas canvas = kiln_screening_canvas(screening, screening->world, &of_set);
    canvas.list = list;
    for (canvas.layer = KILN_LAYER_SKY; canvas.layer < KILN_LAYER_TOP; canvas.layer++) {
        KILN_EACH_HOOKED(node, screening->film->document, lingers) {
            kiln_scenery_draw_node(screening->scenery, &canvas, node);
        }
    }
    kiln_draw_end(list);
}

void kiln_screening_draw_victim(KilnScreening *screening, const KilnView *view,
                                const KilnVec2 joints[KILN_JOINT_COUNT], const KilnCrew *crew,
                                KilnDrawList *list) {
    Projector projector = {screening, .crew = crew, .now = screening->now};
    KilnSpot spot = screening->showing.spot;
    KilnActor *victim = &projector.now.actors[KILN_VICTIM];
    for (int joint = 0; joint < KILN_JOINT_COUNT; joint++) {
        KilnPoint at = kiln_point(kiln_vec2_sub(joints[joint], spot.origin));
        victim->joints[joint] = (KilnPoint){spot.mirrored ? -at.x : at.x, at.y};
    }
    victim->weapon = NULL;
    KilnView of_set = begin_set(screening, *view, list);
    KilnCanvas canvas = kiln_screening_canvas(screening, hold_still(&projector), &of_set);
    canvas.list = list;
    kiln_cast_draw_role(screening, &canvas, KILN_VICTIM);
    kiln_draw_end(list);
}

uint32_t kiln_film_capacity(const KilnFilm *film, uint32_t arena) {
    const KilnDocument *document = film->document;
    uint32_t own = CAST_COMMANDS;
    for (const KilnNode *node = document->nodes; node < document->nodes + document->node_count;
         node++) {
        bool dresses = node->block->film && node->block->film->costume;
        own += COMMANDS_PER_BLOCK + node->shapes + (dresses ? COMMANDS_PER_COSTUME : 0);
    }
    return (KILN_MAX_PANELS + 1) * (arena + own);
}
