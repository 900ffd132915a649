// The hoodie: cloth on the trunk and both arms, and a hood that goes wherever the head does.
#include "brawl/core/cosmetics/tailor.h"

enum { JERSEY = 0x6474c4, SHADOW = 0x434d94, SLEEVE = 0xeceaf5, TRIM = 0xff9f43 };

enum {
    UPPER_ARMS = KILN_KIND(KILN_JOINT_FRONT_ELBOW) | KILN_KIND(KILN_JOINT_BACK_ELBOW),
    FOREARMS = KILN_KIND(KILN_JOINT_FRONT_HAND) | KILN_KIND(KILN_JOINT_BACK_HAND),
};

typedef struct Length {
    uint32_t bones, color;
    int32_t thickness, from, until; // In millimetres, and in hundredths of each bone.
} Length;

static const Length body = {KILN_KIND(KILN_JOINT_NECK), JERSEY, 45, 28, 94};

// A cuff is the end of a length that is under the sleeve.
static const Length arms[] = {
    {FOREARMS, TRIM, 14, 0, 60}, {FOREARMS, SLEEVE, 22, 0, 42}, {UPPER_ARMS, SLEEVE, 22, 0, 100}};

static const Patch hood[] = {
    {PANEL, JERSEY, SHADOW, .seam = 40,
     THROUGH(215, 205, 170, 252, 114, 295, 51, 312, -17, 315, -81, 304, -150, 280, -206, 249, -264,
             209, -317, 171, -372, 130, -357, 71, -338, 4, -324, -55, -303, -114, -266, -174, -229,
             -219, -175, -262, -122, -288, -60, -300, 10, -292, 65, -279, 130, -262)},
};

// The near side of the hood, over the back of the head.
static const Patch cowl[] = {
    {PANEL, JERSEY, SHADOW,
     THROUGH(160, 232, 63, 276, -43, 286, -147, 248, -227, 172, -279, 78, -289, -28, -256, -138,
             -188, -216, -90, -268, 20, -275, -90, -170, -146, 0, -90, 160, 30, 225)},
    {CORD, TRIM, .size = 38, .seam = 18,
     THROUGH(205, 198, 167, 214, 121, 229, 79, 233, 36, 228, -5, 216, -44, 197, -79, 171, -110, 136,
             -131, 98, -146, 56, -152, 14, -149, -30, -140, -71, -123, -116, -101, -152, -73, -187,
             -42, -214, -1, -238, 36, -251, 83, -254, 125, -250)},
};

static const Patch strings[] = {
    {CORD, SLEEVE, .size = 20, THROUGH(98, -40, 108, -190)},
    {BEAD, TRIM, .size = 18, THROUGH(108, -200)},
    {CORD, SLEEVE, .size = 20, THROUGH(44, -40, 48, -160)},
    {BEAD, TRIM, .size = 18, THROUGH(48, -170)},
};

static const Patch hem[] = {
    {CORD, SEAM, .size = 42, THROUGH(-163, 130, -152, 10, 152, 10, 163, 130)},
    {PANEL, JERSEY, THROUGH(-143, 150, 143, 150, 134, 10, -134, 10)},
    {PANEL, SHADOW, THROUGH(143, 190, 40, 190, 20, 125, -30, 70, 139, 70)},
    {CORD, TRIM, .size = 50, .seam = 26, THROUGH(-122, 0, 122, 0)},
};

static const struct {
    Patchwork work;
    KilnAnchor anchor;
    KilnDepth depth;
} pieces[] = {
    {PATCHWORK(hood), KILN_ON_HEAD, KILN_DEPTH_BEHIND},
    {PATCHWORK(strings), KILN_ON_NECK, KILN_DEPTH_TRUNK},
    {PATCHWORK(cowl), KILN_ON_HEAD, KILN_DEPTH_HEAD},
    {PATCHWORK(hem), KILN_ON_HIPS, KILN_DEPTH_FRONT_LIMBS},
};

typedef struct Pictures {
    const KilnPicture *of[KILN_COUNT(pieces)];
} Pictures;

static KilnCloth cloth_of(const Length *length) {
    return (KilnCloth){length->bones, kiln_rgb(length->color), metres(length->thickness),
                       percent(length->from), percent(length->until)};
}

static void hoodie_plan(KilnTailoring *tailoring, const void *params) {
    (void)params;
    label_sew(tailoring,
              &(Label){KILN_WEAR_OUTFIT, KILN_RARE, "Hood up, sleeves pushed back.", 0x2f6f73});
}

static uint32_t hoodie_weigh(const void *params, KilnWeighing weighing) {
    (void)params;
    (void)weighing;
    KilnCloth cloth = cloth_of(&body);
    uint32_t shapes = kiln_cloth_shapes(&cloth);
    for (size_t i = 0; i < KILN_COUNT(arms); i++) {
        cloth = cloth_of(&arms[i]);
        shapes += kiln_cloth_shapes(&cloth);
    }
    for (size_t i = 0; i < KILN_COUNT(pieces); i++) {
        shapes += patchwork_shapes(pieces[i].work);
    }
    return shapes;
}

static const void *hoodie_prepare(KilnCanvas *canvas, const void *params) {
    (void)params;
    Pictures *pictures = KILN_NEW(canvas->arena, Pictures, 1);
    for (size_t i = 0; pictures && i < KILN_COUNT(pieces); i++) {
        pictures->of[i] = patchwork_keep(canvas, pieces[i].work);
    }
    return canvas->arena->exhausted ? NULL : pictures;
}

// The hem is over the top of the near leg, and the near sleeve is over that.
static void hoodie_draw(KilnCanvas *canvas, const void *params, const void *state) {
    (void)params;
    (void)state;
    const Pictures *pictures = canvas->prepared;
    KilnCloth cloth = cloth_of(&body);
    kiln_art_cloth(canvas, &cloth);
    for (size_t i = 0; i < KILN_COUNT(pieces); i++) {
        pin_on(canvas, pictures->of[i], pieces[i].anchor, pieces[i].depth,
               kiln_translation(spot(0, 0)));
    }
    for (size_t i = 0; i < KILN_COUNT(arms); i++) {
        cloth = cloth_of(&arms[i]);
        kiln_art_cloth(canvas, &cloth);
    }
}

const KilnBlock brawl_hoodie = {
    GARMENT_BLOCK("hoodie", "hoodie"),
    .id = 4,
    .summary = "Brawl's hoodie.",
    .prepare = hoodie_prepare,
    GARMENT_HOOKS(.plan = hoodie_plan, .weigh = hoodie_weigh, .draw = hoodie_draw),
};
