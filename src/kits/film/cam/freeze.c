// Stops the take, and moves the camera through the frozen moment.
#include "kits/film/cam/cam.h"

enum { THAWING_SPEED = KILN_ONE / 8 }; // The share of its speed at which the take goes on.

#define FREEZE_KEY(F, R) \
    F(R, 1, KilnFix, at, "How far through the freeze the camera is like this.", .def = "100%") \
    F(R, 2, KilnRef, on, "What it looks at. With none, what the camera would.", AN_ELEMENT, \
      .def = "") \
    F(R, 3, KilnVec2, offset, "Slides the middle of the picture from that.", NEAR_SET, \
      .def = "0m 0m") \
    F(R, 4, KilnFix, zoom, "How large things are, against the camera's own picture.", \
      .min = "25%", .max = "600%", .def = "100%") \
    F(R, 5, KilnFix, roll, "Turns the picture further anticlockwise.", CAM_ROLL, .def = "0deg") \
    F(R, 6, Ease, ease, "How it gets there from the key before.", .def = "smooth")
KILN_RECORD(FreezeKey, FREEZE_KEY);
KILN_LIST(FreezeKeys, FreezeKey);

#define FREEZE_PARAMS(F, R) \
    F(R, 1, KilnMoment, time, "Where the take stands still, in take time.", KILN_MOMENT, \
      .fixed = true) \
    F##_AS(R, 2, KilnTicks, length, "for", "How long, on the screen.", .min = "4t", .max = "4s", \
           .def = "1s", .fixed = true) \
        F(R, 3, FreezeKeys, keys, "The camera's move, in order.", .lone = true, .fewest = 1, \
          .most = 8, .phrase = "{zoom}[ on {on}] at {at}") \
            F(R, 4, KilnTicks, release, \
              "How much of the take it takes to get back to speed, while the camera goes back.", \
              .max = "1s", .def = "8t", .fixed = true)
KILN_RECORD(FreezeParams, FREEZE_PARAMS);

static void freeze_check(KilnCheck *check, const void *params) {
    const FreezeParams *freeze = params;
    for (uint32_t i = 1; i < freeze->keys.count; i++) {
        const FreezeKey *key = &freeze->keys.items[i];
        if (key->at <= key[-1].at) {
            kiln_check_report(check, (KilnProblem){KILN_PLACE(key->at), "unsorted",
                                                   "the key is no later than the one before it",
                                                   "Give each an \"at\", in rising order."});
        }
    }
    if (freeze->release > 0) {
        kiln_check_after_clock(check, "its release");
    }
}

static void freeze_pace(KilnPlanning *planning, const void *params) {
    const FreezeParams *freeze = params;
    KilnTicks first = freeze->time.take / KILN_ONE;
    kiln_check_take_time(planning->check, &freeze->time);
    planning->holds[first] += freeze->length;
    for (KilnTicks i = 0; i < freeze->release && first + i <= planning->film->take.length; i++) {
        KilnFix share = kiln_lerp(THAWING_SPEED, KILN_ONE, kiln_div(i, freeze->release));
        planning->speeds[first + i] = kiln_mul(planning->speeds[first + i], share);
    }
}

static KilnLens lens_of(const FreezeKey *key, const KilnInstant *now, KilnLens own) {
    KilnPoint centre = key->on.node ? kiln_instant_place(now, key->on.node).origin : own.centre;
    return (KilnLens){kiln_point_add(centre, kiln_point(key->offset)),
                      own.width / kiln_float(key->zoom), own.roll + kiln_float(key->roll)};
}

static KilnLens lens_at(const FreezeParams *freeze, const KilnInstant *now, KilnLens own,
                        float share) {
    KilnLens lens = own;
    float before = 0;
    for (uint32_t i = 0; i < freeze->keys.count; i++) {
        const FreezeKey *key = &freeze->keys.items[i];
        float at = kiln_float(key->at);
        if (share < at) {
            return kiln_lens_blend(lens, lens_of(key, now, own),
                                   kiln_easef(key->ease, (share - before) / (at - before)));
        }
        lens = lens_of(key, now, own);
        before = at;
    }
    return lens;
}

static void freeze_reframe(const KilnCanvas *canvas, const void *params, KilnFraming *framing) {
    const FreezeParams *freeze = params;
    const KilnInstant *now = canvas->instant;
    float since = kiln_take_since(now, freeze->time);
    if (since < 0 || since > (float)freeze->release) {
        return;
    }
    // The moment "end" is after a hold there, so its own screen time will not do.
    float age = now->screen - kiln_film_screen_time(now->film, kiln_float(freeze->time.take));
    KilnLens lens = lens_at(freeze, now, framing->lens, age / (float)freeze->length);
    float back = since > 0 ? kiln_easef(EASE_OUT, since / (float)freeze->release) : 0;
    framing->lens = kiln_lens_blend(lens, framing->lens, back);
}

const KilnBlock kiln_cam_freeze = {
    .name = "cam.freeze",
    .id = 25,
    .summary = "Stops the take while the camera slides, zooms and rolls through the moment.",
    .known_as = "bullet time, freeze frame, time stop, frozen moment, orbit",
    .details =
        "It makes the film longer, by its hold and by the slow start after it, so no variant "
        "may change those. List it after the clock. To time something within the freeze, "
        "count in screen time, as in \"impact+20t screen\".",
    FILM_LOOK,
    .params = &FreezeParams_type,
    .most = 4,
    .cost_rule = "Nothing is drawn twice.",
    .sentence = "freezes the take at {time} for {for}, and zooms to {keys}",
    .check = freeze_check,
    FILM_HOOKS(.pace = freeze_pace, .reframe = freeze_reframe),
};
