// Draws liquids. All of it is a function of place and time, so nothing is remembered.
#include "kits/map/art/motes.h"
#include "kits/map/liquids/fluid.h"

#define WAVE_STEP 0.25F
#define GLOW_HEIGHT 2.2F
#define DETAIL_DEPTH 3.2F // Below this it is plain.

enum {
    MOST_STEPS = 160, // Along the surface.
    MOST_ON_SURFACE = 24,
    MOST_BELOW = 64,
};

typedef struct Hues {
    KilnColor crest, shallow, middle, deep;
} Hues;

// A liquid as one frame shows it.
typedef struct Pool {
    KilnDrawList *list;
    const KilnView *view;
    KilnRect rect, seen; // All of it, and the part in view.
    Hues hues;
    float time, swell, drift;
    bool detailed;
} Pool;

static Hues hues_of(const FluidArt *art) {
    static const uint32_t usual[][4] = {
        [FLUID_WATER] = {0xeafcff, 0x5fd8f0, 0x2196d8, 0x123f8c},
        [FLUID_LAVA] = {0xfff3a8, 0xffb424, 0xf4551c, 0x8c1424},
        [FLUID_ACID] = {0xf4ffc2, 0xb8f23a, 0x48b82e, 0x12542f},
    };
    if (art->fill.given) {
        KilnColor color = art->fill.value.color;
        return (Hues){kiln_color_shade(color, 0.85F), kiln_color_shade(color, 0.35F), color,
                      kiln_color_shade(color, -0.55F)};
    }
    const uint32_t *hex = usual[art->kind];
    return (Hues){kiln_rgb(hex[0]), kiln_rgb(hex[1]), kiln_rgb(hex[2]), kiln_rgb(hex[3])};
}

static float wave(float turns) {
    return kiln_direction(kiln_fraction(turns)).y;
}

static float surface_at(const Pool *pool, float x) {
    float along = x - pool->drift;
    return pool->rect.max.y + pool->swell * (0.055F * wave(along / 3.7F - pool->time * 0.31F) +
                                             0.03F * wave(along / 1.6F + pool->time * 0.43F));
}

// Samples lie on a grid that is fixed in the world, so the line holds still as the camera moves.
static uint32_t trace_surface(const Pool *pool, KilnPoint points[MOST_STEPS]) {
    float step = WAVE_STEP;
    while ((pool->seen.max.x - pool->seen.min.x) / step > MOST_STEPS - 3) {
        step *= 2;
    }
    float first = floorf(pool->seen.min.x / step);
    uint32_t count = 0;
    do {
        float x = kiln_clampf((first + (float)count) * step, pool->seen.min.x, pool->seen.max.x);
        points[count++] = (KilnPoint){x, surface_at(pool, x)};
    } while (count < MOST_STEPS && points[count - 1].x < pool->seen.max.x);
    return count;
}

// From the surface down to a depth, fading from one colour to another over `fade` metres.
static void fill_down(const Pool *pool, float depth, KilnColor top, float fade, KilnColor bottom) {
    KilnPoint points[MOST_STEPS + 2];
    uint32_t count = trace_surface(pool, points);
    float surface = pool->rect.max.y;
    float floor = fmaxf(surface - depth, pool->seen.min.y);
    points[count++] = (KilnPoint){pool->seen.max.x, floor};
    points[count++] = (KilnPoint){pool->seen.min.x, floor};
    kiln_draw_path(
        pool->list, (KilnPath){.points = points, .count = count},
        kiln_linear((KilnPoint){0, surface}, top, (KilnPoint){0, surface - fade}, bottom));
}

static void stroke_surface(const Pool *pool, float width, KilnColor color) {
    KilnPoint points[MOST_STEPS];
    uint32_t count = trace_surface(pool, points);
    kiln_draw_stroke(pool->list, (KilnStroke){points, count, width}, kiln_flat(color));
}

// The far side of the surface, a little higher and out of step with the near.
static Pool far_side(const Pool *pool) {
    Pool far = *pool;
    far.rect.max.y += 0.04F + 0.05F * pool->swell;
    far.time += 1.7F;
    far.drift = pool->drift * 0.7F + 1;
    return far;
}

