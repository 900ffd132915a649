// Places one corner of an instance's quad, and makes its shape and paint ready in pixels.
uniform vec2 target_size;

layout(location = 0) in uvec3 instance; // Shape, piece and placement.

flat out uvec4 head;    // Form, paint, fill rule, and the address of a piece's edges.
flat out vec4 axes;     // Of the shape on the target, each a pixel long.
flat out vec4 origins;  // Of the shape, and of its gradient.
flat out vec4 size;     // As in the record, but in pixels, and widened where it is thin.
flat out vec4 extent;   // In the shape's frame: the centres of the pixels that it may cover.
flat out uvec4 bands;   // Of a piece.
flat out vec4 clip;
flat out vec2 rate;     // The share of a gradient passed in one pixel. A radial one uses only x.
flat out mediump vec4 color;
flat out mediump vec4 end_color;
#if GLAZED
flat out uvec2 glaze;   // The address of a tone, and how many coats follow it.
#endif

// Pieces of one outline may go to different programs, which must agree on where they meet.
invariant axes;
invariant origins;
invariant extent;

const float PI = 3.14159265;

// In pixels. Smaller ones could fall between the centres of pixels.
const float SMALLEST_GLOW = 1.5, SMALLEST_SOFT_RADIUS = 1.0;

// In pixels. A shorter gradient is all its end colour.
const float SHORTEST_GRADIENT = 1e-6;

// In pixels: more than a GPU moves a corner when it snaps it to its grid.
const float SNAP = 0.125;

// Falls when a shape is widened to a pixel, so that it lays no more paint.
float opacity = 1.0;

vec4 fetch_placement(uint texel) {
    return uintBitsToFloat(texelFetch(frame_store, texel_of(instance.z + texel), 0));
}

float widen(float wanted, float smallest) {
    opacity *= min(wanted / smallest, 1.0);
    return max(wanted, smallest);
}

// The radius to draw a round pen with, so that it lays the right amount of paint along a line.
// Fading an edge over a pixel adds a twelfth of pi to the area of any shape that it goes round.
float fit_pen(float radius, float line) {
    float fitted = radius - PI / 12.0 / max(2.0 * line + 2.0 * PI * radius, 1e-6);
    if (fitted >= HALF_PIXEL) {
        return fitted;
    }
    opacity *= min((2.0 * radius * line + PI * radius * radius) / (line + PI / 3.0), 1.0);
    return HALF_PIXEL;
}

// Brings a field's size to pixels, and gives half the size of a box that holds it.
vec2 prepare_field(uint form, float scale, float pen_length) {
    size.xy *= scale;
    if (form == FORM_CAPSULE || form == FORM_ARC) {
        size.y = fit_pen(size.y, pen_length);
        return vec2(size.x + size.y, form == FORM_ARC ? size.x + size.y : size.y);
    }
    if (form == FORM_GLOW) {
        size.y = size.x;
    }
    size.z *= form == FORM_BOX ? scale : 1.0;
    float smallest = form == FORM_BOX    ? HALF_PIXEL
                     : form == FORM_GLOW ? SMALLEST_GLOW
                                         : SMALLEST_SOFT_RADIUS;
    size.xy = vec2(widen(size.x, smallest), widen(size.y, smallest));
    return size.xy;
}

vec4 toned(uint word, bool has_tone) {
    vec4 given = vec4(bytes_of(word)) / 255.0;
    if (has_tone) {
        mat3x4 rows = mat3x4(fetch_placement(3u), fetch_placement(4u), fetch_placement(5u));
        given.rgb = round(clamp(vec4(given.rgb, 1.0) * rows, 0.0, 1.0) * 255.0) / 255.0;
    }
    return vec4(given.rgb, given.a * opacity);
}

void prepare_gradient(mat2 turn, vec2 origin) {
    vec4 ends = fetch_floats(instance.x + 3u);
    vec2 line = turn * (ends.zw - ends.xy);
    float span = length(line);
    origins.zw = origin + turn * ends.xy;
    if (span < SHORTEST_GRADIENT) {
        color = end_color;
    } else {
        rate = head.y == PAINT_LINEAR ? line / span / span : vec2(1.0 / span, 0.0);
    }
}

// The quad is the shape's extent, less what is surely outside the clip. Of a giant, only the part
// near the target is left.
vec2 corner_of_quad() {
    mat2 frame = mat2(axes);
    vec2 middle = ((clip.xy + clip.zw) / 2.0 - origins.xy) * frame;
    vec2 reach = (clip.zw - clip.xy) / 2.0 * mat2(abs(axes)) + length(middle) * 1e-6;
    vec2 low = max(extent.xy, middle - reach) - SNAP;
    vec2 high = max(min(extent.zw, middle + reach) + SNAP, low);
    vec2 corner = vec2((gl_VertexID & 1) == 0 ? low.x : high.x, gl_VertexID < 2 ? low.y : high.y);
    return origins.xy + frame * corner;
}

void main() {
    mat2 turn = mat2(fetch_placement(0u));
    uvec4 placement = texelFetch(frame_store, texel_of(instance.z + 1u), 0);
    vec2 origin = uintBitsToFloat(placement.xy);
    float scale = uintBitsToFloat(placement.z);
    clip = fetch_placement(2u);

    uvec4 shape = fetch(instance.x);
    uvec4 flags = bytes_of(shape.x); // Form, paint, fill rule, and whether it is in pixels.
    uint form = flags.x;
    float pen_length = uintBitsToFloat(shape.w) * scale;
    vec4 place = fetch_floats(instance.x + 1u);
    size = fetch_floats(instance.x + 2u);

    head = uvec4(flags.xyz, instance.y + PIECE_TEXELS);
    origins = vec4(origin + turn * place.xy, 0.0, 0.0);
    bands = uvec4(0u);
    rate = vec2(0.0);

    if (is_outline(form)) {
        bool in_pixels = flags.w != 0u;
        origins.xy = in_pixels ? vec2(0.0) : origins.xy;
        axes = in_pixels ? vec4(1.0, 0.0, 0.0, 1.0) : vec4(turn[0], turn[1]) / scale;
        size.x *= in_pixels ? 1.0 : scale;
        size.y = form == FORM_STROKE ? fit_pen(size.y * scale, pen_length) : size.y * scale;
        extent = fetch_floats(instance.y) * size.x;
        bands = fetch(instance.y + 1u);
    } else if (form == FORM_LAYER) {
        origins.xy = -place.xy;
        axes = vec4(1.0, 0.0, 0.0, 1.0);
        extent = clip + place.xyxy;
    } else {
        vec2 axis = turn * place.zw / scale;
        vec2 reach = prepare_field(form, scale, pen_length) + HALF_PIXEL;
        axes = vec4(axis, -axis.y, axis.x);
        extent = vec4(-reach, reach);
    }

    uvec4 finish = bytes_of(placement.w); // Whether it is toned, and how many coats it has.
#if GLAZED
    glaze = uvec2(instance.z + PLACEMENT_TEXELS, finish.y);
#endif
    color = toned(shape.y, finish.x != 0u);
    end_color = color;
    if (flags.y != PAINT_FLAT) {
        end_color = toned(shape.z, finish.x != 0u);
        prepare_gradient(turn, origin);
    }
    gl_Position = vec4(corner_of_quad() / target_size * 2.0 - 1.0, 0.0, 1.0);
}
