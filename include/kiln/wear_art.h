// The art that the cosmetic kit draws with, for a game's own blocks to match it. Each function
// takes geometry, colours and a time, and knows nothing of any block's parameters or state.
#ifndef KILN_WEAR_ART_H
#define KILN_WEAR_ART_H

#include "kiln/art.h"
#include "kiln/wear.h"

KILN_API_BEGIN

// Materials.

#define KILN_COATINGS(V) \
    V(KILN_COAT_BASE, "base", "One colour all over.") \
    V(KILN_COAT_GRADIENT, "gradient", "Two or three colours, from one side to the other.") \
    V(KILN_COAT_SHEEN, "sheen", "A band of reflected light, as on metal.") \
    V(KILN_COAT_RIM, "rim", "Light along one edge.") \
    V(KILN_COAT_OUTLINE, "outline", "The colour of the art's dark lines.") \
    V(KILN_COAT_EMISSIVE, "emissive", "Light from within.")
KILN_ENUM(KilnCoating, KILN_COATINGS);

// What a material goes on. Gradients and sheens cross the whole of it. Patterns and rims keep to
// the part, such as one bone of a sleeve.
typedef struct KilnWorkpiece {
    KilnTransform whole, part; // To the coordinates that it is drawn in.
    KilnRect whole_bounds, part_bounds;
} KilnWorkpiece;

// One that is all one part, and is drawn in its own coordinates.
KilnWorkpiece kiln_workpiece(KilnRect bounds);

typedef struct KilnCoatStyle {
    KilnCoating kind;
    KilnColor colors[3]; // Only a gradient has the last two.
    float strength;
    float angle;  // The way that a gradient runs, that a sheen crosses, or that a rim faces.
    float offset; // Of a sheen, from -1 at one side to 1 at the other.
    float width;  // Of a sheen or a rim, as a share of the way across.
} KilnCoatStyle;

// With the blend that suits its kind.
KilnWash kiln_wash_coat(const KilnCoatStyle *style, const KilnWorkpiece *piece);

// Where a pattern lies whose cells are `size` across, once it has slid by some number of them.
KilnTransform kiln_pattern_place(const KilnWorkpiece *piece, float size, float angle,
                                 KilnPoint slid);

// A band of light that crosses the workpiece as `phase` goes from 0 to 1.
KilnWash kiln_wash_glint(const KilnWorkpiece *piece, KilnColor color, float strength, float angle,
                         float phase);

// The light that runs along a weapon every 2.5 seconds. `time` is in ticks.
KilnWash kiln_wash_weapon_glint(const KilnWorkpiece *piece, float strength, float time);

// Turns its colours round the colour wheel, and then takes them a share of the way to white.
void kiln_wash_recolor(KilnWash *wash, float hue, float light);

// A material's clock in this frame. On the low tier it shows only every second tick.
float kiln_material_time(const KilnCanvas *canvas, KilnTicks time, bool moving);

// Leaves out a wash that has no strength, or that there is no room for.
void kiln_glaze_add(KilnGlaze *glaze, KilnWash wash);

// Begins a group, which the caller ends.
void kiln_draw_glazed(KilnDrawList *list, KilnTransform place, const KilnGlaze *glaze);

// Gives the glaze for a workpiece.
typedef struct KilnGlazier {
    void (*glaze)(const void *context, const KilnWorkpiece *piece, KilnGlaze *glaze); // Or NULL.
    const void *context;
} KilnGlazier;

KilnGlaze kiln_glazier_glaze(KilnGlazier glazier, const KilnWorkpiece *piece);

// Things on the body. Each draws its part of the wearer's depth.

// A picture on a mount, in shade if that is on the far side.
void kiln_art_mounted(KilnDrawList *list, const KilnPicture *picture, KilnMount mount,
                      KilnGlazier glazier);

