// Whether a change is sound, and what verify makes of it.
#include "studio/changes/review.h"

#include "author/member.h"
#include "studio/changes/errand.h"

#include <string.h>

extern const Command command_validate, command_verify;

bool review_open(Review *review, const Ledger *ledger, const Change *change) {
    Call *call = ledger->call;
    *review = (Review){call, ledger->root, change,
                       .warnings = KILN_NEW(call->arena, Diagnostics, 1), .found = json_object()};
    review->warnings->arena = call->arena;
    return scratch_open(&review->scratch, call, ledger->root, ledger_beneath(ledger, change),
                        change->edits);
}

void review_close(Review *review) {
    scratch_close(&review->scratch);
    json_decref(review->found);
    *review = (Review){0};
}

Call review_run(Review *review, const Command *command, const char *operand,
                const char *const *options) {
    Call aside =
        errand_run(review->call, (Errand){command, (const char *[]){operand, NULL}, options});
    scratch_unmask_json(&review->scratch, aside.result);
    for (size_t i = 0; i < aside.diagnostics->count; i++) {
        Diagnostic *item = &aside.diagnostics->items[i];
        *item = scratch_unmask_diagnostic(&review->scratch, *item);
    }
    return aside;
}

bool review_edits(const Review *review, const char *file) {
    return file && edits_find(review->change->edits, file);
}

json_t *review_spec(const Call *verified) {
    return json_array_get(json_object_get(verified->result, "rungs"), 0);
}

static const char *file_of(const json_t *item) {
    return member_text(item, "file");
}

static bool is_ok(const json_t *item) {
    return json_is_true(json_object_get(item, "ok"));
}

const json_t *review_spec_item(const Call *verified, const char *file) {
    const json_t *items = json_object_get(review_spec(verified), "items");
    for (size_t i = 0; i < json_array_size(items); i++) {
        if (strcmp(file_of(json_array_get(items, i)), file) == 0) {
            return json_array_get(items, i);
        }
    }
    return NULL;
}

// Verify passes over JSON that does not look like Kiln's, as a document with no "doc" may not.
static void validate_the_rest(Review *review, const Call *now) {
    Edits edits = review->change->edits;
    for (const Edit *edit = edits.items; edit < edits.items + edits.count; edit++) {
        if (edit->after.data && path_is_content(edit->file) && !review_spec_item(now, edit->file)) {
            const char *path = path_join(review->call->arena, review->scratch.after, edit->file);
            Call check = review_run(review, &command_validate, path, NULL);
            aside_end(review->call, &check, check.diagnostics->errors > 0);
        }
    }
}

// The report.

// A playtest that fails may be the very point of a change, so that is for the reviewer to weigh.
static void keep_warnings(Review *review, const Call *now) {
    bool valid = is_ok(review_spec(now));
    for (size_t i = 0; i < now->diagnostics->count; i++) {
        Diagnostic item = now->diagnostics->items[i];
        if (review_edits(review, item.file) || (valid && item.severity == SEVERITY_ERROR)) {
            item.severity = SEVERITY_WARNING;
            diagnostics_add(review->warnings, item);
        }
    }
    const Diagnostic *first = diagnostics_first_error(now->diagnostics);
    if (!valid && first && json_array_size(json_object_get(review_spec(now), "items")) > 0) {
        const char *message = kiln_arena_print(
            review->call->arena,
            "errors that were there before kept it from being played or fully checked; the first "
            "is in %s: %s",
            first->file ? first->file : "the repository", first->message);
        diagnostics_add(
            review->warnings,
            (Diagnostic){SEVERITY_WARNING, "not-verified", .message = message,
                         .hint = "`kiln validate` at the repository's root shows them."});
    }
    json_object_set_new(review->found, "warnings", diagnostics_to_json(review->warnings));
}

// A record must not grow with the repository, so what passed is only counted.
static void keep_report(Review *review, json_t *report) {
    const json_t *rungs = json_object_get(report, "rungs");
    for (size_t i = 0; i < json_array_size(rungs); i++) {
        json_t *items = json_object_get(json_array_get(rungs, i), "items");
        size_t count = json_array_size(items);
        for (size_t j = count; j-- > 0;) {
            if (is_ok(json_array_get(items, j))) {
                json_array_remove(items, j);
            }
        }
        json_object_set_new(json_array_get(rungs, i), "passed",
                            json_integer((json_int_t)(count - json_array_size(items))));
    }
    json_object_set(review->found, "verify", report);
}

bool review_check(Review *review, const char *rung) {
    Call *call = review->call;
    size_t errors = call->diagnostics->errors;
    const char *options[] = {"against", review->scratch.before, "rung", rung, NULL};
    Call now = review_run(review, &command_verify, review->scratch.after, options);
    bool reported = review_spec(&now) && !now.failed;
    if (reported && !is_ok(review_spec(&now))) {
        review_blame(review, &now);
    }
    if (reported && !review->change->undoes) {
        validate_the_rest(review, &now);
    }
    if (reported) {
        keep_warnings(review, &now);
        keep_report(review, now.result);
    }
    aside_end(call, &now, !reported);
    return call->diagnostics->errors == errors;
}
