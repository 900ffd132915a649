// The layers that an aura is made of.
#include "kiln/wear_art.h"

#include <math.h>

#define TILT 0.28F // A ring is seen from a little above, so it is this much as tall as it is wide.
#define HOOP 0.035F
#define ORBITER 0.05F
#define GOLDEN 0.618034F // Stepping by this spreads any number of phases evenly.

enum { HALF_RING_POINTS = 15, TONGUE_POINTS = 15, DRAUGHT_TICKS = 5 };

// Places along the body, from the feet up: a share of the way between two joints.
static const struct {
    KilnJoint from, to;
    float share;
} spots[] = {
    {KILN_JOINT_HEAD, KILN_JOINT_HEAD, 0},
    {KILN_JOINT_NECK, KILN_JOINT_HIP, 0.25F},
    {KILN_JOINT_BACK_KNEE, KILN_JOINT_BACK_HEEL, 0.5F},
    {KILN_JOINT_FRONT_KNEE, KILN_JOINT_FRONT_HEEL, 0.5F},
    {KILN_JOINT_HIP, KILN_JOINT_NECK, 0},
    {KILN_JOINT_FRONT_ELBOW, KILN_JOINT_BACK_ELBOW, 0.3F},
};

// Where a tongue of flame is rooted: near a place between two joints.
typedef struct Hearth {
    KilnJoint from, to;
    float share;
    KilnPoint offset; // It leans the same way.
    float size;
} Hearth;

// In an order that spreads any number of them over the body.
static const Hearth hearths[] = {
    {KILN_JOINT_HEAD, KILN_JOINT_HEAD, 0, {0, 0.18F}, 0.95F},
    {KILN_JOINT_NECK, KILN_JOINT_HIP, 0.55F, {-0.18F, 0}, 1},
    {KILN_JOINT_NECK, KILN_JOINT_HIP, 0.7F, {0.17F, 0}, 1},
    {KILN_JOINT_BACK_KNEE, KILN_JOINT_BACK_HEEL, 0.35F, {-0.1F, 0}, 1},
    {KILN_JOINT_FRONT_KNEE, KILN_JOINT_FRONT_HEEL, 0.45F, {0.1F, 0}, 1},
    {KILN_JOINT_HEAD, KILN_JOINT_HEAD, 0, {-0.2F, 0.02F}, 0.9F},
    {KILN_JOINT_HEAD, KILN_JOINT_HEAD, 0, {0.2F, 0.04F}, 0.8F},
    {KILN_JOINT_HIP, KILN_JOINT_BACK_KNEE, 0.3F, {-0.12F, 0}, 0.8F},
    {KILN_JOINT_HIP, KILN_JOINT_FRONT_KNEE, 0.5F, {0.12F, 0}, 0.7F},
    {KILN_JOINT_BACK_HEEL, KILN_JOINT_BACK_HEEL, 0, {-0.12F, 0.03F}, 0.6F},
    {KILN_JOINT_FRONT_HEEL, KILN_JOINT_FRONT_HEEL, 0, {0.14F, 0.03F}, 0.6F},
    {KILN_JOINT_FRONT_HAND, KILN_JOINT_FRONT_HAND, 0, {0.03F, 0.04F}, 0.7F},
};

uint32_t kiln_aura_shapes(KilnAuraKind kind, uint32_t count) {
    return kind == KILN_AURA_SHELL ? KILN_COUNT(spots) : kind == KILN_AURA_RING ? 8 : 2 * count;
}

// False when the wearer has lost that part.
static bool find_spot(const KilnActor *actor, size_t index, KilnPoint *at) {
    *at = kiln_point_lerp(actor->joints[spots[index].from], actor->joints[spots[index].to],
                          spots[index].share);
    return actor->bones & KILN_KIND(spots[index].from);
}

static void draw_shell(KilnDrawList *list, const KilnActor *actor, const KilnAuraStyle *aura,
                       float radius) {
    for (size_t i = 0; i < KILN_COUNT(spots); i++) {
        KilnPoint at;
        if (find_spot(actor, i, &at)) {
            kiln_draw_glow(list, at, 0.15F + radius, kiln_flat(kiln_color_fade(aura->color, 0.6F)));
        }
    }
}

// The way that flames stream, behind a wearer who is on the move.
static KilnPoint find_draught(const KilnWearer *wearer) {
    KilnTicks tick = (KilnTicks)ceilf(wearer->time);
    KilnWearer now;
    KilnWearer then;
    if (!kiln_wearer_then(wearer, tick, &now) ||
        !kiln_wearer_then(wearer, tick - DRAUGHT_TICKS, &then)) {
        return (KilnPoint){0, 0};
    }
    KilnPoint way = kiln_point_sub(then.wearing.actor.joints[KILN_JOINT_HIP],
                                   now.wearing.actor.joints[KILN_JOINT_HIP]);
    return (KilnPoint){kiln_clampf(way.x, -0.5F, 0.5F), kiln_clampf(way.y, -0.3F, 0)};
}

