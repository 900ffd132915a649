#include "kits/map/art/forces.h"

#include "kits/map/art/motes.h"

#define BRISK 20.0F // The acceleration that is drawn at full length and brightness.

enum { MOST_MOTES = 48, STREAK_POINTS = 9, FEATHERS = 4, MOST_RINGS = 12 };

typedef struct Field {
    KilnDrawList *list;
    KilnRect rect;
    Motes motes;
    KilnColor color, shadow; // The shadow keeps pale marks plain against a pale sky.
    float vigour;            // From 0 to 1.
    float travel;
} Field;

// Marks fade toward the sides, so that none crosses them.
static float fade_at(const Field *field, KilnPoint at) {
    KilnRect rect = field->rect;
    float room = fminf(fminf(at.x - rect.min.x, rect.max.x - at.x),
                       fminf(at.y - rect.min.y, rect.max.y - at.y));
    return kiln_clampf(room * 2.5F, 0, 1);
}

static void draw_arrow(const Field *field, KilnPoint tip, KilnPoint way, float half,
                       float opacity) {
    kiln_draw_chevron(field->list, kiln_point_offset(tip, 0, -0.035F), way, half,
                      kiln_color_fade(field->shadow, 0.4F * opacity));
    kiln_draw_chevron(field->list, tip, way, half, kiln_color_fade(field->color, opacity));
}

// A tint with soft sides.
static void draw_haze(const Field *field, KilnColor tint, float opacity) {
    KilnPoint size = kiln_point_sub(field->rect.max, field->rect.min);
    float feather = fminf(0.1F, fminf(size.x, size.y) / (2 * FEATHERS));
    for (int i = 0; i < FEATHERS; i++) {
        float inset = feather * (float)i;
        KilnRect rect = {kiln_point_offset(field->rect.min, inset, inset),
                         kiln_point_offset(field->rect.max, -inset, -inset)};
        kiln_draw_rect(field->list, rect, 0.6F - inset,
                       kiln_flat(kiln_color_fade(tint, opacity / FEATHERS)));
    }
}

// It fades from its first point to its last.
static void draw_streak(KilnDrawList *list, const KilnPoint points[STREAK_POINTS], float width,
                        KilnColor color) {
    kiln_draw_stroke(
        list, (KilnStroke){points, STREAK_POINTS, width},
        kiln_linear(points[0], color, points[STREAK_POINTS - 1], kiln_color_fade(color, 0)));
}

// `way` is that of the push at full strength.
static void draw_push(const Field *field, KilnPoint way, float sign, float rate, bool watery) {
    KilnPoint heading = {way.x * sign, way.y * sign};
    KilnPoint across = {way.y, -way.x};
    for (int i = 0; i < field->motes.count; i++) {
        Mote mote = kiln_mote(&field->motes, i);
        float life = kiln_fraction(mote.phase + field->travel * rate);
        float along = (life - 0.5F) * 3.2F;
        float length = (0.9F + 1.3F * field->vigour) * (0.6F + 0.4F * mote.size);
        KilnPoint points[STREAK_POINTS];
        for (int j = 0; j < STREAK_POINTS; j++) {
            float place = along - sign * length * ((float)j / (STREAK_POINTS - 1) - 0.5F);
            float sway = kiln_direction(mote.phase + place * (watery ? 0.9F : 0.25F)).y;
            points[j] = kiln_point_along(kiln_point_along(mote.at, way, place), across,
                                         sway * (watery ? 0.06F : 0.1F));
        }
        float opacity = kiln_swell(life) * fade_at(field, points[0]) *
                        fade_at(field, points[STREAK_POINTS / 2]) * fminf(5 * field->vigour, 1);
        if (opacity > 0) {
            draw_streak(field->list, points, 0.13F, kiln_color_fade(field->shadow, 0.3F * opacity));
            draw_streak(field->list, points, 0.065F, kiln_color_fade(field->color, opacity));
            draw_arrow(field, points[0], heading, 0.1F + 0.06F * field->vigour, opacity);
        }
    }
}

// Bubbles and arrows float up where gravity is weak, and stacked arrows sink where it is strong.
static void draw_gravity(const Field *field, float lightness, float sign) {
    KilnPoint heading = {0, lightness * sign > 0 ? 1 : -1};
    for (int i = 0; i < field->motes.count; i++) {
        Mote mote = kiln_mote(&field->motes, i);
        float life = kiln_fraction(mote.phase + field->travel * lightness * 0.45F);
        KilnPoint at = kiln_point_offset(mote.at, 0, (life - 0.5F) * 1.8F);
        float opacity = kiln_swell(life) * fade_at(field, at) * fminf(4 * field->vigour, 0.85F);
        if (heading.y > 0 && mote.size < 0.55F) {
            kiln_draw_ring(field->list, at, 0.05F + 0.14F * mote.size, 0.03F,
                           kiln_flat(kiln_color_fade(field->color, opacity)));
            continue;
        }
        float half = 0.13F + 0.1F * field->vigour;
        draw_arrow(field, at, heading, half, opacity);
        kiln_draw_chevron(field->list, kiln_point_along(at, heading, -half), heading, half,
                          kiln_color_fade(field->color, opacity / 2));
    }
}

