// A change answers for its own files, and for what it breaks, but not for what was broken.
#include "author/member.h"
#include "studio/changes/errand.h"
#include "studio/changes/review.h"

#include <string.h>

extern const Command command_validate, command_verify;

// Verify's reports of the two copies.
typedef struct Blame {
    Review *review;
    const Call *now, *before;
} Blame;

static bool was_there(const Diagnostics *old, const Diagnostic *error) {
    for (const Diagnostic *item = old->items; item < old->items + old->count; item++) {
        if (strcmp(item->message, error->message) == 0 &&
            strcmp(item->file ? item->file : "", error->file ? error->file : "") == 0) {
            return true;
        }
    }
    return false;
}

static bool is_to_blame(const Review *review, const char *file, bool broken_before) {
    return review_edits(review, file) ? !review->change->undoes : !broken_before;
}

static bool was_broken(const Blame *blame, const char *file) {
    return file && json_is_false(json_object_get(review_spec_item(blame->before, file), "ok"));
}

static void refuse(const Blame *blame, const char *file, const char *message, const char *hint) {
    Call *call = blame->review->call;
    diagnostics_add(call->diagnostics,
                    (Diagnostic){.code = "invalid",
                                 .file = kiln_arena_print(call->arena, "%s", file),
                                 .message = message,
                                 .hint = hint});
}

// All that is listed was there before, in files that this one needs. That refuses the change only
// if it makes a sound file need them, or if they are so many that they may hide the file's own.
static void blame_needs(const Blame *blame, const char *file, const Diagnostics *errors,
                        const Diagnostic *first) {
    bool was_sound = review_spec_item(blame->before, file) && !was_broken(blame, file);
    if (was_sound || diagnostics_full(errors)) {
        const char *message = kiln_arena_print(
            blame->review->call->arena, "this %s %s, where there is an error already: %s",
            was_sound ? "would need" : "cannot be checked, as it needs",
            first->file ? first->file : "a file", first->message);
        refuse(blame, file, message,
               "Mend that first, or in the same change. A pack that is used is compiled whole.");
    }
}

static void blame_item(const Blame *blame, const char *file, const char *fault) {
    Review *review = blame->review;
    Call *call = review->call;
    Call check = review_run(review, &command_validate,
                            path_join(call->arena, review->scratch.after, file), NULL);
    const Diagnostics *found = check.diagnostics;
    Diagnostics fresh = {.arena = call->arena};
    for (const Diagnostic *item = found->items; item < found->items + found->count; item++) {
        bool old = was_broken(blame, item->file) || was_there(blame->before->diagnostics, item);
        if (item->severity == SEVERITY_ERROR && is_to_blame(review, item->file, old)) {
            diagnostics_add(&fresh, *item);
        }
    }
    const Diagnostic *first = aside_end(call, &check, false);
    if (fresh.errors > 0) {
        call_hear(call, &fresh);
    } else if (first) {
        blame_needs(blame, file, found, first);
    } else {
        refuse(blame, file, kiln_arena_print(call->arena, "%s", fault),
               "`kiln verify` would report it.");
    }
}

// A file may be red for another's error, or for one past the limit of diagnostics. The items have
// no limit, so each suspect among them is validated by itself.
static void blame_unlisted(const Blame *blame) {
    const Diagnostics *given = blame->review->call->diagnostics;
    const json_t *items = json_object_get(review_spec(blame->now), "items");
    for (size_t i = 0; i < json_array_size(items) && !diagnostics_full(given); i++) {
        const char *file = member_text(json_array_get(items, i), "file");
        const char *fault = member_text(json_array_get(items, i), "message");
        if (fault && is_to_blame(blame->review, file, was_broken(blame, file))) {
            blame_item(blame, file, fault);
        }
    }
}

void review_blame(Review *review, const Call *now) {
    Call *call = review->call;
    Call before = review_run(review, &command_verify, review->scratch.before,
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
        blame_unlisted(&(Blame){review, now, &before});
    }
    aside_end(call, &before, false);
}
