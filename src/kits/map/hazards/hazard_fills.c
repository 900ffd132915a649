// Draws what fills a kill zone or a damage area.
#include "kits/map/hazards/hazard_art.h"

enum { WAVE_POINTS = 4 * MOST_PARTS, NIGHT = 0x0b0818, ACID = 0x9bea2e };

static KilnPaint downward(float top, KilnColor color, float bottom, KilnColor end_color) {
    return kiln_linear((KilnPoint){0, top}, color, (KilnPoint){0, bottom}, end_color);
}

// The middle of one of `count` equal parts of an area's width.
static float part_x(const Showing *showing, int part, int count) {
    return showing->rect.min.x + showing->size.x * ((float)part + 0.5F) / (float)count;
}

// The warning's or the harm's light, rising from a height across the area.
static void draw_aura(const Showing *showing, float from, float height, KilnColor color,
                      float opacity) {
    if (showing->lit > 0) {
        KilnRect rect = {{showing->rect.min.x, from}, {showing->rect.max.x, from + height}};
        kiln_draw_rect(showing->list, rect, 0,
                       downward(rect.max.y, kiln_color_fade(color, 0), from,
                                kiln_color_fade(color, opacity * showing->lit)));
    }
}

typedef struct Swell {
    float level, height; // Of its middle, and of a crest above that.
    float length, speed; // Of one wave, and in waves a second.
    KilnColor top, bottom, crest;
} Swell;

// A liquid from the area's floor up to a surface of waves. Two shapes.
static void draw_swell(const Showing *showing, Swell swell) {
    KilnPoint points[WAVE_POINTS + 3];
    int steps = 4 * kiln_hazard_parts(showing->size.x);
    float pitch = showing->size.x / (float)steps;
    float length = fmaxf(swell.length, 8 * pitch);
    uint32_t count = 0;
    for (int i = 0; i <= steps; i++) {
        float x = pitch * (float)i;
        float rise = kiln_direction(x / length + showing->time * swell.speed).y;
        points[count++] = (KilnPoint){showing->rect.min.x + x, swell.level + swell.height * rise};
    }
    points[count] = (KilnPoint){showing->rect.max.x, showing->rect.min.y};
    points[count + 1] = showing->rect.min;
    kiln_draw_path(showing->list, (KilnPath){points, .count = count + 2},
                   downward(swell.level, swell.top, fmaxf(showing->rect.min.y, swell.level - 4),
                            swell.bottom));
    kiln_draw_stroke(showing->list, (KilnStroke){points, count, 0.07F}, kiln_flat(swell.crest));
}

// Eyes look out of the dark while it is deadly.
static void draw_pit(Showing *showing) {
    KilnRect rect = showing->rect;
    KilnColor night = kiln_rgb(NIGHT);
    rect.max.y += 0.5F;
    kiln_draw_rect(showing->list, rect, 0,
                   downward(rect.max.y, kiln_color_fade(night, 0),
                            rect.max.y - 0.5F - fminf(showing->size.y / 3, 0.6F), night));
    draw_aura(showing, rect.min.y, showing->size.y * 0.7F, showing->signal, 0.35F);
    int pairs = kiln_hazard_parts(showing->size.x) / 3 + 1;
    for (int i = 0; i < pairs && showing->lit > 0; i++) {
        float depth = kiln_random_float(&showing->random, 0.35F, 0.8F);
        float blink =
            kiln_fraction(showing->time * 0.3F + kiln_random_float(&showing->random, 0, 1));
        KilnPoint at = {part_x(showing, i, pairs),
                        showing->rect.max.y - depth * fminf(showing->size.y, 2)};
        KilnColor color = kiln_color_fade(showing->signal, showing->lit);
        kiln_draw_glow(showing->list, at, 0.45F, kiln_flat(kiln_color_fade(color, 0.4F)));
        for (int side = -1; side <= 1; side += 2) {
            KilnEllipse eye = {kiln_point_offset(at, 0.13F * (float)side, 0),
                               {0.09F, 0.045F * kiln_clampf(blink * 14, 0.15F, 1)},
                               0.06F * (float)side};
            kiln_draw_ellipse(showing->list, eye, kiln_flat(color));
        }
    }
}

