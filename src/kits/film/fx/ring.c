// What spreads out from a blow: shock waves, dust along the floor, and cracks in it.
#include "kits/film/fx/glass.h"

#include <math.h>

#define STAGGER 0.4F       // The share of its life over which the waves set out.
#define DEEPEST_CRACK 0.6F // Metres. A floor may be no thicker.

enum { SHAPES_EACH = 3, WAVE_POINTS = 48, CRACK_KNOTS = 6 };

#define RING_KINDS(V) \
    V(RING_SHOCK, "shock", "Rings in the air, one after another.") \
    V(RING_DUST, "dust", "Puffs that roll out along the floor.") \
    V(RING_CRACKS, "cracks", "Cracks that run through the floor, and stay.")
KILN_ENUM(RingKind, RING_KINDS);

#define RING_PARAMS(F, R) \
    F(R, 1, RingKind, kind, "What spreads.", .def = "shock") \
    F(R, 2, KilnMoment, time, "When it starts.", KILN_MOMENT) \
    F(R, 3, KilnRef, on, "Its centre is where this is then. With none, the set's origin.", \
      AN_ELEMENT, .def = "") \
    F(R, 4, KilnVec2, offset, "From that. Dust and cracks are on the floor below.", NEAR_SET, \
      .def = "0m 0m") \
    F(R, 5, KilnFix, radius, "How far it gets.", .unit = KILN_UNIT_LENGTH, .min = "0.2m", \
      .max = "12m", .def = "1.8m") \
    F(R, 6, KilnTicks, life, "How much of the take that takes.", .min = "4t", .max = "5s", \
      .def = "0.45s") \
    F(R, 7, Ease, ease, "How it gets there.", .def = "out-cubic") \
    F(R, 8, KilnOptionalFix, thickness, \
      "At most. If left out, 14cm, 50cm of dust or 7cm of crack.", .unit = KILN_UNIT_LENGTH, \
      .min = "1cm", .max = "1.5m") \
    F(R, 9, KilnOptionalInk, color, "If left out, white, the colour of dust, or ink.") \
    F(R, 10, KilnOptionalInt, count, "If left out, 2 rings, 12 puffs or 7 cracks.", .min = "1", \
      .max = "13") \
    F(R, 11, KilnFix, squash, "How narrow a ring is along `angle`, as if seen from its side.", \
      .max = "90%", .def = "0%", .only = KILN_KIND(RING_SHOCK)) \
    F(R, 12, KilnFix, angle, "The way that the blow goes, anticlockwise from toward the victim.", \
      .unit = KILN_UNIT_ANGLE, .min = "-180deg", .max = "180deg", .def = "0deg", \
      .only = KILN_KIND(RING_SHOCK)) \
    F(R, 13, KilnTicks, stays, "How long they stay after the film, unless another film plays.", \
      .max = "30s", .def = "2.5s", .only = KILN_KIND(RING_CRACKS)) \
    WHEN_ROW(F, R, 14)
KILN_RECORD(RingParams, RING_PARAMS);

// A ring with its defaults filled in, in one frame.
typedef struct Spread {
    float thickness;
    KilnColor color;
    int32_t count;
    KilnPoint centre;
    float age; // 1 at the end of its life.
    KilnRandom random;
} Spread;

static Spread spread_of(const RingParams *ring) {
    static const Spread usual[] = {[RING_SHOCK] = {0.14F, {255, 255, 255, 255}, 2},
                                   [RING_DUST] = {0.5F, {236, 226, 208, 235}, 12},
                                   [RING_CRACKS] = {0.07F, {22, 18, 43, 255}, 7}};
    Spread spread = usual[ring->kind];
    spread.thickness = ring->thickness.given ? kiln_float(ring->thickness.value) : spread.thickness;
    spread.color = ring->color.given ? ring->color.value.color : spread.color;
    spread.count = ring->count.given ? ring->count.value : spread.count;
    return spread;
}

static void ring_check(KilnCheck *check, const void *params) {
    const RingParams *ring = params;
    if (ring->kind == RING_SHOCK && ring->squash == 0) {
        kiln_check_needs(check, KILN_PLACE(ring->angle), "squash");
    }
}

