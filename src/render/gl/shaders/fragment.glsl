// Works out how much of a pixel a shape covers, by the rasteriser's formulas, and paints it.
//
// Every branch but the loop's length, and whether to glaze, depends only on the quad, so neighbours
// seldom part ways.
uniform mediump sampler2D next_level;

// The vertex shader says what these are.
flat in uvec4 head;
flat in vec4 axes;
flat in vec4 origins;
flat in vec4 size;
flat in vec4 extent;
flat in uvec4 bands;
flat in vec4 clip;
flat in vec2 rate;
flat in mediump vec4 color;
flat in mediump vec4 end_color;

out mediump vec4 pixel;

bool within(vec2 at, vec4 rect) {
    return all(greaterThanEqual(at, rect.xy)) && all(lessThan(at, rect.zw));
}

float capsule_coverage(vec2 at) {
    return saturate(HALF_PIXEL + size.y - length(vec2(max(abs(at.x) - size.x, 0.0), at.y)));
}

// Distance alone would give a sharp corner half of its pixel, where it has a quarter.
float box_coverage(vec2 at) {
    vec2 outside = abs(at) - size.xy;
    vec2 sides = clamp(HALF_PIXEL - outside, 0.0, 1.0);
    vec2 corner = outside + size.z;
    float away = length(max(corner, 0.0)) + min(max(corner.x, corner.y), 0.0) - size.z;
    return min(sides.x * sides.y, size.z > 0.0 ? max(HALF_PIXEL - away, 0.0) : 1.0);
}

float arc_coverage(vec2 at) {
    at.y = abs(at.y);
    bool past_end = at.x * size.w < at.y * size.z;
    float away = past_end ? distance(at, size.zw * size.x) : abs(length(at) - size.x);
    return saturate(HALF_PIXEL + size.y - away);
}

float glow_coverage(vec2 at) {
    float falloff = max(1.0 - dot(at, at) / (size.x * size.x), 0.0);
    return falloff * falloff;
}

// Where the soft part is thinner than a pixel it is spread over one, about its middle.
float ellipse_coverage(vec2 at) {
    vec2 unit = at / size.xy;
    float reach = max(length(unit), 1e-6);
    float spread = max(length(unit / size.xy) / reach, max(size.z, 1e-20));
    float share = saturate((1.0 - size.z / 2.0 - reach) / spread + 0.5);
    return size.z > 0.0 ? share * share * (3.0 - 2.0 * share) : share;
}

// The area of a pixel at the origin that lies to the right of an edge, signed by its direction.
float area_past(vec2 from, vec2 line, vec2 heights) {
    vec2 spanned = clamp(heights, -HALF_PIXEL, HALF_PIXEL);
    vec2 shares = (spanned - from.y) / (abs(line.y) > 1e-9 ? line.y : 1.0);
    vec2 widths = HALF_PIXEL - from.x - line.x * clamp(shares, 0.0, 1.0);
    float least = min(widths.x, widths.y);
    float most = max(widths.x, widths.y);

    // The shares of that stretch which pass the whole pixel on its left, and on its right.
    vec2 missed = clamp(vec2(most - 1.0, -least) / max(most - least, 1e-9), 0.0, 1.0);
    float crossing = (saturate(least) + saturate(most)) / 2.0;
    return (spanned.y - spanned.x) * (missed.x + (1.0 - missed.x - missed.y) * crossing);
}