// Neighbours turn toward one another.
static void draw_grinder(const Showing *showing) {
    KilnDrawList *list = showing->list;
    KilnRect rect = showing->rect;
    float wanted = kiln_clampf(showing->size.y * 0.6F, 0.25F, 0.7F);
    int rollers = (int)kiln_clampf(showing->size.x / (1.7F * wanted) + 0.5F, 1,
                                   (float)kiln_hazard_parts(showing->size.x));
    float radius = showing->size.x / (float)rollers * 0.57F;
    float axle = rect.max.y - fminf(radius, showing->size.y);
    KilnColor teeth = kiln_color_mix(kiln_rgb(CHROME), showing->signal, showing->lit);
    kiln_draw_rect(list, (KilnRect){rect.min, {rect.max.x, axle}}, 0, kiln_flat(kiln_rgb(INK)));
    draw_aura(showing, axle, rect.max.y - axle + 0.7F, showing->signal, 0.7F);
    for (int i = 0; i < rollers; i++) {
        KilnPoint at = {part_x(showing, i, rollers), axle};
        float turn = showing->active ? kiln_fraction(showing->time * 0.6F) : 0;
        KilnStar star = {at, radius + 0.07F, 0.7F * radius + HARDWARE_OUTLINE,
                         i % 2 ? turn + 0.05F : -turn, 10};
        kiln_draw_star(list, star, kiln_flat(kiln_rgb(INK)));
        star.radius = radius;
        star.inner_radius = 0.7F * radius;
        kiln_draw_star(list, star, kiln_flat(teeth));
        kiln_draw_circle(list, at, 0.66F * radius,
                         kiln_radial(at, kiln_rgb(STEEL), 0.66F * radius, kiln_rgb(CHROME)));
        kiln_hardware_bar(list, at, at, 0.2F * radius, kiln_rgb(STEEL));
    }
    float lip = fmaxf(axle - 0.35F * radius, rect.min.y + 0.1F);
    kiln_hardware_panel(list, (KilnRect){rect.min, {rect.max.x, lip}}, 0.02F, kiln_rgb(STEEL));
    kiln_draw_rect(list, (KilnRect){{rect.min.x, lip - 0.1F}, {rect.max.x, lip}}, 0,
                   kiln_flat(kiln_rgb(AMBER)));
}

void kiln_art_grinder(KilnDrawList *list, KilnRect rect, KilnLight light, float time) {
    draw_grinder(&(Showing){.list = list,
                            .rect = rect,
                            .size = kiln_point_sub(rect.max, rect.min),
                            .time = time,
                            .active = true,
                            .signal = light.color,
                            .lit = light.lit});
}

// Two rows, of which the far one is darker. They sink when they are harmless.
static void draw_stakes(Showing *showing) {
    KilnDrawList *list = showing->list;
    KilnRect rect = showing->rect;
    int count = kiln_hazard_parts(showing->size.x);
    float pitch = showing->size.x / (float)count;
    float base = rect.max.y - fminf(showing->size.y, 1.6F);
    float height = (rect.max.y - base) * (0.25F + 0.75F * showing->power);
    KilnColor tips = kiln_color_mix(kiln_rgb(CHROME), showing->signal, showing->lit);
    draw_aura(showing, base, height + 0.4F, showing->signal, 0.55F);
    for (int near = 0; near < 2; near++) {
        for (int i = 0; i < count - 1 + near; i++) {
            float x = part_x(showing, i, count) + (near ? 0 : pitch / 2);
            float half = fminf(0.42F * pitch, 0.3F);
            float share = kiln_random_float(&showing->random, 0.8F, 1) - (near ? 0.15F : 0);
            KilnPoint tip = {x + kiln_random_float(&showing->random, -0.06F, 0.06F),
                             base + height * share};
            float shade = near ? 0 : -0.35F;
            kiln_draw_triangle(list, (KilnPoint){x - half - HARDWARE_OUTLINE, base},
                               (KilnPoint){x + half + HARDWARE_OUTLINE, base},
                               kiln_point_offset(tip, 0, 0.15F), kiln_flat(kiln_rgb(INK)));
            kiln_draw_triangle(list, (KilnPoint){x - half, base}, (KilnPoint){x + half, base}, tip,
                               downward(tip.y - 0.2F * height, kiln_color_shade(tips, shade),
                                        base + 0.3F * height,
                                        kiln_color_shade(kiln_rgb(CHROME), shade)));
        }
    }
    kiln_hardware_panel(list, (KilnRect){rect.min, {rect.max.x, base + 0.1F}}, 0.02F,
                        kiln_rgb(STEEL));
}