// Rings of arcs about the centre, the inner ones turning faster.
static void draw_swirl(const Field *field, float rate, float sign) {
    KilnPoint centre = kiln_point_lerp(field->rect.min, field->rect.max, 0.5F);
    KilnPoint size = kiln_point_sub(field->rect.max, field->rect.min);
    float reach = fmaxf(size.x, size.y) / 2;
    int rings = (int)kiln_clampf(reach / 0.6F, 1, MOST_RINGS);
    float turning = rate * sign > 0 ? 1 : -1;
    for (int i = 0; i < 3 * rings; i++) {
        int ring = i / 3;
        float radius = reach * ((float)ring + 0.7F) / (float)rings;
        float angle = kiln_fraction((float)(i % 3) / 3 + 0.13F * (float)ring +
                                    field->travel * rate / (1 + radius));
        float sweep = fminf((0.1F + 0.25F * field->vigour) / radius, 0.22F);
        KilnPoint out = kiln_direction(angle);
        KilnPoint head = kiln_point_along(centre, out, radius);
        KilnPoint tail = kiln_point_along(centre, kiln_direction(angle - turning * sweep), radius);
        float opacity = fade_at(field, head) * fminf(4 * field->vigour, 0.8F);
        kiln_draw_arc(field->list,
                      (KilnArc){centre, radius, 0.055F, turning > 0 ? angle - sweep : angle, sweep},
                      kiln_linear(head, kiln_color_fade(field->color, opacity), tail,
                                  kiln_color_fade(field->color, 0)));
        draw_arrow(field, head, (KilnPoint){-out.y * turning, out.x * turning},
                   0.1F + 0.06F * field->vigour, opacity);
    }
}

static KilnColor tint_of(const ForceArt *art) {
    if (art->fill.given) {
        return art->fill.value.color;
    }
    if (art->zone->kind == KILN_ZONE_GRAVITY) {
        return kiln_rgb(art->zone->strength > KILN_ONE ? 0x6a3fd0 : VIOLET);
    }
    return kiln_rgb(art->zone->kind == KILN_ZONE_SWIRL ? 0x3fd6c4
                    : art->watery                      ? 0x2f9bff
                                                       : 0x7fb2e8);
}

void kiln_force_draw(KilnCanvas *canvas, ForceArt art) {
    if (canvas->layer != KILN_LAYER_UNDER) {
        return;
    }
    KilnZoneKind kind = art.zone->kind;
    float full = kind == KILN_ZONE_PUSH      ? kiln_point_length(art.push) / BRISK
                 : kind == KILN_ZONE_GRAVITY ? fabsf(art.pull)
                                             : fabsf(art.pull) / BRISK;
    float sign = art.strength < 0 ? -1 : 1;
    float rate = 0.35F + 0.75F * fminf(full, 1.5F);
    KilnColor tint = kiln_color_mix(tint_of(&art), kiln_rgb(AMBER), art.warning);
    KilnRect rect = kiln_rect(art.zone->box);
    Field field = {
        .list = canvas->list,
        .rect = rect,
        .motes = kiln_motes(canvas->view, rect, kind == KILN_ZONE_GRAVITY ? 1.2F : 1.4F,
                            canvas->tier == KILN_TIER_LOW ? MOST_MOTES / 3 : MOST_MOTES),
        .color = kiln_color_mix(kiln_rgb(0xffffff), tint, 0.15F + 0.7F * art.warning),
        .shadow = kiln_color_shade(tint, -0.6F),
        .vigour = fminf(fmaxf(full * fabsf(art.strength), art.warning > 0 ? 0.25F : 0), 1),
        .travel = art.travel,
    };
    float body = kind == KILN_ZONE_PUSH && !art.watery ? 0.2F : 0.36F;
    float haze = body * (0.25F * art.readiness + 0.75F * sqrtf(field.vigour)) + 0.2F * art.warning;
    if (haze > 0) {
        draw_haze(&field, tint, haze);
    }
    if (field.vigour <= 0 || full <= 0) {
        return;
    }
    if (kind == KILN_ZONE_PUSH) {
        KilnPoint way = {art.push.x / (full * BRISK), art.push.y / (full * BRISK)};
        draw_push(&field, way, sign, rate, art.watery);
    } else if (kind == KILN_ZONE_GRAVITY) {
        draw_gravity(&field, art.pull, sign);
    } else {
        draw_swirl(&field, (art.pull < 0 ? -0.6F : 0.6F) * rate, sign);
    }
}
