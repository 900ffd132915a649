// Which documents a change bears on, and pictures of the maps and films among them.
#include "document/engine.h"
#include "studio/changes/errand.h"
#include "studio/changes/review.h"
#include "studio/diff/diff.h"
#include "studio/subject.h"
#include "studio/workspace/workspace.h"

enum { MOST_PICTURES = 8 };

// By the second, movers have left their stops and most timelines have begun.
static const DiffTimes picture_times = {{1 * KILN_TICK_RATE, 5 * KILN_TICK_RATE}, 2};

extern const Command command_diff, command_preview;

// One of the scratch copies.
typedef struct Copy {
    Checkout checkout;
    const char *root;
    Files files;
} Copy;

typedef struct Survey {
    Review *review;
    Copy before, after;
    json_t *reached; // Under each file's path, its entry. The edited ones come first.
    json_t *bots;    // Or NULL if none are to play.
} Survey;

const char *review_picture_folder(const Change *change, KilnArena *arena) {
    return kiln_arena_print(arena, WORKSPACE_OUTPUT "/" CHANGES_FOLDER "/%s", change->id);
}

static const File *copy_read(Copy *copy, const char *file) {
    KilnArena *arena = copy->checkout.call->arena;
    return path_is_content(file)
               ? checkout_read(&copy->checkout, path_join(arena, copy->root, file))
               : NULL;
}

static void reach(Survey *survey, const Copy *copy, const File *file) {
    KilnArena *arena = survey->review->call->arena;
    const char *path = path_within(copy->root, file->path);
    if (path && *file->id && !json_object_get(survey->reached, path)) {
        json_object_set_new(survey->reached, path,
                            json_pack("{ss so so}", "file", path, "id", json_text(arena, file->id),
                                      "kind", json_text(arena, file->kind)));
    }
}

// What is deleted has its dependants in the first copy, and what is created in the second.
static void reach_from_edits(Survey *survey, Copy *copy, bool dependants) {
    Edits edits = survey->review->change->edits;
    for (size_t i = 0; i < edits.count; i++) {
        const File *file = copy_read(copy, edits.items[i].file);
        Files files = !file ? (Files){0}
                      : dependants
                          ? workspace_dependants(file, copy->files, survey->review->call->arena)
                          : (Files){&file, 1};
        for (size_t j = 0; j < files.count; j++) {
            reach(survey, copy, files.items[j]);
        }
    }
}

// Pictures.

// The file, if the copy has it and it is a map, a film or a cosmetic.
static const File *find_map(Copy *copy, const char *path) {
    const File *file = copy_read(copy, path);
    const KilnKind *kind = file ? kiln_engine_kind(copy->checkout.call->engine, file->kind) : NULL;
    return kind && kiln_kind_runs(kind) ? file : NULL;
}

// A film that fits no arena cannot be drawn.
static bool can_show(Call *call, Side *side) {
    Content *content = &side->content;
    if (!kiln_document_film(side->document)) {
        return true;
    }
    if (!content_open_scene(call, content, side->document) || !content_rehearse(call, content)) {
        return false;
    }
    KilnStageDesc film = content_own_desc(content);
    return rehearsal_try(call->game, &film, &content->arena, call->arena).refusal == KILN_FITS;
}

// Each side is loaded with what it needs from its own copy, so a changed theme or group shows.
static bool open_side(const Call *call, const File *map, Side *side) {
    Errand errand = {&command_diff, (const char *[]){map->path, NULL},
                     (const char *[]){"id", map->id, NULL}};
    Call aside = errand_begin(call, errand);
    side->label = map->path;
    side->document =
        content_open(&aside, &side->content) ? subject_choose(&aside, &side->content) : NULL;
    bool shown = side->document && can_show(&aside, side);
    errand_end(&aside);
    json_decref(aside.result);
    return shown;
}

static Call draw_both(const Call *call, Side *old, Side *new, const char *picture) {
    Errand errand = {&command_diff, (const char *[]){new->label, NULL},
                     (const char *[]){"output", picture, NULL}};
    Call aside = errand_begin(call, errand);
    diff_write_strip(&aside, old, new, &picture_times, NULL);
    errand_end(&aside);
    return aside;
}

