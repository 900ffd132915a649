// The layers that an aura is made of.
#include "kiln/wear_art.h"

#include <math.h>

#define TILT 0.28F // A ring is seen from a little above, so it is this much as tall as it is wide.
#define HOOP 0.035F
#define ORBITER 0.05F
#define GOLDEN 0.618034F // Stepping by this spreads any number of phases evenly.

enum { HALF_RING_POINTS = 15, TONGUE_POINTS = 7 };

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

uint32_t kiln_aura_shapes(KilnAuraKind kind, uint32_t count) {
    return kind == KILN_AURA_SHELL ? KILN_COUNT(spots) : kind == KILN_AURA_RING ? 8 : 2 * count;
}

// False when the wearer has lost that part.
static bool find_spot(const KilnActor *actor, size_t index, KilnPoint *at) {
    index %= KILN_COUNT(spots);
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

static void draw_tongue(KilnDrawList *list, KilnPoint root, KilnPoint size, float lean,
                        KilnColor color) {
    static const KilnPoint outline[TONGUE_POINTS] = {{0, -0.22F},    {0.8F, -0.1F}, {1, 0.16F},
                                                     {0.5F, 0.55F},  {0, 1},        {-0.85F, 0.35F},
                                                     {-0.9F, -0.04F}};
    KilnPoint points[TONGUE_POINTS];
    for (int i = 0; i < TONGUE_POINTS; i++) {
        float up = outline[i].y;
        points[i] = kiln_point_offset(root, outline[i].x * size.x + lean * up * up, up * size.y);
    }
    kiln_draw_path(list, (KilnPath){.points = points, .count = TONGUE_POINTS},
                   kiln_linear(points[0], kiln_color_fade(color, 0.35F),
                               kiln_point_offset(root, 0, size.y * 0.3F), color));
}

// Each grows, rises and dies away in one period, and they take turns.
static void draw_tongues(KilnDrawList *list, const KilnActor *actor, const KilnAuraStyle *aura,
                         float radius) {
    for (int core = 0; core < 2; core++) {
        KilnColor color =
            core ? kiln_color_mix(aura->color,
                                  kiln_color_fade(kiln_rgb(0xfff0a0), (float)aura->color.a / 255),
                                  0.65F)
                 : aura->color;
        for (uint32_t i = 0; i < aura->count; i++) {
            float phase = aura->phase + GOLDEN * (float)i;
            float age = phase - floorf(phase);
            float grown = sqrtf(fabsf(kiln_direction(age / 2).y)) * (core ? 0.6F : 1);
            float side = (i + i / KILN_COUNT(spots)) % 2 ? 1 : -1;
            KilnPoint root;
            if (find_spot(actor, i, &root)) {
                float out = i % KILN_COUNT(spots) == 0 ? 0.16F : 0.12F;
                root = kiln_point_offset(root, side * out * (1.2F - 0.5F * age),
                                         radius * (0.55F * age - 0.15F));
                draw_tongue(
                    list, root,
                    (KilnPoint){0.3F * radius * grown * (1.1F - 0.4F * age), radius * grown},
                    0.22F * radius * grown * kiln_direction(2 * phase).y, color);
            }
        }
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
        draw_tongues(canvas->list, actor, aura, radius);
    } else {
        (aura->kind == KILN_AURA_RING ? draw_ring : draw_orbiters)(canvas->list, aura, radius,
                                                                   behind);
    }
    kiln_draw_end(canvas->list);
}