static float reach_at(const RingParams *ring, float age) {
    return kiln_float(ring->radius) * kiln_easef(ring->ease, age);
}

static void draw_wave(KilnDrawList *list, const RingParams *ring, const Spread *spread,
                      int32_t index) {
    float lateness = (float)index / (float)spread->count;
    float age = (spread->age - STAGGER * lateness) / (1 - STAGGER * lateness);
    float radius = reach_at(ring, age) * (1 - 0.6F * lateness);
    if (age < 0 || radius <= 0) {
        return;
    }
    KilnTransform place = kiln_transform(spread->centre, kiln_float(ring->angle), radius, false);
    KilnPoint points[WAVE_POINTS];
    for (int i = 0; i < WAVE_POINTS; i++) {
        KilnPoint way = kiln_direction((float)i / WAVE_POINTS);
        way.x *= 1 - kiln_float(ring->squash);
        points[i] = kiln_transform_apply(place, way);
    }
    float width = fminf(spread->thickness * (1 - age) * (1 - 0.5F * lateness), radius / 3);
    KilnColor color = kiln_color_fade(spread->color, 1 - age * age);
    kiln_draw_stroke(list, (KilnStroke){points, WAVE_POINTS, 2.4F * width, true},
                     kiln_flat(kiln_color_fade(color, 0.25F)));
    kiln_draw_stroke(list, (KilnStroke){points, WAVE_POINTS, width, true}, kiln_flat(color));
}

// The ring lies on the floor, so from the side its puffs crowd toward its two ends. They shrink
// away, as cartoon smoke does.
static void draw_puff(KilnCanvas *canvas, const RingParams *ring, Spread *spread, int32_t index) {
    float place =
        ((float)index + kiln_random_float(&spread->random, 0.2F, 0.8F)) / (float)spread->count;
    float side = kiln_direction(place / 2).x;
    float size = kiln_random_float(&spread->random, 0.65F, 1) * (0.45F + 0.55F * fabsf(side));
    float age = spread->age;
    float radius = spread->thickness / 2 * size * fminf(0.3F + 5 * age, 1) * (1 - age * age * age);
    KilnPoint at = {spread->centre.x + side * reach_at(ring, age),
                    radius * 0.7F + 0.25F * age * size};
    if (at.x < canvas->instant->floor_from || at.x > canvas->instant->floor_to) {
        return;
    }
    KilnColor color = kiln_color_fade(spread->color, fminf(3 * (1 - age), 1));
    KilnPaint shade = kiln_flat(kiln_color_shade(color, -0.14F));
    kiln_draw_circle(canvas->list, kiln_point_offset(at, -side * radius * 1.1F, -radius * 0.3F),
                     radius * 0.65F, shade);
    kiln_draw_circle(canvas->list, at, radius, shade);
    kiln_draw_circle(canvas->list, kiln_point_offset(at, -0.08F * radius, 0.14F * radius),
                     radius * 0.84F, kiln_flat(color));
}

// A jagged wedge from one point to another, held within the floor. Gives a point part way along.
static KilnPoint draw_fissure(KilnCanvas *canvas, Spread *spread, KilnPoint from, KilnPoint to,
                              float width) {
    const KilnInstant *now = canvas->instant;
    KilnPoint way = kiln_point_sub(to, from);
    float length = fmaxf(kiln_point_length(way), 0.001F);
    KilnPoint side = {-way.y / length, way.x / length};
    KilnPoint points[2 * CRACK_KNOTS];
    for (int i = 0; i < CRACK_KNOTS; i++) {
        float share = (float)i / (CRACK_KNOTS - 1);
        float jag = kiln_random_float(&spread->random, 0.2F, 1) * (i % 2 ? 1.0F : -1.0F);
        KilnPoint knot = kiln_point_along(kiln_point_lerp(from, to, share), side,
                                          i > 0 ? jag * fminf(length * 0.1F, 0.07F) : 0);
        points[i] = kiln_point_along(knot, side, width / 2 * (1 - share));
        points[2 * CRACK_KNOTS - 1 - i] = kiln_point_along(knot, side, -width / 2 * (1 - share));
    }
    for (int i = 0; i < 2 * CRACK_KNOTS; i++) {
        points[i] = (KilnPoint){kiln_clampf(points[i].x, now->floor_from, now->floor_to),
                                fminf(points[i].y, 0)};
    }
    kiln_draw_path(canvas->list, (KilnPath){points, .count = 2 * CRACK_KNOTS},
                   kiln_flat(spread->color));
    return kiln_point_lerp(points[2], points[2 * CRACK_KNOTS - 3], 0.5F);
}

