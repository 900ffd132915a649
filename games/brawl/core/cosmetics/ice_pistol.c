// The ice pistol: a premium skin, with a film, ammo, sprays and an icon of its own.
#include "brawl/core/cosmetics/tailor.h"

enum { SNOW = 0xffffff, FROST = 0xd8f6ff, ICE = 0x6fd0ff, DEEP = 0x2f7fe0, NIGHT = 0x27408f };
enum { VAPOUR_TICKS = 12 };

// The grip and the slide.
static const Paintwork coats[] = {{DEEP, NIGHT}, {ICE, DEEP}};

static const Patch crystals[] = {
    {PANEL, FROST, ICE, .seam = 20,
     THROUGH(-70, 160, -135, 275, -25, 215, -15, 315, 55, 205, 95, 250, 125, 160)},
    {PANEL, FROST, ICE, .seam = 20, THROUGH(268, 160, 292, 228, 335, 160)},
    {PANEL, ICE, FROST, .seam = 20,
     THROUGH(150, 40, 182, -55, 212, 20, 250, -110, 284, 20, 308, -30, 330, 40)},
    {CORD, SNOW, .size = 14, THROUGH(-2, 245, 10, 192)},
    {SPARKLE, SNOW, .size = 52, THROUGH(150, 100)},
};

static const Patch shard[] = {
    {PANEL, SNOW, ICE, .seam = 20, THROUGH(170, 0, 0, 78, -150, 0, 0, -78)},
};

static const Patch snowflake[] = {
    {PANEL, DEEP, NIGHT, .seam = 50,
     THROUGH(0, 480, 416, 240, 416, -240, 0, -480, -416, -240, -416, 240)},
    {CORD, FROST, .size = 70, THROUGH(0, 340, 0, -340)},
    {CORD, FROST, .size = 70, THROUGH(294, 170, -294, -170)},
    {CORD, FROST, .size = 70, THROUGH(294, -170, -294, 170)},
    {PANEL, SNOW, THROUGH(0, 160, 139, 80, 139, -80, 0, -160, -139, -80, -139, 80)},
    {BEAD, ICE, .size = 66, THROUGH(0, 0)},
};

typedef struct Pictures {
    const KilnPicture *pistol, *crystals, *shard, *snowflake;
} Pictures;

static void ice_plan(KilnTailoring *tailoring, const void *params) {
    (void)params;
    KilnCosmetic *cosmetic = tailoring->cosmetic;
    label_sew(tailoring,
              &(Label){KILN_WEAR_WEAPON, KILN_LEGENDARY, "Best served cold.", 0x1c2c5e, "pistol"});
    cosmetic->set = "ice";
    cosmetic->premium = true;
    cosmetic->film = "builtin:film/cold-blooded";
    cosmetic->rule.mode = KILN_FILM_STILLS;
}

static uint32_t ice_weigh(const void *params, KilnWeighing weighing) {
    (void)params;
    return weighing.weapon ? patchwork_shapes((Patchwork)PATCHWORK(crystals)) : 0;
}

static const void *ice_prepare(KilnCanvas *canvas, const void *params) {
    (void)params;
    Pictures *pictures = KILN_NEW(canvas->arena, Pictures, 1);
    if (pictures) {
        pictures->pistol = weapon_repaint(canvas, coats, KILN_COUNT(coats));
        pictures->crystals = patchwork_keep(canvas, (Patchwork)PATCHWORK(crystals));
        pictures->shard = patchwork_keep(canvas, (Patchwork)PATCHWORK(shard));
        pictures->snowflake = patchwork_keep(canvas, (Patchwork)PATCHWORK(snowflake));
    }
    return canvas->arena->exhausted ? NULL : pictures;
}