// It is round below and pointed above, and a wave runs up it. `bend` moves its tip, as a share of
// its height.
static void trace_tongue(KilnPoint root, float height, KilnPoint bend, float phase,
                         KilnPoint points[TONGUE_POINTS]) {
    // Half of its width, at each height.
    static const KilnPoint side[] = {{0.15F, -0.28F}, {0.3F, -0.14F}, {0.36F, 0.06F},
                                     {0.33F, 0.26F},  {0.24F, 0.45F}, {0.135F, 0.64F},
                                     {0.05F, 0.83F},  {0, 1}};
    for (size_t i = 0; i < KILN_COUNT(side); i++) {
        float up = fmaxf(side[i].y, 0);
        float wave = 0.13F * up * kiln_direction(0.9F * up - phase).y;
        float out = bend.x * up * (1.4F - 0.4F * up);
        KilnPoint spine =
            kiln_point_offset(root, height * (out + wave), height * (side[i].y + bend.y * up));
        points[i] = kiln_point_offset(spine, height * side[i].x, 0);
        points[TONGUE_POINTS - 1 - i] = kiln_point_offset(spine, -height * side[i].x, 0);
    }
}

// They are one path, so that they join into a sheet that is no darker where they overlap. Their
// roots do not depend on their height, so a lower layer of the same period lies within a taller.
static void draw_tongues(KilnDrawList *list, const KilnWearer *wearer, const KilnAuraStyle *aura,
                         float radius) {
    const KilnActor *actor = &wearer->wearing.actor;
    KilnPoint draught = find_draught(wearer);
    KilnPoint points[KILN_COUNT(hearths) * TONGUE_POINTS];
    uint32_t ends[KILN_COUNT(hearths)];
    KilnPath sheet = {points, ends};
    for (uint32_t i = 0; i < aura->count && i < KILN_COUNT(hearths); i++) {
        const Hearth *hearth = &hearths[i];
        if (actor->bones & KILN_KIND(hearth->from)) {
            float phase = aura->phase + GOLDEN * (float)i;
            float height = radius * hearth->size * (0.88F + 0.12F * kiln_direction(phase).x);
            KilnPoint root = kiln_point_lerp(actor->joints[hearth->from], actor->joints[hearth->to],
                                             hearth->share);
            trace_tongue(kiln_point_add(root, hearth->offset), height,
                         kiln_point_offset(draught, 1.5F * hearth->offset.x, 0), phase,
                         points + sheet.count);
            sheet.count += TONGUE_POINTS;
            ends[sheet.contour_count++] = sheet.count;
        }
    }
    if (sheet.count > 0) {
        kiln_draw_path(list, sheet,
                       kiln_linear(kiln_point_offset(aura->centre, 0, -1),
                                   kiln_color_shade(aura->color, 0.25F),
                                   kiln_point_offset(aura->centre, 0, 0.6F), aura->color));
    }
}

// The half that is behind its centre, or else the one in front.
static void draw_ring(KilnDrawList *list, const KilnAuraStyle *aura, float radius, bool behind) {
    KilnPoint points[HALF_RING_POINTS];
    for (int i = 0; i < HALF_RING_POINTS; i++) {
        KilnPoint way =
            kiln_direction((behind ? 0 : 0.5F) + 0.5F * (float)i / (HALF_RING_POINTS - 1));
        points[i] = kiln_point_offset(aura->centre, way.x * radius, way.y * radius * TILT);
    }
    kiln_draw_stroke(list, (KilnStroke){points, HALF_RING_POINTS, 2.6F * HOOP},
                     kiln_flat(kiln_color_fade(aura->color, 0.3F)));
    kiln_draw_stroke(list, (KilnStroke){points, HALF_RING_POINTS, HOOP},
                     kiln_flat(kiln_color_shade(aura->color, 0.25F)));
}

static void draw_orbiters(KilnDrawList *list, const KilnAuraStyle *aura, float radius,
                          bool behind) {
    for (uint32_t i = 0; i < aura->count; i++) {
        KilnPoint way = kiln_direction(aura->phase + (float)i / (float)aura->count);
        KilnPoint at =
            kiln_point_offset(aura->centre, way.x * radius, (way.y + 0.5F * way.x) * radius * TILT);
        float size = ORBITER * (1 - 0.2F * way.y);
        if ((way.y > 0) == behind) {
            kiln_draw_glow(list, at, 2.8F * size, kiln_flat(aura->color));
            kiln_draw_circle(list, at, size, kiln_flat(kiln_color_shade(aura->color, 0.6F)));
        }
    }
}

void kiln_art_aura(const KilnCanvas *canvas, const KilnAuraStyle *aura) {
    const KilnActor *actor = &canvas->wearer->wearing.actor;
    bool behind = canvas->wearer->depth == KILN_DEPTH_WAKE;
    bool circles = aura->kind == KILN_AURA_RING || aura->kind == KILN_AURA_ORBITERS;
    if (!behind && !(circles && canvas->wearer->depth == KILN_DEPTH_FRONT)) {
        return;
    }
    float radius = aura->radius * (1 - aura->pulse * (1 - kiln_direction(aura->phase).x) / 2);
    KilnTransform frame = kiln_translation(aura->centre);
    KilnRect bounds = {{-aura->radius, -1}, {aura->radius, 1}};
    KilnGlaze glaze =
        kiln_glazier_glaze(aura->glazier, &(KilnWorkpiece){frame, frame, bounds, bounds});
    kiln_draw_glazed(canvas->list, kiln_translation((KilnPoint){0, 0}), &glaze);
    if (aura->kind == KILN_AURA_SHELL) {
        draw_shell(canvas->list, actor, aura, radius);
    } else if (aura->kind == KILN_AURA_TONGUES) {
        draw_tongues(canvas->list, canvas->wearer, aura, radius);
    } else {
        (aura->kind == KILN_AURA_RING ? draw_ring : draw_orbiters)(canvas->list, aura, radius,
                                                                   behind);
    }
    kiln_draw_end(canvas->list);
}
