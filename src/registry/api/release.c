// Changing what a channel offers. Each change is a new version of its list, and none is ever undone
// but by a further one.
#include "registry/api/channels.h"
#include "registry/lists/listing.h"

#include <math.h>

enum { HUNDREDTHS = 100 };

typedef struct Change {
    Request *request;
    Clerk *clerk;
    Database *database;
    const char *channel;
    const char *version; // That the list is about to get.
    bool is_live;
} Change;

static Change begin_change(Request *request) {
    const char *channel = member_text(request->args, "channel");
    const json_t *row =
        SQL_ROW(request->database, "SELECT version FROM channels WHERE name = $1", channel);
    return (Change){request,
                    request->clerk,
                    request->database,
                    channel,
                    sql_number(request->database, member_number(row, "version") + 1),
                    strcmp(channel, CHANNEL_LIVE) == 0};
}

// Whichever route brought a pack to the live channel, it does not get past this unapproved.
static bool check_approvals(const Change *change) {
    const json_t *row = SQL_ROW(change->database,
                                "SELECT hash, status FROM states WHERE review <> 'approved'"
                                " AND hash IN (" RELEASED_OR_NEEDED ") ORDER BY number DESC",
                                change->channel);
    return !change->is_live || !row ||
           refuse(change->clerk, HTTP_CONFLICT, "not-approved",
                  "A person must approve a pack, and each of its libraries, before it goes live.",
                  "the pack %s is %s, and not approved", member_text(row, "hash"),
                  member_text(row, "status"));
}

static bool check_kinds(const Change *change) {
    const json_t *row = SQL_ROW(change->database,
                                "SELECT id, min(kind) AS first, max(kind) AS second FROM items"
                                " WHERE pack IN (" RELEASED ") GROUP BY id"
                                " HAVING min(kind) <> max(kind)",
                                change->channel);
    return !row || refuse(change->clerk, HTTP_CONFLICT, "id-clash", "Give the new one another id.",
                          "\"%s\" would be both a %s and a %s", member_text(row, "id"),
                          member_text(row, "first"), member_text(row, "second"));
}

// Takes `detail`.
static void end_change(const Change *change, const char *action, const char *subject,
                       json_t *detail) {
    Clerk *clerk = change->clerk;
    clerk_keep(clerk, detail);
    if (!check_approvals(change) || !check_kinds(change) ||
        !listing_check_room(clerk, change->channel)) {
        return;
    }
    json_object_set(detail, "note", json_object_get(change->request->args, "note"));
    SQL_RUN(change->database,
            "INSERT INTO history VALUES ($1, $2, $3, $4, $5, $6, $7,"
            " (SELECT formulas FROM channels WHERE name = $1))",
            change->channel, change->version, clerk_now(clerk), clerk->actor, action, subject,
            clerk_json(clerk, detail));
    json_object_set_new(detail, "channel", json_string(change->channel));
    audit(clerk, action, subject, json_incref(detail));
    signing_publish(clerk, change->channel);
    channel_give(change->request);
}

// Gives how it was released, or NULL if it was not.
static const json_t *close_release(const Change *change, const char *hash) {
    return SQL_ROW(change->database,
                   "UPDATE releases SET until = $3 WHERE channel = $1 AND pack = $2 AND until = 0"
                   " RETURNING rollout, platforms, app",
                   change->channel, hash, change->version);
}

// Releasing.

static int64_t platform_bits(const json_t *names) {
    int64_t bits = 0;
    for (int platform = 0; platform_names[platform]; platform++) {
        bool named = !names;
        for (size_t i = 0; i < json_array_size(names); i++) {
            named |=
                strcmp(json_string_value(json_array_get(names, i)), platform_names[platform]) == 0;
        }
        bits |= (int64_t)named << platform;
    }
    return bits;
}

// What is not given stays as it was.
static json_t *terms_of(const json_t *args, const json_t *before) {
    const json_t *rollout = json_object_get(args, "rollout");
    const json_t *platforms = json_object_get(args, "platforms");
    json_int_t share = before ? member_number(before, "rollout") : ROLLOUT_EVERYONE;
    return json_pack(
        "{sI sI sI}", "rollout",
        rollout ? (json_int_t)lround(json_number_value(rollout) * HUNDREDTHS) : share, "platforms",
        (json_int_t)(before && !platforms ? member_number(before, "platforms")
                                          : platform_bits(platforms)),
        "app", (json_int_t)member_number(json_object_get(args, "app") ? args : before, "app"));
}

static bool check_ready(const Change *change, const json_t *pack, bool is_new) {
    const char *hash = member_text(pack, "hash");
    if (!member_is(pack, "verdict", "gated") || member_is(pack, "status", "pulled")) {
        return refuse(change->clerk, HTTP_CONFLICT, "not-gated",
                      "Only a pack that has passed the gate, and is not pulled, can be released.",
                      "the pack is %s", member_text(pack, "status"));
    }
    if (!change->is_live || !is_new) {
        return true;
    }
    if (!json_object_get(change->request->args, "rollout")) {
        return refuse(change->clerk, HTTP_BAD_REQUEST, "missing-field",
                      "Start with a few players, such as 10%.",
                      "a pack that is new to the live channel needs a rollout");
    }
    const json_t *missing = pack_missing_devices(change->request, hash);
    return json_array_size(missing) == 0 ||
           refuse(change->clerk, HTTP_CONFLICT, "needs-device-run",
                  "Run `kiln gate --device` there, and attach it with `kiln packs attach`.",
                  "the policy asks for a run that passes on \"%s\"",
                  json_string_value(json_array_get(missing, 0)));
}

