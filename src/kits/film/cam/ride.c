// The camera goes with something that flies.
#include "kits/film/cam/cam.h"

#include <math.h>

#define HEADING_TICKS 3.0F // Of the take, each way, over which its motion is measured.
#define BANKING_SPEED 2.0F // Metres a second. Anything slower banks less.

#define RIDE_PARAMS(F, R) \
    F(R, 1, KilnRef, on, "What it rides, such as \"round\", a prop or a joint.", AN_ELEMENT) \
    F(R, 2, KilnVec2, offset, "The middle of the picture, from that.", NEAR_SET, .def = "0m 0m") \
    WINDOW_ROWS(F, R, 3) \
    F(R, 5, KilnFix, width, "How much it shows.", CAM_WIDTH, .def = "2.5m") \
    F(R, 6, KilnTicks, lead, "It looks where that will be this much later in the take.", \
      .max = "0.5s", .def = "0t") \
    F(R, 7, KilnFix, bank, "How far it rolls with the motion. At 100% the flight looks level.", \
      .def = "0%") \
    F(R, 8, KilnTicks, enter, "The time that it takes to catch up, on the screen.", .max = "3s", \
      .def = "6t") \
    F(R, 9, KilnTicks, exit, "The time that it takes to let go after `until`, likewise.", \
      .max = "3s", .def = "0.4s") \
    F(R, 10, Ease, ease, "How it lets go.", .def = "smooth") \
    WHEN_ROW(F, R, 11)
KILN_RECORD(RideParams, RIDE_PARAMS);

static void ride_plan(KilnPlanning *planning, const void *params) {
    const RideParams *ride = params;
    KilnCheck *check = planning->check;
    if (ride->until.screen == planning->film->length) {
        kiln_check_needs(check, KILN_PLACE(ride->exit), AN_EARLIER_UNTIL);
        kiln_check_needs(check, KILN_PLACE(ride->ease), AN_EARLIER_UNTIL);
    } else if (ride->exit == 0) {
        kiln_check_needs(check, KILN_PLACE(ride->ease), "exit");
    }
}

// It looks no further than the window, beyond which "round" may be another round.
static KilnPoint place_after(const KilnInstant *now, const RideParams *ride, float ticks) {
    float screen = kiln_clampf(kiln_film_screen_time(now->film, now->take + ticks),
                               (float)ride->from.screen, (float)ride->until.screen);
    KilnInstant then = kiln_instant_at(now, screen);
    return kiln_instant_place(&then, ride->on.node).origin;
}

// A slope of over 45 degrees counts for less and less, so that the picture does not flip as a thing
// that was tossed straight up turns round.
static float slope_of(const KilnInstant *now, const RideParams *ride) {
    KilnPoint way = kiln_point_sub(place_after(now, ride, HEADING_TICKS),
                                   place_after(now, ride, -HEADING_TICKS));
    float speed = kiln_point_length(way) * KILN_TICK_RATE / (2 * HEADING_TICKS);
    float steepness =
        kiln_float(kiln_vec2_angle(kiln_vec2((KilnPoint){fabsf(way.x), fabsf(way.y)})));
    return copysignf(fminf(steepness, 0.25F - steepness), way.x * way.y) *
           fminf(speed / BANKING_SPEED, 1);
}

static void ride_reframe(const KilnCanvas *canvas, const void *params, KilnFraming *framing) {
    const RideParams *ride = params;
    const KilnInstant *now = canvas->instant;
    float age = kiln_screen_since(now, ride->from);
    float left = kiln_cam_left(now, ride->until, ride->exit, ride->ease);
    if (age < 0 || left == 0 || !kiln_canvas_on(canvas, &ride->when)) {
        return;
    }
    KilnInstant ridden = kiln_instant_at(now, fminf(now->screen, (float)ride->until.screen));
    KilnLens lens = {
        kiln_point_add(place_after(&ridden, ride, (float)ride->lead), kiln_point(ride->offset)),
        kiln_float(ride->width),
        ride->bank ? -kiln_float(ride->bank) * slope_of(&ridden, ride) : 0};
    float come = ride->enter > 0 ? kiln_easef(EASE_OUT, age / (float)ride->enter) : 1;
    framing->lens = kiln_lens_blend(framing->lens, lens, come * left);
}

const KilnBlock kiln_cam_ride = {
    .name = "cam.ride",
    .id = 22,
    .summary = "Has the camera ride a round, a thrown weapon or a piece that has been cut off.",
    .known_as = "bullet cam, projectile camera, follow the arrow, chase camera",
    .details = "It keeps to its subject exactly, where a shot of the camera block trails behind. A "
               "round flies for its cue's `flight`, so slow the clock for it to be seen. A joint "
               "goes with its piece at extreme gore, and with the body at the other levels.",
    FILM_LOOK,
    .params = &RideParams_type,
    .most = 8,
    .sentence = "has the camera ride {on} from {from} until {until}, {width} wide[, while {when}]",
    FILM_HOOKS(.plan = ride_plan, .reframe = ride_reframe),
};
