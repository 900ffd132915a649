// Spearmint: the shotgun in new colours, and nothing more.
#include "brawl/core/cosmetics/tailor.h"

enum { MINT = 0x7ff0c8, JADE = 0x27b08f, CREAM = 0xfff6dc, BISCUIT = 0xe3c996, CORAL = 0xff6f61 };

// The stock, the barrel, the receiver and the pump.
static const Paintwork coats[] = {{MINT, JADE}, {CREAM, BISCUIT}, {CORAL}, {MINT, JADE}};

static void plain_plan(KilnTailoring *tailoring, const void *params) {
    (void)params;
    label_sew(tailoring, &(Label){KILN_WEAR_WEAPON, KILN_COMMON, "A breath of fresh air.", 0x3b3763,
                                  "shotgun"});
}

static const void *plain_prepare(KilnCanvas *canvas, const void *params) {
    (void)params;
    return weapon_repaint(canvas, coats, KILN_COUNT(coats));
}

static bool plain_weapon(KilnCanvas *canvas, const void *params, const void *state) {
    (void)params;
    (void)state;
    kiln_draw_picture(canvas->list, canvas->prepared, kiln_translation(spot(0, 0)));
    return true;
}

const KilnBlock brawl_plain_shotgun = {
    GARMENT_BLOCK("plain-shotgun", "plain-shotgun"),
    .id = 3,
    .summary = "Brawl's spearmint shotgun.",
    .prepare = plain_prepare,
    GARMENT_HOOKS(.plan = plain_plan, .weapon = plain_weapon),
};