static void draw_crack(KilnCanvas *canvas, const RingParams *ring, Spread *spread, int32_t index) {
    float place =
        ((float)index + kiln_random_float(&spread->random, 0.3F, 0.7F)) / (float)spread->count;
    float reach = reach_at(ring, spread->age) * kiln_random_float(&spread->random, 0.75F, 1);
    float flatness = fminf(DEEPEST_CRACK / kiln_float(ring->radius), 1);
    KilnPoint way = kiln_direction(-place / 2);
    way.y *= flatness;
    KilnPoint from = {spread->centre.x + way.x * reach * 0.1F, 0};
    KilnPoint to = kiln_point_along((KilnPoint){spread->centre.x, 0}, way, reach);
    float width = fminf(spread->thickness, reach / 2);
    KilnPoint fork = draw_fissure(canvas, spread, from, to, width);

    KilnPoint turned = kiln_direction(-place / 2 + (index % 2 ? 0.09F : -0.09F));
    turned.y *= flatness;
    draw_fissure(canvas, spread, fork, kiln_point_along(fork, turned, reach * 0.35F), width / 2);
}

static void ring_draw(KilnCanvas *canvas, const void *params, const void *state) {
    (void)state;
    const RingParams *ring = params;
    const KilnInstant *now = canvas->instant;
    bool lasts = ring->kind == RING_CRACKS;
    Spread spread = spread_of(ring);
    spread.age = (kiln_take_since(now, ring->time) + 1) / (float)ring->life;
    spread.color =
        kiln_color_fade(spread.color, lasts ? kiln_instant_lingering(now, ring->stays) : 1);
    if (canvas->layer != (lasts ? KILN_LAYER_TRIM : KILN_LAYER_OVER) ||
        !kiln_instant_reached(now, ring->time) || (spread.age >= 1 && !lasts) ||
        spread.color.a == 0 || !kiln_canvas_on(canvas, &ring->when)) {
        return;
    }
    spread.centre = kiln_element_point_at(now, ring->time, ring->on, ring->offset);
    spread.random = kiln_fx_random(canvas);
    for (int32_t i = 0; i < spread.count; i++) {
        if (ring->kind == RING_SHOCK) {
            draw_wave(canvas->list, ring, &spread, i);
        } else if (ring->kind == RING_DUST) {
            draw_puff(canvas, ring, &spread, i);
        } else {
            draw_crack(canvas, ring, &spread, i);
        }
    }
}

static KilnCost ring_cost(const void *params) {
    return (KilnCost){.shapes = SHAPES_EACH * (uint32_t)spread_of(params).count};
}

const KilnBlock kiln_fx_ring = {
    .name = "fx.ring",
    .id = 28,
    .summary = "Shock waves, a ring of dust, or cracks that spread through the floor.",
    .known_as = "shockwave, blast wave, sonic boom, ground pound, crater, landing dust",
    .details =
        "It slows down and stops with the take. Dust and cracks keep to the level floor, and "
        "never hang over an edge.",
    FILM_LOOK,
    .params = &RingParams_type,
    .most = 12,
    .cost_rule = "Up to 3 shapes for each ring, puff or crack, so 39 at most.",
    .sentence = "spreads {kind} for {radius}[ from {on}] at {time}[, while {when}]",
    .check = ring_check,
    .cost = ring_cost,
    .draw = ring_draw,
    FILM_HOOKS(.lingers = true),
};
