// How fast a take plays on the screen: slow motion, ramps and hit-stops.
#include "kits/film/film.h"

#define SPEED_KEY(F, R) \
    F(R, 1, KilnMoment, at, "When it plays at this speed.", KILN_MOMENT) \
    F(R, 2, KilnFix, speed, "Against full speed.", .min = "5%", .max = "400%") \
    F(R, 3, Ease, ease, "How it gets there from the key before.", .def = "linear")
KILN_RECORD(SpeedKey, SPEED_KEY);
KILN_LIST(SpeedKeys, SpeedKey);

#define STOP(F, R) \
    F(R, 1, KilnMoment, at, "Where the take stands still.", KILN_MOMENT) \
    F##_AS(R, 2, KilnTicks, length, "for", "How long, on the screen.", .min = "1t", .max = "3s", \
           .def = "6t")
KILN_RECORD(Stop, STOP);
KILN_LIST(Stops, Stop);

#define CLOCK_PARAMS(F, R) \
    F(R, 1, SpeedKeys, speeds, "In order. It is at full speed before the first.", .most = 24, \
      .phrase = "{speed} at {at}") \
    F(R, 2, Stops, stops, "Hit-stops and freezes.", .lone = true, .most = 16, \
      .phrase = "{for} at {at}") \
    F(R, 3, KilnFix, drag, "How far slow motion lowers and dulls the sound.", .def = "50%", \
      .look = true)
KILN_RECORD(ClockParams, CLOCK_PARAMS);

static void clock_check(KilnCheck *check, const void *params) {
    const ClockParams *clock = params;
    if (clock->speeds.count == 0) {
        kiln_check_needs(check, KILN_PLACE(clock->drag), "speeds");
    } else if (clock->speeds.items[0].ease != EASE_STEP) {
        // The first speed always comes as a step.
        const SpeedKey *first = clock->speeds.items;
        kiln_check_part_needs(check, &SpeedKey_type, first, KILN_PLACE(first->ease),
                              "a key before it");
    }
}

static void clock_pace(KilnPlanning *planning, const void *params) {
    const ClockParams *clock = params;
    for (uint32_t i = 0; i < clock->speeds.count; i++) {
        const SpeedKey *key = &clock->speeds.items[i];
        kiln_check_take_time(planning->check, &key->at);
        if (i > 0 && kiln_check_is_sound(planning->check, planning->check->node)) {
            kiln_check_later(planning->check, &key->at, &key[-1].at);
        }
        kiln_plan_speed(planning, key->at, key->speed);
        KilnTicks first = i > 0 ? key[-1].at.take / KILN_ONE : 0;
        KilnTicks last = i > 0 ? key->at.take / KILN_ONE : 0;
        for (KilnTicks tick = first; tick < last; tick++) {
            KilnFix share = kiln_ease(key->ease, kiln_div(tick - first, last - first));
            planning->speeds[tick] = kiln_lerp(key[-1].speed, key->speed, share);
        }
    }
    for (const Stop *stop = clock->stops.items; stop < clock->stops.items + clock->stops.count;
         stop++) {
        kiln_check_take_time(planning->check, &stop->at);
        planning->holds[stop->at.take / KILN_ONE] += stop->length;
    }
}

static void clock_mix(const KilnCanvas *canvas, const void *params, KilnSoundList *list) {
    kiln_sounds_drag(list, kiln_instant_speed(canvas->instant),
                     kiln_float(((const ClockParams *)params)->drag));
}

const KilnBlock kiln_clock = {
    .name = "clock",
    .id = 7,
    .summary = "A film's slow motion, speed ramps and hit-stops.",
    .known_as = "slow-mo, time scale, freeze frame, bullet time, speed curve",
    .details = "It makes screen time from take time, in whole numbers, so the film is as long for "
               "every player. The clock lands exactly on each cue. A film may last 15s on the "
               "screen.",
    .determinism = KILN_SIM,
    .kinds = "film",
    .params = &ClockParams_type,
    .most = 1,
    .sentence = "[?speeds:plays the take at {speeds}][!speeds:plays the take at full speed]"
                "[, and stops for {stops}]",
    .check = clock_check,
    FILM_HOOKS(.pace = clock_pace, .mix = clock_mix),
};
