// kiln propose: a change for someone to review, which touches no content.
#include "studio/changes/draft.h"
#include "studio/changes/lock.h"
#include "studio/changes/present.h"
#include "studio/changes/review.h"
#include "studio/verify/verify.h"

#include <string.h>

// How a proposal stands to the others.
typedef struct Links {
    Change *superseded; // Or NULL.
    const char *group;  // Or NULL.
    json_t *after;
    Edits beneath;
} Links;

static bool same_group(const char *first, const char *second) {
    return first && second && strcmp(first, second) == 0;
}

static Change *find_superseded(Ledger *ledger) {
    Change *old = ledger_find(ledger, call_text(ledger->call, "supersedes"));
    return old && (old->recorded == STATUS_PROPOSED || ledger_refuse(ledger, old, "superseded"))
               ? old
               : NULL;
}

// Whether all of the stack could be applied together with the proposal.
static bool check_fit(Ledger *ledger, const Links *links, const Change *lower) {
    const char *why = lower == links->superseded               ? "this supersedes it"
                      : same_group(lower->group, links->group) ? "this is an alternative to it"
                                                               : NULL;
    for (size_t i = 0; i < json_array_size(links->after); i++) {
        const Change *other =
            ledger_get(ledger, json_string_value(json_array_get(links->after, i)));
        why = same_group(lower->group, other->group) ? "an alternative to it is beneath" : why;
    }
    for (size_t i = 0; i < lower->edits.count; i++) {
        const Edit *edit = &lower->edits.items[i];
        const Edit *earlier = edits_find(links->beneath, edit->file);
        if (earlier && !version_equals(earlier->after, edit->before)) {
            why = kiln_arena_print(ledger->call->arena, "another beneath edits %s too", edit->file);
        }
    }
    return !why ||
           call_fail(ledger->call, "bad-stack", "Stack on changes that can all be approved.",
                     "cannot stack on %s, as %s", lower->id, why);
}

static bool add_to_stack(Ledger *ledger, Links *links, const Change *lower) {
    for (size_t i = 0; i < json_array_size(links->after); i++) {
        if (strcmp(json_string_value(json_array_get(links->after, i)), lower->id) == 0) {
            return true;
        }
    }
    if (lower->recorded == STATUS_APPLIED) {
        return true;
    }
    if (!check_fit(ledger, links, lower)) {
        return false;
    }
    json_array_append_new(links->after, json_string(lower->id));
    for (size_t i = 0; i < lower->edits.count; i++) {
        edits_add(&links->beneath, lower->edits.items[i], ledger->call->arena);
    }
    return true;
}

// What it is stacked on comes with it. One that has been approved meanwhile needs no waiting for.
static bool stack_on(Ledger *ledger, Links *links, const char *word) {
    Change *lower = ledger_find(ledger, word);
    if (!lower || lower->recorded == STATUS_APPLIED) {
        return lower != NULL;
    }
    bool stacked = ledger_status(ledger, lower) == STATUS_PROPOSED ||
                   ledger_refuse(ledger, lower, "stacked on");
    for (size_t i = 0; stacked && i < json_array_size(lower->after); i++) {
        stacked = add_to_stack(
            ledger, links, ledger_get(ledger, json_string_value(json_array_get(lower->after, i))));
    }
    return stacked && add_to_stack(ledger, links, lower);
}

static bool check_group(Ledger *ledger, const char *group) {
    const Change *winner = change_winner(ledger, group, NULL);
    return !winner ||
           call_fail(ledger->call, "group-decided", "Undo that one first, or give another --group.",
                     "%s has already won the group %s", winner->id, group);
}

static bool read_links(Ledger *ledger, Links *links) {
    Call *call = ledger->call;
    links->group = call_text(call, "group");
    if (call_given(call, "supersedes")) {
        links->superseded = find_superseded(ledger);
        if (!links->superseded) {
            return false;
        }
        links->group = links->group ? links->group : links->superseded->group;
    }
    bool read = check_group(ledger, links->group);
    for (const char *const *word = call_list(call, "after"); read && *word; word++) {
        read = stack_on(ledger, links, *word);
    }
    return read;
}