static void draw_fin(const Showing *showing) {
    KilnPoint way = kiln_direction(showing->time / (3 + showing->size.x));
    KilnPoint at = {showing->at.x + way.y * fmaxf(showing->size.x / 2 - 0.6F, 0),
                    showing->rect.max.y - 0.75F + 0.6F * showing->power};
    static const KilnPoint fin[] = {{0.45F, 0},      {0.3F, 0.35F},  {0.05F, 0.6F}, {-0.3F, 0.72F},
                                    {-0.22F, 0.45F}, {-0.26F, 0.2F}, {-0.4F, 0}};
    kiln_draw_begin(showing->list, kiln_group(kiln_transform(at, 0, 1, way.x < 0)));
    kiln_draw_stroke(showing->list, (KilnStroke){fin, KILN_COUNT(fin), 2 * HARDWARE_OUTLINE, true},
                     kiln_flat(kiln_rgb(INK)));
    kiln_draw_path(showing->list, (KilnPath){fin, .count = KILN_COUNT(fin)},
                   downward(0.7F, kiln_rgb(0x8f9db8), 0, kiln_rgb(STEEL)));
    kiln_draw_end(showing->list);
}

// It rises behind the solids, and a fin cuts it while it is deadly.
static void draw_sea(const Showing *showing) {
    float top = showing->rect.max.y;
    float height = fminf(showing->size.y / 6, 0.12F);
    KilnColor foam = kiln_rgb(0xeafaff);
    draw_swell(showing, (Swell){top, height, 2.6F, -0.3F, kiln_rgb(0x2476b8), kiln_rgb(0x123a70),
                                kiln_color_fade(foam, 0.6F)});
    if (!showing->active) {
        draw_aura(showing, top - height, 0.8F, showing->signal, 0.6F);
    }
    if (showing->power > 0 && showing->size.x > 1 && showing->size.y > 0.75F) {
        draw_fin(showing);
    }
    draw_swell(showing, (Swell){top - 1.5F * height, height, 1.9F, 0.4F, kiln_rgb(0x35a3dc),
                                kiln_rgb(0x10305f), foam});
}

void kiln_hazard_draw_trap(Showing *showing, Trap trap) {
    KilnLayer layer = showing->canvas->layer;
    if (trap == TRAP_PIT && layer == KILN_LAYER_OVER) {
        draw_pit(showing);
    } else if (trap == TRAP_SEA && layer == KILN_LAYER_UNDER) {
        draw_sea(showing);
    } else if (trap == TRAP_GRINDER && layer == KILN_LAYER_FIGHTERS) {
        draw_grinder(showing);
    } else if (trap == TRAP_SPIKES && layer == KILN_LAYER_FIGHTERS) {
        draw_stakes(showing);
    }
}

// A tongue that is round at its foot, and leans at its tip.
static void draw_flame(KilnDrawList *list, KilnPoint foot, float half, float height, float lean,
                       KilnPaint paint) {
    static const KilnPoint outline[] = {
        {0.6F, 0},      {1, 0.16F},     {0.95F, 0.34F}, {0.6F, 0.56F},   {0.25F, 0.78F}, {0, 1},
        {-0.3F, 0.74F}, {-0.7F, 0.52F}, {-1, 0.32F},    {-0.95F, 0.14F}, {-0.6F, 0}};
    KilnPoint points[KILN_COUNT(outline)];
    for (size_t i = 0; i < KILN_COUNT(outline); i++) {
        float up = outline[i].y;
        points[i] = kiln_point_offset(foot, half * (outline[i].x + lean * up * up), height * up);
    }
    kiln_draw_path(list, (KilnPath){points, .count = KILN_COUNT(points)}, paint);
}

