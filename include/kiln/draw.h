// The draw list: vector shapes in painting order, for any renderer to turn into pixels.
//
// y runs up and angles are in turns, anticlockwise, everywhere. Outside any group the unit is the
// pixel and the origin is the bottom left corner of the target.
#ifndef KILN_DRAW_H
#define KILN_DRAW_H

#include "kiln/glaze.h"

KILN_API_BEGIN

typedef enum KilnCommandKind {
    KILN_DRAW_CAPSULE,
    KILN_DRAW_CIRCLE,
    KILN_DRAW_ELLIPSE,
    KILN_DRAW_BOX,
    KILN_DRAW_TRIANGLE,
    KILN_DRAW_QUAD,
    KILN_DRAW_RING,
    KILN_DRAW_ARC,
    KILN_DRAW_STAR,
    KILN_DRAW_GLOW,
    KILN_DRAW_PATH,
    KILN_DRAW_STROKE,
    KILN_DRAW_TEXT,
    KILN_DRAW_PICTURE,
    KILN_DRAW_BEGIN_GROUP,
    KILN_DRAW_END_GROUP,
} KilnCommandKind;

typedef struct KilnCapsule {
    KilnPoint from, to;
    float radius;
} KilnCapsule;

// A circle, or a glow: a circle whose opacity falls as (1 - (distance / radius)^2)^2.
typedef struct KilnDisc {
    KilnPoint at;
    float radius;
} KilnDisc;

typedef struct KilnEllipse {
    KilnPoint at, radii;
    float angle;
    float softness; // The outer share of each radius that fades by a smoothstep; 0 is a sharp edge.
} KilnEllipse;

typedef struct KilnRoundBox {
    KilnPoint at, half_size;
    float angle;
    float corner; // Radius, held to the smaller half size.
} KilnRoundBox;

// A ring uses neither `start` nor `sweep`. An arc has round ends.
typedef struct KilnArc {
    KilnPoint at;
    float radius, width; // Of the centre line, and of the band around it.
    float start, sweep;  // The sweep is 0 to 1.
} KilnArc;

typedef struct KilnStar {
    KilnPoint at;
    float radius, inner_radius;
    float angle;   // Of the first tip.
    uint32_t tips; // 3 to KILN_MAX_STAR_TIPS.
} KilnStar;

typedef enum KilnFillRule { KILN_NONZERO, KILN_EVEN_ODD } KilnFillRule;

typedef struct KilnPath {
    const KilnPoint *points;
    const uint32_t *ends; // One past the last point of each contour. NULL means one contour.
    uint32_t count, contour_count;
    KilnFillRule rule;
} KilnPath;

// Round joins and ends. Where a translucent stroke overlaps itself it is no darker.
typedef struct KilnStroke {
    const KilnPoint *points;
    uint32_t count;
    float width;
    bool closed;
} KilnStroke;

typedef enum KilnFont { KILN_FONT_INTERFACE, KILN_FONT_COMIC } KilnFont;
typedef enum KilnAlign { KILN_ALIGN_LEFT, KILN_ALIGN_CENTRE, KILN_ALIGN_RIGHT } KilnAlign;

// One line of UTF-8. The renderer supplies the glyphs.
typedef struct KilnLabel {
    const char *text;
    KilnPoint at;    // On the baseline.
    float size;      // Of the em.
    float max_width; // Longer text shrinks to fit, about the middle of its capitals. 0: no limit.
    float grow;      // Thickens each glyph by this much all round, to draw an outline behind text.
    KilnFont font;
    KilnAlign align;
} KilnLabel;

typedef struct KilnRect {
    KilnPoint min, max;
} KilnRect;

// What a group does to everything in it. Start from kiln_group().
typedef struct KilnGroup {
    KilnTransform transform;
    KilnTone tone;
    float opacity; // Applies to the group as one image.
    bool clipped;
    KilnRect clip; // Before the transform. Becomes the nearest upright rectangle of whole pixels.
    const KilnGlaze *glaze; // It is copied. NULL keeps that of the group around it.
} KilnGroup;

typedef struct KilnPicture KilnPicture;

typedef struct KilnPlacedPicture {
    const KilnPicture *picture;
    KilnTransform transform;
} KilnPlacedPicture;

