// Speed lines, as in a comic: toward a point, or all one way.
#include "kits/film/fx/glass.h"

#include <math.h>

#define LINE_TICKS 9.0F // Each line comes and goes in this time, and is then drawn elsewhere.
#define COME_TICKS 3.0F
#define GO_SHARE 0.35F // Of its life.

enum { HAZE_EVERY = 3 }; // On the high tier, one line in this many has a soft streak behind it.

#define SPEED_KINDS(V) \
    V(SPEED_RADIAL, "radial", "From the edges of the screen toward a centre.") \
    V(SPEED_PARALLEL, "parallel", "Streaks that rush across the screen.")
KILN_ENUM(SpeedKind, SPEED_KINDS);

#define SPEED_PARAMS(F, R) \
    F(R, 1, SpeedKind, kind, "How they lie.", .def = "radial") \
    F(R, 2, KilnMoment, time, "When they come.", KILN_MOMENT) \
    F(R, 3, KilnTicks, life, "How long they last, on the screen.", .min = "4t", .max = "10s", \
      .def = "0.6s") \
    F(R, 4, KilnRef, on, "Their centre. With none, the screen's.", AN_ELEMENT, .def = "", \
      .only = KILN_KIND(SPEED_RADIAL)) \
    F(R, 5, KilnVec2, offset, "From that.", NEAR_SET, .def = "0m 0m", \
      .only = KILN_KIND(SPEED_RADIAL)) \
    F(R, 6, KilnFix, angle, \
      "The way that the subject goes, anticlockwise from toward the victim.", \
      .unit = KILN_UNIT_ANGLE, .min = "-180deg", .max = "180deg", .def = "0deg", \
      .only = KILN_KIND(SPEED_PARALLEL)) \
    F(R, 7, KilnInt, lines, "How many there are at once.", .min = "8", .max = "120", .def = "64") \
    F(R, 8, KilnFix, length, "The longest, as a share of the way to the centre, or across.", \
      .min = "10%", .max = "95%", .def = "65%") \
    F(R, 9, KilnInk, color, "Their colour.", .def = "#ffffffd8") \
    F(R, 10, KilnLayer, layer, "What they lie in front of.", .def = "fighters") \
    WHEN_ROW(F, R, 11)
KILN_RECORD(SpeedParams, SPEED_PARAMS);

typedef struct Line {
    float place;  // Round the centre, or across the stream, from 0 to 1.
    float phase;  // Through its own short life, likewise.
    float length; // A share, as the block's is.
    float width;
    KilnColor color;
    bool hazy;
} Line;

// How far it is from a point on the screen to its edge, one way.
static float way_to_edge(KilnPoint edge, KilnPoint from, KilnPoint way) {
    float across = (edge.x - (way.x < 0 ? -from.x : from.x)) / fmaxf(fabsf(way.x), 0.001F);
    float up = (edge.y - (way.y < 0 ? -from.y : from.y)) / fmaxf(fabsf(way.y), 0.001F);
    return fminf(across, up);
}

static void draw_wedge(KilnDrawList *list, KilnPoint tip, KilnPoint base, KilnPoint side,
                       float width, KilnPaint paint) {
    kiln_draw_triangle(list, tip, kiln_point_along(base, side, width),
                       kiln_point_along(base, side, -width), paint);
}

static void draw_radial(KilnCanvas *canvas, KilnPoint centre, const Line *line) {
    KilnPoint way = kiln_direction(line->place);
    KilnPoint side = {-way.y, way.x};
    float far = way_to_edge(canvas->instant->edge, centre, way);
    float swell = 0.7F + 1.2F * line->phase * (1 - line->phase);
    KilnPoint tip = kiln_point_along(centre, way, far * (1 - line->length * swell));
    KilnPoint base = kiln_point_along(centre, way, far + 1);
    if (line->hazy) {
        draw_wedge(canvas->list, tip, base, side, 0.7F,
                   kiln_linear(tip, kiln_color_fade(line->color, 0), base,
                               kiln_color_fade(line->color, 0.35F)));
    }
    draw_wedge(canvas->list, tip, base, side, line->width * swell, kiln_flat(line->color));
}