static Motes surface_motes(const Pool *pool, float pitch) {
    KilnRect line = {{pool->rect.min.x, pool->rect.max.y - 0.01F}, pool->rect.max};
    return kiln_motes(pool->view, line, pitch, MOST_ON_SURFACE);
}

static Motes sunken_motes(const Pool *pool, float pitch) {
    // Turned upside down, so that its rows are counted from the surface and rise with it.
    KilnView view = *pool->view;
    view.centre.y = pool->rect.max.y - view.centre.y;
    float depth = fminf(pool->rect.max.y - pool->rect.min.y, DETAIL_DEPTH);
    KilnRect depths = {{pool->rect.min.x, 0}, {pool->rect.max.x, depth}};
    return kiln_motes(&view, depths, pitch, MOST_BELOW);
}

// How far a point is from the nearest side or the bottom.
static float room_at(const Pool *pool, KilnPoint at) {
    return fminf(fminf(at.x - pool->rect.min.x, pool->rect.max.x - at.x), at.y - pool->rect.min.y);
}

static void draw_light_shafts(const Pool *pool) {
    Motes shafts = surface_motes(pool, 2.3F);
    for (int i = 0; i < shafts.count; i++) {
        Mote mote = kiln_mote(&shafts, i);
        float length = fminf(1.8F + 1.8F * mote.size, pool->rect.max.y - pool->rect.min.y);
        float half = 0.12F + 0.22F * mote.size;
        KilnPoint top = {mote.at.x, pool->rect.max.y - 0.1F * pool->swell};
        KilnPoint foot = {mote.at.x - 0.25F * length, pool->rect.max.y - length};
        float bright = 0.15F + 0.08F * wave(mote.phase + pool->time * 0.2F);
        KilnPoint corners[] = {kiln_point_offset(top, -half, 0), kiln_point_offset(top, half, 0),
                               kiln_point_offset(foot, 1.6F * half, 0),
                               kiln_point_offset(foot, -1.6F * half, 0)};
        if (corners[3].x > pool->rect.min.x && corners[1].x < pool->rect.max.x) {
            kiln_draw_quad(pool->list, corners,
                           kiln_linear(top, kiln_color_fade(pool->hues.crest, bright),
                                       (KilnPoint){top.x, foot.y},
                                       kiln_color_fade(pool->hues.crest, 0)));
        }
    }
}

static void draw_glints(const Pool *pool) {
    Motes glints = surface_motes(pool, 1.3F);
    for (int i = 0; i < glints.count; i++) {
        Mote mote = kiln_mote(&glints, i);
        float life = kiln_fraction(mote.phase + pool->time * 0.3F);
        float half = (0.1F + 0.2F * mote.size) * kiln_swell(life);
        KilnPoint at = {mote.at.x, surface_at(pool, mote.at.x) - 0.2F - 0.25F * mote.phase};
        if (room_at(pool, at) > 0.35F) {
            kiln_draw_capsule(
                pool->list, kiln_point_offset(at, -half, 0), kiln_point_offset(at, half, 0), 0.025F,
                kiln_flat(kiln_color_fade(pool->hues.crest, 0.6F * kiln_swell(life))));
        }
    }
}

static void draw_sunken_bubbles(const Pool *pool, float pitch, float opacity) {
    Motes bubbles = sunken_motes(pool, pitch);
    for (int i = 0; i < bubbles.count; i++) {
        Mote mote = kiln_mote(&bubbles, i);
        float life = kiln_fraction(mote.phase + pool->time * 0.22F);
        KilnPoint at = {mote.at.x + 0.06F * wave(3 * life),
                        pool->rect.max.y - mote.at.y - 0.9F + 0.8F * life};
        if (room_at(pool, at) > 0.15F) {
            kiln_draw_ring(
                pool->list, at, 0.04F + 0.06F * mote.size, 0.025F,
                kiln_flat(kiln_color_fade(pool->hues.crest, opacity * kiln_swell(life))));
        }
    }
}

