// Things that happen to the lens itself: it cracks, frosts over, is splashed, or throbs.
#include "kits/film/fx/glass.h"

#include <math.h>

#define FADE_TICKS 14.0F
#define DRIP_TICKS 150.0F

enum { CRACKS = 13, CRACK_KNOTS = 6, WEBS = 3, FRONDS = 44, BARBS = 5, BLOTS = 7 };

#define SCREEN_STYLES(V) \
    V(SCREEN_CRACK, "crack", "The glass is starred.") \
    V(SCREEN_FROST, "frost", "Ferns of ice creep in from the edges.") \
    V(SCREEN_INK, "ink", "Blots land round a point, and run.") \
    V(SCREEN_PULSE, "pulse", "The edges darken in beats.")
KILN_ENUM(ScreenStyle, SCREEN_STYLES);

enum { STRUCK = KILN_KIND(SCREEN_CRACK) | KILN_KIND(SCREEN_INK) };

#define SCREEN_PARAMS(F, R) \
    F(R, 1, ScreenStyle, style, "What happens.", .def = "crack") \
    WINDOW_ROWS(F, R, 2) \
    F(R, 4, KilnOptionalTicks, over, \
      "How long it takes to spread, on the screen. If left out, 6t, or 1s for frost.", \
      .min = "1t", .max = "10s", .only = STRUCK | KILN_KIND(SCREEN_FROST)) \
    F(R, 5, KilnTicks, every, "From one beat to the next, on the screen.", .min = "0.4s", \
      .max = "3s", .def = "0.7s", .only = KILN_KIND(SCREEN_PULSE)) \
    F(R, 6, KilnValue, strength, "How much of the screen it takes.", .def = "70%") \
    F(R, 7, KilnOptionalInk, color, "If left out, white, pale blue, or ink.") \
    F(R, 8, KilnVec2, at, \
      "Where it strikes: 0% is the centre, and 100% the victim's side or the top.", \
      .unit = KILN_UNIT_RATIO, .min = "-100%", .max = "100%", .def = "35% 20%", .only = STRUCK) \
    WHEN_ROW(F, R, 9)
KILN_RECORD(ScreenParams, SCREEN_PARAMS);

// An overlay in one frame, on the glass.
typedef struct Overlay {
    KilnPoint at;
    float age;    // In ticks of the screen.
    float spread; // From 0 to 1.
    float strength;
    KilnColor color;
    KilnRandom random;
} Overlay;

static KilnColor color_of(const ScreenParams *screen) {
    static const uint32_t usual[] = {[SCREEN_CRACK] = 0xffffff,
                                     [SCREEN_FROST] = 0xcdeeff,
                                     [SCREEN_INK] = GLASS_INK,
                                     [SCREEN_PULSE] = GLASS_INK};
    return screen->color.given ? screen->color.value.color : kiln_rgb(usual[screen->style]);
}

// A dark line under a light one shows on any picture.
static void draw_fracture(KilnDrawList *list, KilnStroke stroke, KilnColor color) {
    KilnStroke under = stroke;
    under.width += 0.07F;
    kiln_draw_stroke(list, under, kiln_flat(kiln_color_fade(kiln_rgb(GLASS_INK), 0.45F)));
    kiln_draw_stroke(list, stroke, kiln_flat(color));
}

static void draw_crack(KilnCanvas *canvas, Overlay *overlay) {
    static const float knots[CRACK_KNOTS] = {0, 0.08F, 0.2F, 0.38F, 0.66F, 1};
    KilnPoint cracks[CRACKS][CRACK_KNOTS];
    for (int i = 0; i < CRACKS; i++) {
        float angle = ((float)i + kiln_random_float(&overlay->random, 0.15F, 0.85F)) / CRACKS;
        float reach = 11 * overlay->strength * kiln_random_float(&overlay->random, 0.5F, 1);
        for (int knot = 0; knot < CRACK_KNOTS; knot++) {
            float bend = kiln_random_float(&overlay->random, -0.01F, 0.01F);
            cracks[i][knot] = kiln_point_along(overlay->at, kiln_direction(angle + bend),
                                               reach * fminf(knots[knot], overlay->spread));
        }
    }
    for (int cell = 0; cell < CRACKS * WEBS; cell++) {
        const KilnPoint *one = cracks[cell % CRACKS];
        const KilnPoint *next = cracks[(cell + 1) % CRACKS];
        int knot = cell / CRACKS + 1;
        float luck = kiln_random_float(&overlay->random, 0, 1);
        float glint = kiln_random_float(&overlay->random, 0.1F, 0.75F) / (float)knot;
        const KilnPoint facet[] = {one[knot], next[knot], next[knot - 1], one[knot - 1]};
        if (luck > 0.27F * (float)(knot - 1) && knots[knot] <= overlay->spread) {
            kiln_draw_path(canvas->list, (KilnPath){facet, .count = 4},
                           kiln_flat(kiln_color_fade(overlay->color, glint)));
            draw_fracture(canvas->list, (KilnStroke){facet, 2, 0.04F}, overlay->color);
        }
    }
    for (int i = 0; i < CRACKS; i++) {
        draw_fracture(canvas->list, (KilnStroke){cracks[i], CRACK_KNOTS, i % 3 ? 0.045F : 0.08F},
                      overlay->color);
    }
    kiln_draw_glow(canvas->list, overlay->at, 0.9F * overlay->strength, kiln_flat(overlay->color));
}

