// A finish knows nothing of its subject's shapes. Each effect is the subject drawn again: in other
// colours, a little to one side, or through a clip.
#include "kits/common/finish.h"

#include "kiln/art.h"

#include <math.h>

#define FRONT_WIDTH 0.25F // Of each band in the soft edge of a spread, in metres.

enum {
    OUTLINE_COPIES = 8,
    SPREAD_BANDS = 3,
    GLOSS_BANDS = 2,
    GLINT_TICKS = 150, // From one to the next.
};

KilnCost kiln_finish_cost(const LookParams *look) {
    return (KilnCost){.shapes = look->back.given,
                      .copies = (look->outline.given ? OUTLINE_COPIES : 0) + look->rim.given +
                                (look->from.given ? SPREAD_BANDS : 0) +
                                (kiln_value_most(&look->gloss) > 0 ? GLOSS_BANDS : 0)};
}

// Keeps a picture's light and shade, in a material that is `dark` for black and `middle` for grey.
static KilnTone material(KilnColor dark, KilnColor middle) {
    const float darks[] = {dark.r, dark.g, dark.b};
    const float middles[] = {middle.r, middle.g, middle.b};
    KilnTone tone = kiln_tone_saturate(0);
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            tone.rows[row][column] *= 2 * (middles[row] - darks[row]) / 255;
        }
        tone.rows[row][3] = darks[row] / 255;
    }
    return tone;
}

static KilnTone tone_of(const KilnFinish *finish) {
    KilnTone none = kiln_tone_saturate(1);
    KilnTone tone =
        kiln_tone_blend(none, material(kiln_rgb(0x5a2400), kiln_rgb(0xf5b92e)), finish->gold);
    tone = kiln_tone_blend(tone, material(kiln_rgb(0x24528f), kiln_rgb(0xb4e2f7)), finish->frost);
    tone = kiln_tone_blend(tone, material(kiln_rgb(0x0c0810), kiln_rgb(0x372c2e)), finish->charred);
    tone = kiln_tone_blend(tone, material(kiln_color_shade(finish->tint, -0.7F), finish->tint),
                           finish->strength);
    return kiln_tone_blend(none, tone, finish->limit);
}

static KilnGroup toned(KilnTone tone) {
    KilnGroup group = kiln_group(kiln_translation((KilnPoint){0, 0}));
    group.tone = tone;
    return group;
}

static void draw_copy(KilnDrawList *list, const KilnSubject *subject, KilnGroup group) {
    kiln_draw_begin(list, group);
    subject->draw(subject, list);
    kiln_draw_end(list);
}

static void draw_clipped(KilnDrawList *list, const KilnSubject *subject, KilnTone tone,
                         KilnRect clip) {
    KilnGroup group = toned(tone);
    group.clipped = true;
    group.clip = clip;
    draw_copy(list, subject, group);
}

static void draw_silhouette(KilnDrawList *list, const KilnSubject *subject, KilnColor color,
                            KilnPoint way, float distance) {
    KilnGroup group = toned(kiln_tone_wash(color, 1));
    group.transform.origin = kiln_point_along((KilnPoint){0, 0}, way, distance);
    draw_copy(list, subject, group);
}

static void draw_edges(KilnDrawList *list, const KilnFinish *finish, const KilnSubject *subject,
                       KilnRect bounds, float share) {
    float width = finish->stroke * share;
    if (finish->back.given) {
        KilnPoint centre = kiln_point_lerp(bounds.min, bounds.max, 0.5F);
        KilnPoint half = kiln_point_sub(bounds.max, centre);
        kiln_draw_ellipse(list,
                          (KilnEllipse){centre, {half.x * 1.4F + 0.9F, half.y * 1.4F + 0.9F}, 0, 1},
                          kiln_flat(kiln_color_fade(finish->back.color, 0.9F * share)));
    }
    for (int i = 0; finish->outline.given && i < OUTLINE_COPIES; i++) {
        draw_silhouette(list, subject, finish->outline.color,
                        kiln_direction((float)i / OUTLINE_COPIES), width);
    }
    if (finish->rim.given) {
        draw_silhouette(list, subject, finish->rim.color, kiln_direction(0.33F),
                        finish->outline.given ? width / 2 : width);
    }
}