// The same for a pixel that is turned, with a corner at `tip`. Going round it, the area between the
// edge and each side that rises is added, and that for each side that falls is taken away.
float turned_area_past(vec2 from, vec2 line, vec2 heights, vec2 tip) {
    vec4 xs = vec4(tip.x, -tip.y, -tip.x, tip.y);
    vec4 ys = xs.wxyz;
    vec4 rises = ys.yzwx - ys;
    vec4 slopes = (xs.yzwx - xs) / rises;
    vec4 starts = clamp(vec4(heights.x), min(ys, ys.yzwx), max(ys, ys.yzwx));
    vec4 ends = clamp(vec4(heights.y), min(ys, ys.yzwx), max(ys, ys.yzwx));

    float run = line.x / (abs(line.y) > 1e-9 ? line.y : 1.0);
    vec4 first = xs - from.x + (starts - ys) * slopes - (starts - from.y) * run;
    vec4 last = xs - from.x + (ends - ys) * slopes - (ends - from.y) * run;
    vec4 open = clamp(max(first, last) / max(abs(last - first), 1e-9), 0.0, 1.0);
    return dot(sign(rises) * (ends - starts), open * (max(first, 0.0) + max(last, 0.0))) / 2.0;
}

uint band_figure(int index) {
    uvec2 pair = index < 4 ? bands.xy : bands.zw;
    return ((index & 2) == 0 ? pair.x : pair.y) >> (16 * (index & 1)) & 0xffffu;
}

// Goes through the edges in the bands that the pixel can see, for its winding and the nearest one.
float outline_coverage(vec2 at) {
    float band_count = float(bands.w >> 16);
    if (PLAIN || band_count == 0.0) {
        return 1.0;
    }
    float pen = size.y;
    vec2 tip = vec2(HALF_PIXEL) * mat2(axes);
    bool turned = abs(axes.x * axes.y) > 1e-3;
    float reach = max(pen + HALF_PIXEL, max(abs(tip.x), abs(tip.y)));
    vec2 rows = at.y - extent.y + vec2(-reach, reach);
    ivec2 seen = ivec2(clamp(rows * band_count / (extent.w - extent.y), 0.0, band_count - 0.5));
    uint first = head.w + (seen.x > 0 ? band_figure(seen.x - 1) : 0u);
    uint end = head.w + band_figure(seen.y);

    float winding = 0.0;
    float nearest = 1e36; // Squared.
    for (uint address = first; address < end; address++) {
        vec4 edge = fetch_floats(address) * size.x - at.xyxy;
        vec2 line = edge.zw - edge.xy;
        if (head.x == FORM_FILL) {
            winding += turned ? turned_area_past(edge.xy, line, edge.yw, tip)
                              : area_past(edge.xy, line, edge.yw);
        }
        if (pen > 0.0) {
            vec2 way = edge.xy + line * saturate(-dot(edge.xy, line) / max(dot(line, line), 1e-12));
            nearest = min(nearest, dot(way, way));
        }
    }
    if (head.z != 0u) {
        winding -= 2.0 * round(winding / 2.0);
    }
    return saturate(max(abs(winding), HALF_PIXEL + pen - sqrt(nearest)));
}

float coverage_of(uint form, vec2 at) {
    if (is_outline(form)) {
        // Quads overlap a little, but every piece reckons `at` alike, so just one takes the pixel.
        return within(at, extent) ? outline_coverage(at) : 0.0;
    }
    if (form == FORM_CAPSULE) {
        return capsule_coverage(at);
    }
    if (form == FORM_BOX) {
        return box_coverage(at);
    }
    if (form == FORM_ARC) {
        return arc_coverage(at);
    }
    return form == FORM_GLOW ? glow_coverage(at) : ellipse_coverage(at);
}

void main() {
    vec2 centre = gl_FragCoord.xy;
    vec2 at = (centre - origins.xy) * mat2(axes);
    if (!within(centre, clip)) {
        pixel = vec4(0.0);
    } else if (!PLAIN && head.x == FORM_LAYER) {
        pixel = texelFetch(next_level, ivec2(at), 0) * size.x;
    } else {
        vec2 way = centre - origins.zw;
        float share = saturate(head.y == PAINT_RADIAL ? length(way) * rate.x : dot(way, rate));
        vec4 paint = mix(color, end_color, share);
        float weight = paint.a * coverage_of(head.x, at);
#if GLAZED
        if (glaze.y > 0u && weight > 0.0) {
            paint.rgb = glazed(paint.rgb);
        }
#endif
        pixel = vec4(paint.rgb, 1.0) * weight;
    }
}
