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

static Call run_unmasked(Review *review, const Command *command, const char *operand,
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

static bool is_edited(const Review *review, const char *file) {
    return file && edits_find(review->change->edits, file);
}

static json_t *spec_of(const Call *verified) {
    return json_array_get(json_object_get(verified->result, "rungs"), 0);
}

static const char *file_of(const json_t *item) {
    return member_text(item, "file");
}

static bool is_ok(const json_t *item) {
    return json_is_true(json_object_get(item, "ok"));
}

// What the first rung made of a file, or NULL.
static const json_t *spec_item(const Call *verified, const char *file) {
    const json_t *items = json_object_get(spec_of(verified), "items");
    for (size_t i = 0; i < json_array_size(items); i++) {
        if (strcmp(file_of(json_array_get(items, i)), file) == 0) {
            return json_array_get(items, i);
        }
    }
    return NULL;
}

// Errors.

static bool was_there(const Diagnostics *old, const Diagnostic *error) {
    for (const Diagnostic *item = old->items; item < old->items + old->count; item++) {
        if (strcmp(item->message, error->message) == 0 &&
            strcmp(item->file ? item->file : "", error->file ? error->file : "") == 0) {
            return true;
        }
    }
    return false;
}

// The change answers for its own files, and for what it breaks, but not for what was broken.
static bool is_to_blame(const Review *review, const char *file, bool broken_before) {
    return is_edited(review, file) ? !review->change->undoes : !broken_before;
}

// Diagnostics have a limit, which errors elsewhere may have used up. The items have none.
static void blame_unlisted(Review *review, const Call *now, const Call *before) {
    const json_t *items = json_object_get(spec_of(now), "items");
    for (size_t i = 0; i < json_array_size(items); i++) {
        const json_t *item = json_array_get(items, i);
        const json_t *old = is_ok(item) ? NULL : spec_item(before, file_of(item));
        if (!is_ok(item) && is_to_blame(review, file_of(item), old && !is_ok(old))) {
            diagnostics_add(
                review->call->diagnostics,
                (Diagnostic){.code = "invalid",
                             .file = kiln_arena_print(review->call->arena, "%s", file_of(item)),
                             .message = "this would have errors",
                             .hint = "`kiln validate` shows those of what it needs."});
        }
    }
}

static void blame(Review *review, const Call *now) {
    Call *call = review->call;
    Call before = run_unmasked(review, &command_verify, review->scratch.before,
                               (const char *[]){"rung", "spec", NULL});
    size_t errors = call->diagnostics->errors;
    for (size_t i = 0; i < now->diagnostics->count; i++) {
        const Diagnostic *item = &now->diagnostics->items[i];
        if (item->severity == SEVERITY_ERROR && strcmp(item->code, "no-content") != 0 &&
            is_to_blame(review, item->file, was_there(before.diagnostics, item))) {
            diagnostics_add(call->diagnostics, *item);
        }
    }
    if (call->diagnostics->errors == errors) {
        blame_unlisted(review, now, &before);
    }
    aside_end(call, &before, false);
}

// Verify passes over JSON that does not look like Kiln's, as a document with no "doc" may not.
static void validate_the_rest(Review *review, const Call *now) {
    Edits edits = review->change->edits;
    for (const Edit *edit = edits.items; edit < edits.items + edits.count; edit++) {
        if (edit->after.data && path_is_content(edit->file) && !spec_item(now, edit->file)) {
            const char *path = path_join(review->call->arena, review->scratch.after, edit->file);
            Call check = run_unmasked(review, &command_validate, path, NULL);
            aside_end(review->call, &check, check.diagnostics->errors > 0);
        }
    }
}

// The report.

// A playtest that fails may be the very point of a change, so that is for the reviewer to weigh.
static void keep_warnings(Review *review, const Call *now) {
    bool valid = is_ok(spec_of(now));
    for (size_t i = 0; i < now->diagnostics->count; i++) {
        Diagnostic item = now->diagnostics->items[i];
        if (is_edited(review, item.file) || (valid && item.severity == SEVERITY_ERROR)) {
            item.severity = SEVERITY_WARNING;
            diagnostics_add(review->warnings, item);
        }
    }
    if (!valid && json_array_size(json_object_get(spec_of(now), "items")) > 0) {
        diagnostics_add(
            review->warnings,
            (Diagnostic){SEVERITY_WARNING, "not-verified",
                         .message = "errors that were there before kept it from being played",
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
    Call now = run_unmasked(review, &command_verify, review->scratch.after, options);
    bool reported = spec_of(&now) && !now.failed;
    if (reported && !is_ok(spec_of(&now))) {
        blame(review, &now);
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