// Cracks run through it, and light lies along its top.
static KilnGlaze glaze_ice(const KilnWorkpiece *piece, float time) {
    KilnGlaze glaze = {0};
    KilnCoatStyle sheen = {KILN_COAT_SHEEN, {kiln_rgb(SNOW)}, percent(75),
                           turns(90),       percent(72),      percent(20)};
    kiln_glaze_add(&glaze, (KilnWash){KILN_WASH_PATTERN,
                                      KILN_PATTERN_CRACKS,
                                      KILN_BLEND_SCREEN,
                                      {{0}, kiln_rgb(ICE), kiln_rgb(SNOW)},
                                      percent(60),
                                      kiln_pattern_place(piece, metres(130), 0, spot(0, 0)),
                                      .seed = 4});
    kiln_glaze_add(&glaze, kiln_wash_coat(&sheen, piece));
    kiln_glaze_add(&glaze, kiln_wash_weapon_glint(piece, percent(80), time));
    return glaze;
}

static bool ice_weapon(KilnCanvas *canvas, const void *params, const void *state) {
    (void)params;
    (void)state;
    const Pictures *pictures = canvas->prepared;
    KilnWorkpiece piece = kiln_workpiece(pictures->pistol->bounds);
    KilnGlaze glaze = glaze_ice(&piece, canvas->wearer->time);
    kiln_draw_glazed(canvas->list, piece.whole, &glaze);
    kiln_draw_picture(canvas->list, pictures->pistol, piece.whole);
    kiln_draw_end(canvas->list);
    kiln_draw_picture(canvas->list, pictures->crystals, piece.whole);
    return true;
}

static bool ice_flourish(KilnCanvas *canvas, const void *params, const KilnFlourish *flourish) {
    (void)params;
    const Pictures *pictures = canvas->prepared;
    KilnSprayStyle spray = {
        KILN_MOTE_SHARDS, {kiln_rgb(ICE), kiln_rgb(FROST), kiln_rgb(DEEP)}, 2, 1};
    if (flourish->kind == KILN_FLOURISH_ROUND) {
        kiln_art_themed_round(canvas->list, pictures->shard, kiln_rgb(ICE), flourish);
    } else if (flourish->kind == KILN_FLOURISH_ICON) {
        kiln_art_feed_icon(canvas->list, pictures->snowflake, flourish);
    } else {
        spray.kind = flourish->kind == KILN_FLOURISH_IMPACT ? KILN_MOTE_SNOW : KILN_MOTE_SHARDS;
        spray.color_count = flourish->kind == KILN_FLOURISH_BURST ? 3 : 2;
        kiln_art_flourish_spray(canvas, &spray, flourish);
    }
    return true;
}

const KilnBlock brawl_ice_pistol = {
    GARMENT_BLOCK("ice-pistol", "ice-pistol"),
    .id = 1,
    .summary = "Brawl's ice pistol.",
    .prepare = ice_prepare,
    GARMENT_HOOKS(.plan = ice_plan, .weigh = ice_weigh, .weapon = ice_weapon,
                  .flourish = ice_flourish),
};

static uint32_t vapour_weigh(const void *params, KilnWeighing weighing) {
    (void)params;
    return kiln_ribbon_shapes(1, weighing.tier);
}

static void vapour_draw(KilnCanvas *canvas, const void *params, const void *state) {
    (void)params;
    (void)state;
    KilnRibbon vapour = {.widths = {metres(110), 0},
                         .width_count = 2,
                         .colors = {kiln_color_fade(kiln_rgb(ICE), percent(60))},
                         .band_count = 1};
    trail_from(canvas, vapour, KILN_ON_MUZZLE, VAPOUR_TICKS);
}

// It is a block apart, as films and budgets leave it out and keep the pistol.
const KilnBlock brawl_ice_vapour = {
    GARMENT_BLOCK("ice-vapour", "ice-pistol"),
    .id = 2,
    .summary = "The cold air that Brawl's ice pistol leaves behind it.",
    .shedding = KILN_SHED_SECOND,
    GARMENT_HOOKS(.weigh = vapour_weigh, .draw = vapour_draw),
};