// Most of its colour lies behind the solids, so that swimmers stay easy to see.
static void draw_water(const Pool *pool, KilnLayer layer) {
    const Hues *hues = &pool->hues;
    if (layer == KILN_LAYER_UNDER) {
        Pool far = far_side(pool);
        fill_down(&far, INFINITY, kiln_color_fade(hues->middle, 0.75F), 4,
                  kiln_color_fade(hues->deep, 0.95F));
        stroke_surface(&far, 0.04F, kiln_color_fade(hues->crest, 0.45F));
    } else if (layer == KILN_LAYER_OVER) {
        fill_down(pool, INFINITY, kiln_color_fade(hues->middle, 0.36F), 5,
                  kiln_color_fade(hues->deep, 0.68F));
        fill_down(pool, 0.8F, kiln_color_fade(hues->shallow, 0.6F), 0.8F,
                  kiln_color_fade(hues->shallow, 0));
        if (pool->detailed) {
            draw_light_shafts(pool);
            draw_glints(pool);
            draw_sunken_bubbles(pool, 1.7F, 0.5F);
        }
        stroke_surface(pool, 0.07F, kiln_color_fade(hues->crest, 0.92F));
    }
}

// Slabs that have cooled, each with a hot rim, drifting to and fro.
static void draw_crust(const Pool *pool) {
    Motes slabs = sunken_motes(pool, 1.1F);
    for (int i = 0; i < slabs.count; i++) {
        Mote mote = kiln_mote(&slabs, i);
        KilnPoint at = {mote.at.x + 0.3F * wave(mote.phase + pool->time * 0.09F),
                        pool->rect.max.y - 0.8F * mote.at.y - 0.35F};
        float half = 0.15F + 0.45F * mote.size;
        float thick = 0.06F + 0.07F * mote.size;
        if (room_at(pool, at) < half + thick) {
            continue;
        }
        KilnPoint left = kiln_point_offset(at, -half, 0);
        KilnPoint right = kiln_point_offset(at, half, 0);
        float heat = 0.5F + 0.2F * wave(mote.phase + pool->time * 0.25F);
        kiln_draw_capsule(
            pool->list, kiln_point_offset(left, 0.1F, -0.05F),
            kiln_point_offset(right, 0.05F, -0.05F), thick,
            kiln_flat(kiln_color_fade(pool->hues.shallow, heat / (1 + mote.at.y / 3))));
        if (mote.phase > 0.4F) {
            kiln_draw_capsule(pool->list, left, right, thick,
                              kiln_flat(kiln_color_mix(pool->hues.middle, pool->hues.deep,
                                                       fminf(0.5F + mote.at.y / 5, 1))));
        }
    }
}

// Each swells on the surface for the first part of its life, and then is a spark that flies up.
static void draw_boiling(const Pool *pool) {
    const float bursts = 0.55F;
    Motes bubbles = surface_motes(pool, 1.2F);
    for (int i = 0; i < bubbles.count; i++) {
        Mote mote = kiln_mote(&bubbles, i);
        float life = kiln_fraction(mote.phase + pool->time * (0.5F - 0.2F * mote.size));
        KilnPoint at = {mote.at.x, surface_at(pool, mote.at.x)};
        if (life < bursts) {
            float radius = fminf((0.1F + 0.15F * mote.size) * life / bursts, room_at(pool, at));
            kiln_draw_circle(pool->list, at, radius + 0.035F, kiln_flat(pool->hues.crest));
            kiln_draw_circle(pool->list, at, radius, kiln_flat(pool->hues.shallow));
        } else {
            float flown = (life - bursts) / (1 - bursts);
            at = kiln_point_offset(at, 0.2F * wave(mote.phase + flown / 2) * flown,
                                   (0.7F + mote.size) * flown * (2 - flown));
            kiln_draw_glow(pool->list, at, 0.24F,
                           kiln_flat(kiln_color_fade(pool->hues.shallow, 0.8F * (1 - flown))));
            kiln_draw_circle(pool->list, at, 0.06F * (1 - flown), kiln_flat(pool->hues.crest));
        }
    }
}

