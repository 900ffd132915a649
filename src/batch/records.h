// The data that shaders read, as render/gl/shaders/records.glsl also describes it.
//
// The target's coordinates are GL's: pixels, with y running up from the bottom left.
#ifndef KILN_BATCH_RECORDS_H
#define KILN_BATCH_RECORDS_H

#include "batch/glaze/coats.h"

typedef struct Texel {
    uint32_t words[4];
} Texel;

// Each is one texture, and they differ in how often they change.
typedef enum Store {
    STORE_FRAME,   // Placements, and the shapes that are in no picture.
    STORE_SCENERY, // The shapes of pictures.
    STORE_WORDS,   // The outlines of labels.
    STORE_COUNT,
} Store;

enum {
    STORE_WIDTH = 2048, // The longest side that every GLES 3 texture may have.
    STORE_MOST_TEXELS = STORE_WIDTH * STORE_WIDTH,
    STORE_SHIFT = 24,
};

// The index of a texel, with its store above STORE_SHIFT.
typedef uint32_t Address;

// One quad.
typedef struct Instance {
    Address shape, piece, placement; // Only an outline has pieces.
} Instance;

typedef struct PlacementRecord {
    KilnPoint x_axis, y_axis; // To the target.
    KilnPoint origin;
    float scale;
    uint8_t toned;      // Whether a KilnTone follows, for the colours of each paint.
    uint8_t coat_count; // If there are any, they follow a KilnTone that is for each pixel.
    uint16_t spare;
    KilnRect clip;
} PlacementRecord;

// A field is symmetric about `axis`, and is centred on `at`. What `size` holds is beside each form.
typedef enum Form {
    FORM_CAPSULE, // Half the centre line's length, and the radius. A circle too.
    FORM_BOX,     // The half size, and the corners' radius.
    FORM_ARC,     // The radii of the centre line and of the pen, and the direction of one end.
    FORM_GLOW,    // The radius.
    FORM_ELLIPSE, // The radii, and the softness.
    FORM_FILL,    // The unit of the pieces, whose origin is `at`, and the radius that it grows by.
    FORM_STROKE,  // The same unit, and the pen's radius.
    FORM_LAYER,   // The opacity. It fills its clip with the pixels `at` away on the next level.
} Form;

typedef struct ShapeRecord {
    uint8_t form;
    uint8_t paint;     // A KilnPaintKind.
    uint8_t even_odd;  // A fill's rule.
    uint8_t in_pixels; // The pieces are already in the target's coordinates.
    KilnColor color, end_color;
    float pen_length; // How far a pen goes, which decides how it fades when it is thin.
    KilnPoint at, axis;
    float size[4];
    KilnPoint from, to; // Left out when the paint is flat.
} ShapeRecord;

enum { PIECE_MOST_BANDS = 7, PIECE_MOST_EDGES = UINT16_MAX };

// The pixels of an outline whose centres are in a rectangle, with the edges that decide them.
// Those follow it, each a texel, in order of the level bands that divide the rectangle evenly.
typedef struct PieceRecord {
    KilnRect rect;                        // Includes its min, and not its max.
    uint16_t band_ends[PIECE_MOST_BANDS]; // Spare ones repeat the last.
    uint16_t band_count;                  // 0 when the piece is wholly covered.
} PieceRecord;

#define TEXELS(Type) ((uint32_t)(sizeof(Type) / sizeof(Texel)))

_Static_assert(sizeof(PlacementRecord) == 3 * sizeof(Texel), "the shaders count on this");
_Static_assert(sizeof(KilnTone) == 3 * sizeof(Texel), "the shaders count on this");
_Static_assert(sizeof(Coat) == 6 * sizeof(Texel), "the shaders count on this");
_Static_assert(sizeof(ShapeRecord) == 4 * sizeof(Texel), "the shaders count on this");
_Static_assert(sizeof(PieceRecord) == 2 * sizeof(Texel), "the shaders count on this");

#endif