// The colour at each edge, fading to nothing this far in.
static void draw_border(KilnCanvas *canvas, KilnColor color, float depth) {
    KilnPoint edge = canvas->instant->edge;
    for (int side = 0; side < 4; side++) {
        KilnPoint out = kiln_direction((float)side / 4);
        KilnPoint rim = {out.x * edge.x, out.y * edge.y};
        float deep = side % 2 ? depth : depth * 1.5F;
        KilnPoint half = side % 2 ? (KilnPoint){edge.x, deep} : (KilnPoint){deep, edge.y};
        kiln_draw_box(
            canvas->list, (KilnRoundBox){rim, half},
            kiln_linear(rim, color, kiln_point_along(rim, out, -deep), kiln_color_fade(color, 0)));
    }
}

// One stroke, which goes out to each barb and back.
static void draw_frond(KilnDrawList *list, KilnTransform place, float length, KilnColor color) {
    KilnPoint points[5 * BARBS + 2] = {place.origin};
    uint32_t count = 1;
    for (int i = 0; i < BARBS; i++) {
        float along = length * (float)(i + 1) / (BARBS + 1);
        float barb = (length - along) * 0.3F;
        KilnPoint stem = kiln_transform_apply(place, (KilnPoint){along, 0});
        for (int side = -1; side <= 1; side += 2) {
            points[count++] = stem;
            points[count++] =
                kiln_transform_apply(place, (KilnPoint){along + barb * 0.8F, (float)side * barb});
        }
        points[count++] = stem;
    }
    points[count++] = kiln_transform_apply(place, (KilnPoint){length, 0});
    kiln_draw_stroke(list, (KilnStroke){points, count, 0.02F + 0.012F * length}, kiln_flat(color));
}

static void draw_frost(KilnCanvas *canvas, Overlay *overlay) {
    KilnPoint edge = canvas->instant->edge;
    float depth = 3.6F * overlay->strength * overlay->spread;
    draw_border(canvas, kiln_color_fade(overlay->color, 0.85F), depth);
    for (int i = 0; i < FRONDS; i++) {
        float angle = ((float)i + kiln_random_float(&overlay->random, 0, 1)) / FRONDS;
        float lean = kiln_random_float(&overlay->random, -0.08F, 0.08F);
        float size = kiln_random_float(&overlay->random, 0.45F, 1);
        KilnPoint way = kiln_direction(angle);
        float corner = 1 / fmaxf(fabsf(way.x), fabsf(way.y));
        KilnPoint root = {way.x * corner * edge.x, way.y * corner * edge.y};
        draw_frond(canvas->list, kiln_transform(root, angle + 0.5F + lean, 1, false),
                   depth * size * corner * corner,
                   kiln_color_fade(kiln_color_shade(overlay->color, 0.5F), 0.4F + 0.5F * size));
    }
}

// The first lands on the point and is the largest.
static void draw_ink(KilnCanvas *canvas, Overlay *overlay) {
    for (int i = 0; i < BLOTS; i++) {
        float order = (float)i / BLOTS;
        KilnPoint way =
            kiln_direction((float)i * 0.382F + kiln_random_float(&overlay->random, 0, 0.1F));
        float size = i == 0 ? 1.3F : kiln_random_float(&overlay->random, 0.25F, 0.75F);
        float run = kiln_random_float(&overlay->random, 1.5F, 3.5F);
        float grown = kiln_clampf((overlay->spread - 0.6F * order) / 0.4F, 0, 1);
        float far = i == 0 ? 0 : overlay->strength * (2.6F + 3.5F * order);
        Blot blot = {kiln_point_offset(overlay->at, 1.3F * way.x * far, 0.8F * way.y * far),
                     size * overlay->strength * grown, kiln_hash_number(overlay->random, 1)};
        if (blot.radius > 0) {
            float length = 0.8F + run * kiln_easef(EASE_OUT, overlay->age / DRIP_TICKS);
            KilnPoint top = kiln_point_offset(blot.at, way.y * blot.radius * 0.4F, 0);
            KilnPoint end = kiln_point_offset(top, 0, -length * blot.radius);
            kiln_glass_blot(canvas, blot, overlay->color);
            kiln_draw_capsule(canvas->list, top, end, blot.radius * 0.09F,
                              kiln_flat(overlay->color));
            kiln_draw_circle(canvas->list, end, blot.radius * 0.14F, kiln_flat(overlay->color));
        }
    }
}

