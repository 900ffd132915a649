// Lets the formulas of glazes, which the rasteriser shares, be read as GLSL for one pixel.
#define INLINE
#define OUT_OF_LINE

#define uint32_t uint
#define Floats float
#define Words uint
#define Ints bool

#define all(value) (value)
#define choose(comparison, if_true, if_false) ((comparison) ? (if_true) : (if_false))
#define minimum min
#define maximum max
#define absolute abs
#define square_root sqrt
#define rounded_down floor
#define whole(value) uint(int(value))
#define floating float
#define counted float

const uint KILN_WASH_RAMP = 1u, KILN_WASH_BAND = 2u, KILN_WASH_PATTERN = 3u;
const uint KILN_BLEND_SHADE = 0u, KILN_BLEND_MULTIPLY = 2u, KILN_BLEND_SCREEN = 3u,
           KILN_BLEND_ADD = 4u;
const uint KILN_PATTERN_STRIPES = 0u, KILN_PATTERN_DOTS = 1u, KILN_PATTERN_CHECKER = 2u,
           KILN_PATTERN_HEX = 3u, KILN_PATTERN_CAMO = 4u, KILN_PATTERN_CRACKS = 5u,
           KILN_PATTERN_CIRCUIT = 6u, KILN_PATTERN_FLAMES = 7u;
