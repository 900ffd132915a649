// kiln export take: a film's two bodies, its clock, its cues and its camera, for other tools.
#include "author/format.h"
#include "kiln/cinema.h"
#include "kits/film/take/motion.h"
#include "studio/arenas.h"
#include "studio/subject.h"

#include <math.h>
#include <string.h>

static json_t *hundredths(double value) {
    return json_real(round(value * 100) / 100 + 0.0);
}

static json_t *millimetres(float metres) {
    return json_integer(lroundf(metres * 1000));
}

static json_t *body_json(const KilnPosture *track, KilnTicks length) {
    json_t *frames = json_array();
    json_t *aims = json_array();
    json_t *facings = json_array();
    json_t *hidden = json_array();
    for (const KilnPosture *posture = track; posture <= track + length; posture++) {
        json_t *frame = json_array();
        for (const KilnVec2 *at = posture->joints; at < posture->joints + KILN_JOINT_COUNT; at++) {
            json_array_append_new(
                frame, json_pack("[ii]", kiln_to_millimetres(at->x), kiln_to_millimetres(at->y)));
        }
        json_array_append_new(frames, frame);
        json_array_append_new(aims, hundredths(kiln_angle_wrap(posture->aim) * 360.0 / KILN_ONE));
        json_array_append_new(facings, json_integer(posture->facing));
        if (posture->hidden) {
            json_array_append_new(hidden, json_integer(posture - track));
        }
    }
    return json_pack("{so so so so}", "frames", frames, "aims", aims, "facings", facings, "hidden",
                     hidden);
}

static json_t *cue_json(const KilnFilmCue *cue) {
    return json_pack("{ss ss si si ss* ss*}", "name", cue->name, "kind",
                     KilnCueKind_choices[cue->kind].name, "take", cue->moment.take / KILN_ONE,
                     "screen", cue->moment.screen, "target",
                     cue->kind == KILN_CUE_MARK ? NULL : KilnRole_choices[cue->target].name,
                     "wound", cue->wound.given ? KilnJoint_choices[cue->wound.value].name : NULL);
}

static void export_take(Call *call, const KilnFilm *film, const KilnNode *weapon) {
    json_t *joints = json_array();
    for (int joint = 0; joint < KILN_JOINT_COUNT; joint++) {
        json_array_append_new(joints, json_string(KilnJoint_choices[joint].name));
    }
    json_t *clock = json_array();
    for (KilnTicks tick = 0; tick <= film->length; tick++) {
        json_array_append_new(clock, hundredths((double)film->clock[tick] / KILN_ONE));
    }
    json_t *cues = json_array();
    for (uint32_t i = 0; i < film->cue_count; i++) {
        json_array_append_new(cues, cue_json(&film->cues[i]));
    }
    call_set(call, "weapon", json_string(weapon ? weapon->id : KILN_UNARMED));
    call_set(call, "joints", joints);
    json_object_update_new(call->result,
                           body_json(kiln_film_grip(film, weapon), film->take.length));
    call_set(call, "victim", body_json(film->take.shown, film->take.length));
    call_set(call, "clock", clock);
    call_set(call, "cues", cues);
}

static json_t *lens_json(KilnLens lens) {
    return json_pack("{s[oo] so so}", "centre", millimetres(lens.centre.x),
                     millimetres(lens.centre.y), "width", millimetres(lens.width), "roll",
                     hundredths(lens.roll * 360));
}

static json_t *framing_json(KilnFraming framing) {
    json_t *json = lens_json(framing.lens);
    json_object_set_new(json, "shake",
                        json_pack("[oo]", millimetres(framing.shake.x * framing.lens.width),
                                  millimetres(framing.shake.y * framing.lens.width)));
    json_t *panels = json_array();
    for (uint32_t i = 0; i < framing.panel_count; i++) {
        json_array_append_new(panels, lens_json(framing.panels[i].lens));
    }
    json_object_set_new(json, "panels", panels);
    return json;
}

static bool refuse_fit(Call *call, const Content *content) {
    return diagnostics_add(
        call->diagnostics,
        (Diagnostic){.code = "no-fit",
                     .file = content->file,
                     .message = kiln_arena_print(call->arena, "the film fits nowhere in %s",
                                                 content->arena.name),
                     .hint = "Its camera needs a place to play in. Try another --arena."});
}

static bool export_camera(Call *call, const Content *content, uint32_t turn) {
    static const KilnInput none[KILN_MAX_PLAYERS];
    const KilnGame *game = call->game;
    KilnMatchDesc desc = {KILN_ROLE_COUNT, KILN_KIND(KILN_ROLE_COUNT) - 1, .seed = 1,
                          .first_round = rehearsal_round(turn, false), .drawn = true};
    KilnMatch *match = NULL;
    KilnError error;
    if (game->match_start(content->stage, &desc, &match, &error) != KILN_OK) {
        return call_fail(call, "out-of-memory", NULL, "%s", error.message);
    }
    json_t *camera = json_array();
    KilnObservation seen;
    game->observe(match, &seen);
    for (KilnTicks tick = 0; seen.screening && tick < content_film(content)->length; tick++) {
        json_array_append_new(camera, framing_json(kiln_screening_framing(seen.screening)));
        game->step(match, none);
        game->observe(match, &seen);
    }
    game->match_end(match);
    call_set(call, "camera", camera);
    return json_array_size(camera) > 0 || refuse_fit(call, content);
}

