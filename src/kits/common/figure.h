// One vector figure: the parameters of the shape block, and each part of a rig.
#ifndef KILN_KITS_COMMON_FIGURE_H
#define KILN_KITS_COMMON_FIGURE_H

#include "kiln/block.h"

#define FIGURE_KINDS(V) \
    V(FIGURE_LINE, "line", "A line through points, with round ends.") \
    V(FIGURE_CIRCLE, "circle", "A disc.") \
    V(FIGURE_ELLIPSE, "ellipse", "An ellipse, with a sharp or a soft edge.") \
    V(FIGURE_BOX, "box", "A rectangle, with square or round corners.") \
    V(FIGURE_POLYGON, "polygon", "A triangle, a quad or any other filled outline.") \
    V(FIGURE_ARC, "arc", "Part of a ring, anticlockwise from `angle`.") \
    V(FIGURE_RING, "ring", "A band around a circle.") \
    V(FIGURE_STAR, "star", "A star, with one tip up.") \
    V(FIGURE_GLOW, "glow", "Light that fades out from its centre.") \
    V(FIGURE_RIG, "rig", "A whole rig.")
KILN_ENUM(FigureKind, FIGURE_KINDS);

enum {
    FIGURE_MOST_POINTS = 1024, // With those of its holes.
    FIGURE_MOST_HOLES = 128,
    FIGURE_POINTS_PER_SHAPE = 8,
    FIGURES_SIZED = KILN_KIND(FIGURE_ELLIPSE) | KILN_KIND(FIGURE_BOX),
    FIGURES_TRACED = KILN_KIND(FIGURE_LINE) | KILN_KIND(FIGURE_POLYGON),
    FIGURES_BANDED = KILN_KIND(FIGURE_LINE) | KILN_KIND(FIGURE_ARC) | KILN_KIND(FIGURE_RING),
    FIGURES_EVEN = KILN_KIND(FIGURE_CIRCLE) | KILN_KIND(FIGURE_RING) | KILN_KIND(FIGURE_GLOW),
    FIGURES_ROUND = FIGURES_EVEN | KILN_KIND(FIGURE_ARC) | KILN_KIND(FIGURE_STAR),
    FIGURES_FILLED = FIGURES_SIZED | FIGURES_TRACED | FIGURES_ROUND,
    FIGURES_EDGED = FIGURES_FILLED & ~KILN_KIND(FIGURE_GLOW),
    FIGURES_TURNED = (FIGURES_FILLED | KILN_KIND(FIGURE_RIG)) & ~FIGURES_EVEN,
};

#define FIGURE_HOLE_ROWS(F, R) \
    F(R, 1, KilnPoints, points, "Its edge, measured as the polygon's is.", \
      .unit = KILN_UNIT_LENGTH, .fewest = 3, .most = FIGURE_MOST_POINTS)
KILN_RECORD(FigureHole, FIGURE_HOLE_ROWS);
KILN_LIST(FigureHoles, FigureHole);

#define FIGURE_GRADIENT_KINDS(V) \
    V(FIGURE_LINEAR, "linear", "In straight bands.") \
    V(FIGURE_RADIAL, "radial", "In circles round `from`.")
KILN_ENUM(FigureGradientKind, FIGURE_GRADIENT_KINDS);

#define FIGURE_GRADIENT_ROWS(F, R) \
    F(R, 1, FigureGradientKind, kind, "How the colours lie.", .def = "linear") \
    F(R, 2, KilnVec2, from, "Where it is `fill`, from `at`. `angle` does not turn it.", \
      .unit = KILN_UNIT_LENGTH, .def = "0m 0m") \
    F(R, 3, KilnVec2, to, "Where it has become `shade`, likewise.", .unit = KILN_UNIT_LENGTH)
KILN_RECORD(FigureGradient, FIGURE_GRADIENT_ROWS);
KILN_OPTIONAL(OptionalFigureGradient, FigureGradient);

