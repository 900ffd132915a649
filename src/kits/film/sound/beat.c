// Moves a hit or a stinger onto the beat of the film's music.
#include "kits/film/sound/snd.h"

extern const KilnBlock kiln_snd_beat;

#define BEAT_PARAMS(F, R) \
    F(R, 1, KilnMoment, time, "When it would be heard, such as the name of a cue.", KILN_MOMENT) \
    F(R, 2, KilnRef, music, "The snd.layers block whose score it keeps time with.", \
      .to = "soundtrack", .names = true) \
    F(R, 3, KilnRef, sound, "A stinger. With none, the sound of the cue at `time` is moved.", \
      .to = "sound", .def = "") \
    F(R, 4, MusicGrid, grid, "What it may land on.", .def = "beat") \
    F(R, 5, KilnTicks, shift, "The most that it may be moved, either way, on the screen.", \
      .min = "1t", .max = "2s", .def = "6t") \
    F(R, 6, KilnFix, volume, "How loud it is.", .min = "1%", .max = "400%", .def = "100%")
KILN_RECORD(BeatParams, BEAT_PARAMS);

// The index of the cue whose sound it moves, or the number of cues.
static uint32_t cue_of(const BeatParams *beat, const KilnFilm *film) {
    for (uint32_t i = 0; i < film->cue_count && !beat->sound.node; i++) {
        const KilnFilmCue *cue = &film->cues[i];
        if (cue->moment.screen == beat->time.screen && (cue->kind != KILN_CUE_MARK || cue->sound)) {
            return i;
        }
    }
    return film->cue_count;
}

// A shot is heard as it is fired, and not as it lands.
static KilnTicks unmoved_tick(const BeatParams *beat, const KilnFilm *film) {
    uint32_t cue = cue_of(beat, film);
    return kiln_heard_tick(cue < film->cue_count ? film->cues[cue].fired : beat->time);
}

static KilnTicks way_to_line(const BeatParams *beat, const KilnFilm *film) {
    KilnTicks tick = unmoved_tick(beat, film);
    return kiln_layers_nearest(beat->music.node, beat->grid, tick) - tick;
}

static KilnTicks moved_tick(const BeatParams *beat, const KilnFilm *film) {
    KilnTicks way = way_to_line(beat, film);
    return unmoved_tick(beat, film) + (kiln_abs(way) <= beat->shift ? way : 0);
}

// The first block that moves this cue's sound, or NULL.
static const KilnNode *mover_of(const KilnFilm *film, uint32_t cue) {
    const KilnDocument *document = film->document;
    for (uint32_t i = 0; i < document->node_count; i++) {
        const KilnNode *node = &document->nodes[i];
        if (node->block == &kiln_snd_beat && cue_of(node->params, film) == cue) {
            return node;
        }
    }
    return NULL;
}

KilnTicks kiln_cue_heard_tick(const KilnFilm *film, uint32_t cue) {
    const KilnNode *mover = mover_of(film, cue);
    return mover ? moved_tick(mover->params, film) : kiln_heard_tick(film->cues[cue].fired);
}

static void beat_plan(KilnPlanning *planning, const void *params) {
    const BeatParams *beat = params;
    if (!beat->sound.node && cue_of(beat, planning->film) == planning->film->cue_count) {
        kiln_check_report(planning->check,
                          (KilnProblem){KILN_PLACE(beat->time), "no-effect",
                                        "no cue makes a sound then, so there is nothing to move",
                                        "Name a cue that is heard, or add a \"sound\"."});
    }
}

static void beat_lint(KilnCheck *check, const void *params) {
    const BeatParams *beat = params;
    const KilnFilm *film = kiln_document_film(check->node->document);
    uint32_t cue = cue_of(beat, film);
    if (cue < film->cue_count && mover_of(film, cue) != check->node) {
        kiln_check_report(
            check, (KilnProblem){KILN_PLACE(beat->time), "two-sources",
                                 "an earlier block moves the same cue, which is then heard twice",
                                 "Remove one, or give this one a \"sound\".", .warning = true});
    }
    KilnTicks way = way_to_line(beat, film);
    if (kiln_abs(way) > beat->shift) {
        const char *message = kiln_arena_print(
            check->arena, "it stays where it is, as the grid's nearest line is %dt %s",
            (int)kiln_abs(way), way < 0 ? "earlier" : "later");
        kiln_check_report(check, (KilnProblem){KILN_PLACE(beat->shift), "no-effect", message,
                                               "Allow more, use a finer grid, or start the score "
                                               "at another time.",
                                               .warning = true});
    }
}

static void beat_listen(const KilnCanvas *canvas, const void *params, const void *state,
                        KilnSoundList *list) {
    (void)state;
    const BeatParams *beat = params;
    const KilnFilm *film = canvas->instant->film;
    if (list->tick != moved_tick(beat, film)) {
        return;
    }
    uint32_t cue = cue_of(beat, film);
    KilnSound sound =
        cue < film->cue_count ? kiln_cue_sound(canvas, cue) : (KilnSound){beat->sound.node, 1};
    sound.volume *= kiln_float(beat->volume);
    sound.tick = list->tick;
    if (sound.clip) {
        kiln_sound_add(canvas, list, sound);
    }
}

static void beat_mix(const KilnCanvas *canvas, const void *params, KilnSoundList *list) {
    uint32_t cue = cue_of(params, canvas->instant->film);
    for (uint32_t i = list->count; i-- > 0;) {
        if (kiln_sound_is_cue(&list->items[i], cue)) {
            kiln_sounds_remove(list, i);
        }
    }
}

static KilnCost beat_cost(const void *params) {
    return (KilnCost){.voices = *((const BeatParams *)params)->sound.name != '\0'};
}

const KilnBlock kiln_snd_beat = {
    .name = "snd.beat",
    .id = 33,
    .summary = "Moves a hit or a stinger onto the nearest beat or bar of the film's music.",
    .known_as = "quantise, quantize, sync to music, on the beat, rhythm, sting",
    .details = "Only the sound moves, and more than about 6t between a blow and its sound is "
               "noticed. When no line of the grid is within `shift`, it is heard at its own time, "
               "and `kiln lint` says how far off the nearest is. The music must be the film's own: "
               "the game's is at a different place for each player.",
    FILM_LOOK,
    .params = &BeatParams_type,
    .most = 8,
    .cost_rule = "A stinger is one of the document's 6 voices.",
    .sentence = "puts [{sound}][!sound:the sound] at {time} on the nearest {grid} of {music}, if "
                "that is within {shift}",
    .lint = beat_lint,
    .cost = beat_cost,
    .listen = beat_listen,
    FILM_HOOKS(.plan = beat_plan, .mix = beat_mix),
};
