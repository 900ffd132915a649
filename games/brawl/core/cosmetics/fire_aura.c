// The aura of fire: a glow, tall red flames that heat runs up through, and yellow ones within.
#include "brawl/core/cosmetics/tailor.h"

#include <math.h>

enum { RED = 0xff4a1c, ORANGE = 0xff8a1f, YELLOW = 0xffd23f };
enum { OPACITY = 85, HEAT_TICKS = 30 };

typedef struct Blaze {
    KilnAuraKind kind;
    uint32_t color;
    int32_t radius, count;
    KilnTicks period;
    int32_t pulse;
    bool heated;
} Blaze;

static const Blaze blazes[] = {
    {KILN_AURA_SHELL, ORANGE, 300, 0, 72, 20},
    {KILN_AURA_TONGUES, RED, 560, 7, 42, 0, true},
    {KILN_AURA_TONGUES, YELLOW, 350, 6, 42},
};

static void glaze_heat(const void *context, const KilnWorkpiece *piece, KilnGlaze *glaze) {
    const KilnCanvas *canvas = context;
    KilnTicks tick = kiln_world_tick(canvas->world);
    float cells = kiln_material_time(canvas, tick, tick > 0) / HEAT_TICKS;
    float whole = floorf(cells);
    float risen = whole + kiln_float((KilnFix)((cells - whole) * KILN_ONE));
    kiln_glaze_add(glaze,
                   (KilnWash){KILN_WASH_PATTERN,
                              KILN_PATTERN_FLAMES,
                              KILN_BLEND_NORMAL,
                              {{0}, kiln_rgb(ORANGE), kiln_rgb(YELLOW)},
                              percent(40),
                              kiln_pattern_place(piece, metres(400), 0, (KilnPoint){0, risen})});
}

static void fire_plan(KilnTailoring *tailoring, const void *params) {
    (void)params;
    label_sew(tailoring,
              &(Label){KILN_WEAR_AURA, KILN_EPIC, "For anyone who is on a hot streak.", 0x3a1626});
}

static uint32_t fire_weigh(const void *params, KilnWeighing weighing) {
    (void)params;
    (void)weighing;
    uint32_t shapes = 0;
    for (const Blaze *blaze = blazes; blaze < blazes + KILN_COUNT(blazes); blaze++) {
        shapes += kiln_aura_shapes(blaze->kind, (uint32_t)blaze->count);
    }
    return shapes;
}

static void fire_draw(KilnCanvas *canvas, const void *params, const void *state) {
    (void)params;
    (void)state;
    KilnMounts chest = kiln_wearer_mounts(canvas->wearer, KILN_ON_CHEST);
    if (chest.count == 0) {
        return;
    }
    for (const Blaze *blaze = blazes; blaze < blazes + KILN_COUNT(blazes); blaze++) {
        KilnAuraStyle style = {blaze->kind,
                               kiln_color_fade(kiln_rgb(blaze->color), percent(OPACITY)),
                               metres(blaze->radius),
                               chest.items[0].place.origin,
                               (uint32_t)blaze->count,
                               canvas->wearer->time / (float)blaze->period,
                               percent(blaze->pulse),
                               {blaze->heated ? glaze_heat : NULL, canvas}};
        kiln_art_aura(canvas, &style);
    }
}

const KilnBlock brawl_fire_aura = {
    GARMENT_BLOCK("fire-aura", "fire-aura"),
    .id = 6,
    .summary = "Brawl's aura of fire.",
    .shedding = KILN_SHED_LAST,
    GARMENT_HOOKS(.plan = fire_plan, .weigh = fire_weigh, .draw = fire_draw),
};