static Change *draft_change(Ledger *ledger, ChangeDraft draft) {
    Call *call = ledger->call;
    Links links = {.after = json_array()};
    Edits edits = {0};
    Change *change = NULL;
    draft.root = ledger->root;
    bool linked = read_links(ledger, &links);
    draft.beneath = links.beneath;
    if (linked && change_draft_read(&draft, &edits)) {
        json_t *members =
            json_pack("{ss ss sO* ss* ss*}", "title", call_text(call, "title"), "rationale",
                      call_text(call, "rationale"), "after",
                      json_array_size(links.after) ? links.after : NULL, "supersedes",
                      links.superseded ? links.superseded->id : NULL, "group", links.group);
        change = change_create(ledger, members, edits,
                               (Event){STATUS_PROPOSED, call_text(call, "author")});
    }
    json_decref(links.after);
    return change;
}

// Others have been at work during the review, so the ledger is read afresh.
static bool file_change(Call *call, const Change *reviewed) {
    Ledger ledger;
    bool open = ledger_open(&ledger, call);
    Change *old = open && call_given(call, "supersedes") ? find_superseded(&ledger) : NULL;
    Change *change = open && (old || !call_given(call, "supersedes"))
                         ? change_read(&ledger, reviewed->id, json_incref(reviewed->record))
                         : NULL;
    if (change && old) {
        change_note(&ledger, old, (Event){STATUS_SUPERSEDED, change->author, .cause = change});
    }
    if (change) {
        change->touched = true;
    }
    bool filed = change && ledger_save(&ledger, (Edits){0}).count > 0;
    if (filed) {
        fputc('\n', call->text);
        present_change(&ledger, change, (Presenting){.fresh = true});
    }
    ledger_close(&ledger);
    return filed;
}

static void review_and_file(Ledger *ledger, Change *change) {
    Call *call = ledger->call;
    Review review;
    bool open = review_open(&review, ledger, change);
    lock_release(call);
    uint32_t rung = 0;
    bool playing = call_choice(call, "rung", rung_names, RUNG_COUNT, &rung) && rung >= RUNG_PLAY;
    if (open && review_check(&review, call_text(call, "rung")) &&
        review_survey(&review, playing ? SURVEY_PLAY : SURVEY_DRAW)) {
        json_object_set(change->record, "review", review.found);
        for (size_t i = 0; i < review.warnings->count; i++) {
            diagnostics_add(call->diagnostics, review.warnings->items[i]);
        }
        file_change(call, change);
    }
    review_close(&review);
}

static void run(Call *call) {
    if (!call_check_line(call, "title") || !call_check_passage(call, "rationale") ||
        !call_check_line(call, "author") || !call_check_line(call, "group") ||
        !call_choice(call, "rung", rung_names, RUNG_COUNT, &(uint32_t){0})) {
        return;
    }
    Ledger ledger = {0};
    ChangeDraft draft = {call};
    draft.list = option_json(call, "edits", &draft.source);
    Change *change = draft.list && ledger_open(&ledger, call) ? draft_change(&ledger, draft) : NULL;
    if (change) {
        review_and_file(&ledger, change);
    }
    if (!json_object_get(call->result, "id")) {
        fputs("Nothing was proposed.\n", call->text);
    }
    ledger_close(&ledger);
    json_decref(draft.list);
}

static const Option options[] = {
    {"title", "TEXT", "What it does, in one line.", .required = true},
    {"rationale", "TEXT", "Why: what was asked, and how this answers it.", .required = true},
    {"author", "NAME", "Who proposes it.", .required = true},
    {"edits", "JSON",
     "A list of {file, base, and one of patch, content, from or delete}, or a file of it.",
     .required = true},
    {"supersedes", "ID", "A pending change that this replaces."},
    {"after", "ID,...", "Pending changes that this builds on.", .repeats = true},
    {"group", "NAME", "Of the changes in a group, approving one rejects the rest."},
    {"rung", "NAME", "The last rung for verify to climb.", "frames", .choices = rung_choices},
    {0},
};

const Command command_propose = {
    "propose", "", 0, 0, "Check and picture a change to several files, and file it for review.",
    options,   run};
