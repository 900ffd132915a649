// Pulling a pack from every channel, with all that needs it, and restoring it.
#include "registry/api/packs.h"
#include "trust/list.h"

// Anything can be uploaded at any moment. So that an agent can never hold a pull up, only what a
// person has approved need be confirmed, and only so many of the rest are shown.
enum { MOST_UNAPPROVED_SHOWN = 100 };

static json_t *cascade_of(Request *request, const char *hash) {
    Database *database = request->database;
    json_t *rows = SQL_ROWS(database,
                            "SELECT hash, review FROM needs JOIN states ON hash = pack"
                            " WHERE library = $1 AND verdict = 'gated' AND status <> 'pulled'"
                            " ORDER BY review = 'approved' DESC, number DESC",
                            hash);
    json_t *cascade = json_array();
    size_t unapproved = 0;
    size_t index;
    json_t *row;
    json_array_foreach(rows, index, row) {
        unapproved += !member_is(row, "review", "approved");
        if (unapproved <= MOST_UNAPPROVED_SHOWN) {
            json_array_append(cascade, pack_summary(request, member_text(row, "hash")));
        }
    }
    json_object_set_new(request->result, "cascade", cascade);
    json_object_set_new(request->result, "total", json_integer((json_int_t)json_array_size(rows)));
    return cascade;
}

static void show_cascade(Request *request) {
    if (pack_asked(request)) {
        cascade_of(request, member_text(request->args, "hash"));
    }
}

static bool is_confirmed(const Request *request, const json_t *cascade) {
    json_t *confirmed = clerk_keep(request->clerk, json_object());
    size_t index;
    const json_t *value;
    json_array_foreach(json_object_get(request->args, "confirm"), index, value) {
        json_object_set_new(confirmed, json_string_value(value), json_true());
    }
    json_array_foreach(cascade, index, value) {
        if (member_is(value, "review", "approved") &&
            !json_object_get(confirmed, member_text(value, "hash"))) {
            return false;
        }
    }
    return true;
}

static void mark(Request *request, const char *hash, bool pulled) {
    SQL_RUN(request->database, "UPDATE packs SET pulled = $2 WHERE hash = $1", hash,
            sql_number(request->database, pulled));
    for (const char *const *channel = channel_names; *channel; channel++) {
        signing_publish(request->clerk, *channel);
    }
}

static void record(Request *request, const char *action, const char *hash) {
    audit(request->clerk, action, hash,
          json_pack("{ss sO}", "note", member_or_empty(request->args, "note"), "cascade",
                    json_object_get(request->result, "total")));
    pack_give(request, hash);
}

static void pull(Request *request) {
    const json_t *pack = pack_asked(request);
    const char *hash = member_text(request->args, "hash");
    if (!pack) {
        return;
    }
    if (member_number(pack, "pulled")) {
        refuse(request->clerk, HTTP_CONFLICT, "is-pulled", "There is nothing to do.",
               "the pack has been pulled already");
    } else if (!is_confirmed(request, cascade_of(request, hash))) {
        refuse(request->clerk, HTTP_CONFLICT, "unconfirmed",
               "Look at `cascade`, and give its hashes as `confirm`.",
               "other packs need this one, and would be pulled with it");
    } else {
        mark(request, hash, true);
        record(request, "pull", hash);
    }
}

static void restore(Request *request) {
    const json_t *pack = pack_asked(request);
    const char *hash = member_text(request->args, "hash");
    if (!pack) {
        return;
    }
    if (!member_number(pack, "pulled")) {
        bool through_library = member_is(pack, "status", "pulled");
        refuse(request->clerk, HTTP_CONFLICT, "not-pulled",
               through_library ? "Restore that library." : "There is nothing to do.", "%s",
               through_library ? "the pack is pulled only because one of its libraries is"
                               : "the pack is not pulled");
        return;
    }
    mark(request, hash, false);
    cascade_of(request, hash);
    record(request, "restore", hash);
}

static const Field pack_fields[] = {FIELD_PACK, {0}};
static const Field restore_fields[] = {FIELD_PACK, FIELD_NOTE, {0}};

static const Field pull_fields[] = {
    FIELD_PACK,
    FIELD_NOTE,
    {"confirm", FIELD_HASH, "The cascade that the person has seen.", .list = LIST_MOST_PACKS},
    {0},
};

const Route pull_routes[] = {
    {"GET", "/api/packs/{hash}/cascade", ACCESS_AGENT, "List what a pull would take with it.",
     "`cascade`, and its `total`, which may be more than are listed.", pack_fields, show_cascade},
    {"POST", "/api/packs/{hash}/pull", ACCESS_PERSON,
     "Stop a pack and all that needs it from playing, on every channel.",
     "`pack`, `cascade` and `total`. A refusal for want of confirmation has the last two.",
     pull_fields, pull, .most_bytes = LARGE_BODY_BYTES},
    {"POST", "/api/packs/{hash}/restore", ACCESS_PERSON, "Undo a pull.",
     "`pack`, and the `cascade` that came back with it, with its `total`.", restore_fields,
     restore},
    {0},
};
