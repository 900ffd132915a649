// The art that the map kit draws with, for a game's own blocks to match it. Each function takes
// geometry, colours and a time, and knows nothing of any block's parameters or state.
#ifndef KILN_ART_H
#define KILN_ART_H

#include "kiln/canvas.h"

KILN_API_BEGIN

#define KILN_MATERIALS(V) \
    V(KILN_MATERIAL_AUTO, "auto", "What the theme uses for ground or for ledges.") \
    V(KILN_MATERIAL_TURF, "turf", "Grass on soil.") \
    V(KILN_MATERIAL_STONE, "stone", "Large dressed blocks.") \
    V(KILN_MATERIAL_BRICK, "brick", "Courses of brick.") \
    V(KILN_MATERIAL_WOOD, "wood", "Nailed planks.") \
    V(KILN_MATERIAL_METAL, "metal", "Riveted plates.") \
    V(KILN_MATERIAL_SNOW, "snow", "Snow on rock.") \
    V(KILN_MATERIAL_ICE, "ice", "Clear ice. Only `ice` makes a solid slippery.") \
    V(KILN_MATERIAL_SANDSTONE, "sandstone", "Sand on banded rock.") \
    V(KILN_MATERIAL_BASALT, "basalt", "Columns of dark rock.") \
    V(KILN_MATERIAL_MOSS, "moss", "Carved stone under moss and vines.") \
    V(KILN_MATERIAL_PANEL, "panel", "Pale panels with vents and lights.")
KILN_ENUM(KilnMaterial, KILN_MATERIALS);

// A theme's colours, sky and materials.
typedef struct KilnTheme KilnTheme;

// These are for a block's `prepare` and `paint`. What they return lies in the canvas's arena, and
// is NULL when that has no memory.

// `id` is that of a built-in theme, such as "kiln.theme.meadow". Another seed gives other hills and
// another grain.
const KilnTheme *kiln_art_theme(KilnCanvas *canvas, const char *id, int32_t seed);

// Paints the collider's part of the canvas's layer. `grain` is any name, and seeds its texture.
void kiln_art_solid(KilnCanvas *canvas, const KilnTheme *theme, const KilnCollider *collider,
                    KilnMaterial material, const char *grain);

void kiln_art_ladder(KilnCanvas *canvas, const KilnTheme *theme, KilnRect rect);
void kiln_art_sign(KilnCanvas *canvas, const KilnTheme *theme, KilnPoint foot, const char *text);
void kiln_art_rack(KilnCanvas *canvas, KilnPoint at);
void kiln_art_hatch(KilnCanvas *canvas, KilnPoint at);

// A solid that is painted once, on all of its layers, to be placed in each frame.
typedef struct KilnSlab {
    const KilnPicture *picture;
    KilnColor color;
    KilnRect rect;
    KilnRandom seed; // Of its cracks and its debris.
} KilnSlab;

// Clears the canvas's list.
KilnSlab kiln_art_slab_record(KilnCanvas *canvas, const KilnTheme *theme,
                              const KilnCollider *collider, KilnMaterial material,
                              const char *grain);

// These are for a block's `draw`.

void kiln_art_sky(KilnCanvas *canvas, const KilnTheme *theme);

void kiln_art_slab(KilnDrawList *list, const KilnSlab *slab, KilnTransform place, float opacity);

// Up to six cracks, as `damage` goes from 0 to 1.
void kiln_art_cracks(KilnDrawList *list, const KilnSlab *slab, KilnTransform place, float damage);

// Chunks of a slab that broke `age` ago, flying apart and fading.
enum { KILN_DEBRIS_TICKS = 45 };
void kiln_art_debris(KilnDrawList *list, const KilnSlab *slab, KilnTransform place, int32_t chunks,
                     KilnTicks age);

// The arrows that run along a conveyor, which has moved by `travelled` in all.
void kiln_art_belt(KilnCanvas *canvas, const KilnCollider *collider, float speed, float travelled);

// Hazards share one language: an amber pulse while they warn, and red while they harm.
typedef struct KilnLight {
    KilnColor color;
    float lit; // From 0, dull, to 1, glowing.
} KilnLight;

// From 0.25 to 1 and back, under three times a second, starting bright.
float kiln_warning_pulse(KilnTicks since_it_began);

void kiln_art_lamp(KilnDrawList *list, KilnPoint at, float radius, KilnLight light);

// Toothed rollers that fill a rectangle. They stand still at a time of zero.
void kiln_art_grinder(KilnDrawList *list, KilnRect rect, KilnLight light, float time);

typedef struct KilnPendulum {
    KilnPoint pivot, ball;
    float chain;  // Its full length, which sets how many links it has.
    float radius; // To the tips of the spikes.
    float angle;
    const KilnPicture *look; // In place of the ball, 1m tall about its bottom centre. Optional.
} KilnPendulum;

// A spiked ball on a chain.
void kiln_art_pendulum(KilnDrawList *list, KilnPendulum pendulum, KilnLight light);

typedef struct KilnBanner {
    const char *text;
    float lower; // From 0 at the top of the screen, to 1 at the bottom.
} KilnBanner;

// `time` is how long it has warned, of `length`. A beacon stands over its point, and a banner keeps
// its place and its size on the screen.
void kiln_art_beacon(KilnCanvas *canvas, KilnPoint at, KilnTicks time, KilnTicks length);
void kiln_art_banner(KilnCanvas *canvas, KilnBanner banner, KilnTicks time, KilnTicks length);

KILN_API_END

#endif
