// Decides which stages run on which documents, and gathers their notes into the report.
#include "author/member.h"
#include "gate/frame/frame.h"

#include <string.h>

static const double FIRST_STAGE_SHARE = 0.05; // Of the progress bar.

typedef struct Hearing {
    const Gate *gate;
    GateDesc desc;
    KilnArena arena;
    Shelf shelf;
    Subject *subjects;
    size_t subject_count;
    GateJob *jobs;
    size_t job_count;
} Hearing;

static bool is_wanted(const GateDesc *desc, const GateStage *stage) {
    const char *const *name = desc->only;
    while (name && *name && strcmp(*name, stage->name) != 0) {
        name++;
    }
    return !name || *name || stage == desc->stages[0];
}

static const char *reason_to_skip(Hearing *hearing, const GateStage *stage) {
    if (!is_wanted(&hearing->desc, stage)) {
        return "it was not asked for";
    }
    const char *part = stage->lacks ? stage->lacks(hearing->gate) : NULL;
    return part ? kiln_arena_print(&hearing->arena, "%s has no %s", hearing->gate->game->name, part)
                : NULL;
}

static void run_stages(Hearing *hearing, const GateStage *const *stages, size_t count, double from,
                       double to) {
    size_t first = hearing->job_count;
    for (Subject *subject = hearing->subjects; subject < hearing->subjects + hearing->subject_count;
         subject++) {
        for (size_t i = 0; i < count; i++) {
            bool worn = stages[i]->worn && kiln_document_cosmetic(subject->document);
            const GateStage *stage = worn ? stages[i]->worn : stages[i];
            if (!reason_to_skip(hearing, stage) &&
                (!stage->applies || stage->applies(hearing->gate, subject->document))) {
                hearing->jobs[hearing->job_count++] = (GateJob){stage, subject};
            }
        }
    }
    pool_run(hearing->gate, &hearing->desc, hearing->jobs + first, hearing->job_count - first, from,
             to);
}

// A finding or a frame, with its document first and its whole command.
static json_t *publish(Hearing *hearing, const char *id, json_t *note) {
    json_t *shown = json_pack("{ss}", "document", id);
    json_object_update(shown, note);
    if (json_object_get(note, "run")) {
        const char *command =
            run_command(&hearing->arena, hearing->gate, hearing->desc.operands, id, note);
        json_object_set_new(shown, "command", json_text(&hearing->arena, command));
    }
    return shown;
}

static void add_job(Hearing *hearing, json_t *stage, const GateJob *job) {
    const char *id = job->subject->document->header.id;
    json_t *frames = json_object_get(stage, "frames");
    size_t index;
    json_t *note;
    json_array_foreach(json_object_get(job->notes, "findings"), index, note) {
        json_t *finding = publish(hearing, id, note);
        json_array_append_new(json_object_get(stage, "findings"), finding);
        if (member_is(note, "severity", "error")) {
            json_object_set_new(stage, "ok", json_false());
        }
        if (member_is(note, "command", "preview")) {
            json_array_append_new(frames, json_pack("{ss sO sO sO sO}", "document", id, "caption",
                                                    json_object_get(note, "message"), "run",
                                                    json_object_get(note, "run"), "tick",
                                                    json_object_get(note, "tick"), "command",
                                                    json_object_get(finding, "command")));
        }
    }
    json_array_foreach(json_object_get(job->notes, "frames"), index, note) {
        json_array_append_new(frames, publish(hearing, id, note));
    }
    json_t *metrics = json_object_get(job->notes, "metrics");
    if (json_object_size(metrics) > 0) {
        json_object_set(json_object_get(stage, "metrics"), id, metrics);
    }
    json_int_t omitted = json_integer_value(json_object_get(job->notes, "omitted")) +
                         json_integer_value(json_object_get(stage, "omitted"));
    if (omitted > 0) {
        json_object_set_new(stage, "omitted", json_integer(omitted));
    }
}

static json_t *report_stage(Hearing *hearing, const GateStage *stage, const char *skipped) {
    const Diagnostics *loading = stage == hearing->desc.stages[0] ? hearing->desc.loading : NULL;
    json_t *json =
        json_pack("{ss sb ss* si so s{} s[]}", "name", stage->name, "ok",
                  !loading || loading->errors == 0, "skipped", skipped, "checked", 0, "findings",
                  loading ? diagnostics_to_json(loading) : json_array(), "metrics", "frames");
    json_int_t checked = 0;
    for (const GateJob *job = hearing->jobs; job < hearing->jobs + hearing->job_count; job++) {
        if (job->stage == stage || job->stage == stage->worn) {
            add_job(hearing, json, job);
            checked++;
        }
    }
    json_object_set_new(json, "checked", json_integer(checked));
    return json;
}

