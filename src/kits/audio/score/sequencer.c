// Keeps a score's time, follows the game from section to section, and starts the stems' notes.
#include "base/dsp.h"
#include "kits/audio/score/score.h"

#include <math.h>

#define SHORTEST_EASE 0.02F // Seconds. Any faster would click.

typedef struct ScorePlay {
    // Until the next pulse. A frame takes off tempo * PULSES_PER_BEAT and a pulse adds 60 * rate,
    // both times KILN_ONE. Whole numbers leave no error to build up.
    int64_t due;

    Moment now;
    int32_t returns[MOST_SECTIONS]; // The bar at which each would come back.
    float levels[KILN_CUE_LEVELS];
    StemPlay stems[MOST_STEMS];
} ScorePlay;

_Static_assert(sizeof(ScorePlay) <= KILN_VOICE_BYTES, "a playing must fit in a voice");

static float beat_seconds(const ScoreParams *score) {
    return 60 / (float)score->tempo;
}

static float bar_seconds(const ScoreParams *score) {
    return beat_seconds(score) * (float)kiln_score_beats(score);
}

static KilnCue cue_from(const KilnCanvas *canvas, const ScoreParams *score) {
    KilnCue cue = {1};
    while (cue.section < score->sections.count &&
           !kiln_canvas_on(canvas, &score->sections.items[cue.section - 1].when)) {
        cue.section++;
    }
    for (uint32_t i = 0; i < score->layers.count; i++) {
        const ScoreLayer *layer = &score->layers.items[i];
        bool on = kiln_canvas_on(canvas, &layer->when);
        cue.levels[i] = on ? kiln_canvas_value(canvas, &layer->level) : 0;
    }
    return cue;
}

// Until a round's first tick the game's signals are all zero, which says nothing of the round.
static void score_follow(const KilnCanvas *canvas, const KilnNode *node, KilnCue *cue) {
    bool begun = canvas->world && kiln_world_tick(canvas->world) > 0;
    *cue = begun ? cue_from(canvas, node->params) : (KilnCue){0};
}

static KilnCue wanted(const KilnVoice *voice, const ScoreParams *score) {
    bool given = voice->cue->section > 0 && voice->cue->section <= score->sections.count;
    return given ? *voice->cue : cue_from(&(KilnCanvas){0}, score);
}

static KilnSoundInfo score_describe(const void *params) {
    const ScoreParams *score = params;
    const Section *usual = &score->sections.items[score->sections.count - 1];
    return (KilnSoundInfo){.bus = KILN_BUS_MUSIC,
                           .length = bar_seconds(score) * (float)kiln_section_bars(usual),
                           .endless = true};
}

// A late start goes back to the bar line, as a bar's chord and bass are struck there.
static bool score_start(KilnVoice *voice, const void *params) {
    const ScoreParams *score = params;
    ScorePlay *play = voice->state;
    KilnCue cue = wanted(voice, score);
    int32_t bar = (int32_t)(voice->offset / bar_seconds(score));
    play->now.section = cue.section - 1;
    play->now.bars = kiln_section_bars(&score->sections.items[play->now.section]);
    play->now.bar = bar % play->now.bars;
    for (uint32_t i = 0; i < score->layers.count; i++) {
        play->levels[i] = kiln_clampf(cue.levels[i], 0, 1);
    }
    return voice->loop || bar < play->now.bars;
}

static void change_section(ScorePlay *play, const ScoreParams *score) {
    Moment *now = &play->now;
    int32_t phrase = score->sections.items[now->section].phrase;
    int32_t next = phrase > 0 ? (now->bar + phrase - 1) / phrase * phrase : 0;
    play->returns[now->section] = next < now->bars ? next : 0;
    now->section = now->coming;
    now->bars = kiln_section_bars(&score->sections.items[now->section]);
    now->bar = play->returns[now->section];
}