static bool choose_weapon(Call *call, const KilnFilm *film, uint32_t *turn) {
    uint32_t count = kiln_film_weapon_count(film, call->engine);
    const char **names = KILN_NEW(call->arena, const char *, count);
    for (uint32_t i = 0; i < count; i++) {
        const KilnNode *weapon = kiln_film_weapon(film, call->engine, i);
        names[i] = weapon ? weapon->id : KILN_UNARMED;
    }
    return call_choice(call, "weapon", names, count, turn);
}

static bool is_block(const KilnNode *node, const char *name) {
    return strcmp(node->block->name, name) == 0;
}

// The take or the motion that --block names, or else the first take, or else the first motion.
static const KilnNode *choose_block(Call *call, const KilnDocument *document) {
    static const char *const kinds[] = {"film.take", "motion"};
    const char **ids = KILN_NEW(call->arena, const char *, document->node_count);
    const char *wanted = call_text(call, "block");
    size_t count = 0;
    for (size_t kind = 0; kind < KILN_COUNT(kinds); kind++) {
        for (const KilnNode *node = document->nodes; node < document->nodes + document->node_count;
             node++) {
            if (!is_block(node, kinds[kind])) {
                continue;
            }
            if (!wanted || strcmp(node->id, wanted) == 0) {
                return node;
            }
            ids[count++] = node->id;
        }
    }
    if (count > 0) {
        call_fail_unknown(call, "take or motion", wanted, ids, count);
    } else {
        diagnostics_add(call->diagnostics,
                        (Diagnostic){.code = "no-take",
                                     .file = call->operands[0],
                                     .message = "there is no take here",
                                     .hint = "Give a film, or a document of takes or motions."});
    }
    return NULL;
}

// The least film that plays a shared take, or that has the killer play a motion from the origin.
static Source film_around(Call *call, const KilnNode *node) {
    json_t *name = json_sprintf("%s/%s", node->document->header.id, node->id);
    json_t *take =
        is_block(node, "motion")
            ? json_pack("{so s[{ss ss so}] s[{ss}]}", "length",
                        json_sprintf("%dt", kiln_max(kiln_motion_length(node), KILN_TICK_RATE / 2)),
                        "killer", "at", "start", "x", "0m", "motion", name, "victim", "at", "start")
            : json_pack("{so}", "like", name);
    json_t *film = json_pack("{ss ss s[{ss ss so} {ss ss s{ss}}]}", "doc", "film", "id",
                             "kiln.exported", "blocks", "b", "film.take", "id", "take", "p", take,
                             "b", "film.fit", "id", "fit", "p", "lastResort", "realm");
    const char *text = format_json(film, call->arena);
    json_decref(film);
    return (Source){call->operands[0], text, strlen(text)};
}

static const KilnDocument *choose_document(Call *call, const Content *content) {
    for (uint32_t i = 0; !call_given(call, "id") && i < kiln_pack_count(content->pack); i++) {
        const KilnDocument *document = kiln_pack_document(content->pack, i);
        if (kiln_document_film(document) &&
            (!content->subject || strcmp(content->subject, document->header.id) == 0)) {
            return document;
        }
    }
    return subject_choose(call, content);
}

static bool open_film(Call *call, Content *content) {
    const Source *sources = content_read(call);
    size_t count = call->operand_count;
    const KilnDocument *document = sources && content_load(call, sources, count, content)
                                       ? choose_document(call, content)
                                       : NULL;
    if (!document) {
        return false;
    }
    call_set(call, "id", json_string(document->header.id));
    if (kiln_document_film(document)) {
        return (!call_given(call, "block") || call_fail(call, "usage", "A film has one take.",
                                                        "--block is for a motion document")) &&
               content_open_scene(call, content, document);
    }
    const KilnNode *node = choose_block(call, document);
    if (!node) {
        return false;
    }
    call_set(call, "block", json_string(node->id));
    Source *all = KILN_NEW(call->arena, Source, count + 1);
    all[0] = film_around(call, node);
    memcpy(all + 1, sources, count * sizeof *all);
    content_release(call, content);
    if (!content_load(call, all, count + 1, content)) {
        return false;
    }
    uint32_t index = 0;
    while (strcmp(kiln_pack_document(content->pack, index)->header.id, "kiln.exported") != 0) {
        index++;
    }
    return content_open_scene(call, content, kiln_pack_document(content->pack, index));
}

static void run(Call *call) {
    Content content = {0};
    uint32_t turn = 0;
    if (content_needs(call, call->game->observe, "observe") && open_film(call, &content) &&
        choose_weapon(call, content_film(&content), &turn) && content_open_stage(call, &content)) {
        const KilnFilm *film = content_film(&content);
        export_take(call, film, kiln_film_weapon(film, call->engine, turn));
        if (export_camera(call, &content, turn)) {
            fputs(format_json(call->result, call->arena), call->text);
        }
    }
    content_release(call, &content);
}

static const Option options[] = {
    {"weapon", "ID", "The killer's, or \"unarmed\". If left out, the first that the film takes."},
    OPTIONS_LOOK,
    OPTION_ARENA("The map that its camera plays in. If left out, the first that it fits."),
    {"id", "ID", "The document to use, when there are several."},
    {"block", "ID", "In a motion document: the take or the motion. The first take if left out."},
    {0},
};

const Command command_export_take = {"export take",
                                     "DOC...|PACK",
                                     1,
                                     ANY_NUMBER,
                                     "Print a film's bodies, clock, cues and camera, tick by tick.",
                                     options,
                                     run};