static Call draw_one(const Call *call, const File *map, const KilnKind *kind, const char *picture) {
    const char *of_map[] = {"output", picture,  "id", map->id, "cam",     "fit", "bots",
                            "0",      "no-hud", "",   "size",  "960x540", NULL};
    const char *of_film[] = {"output", picture, "id", map->id, "no-hud", "", NULL};
    const char *of_cosmetic[] = {"output", picture, "id", map->id, NULL};
    return errand_run(call, (Errand){&command_preview, (const char *[]){map->path, NULL},
                                     kind->worn     ? of_cosmetic
                                     : kind->staged ? of_film
                                                    : of_map});
}

static json_int_t most_pixels(const json_t *frames) {
    json_int_t most = 0;
    for (size_t i = 0; i < json_array_size(frames); i++) {
        json_int_t pixels =
            json_integer_value(json_object_get(json_array_get(frames, i), "pixels"));
        most = pixels > most ? pixels : most;
    }
    return most;
}

// A version that has errors cannot be drawn, so the picture is then of the other.
static bool draw_map(Survey *survey, const File *before, const File *after, json_t *pictures) {
    Call *call = survey->review->call;
    Side old = {0};
    Side new = {0};
    before = before && open_side(call, before, &old) ? before : NULL;
    after = after && open_side(call, after, &new) ? after : NULL;
    before = before && after && old.document->kind != new.document->kind ? NULL : before;
    const File *map = after ? after : before;
    const KilnKind *kind = map ? (after ? new.document : old.document)->kind : NULL;
    bool drawn = true;
    if (map) {
        const char *file =
            kiln_arena_print(call->arena, "%s/%s.png",
                             review_picture_folder(survey->review->change, call->arena), map->id);
        const char *path = path_join(call->arena, survey->review->root, file);
        Call aside =
            before && after ? draw_both(call, &old, &new, path) : draw_one(call, map, kind, path);
        const json_t *frames = json_object_get(aside.result, "frames");
        json_array_append_new(
            pictures,
            json_pack("{ss ss ss so*}", "id", map->id, "file", file, "shows",
                      before && after ? "both"
                      : after         ? "after"
                                      : "before",
                      "pixels", before && after ? json_integer(most_pixels(frames)) : NULL));
        drawn = !aside_end(call, &aside, aside.diagnostics->errors > 0);
    }
    if (map && survey->bots && !kind->worn) {
        const char *file = path_within(after ? survey->after.root : survey->before.root, map->path);
        json_array_append_new(survey->bots,
                              review_play(survey->review, file, kind->staged,
                                          before ? before->id : NULL, after ? after->id : NULL));
    }
    content_release(call, &old.content);
    content_release(call, &new.content);
    return drawn;
}

static bool draw_maps(Survey *survey) {
    json_t *pictures = json_array();
    json_t *reached = survey->reached;
    json_int_t left_out = 0;
    bool drawn = true;
    for (void *next = json_object_iter(reached); next && drawn;
         next = json_object_iter_next(reached, next)) {
        const File *before = find_map(&survey->before, json_object_iter_key(next));
        const File *after = find_map(&survey->after, json_object_iter_key(next));
        if (json_array_size(pictures) == MOST_PICTURES) {
            left_out += before || after;
        } else {
            drawn = draw_map(survey, before, after, pictures);
        }
    }
    json_object_set_new(survey->review->found, "pictures", pictures);
    json_object_set_new(survey->review->found, "notPictured", json_integer(left_out));
    return drawn;
}

bool review_survey(Review *review, SurveyDepth depth) {
    Call *call = review->call;
    Survey survey = {
        review, {{call}, review->scratch.before}, {{call}, review->scratch.after}, json_object()};
    survey.before.files = workspace_files(&survey.before.checkout, survey.before.root);
    survey.after.files = workspace_files(&survey.after.checkout, survey.after.root);
    for (int dependants = false; dependants <= true; dependants++) {
        reach_from_edits(&survey, &survey.after, dependants);
        reach_from_edits(&survey, &survey.before, dependants);
    }

    json_t *affected = json_array();
    for (void *next = json_object_iter(survey.reached); next;
         next = json_object_iter_next(survey.reached, next)) {
        if (!edits_find(review->change->edits, json_object_iter_key(next))) {
            json_array_append(affected, json_object_iter_value(next));
        }
    }
    json_object_set_new(review->found, "affected", affected);
    if (depth == SURVEY_PLAY) {
        survey.bots = json_array();
        json_object_set_new(review->found, "bots", survey.bots);
    }
    bool drawn = depth == SURVEY_LIST || !call->game->draw || draw_maps(&survey);
    json_decref(survey.reached);
    return drawn;
}
