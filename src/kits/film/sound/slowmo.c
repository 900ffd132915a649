// Lowers, dulls and echoes what is heard, by how slowly the take plays.
#include "kits/film/sound/snd.h"

#include <math.h>

#define OPEN_HERTZ 16000.0F
#define ECHO_DECAY 0.6F   // Of each echo's volume, against the one before.
#define ECHO_DULLING 0.7F // Likewise, of what it keeps of the treble.
#define ECHO_PAN 0.5F
#define ECHO_ATTACK 0.02F // Seconds. It blurs an echo into the one before.

enum { ECHOES = 5 };

#define SLOWMO_PARAMS(F, R) \
    WINDOW_ROWS(F, R, 1) \
    F(R, 3, KilnFix, deepest, "The speed of the take at which it is all there.", .min = "5%", \
      .max = "90%", .def = "25%") \
    F(R, 4, Ease, curve, "How it comes, from full speed down to that.", .def = "out") \
    F(R, 5, KilnFix, pitch, "How high and fast sounds play at its deepest.", .min = "25%", \
      .def = "60%") \
    F(R, 6, KilnFix, floor, "What is higher than this is dulled, at its deepest.", \
      .unit = KILN_UNIT_FREQUENCY, .min = "150Hz", .max = "16kHz", .def = "900Hz") \
    F(R, 7, KilnFix, send, "How loud a cue's first echo is, at its deepest.", .def = "45%") \
    F(R, 8, KilnTicks, gap, "From one echo to the next, on the screen.", .min = "2t", \
      .max = "0.5s", .def = "7t")
KILN_RECORD(SlowmoParams, SLOWMO_PARAMS);

static void slowmo_check(KilnCheck *check, const void *params) {
    const SlowmoParams *slowmo = params;
    if (slowmo->send == 0) {
        kiln_check_needs(check, KILN_PLACE(slowmo->gap), "send");
    }
}

// From 0 to 1, in a tick of the screen.
static float depth_at(const SlowmoParams *slowmo, const KilnFilm *film, KilnTicks tick) {
    KilnInstant then = {film, .screen = (float)tick,
                        .take = kiln_film_take_time(film, (float)tick)};
    float slowness = (1 - kiln_instant_speed(&then)) / (1 - kiln_float(slowmo->deepest));
    return kiln_instant_within(&then, slowmo->from, slowmo->until)
               ? fminf(kiln_easef(slowmo->curve, slowness), 1)
               : 0;
}

static void slowmo_lint(KilnCheck *check, const void *params) {
    const KilnFilm *film = kiln_document_film(check->node->document);
    for (KilnTicks tick = 0; tick <= film->length; tick++) {
        if (depth_at(params, film, tick) > 0) {
            return;
        }
    }
    kiln_check_report(check, (KilnProblem){{0},
                                           "no-effect",
                                           "the take never slows within its window",
                                           "Give the clock \"speeds\" below 100%.",
                                           .warning = true});
}

// The cutoff falls by even octaves. A film's own score keeps its tempo, for what is timed to it.
static void morph(KilnSound *sound, const SlowmoParams *slowmo, float depth) {
    float hertz = OPEN_HERTZ * powf(kiln_float(slowmo->floor) / OPEN_HERTZ, depth);
    sound->low_pass = sound->low_pass > 0 ? fminf(sound->low_pass, hertz) : hertz;
    if (!(kiln_sound_is_films(sound) && sound->cue.section > 0)) {
        sound->pitch =
            (sound->pitch > 0 ? sound->pitch : 1) * (1 + (kiln_float(slowmo->pitch) - 1) * depth);
    }
}

// An echo is as deep as its sound was, even once the take is back at speed.
static void add_echo(const KilnCanvas *canvas, const SlowmoParams *slowmo, uint32_t cue,
                     KilnSoundList *list) {
    const KilnFilm *film = canvas->instant->film;
    KilnTicks heard = kiln_cue_heard_tick(film, cue);
    int32_t number = (list->tick - heard) / slowmo->gap;
    float depth = depth_at(slowmo, film, heard);
    if (number < 1 || number > ECHOES || (list->tick - heard) % slowmo->gap || depth <= 0) {
        return;
    }
    KilnSound echo = kiln_cue_sound(canvas, cue);
    morph(&echo, slowmo, depth);
    echo.volume *= kiln_float(slowmo->send) * depth;
    for (int32_t i = 1; i < number; i++) {
        echo.volume *= ECHO_DECAY;
        echo.low_pass *= ECHO_DULLING;
    }
    echo.pan = number % 2 ? -ECHO_PAN : ECHO_PAN;
    echo.fade_in = ECHO_ATTACK;
    echo.tick = list->tick;
    if (echo.clip) {
        kiln_sound_add(canvas, list, echo);
    }
}

static void slowmo_listen(const KilnCanvas *canvas, const void *params, const void *state,
                          KilnSoundList *list) {
    (void)state;
    const SlowmoParams *slowmo = params;
    for (uint32_t cue = 0; cue < canvas->instant->film->cue_count && slowmo->send > 0; cue++) {
        add_echo(canvas, slowmo, cue, list);
    }
}

static void slowmo_mix(const KilnCanvas *canvas, const void *params, KilnSoundList *list) {
    float depth = depth_at(params, canvas->instant->film, list->tick);
    for (uint32_t i = 0; i < list->count && depth > 0; i++) {
        KilnSound *sound = &list->items[i];
        if (!kiln_sound_is_own(canvas, sound) && kiln_sound_bus(sound) != KILN_BUS_INTERFACE) {
            morph(sound, params, depth);
        }
    }
}

static KilnCost slowmo_cost(const void *params) {
    return (KilnCost){.voices = ((const SlowmoParams *)params)->send > 0};
}

const KilnBlock kiln_snd_slowmo = {
    .name = "snd.slowmo",
    .id = 36,
    .summary = "Lowers, dulls and echoes the sound as the clock slows, along a curve.",
    .known_as = "slow motion sound, pitch down, muffle, underwater, reverb, echo, low-pass",
    .details = "The mixer has no reverb. In its place, the sound of each cue that comes in slow "
               "motion is played five more times, from side to side, each fainter and duller than "
               "the last. Loops follow the clock, and any other sound keeps the depth at which it "
               "started. It adds to the clock's own `drag`, so set that to 0%.",
    FILM_LOOK,
    .params = &SlowmoParams_type,
    .most = 1,
    .cost_rule = "Its echoes count as one of the document's 6 voices.",
    .sentence = "takes sound down to {pitch} and {floor} as the take slows to {deepest}"
                "[, with echoes at {send}]",
    .check = slowmo_check,
    .lint = slowmo_lint,
    .cost = slowmo_cost,
    .listen = slowmo_listen,
    FILM_HOOKS(.mix = slowmo_mix),
};
