// A dolly or a crane: the camera travels along a path.
#include "kits/common/path.h"
#include "document/value.h"
#include "kits/film/cam/cam.h"

#include <math.h>

enum { CHORDS = 16 }; // In a segment, as it is measured.

#define DOLLY_KEY(F, R) \
    F(R, 1, KilnMoment, at, "When the camera is like this.", KILN_MOMENT) \
    F(R, 2, KilnOptionalFix, along, "How much of the path's length it has travelled.") \
    F(R, 3, KilnOptionalFix, width, "How much it shows.", CAM_WIDTH) \
    F(R, 4, KilnOptionalFix, roll, "Turns the picture anticlockwise.", CAM_ROLL) \
    F(R, 5, Ease, ease, "How each of those gets there.", .def = "smooth")
KILN_RECORD(DollyKey, DOLLY_KEY);
KILN_LIST(DollyKeys, DollyKey);

#define DOLLY_PARAMS(F, R) \
    F(R, 1, KilnRef, path, "What the middle of the picture travels along.", .to = "path") \
    F(R, 2, KilnVec2, offset, "Where on the set the path is measured from.", NEAR_SET, \
      .def = "0m 0m") \
    WINDOW_ROWS(F, R, 3) \
    F(R, 5, Ease, pace, "How it travels what the keys leave of the path.", .def = "smooth") \
    F(R, 6, DollyKeys, keys, "Its speed, zoom and roll, in order.", .lone = true, .most = 16, \
      .phrase = "at {at}[, {along} along][, {width} wide][, rolled by {roll}]") \
    F(R, 7, KilnRef, target, "What the picture leans toward as it goes.", AN_ELEMENT, .def = "") \
    F(R, 8, KilnFix, pull, "How far it has leant by the end. At 100%, that is in the middle.", \
      .min = "1%", .def = "60%") \
    F(R, 9, KilnTicks, ease, "The time that it takes to get on and to get off, on the screen.", \
      .min = "1t", .max = "5s", .def = "0.3s") \
    WHEN_ROW(F, R, 10)
KILN_RECORD(DollyParams, DOLLY_PARAMS);

static void dolly_check(KilnCheck *check, const void *params) {
    const DollyParams *dolly = params;
    if (!dolly->target.node) {
        kiln_check_needs(check, KILN_PLACE(dolly->pull), "target");
    }
}

static void dolly_plan(KilnPlanning *planning, const void *params) {
    const DollyParams *dolly = params;
    for (uint32_t i = 0; i < dolly->keys.count; i++) {
        const DollyKey *key = &dolly->keys.items[i];
        if (i > 0) {
            kiln_check_later(planning->check, &key->at, &key[-1].at);
        }
        if (!key->along.given && !key->width.given && !key->roll.given) {
            kiln_check_report(planning->check,
                              (KilnProblem){KILN_PLACE(*key), "no-effect", "the key sets nothing",
                                            "Give it \"along\", \"width\" or \"roll\"."});
        } else if (key->at.screen < dolly->from.screen || key->at.screen > dolly->until.screen) {
            kiln_check_report(planning->check,
                              (KilnProblem){KILN_PLACE(key->at), "out-of-range",
                                            "the key is outside the move",
                                            "Put it between \"from\" and \"until\"."});
        }
    }
}

// A value that one of the keys' members had at a moment.
typedef struct Reading {
    float value;
    KilnMoment since;
    bool last; // No later key gives that member.
} Reading;

// `member` is an offset in a key. Keys that leave it out play no part.
static Reading read_keys(const DollyParams *dolly, const KilnInstant *now, size_t member,
                         float first) {
    Reading reading = {first, dolly->from, true};
    for (uint32_t i = 0; i < dolly->keys.count && reading.last; i++) {
        const DollyKey *key = &dolly->keys.items[i];
        const KilnOptionalFix *given = KILN_OFFSET(key, member);
        if (given->given) {
            reading.last = kiln_instant_reached(now, key->at);
            float share = reading.last ? 1 : kiln_instant_share(now, reading.since, key->at);
            reading.value +=
                (kiln_float(given->value) - reading.value) * kiln_easef(key->ease, share);
            reading.since = key->at;
        }
    }
    return reading;
}

static float travelled(const DollyParams *dolly, const KilnInstant *now) {
    Reading along = read_keys(dolly, now, offsetof(DollyKey, along), 0);
    float rest = along.last ? kiln_instant_share(now, along.since, dolly->until) : 0;
    return kiln_clampf(along.value + (1 - along.value) * kiln_easef(dolly->pace, rest), 0, 1);
}

// Goes along a path until it has covered `distance`, or to its end. Gives what it covered.
static float walk(const Path *path, float distance, KilnPoint *at) {
    float covered = 0;
    *at = kiln_point(kiln_path_node(path, 0));
    for (int32_t chord = 0; chord < kiln_path_segments(path) * CHORDS; chord++) {
        KilnFix share = (chord % CHORDS + 1) * KILN_ONE / CHORDS;
        KilnPoint next = kiln_point(kiln_path_point(path, chord / CHORDS, share));
        float length = kiln_point_length(kiln_point_sub(next, *at));
        if (covered + length > distance) {
            *at = kiln_point_lerp(*at, next, (distance - covered) / length);
            return distance;
        }
        covered += length;
        *at = next;
    }
    return covered;
}

static void dolly_reframe(const KilnCanvas *canvas, const void *params, KilnFraming *framing) {
    const DollyParams *dolly = params;
    const KilnInstant *now = canvas->instant;
    float presence = kiln_instant_presence(now, dolly->from, dolly->until, dolly->ease);
    if (presence <= 0 || !kiln_canvas_on(canvas, &dolly->when)) {
        return;
    }
    Path path = {*(const PathParams *)dolly->path.node->params, dolly->offset};
    KilnLens lens = framing->lens;
    float length = walk(&path, INFINITY, &lens.centre);
    walk(&path, length * travelled(dolly, now), &lens.centre);
    if (dolly->target.node) {
        float lean = kiln_easef(EASE_SMOOTH, kiln_instant_share(now, dolly->from, dolly->until));
        lens.centre = kiln_point_lerp(lens.centre, kiln_instant_follow(now, dolly->target.node),
                                      lean * kiln_float(dolly->pull));
    }
    float width = read_keys(dolly, now, offsetof(DollyKey, width), lens.width).value;
    lens.width = fmaxf(width, 0.5F); // An ease that overshoots could take it past nothing.
    lens.roll = read_keys(dolly, now, offsetof(DollyKey, roll), lens.roll).value;
    framing->lens = kiln_lens_blend(framing->lens, lens, presence);
}

const KilnBlock kiln_cam_path = {
    .name = "cam.path",
    .id = 21,
    .summary = "Moves the camera along a path, with its own speed, zoom and roll.",
    .known_as = "dolly, crane, tracking shot, camera rail, spline, fly-by",
    .details = "It travels the whole of a `path` block within its window, by length, however far "
               "apart the points are. A key may set any of `along`, `width` and `roll`, and each "
               "runs through the keys that set it. Width and roll start from the camera's own, and "
               "stay as their last key leaves them.",
    FILM_LOOK,
    .params = &DollyParams_type,
    .most = 8,
    .sentence = "moves the camera along {path} from {from} until {until}[, leaning toward {target}]"
                "[, while {when}][: {keys}]",
    .check = dolly_check,
    FILM_HOOKS(.plan = dolly_plan, .reframe = dolly_reframe),
};
