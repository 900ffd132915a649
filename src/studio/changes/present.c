// The result. What differs is worked out from the very bytes that approving would write, so no
// record can say one thing and do another.
#include "studio/changes/present.h"

#include "author/disk.h"
#include "author/member.h"
#include "studio/changes/differences.h"
#include "studio/changes/review.h"
#include "studio/path.h"

enum { MOST_DIFFERENCES = 30 }; // Of each file.

static void copy_members(json_t *to, const json_t *from, const char *const *keys) {
    for (; *keys; keys++) {
        if (json_object_get(from, *keys)) {
            json_object_set(to, *keys, json_object_get(from, *keys));
        }
    }
}

json_t *present_summary(Ledger *ledger, Change *change) {
    Status status = ledger_status(ledger, change);
    json_t *summary = json_pack("{ss ss ss*}", "id", change->id, "status", status_names[status],
                                "staleness", status == STATUS_STALE ? change->staleness : NULL);
    copy_members(summary, change->record,
                 (const char *[]){"title", "author", "created", "after", "supersedes", "group",
                                  "undoes", NULL});
    return summary;
}

static json_t *edit_json(const Edit *edit, bool full, KilnArena *arena) {
    const char *action = !edit->before.data ? "create" : !edit->after.data ? "delete" : "modify";
    json_t *json =
        json_pack("{ss ss ss? ss? sI}", "file", edit->file, "action", action, "base",
                  version_hash(edit->before, arena), "hash", version_hash(edit->after, arena),
                  "bytes", (json_int_t)edit->after.size);
    json_t *differences = edit->after.data || full ? differences_of(edit, arena) : NULL;
    size_t count = json_array_size(differences);
    while (!full && json_array_size(differences) > MOST_DIFFERENCES) {
        json_array_remove(differences, json_array_size(differences) - 1);
    }
    if (count > json_array_size(differences)) {
        json_object_set_new(json, "omitted", json_integer((json_int_t)(count - MOST_DIFFERENCES)));
    }
    json_object_set_new(json, "differences", differences ? differences : json_null());
    return json;
}

const char *present_picture_path(const Ledger *ledger, const Change *change,
                                 const json_t *picture) {
    KilnArena *arena = ledger->call->arena;
    const char *file = member_text(picture, "file");
    return file && path_is_plain(file) && path_within(review_picture_folder(change, arena), file)
               ? path_join(arena, ledger->root, file)
               : NULL;
}

// Git ignores them, so they may be missing from another copy of the repository.
static json_t *pictures_json(const Ledger *ledger, const Change *change, const json_t *stored) {
    json_t *pictures = json_array();
    for (size_t i = 0; i < json_array_size(stored); i++) {
        const char *path = present_picture_path(ledger, change, json_array_get(stored, i));
        if (path && disk_exists(path)) {
            json_t *picture = json_copy(json_array_get(stored, i));
            json_object_set_new(picture, "file", json_text(ledger->call->arena, path));
            json_array_append_new(pictures, picture);
        }
    }
    return pictures;
}

// The pending changes that approving this one would reject.
static json_t *alternatives_json(const Ledger *ledger, const Change *change) {
    json_t *ids = json_array();
    for (size_t i = 0; i < ledger->count; i++) {
        if (change_rivals(change, ledger->changes[i])) {
            json_array_append_new(ids, json_string(ledger->changes[i]->id));
        }
    }
    return ids;
}

void present_change(Ledger *ledger, Change *change, Presenting how) {
    Call *call = ledger->call;
    const json_t *review = json_object_get(change->record, "review");
    json_object_update_new(call->result, present_summary(ledger, change));
    call_set(call, "rationale", json_string(change->rationale));
    if (change->recorded == STATUS_PROPOSED) {
        const Change *lower = ledger_awaited(ledger, change);
        call_set(call, "awaits", lower ? json_string(lower->id) : json_null());
        call_set(call, "alternatives", alternatives_json(ledger, change));
    }

    json_t *edits = json_array();
    for (size_t i = 0; i < change->edits.count; i++) {
        json_array_append_new(edits, edit_json(&change->edits.items[i], how.full, call->arena));
    }
    call_set(call, "edits", edits);
    copy_members(call->result, review,
                 (const char *[]){"affected", "verify", "notPictured", "bots",
                                  how.fresh ? NULL : "warnings", NULL});
    call_set(call, "pictures", pictures_json(ledger, change, json_object_get(review, "pictures")));
    copy_members(call->result, change->record, (const char *[]){"history", NULL});
    print_change_set(call, how.full);
}
