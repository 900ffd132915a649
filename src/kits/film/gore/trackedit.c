// Changes a take's cues, cuts and hiding, at some gore levels.
#include "kits/film/gore/cut.h"

#include <string.h>

KILN_LIST(CueKinds, KilnCueKind);

#define TRACKEDIT_PARAMS(F, R) \
    F(R, 1, FilmGores, gore, "The levels that it is for. With none, all.", .lone = true, \
      .most = 3) \
    WINDOW_ROWS(F, R, 2) \
    F(R, 4, CueKinds, kinds, "It touches only cues of these kinds.", .lone = true, .most = 5) \
    F(R, 5, KilnNames, cues, "It touches only the cues with these names.", .lone = true, \
      .most = KILN_MAX_CUES) \
    F(R, 6, KilnBool, remove, "Those cues are neither seen nor heard.", .def = "false") \
    F(R, 7, KilnBool, miss, "They leave no wound.", .def = "false") \
    F(R, 8, KilnFix, volume, "Scales their sounds. 0% drops them.", .max = "200%", .def = "100%") \
    F(R, 9, OptionalRole, reveal, "A body that is seen, though its keys hide it.") \
    F(R, 10, KilnBool, spare, "No cut is made.", .def = "false") \
    F(R, 11, OptionalBodyPart, cut, "A part that comes off as the window starts.")
KILN_RECORD(TrackEditParams, TRACKEDIT_PARAMS);

static bool is_within(const TrackEditParams *edit, KilnMoment moment) {
    return moment.screen >= edit->from.screen && moment.screen <= edit->until.screen;
}

static bool touches(const TrackEditParams *edit, const KilnFilmCue *cue) {
    bool kind = edit->kinds.count == 0;
    bool name = edit->cues.count == 0;
    for (uint32_t i = 0; i < edit->kinds.count; i++) {
        kind |= edit->kinds.items[i] == cue->kind;
    }
    for (uint32_t i = 0; i < edit->cues.count; i++) {
        name |= strcmp(edit->cues.items[i], cue->name) == 0;
    }
    return kind && name && is_within(edit, cue->moment);
}

static bool changes_cues(const TrackEditParams *edit) {
    return edit->remove || edit->miss || edit->volume != KILN_ONE;
}

static void check_cues(KilnPlanning *planning, const TrackEditParams *edit) {
    const KilnFilm *film = planning->film;
    if (!changes_cues(edit)) {
        kiln_check_needs(planning->check, KILN_PLACE(edit->kinds), "remove, miss or volume");
        kiln_check_needs(planning->check, KILN_PLACE(edit->cues), "remove, miss or volume");
    }
    for (const KilnName *name = edit->cues.items; name < edit->cues.items + edit->cues.count;
         name++) {
        bool found = false;
        for (const KilnFilmCue *cue = film->cues; cue < film->cues + film->cue_count; cue++) {
            found |= strcmp(cue->name, *name) == 0 && touches(edit, cue);
        }
        if (!found) {
            kiln_check_report(planning->check,
                              (KilnProblem){KILN_PLACE(*name), "unknown-cue",
                                            "no cue of its kinds and in its window has this name",
                                            "Name one of the take's cues."});
        }
    }
}

static void trackedit_plan(KilnPlanning *planning, const void *params) {
    const TrackEditParams *edit = params;
    check_cues(planning, edit);
    if (edit->spare && edit->cut.given) {
        kiln_check_report(planning->check,
                          (KilnProblem){KILN_PLACE(edit->cut), "no-effect", "it spares its own cut",
                                        "Remove \"cut\" or \"spare\"."});
    }
    if (!edit->cut.given) {
        return;
    }
    KilnGore least = KILN_GORE_LOW;
    while (!kiln_gores_have(edit->gore, least)) {
        least++;
    }
    kiln_check_ladder(planning->check, KILN_PLACE(edit->cut), KILN_CONTENT_CUTS, least, edit->from);
    kiln_plan_cut(
        planning,
        (KilnCut){kiln_part_joint(edit->cut.value), edit->from, {2, 4}, -1.5F, KILN_PIECE_FLAT});
}

static void trackedit_edit(KilnPlanning *planning, const void *params) {
    const TrackEditParams *edit = params;
    KilnFilm *film = planning->film;
    if (!kiln_gores_have(edit->gore, film->document->variant.gore)) {
        return;
    }
    for (KilnFilmCue *cue = film->cues; cue < film->cues + film->cue_count; cue++) {
        if (touches(edit, cue)) {
            cue->removed |= edit->remove;
            cue->wound.given &= !edit->miss;
            cue->volume *= kiln_float(edit->volume);
        }
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < film->cut_count; i++) {
        film->cuts[kept] = film->cuts[i];
        kept += !edit->spare || !is_within(edit, film->cuts[i].moment);
    }
    film->cut_count = kept;
}

static void trackedit_act(KilnInstant *now, const void *params) {
    const TrackEditParams *edit = params;
    if (edit->reveal.given && kiln_instant_within(now, edit->from, edit->until) &&
        kiln_gores_have(edit->gore, now->film->document->variant.gore)) {
        now->actors[edit->reveal.value].hidden = false;
    }
}

static void trackedit_lint(KilnCheck *check, const void *params) {
    const TrackEditParams *edit = params;
    const KilnFilm *film = kiln_document_film(check->node->document);
    bool acts = edit->reveal.given || edit->cut.given ||
                (edit->spare && kiln_gores_have(edit->gore, KILN_GORE_EXTREME));
    for (const KilnFilmCue *cue = film->cues; cue < film->cues + film->cue_count; cue++) {
        acts |= changes_cues(edit) && touches(edit, cue);
    }
    if (!acts) {
        kiln_check_report(check,
                          (KilnProblem){{0},
                                        "no-effect",
                                        "this edit changes nothing",
                                        "Say what it does, and check its window and its gore.",
                                        .warning = true});
    }
}

static uint32_t trackedit_implies(const void *params) {
    bool cuts = ((const TrackEditParams *)params)->cut.given;
    return cuts ? KILN_KIND(KILN_CONTENT_CUTS) | KILN_KIND(KILN_CONTENT_BLOOD) : 0;
}

const KilnBlock kiln_film_trackedit = {
    .name = "film.trackedit",
    .id = 17,
    .summary =
        "Changes a take at some gore levels: drops cues or their sounds, spares or adds cuts.",
    .known_as = "patch the take, mute a cue, tone down, censor",
    .details = "It touches what lies within its window, both ends included. It is how a film "
               "changes a take that it shares. It moves no body and no moment, so the film is as "
               "long, and ends alike, at every level.",
    FILM_LOOK,
    .params = &TrackEditParams_type,
    .most = 16,
    .tempers_gore = true,
    .gore_rule = "With a `cut`, its `gore` must be extreme alone.",
    .sentence = "edits the take from {from} until {until}[ at {gore|or} gore][, removing{remove}]"
                "[, making misses of{miss}][ {cues}][, cutting the {cut}][, sparing cuts{spare}]",
    .lint = trackedit_lint,
    .implies = trackedit_implies,
    FILM_HOOKS(.plan = trackedit_plan, .edit = trackedit_edit, .act = trackedit_act),
};
