#include "studio/changes/ledger.h"

#include "author/format.h"
#include "base/text.h"
#include "studio/changes/errand.h"
#include "studio/changes/journal.h"
#include "studio/changes/lock.h"
#include "studio/workspace/workspace.h"

#include <stdlib.h>
#include <string.h>

// A new record leaves room for its history within what can be read.
enum { NEW_RECORD_MEGABYTES = MAX_DOCUMENT_MEGABYTES - 1 };

static const char *path_of(const Ledger *ledger, const char *file) {
    return path_join(ledger->call->arena, ledger->root, file);
}

// Gives an aside that has whatever was wrong with the file.
static Call read_one(Ledger *ledger, const char *id) {
    Call *call = ledger->call;
    Call aside = aside_begin(call);
    Source source;
    json_t *record =
        filing_read(&aside, path_of(ledger, change_file(call->arena, id)), "change", &source);
    if (record) {
        ledger->call = &aside;
        change_read(ledger, id, record);
        ledger->call = call;
    }
    return aside;
}

static int compare_ages(const void *first, const void *second) {
    const Change *a = *(Change *const *)first;
    const Change *b = *(Change *const *)second;
    int order = strcmp(a->created, b->created);
    return order ? order : strcmp(a->id, b->id);
}

bool ledger_open(Ledger *ledger, Call *call) {
    *ledger = (Ledger){call, workspace_require(call, "."), .kept = json_array()};
    if (!ledger->root || !lock_to_write(call, &ledger->root, 1)) {
        return false;
    }
    ledger->names = filing_list(call, path_of(ledger, CHANGES_FOLDER));
    for (const char *const *name = ledger->names; *name; name++) {
        Call aside = read_one(ledger, *name);
        aside_end(call, &aside, false);
    }
    if (ledger->count > 0) {
        qsort(ledger->changes, ledger->count, sizeof *ledger->changes, compare_ages);
    }
    return !call->failed;
}

void ledger_close(Ledger *ledger) {
    json_decref(ledger->kept);
    *ledger = (Ledger){0};
}

void ledger_warn_of_damage(Ledger *ledger) {
    for (const char *const *name = ledger->names; *name; name++) {
        if (!ledger_get(ledger, *name)) {
            Call aside = read_one(ledger, *name);
            aside_warn(ledger->call, &aside);
        }
    }
}

// Finding.

Change *ledger_get(const Ledger *ledger, const char *id) {
    for (size_t i = 0; id && i < ledger->count; i++) {
        if (strcmp(ledger->changes[i]->id, id) == 0) {
            return ledger->changes[i];
        }
    }
    return NULL;
}

Change *ledger_find(Ledger *ledger, const char *word) {
    Call *call = ledger->call;
    KilnGuess guess = {.word = word};
    const char *matches[2] = {NULL, NULL};
    for (const char *const *name = ledger->names; *name; name++) {
        kiln_guess_offer(&guess, *name);
        if (*word && strstr(*name, word)) {
            matches[matches[0] != NULL] = *name;
        }
    }
    Change *change = ledger_get(ledger, word);
    if (change) {
        return change;
    }
    if (!matches[0]) {
        call_fail(call, "unknown-change",
                  guess.best ? kiln_arena_print(call->arena, "Did you mean \"%s\"?", guess.best)
                             : "`kiln changes` lists them.",
                  "there is no change \"%s\"", word);
    } else if (matches[1]) {
        call_fail(call, "ambiguous-id", "Give more of its id.", "\"%s\" could be %s or %s", word,
                  matches[0], matches[1]);
    } else if (!ledger_get(ledger, matches[0])) {
        Call aside = read_one(ledger, matches[0]);
        aside_end(call, &aside, true);
    }
    return matches[1] ? NULL : ledger_get(ledger, matches[0]);
}

// Standing.

Edits ledger_beneath(const Ledger *ledger, const Change *change) {
    Edits edits = {0};
    for (size_t i = 0; i < json_array_size(change->after); i++) {
        const Change *lower =
            ledger_get(ledger, json_string_value(json_array_get(change->after, i)));
        for (size_t j = 0; lower && lower->recorded == STATUS_PROPOSED && j < lower->edits.count;
             j++) {
            edits_add(&edits, lower->edits.items[j], ledger->call->arena);
        }
    }
    return edits;
}

const Change *ledger_awaited(const Ledger *ledger, const Change *change) {
    for (size_t i = 0; i < json_array_size(change->after); i++) {
        const Change *lower =
            ledger_get(ledger, json_string_value(json_array_get(change->after, i)));
        if (lower && lower->recorded == STATUS_PROPOSED) {
            return lower;
        }
    }
    return NULL;
}

static const char *judge_group(const Ledger *ledger, const Change *change) {
    const Change *winner = change_winner(ledger, change->group, change);
    return winner
               ? kiln_arena_print(ledger->call->arena, "its alternative %s is applied", winner->id)
               : NULL;
}

