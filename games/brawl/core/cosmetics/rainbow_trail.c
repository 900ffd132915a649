// The rainbow: six bands, through wherever its wearer's chest has just been.
#include "brawl/core/cosmetics/tailor.h"

enum { LIFE = 21, OPACITY = 85 };

static const uint32_t bands[] = {0xff4757, 0xff9f2e, 0xffe14a, 0x4fdc6e, 0x3fa9ff, 0xa66bff};

static void rainbow_plan(KilnTailoring *tailoring, const void *params) {
    (void)params;
    label_sew(tailoring,
              &(Label){KILN_WEAR_TRAIL, KILN_RARE, "You are what is at the end of it.", 0x2b3a78});
}

static uint32_t rainbow_weigh(const void *params, KilnWeighing weighing) {
    (void)params;
    return kiln_ribbon_shapes(KILN_COUNT(bands), weighing.tier);
}

static void rainbow_draw(KilnCanvas *canvas, const void *params, const void *state) {
    (void)params;
    (void)state;
    KilnRibbon rainbow = {.widths = {metres(380), metres(380), metres(240)},
                          .width_count = 3,
                          .band_count = KILN_COUNT(bands)};
    for (size_t i = 0; i < KILN_COUNT(bands); i++) {
        rainbow.colors[i] = kiln_color_fade(kiln_rgb(bands[i]), percent(OPACITY));
    }
    trail_from(canvas, rainbow, KILN_ON_CHEST, LIFE);
}

const KilnBlock brawl_rainbow_trail = {
    GARMENT_BLOCK("rainbow-trail", "rainbow-trail"),
    .id = 7,
    .summary = "Brawl's rainbow trail.",
    .shedding = KILN_SHED_SECOND,
    GARMENT_HOOKS(.plan = rainbow_plan, .weigh = rainbow_weigh, .draw = rainbow_draw),
};