typedef struct KilnCommand {
    KilnCommandKind kind;
    KilnPaint paint;
    union {
        KilnCapsule capsule;
        KilnDisc disc; // Circle and glow.
        KilnEllipse ellipse;
        KilnRoundBox box;
        KilnPoint corners[4]; // Triangle, and quad, which is convex. Either winding.
        KilnArc arc;          // Ring and arc.
        KilnStar star;
        KilnPath path;
        KilnStroke stroke;
        KilnLabel label;
        KilnPlacedPicture placed;
        const KilnGroup *group;
    };
} KilnCommand;

// Commands kept for as long as their owner lives, so a renderer may cache by address.
struct KilnPicture {
    const KilnCommand *commands;
    uint32_t count;
    KilnRect bounds; // Holds everything that it draws.
};

enum {
    KILN_MAX_STAR_TIPS = 32,
    KILN_MAX_DRAW_DEPTH = 32, // Of groups and pictures together. A renderer skips what is deeper.
};

// What drew a command, for tools that take a frame apart. All zero is something of the game's own.
typedef struct KilnOrigin {
    uint16_t block; // One more than the index of a node.
    uint8_t layer;  // The KilnLayer that the node drew it on.
    uint8_t player; // One more than the number of the living player whose body it is.
    bool film;      // The node is a film's, and not the arena's.
    bool worn;      // The node is a cosmetic's.
} KilnOrigin;

// Memory is fixed when the list is made. Commands that do not fit are counted and left out, and
// groups always stay balanced.
typedef struct KilnDrawList {
    KilnCommand *commands;
    uint32_t count, capacity;
    uint8_t *data; // Points, text and groups.
    size_t data_size, data_capacity;
    uint32_t dropped;
    uint32_t open_groups, dropped_groups;
    KilnOrigin *origins; // NULL, unless a tool has put `capacity` zeroed ones here.
} KilnDrawList;

// False when the arena has no memory.
bool kiln_draw_list_init(KilnDrawList *list, KilnArena *arena, uint32_t capacity);
void kiln_draw_list_clear(KilnDrawList *list);

// Notes the origin of the commands from `first` on, if the list keeps origins.
void kiln_draw_credit(KilnDrawList *list, uint32_t first, KilnOrigin origin);

// Copies the list's commands into the arena. NULL when it has no memory.
const KilnPicture *kiln_picture_keep(KilnArena *arena, const KilnDrawList *list);

// A rectangle that holds all that a shape or placed picture draws. Text is overestimated.
KilnRect kiln_command_bounds(const KilnCommand *command);

// The same for a list's commands from `first` on. Its min is above its max if they draw nothing.
KilnRect kiln_draw_list_bounds(const KilnDrawList *list, uint32_t first);

KilnRect kiln_rect_transform(KilnRect rect, KilnTransform transform);

// Points and text are copied. A picture must outlive the list's contents.
void kiln_draw_capsule(KilnDrawList *list, KilnPoint from, KilnPoint to, float radius,
                       KilnPaint paint);
void kiln_draw_circle(KilnDrawList *list, KilnPoint at, float radius, KilnPaint paint);
void kiln_draw_glow(KilnDrawList *list, KilnPoint at, float radius, KilnPaint paint);
void kiln_draw_ellipse(KilnDrawList *list, KilnEllipse ellipse, KilnPaint paint);
void kiln_draw_box(KilnDrawList *list, KilnRoundBox box, KilnPaint paint);
void kiln_draw_rect(KilnDrawList *list, KilnRect rect, float corner, KilnPaint paint);
void kiln_draw_triangle(KilnDrawList *list, KilnPoint a, KilnPoint b, KilnPoint c, KilnPaint paint);
void kiln_draw_quad(KilnDrawList *list, const KilnPoint corners[4], KilnPaint paint);
void kiln_draw_ring(KilnDrawList *list, KilnPoint at, float radius, float width, KilnPaint paint);
void kiln_draw_arc(KilnDrawList *list, KilnArc arc, KilnPaint paint);
void kiln_draw_star(KilnDrawList *list, KilnStar star, KilnPaint paint);
void kiln_draw_path(KilnDrawList *list, KilnPath path, KilnPaint paint);
void kiln_draw_stroke(KilnDrawList *list, KilnStroke stroke, KilnPaint paint);
void kiln_draw_label(KilnDrawList *list, KilnLabel label, KilnPaint paint);
void kiln_draw_picture(KilnDrawList *list, const KilnPicture *picture, KilnTransform transform);

// A group that only transforms.
KilnGroup kiln_group(KilnTransform transform);
void kiln_draw_begin(KilnDrawList *list, KilnGroup group);
void kiln_draw_end(KilnDrawList *list);

KILN_API_END

#endif