// Chords that give no lengths share their bar equally.
static void find_chord(Moment *now, const ScoreParams *score) {
    Bar bar = kiln_line_bar(LINE_WORDS, score->sections.items[now->section].chords, now->bar);
    int32_t step = kiln_score_beats(score) / bar.steps * PULSES_PER_BEAT;
    Mark mark;
    kiln_bar_mark(LINE_WORDS, bar, now->pulse / step, &mark);
    kiln_chord_read(kiln_score_scale(score), mark.text, mark.length, &now->chord);
    now->chord_from = now->pulse;
    now->chord_until = now->pulse + mark.steps * step;
}

static void play_stem(KilnVoice *voice, const ScoreParams *score, uint32_t index,
                      const KilnCue *cue, uint32_t delay) {
    ScorePlay *play = voice->state;
    const Stem *stem = &score->stems.items[index];
    Strike strike = kiln_stem_strike(score, stem, &play->now, &play->stems[index]);
    uint32_t layer = kiln_stem_layer(score, stem);
    const float *level = layer < score->layers.count ? &play->levels[layer] : NULL;
    if (level && *level == 0 && cue->levels[layer] == 0) {
        return;
    }
    float beats = strike.steps > 0 ? (float)strike.steps / (float)stem->steps : 0;
    for (int32_t i = 0; i < strike.count; i++) {
        int32_t key = strike.keys[i];
        kiln_voice_play(
            voice,
            (KilnNote){.clip = stem->sound.node,
                       .volume = strike.strength * kiln_from_decibels(kiln_float(stem->level)),
                       .pan = kiln_float(stem->pan),
                       .note = key == OWN_PITCH ? 0 : kiln_key_pitch((float)key),
                       .length = beats * beat_seconds(score) * kiln_float(stem->gate),
                       .delay = delay,
                       .level = level});
    }
}

// False at the end of a score that is played once.
static bool play_pulse(KilnVoice *voice, const ScoreParams *score, const KilnCue *cue,
                       uint32_t delay) {
    ScorePlay *play = voice->state;
    Moment *now = &play->now;
    now->coming = cue->section - 1;
    if (now->pulse == kiln_score_beats(score) * PULSES_PER_BEAT) {
        now->pulse = 0;
        now->bar = (now->bar + 1) % now->bars;
        if (now->bar == 0 && !voice->loop) {
            return false;
        }
        now->changed = now->coming != now->section;
        if (now->changed) {
            change_section(play, score);
        }
    }
    if (now->pulse == 0 || now->pulse == now->chord_until) {
        find_chord(now, score);
    }
    for (uint32_t i = 0; i < score->stems.count; i++) {
        play_stem(voice, score, i, cue, delay);
    }
    now->pulse++;
    return true;
}

static void ease_layers(ScorePlay *play, const ScoreParams *score, const KilnCue *cue,
                        float seconds) {
    for (uint32_t i = 0; i < score->layers.count; i++) {
        float whole = bar_seconds(score) * (float)score->layers.items[i].ease;
        float most = seconds / fmaxf(whole, SHORTEST_EASE);
        float level = play->levels[i];
        play->levels[i] =
            kiln_clampf(kiln_clampf(cue->levels[i], 0, 1), level - most, level + most);
    }
}

// NOLINTNEXTLINE(readability-non-const-parameter): its notes make all of its samples.
static bool score_render(KilnVoice *voice, const void *params, float *left, float *right,
                         uint32_t frames) {
    (void)left;
    (void)right;
    const ScoreParams *score = params;
    ScorePlay *play = voice->state;
    KilnCue cue = wanted(voice, score);
    ease_layers(play, score, &cue, (float)frames * voice->pitch / voice->rate);

    int64_t frame = (int64_t)(voice->pitch * KILN_ONE) * score->tempo * PULSES_PER_BEAT;
    for (; play->due < frame * frames; play->due += (int64_t)voice->rate * 60 * KILN_ONE) {
        if (!play_pulse(voice, score, &cue, (uint32_t)(play->due / frame))) {
            return false;
        }
    }
    play->due -= frame * frames;
    return true;
}

const KilnVoicing kiln_score_voicing = {score_describe, score_follow, score_start, score_render};
