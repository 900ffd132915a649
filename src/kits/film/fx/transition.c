// Covers the screen and uncovers it again, to open a film, close it or hide a cut.
#include "kits/film/fx/glass.h"

#include <math.h>

#define PANEL_SLANT 1.1F
#define PANEL_STAGGER 0.4F // The share of the time over which the panels set out.
#define SHARD_STAGGER 0.5F

enum { PAPER = 0xf6f2e8, PANELS = 4, SPOKES = 11, BANDS = 4 };

#define TRANSITION_STYLES(V) \
    V(TRANSITION_INK, "ink", "A splash of ink spreads, and a hole spreads in that.") \
    V(TRANSITION_IRIS, "iris", "A circle closes, and opens.") \
    V(TRANSITION_PANELS, "panels", "Slanted panels slide in, and on out.") \
    V(TRANSITION_SHATTER, "shatter", "Shards lock together, and burst apart.")
KILN_ENUM(TransitionStyle, TRANSITION_STYLES);

#define TRANSITION_WAYS(V) \
    V(WAY_THROUGH, "through", "It covers the screen by `time`, and then uncovers it.") \
    V(WAY_IN, "in", "It only uncovers, from `time` on.") \
    V(WAY_OUT, "out", "It only covers, by `time`, and stays.")
KILN_ENUM(TransitionWay, TRANSITION_WAYS);

#define TRANSITION_PARAMS(F, R) \
    F(R, 1, TransitionStyle, style, "What covers the screen.", .def = "ink") \
    F(R, 2, KilnMoment, time, "When all of it is covered.", KILN_MOMENT) \
    F(R, 3, TransitionWay, way, "Which halves it has.", .def = "through") \
    F(R, 4, KilnTicks, over, "How long each half takes, on the screen.", .min = "4t", .max = "2s", \
      .def = "0.3s") \
    F(R, 5, KilnRef, on, "Where it starts from. With none, the screen's centre.", AN_ELEMENT, \
      .def = "") \
    F(R, 6, KilnVec2, offset, "From that.", NEAR_SET, .def = "0m 0m") \
    F(R, 7, KilnInk, color, "Its colour.", .def = "#16122b") \
    WHEN_ROW(F, R, 8)
KILN_RECORD(TransitionParams, TRANSITION_PARAMS);

// A transition in one frame, on the glass.
typedef struct Wipe {
    KilnPoint origin;
    float reach; // From there to the furthest corner.
    float share; // Of this half.
    bool opening;
    KilnColor color;
    KilnRandom random;
} Wipe;

static void draw_ink(KilnCanvas *canvas, const Wipe *wipe) {
    float radius = wipe->reach * wipe->share * (0.3F + 0.7F * wipe->share);
    kiln_glass_blot(canvas,
                    (Blot){wipe->origin, radius, wipe->random + wipe->opening, wipe->opening},
                    wipe->color);
}

// It lingers while it is small, on what it has picked out.
static void draw_iris(KilnCanvas *canvas, const Wipe *wipe) {
    float open = wipe->opening ? wipe->share : 1 - wipe->share;
    float radius = wipe->reach * (0.16F * fminf(open * 5, 1) + 0.84F * open * open * open);
    kiln_draw_ring(canvas->list, wipe->origin, radius + wipe->reach / 2, wipe->reach,
                   kiln_flat(wipe->color));
    kiln_draw_ring(canvas->list, wipe->origin, radius + 0.04F, fminf(radius, 0.1F),
                   kiln_flat(kiln_color_shade(wipe->color, 0.8F)));
}

// The share of its own move that a piece has made, when it sets out this late.
static float staggered(const Wipe *wipe, float lateness, float stagger) {
    return kiln_clampf((wipe->share - stagger * fminf(lateness, 1)) / (1 - stagger), 0, 1);
}

// They come from above and below by turns, and the nearest to the origin is first.
static void draw_panels(KilnCanvas *canvas, const Wipe *wipe) {
    KilnPoint edge = kiln_point_offset(canvas->instant->edge, PANEL_SLANT + 0.2F, 0.2F);
    float half = edge.x / PANELS;
    for (int i = 0; i < PANELS; i++) {
        float x = (float)(2 * i + 1) * half - edge.x;
        float lateness = fabsf(x - wipe->origin.x) / (edge.x + fabsf(wipe->origin.x));
        float moved = kiln_easef(EASE_SMOOTH, staggered(wipe, lateness, PANEL_STAGGER));
        float away = (wipe->opening ? moved : moved - 1) * (i % 2 ? 2.05F : -2.05F);
        KilnPoint up = {PANEL_SLANT, edge.y};
        KilnPoint corners[4];
        for (int corner = 0; corner < 4; corner++) {
            corners[corner] = kiln_point_along((KilnPoint){corner % 3 ? x + half : x - half, 0}, up,
                                               away + (corner < 2 ? -1.0F : 1.0F));
        }
        kiln_draw_quad(canvas->list, corners,
                       kiln_linear(corners[0], wipe->color, corners[3],
                                   kiln_color_shade(wipe->color, i % 2 ? 0.25F : 0.12F)));
        kiln_draw_stroke(canvas->list, (KilnStroke){corners, 4, 0.16F, true},
                         kiln_flat(kiln_rgb(PAPER)));
    }
}