static void draw_fire(Showing *showing) {
    static const uint32_t colors[][2] = {
        {0xd92b2b, 0xff5a24}, {0xff7a1f, 0xffa62b}, {0xffd23d, 0xfff6c2}};
    KilnDrawList *list = showing->list;
    int count = kiln_hazard_parts(showing->size.x);
    float floor = showing->rect.min.y;
    float half = 0.75F * showing->size.x / (float)count;
    float full = showing->size.y * showing->power * (showing->active ? 1.2F : 0.3F);
    draw_aura(showing, floor, showing->size.y * 1.4F, showing->signal, 0.5F);
    for (int coat = 0; coat < 3 && full > 0; coat++) {
        KilnRandom random = showing->random;
        for (int i = 0; i < count; i++) {
            float beat = showing->time * 1.9F + kiln_random_float(&random, 0, 1);
            float scale = 1 - 0.29F * (float)coat;
            float height = full * scale * (0.82F + 0.18F * kiln_direction(beat).y);
            draw_flame(list, (KilnPoint){part_x(showing, i, count), floor}, half * scale, height,
                       0.6F * kiln_direction(0.7F * beat + 0.1F * (float)coat).x,
                       downward(floor + height, kiln_rgb(colors[coat][0]), floor,
                                kiln_rgb(colors[coat][1])));
        }
    }
    int embers = showing->active ? kiln_spray_count(showing->canvas, count) : 0;
    for (int i = 0; i < embers; i++) {
        float age = kiln_fraction(showing->time * 0.8F + kiln_random_float(&showing->random, 0, 1));
        KilnPoint at = {part_x(showing, i, embers) + 0.12F * kiln_direction(age + 0.3F * i).x,
                        floor + showing->size.y * 0.7F + 1.3F * age};
        kiln_draw_circle(list, at, 0.05F * (1 - age), kiln_flat(kiln_rgb(AMBER)));
    }
    KilnColor glow = kiln_color_mix(kiln_rgb(0x6b3030), kiln_rgb(0xff7a1f), showing->power);
    for (int i = 0; i < count; i++) {
        float rise = kiln_random_float(&showing->random, 0.1F, 0.17F);
        KilnPoint at = {part_x(showing, i, count), floor + 0.03F};
        kiln_draw_ellipse(list, (KilnEllipse){at, {0.75F * half, rise}},
                          downward(at.y + rise, glow, at.y + 0.3F * rise, kiln_rgb(0x2b1d2b)));
    }
}

// It drains to a dull film when it is harmless.
static void draw_acid(Showing *showing) {
    KilnColor acid = kiln_color_mix(kiln_rgb(0x5f7d52), kiln_rgb(ACID), showing->power);
    float depth = showing->size.y * (0.2F + 0.8F * showing->power);
    float level = showing->rect.min.y + depth;
    draw_aura(showing, level - 0.05F, 1, showing->active ? acid : showing->signal, 0.55F);
    draw_swell(showing, (Swell){level, fminf(depth / 6, 0.04F), 1.3F, 0.35F, acid,
                                kiln_color_mix(acid, kiln_rgb(0x12542e), 0.75F),
                                kiln_color_shade(acid, 0.6F)});
    int bubbles = showing->active
                      ? kiln_spray_count(showing->canvas, 2 * kiln_hazard_parts(showing->size.x))
                      : 0;
    for (int i = 0; i < bubbles; i++) {
        float radius = kiln_random_float(&showing->random, 0.05F, 0.12F);
        float age = kiln_fraction(showing->time * 0.5F + kiln_random_float(&showing->random, 0, 1));
        float start = fmaxf(showing->rect.min.y + radius, level - 1.2F);
        KilnPoint at = {part_x(showing, i, bubbles), start + (level + 0.45F - start) * age};
        kiln_draw_ring(showing->list, at, radius * (0.4F + 0.6F * age), 0.035F,
                       kiln_flat(kiln_color_fade(kiln_rgb(0xeaffb0), fminf(5 * (1 - age), 0.9F))));
    }
}

void kiln_hazard_draw_substance(Showing *showing, Substance substance) {
    if (substance == SUBSTANCE_FIRE) {
        draw_fire(showing);
    } else {
        draw_acid(showing);
    }
}
