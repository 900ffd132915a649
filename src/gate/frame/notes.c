// What work reports, kept as JSON so that the cache and the report hold the same thing.
#include "document/value.h"
#include "gate/frame/frame.h"

enum { MOST_FRAMES = 24 }; // For one stage on one document: a person looks at each.

json_t *notes_create(void) {
    return json_pack("{s[] s{} s[]}", "findings", "metrics", "frames");
}

bool notes_failed(const json_t *notes) {
    return json_object_get(notes, "failed") != NULL;
}

static bool agree(const json_t *a, const json_t *b, const char *key) {
    const json_t *first = json_object_get(a, key);
    const json_t *second = json_object_get(b, key);
    return first == second || json_equal(first, second);
}

static void count_up(json_t *object, const char *key, json_int_t more) {
    json_int_t sum = json_integer_value(json_object_get(object, key)) + more;
    if (sum > 0) {
        json_object_set_new(object, key, json_integer(sum));
    }
}

// An error is kept even in a full list, if it is the first: the verdict rests on it.
static void add_finding(json_t *notes, json_t *finding) {
    json_t *findings = json_object_get(notes, "findings");
    json_int_t times = 1 + json_integer_value(json_object_get(finding, "repeats"));
    bool severity_seen = false;
    for (size_t i = 0; i < json_array_size(findings); i++) {
        json_t *earlier = json_array_get(findings, i);
        severity_seen |= agree(earlier, finding, "severity");
        if (agree(earlier, finding, "severity") && agree(earlier, finding, "code") &&
            agree(earlier, finding, "owner") && agree(earlier, finding, "path")) {
            count_up(earlier, "repeats", times);
            return;
        }
    }
    if (json_array_size(findings) < MAX_DIAGNOSTICS || !severity_seen) {
        json_array_append(findings, finding);
    } else {
        count_up(notes, "omitted", times);
    }
}

static void add_frame(json_t *notes, json_t *frame) {
    json_t *frames = json_object_get(notes, "frames");
    if (json_array_size(frames) < MOST_FRAMES) {
        json_array_append(frames, frame);
    }
}

void notes_merge(json_t *notes, json_t *later) {
    size_t index;
    json_t *next;
    json_array_foreach(json_object_get(later, "findings"), index, next) {
        add_finding(notes, next);
    }
    json_array_foreach(json_object_get(later, "frames"), index, next) {
        add_frame(notes, next);
    }
    json_object_update(json_object_get(notes, "metrics"), json_object_get(later, "metrics"));
    count_up(notes, "omitted", json_integer_value(json_object_get(later, "omitted")));
    if (notes_failed(later)) {
        json_object_set_new(notes, "failed", json_true());
    }
    json_decref(later);
}

static void set_text(GateWork *work, json_t *object, const char *key, const char *text) {
    if (text) {
        json_object_set_new(object, key, json_text(work->arena, text));
    }
}

static const char *path_of(GateWork *work, const GateFinding *finding) {
    const KilnNode *node = finding->node;
    if (finding->path) {
        return finding->path;
    }
    if (!node) {
        return kiln_record_path(work->arena, &KilnHeader_type, &work->document->header,
                                finding->place);
    }
    const char *path =
        kiln_record_path(work->arena, node->block->params, node->params, finding->place);
    return kiln_arena_print(work->arena, "/blocks/%u%s%s", node->index, path ? "/p" : "",
                            path ? path : "");
}

void gate_find(GateWork *work, GateFinding finding) {
    json_t *json = json_object();
    set_text(work, json, "severity", finding.warning ? "warning" : "error");
    set_text(work, json, "code", finding.code);
    set_text(work, json, "message", finding.message);
    set_text(work, json, "hint", finding.hint);
    if (finding.node) {
        set_text(work, json, "block", finding.node->id);
        set_text(work, json, "owner", finding.node->document->header.id);
    }
    set_text(work, json, "path", path_of(work, &finding));
    if (finding.run) {
        json_object_set_new(json, "run", gate_run_to_json(work->gate->game, finding.run));
        json_object_set_new(json, "tick", json_integer(finding.tick));
        set_text(work, json, "command", finding.command ? finding.command : "preview");
        set_text(work, json, "arguments", finding.arguments);
    }
    json_object_update(json, finding.details);
    add_finding(work->notes, json);
    json_decref(json);
}

void gate_metric(GateWork *work, const char *name, json_t *value) {
    json_object_set_new(json_object_get(work->notes, "metrics"), name, value);
}

void gate_flag(GateWork *work, const GateRun *run, KilnTicks tick, const char *caption) {
    json_t *frame =
        json_pack("{so so si ss}", "caption", json_text(work->arena, caption), "run",
                  gate_run_to_json(work->gate->game, run), "tick", tick, "command", "preview");
    add_frame(work->notes, frame);
    json_decref(frame);
}

void gate_fail(GateWork *work, const KilnError *error) {
    GateFinding finding = {"not-checked", error->message,
                           "The game or the machine is at fault. Run the gate again."};
    if (error->status == KILN_INVALID) {
        finding.code = "invalid";
        finding.hint = "Mend the document, which `kiln validate` will point into, and pack again.";
    } else if (error->status == KILN_TOO_LARGE) {
        finding.code = "too-large";
        finding.hint = "Simplify it until it is within that limit.";
    }
    gate_find(work, finding);
    json_object_set_new(work->notes, "failed", json_true());
}
