// Comes before each of the two shaders. The records are laid out in batch/records.h.
//
// The host puts three lines first: "#version 300 es", PLAIN defined as true or false, and GLAZED as
// 1 or 0. The fragment shader of a glazed build has the formulas of glazes before it too.
precision highp float;
precision highp int;
precision highp usampler2D;

uniform usampler2D frame_store, scenery_store, words_store;

const uint STORE_FRAME = 0u, STORE_SCENERY = 1u;
const uint STORE_WIDTH = 2048u, STORE_SHIFT = 24u;

const uint FORM_CAPSULE = 0u, FORM_BOX = 1u, FORM_ARC = 2u, FORM_GLOW = 3u, FORM_ELLIPSE = 4u,
           FORM_FILL = 5u, FORM_STROKE = 6u, FORM_LAYER = 7u;
const uint PAINT_FLAT = 0u, PAINT_LINEAR = 1u, PAINT_RADIAL = 2u;
const uint PLACEMENT_TEXELS = 3u, PIECE_TEXELS = 2u;

const float HALF_PIXEL = 0.5;

float saturate(float value) {
    return clamp(value, 0.0, 1.0);
}

ivec2 texel_of(uint address) {
    uint index = address & ((1u << STORE_SHIFT) - 1u);
    return ivec2(index % STORE_WIDTH, index / STORE_WIDTH);
}

uvec4 fetch(uint address) {
    uint store = address >> STORE_SHIFT;
    if (store == STORE_FRAME) {
        return texelFetch(frame_store, texel_of(address), 0);
    }
    if (store == STORE_SCENERY) {
        return texelFetch(scenery_store, texel_of(address), 0);
    }
    return texelFetch(words_store, texel_of(address), 0);
}

vec4 fetch_floats(uint address) {
    return uintBitsToFloat(fetch(address));
}

uvec4 bytes_of(uint word) {
    return uvec4(word, word >> 8, word >> 16, word >> 24) & 0xffu;
}

bool is_outline(uint form) {
    return form == FORM_FILL || form == FORM_STROKE;
}