// Squares about the point, each within the one before it and further gone.
static void draw_spread(KilnDrawList *list, const KilnFinish *finish, const KilnSubject *subject,
                        KilnRect bounds, float share) {
    KilnPoint top = {(bounds.min.x + bounds.max.x) / 2, bounds.max.y};
    KilnPoint from =
        finish->spread == KILN_SPREAD_FROM_TOP ? kiln_point_add(top, finish->from) : finish->from;
    KilnTone tone = tone_of(finish);
    float furthest = fmaxf(fmaxf(from.x - bounds.min.x, bounds.max.x - from.x),
                           fmaxf(from.y - bounds.min.y, bounds.max.y - from.y));
    float reach = (furthest + SPREAD_BANDS * FRONT_WIDTH) * share;
    subject->draw(subject, list);
    for (int band = 1; band <= SPREAD_BANDS && reach > 0; band++) {
        draw_clipped(list, subject,
                     kiln_tone_blend(kiln_tone_saturate(1), tone, (float)band / SPREAD_BANDS),
                     (KilnRect){kiln_point_offset(from, -reach, -reach),
                                kiln_point_offset(from, reach, reach)});
        reach -= FRONT_WIDTH;
    }
}

// It crosses in the first half of its time, and is away for the second.
static void draw_glint(KilnDrawList *list, const KilnSubject *subject, KilnRect bounds,
                       KilnTone finish, float gloss, KilnTicks time) {
    float crossed = 2 * (float)(time % GLINT_TICKS) / GLINT_TICKS;
    float width = bounds.max.x - bounds.min.x;
    float half = kiln_clampf(width / 6, 0.1F, 0.5F);
    float x = bounds.min.x - half + (width + 2 * half) * crossed;
    for (int band = 1; band <= GLOSS_BANDS && crossed < 1; band++) {
        KilnTone light = kiln_tone_wash(kiln_rgb(0xfffdf0), 0.3F * (float)band * gloss);
        draw_clipped(list, subject, kiln_tone_compose(light, finish),
                     (KilnRect){{x - half, bounds.min.y - 1}, {x + half, bounds.max.y + 1}});
        half /= 2.5F;
    }
}

void kiln_art_finish(KilnDrawList *list, const KilnFinish *finish, const KilnSubject *subject,
                     float share) {
    KilnTone so_far = kiln_tone_blend(kiln_tone_saturate(1), tone_of(finish), share);
    if (finish->bare) {
        draw_copy(list, subject, toned(so_far));
        return;
    }

    // A trial drawing tells whether it has anything on this layer, and where.
    KilnDrawList before = *list;
    subject->draw(subject, list);
    KilnRect drawn = kiln_draw_list_bounds(list, before.count);
    *list = before;
    if (!(drawn.min.x <= drawn.max.x)) {
        return;
    }
    KilnRect bounds = subject->bounds.min.x < subject->bounds.max.x ? subject->bounds : drawn;

    if (!subject->backed) {
        draw_edges(list, finish, subject, bounds, share);
    }
    if (finish->spread != KILN_SPREAD_ALL_OVER && share < 1) {
        draw_spread(list, finish, subject, bounds, share);
        return;
    }
    draw_copy(list, subject, toned(so_far));
    if (finish->gloss * share > 0) {
        draw_glint(list, subject, bounds, so_far, finish->gloss * share, finish->time);
    }
}

static KilnAccent accent_of(KilnOptionalInk ink) {
    return (KilnAccent){ink.given, ink.value.color};
}

void kiln_finish_draw(KilnCanvas *canvas, const LookParams *look, const KilnSubject *subject,
                      float share, float limit) {
    KilnCost cost = kiln_finish_cost(look);
    KilnFinish finish = {
        .gold = kiln_canvas_value(canvas, &look->gold),
        .frost = kiln_canvas_value(canvas, &look->frost),
        .charred = kiln_canvas_value(canvas, &look->charred),
        .tint = look->tint.value.color,
        .strength = look->tint.given ? kiln_canvas_value(canvas, &look->strength) : 0,
        .limit = limit,
        .bare = canvas->shed || cost.shapes + cost.copies == 0,
        .outline = accent_of(look->outline),
        .rim = accent_of(look->rim),
        .back = accent_of(look->back),
        .stroke = kiln_float(look->stroke),
        .from = kiln_point(look->from.value),
        .gloss = kiln_canvas_value(canvas, &look->gloss),
        .time = kiln_world_tick(canvas->world),
    };
    if (look->from.given && canvas->instant) {
        finish.spread = KILN_SPREAD_FROM_POINT;
        finish.from = kiln_point_add(kiln_canvas_anchor(canvas, look->on.node), finish.from);
    } else if (look->from.given) {
        finish.spread = KILN_SPREAD_FROM_TOP;
    }
    kiln_art_finish(canvas->list, &finish, subject, share);
}