// Where a spoke crosses the inner edge of a band. The outermost are well off the screen.
static KilnPoint shard_corner(const Wipe *wipe, int spoke, int band) {
    static const float radii[BANDS + 1] = {0, 0.17F, 0.38F, 0.68F, 1.5F};
    KilnRandom random = kiln_hash_number(wipe->random, (uint64_t)(spoke % SPOKES));
    float angle = ((float)(spoke % SPOKES) + kiln_random_float(&random, -0.3F, 0.3F)) / SPOKES;
    random = kiln_hash_number(random, (uint64_t)band);
    float radius = wipe->reach * radii[band] * kiln_random_float(&random, 0.78F, 1.22F);
    return kiln_point_along(wipe->origin, kiln_direction(angle), radius);
}

static void draw_shard(KilnCanvas *canvas, const Wipe *wipe, int spoke, int band) {
    KilnRandom random = kiln_hash_number(~wipe->random, (uint64_t)band * SPOKES + (uint64_t)spoke);
    float lateness = ((float)band + kiln_random_float(&random, 0, 1)) / BANDS;
    float spin = kiln_random_float(&random, -0.2F, 0.2F);
    KilnColor color = kiln_color_shade(wipe->color, kiln_random_float(&random, 0, 0.28F));
    float moved = staggered(wipe, lateness, SHARD_STAGGER);
    float loose = wipe->opening ? moved : 1 - moved;
    if (loose >= 1) {
        return;
    }
    KilnPoint corners[4] = {shard_corner(wipe, spoke, band), shard_corner(wipe, spoke, band + 1),
                            shard_corner(wipe, spoke + 1, band + 1),
                            shard_corner(wipe, spoke + 1, band)};
    KilnPoint middle = kiln_point_lerp(kiln_point_lerp(corners[0], corners[1], 0.5F),
                                       kiln_point_lerp(corners[2], corners[3], 0.5F), 0.5F);
    KilnPoint flung = kiln_point_lerp(wipe->origin, middle, 1 + 0.6F * loose);
    flung.y -= wipe->opening ? 3 * loose * loose : 0;
    KilnTransform place = kiln_transform(flung, spin * loose, 1 - loose, false);
    for (int i = 0; i < 4; i++) {
        corners[i] = kiln_transform_apply(place, kiln_point_sub(corners[i], middle));
    }
    uint32_t count = band == 0 ? 3 : 4;
    kiln_draw_path(canvas->list, (KilnPath){corners, .count = count}, kiln_flat(color));
    kiln_draw_stroke(canvas->list, (KilnStroke){corners, count, 0.045F, true},
                     kiln_flat(kiln_color_shade(wipe->color, 0.75F)));
}

static void transition_draw(KilnCanvas *canvas, const void *params, const void *state) {
    (void)state;
    const TransitionParams *transition = params;
    const KilnInstant *now = canvas->instant;
    float since = kiln_screen_since(now, transition->time) / (float)transition->over;
    since = transition->way == WAY_OUT ? fminf(since, 0) : since;
    if (canvas->layer != KILN_LAYER_TOP || fabsf(since) >= 1 ||
        (transition->way == WAY_IN && since < 0) || !kiln_canvas_on(canvas, &transition->when)) {
        return;
    }
    Wipe wipe = {kiln_glass_origin(now, transition->on, transition->offset),
                 .share = since > 0 ? since : 1 + since, .opening = since > 0,
                 .color = kiln_color_tempered(canvas, transition->color.color),
                 .random = kiln_fx_random(canvas)};
    wipe.reach = kiln_glass_reach(now, wipe.origin);
    kiln_glass_begin(canvas, 1);
    if (transition->style == TRANSITION_PANELS) {
        draw_panels(canvas, &wipe);
    } else if (transition->style == TRANSITION_SHATTER) {
        for (int shard = SPOKES * BANDS; shard-- > 0;) {
            draw_shard(canvas, &wipe, shard % SPOKES, shard / SPOKES);
        }
    } else if (since == 0) {
        kiln_glass_fill(canvas, wipe.color);
    } else if (transition->style == TRANSITION_IRIS) {
        draw_iris(canvas, &wipe);
    } else {
        draw_ink(canvas, &wipe);
    }
    kiln_draw_end(canvas->list);
}

static uint32_t transition_implies(const void *params) {
    const TransitionParams *transition = params;
    return kiln_color_is_bloody(transition->color.color) ? KILN_KIND(KILN_CONTENT_BLOOD) : 0;
}

static KilnCost transition_cost(const void *params) {
    static const uint32_t shapes[] = {[TRANSITION_INK] = BLOT_SHAPES,
                                      [TRANSITION_IRIS] = 2,
                                      [TRANSITION_PANELS] = 2 * PANELS,
                                      [TRANSITION_SHATTER] = 2 * SPOKES * BANDS};
    return (KilnCost){.shapes = shapes[((const TransitionParams *)params)->style]};
}

const KilnBlock kiln_fx_transition = {
    .name = "fx.transition",
    .id = 30,
    .summary = "A wipe over the whole screen: a splash of ink, an iris, sliding panels or shards.",
    .known_as = "wipe, iris in, iris out, scene change, fade to black, comic panel slide",
    .details = "To hide a cut, give it the `time` of a shot. To open a film, use \"start\" and the "
               "way \"in\", and to close one, \"end\" and \"out\".",
    FILM_LOOK,
    .params = &TransitionParams_type,
    .most = 4,
    .tempers_gore = true,
    .cost_rule = "One overlay, of 2 shapes for an iris up to 88 for shards.",
    .gore_rule = "A colour that is red like blood counts as blood, and is ink at low gore.",
    .sentence = "wipes the screen {way} with {style} at {time}[, from {on}][, while {when}]",
    .implies = transition_implies,
    .cost = transition_cost,
    .draw = transition_draw,
    FILM_HOOKS(0),
};