typedef struct KilnCloth {
    uint32_t bones; // A mask of joints. The neck's bone is the trunk. The head takes no cloth.
    KilnColor color;
    float thickness;   // How far it stands out from the body.
    float from, until; // The stretch of each bone, from 0 at the end nearer the hip to 1.
    KilnGlazier glazier;
} KilnCloth;

uint32_t kiln_cloth_shapes(const KilnCloth *cloth);
void kiln_art_cloth(const KilnCanvas *canvas, const KilnCloth *cloth);

#define KILN_AURA_KINDS(V) \
    V(KILN_AURA_SHELL, "shell", "A glow that keeps to the body's shape.") \
    V(KILN_AURA_TONGUES, "tongues", "Flames that lick up from the body.") \
    V(KILN_AURA_RING, "ring", "A hoop round its anchor, seen from a little above.") \
    V(KILN_AURA_ORBITERS, "orbiters", "Lights that circle its anchor.")
KILN_ENUM(KilnAuraKind, KILN_AURA_KINDS);

typedef struct KilnAuraStyle {
    KilnAuraKind kind;
    KilnColor color; // Its alpha counts.
    float radius;
    KilnPoint centre; // Of a ring or an orbit.
    uint32_t count;   // Of tongues or orbiters.
    float phase;      // In turns of an orbit, flickers of a tongue, or beats of the pulse.
    float pulse;      // The share by which its radius swells and shrinks.
    KilnGlazier glazier;
} KilnAuraStyle;

uint32_t kiln_aura_shapes(KilnAuraKind kind, uint32_t count);
void kiln_art_aura(const KilnCanvas *canvas, const KilnAuraStyle *aura);

enum { KILN_RIBBON_SEGMENTS = 32, KILN_RIBBON_BANDS = 7 };

typedef struct KilnRibbon {
    KilnPoint points[KILN_RIBBON_SEGMENTS + 1]; // From its head back.
    float ages[KILN_RIBBON_SEGMENTS + 1];       // Of each, from 0 to 1.
    uint32_t count;

    float widths[4]; // Two or more, evenly spread over its age.
    uint32_t width_count;
    KilnColor colors[KILN_RIBBON_BANDS]; // Bands side by side, from the top as it goes right.
    uint32_t band_count;
    KilnGlazier glazier;
} KilnRibbon;

// It has half as many segments on the low tier.
uint32_t kiln_ribbon_shapes(uint32_t bands, KilnTier tier);

// Gives where a ribbon comes from, for a wearer at any time. False when it has no such place.
typedef struct KilnSpool {
    bool (*locate)(const void *context, const KilnWearer *wearer, KilnPoint *at);
    const void *context;
    KilnTicks life;
    KilnTicks from, until; // It was paid out in these ticks and those between.
} KilnSpool;

// Fills in the ribbon's points.
void kiln_ribbon_trace(KilnRibbon *ribbon, const KilnCanvas *canvas, KilnSpool spool);
void kiln_art_ribbon(KilnDrawList *list, const KilnRibbon *ribbon);

// Flourishes.

typedef struct KilnSprayStyle {
    KilnMoteKind kind;
    KilnColor colors[3];
    uint32_t color_count; // With none, the kind's own.
    float amount;         // A share of the most particles that the flourish may have.
} KilnSprayStyle;

// An impact, sparks or a burst, by the flourish's kind.
void kiln_art_flourish_spray(const KilnCanvas *canvas, const KilnSprayStyle *spray,
                             const KilnFlourish *flourish);

// A bullet's trail, and its round, which may be NULL. It has a dark edge and a bright core whatever
// its colour, so that it is seen against anything.
void kiln_art_themed_round(KilnDrawList *list, const KilnPicture *round, KilnColor trail,
                           const KilnFlourish *flourish);

// A picture, made to fill the feed's square.
void kiln_art_feed_icon(KilnDrawList *list, const KilnPicture *icon, const KilnFlourish *flourish);

KILN_API_END

#endif
