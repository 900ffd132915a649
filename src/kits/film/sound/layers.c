// Plays a score in place of the game's music, and brings its layers in and out on the film's cues.
#include "kits/audio/score/score.h"
#include "kits/film/sound/snd.h"

#include <string.h>

enum { MOST_STEPS = 8, TICKS_A_MINUTE = 60 * KILN_TICK_RATE };

#define MUSIC_STEP(F, R) \
    F(R, 1, KilnMoment, at, "When it comes.", KILN_MOMENT, .def = "start") \
    F(R, 2, KilnNames, layers, "The score's layers that are heard from then on.", .lone = true, \
      .most = KILN_CUE_LEVELS) \
    F(R, 3, KilnOptionalName, section, "Starts the score afresh, from the top of this section.") \
    F(R, 4, KilnFix, volume, "Of the whole score, from then on.", .max = "300%", .def = "100%") \
    F(R, 5, KilnRef, hit, "A sound that marks it, such as a cymbal or a riser.", .to = "sound", \
      .def = "")
KILN_RECORD(MusicStep, MUSIC_STEP);
KILN_LIST(MusicSteps, MusicStep);

#define LAYERS_PARAMS(F, R) \
    F(R, 1, KilnRef, score, "Such as \"builtin:score/battle\".", .to = "score") \
    F(R, 2, MusicSteps, steps, "In order. The score starts at the first.", .lone = true, \
      .fewest = 1, .most = MOST_STEPS, .phrase = "at {at}[ from {section}][ with {layers}]") \
    F(R, 3, KilnMoment, until, "When the game's music comes back.", KILN_MOMENT, .def = "end") \
    F(R, 4, KilnTicks, crossfade, "How long each change takes, on the screen.", .min = "1t", \
      .max = "3s", .def = "8t")
KILN_RECORD(LayersParams, LAYERS_PARAMS);

// A score's layer or its section, by the index of either. NULL after the last.
typedef const char *Namer(const ScoreParams *score, uint32_t index);

static const char *layer_name(const ScoreParams *score, uint32_t index) {
    return index < score->layers.count ? score->layers.items[index].name : NULL;
}

static const char *section_name(const ScoreParams *score, uint32_t index) {
    return index < score->sections.count ? score->sections.items[index].name : NULL;
}

// The number of them, when none has this name.
static uint32_t index_of(const ScoreParams *score, Namer *namer, const char *name) {
    uint32_t index = 0;
    while (namer(score, index) && strcmp(namer(score, index), name) != 0) {
        index++;
    }
    return index;
}

static void check_name(KilnCheck *check, const ScoreParams *score, Namer *namer,
                       const KilnName *name) {
    if (namer(score, index_of(score, namer, *name))) {
        return;
    }
    const char *names = namer(score, 0);
    for (uint32_t i = 1; namer(score, i); i++) {
        names = kiln_arena_print(check->arena, "%s, %s", names, namer(score, i));
    }
    const char *message = kiln_arena_print(check->arena, "the score has no %s called \"%s\"",
                                           namer == layer_name ? "layer" : "section", *name);
    kiln_check_report(check, (KilnProblem){KILN_PLACE(*name), "unknown-name", message,
                                           names ? "Use one of the score's own names."
                                                 : "Remove this, or give the score layers.",
                                           names});
}

static void layers_plan(KilnPlanning *planning, const void *params) {
    const LayersParams *music = params;
    KilnCheck *check = planning->check;
    const ScoreParams *score = music->score.node->params;
    kiln_check_after_clock(check, "its steady tempo");
    if (!kiln_check_is_sound(check, music->score.node)) {
        return;
    }
    for (uint32_t i = 0; i < music->steps.count; i++) {
        const MusicStep *step = &music->steps.items[i];
        kiln_check_later(check, i + 1 < music->steps.count ? &step[1].at : &music->until,
                         &step->at);
        for (uint32_t layer = 0; layer < step->layers.count; layer++) {
            check_name(check, score, layer_name, &step->layers.items[layer]);
        }
        if (step->section.given) {
            check_name(check, score, section_name, &step->section.value);
        }
    }
}

static bool starts_afresh(const LayersParams *music, uint32_t index) {
    return index == 0 || music->steps.items[index].section.given;
}

// Each line's tick is worked out from the start of its passage, so no error builds up.
KilnTicks kiln_layers_nearest(const KilnNode *layers, MusicGrid grid, KilnTicks tick) {
    const LayersParams *music = layers->params;
    const ScoreParams *score = music->score.node->params;
    int32_t halves = grid == GRID_HALF ? 1 : grid == GRID_BEAT ? 2 : 2 * kiln_score_beats(score);
    KilnTicks nearest = kiln_heard_tick(music->steps.items[0].at);
    KilnTicks end = music->until.screen;
    for (uint32_t i = music->steps.count; i-- > 0;) {
        if (!starts_afresh(music, i)) {
            continue;
        }
        KilnTicks start = kiln_heard_tick(music->steps.items[i].at);
        for (KilnTicks line = start, count = 1; line < end; count++) {
            nearest = kiln_abs(line - tick) < kiln_abs(nearest - tick) ? line : nearest;
            line = start + (count * halves * TICKS_A_MINUTE + score->tempo) / (2 * score->tempo);
        }
        end = start;
    }
    return nearest;
}

