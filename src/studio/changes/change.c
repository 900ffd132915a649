// The record of one change set. docs/changes.md describes it.
#include "author/member.h"
#include "studio/changes/ledger.h"

#include <string.h>

const char *const status_names[STATUS_COUNT] = {"proposed",   "applied", "rejected",
                                                "superseded", "undone",  "stale"};

const char *change_file(KilnArena *arena, const char *id) {
    return kiln_arena_print(arena, CHANGES_FOLDER "/%s.json", id);
}

static bool is_id(const char *text) {
    return text && is_line(text) && !text[strspn(text, "abcdefghijklmnopqrstuvwxyz0123456789-")];
}

// Returns what is wrong, or NULL.
static const char *read_history(Change *change, json_t *history, KilnArena *arena) {
    for (size_t i = 0; i < json_array_size(history); i++) {
        const char *name = NULL;
        const char *unread = NULL;
        json_error_t error;
        if (json_unpack_ex(json_array_get(history, i), &error, JSON_STRICT, "{ss ss ss s?s s?s}",
                           "event", &name, "at", &unread, "by", &unread, "reason", &unread,
                           "change", &unread) != 0) {
            return kiln_arena_print(arena, "in its history: %s", error.text);
        }
        change->recorded = 0;
        while (strcmp(status_names[change->recorded], name) != 0) {
            if (++change->recorded == STATUS_STALE) {
                return kiln_arena_print(arena, "there is no event \"%s\"", name);
            }
        }
    }
    return json_array_size(history) > 0 ? NULL : "it has no history";
}

// Likewise.
static const char *read_members(Change *change, KilnArena *arena) {
    int version = 0;
    const char *id = NULL;
    const char *supersedes = NULL;
    json_t *edits = NULL;
    json_t *review = NULL;
    json_t *history = NULL;
    json_error_t error;
    if (json_unpack_ex(
            change->record, &error, JSON_STRICT, "{si ss ss ss ss ss s?o s?s s?s s?s so so so}",
            "change", &version, "id", &id, "title", &change->title, "rationale", &change->rationale,
            "author", &change->author, "created", &change->created, "after", &change->after,
            "supersedes", &supersedes, "group", &change->group, "undoes", &change->undoes, "edits",
            &edits, "review", &review, "history", &history) != 0) {
        return kiln_arena_print(arena, "%s", error.text);
    }
    if (!is_id(id) || strcmp(id, change->id) != 0) {
        return "its id is not its file's name, in lower-case letters, digits and hyphens";
    }
    if (!is_line(change->title) || !is_line(change->author) || !is_passage(change->rationale)) {
        return "its title, author or rationale is blank, too long or not plain text";
    }
    bool ids = !change->after || json_is_array(change->after);
    for (size_t i = 0; i < json_array_size(change->after); i++) {
        ids &= is_id(json_string_value(json_array_get(change->after, i)));
    }
    if (!ids || json_array_size(edits) > MOST_EDITS || !json_is_object(review)) {
        return "its after, edits or review is not as Kiln writes it";
    }
    const char *fault = read_history(change, history, arena);
    return fault ? fault : edits_from_json(edits, path_is_editable, &change->edits, arena);
}

Change *change_read(Ledger *ledger, const char *id, json_t *record) {
    Call *call = ledger->call;
    Change *change = KILN_NEW(call->arena, Change, 1);
    *change = (Change){id, record};
    json_array_append_new(ledger->kept, record);
    const char *fault = read_members(change, call->arena);
    if (fault) {
        filing_refuse(call, change_file(call->arena, id), "change", fault);
        return NULL;
    }
    ledger->changes = kiln_arena_grow(call->arena, ledger->changes, ledger->count, sizeof change);
    ledger->changes[ledger->count++] = change;
    return change;
}

static json_t *event_json(Event event, KilnArena *arena) {
    return json_pack("{ss ss so ss* ss*}", "event", status_names[event.status], "at",
                     filing_time(arena), "by", json_text(arena, event.by), "reason", event.reason,
                     "change", event.cause ? event.cause->id : NULL);
}

Change *change_create(Ledger *ledger, json_t *members, Edits edits, Event proposal) {
    KilnArena *arena = ledger->call->arena;
    json_t *event = event_json(proposal, arena);
    json_t *record =
        json_pack("{si sn sn sn sO sO}", "change", FILING_VERSION, "id", "title", "rationale",
                  "author", json_object_get(event, "by"), "created", json_object_get(event, "at"));
    json_object_update_new(record, members);
    json_object_update_new(record, json_pack("{so s{} s[o]}", "edits", edits_to_json(edits, arena),
                                             "review", "history", event));
    const char *id = filing_id(member_text(record, "title"), record, arena);
    json_object_set_new(record, "id", json_string(id));
    Change *change = change_read(ledger, id, record);
    if (change) {
        change->touched = true;
    }
    return change;
}

void change_note(Ledger *ledger, Change *change, Event event) {
    json_array_append_new(json_object_get(change->record, "history"),
                          event_json(event, ledger->call->arena));
    change->recorded = event.status;
    change->touched = true;
}

const Change *change_winner(const Ledger *ledger, const char *group, const Change *apart) {
    for (size_t i = 0; group && i < ledger->count; i++) {
        const Change *other = ledger->changes[i];
        if (other != apart && other->recorded == STATUS_APPLIED && other->group &&
            strcmp(other->group, group) == 0) {
            return other;
        }
    }
    return NULL;
}

bool change_rivals(const Change *change, const Change *other) {
    return other != change && other->recorded == STATUS_PROPOSED && change->group && other->group &&
           strcmp(change->group, other->group) == 0;
}
