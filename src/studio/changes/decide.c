// kiln changes approve, reject and undo.
#include "studio/changes/lock.h"
#include "studio/changes/plain.h"
#include "studio/changes/present.h"
#include "studio/changes/review.h"
#include "studio/git.h"
#include "studio/path.h"

#include <pwd.h>
#include <string.h>
#include <unistd.h>

static Event decision(const Call *call, Status status, const Change *cause) {
    const struct passwd *user = call_given(call, "by") ? NULL : getpwuid(getuid());
    const char *by =
        user ? kiln_arena_print(call->arena, "%s", user->pw_name) : call_text(call, "by");
    return (Event){status, by && is_line(by) ? by : "unknown",
                   cause ? NULL : call_text(call, "reason"), cause};
}

static bool wants_commit(const Call *call) {
    return call_has_option(call, "commit") && call_given(call, "commit");
}

static void decide(Call *call, void (*act)(Ledger *ledger, Change *change)) {
    Ledger ledger = {0};
    bool ready = call_check_line(call, "by") && call_check_passage(call, "reason") &&
                 ledger_open(&ledger, call) &&
                 (!wants_commit(call) || git_check_work_tree(call, ledger.root));
    Change *change = ready ? ledger_find(&ledger, call->operands[0]) : NULL;
    if (change) {
        act(&ledger, change);
    }
    if (!json_object_get(call->result, "status")) {
        fputs("Nothing was changed.\n", call->text);
    }
    ledger_close(&ledger);
}

// Says what has become of the change, and of all the others that were touched.
static void report(Ledger *ledger, Change *change) {
    Call *call = ledger->call;
    json_t *others = json_array();
    for (size_t i = 0; i < ledger->count; i++) {
        const Change *other = ledger->changes[i];
        const char *status = status_names[other->recorded];
        if (other->touched) {
            print_row(call, "%s is %s.", other->id, status);
        }
        if (other->touched && other != change) {
            json_array_append_new(others, json_pack("{ss ss}", "id", other->id, "status", status));
        }
    }
    json_object_update_new(call->result, present_summary(ledger, change));
    call_set(call, "others", others);
}

// Applying.

// Ends with NULL.
static const char *const *files_of(Edits edits, KilnArena *arena) {
    const char **files = KILN_NEW(arena, const char *, edits.count + 1);
    for (size_t i = 0; i < edits.count; i++) {
        files[i] = edits.items[i].file;
    }
    return files;
}

// Git's hooks may run kiln, so the lock goes first.
static void commit(Ledger *ledger, const Change *change, Edits written) {
    Call *call = ledger->call;
    lock_release(call);
    const char *message =
        kiln_arena_print(call->arena, "%s\n\n%s\n\nChange: %s\nProposed-by: %s\n", change->title,
                         change->rationale, change->id, change->author);
    const char *made = git_commit(call, ledger->root, files_of(written, call->arena), message);
    call_set(call, "commit", made ? json_string(made) : json_null());
    if (made) {
        fprintf(call->text, "Committed as %s.\n", made);
    } else {
        call_fail(
            call, "not-committed",
            "Git's reason is on standard error. Put that right, and commit the files yourself.",
            "the change is applied, but git did not commit it");
    }
}

// The caller has noted all that it brings about. An editor heeds no lock, so the files are compared
// once more, after all that takes time.
static void apply(Ledger *ledger, Change *change) {
    Call *call = ledger->call;
    bool clear = !wants_commit(call) ||
                 git_check_unstaged(call, ledger->root, files_of(change->edits, call->arena));
    Edits written = clear && ledger_check_bases(ledger, change) ? ledger_save(ledger, change->edits)
                                                                : (Edits){0};
    if (written.count == 0) {
        return;
    }
    report(ledger, change);
    if (wants_commit(call)) {
        commit(ledger, change, written);
    }
}

// Files that the change does not edit may have changed since it was reviewed, and with them what is
// valid. An undo has had no review, so it keeps this one. They may change during the wait for
// readers too, so that comes first.
static bool is_still_sound(Ledger *ledger, Change *change) {
    if (!lock_out_readers(ledger->call, ledger->root)) {
        return false;
    }
    Review review;
    bool sound = review_open(&review, ledger, change) && review_check(&review, "spec");
    if (sound && change->undoes && review_survey(&review, SURVEY_LIST)) {
        json_object_set(change->record, "review", review.found);
    }
    review_close(&review);
    return sound;
}

static void approve(Ledger *ledger, Change *change) {
    Call *call = ledger->call;
    if (ledger_status(ledger, change) != STATUS_PROPOSED) {
        ledger_refuse(ledger, change, "approved");
        return;
    }
    const Change *awaited = ledger_awaited(ledger, change);
    if (awaited) {
        const char *message = kiln_arena_print(
            call->arena, "%s is stacked on %s, which is not approved yet", change->id, awaited->id);
        diagnostics_add(call->diagnostics, (Diagnostic){.code = "out-of-turn",
                                                        .message = message,
                                                        .hint = "Approve that one first."});
        return;
    }
    if (!is_still_sound(ledger, change)) {
        return;
    }
    for (size_t i = 0; i < ledger->count; i++) {
        if (change_rivals(change, ledger->changes[i])) {
            change_note(ledger, ledger->changes[i], decision(call, STATUS_REJECTED, change));
        }
    }
    change_note(ledger, change, decision(call, STATUS_APPLIED, NULL));
    apply(ledger, change);
}

