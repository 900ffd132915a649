// kiln changes, and kiln changes show.
#include "author/disk.h"
#include "studio/changes/errand.h"
#include "studio/changes/lock.h"
#include "studio/changes/plain.h"
#include "studio/changes/present.h"
#include "studio/changes/review.h"

enum { RECENT_DECISIONS = 10 };

static void list_change(Ledger *ledger, Change *change, json_t *list) {
    Call *call = ledger->call;
    Status status = ledger_status(ledger, change);
    const Change *awaited = status == STATUS_PROPOSED ? ledger_awaited(ledger, change) : NULL;
    json_t *summary = present_summary(ledger, change);
    json_t *files = json_array();
    for (size_t i = 0; i < change->edits.count; i++) {
        json_array_append_new(files, json_string(change->edits.items[i].file));
    }
    json_object_set_new(summary, "edits", files);
    json_array_append_new(list, summary);

    print_row(call, "%-11s%-35s %s (%s)", status_names[status], change->id, change->title,
              change->author);
    if (status == STATUS_STALE) {
        print_row(call, "%11s  %s", "", change->staleness);
    } else if (awaited) {
        print_row(call, "%11s  after %s", "", awaited->id);
    }
    if (change->group && change->recorded == STATUS_PROPOSED) {
        print_row(call, "%11s  one of the group \"%s\"", "", change->group);
    }
}

static bool is_wanted(Ledger *ledger, Change *change, Status wanted) {
    return !call_given(ledger->call, "status") || ledger_status(ledger, change) == wanted;
}

static void list_changes(Ledger *ledger, Status wanted) {
    Call *call = ledger->call;
    size_t decided = 0;
    for (size_t i = 0; i < ledger->count; i++) {
        Change *change = ledger->changes[i];
        decided += change->recorded != STATUS_PROPOSED && is_wanted(ledger, change, wanted);
    }
    size_t older =
        call_given(call, "all") || decided < RECENT_DECISIONS ? 0 : decided - RECENT_DECISIONS;
    if (older > 0) {
        fprintf(call->text, "(%zu older: see --all)\n", older);
    }
    call_set(call, "older", json_integer((json_int_t)older));

    json_t *list = json_array();
    for (size_t i = 0; i < ledger->count; i++) {
        Change *change = ledger->changes[i];
        if (!is_wanted(ledger, change, wanted)) {
            continue;
        }
        if (change->recorded != STATUS_PROPOSED && older > 0) {
            older--;
        } else {
            list_change(ledger, change, list);
        }
    }
    fputs(json_array_size(list) == 0 ? "There are none. `kiln propose` makes one.\n" : "",
          call->text);
    call_set(call, "changes", list);
}

static void run_list(Call *call) {
    Ledger ledger = {0};
    uint32_t wanted = 0;
    if (call_choice(call, "status", status_names, STATUS_COUNT, &wanted) &&
        ledger_open(&ledger, call)) {
        ledger_warn_of_damage(&ledger);
        list_changes(&ledger, (Status)wanted);
    }
    ledger_close(&ledger);
}

static bool lacks_pictures(const Ledger *ledger, const Change *change) {
    const json_t *pictures = json_object_get(json_object_get(change->record, "review"), "pictures");
    for (size_t i = 0; i < json_array_size(pictures); i++) {
        const char *path = present_picture_path(ledger, change, json_array_get(pictures, i));
        if (!path || !disk_exists(path)) {
            return true;
        }
    }
    return false;
}

// Pictures are not committed, so a reviewer with another copy of the repository gets new ones.
static void redraw(Ledger *ledger, Change *change) {
    Call *call = ledger->call;
    Call aside = aside_begin(call);
    Review review;
    ledger->call = &aside;
    bool open = review_open(&review, ledger, change);
    ledger->call = call;
    lock_release(call);
    if (open && review_survey(&review, SURVEY_DRAW)) {
        json_object_update(json_object_get(change->record, "review"), review.found);
    }
    review_close(&review);
    aside_warn(call, &aside);
}

static void run_show(Call *call) {
    Ledger ledger;
    Change *change = ledger_open(&ledger, call) ? ledger_find(&ledger, call->operands[0]) : NULL;
    if (change && ledger_status(&ledger, change) == STATUS_PROPOSED &&
        lacks_pictures(&ledger, change)) {
        redraw(&ledger, change);
    }
    if (change) {
        present_change(&ledger, change, (Presenting){.full = call_given(call, "full")});
    }
    ledger_close(&ledger);
}

static Choices status_choices(const Call *call) {
    (void)call;
    return (Choices){status_names, STATUS_COUNT};
}

static const Option list_options[] = {
    {"status", "NAME", "List only those with this status.", .choices = status_choices},
    {"all", NULL, "List every change that has been decided, and not just the last 10."},
    {0},
};

static const Option show_options[] = {
    {"full", NULL, "Leave out no difference, and cut no value short."},
    {0},
};

const Command command_changes = {"changes",    "",      0, 0, "List the repository's change sets.",
                                 list_options, run_list};

const Command command_changes_show = {
    "changes show",
    "ID",
    1,
    1,
    "Show what a change does, with its checks, pictures and history.",
    show_options,
    run_show};
