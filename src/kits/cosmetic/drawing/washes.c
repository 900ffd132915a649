// Lays materials' washes out on what they coat.
#include "kiln/wear_art.h"

#include <math.h>

#define PATTERN_REPEAT 64.0F // Every pattern is the same this many cells on.
#define GLINT_WIDTH 0.22F    // A share of the way across.
#define SMALLEST 0.001F      // Of a half size, in metres.

enum { GLINT_TICKS = 150, GLINT_CROSSING_TICKS = 40 };

KilnWorkpiece kiln_workpiece(KilnRect bounds) {
    KilnTransform unmoved = kiln_translation((KilnPoint){0, 0});
    return (KilnWorkpiece){unmoved, unmoved, bounds, bounds};
}

// Its x is -1 and 1 at the two sides of the bounds along an angle, and is then narrowed to `width`
// about `offset`.
static KilnTransform across(KilnTransform frame, KilnRect bounds, float angle, float offset,
                            float width) {
    KilnPoint way = kiln_direction(angle);
    KilnPoint size = kiln_point_sub(bounds.max, bounds.min);
    float half = fmaxf((fabsf(way.x * size.x) + fabsf(way.y * size.y)) / 2, SMALLEST);
    KilnPoint middle =
        kiln_point_along(kiln_point_lerp(bounds.min, bounds.max, 0.5F), way, offset * half);
    return kiln_transform_compose(frame, kiln_transform(middle, angle, half * width, false));
}

KilnWash kiln_wash_coat(const KilnCoatStyle *style, const KilnWorkpiece *piece) {
    KilnColor color = style->colors[0];
    KilnWash wash = {KILN_WASH_FLAT, .colors = {color, color, color}, .strength = style->strength,
                     .place = piece->whole};
    switch (style->kind) {
    case KILN_COAT_BASE:
        break;
    case KILN_COAT_GRADIENT:
        wash.kind = KILN_WASH_RAMP;
        wash.colors[1] = style->colors[1];
        wash.colors[2] = style->colors[2];
        wash.place = across(piece->whole, piece->whole_bounds, style->angle, 0, 1);
        break;
    case KILN_COAT_SHEEN:
        wash.kind = KILN_WASH_BAND;
        wash.blend = KILN_BLEND_SCREEN;
        wash.place =
            across(piece->whole, piece->whole_bounds, style->angle, style->offset, style->width);
        break;
    case KILN_COAT_RIM:
        wash.kind = KILN_WASH_BAND;
        wash.blend = KILN_BLEND_SCREEN;
        wash.place = across(piece->part, piece->part_bounds, style->angle, 1, 3 * style->width);
        break;
    case KILN_COAT_OUTLINE:
        wash.blend = KILN_BLEND_NORMAL;
        wash.lines = true;
        break;
    case KILN_COAT_EMISSIVE:
        wash.blend = KILN_BLEND_ADD;
        break;
    }
    return wash;
}

KilnTransform kiln_pattern_place(const KilnWorkpiece *piece, float size, float angle,
                                 KilnPoint slid) {
    KilnPoint wrapped = {fmodf(slid.x, PATTERN_REPEAT), fmodf(slid.y, PATTERN_REPEAT)};
    KilnTransform cells = kiln_transform((KilnPoint){0, 0}, angle, size, false);
    return kiln_transform_compose(piece->part,
                                  kiln_transform_compose(cells, kiln_translation(wrapped)));
}

KilnWash kiln_wash_glint(const KilnWorkpiece *piece, KilnColor color, float strength, float angle,
                         float phase) {
    KilnCoatStyle style = {
        KILN_COAT_SHEEN, {color}, strength, angle, (2 * phase - 1) * (1 + GLINT_WIDTH),
        GLINT_WIDTH};
    return kiln_wash_coat(&style, piece);
}

KilnWash kiln_wash_weapon_glint(const KilnWorkpiece *piece, float strength, float time) {
    float phase = fmodf(time, GLINT_TICKS) / GLINT_CROSSING_TICKS;
    return kiln_wash_glint(piece, kiln_rgb(0xffffff), phase < 1 ? strength : 0, -0.06F, phase);
}

// About the axis of the greys, so that those stay as they are.
static KilnColor turn_hue(KilnColor color, float turns) {
    KilnPoint way = kiln_direction(turns);
    float same = (1 + 2 * way.x) / 3;
    float before = (1 - way.x) / 3 + way.y * 0.57735F;
    float after = (1 - way.x) / 3 - way.y * 0.57735F;
    KilnTone tone = {{{same, after, before}, {before, same, after}, {after, before, same}}};
    return kiln_tone_apply(&tone, color);
}

void kiln_wash_recolor(KilnWash *wash, float hue, float light) {
    for (KilnColor *color = wash->colors; color < wash->colors + KILN_COUNT(wash->colors);
         color++) {
        *color = hue != 0 ? turn_hue(*color, hue) : *color;
        *color = light > 0 && !wash->lines ? kiln_color_shade(*color, fminf(light, 1)) : *color;
    }
}

float kiln_material_time(const KilnCanvas *canvas, KilnTicks time, bool moving) {
    if (canvas->tier == KILN_TIER_LOW) {
        return (float)(moving ? time - time % 2 : time);
    }
    return moving ? fmaxf((float)time - canvas->wearer->wearing.lag, 0) : (float)time;
}

void kiln_glaze_add(KilnGlaze *glaze, KilnWash wash) {
    if (wash.strength > 0 && glaze->count < KILN_MAX_WASHES) {
        glaze->washes[glaze->count++] = wash;
    }
}

KilnGlaze kiln_glazier_glaze(KilnGlazier glazier, const KilnWorkpiece *piece) {
    KilnGlaze glaze = {0};
    if (glazier.glaze) {
        glazier.glaze(glazier.context, piece, &glaze);
    }
    return glaze;
}

void kiln_draw_glazed(KilnDrawList *list, KilnTransform place, const KilnGlaze *glaze) {
    KilnGroup group = kiln_group(place);
    group.glaze = glaze->count > 0 ? glaze : NULL;
    kiln_draw_begin(list, group);
}
