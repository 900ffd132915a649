// The crown: gold, velvet and ermine, worn at a tilt until a film knocks it off.
#include "brawl/core/cosmetics/tailor.h"

enum { PALE = 0xffe98a, GOLD = 0xf5a623, BRONZE = 0xc9791c, WHITE_FUR = 0xffffff };

static const Patch patches[] = {
    {BEAD, 0xe8385a, 0x7d1640, 142, 28, THROUGH(0, 112)},
    {PANEL, PALE, GOLD, .seam = 28,
     THROUGH(-172, 10, -236, 232, -104, 122, 0, 296, 104, 122, 236, 232, 172, 10)},
    {PANEL, GOLD, BRONZE, THROUGH(0, 266, -96, 106, -70, 20, 0, 20)},
    {PANEL, GOLD, BRONZE, THROUGH(-210, 192, -160, 20, -128, 20)},
    {PANEL, 0xff6b86, 0xd11f4a, .seam = 18, THROUGH(0, 176, 46, 116, 0, 56, -46, 116)},
    {BEAD, 0x5fd0ff, 0x2a6fe0, 23, 14, THROUGH(146, 98)},
    {BEAD, 0x5fd0ff, 0x2a6fe0, 23, 14, THROUGH(-146, 98)},
    {BEAD, PALE, GOLD, 36, 24, THROUGH(-240, 246)},
    {BEAD, PALE, GOLD, 36, 24, THROUGH(240, 246)},
    {BEAD, PALE, GOLD, 42, 24, THROUGH(0, 314)},
    {CORD, WHITE_FUR, 0xcfd0e6, 62, 26, THROUGH(-170, 8, -88, -8, 0, -13, 88, -8, 170, 8)},
    {CORD, SEAM, .size = 15, THROUGH(-112, 6, -114, -10)},
    {CORD, SEAM, .size = 15, THROUGH(0, -4, 0, -20)},
    {CORD, SEAM, .size = 15, THROUGH(112, 6, 114, -10)},
    {SPARKLE, WHITE_FUR, .size = 38, THROUGH(16, 138)},
};

static const Patchwork crown = PATCHWORK(patches);

static void crown_plan(KilnTailoring *tailoring, const void *params) {
    (void)params;
    label_sew(tailoring,
              &(Label){KILN_WEAR_HAT, KILN_EPIC, "Yours until somebody knocks it off.", 0x4a1f52});
    tailoring->cosmetic->rule.mode = KILN_FILM_KNOCKS_OFF;
}

static uint32_t crown_weigh(const void *params, KilnWeighing weighing) {
    (void)params;
    (void)weighing;
    return patchwork_shapes(crown);
}

static const void *crown_prepare(KilnCanvas *canvas, const void *params) {
    (void)params;
    return patchwork_keep(canvas, crown);
}

static void crown_draw(KilnCanvas *canvas, const void *params, const void *state) {
    (void)params;
    (void)state;
    pin_on(canvas, canvas->prepared, KILN_ON_CROWN, KILN_DEPTH_FRONT,
           kiln_transform(spot(-24, -48), turns(9), 1, false));
}

const KilnBlock brawl_crown = {
    GARMENT_BLOCK("crown", "crown"),
    .id = 5,
    .summary = "Brawl's crown.",
    .prepare = crown_prepare,
    GARMENT_HOOKS(.plan = crown_plan, .weigh = crown_weigh, .draw = crown_draw),
};