static float faded(const LayersParams *music, const KilnInstant *now, KilnMoment since) {
    return kiln_clampf((kiln_screen_since(now, since) + 1) / (float)music->crossfade, 0, 1);
}

// Takes a playing of the score this share of the way to what a step asks for.
static void approach(KilnSound *sound, const ScoreParams *score, const MusicStep *step,
                     float share) {
    float levels[KILN_CUE_LEVELS] = {0};
    for (uint32_t i = 0; i < step->layers.count; i++) {
        levels[index_of(score, layer_name, step->layers.items[i])] = 1;
    }
    for (int i = 0; i < KILN_CUE_LEVELS; i++) {
        sound->cue.levels[i] += (levels[i] - sound->cue.levels[i]) * share;
    }
    sound->volume += (kiln_float(step->volume) - sound->volume) * share;
}

// A new playing has a new ordinal, so the mixer fades the old one out. It starts at full strength,
// as its first beat is what is wanted of it.
static KilnSound playing_from(const LayersParams *music, uint32_t index) {
    const ScoreParams *score = music->score.node->params;
    const MusicStep *step = &music->steps.items[index];
    KilnSound sound = {music->score.node, .tick = kiln_heard_tick(step->at), .ordinal = index,
                       .loop = true, .fade_out = (float)music->crossfade / KILN_TICK_RATE};
    sound.cue.section = step->section.given ? index_of(score, section_name, step->section.value) + 1
                                            : score->sections.count;
    approach(&sound, score, step, 1);
    return sound;
}

static void layers_listen(const KilnCanvas *canvas, const void *params, const void *state,
                          KilnSoundList *list) {
    (void)state;
    const LayersParams *music = params;
    const KilnInstant *now = canvas->instant;
    KilnSound sound = {0};
    for (uint32_t i = 0; i < music->steps.count; i++) {
        const MusicStep *step = &music->steps.items[i];
        KilnTicks due = kiln_heard_tick(step->at);
        if (list->tick >= due && starts_afresh(music, i)) {
            sound = playing_from(music, i);
        } else if (list->tick >= due) {
            approach(&sound, music->score.node->params, step, faded(music, now, step->at));
        }
        if (list->tick == due && step->hit.node) {
            kiln_sound_add(canvas, list,
                           (KilnSound){step->hit.node, 1, .tick = due, .ordinal = MOST_STEPS + i});
        }
    }
    // Adding it has the score follow the game, which the steps overrule.
    if (sound.clip && kiln_instant_within(now, music->steps.items[0].at, music->until) &&
        kiln_sound_add(canvas, list, sound)) {
        list->items[list->count - 1].cue = sound.cue;
    }
}

static void layers_mix(const KilnCanvas *canvas, const void *params, KilnSoundList *list) {
    const LayersParams *music = params;
    const KilnInstant *now = canvas->instant;
    float gone = music->until.screen < now->film->length ? faded(music, now, music->until) : 0;
    float presence = faded(music, now, music->steps.items[0].at) * (1 - gone);
    for (uint32_t i = list->count; i-- > 0;) {
        KilnSound *sound = &list->items[i];
        if (sound->loop && kiln_sound_is_own(canvas, sound)) {
            sound->pitch = 1;
        } else if (sound->loop && !kiln_sound_is_films(sound) &&
                   kiln_sound_bus(sound) == KILN_BUS_MUSIC) {
            sound->volume *= 1 - presence;
        }
    }
}

static KilnCost layers_cost(const void *params) {
    (void)params;
    return (KilnCost){.voices = 2};
}

const KilnBlock kiln_snd_layers = {
    .name = "snd.layers",
    .id = 34,
    .summary = "Plays a score in place of the game's music, and switches its layers on cues.",
    .known_as = "film music, soundtrack, stems, adaptive music, build-up, drop, music kit",
    .details =
        "Stems that are in no layer always play, and the score's own `when` and `level` are "
        "ignored. It starts in its last section, unless the first step names another. A step with "
        "no `section` keeps the beat, and its layers move no faster than their `ease` in the score "
        "allows: give a score for films an `ease` of 0. A step with a `section` has its layers at "
        "once. Slow motion dulls the score but never changes its tempo, so list it after the "
        "clock.",
    FILM_LOOK,
    .params = &LayersParams_type,
    .noun = "soundtrack",
    .most = 3,
    .cost_rule = "Two of the document's 6 voices: the score, and a hit.",
    .sentence = "plays {score} until {until}: {steps}",
    .cost = layers_cost,
    .listen = layers_listen,
    FILM_HOOKS(.plan = layers_plan, .mix = layers_mix),
};