static void release(Request *request) {
    Change change = begin_change(request);
    Database *database = request->database;
    const json_t *pack = pack_asked(request);
    const char *hash = member_text(request->args, "hash");
    const json_t *before = close_release(&change, hash);
    if (!pack || !check_ready(&change, pack, !before)) {
        return;
    }
    json_t *terms = terms_of(request->args, before);
    if (member_number(terms, "platforms") == 0) {
        refuse(change.clerk, HTTP_BAD_REQUEST, "bad-field", "To stop offering a pack, retire it.",
               "platforms must name at least one");
    }
    SQL_RUN(database, "INSERT INTO releases VALUES ($1, $2, $3, 0, $4, $5, $6)", change.channel,
            hash, change.version, sql_number(database, member_number(terms, "rollout")),
            sql_number(database, member_number(terms, "platforms")),
            sql_number(database, member_number(terms, "app")));
    release_present(terms);
    end_change(&change, "release", hash, terms);
    if (clerk_trouble(change.clerk)) {
        return;
    }
    pack_give(request, hash);
    json_object_set(request->result, "outranked",
                    SQL_ROWS(database,
                             "SELECT mine.id, mine.rev, max(other.rev) AS \"by\" FROM items AS mine"
                             " JOIN items AS other ON other.id = mine.id AND other.rev > mine.rev"
                             " JOIN states ON hash = other.pack AND status <> 'pulled'"
                             " WHERE mine.pack = $2 AND other.pack IN (" RELEASED ")"
                             " GROUP BY mine.id, mine.rev ORDER BY mine.id",
                             change.channel, hash));
}

static void retire(Request *request) {
    Change change = begin_change(request);
    const char *hash = member_text(request->args, "hash");
    if (!pack_asked(request)) {
        return;
    }
    if (!close_release(&change, hash)) {
        refuse(change.clerk, HTTP_CONFLICT, "not-released", "`kiln channels show` lists what is.",
               "the pack is not released on %s", change.channel);
        return;
    }
    end_change(&change, "retire", hash, json_object());
}

static void switch_formulas(Request *request) {
    Change change = begin_change(request);
    bool on = member_true(request->args, "on");
    SQL_RUN(change.database, "UPDATE channels SET formulas = $2 WHERE name = $1", change.channel,
            sql_number(change.database, on));
    end_change(&change, "formulas", "", json_pack("{sb}", "on", on));
}

// The kill list has no part in this, so what has been pulled stays pulled.
static void roll_back(Request *request) {
    Change change = begin_change(request);
    Database *database = request->database;
    json_int_t number = member_number(request->args, "version");
    const char *version = sql_number(database, number);
    if (number >= g_ascii_strtoll(change.version, NULL, 10)) {
        refuse(change.clerk, HTTP_NOT_FOUND, "no-version", "`kiln channels history` lists them.",
               "%s has had no version %s", change.channel, version);
        return;
    }
    SQL_RUN(database, "UPDATE releases SET until = $2 WHERE channel = $1 AND until = 0",
            change.channel, change.version);
    SQL_RUN(
        database,
        "INSERT INTO releases SELECT channel, pack, CAST($2 AS BIGINT), 0, rollout, platforms, app"
        " FROM releases WHERE channel = $1 AND since <= $3 AND until > $3",
        change.channel, change.version, version);
    SQL_RUN(database,
            "UPDATE channels SET formulas = coalesce((SELECT formulas FROM history"
            " WHERE channel = $1 AND version <= $2 ORDER BY version DESC LIMIT 1), 1)"
            " WHERE name = $1",
            change.channel, version);
    end_change(&change, "rollback", "", json_pack("{sI}", "to", number));
}

static const Field release_fields[] = {
    FIELD_CHANNEL,
    FIELD_PACK,
    {"rollout", FIELD_PERCENT, "The share of players who are offered it."},
    {"platforms", FIELD_CHOICE, "Those that get it.", .choices = platform_names, .list = 16},
    {"app", FIELD_NUMBER, "The earliest version of the app that gets it.", .most = UINT32_MAX},
    FIELD_NOTE,
    {0},
};

static const Field retire_fields[] = {FIELD_CHANNEL, FIELD_PACK, FIELD_NOTE, {0}};

static const Field formulas_fields[] = {
    FIELD_CHANNEL,
    {"on", FIELD_SWITCH, "When off, every formula gives its `else`.", true},
    FIELD_NOTE,
    {0},
};

static const Field rollback_fields[] = {
    FIELD_CHANNEL,
    {"version", FIELD_NUMBER, "The one to go back to.", true, 1, UINT32_MAX},
    FIELD_NOTE,
    {0},
};

const Route release_routes[] = {
    {"POST", "/api/channels/{channel}/release", ACCESS_AGENT_NOT_LIVE,
     "Offer a pack, or change the terms that are given.",
     "`channel`, `pack`, and as `outranked` its items that have a higher revision there.",
     release_fields, release},
    {"POST", "/api/channels/{channel}/retire", ACCESS_AGENT_NOT_LIVE, "Take a pack off a channel.",
     "`channel`.", retire_fields, retire},
    {"POST", "/api/channels/{channel}/formulas", ACCESS_AGENT_NOT_LIVE,
     "Switch a channel's formulas on or off.", "`channel`.", formulas_fields, switch_formulas},
    {"POST", "/api/channels/{channel}/rollback", ACCESS_AGENT_NOT_LIVE,
     "Publish an earlier version's releases again, as a new version.", "`channel`.",
     rollback_fields, roll_back},
    {0},
};