static json_t *hear_stages(Hearing *hearing, size_t count) {
    const GateStage *const *stages = hearing->desc.stages;
    run_stages(hearing, stages, 1, 0, FIRST_STAGE_SHARE);
    json_t *first = report_stage(hearing, stages[0], NULL);
    bool sound = hearing->gate->pack && json_is_true(json_object_get(first, "ok"));
    json_object_set_new(first, "ok", json_boolean(sound));
    if (sound) {
        run_stages(hearing, stages + 1, count - 1, FIRST_STAGE_SHARE, 1);
    }

    const char *blocked = kiln_arena_print(&hearing->arena, "%s failed", stages[0]->name);
    json_t *list = json_pack("[o]", first);
    for (size_t i = 1; i < count; i++) {
        json_t *stage =
            report_stage(hearing, stages[i], sound ? reason_to_skip(hearing, stages[i]) : blocked);
        if (!sound) {
            json_object_set_new(stage, "ok", json_false());
        }
        json_array_append_new(list, stage);
    }
    return list;
}

static json_t *make_report(const Hearing *hearing, json_t *stages) {
    const Gate *gate = hearing->gate;
    json_t *documents = json_array();
    for (size_t i = 0; i < hearing->subject_count; i++) {
        const KilnDocument *document = hearing->subjects[i].document;
        json_array_append_new(documents,
                              json_pack("{ss ss si ss}", "id", document->header.id, "kind",
                                        document->kind->name, "rev", document->header.rev, "name",
                                        document->header.name));
    }
    json_t *skipped = json_array();
    bool ok = true;
    size_t index;
    json_t *stage;
    json_array_foreach(stages, index, stage) {
        ok &= json_is_true(json_object_get(stage, "ok"));
        if (json_object_get(stage, "skipped")) {
            json_array_append(skipped, json_object_get(stage, "name"));
        }
    }
    Digest digest = gate->bytes.data ? kiln_digest_of(gate->bytes) : (Digest){0};
    return json_pack("{si sb ss? ss si so sI ss so so so}", "format", GATE_REPORT_FORMAT, "ok", ok,
                     "hash", gate->bytes.data ? digest.hex : NULL, "kiln", KILN_VERSION,
                     "simulation", KILN_ENGINE_SIM, "game",
                     json_sprintf("%s %s", gate->game->name, gate->game->build), "seed",
                     (json_int_t)gate->seed, "depth", gate->fast ? "fast" : "full", "documents",
                     documents, "skipped", skipped, "stages", stages);
}

static void open_subjects(Hearing *hearing) {
    const Gate *gate = hearing->gate;
    hearing->shelf.arena = tool_arena();
    pthread_mutex_init(&hearing->shelf.lock, NULL);
    hearing->subject_count = gate->pack ? kiln_pack_count(gate->pack) : 0;
    hearing->subjects = KILN_NEW(&hearing->arena, Subject, hearing->subject_count);
    for (uint32_t i = 0; i < hearing->subject_count; i++) {
        hearing->subjects[i] = (Subject){kiln_pack_document(gate->pack, i),
                                         .shelf = &hearing->shelf, .arena = tool_arena()};
        pthread_mutex_init(&hearing->subjects[i].lock, NULL);
    }
    if (hearing->desc.cache) {
        cache_prune(hearing->desc.cache);
    }
    if (hearing->desc.cache && gate->pack &&
        !cache_name_subjects(gate, hearing->subjects, hearing->subject_count)) {
        hearing->desc.cache = NULL;
    }
}

GateVerdict gate_check(const Gate *gate, const GateDesc *desc) {
    Hearing hearing = {gate, *desc, tool_arena()};
    size_t stage_count = 0;
    while (desc->stages[stage_count]) {
        stage_count++;
    }
    open_subjects(&hearing);
    hearing.jobs = KILN_NEW(&hearing.arena, GateJob, hearing.subject_count * stage_count);

    GateVerdict verdict = {make_report(&hearing, hear_stages(&hearing, stage_count))};
    for (; verdict.checks < hearing.job_count; verdict.checks++) {
        verdict.reused += hearing.jobs[verdict.checks].reused;
        json_decref(hearing.jobs[verdict.checks].notes);
    }
    for (size_t i = 0; i < hearing.subject_count; i++) {
        pthread_mutex_destroy(&hearing.subjects[i].lock);
    }
    shelf_release(&hearing.shelf);
    kiln_arena_release(&hearing.arena);
    return verdict;
}
