// Takes all sound away for a while, and then slams it back.
#include "kits/film/sound/snd.h"

#include <math.h>

// The mixer spares a sound that hushes, however little.
#define SPARED 0.001F

#define SLAM_TICKS 30.0F
#define HEART_PITCH 0.7F
#define HEART_HERTZ 320.0F

enum { SECOND_BEAT = 11 };             // Ticks from the "lub" to the "dub".
enum { THE_HUSH, THE_HEART, THE_HIT }; // Ordinals.

#define SILENCE_KEEPS(V) \
    V(KEEPS_NOTHING, "nothing", "Dead silence.") \
    V(KEEPS_HEARTBEAT, "heartbeat", "A dull double thump.")
KILN_ENUM(SilenceKeeps, SILENCE_KEEPS);

#define SILENCE_PARAMS(F, R) \
    F(R, 1, SilenceKeeps, keeps, "What is still heard.", .def = "nothing") \
    WINDOW_ROWS(F, R, 2) \
    F(R, 4, KilnTicks, every, "From one heartbeat to the next, on the screen.", .min = "0.35s", \
      .max = "3s", .def = "0.75s", .only = KILN_KIND(KEEPS_HEARTBEAT)) \
    F(R, 5, KilnFix, slam, "How loud it all comes back. It settles in half a second.", \
      .min = "100%", .max = "400%", .def = "160%") \
    F(R, 6, KilnRef, hit, "A sound that breaks the silence.", .to = "sound", .def = "") \
    WHEN_ROW(F, R, 7)
KILN_RECORD(SilenceParams, SILENCE_PARAMS);

static void add_heartbeat(const KilnCanvas *canvas, const SilenceParams *silence,
                          KilnSoundList *list) {
    KilnTicks into = (list->tick - kiln_heard_tick(silence->from)) % silence->every;
    if (into == 0 || into == SECOND_BEAT) {
        kiln_sound_add(canvas, list,
                       (KilnSound){kiln_engine_sound(canvas->scene->engine, "thud"),
                                   into == 0 ? 0.7F : 0.45F, .pitch = HEART_PITCH,
                                   .tick = list->tick, .ordinal = THE_HEART,
                                   .low_pass = HEART_HERTZ, .hush = SPARED});
    }
}

// The hush is for the tails of sounds that began earlier, which no list has any longer.
static void silence_listen(const KilnCanvas *canvas, const void *params, const void *state,
                           KilnSoundList *list) {
    (void)state;
    const SilenceParams *silence = params;
    if (!kiln_canvas_on(canvas, &silence->when)) {
        return;
    }
    if (kiln_instant_within(canvas->instant, silence->from, silence->until)) {
        kiln_sound_add(
            canvas, list,
            (KilnSound){
                .tick = silence->from.screen, .ordinal = THE_HUSH, .loop = true, .hush = 1});
        if (silence->keeps == KEEPS_HEARTBEAT) {
            add_heartbeat(canvas, silence, list);
        }
    } else if (list->tick == silence->until.screen && silence->hit.node) {
        kiln_sound_add(canvas, list,
                       (KilnSound){silence->hit.node, 1, .tick = list->tick, .ordinal = THE_HIT});
    }
}

// A hush lets go slowly. So loops are turned down by their own volumes, and they and whatever
// breaks the silence are spared it.
static void silence_mix(const KilnCanvas *canvas, const void *params, KilnSoundList *list) {
    const SilenceParams *silence = params;
    const KilnInstant *now = canvas->instant;
    float settled = kiln_screen_since(now, silence->until) / SLAM_TICKS;
    if (!kiln_instant_reached(now, silence->from) || settled >= 1 ||
        !kiln_canvas_on(canvas, &silence->when)) {
        return;
    }
    bool silent = kiln_instant_within(now, silence->from, silence->until);
    float gain = silent ? 0 : 1 + (kiln_float(silence->slam) - 1) * (1 - settled);
    for (uint32_t i = list->count; i-- > 0;) {
        KilnSound *sound = &list->items[i];
        if ((silent && kiln_sound_is_own(canvas, sound)) ||
            kiln_sound_bus(sound) == KILN_BUS_INTERFACE) {
            continue;
        }
        sound->volume *= gain;
        sound->hush = fmaxf(sound->hush, SPARED);
        if (silent && !sound->loop) {
            kiln_sounds_remove(list, i);
        }
    }
}

static void silence_plan(KilnPlanning *planning, const void *params) {
    const SilenceParams *silence = params;
    if (silence->until.screen == planning->film->length) {
        kiln_check_needs(planning->check, KILN_PLACE(silence->slam), AN_EARLIER_UNTIL);
        kiln_check_needs(planning->check, KILN_PLACE(silence->hit), AN_EARLIER_UNTIL);
    }
}

static KilnCost silence_cost(const void *params) {
    (void)params;
    return (KilnCost){.voices = 1};
}

const KilnBlock kiln_snd_silence = {
    .name = "snd.silence",
    .id = 35,
    .summary = "Mutes everything for a while, or all but a heartbeat, and then slams it back.",
    .known_as = "mute, dead air, held breath, hush, drop out, calm before the blow",
    .details = "Sounds that start within the window are never heard, and music goes on unheard. "
               "Close it on a cue, and that cue's sound is the first thing back. Menus are not "
               "muted.",
    FILM_LOOK,
    .params = &SilenceParams_type,
    .most = 3,
    .cost_rule = "One of the document's 6 voices.",
    .sentence = "mutes all sound[keeps=heartbeat: but a heartbeat] from {from} until {until}"
                "[, and breaks the silence with {hit}][, while {when}]",
    .cost = silence_cost,
    .listen = silence_listen,
    FILM_HOOKS(.plan = silence_plan, .mix = silence_mix),
};
