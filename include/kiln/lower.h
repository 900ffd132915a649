// Drawing levels. A host says which kinds of shape it can draw, and Kiln lowers the rest: to paths
// if it has those, and otherwise to plain coloured triangles. docs/rendering.md says what is lost.
#ifndef KILN_LOWER_H
#define KILN_LOWER_H

#include "kiln/draw.h"
#include "kiln/type.h"

KILN_API_BEGIN

// All zero is a host that has only triangles.
typedef struct KilnLoweringDesc {
    KilnAllocator allocator;
    uint32_t kinds; // A mask of KILN_KIND(KilnCommandKind). Groups and pictures are always undone.
    bool gradients; // It can paint those shapes with gradients too.

    // The most that a frame may have. Zero means 262,144 vertices, and 32,768 shapes.
    uint32_t vertices, shapes;

    // For a host that has fonts, and yet cannot draw text: a label's outline, in the label's own
    // coordinates, which lasts until the next call. With neither, text is left out.
    KilnPath (*outline)(void *context, const KilnLabel *label);
    void *context;
} KilnLoweringDesc;

// In pixels from the bottom left. A triangle may wind either way, and its corners' colours are
// blended across it.
typedef struct KilnVertex {
    KilnPoint at;
    KilnColor color;
} KilnVertex;

// Draw its triangles, and then its shape if it has one.
typedef struct KilnPart {
    uint32_t first, count; // Of the frame's vertices, three to a triangle.
    bool shaped;
    KilnCommand shape;       // Its paint has had every tone and opacity around it applied.
    KilnTransform transform; // From the shape's coordinates to pixels.
} KilnPart;

// Valid while the draw list is, and until the next frame is lowered.
typedef struct KilnLowered {
    const KilnVertex *vertices;
    const KilnPart *parts; // In painting order.
    uint32_t vertex_count, part_count;
    uint32_t dropped; // Shapes that there was no room for, in whole or in part.
    uint32_t unread;  // Labels that were left out.
} KilnLowered;

// Not for two threads at once. Its memory is fixed when it is made.
typedef struct KilnLowering KilnLowering;

KilnStatus kiln_lowering_create(const KilnLoweringDesc *desc, KilnLowering **lowering,
                                KilnError *error);
void kiln_lowering_destroy(KilnLowering *lowering);

// For a target of this many pixels. Nothing is made for what lies outside it.
KilnLowered kiln_lower(KilnLowering *lowering, const KilnDrawList *list, uint32_t width,
                       uint32_t height);

KILN_API_END

#endif