// Light that fades upward. Over a pool it is an oval, so that it has no hard sides.
static void draw_glow(const Pool *pool) {
    KilnRect rect = pool->rect;
    KilnColor light = kiln_color_mix(pool->hues.middle, pool->hues.shallow, 0.4F);
    if (rect.min.x < pool->seen.min.x && rect.max.x > pool->seen.max.x) {
        KilnRect above = {{pool->seen.min.x, rect.max.y - 0.1F},
                          {pool->seen.max.x, rect.max.y + GLOW_HEIGHT}};
        kiln_draw_rect(pool->list, above, 0,
                       kiln_linear((KilnPoint){0, above.min.y}, kiln_color_fade(light, 0.45F),
                                   (KilnPoint){0, above.max.y}, kiln_color_fade(light, 0)));
        return;
    }
    KilnEllipse halo = {{(rect.min.x + rect.max.x) / 2, rect.max.y},
                        {(rect.max.x - rect.min.x) * 0.6F + 1, GLOW_HEIGHT},
                        .softness = 1};
    kiln_draw_ellipse(pool->list, halo, kiln_flat(kiln_color_fade(light, 0.5F)));
}

// It gives its own light, so it is in the layers that night does not dim.
static void draw_molten(const Pool *pool, KilnLayer layer, Fluid kind) {
    const Hues *hues = &pool->hues;
    if (layer == KILN_LAYER_FIGHTERS) {
        Pool far = far_side(pool);
        draw_glow(pool);
        fill_down(&far, 0.5F, hues->middle, 0.5F, hues->deep);
    } else if (layer == KILN_LAYER_TOP) {
        float opacity = kind == FLUID_ACID ? 0.84F : 0.96F;
        if (pool->detailed) {
            draw_boiling(pool);
        }
        fill_down(pool, INFINITY, kiln_color_fade(hues->middle, opacity), 3.5F,
                  kiln_color_fade(hues->deep, (1 + opacity) / 2));
        fill_down(pool, 0.9F, hues->shallow, 0.9F, kiln_color_fade(hues->shallow, 0));
        if (pool->detailed && kind == FLUID_LAVA) {
            draw_crust(pool);
        } else if (pool->detailed) {
            draw_sunken_bubbles(pool, 1.2F, 0.7F);
        }
        stroke_surface(pool, 0.09F, hues->crest);
    }
}

// A sea darkens sharply at its out-line.
static void draw_depths(KilnDrawList *list, const FluidArt *art) {
    const float beyond = 200;
    KilnRect rect = art->rect;
    KilnColor dark = kiln_rgb(0x0a1440);
    rect.max = kiln_point_offset(rect.max, art->wide ? beyond : 0, -art->out);
    rect.min.y = fminf(rect.min.y, rect.max.y);
    rect.min = kiln_point_offset(rect.min, art->wide ? -beyond : 0, art->deep ? -beyond : 0);
    kiln_draw_rect(list, rect, 0,
                   kiln_linear((KilnPoint){0, rect.max.y}, kiln_color_fade(dark, 0),
                               (KilnPoint){0, rect.max.y - 0.7F}, kiln_color_fade(dark, 0.5F)));
}

void kiln_fluid_draw(KilnCanvas *canvas, FluidArt art) {
    if (art.kind == FLUID_SEA) {
        if (canvas->layer == KILN_LAYER_OVER && !art.harmless) {
            draw_depths(canvas->list, &art);
        }
        art.kind = FLUID_WATER;
    }
    const float beyond = 200; // Fixed, so that what is scattered stays put as the camera moves.
    KilnRect view = kiln_view_rect(canvas->view);
    KilnRect rect = art.rect;
    rect.min = kiln_point_offset(rect.min, art.wide ? -beyond : 0, art.deep ? -beyond : 0);
    rect.max.x += art.wide ? beyond : 0;
    KilnRect seen = {{fmaxf(rect.min.x, view.min.x - 1), fmaxf(rect.min.y, view.min.y - 4)},
                     {fminf(rect.max.x, view.max.x + 1), rect.max.y}};
    if (seen.min.x >= seen.max.x || seen.min.y >= seen.max.y || seen.min.y > view.max.y) {
        return;
    }
    bool water = art.kind == FLUID_WATER;
    Pool pool = {.list = canvas->list,
                 .view = canvas->view,
                 .rect = rect,
                 .seen = seen,
                 .hues = hues_of(&art),
                 .time = canvas->view->time * (water ? 1 : 0.7F),
                 .swell = fminf(art.swell, 4 * (rect.max.y - rect.min.y)),
                 .drift = art.drift,
                 .detailed = canvas->tier != KILN_TIER_LOW};
    if (water) {
        draw_water(&pool, canvas->layer);
    } else {
        draw_molten(&pool, canvas->layer, art.kind);
    }
}
