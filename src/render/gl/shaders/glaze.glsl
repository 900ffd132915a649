// Takes a pixel of a shape's own colour through its coats, and then its tone. A coat is laid out in
// batch/glaze/coats.h.
#undef all

const uint TONE_TEXELS = 3u, COAT_TEXELS = 6u;

flat in uvec2 glaze; // The address of a tone, and how many coats follow it.

uvec4 fetch_own(uint address) {
    return texelFetch(frame_store, texel_of(address), 0);
}

vec4 fetch_own_floats(uint address) {
    return uintBitsToFloat(fetch_own(address));
}

vec3 coated(uint coat, vec3 under, float lightness) {
    uvec4 place = fetch_own(coat + 1u); // Origin, the width of a pixel, and the seed.
    uvec4 kinds = fetch_own(coat + 2u); // Of wash, pattern and blend.
    vec2 at = (gl_FragCoord.xy - uintBitsToFloat(place.xy)) * mat2(fetch_own_floats(coat));
    Inks shares = wash_inks(kinds.x, kinds.y, at.x, at.y, uintBitsToFloat(place.z), place.w);
    vec4 over = mix(fetch_own_floats(coat + 3u), fetch_own_floats(coat + 4u), shares.second);
    over = mix(over, fetch_own_floats(coat + 5u), shares.third);
    return vec3(blended(kinds.z, under.r, over.r, over.a, lightness),
                blended(kinds.z, under.g, over.g, over.a, lightness),
                blended(kinds.z, under.b, over.b, over.a, lightness));
}

vec3 glazed(vec3 own) {
    float lightness = lightness_of(own.r, own.g, own.b);
    for (uint i = 0u; i < glaze.y; i++) {
        own = coated(glaze.x + TONE_TEXELS + i * COAT_TEXELS, own, lightness);
    }
    mat3x4 rows = mat3x4(fetch_own_floats(glaze.x), fetch_own_floats(glaze.x + 1u),
                         fetch_own_floats(glaze.x + 2u));
    return clamp(vec4(own, 1.0) * rows, 0.0, 1.0);
}
