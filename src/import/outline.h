// Turns polygons as people draw them into polygons that a simulation can use.
#ifndef KILN_IMPORT_OUTLINE_H
#define KILN_IMPORT_OUTLINE_H

#include "import/level.h"

// A view of points that the functions below rearrange in place.
typedef struct Outline {
    LevelPoint *points;
    size_t count;
} Outline;

// Drops every point that is not a corner. True if any repeated a point or doubled back.
bool outline_tidy(Outline *outline);

// Keeps the LEVEL_MAX_POINTS points that say most about the shape. The result may cross itself.
void outline_simplify(Outline *outline);

// Whether the edges of a tidy outline meet only their neighbours.
bool outline_is_simple(Outline outline);

// Makes a simple outline anticlockwise. False when it is a sliver, under a millimetre thick.
bool outline_orient(Outline outline);

LevelBox outline_bounds(Outline outline);

// Whether a tidy outline is a rectangle with level sides.
bool outline_is_box(Outline outline);

// Cuts what an outline of up to LEVEL_MAX_POINTS points encloses, by the even-odd rule, into
// trapezia with upright sides. A piece is not tidy, and lasts only for the call that takes it.
typedef void TakePiece(void *context, Outline piece);
void outline_slice(Outline outline, TakePiece *take, void *context);

#endif