#define FIGURE_ROWS(F, R) \
    F(R, 1, FigureKind, kind, "What it is.") \
    F(R, 2, KilnVec2, at, "Its centre, or the origin of its points or rig.", \
      .unit = KILN_UNIT_LENGTH, .def = "0m 0m") \
    F(R, 3, KilnVec2, size, "Width and height.", .unit = KILN_UNIT_LENGTH, .min = "1mm", \
      .only = FIGURES_SIZED) \
    F(R, 4, KilnFix, radius, "From its centre to its edge, tips or band.", \
      .unit = KILN_UNIT_LENGTH, .min = "1mm", .only = FIGURES_ROUND) \
    F(R, 5, KilnPoints, points, "Measured from `at`.", .unit = KILN_UNIT_LENGTH, .fewest = 2, \
      .most = FIGURE_MOST_POINTS, .only = FIGURES_TRACED) \
    F(R, 6, KilnFix, width, "Of the line or band.", .unit = KILN_UNIT_LENGTH, .min = "1mm", \
      .max = "100m", .def = "5cm", .only = FIGURES_BANDED) \
    F(R, 7, KilnFix, corner, "The radius of its corners.", .unit = KILN_UNIT_LENGTH, .min = "0m", \
      .def = "0m", .only = KILN_KIND(FIGURE_BOX)) \
    F(R, 8, KilnFix, softness, "The outer share of it that fades away.", .def = "0%", \
      .only = KILN_KIND(FIGURE_ELLIPSE)) \
    F(R, 9, KilnFix, sweep, "How far round it goes.", .unit = KILN_UNIT_ANGLE, .min = "0deg", \
      .def = "180deg", .only = KILN_KIND(FIGURE_ARC)) \
    F(R, 10, KilnInt, tips, "How many tips.", .min = "3", .max = "32", .def = "5", \
      .only = KILN_KIND(FIGURE_STAR)) \
    F(R, 11, KilnFix, inner, "The radius between tips, as a share of `radius`.", .def = "45%", \
      .only = KILN_KIND(FIGURE_STAR)) \
    F(R, 12, KilnRef, rig, "The rig to draw.", .to = "rig", .only = KILN_KIND(FIGURE_RIG)) \
    F(R, 13, KilnFix, scale, "Its size.", .min = "1%", .max = "10000%", .def = "100%", \
      .only = KILN_KIND(FIGURE_RIG)) \
    F(R, 14, KilnBool, mirror, "Swaps its left and right.", .def = "false", \
      .only = KILN_KIND(FIGURE_RIG)) \
    F(R, 15, KilnFix, angle, "Turns it anticlockwise about `at`.", .unit = KILN_UNIT_ANGLE, \
      .def = "0deg", .only = FIGURES_TURNED) \
    F(R, 16, KilnInk, fill, "Its colour.", .def = "#ffffff", .only = FIGURES_FILLED) \
    F(R, 17, KilnOptionalInk, shade, "The colour at its bottom, for a gradient from `fill`.", \
      .only = FIGURES_EDGED) \
    F(R, 18, KilnFix, stroke, "The width of its outline.", .unit = KILN_UNIT_LENGTH, .min = "0m", \
      .max = "10m", .def = "0m", .only = FIGURES_EDGED) \
    F(R, 19, KilnOptionalInk, outline, "The colour of its outline; a dark `fill` if left out.", \
      .only = FIGURES_EDGED) \
    F(R, 20, KilnFix, alpha, "How opaque it is as a whole.", .def = "100%") \
    F(R, 21, FigureHoles, holes, "What is cut out of it. Where two overlap, it is filled again.", \
      .most = FIGURE_MOST_HOLES, .only = KILN_KIND(FIGURE_POLYGON)) \
    F(R, 22, OptionalFigureGradient, gradient, \
      "Where `fill` turns to `shade`; from top to bottom if left out.", .only = FIGURES_EDGED)
KILN_RECORD(Figure, FIGURE_ROWS);

// Where problems are reported, as the figure that is checked may be a copy.
typedef struct FigurePlaces {
    KilnPlace points, outline, gradient;
} FigurePlaces;

#define FIGURE_PLACES(rows) \
    (FigurePlaces) { \
        KILN_PLACE((rows)->points), KILN_PLACE((rows)->outline), KILN_PLACE((rows)->gradient) \
    }

void kiln_figure_check(KilnCheck *check, const Figure *figure, FigurePlaces places);

// Swaps its left and right, about x = 0.
void kiln_figure_mirror(Figure *figure);

uint32_t kiln_figure_cost(const Figure *figure);
void kiln_figure_draw(KilnDrawList *list, const Figure *figure);

#endif
