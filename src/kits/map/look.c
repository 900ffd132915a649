// Calms the scenery, so that fighters stand out from it.
#include "kits/map/look.h"

#define LOOK_PARAMS(F, R) \
    F(R, 1, KilnValue, dim, "How much darker the scenery is.", .max = "80%", .def = "0%") \
    F(R, 2, KilnValue, saturation, "How colourful the scenery is.", .max = "150%", .def = "100%") \
    F(R, 3, KilnOptionalFix, night, "Locks the map to night, this deep. Day if left out.", \
      .min = "85%")
KILN_RECORD(LookParams, LOOK_PARAMS);

extern const KilnBlock kiln_map_look;

bool kiln_map_night_is_locked(const KilnDocument *map) {
    const LookParams *look = kiln_document_single(map, &kiln_map_look);
    return look && look->night.given;
}

static KilnTone look_tone(const KilnCanvas *canvas, const void *params, const void *state) {
    (void)state;
    const LookParams *look = params;
    float night = look->night.given ? kiln_float(look->night.value) : 0;
    KilnColor moonlight = kiln_color_mix(kiln_rgb(0xffffff), kiln_rgb(MOONLIGHT), night);
    KilnColor light =
        kiln_color_mix(moonlight, kiln_rgb(0x000000), kiln_canvas_value(canvas, &look->dim));
    float saturation = kiln_canvas_value(canvas, &look->saturation) * (1 - night / 2);
    return kiln_tone_compose(kiln_tone_light(light), kiln_tone_saturate(saturation));
}

const KilnBlock kiln_map_look = {
    .name = "map.look",
    .id = 7,
    .summary = "Dims, greys or darkens the scenery to night.",
    .known_as = "darkness, blackout, lights out, black and white, mood, lighting, power cut",
    .details =
        "Fighters, items and the \"fighters\" and \"top\" layers keep their colours, so a lamp's "
        "glow on one of those layers shines at night.",
    .determinism = KILN_LOOK,
    .params = &LookParams_type,
    .kinds = "map",
    .most = 1,
    .tone = look_tone,
};