// It swells in a fifth of a beat, and ebbs for the rest.
static void draw_pulse(KilnCanvas *canvas, const Overlay *overlay, KilnTicks every) {
    float phase = fmodf(overlay->age, (float)every) / (float)every;
    float beat = kiln_easef(EASE_SMOOTH, fminf(phase / 0.2F, (1 - phase) / 0.8F));
    beat = canvas->view->no_flashes ? 0.5F : beat;
    float come = fminf((overlay->age + 1) / FADE_TICKS, 1);
    draw_border(canvas, kiln_color_fade(overlay->color, come * (0.55F + 0.4F * beat)),
                overlay->strength * (2.5F + 2.5F * beat));
}

static void screen_draw(KilnCanvas *canvas, const void *params, const void *state) {
    (void)state;
    const ScreenParams *screen = params;
    const KilnInstant *now = canvas->instant;
    if (canvas->layer != KILN_LAYER_TOP || !kiln_instant_within(now, screen->from, screen->until) ||
        !kiln_canvas_on(canvas, &screen->when)) {
        return;
    }
    KilnTicks usual = screen->style == SCREEN_FROST ? KILN_TICK_RATE : 6;
    float over = (float)(screen->over.given ? screen->over.value : usual);
    float age = kiln_screen_since(now, screen->from);
    Overlay overlay = {
        {kiln_float(screen->at.x) * now->edge.x, kiln_float(screen->at.y) * now->edge.y},
        age,
        kiln_easef(EASE_OUT, (age + 1) / over),
        kiln_canvas_value(canvas, &screen->strength),
        kiln_color_tempered(canvas, color_of(screen)),
        kiln_fx_random(canvas)};
    if (overlay.strength <= 0) {
        return;
    }
    bool closes = screen->until.screen < now->film->length;
    kiln_glass_begin(canvas,
                     closes ? fminf(-kiln_screen_since(now, screen->until) / FADE_TICKS, 1) : 1);
    if (screen->style == SCREEN_CRACK) {
        draw_crack(canvas, &overlay);
    } else if (screen->style == SCREEN_FROST) {
        draw_frost(canvas, &overlay);
    } else if (screen->style == SCREEN_INK) {
        draw_ink(canvas, &overlay);
    } else {
        draw_pulse(canvas, &overlay, screen->every);
    }
    kiln_draw_end(canvas->list);
}

static uint32_t screen_implies(const void *params) {
    return kiln_color_is_bloody(color_of(params)) ? KILN_KIND(KILN_CONTENT_BLOOD) : 0;
}

static KilnCost screen_cost(const void *params) {
    static const uint32_t shapes[] = {[SCREEN_CRACK] = CRACKS * (3 * WEBS + 2) + 1,
                                      [SCREEN_FROST] = FRONDS + 4,
                                      [SCREEN_INK] = BLOTS * (BLOT_SHAPES + 2),
                                      [SCREEN_PULSE] = 4};
    return (KilnCost){.shapes = shapes[((const ScreenParams *)params)->style]};
}

const KilnBlock kiln_fx_screen = {
    .name = "fx.screen",
    .id = 31,
    .summary =
        "An overlay on the lens: cracked glass, frost, splashes of ink, or a throbbing edge.",
    .known_as =
        "broken screen, lens splatter, blood on the camera, ice, damage vignette, heartbeat",
    .details = "It lies over everything and does not move with the camera. It fades over the last "
               "quarter of a second of its window. For a player who has asked for no flashes, a "
               "pulse holds steady.",
    FILM_LOOK,
    .params = &ScreenParams_type,
    .most = 4,
    .tempers_gore = true,
    .cost_rule = "One overlay, of 4 shapes for a pulse up to 144 for a crack.",
    .gore_rule = "A colour that is red like blood counts as blood, and is ink at low gore.",
    .sentence = "puts {style} on the screen from {from} until {until}[, while {when}]",
    .implies = screen_implies,
    .cost = screen_cost,
    .draw = screen_draw,
    FILM_HOOKS(0),
};
