// What fixed and rising liquids share: their kinds, how lava hurts, and their art.
#ifndef KILN_KITS_MAP_LIQUIDS_FLUID_H
#define KILN_KITS_MAP_LIQUIDS_FLUID_H

#include "kits/map/harm.h"

#define FLUIDS(V) \
    V(FLUID_WATER, "water", "Harmless. Fighters swim in it, and props and items float.") \
    V(FLUID_LAVA, "lava", "Hurts, burns and throws out a fighter, and destroys props and items.") \
    V(FLUID_ACID, "acid", "Does as lava does, and is green.") \
    V(FLUID_SEA, "sea", "Water that swallows whatever sinks to its out-line.")
KILN_ENUM(Fluid, FLUIDS);

enum { SCALDING = KILN_KIND(FLUID_LAVA) | KILN_KIND(FLUID_ACID) };

// Rows 70 to 75 of a block whose first row is its kind, a Fluid.
#define FLUID_ROWS(F, R) \
    F(R, 70, KilnInt, damage, "What one touch takes. A fighter has 100.", .min = "0", \
      .max = "100", .def = "25", .only = SCALDING) \
    F(R, 71, KilnBool, lethal, "One touch is a knock-out, in place of `damage`.", .def = "false", \
      .only = SCALDING) \
    F(R, 72, KilnFix, bounce, "The speed at which it throws a fighter up; 0m/s lets one sink.", \
      .unit = KILN_UNIT_SPEED, .min = "0m/s", .max = "30m/s", .def = "15m/s", .only = SCALDING) \
    F(R, 73, KilnTicks, burning, "How long a fighter goes on burning.", .max = "10s", .def = "1s", \
      .only = SCALDING) \
    F(R, 74, KilnOptionalInk, fill, "Its colour, in place of its kind's.") \
    F(R, 75, KilnFix, out, \
      "How far below the surface its out-line is. A swimmer floats two thirds under.", \
      .unit = KILN_UNIT_LENGTH, .min = "0m", .max = "100m", .def = "1m", \
      .only = KILN_KIND(FLUID_SEA))

typedef struct Scald {
    int32_t damage;
    KilnFix bounce;
    KilnTicks burning;
} Scald;

#define SCALD_OF(params) ((Scald){HARM_DAMAGE(params), (params)->bounce, (params)->burning})

// For a block's `implies`.
#define SCALD_IMPLIES(params) \
    ((KILN_KIND((params)->kind) & SCALDING) && (params)->burning > 0 \
         ? KILN_KIND(KILN_CONTENT_BURNING) \
         : 0)

// Hurts what is in the box, unless hazards are off. Call it once a tick. Gives whether it hurt.
bool kiln_fluid_scald(KilnStep *step, KilnBox box, Scald scald, Victims victims);

// Puts out what touches the box, unless hazards are off. Gives whether it took more than an item.
bool kiln_fluid_swallow(KilnStep *step, KilnBox depths);

// From one side of the arena's kill area to the other, and from under that up to a surface.
KilnBox kiln_fluid_flood(const KilnFrame *frame, KilnFix surface);

typedef struct FluidArt {
    Fluid kind;
    KilnOptionalInk fill;
    KilnRect rect;   // Its top is the surface.
    bool wide, deep; // It goes on past the sides of the view, and past its bottom.
    float swell;     // The height of its waves, as a share of the usual.
    float drift;     // How far it has flowed to the right.
    float out;       // The depth of a sea's out-line.
    bool harmless;   // It has none, as hazards are off.
} FluidArt;

enum { FLUID_SHAPES = 210, FLUID_WARNING_SHAPES = 25, FLUID_FLOW_SHAPES = 28 };

// Each of these is called for every layer.
void kiln_fluid_draw(KilnCanvas *canvas, FluidArt art);
void kiln_fluid_draw_warning(KilnCanvas *canvas, KilnRect rect, KilnTicks since_it_began);
void kiln_fluid_draw_current(KilnCanvas *canvas, KilnRect rect, KilnPoint velocity);
void kiln_fluid_draw_vent(KilnCanvas *canvas, KilnRect column, float speed);

#endif
