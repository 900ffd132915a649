// The art that the map and common kits draw with, for a game's own blocks to match it. Each
// function takes geometry, colours and a time, and knows nothing of any block's parameters or
// state.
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

// Words, finishes and particles, for maps and for films.

// The colour of a part that may be left out.
typedef struct KilnAccent {
    bool given;
    KilnColor color;
} KilnAccent;

#define KILN_LETTERINGS(V) \
    V(KILN_LETTERS_COMIC, "comic", "Fat, outlined letters that spring into view.") \
    V(KILN_LETTERS_PLAIN, "plain", "Clean letters with a thin edge, which fade in.") \
    V(KILN_LETTERS_BANNER, "banner", "Clean letters on a dark plate, which fade in.")
KILN_ENUM(KilnLettering, KILN_LETTERINGS);

typedef struct KilnInscription {
    const char *text;
    KilnLettering style;
    float size; // The height of its capitals.
    float angle;
    float width; // It is made smaller to fit in this, unless this is zero.
    KilnColor fill;
    KilnAccent burst;  // A jagged one, behind it.
    const char *grain; // Any name. It seeds the burst's tips.
    bool backward;     // For a place that is seen in a mirror.
} KilnInscription;

// It comes into view as `presence` goes from 0 to 1.
void kiln_art_word(KilnDrawList *list, const KilnInscription *word, KilnTransform place,
                   KilnFix presence);

typedef enum KilnSpread {
    KILN_SPREAD_ALL_OVER,
    KILN_SPREAD_FROM_POINT,
    KILN_SPREAD_FROM_TOP, // The point is measured from the middle of its subject's top.
} KilnSpread;

typedef struct KilnFinish {
    float gold, frost, charred; // How far it has turned to each, from 0 to 1.
    KilnColor tint;
    float strength; // Of the tint.
    float limit;    // The share of all those that counts.

    bool bare; // It has only its colours, and none of what follows.
    KilnAccent outline, rim, back;
    float stroke; // The width of the outline and the rim.
    KilnSpread spread;
    KilnPoint from;
    float gloss;
    KilnTicks time; // Moves the glint of that.
} KilnFinish;

// Draws the subject with a finish that has come by `share`.
void kiln_art_finish(KilnDrawList *list, const KilnFinish *finish, const KilnSubject *subject,
                     float share);

#define KILN_MOTE_KINDS(V) \
    V(KILN_MOTE_DUST, "dust", "Low puffs that billow out and settle.") \
    V(KILN_MOTE_SPARKS, "sparks", "Hot streaks that fly and fall.") \
    V(KILN_MOTE_DEBRIS, "debris", "Tumbling lumps of rock.") \
    V(KILN_MOTE_COINS, "coins", "A fountain of spinning coins.") \
    V(KILN_MOTE_LEAVES, "leaves", "Leaves that rock as they sink.") \
    V(KILN_MOTE_CONFETTI, "confetti", "Paper of many colours, shot up to flutter down.") \
    V(KILN_MOTE_SNOW, "snow", "Soft snow that drifts down.") \
    V(KILN_MOTE_SHARDS, "shards", "Glinting splinters of glass or ice.") \
    V(KILN_MOTE_FLAKES, "flakes", "Scraps of ash or paint that drift.") \
    V(KILN_MOTE_SMOKE, "smoke", "Dark billows that rise and swell.") \
    V(KILN_MOTE_FIRE, "fire", "Tongues of flame.") \
    V(KILN_MOTE_GLOW, "glow", "Wandering motes of light.") \
    V(KILN_MOTE_STEAM, "steam", "A pale jet that thins out.") \
    V(KILN_MOTE_INK, "ink", "Heavy drops.")
KILN_ENUM(KilnMoteKind, KILN_MOTE_KINDS);

enum { KILN_MOTE_SHAPES = 3 }; // At most.

// A particle as it is now.
typedef struct KilnMote {
    KilnPoint at, velocity;
    float radius;
    float age;    // The share of its life that has gone.
    float flight; // The seconds that it has spent off the ground.
    bool resting;
    KilnColor color;
    KilnRandom random; // The same in every frame of its life.
} KilnMote;

typedef struct KilnHabit {
    float speed, radius; // As it leaves, at most.
    float spread;        // Turns.
    float gravity;       // Negative for what rises.
    float drag;          // The share of its velocity that it loses a second.
    float sway;          // How fast the air rocks it from side to side, in metres a second.
    uint32_t color;      // Zero for one of many.
    void (*draw)(KilnDrawList *list, KilnMote mote);
} KilnHabit;

const KilnHabit *kiln_art_habit(KilnMoteKind kind);

// The kind's own colour for one particle.
KilnColor kiln_art_mote_color(KilnMoteKind kind, uint32_t serial);

KILN_API_END

#endif