// The world rushes the other way from the subject.
static void draw_parallel(KilnCanvas *canvas, float angle, const Line *line) {
    KilnPoint edge = canvas->instant->edge;
    KilnPoint way = kiln_direction(angle);
    float along = fabsf(way.x) * edge.x + fabsf(way.y) * edge.y;
    float across = fabsf(way.y) * edge.x + fabsf(way.x) * edge.y;
    float half = along * line->length;
    KilnPoint at = kiln_point_along((KilnPoint){0, 0}, way, (along + half) * (1 - 2 * line->phase));
    at = kiln_point_along(at, (KilnPoint){-way.y, way.x}, across * (2 * line->place - 1));
    if (line->hazy) {
        kiln_draw_ellipse(canvas->list, (KilnEllipse){at, {half * 1.3F, 0.4F}, angle, 1},
                          kiln_flat(kiln_color_fade(line->color, 0.3F)));
    }
    kiln_draw_ellipse(canvas->list, (KilnEllipse){at, {half, line->width * 0.35F}, angle},
                      kiln_flat(line->color));
}

// Each keeps to its own share of the screen, so that they never bunch.
static Line line_at(const SpeedParams *speed, KilnRandom random, int32_t index, float age) {
    random = kiln_hash_number(random, (uint64_t)index);
    float lives = age / LINE_TICKS + kiln_random_float(&random, 0, 1);
    random = kiln_hash_number(random, (uint64_t)lives);
    Line line = {.phase = lives - floorf(lives)};
    line.place = ((float)index + kiln_random_float(&random, 0, 1)) / (float)speed->lines;
    line.length = kiln_float(speed->length) * kiln_random_float(&random, 0.45F, 1);
    float weight = kiln_random_float(&random, 0, 1);
    line.width = 0.03F + 0.15F * weight * weight;
    return line;
}

static void speed_draw(KilnCanvas *canvas, const void *params, const void *state) {
    (void)state;
    const SpeedParams *speed = params;
    float age = kiln_screen_since(canvas->instant, speed->time);
    float life = (float)speed->life;
    if (canvas->layer != speed->layer || age < 0 || age >= life ||
        !kiln_canvas_on(canvas, &speed->when)) {
        return;
    }
    float strength = fminf(fminf((age + 1) / COME_TICKS, (1 - age / life) / GO_SHARE), 1);
    KilnPoint centre = kiln_glass_origin(canvas->instant, speed->on, speed->offset);
    KilnRandom random = kiln_fx_random(canvas);
    kiln_glass_begin(canvas, 1);
    for (int32_t i = 0; i < speed->lines; i++) {
        Line line = line_at(speed, random, i, canvas->view->no_flashes ? 0 : age);
        line.color = kiln_color_fade(speed->color.color, strength);
        line.hazy = canvas->tier == KILN_TIER_HIGH && i % HAZE_EVERY == 0;
        if (speed->kind == SPEED_RADIAL) {
            draw_radial(canvas, centre, &line);
        } else {
            draw_parallel(canvas, kiln_float(speed->angle), &line);
        }
    }
    kiln_draw_end(canvas->list);
}

static KilnCost speed_cost(const void *params) {
    uint32_t lines = (uint32_t)((const SpeedParams *)params)->lines;
    return (KilnCost){.shapes = lines + (lines + HAZE_EVERY - 1) / HAZE_EVERY};
}

const KilnBlock kiln_fx_speed = {
    .name = "fx.speed",
    .id = 27,
    .summary = "Speed lines: a burst toward a point, or streaks across the screen.",
    .known_as = "action lines, focus lines, manga, motion lines, radial blur, zoom blur",
    .details = "They lie on the screen, so they keep their size as the camera zooms, and they "
               "flicker at full speed in slow motion. For a player who has asked for no flashes, "
               "they stand still.",
    FILM_LOOK,
    .params = &SpeedParams_type,
    .most = 8,
    .cost_rule = "One shape for each line, and a third as many again on the high tier.",
    .tier_rule = "High adds soft streaks, which look like a blur.",
    .sentence = "draws {lines} {kind} speed lines[ toward {on}] at {time} for {life}"
                "[, while {when}]",
    .cost = speed_cost,
    .draw = speed_draw,
    FILM_HOOKS(0),
};