static const char *judge_stack(Ledger *ledger, const Change *change) {
    for (size_t i = 0; i < json_array_size(change->after); i++) {
        const char *id = json_string_value(json_array_get(change->after, i));
        Change *lower = ledger_get(ledger, id);
        Status status = lower ? ledger_status(ledger, lower) : STATUS_STALE;
        if (status != STATUS_PROPOSED && status != STATUS_APPLIED) {
            return kiln_arena_print(ledger->call->arena, "it is stacked on %s, which is %s", id,
                                    lower ? status_names[status] : "missing");
        }
    }
    return NULL;
}

static const char *judge_bases(Ledger *ledger, const Change *change) {
    Edits beneath = ledger_beneath(ledger, change);
    const char *why = NULL;
    Call quiet = aside_begin(ledger->call);
    for (size_t i = 0; !why && i < change->edits.count; i++) {
        const Edit *edit = &change->edits.items[i];
        const Edit *lower = edits_find(beneath, edit->file);
        Version now = lower ? lower->after : (Version){0};
        bool linked = !path_check_links(&quiet, ledger->root, edit->file);
        bool read =
            !linked && (lower || version_read(&quiet, path_of(ledger, edit->file), false, &now));
        if (!read || !version_equals(now, edit->before)) {
            why = kiln_arena_print(quiet.arena, "%s %s", edit->file,
                                   linked               ? "is reached through a link"
                                   : !read              ? "cannot be read"
                                   : !now.data          ? "has been deleted"
                                   : !edit->before.data ? "has been created"
                                                        : "has changed");
        }
    }
    aside_end(ledger->call, &quiet, false);
    return why;
}

Status ledger_status(Ledger *ledger, Change *change) {
    if (change->recorded != STATUS_PROPOSED) {
        return change->recorded;
    }
    if (!change->judged) {
        change->judged = true;
        change->staleness = "it is stacked on itself"; // What a loop of them comes back to.
        const char *why = judge_group(ledger, change);
        why = why ? why : judge_stack(ledger, change);
        change->staleness = why ? why : judge_bases(ledger, change);
    }
    return change->staleness ? STATUS_STALE : STATUS_PROPOSED;
}

bool ledger_refuse(Ledger *ledger, Change *change, const char *done) {
    KilnArena *arena = ledger->call->arena;
    Status status = ledger_status(ledger, change);
    bool stale = status == STATUS_STALE;
    const char *message =
        kiln_arena_print(arena, "%s cannot be %s, as it is %s%s%s", change->id, done,
                         status == STATUS_PROPOSED ? "only proposed" : status_names[status],
                         stale ? ": " : "", stale ? change->staleness : "");
    const char *hint =
        kiln_arena_print(arena,
                         stale ? "Propose it again against what is there now, with --supersedes %s."
                               : "`kiln changes show %s` gives its history.",
                         change->id);
    return diagnostics_add(
        ledger->call->diagnostics,
        (Diagnostic){.code = stale ? "stale" : "wrong-status", .message = message, .hint = hint});
}

bool ledger_check_bases(Ledger *ledger, const Change *change) {
    const char *why = judge_bases(ledger, change);
    if (!why) {
        return true;
    }
    const char *message = kiln_arena_print(
        ledger->call->arena, "the change became stale before it was applied: %s", why);
    return diagnostics_add(ledger->call->diagnostics,
                           (Diagnostic){.code = "stale",
                                        .message = message,
                                        .hint = "Propose it against what is there now."});
}

// Saving.

static bool add_record(Ledger *ledger, const Change *change, Edits *edits) {
    Call *call = ledger->call;
    const char *text = format_json(change->record, call->arena);
    Edit edit = {change_file(call->arena, change->id),
                 .after = {(const uint8_t *)text, strlen(text)}};
    if (!version_read(call, path_of(ledger, edit.file), false, &edit.before)) {
        return false;
    }
    edits_add(edits, edit, call->arena);
    size_t megabytes = edit.before.data ? MAX_DOCUMENT_MEGABYTES : NEW_RECORD_MEGABYTES;
    return edit.after.size <= megabytes << 20 ||
           diagnostics_add(call->diagnostics,
                           (Diagnostic){.code = "too-large",
                                        .message = "the change, with its files as they are and as "
                                                   "they would be, is over the limit of 15 MB",
                                        .hint = "Split it into changes that are stacked."});
}

Edits ledger_save(Ledger *ledger, Edits content) {
    Call *call = ledger->call;
    Edits edits = {0};
    for (size_t i = 0; i < content.count; i++) {
        edits_add(&edits, content.items[i], call->arena);
    }
    bool ready = true;
    for (size_t i = 0; ready && i < ledger->count; i++) {
        ready = !ledger->changes[i]->touched || add_record(ledger, ledger->changes[i], &edits);
    }
    return ready && journal_apply(call, ledger->root, edits) ? edits : (Edits){0};
}
