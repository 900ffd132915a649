#include "host/job.h"

Job *job_begin(const Call *call) {
    KilnArena arena = tool_arena();
    Job *job = KILN_NEW(&arena, Job, 1);
    job->arena = arena;
    job->diagnostics.arena = &job->arena;
    job->call = *call;
    job->call.arena = &job->arena;
    job->call.diagnostics = &job->diagnostics;
    job->call.result = json_object();
    job->call.failed = false;
    return job;
}

void job_end(Job *job) {
    if (job) {
        json_decref(job->call.result);
        kiln_arena_release(&job->arena);
    }
}

static void keep(KilnArena *arena, const char **text) {
    *text = *text ? kiln_arena_print(arena, "%s", *text) : NULL;
}

void job_hand_up(const Job *job, Call *call, bool as_warnings) {
    const char *last_text = NULL;
    const char *kept_text = NULL;
    for (size_t i = 0; i < job->diagnostics.count; i++) {
        Diagnostic item = job->diagnostics.items[i];
        const char **texts[] = {&item.code,        &item.file,      &item.path, &item.found,
                                &item.allowed,     &item.message,   &item.hint, &item.repair.value,
                                &item.repair.json, &item.repair.key};
        for (size_t text = 0; text < KILN_COUNT(texts); text++) {
            keep(call->arena, texts[text]);
        }

        // A source may be megabytes long, and its diagnostics come together.
        if (item.text != last_text) {
            last_text = kept_text = item.text;
            keep(call->arena, &kept_text);
        }
        item.text = kept_text;
        item.severity = as_warnings ? SEVERITY_WARNING : item.severity;
        diagnostics_add(call->diagnostics, item);
    }
    if (!as_warnings) {
        const Diagnostics *own = &job->diagnostics;
        size_t omitted = own->errors + own->warnings - own->count;
        *(own->errors > 0 ? &call->diagnostics->errors : &call->diagnostics->warnings) += omitted;
        call->failed |= job->call.failed;
    }
}