static void reject(Ledger *ledger, Change *change) {
    if (change->recorded != STATUS_PROPOSED) {
        ledger_refuse(ledger, change, "rejected");
        return;
    }
    change_note(ledger, change, decision(ledger->call, STATUS_REJECTED, NULL));
    if (ledger_save(ledger, (Edits){0}).count > 0) {
        report(ledger, change);
    }
}

// Undoing.

// What to do about a file that is no longer as a change left it.
static const char *advise(const Ledger *ledger, const char *file, Version now) {
    for (size_t i = ledger->count; i-- > 0;) {
        const Change *later = ledger->changes[i];
        const Edit *edit = edits_find(later->edits, file);
        if (later->recorded == STATUS_APPLIED && edit && version_equals(edit->after, now)) {
            return kiln_arena_print(ledger->call->arena, "Undo %s first.", later->id);
        }
    }
    return "Propose a patch that takes it back, and keeps the later edits.";
}

static bool invert(Ledger *ledger, const Change *change, Edits *inverse) {
    Call *call = ledger->call;
    for (size_t i = 0; i < change->edits.count; i++) {
        const Edit *edit = &change->edits.items[i];
        Version now;
        if (!path_check_links(call, ledger->root, edit->file) ||
            !version_read(call, path_join(call->arena, ledger->root, edit->file), false, &now)) {
            continue;
        }
        if (version_equals(now, edit->after)) {
            edits_add(inverse, (Edit){edit->file, edit->after, edit->before}, call->arena);
            continue;
        }
        const char *message = kiln_arena_print(
            call->arena, "this has changed since %s, and undoing would lose that", change->id);
        diagnostics_add(call->diagnostics, (Diagnostic){.code = "stale",
                                                        .file = edit->file,
                                                        .message = message,
                                                        .hint = advise(ledger, edit->file, now)});
    }
    return inverse->count == change->edits.count;
}

static Change *create_inverse(Ledger *ledger, const Change *change, Edits edits) {
    Call *call = ledger->call;
    Event proposal = decision(call, STATUS_PROPOSED, NULL);
    const char *title = kiln_arena_print(call->arena, "Undo: %s", change->title);
    const char *usual = kiln_arena_print(call->arena, "This takes back %s.", change->id);
    json_t *members =
        json_pack("{ss ss ss}", "title", is_line(title) ? title : "Undo an earlier change",
                  "rationale", proposal.reason ? proposal.reason : usual, "undoes", change->id);
    proposal.reason = NULL;
    return change_create(ledger, members, edits, proposal);
}

// An alternative may have won while it was undone.
static bool may_return(Ledger *ledger, const Change *change) {
    const Change *winner = change_winner(ledger, change->group, change);
    if (!winner) {
        return true;
    }
    KilnArena *arena = ledger->call->arena;
    const char *message = kiln_arena_print(
        arena, "this would bring back %s, whose alternative %s is applied", change->id, winner->id);
    return diagnostics_add(
        ledger->call->diagnostics,
        (Diagnostic){.code = "group-decided",
                     .message = message,
                     .hint = kiln_arena_print(arena, "Undo %s first.", winner->id)});
}

static void undo(Ledger *ledger, Change *change) {
    Call *call = ledger->call;
    Edits edits = {0};
    bool possible =
        (change->recorded == STATUS_APPLIED || ledger_refuse(ledger, change, "undone")) &&
        invert(ledger, change, &edits);
    Change *inverse = possible ? create_inverse(ledger, change, edits) : NULL;
    if (!inverse || !is_still_sound(ledger, inverse)) {
        return;
    }
    change_note(ledger, inverse, (Event){STATUS_APPLIED, inverse->author});

    // Undoing an undo brings back what that took away, and so on down.
    Status status = STATUS_UNDONE;
    for (; change && !change->touched; change = ledger_get(ledger, change->undoes)) {
        if (status == STATUS_APPLIED && !may_return(ledger, change)) {
            return;
        }
        change_note(ledger, change, decision(call, status, inverse));
        status = status == STATUS_UNDONE ? STATUS_APPLIED : STATUS_UNDONE;
    }
    apply(ledger, inverse);
}

static void run_approve(Call *call) {
    decide(call, approve);
}

static void run_reject(Call *call) {
    decide(call, reject);
}

static void run_undo(Call *call) {
    decide(call, undo);
}

// Rejecting takes all but the first.
static const Option options[] = {
    {"commit", NULL, "Commit the files in git, and leave anything else that is staged alone."},
    {"reason", "TEXT", "Why, for the history."},
    {"by", "NAME", "Who decides. Your login name if left out."},
    {0},
};

const Command command_changes_approve = {
    "changes approve", "ID", 1, 1, "Apply a change: all of it, or none.", options, run_approve};

const Command command_changes_reject = {"changes reject",    "ID",        1,         1,
                                        "Decline a change.", options + 1, run_reject};

const Command command_changes_undo = {
    "changes undo", "ID",    1, 1, "Put a change's files back as they were, by a new change.",
    options,        run_undo};
