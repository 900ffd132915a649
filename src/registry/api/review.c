// What a pack needs before it can go live: a person's approval, and the policy's device runs.
#include "registry/api/login.h"
#include "registry/api/packs.h"

enum { MOST_DEVICES = 32 };

static const json_t *gated_pack(Request *request) {
    const json_t *pack = pack_asked(request);
    if (pack && (!member_is(pack, "verdict", "gated") || member_is(pack, "status", "pulled"))) {
        refuse(request->clerk, HTTP_CONFLICT, "not-gated",
               "Only a pack that has passed the gate, and is not pulled, can be reviewed.",
               "the pack is %s", member_text(pack, "status"));
        return NULL;
    }
    return pack;
}

static void review(Request *request, const char *action, const char *outcome) {
    Clerk *clerk = request->clerk;
    const char *hash = member_text(request->args, "hash");
    const char *note = member_or_empty(request->args, "note");
    SQL_RUN(request->database,
            "UPDATE packs SET review = $2, reviewer = $3, reviewed = $4, note = $5 WHERE hash = $1",
            hash, outcome, clerk->actor, clerk_now(clerk), note);
    audit(clerk, action, hash, json_pack("{ss}", "note", note));
    pack_give(request, hash);
}

static void approve(Request *request) {
    if (gated_pack(request)) {
        review(request, "approve", "approved");
    }
}

static void reject(Request *request) {
    if (!gated_pack(request)) {
        return;
    }
    if (SQL_ROW(request->database,
                "SELECT pack FROM releases WHERE channel = '" CHANNEL_LIVE "' AND until = 0"
                " AND (pack = $1 OR pack IN (SELECT pack FROM needs WHERE library = $1))",
                member_text(request->args, "hash"))) {
        refuse(request->clerk, HTTP_CONFLICT, "is-live", "Pull it, or retire it first.",
               "the pack is released on the live channel, or something there needs it");
        return;
    }
    review(request, "reject", "rejected");
}

// Device runs.

static json_t *policy_devices(Clerk *clerk) {
    json_t *names = json_loads(setting_read(clerk, "devices"), 0, NULL);
    return clerk_keep(clerk, names ? names : json_array());
}

json_t *pack_missing_devices(Request *request, const char *hash) {
    json_t *missing = clerk_keep(request->clerk, json_array());
    json_t *wanted = policy_devices(request->clerk);
    size_t index;
    json_t *name;
    json_array_foreach(wanted, index, name) {
        if (SQL_ROW(request->database,
                    "SELECT hash FROM packs WHERE hash = $1 AND playable = 1 AND NOT EXISTS"
                    " (SELECT 1 FROM devices WHERE pack = $1 AND name = $2 AND ok = 1)",
                    hash, json_string_value(name))) {
            json_array_append(missing, name);
        }
    }
    return missing;
}

// An agent must not be able to keep a pack off live, by undoing a person's run or filling its list.
static bool may_attach(Request *request, const char *hash, const char *name) {
    if (request->role == ROLE_PERSON) {
        return true;
    }
    json_t *runs =
        SQL_ROWS(request->database, "SELECT name, actor FROM devices WHERE pack = $1", hash);
    size_t index;
    const json_t *value;
    json_array_foreach(runs, index, value) {
        if (member_is(value, "name", name)) {
            return !g_str_has_prefix(member_text(value, "actor"), "person:") ||
                   refuse(request->clerk, HTTP_FORBIDDEN, "needs-person", "Use another name.",
                          "a person attached the run from \"%s\"", name);
        }
    }
    bool fits = json_array_size(runs) < MOST_DEVICES;
    const json_t *required = policy_devices(request->clerk);
    json_array_foreach(required, index, value) {
        fits |= strcmp(json_string_value(value), name) == 0;
    }
    return fits || refuse(request->clerk, HTTP_CONFLICT, "too-many-devices",
                          "Use a name that it has already.", "a pack may have runs from %d devices",
                          MOST_DEVICES);
}

static void attach_run(Request *request) {
    Clerk *clerk = request->clerk;
    Database *database = request->database;
    const char *hash = member_text(request->args, "hash");
    const char *name = member_text(request->args, "name");
    bool ok = member_true(request->args, "ok");
    if (!gated_pack(request) || !may_attach(request, hash, name)) {
        return;
    }
    SQL_RUN(database,
            "INSERT INTO devices VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT (pack, name)"
            " DO UPDATE SET ok = $3, actor = $4, at = $5, run = $6",
            hash, name, sql_number(database, ok), clerk->actor, clerk_now(clerk),
            clerk_json(clerk, json_object_get(request->args, "run")));
    audit(clerk, "device-run", hash, json_pack("{ss sb}", "device", name, "ok", ok));
    pack_give(request, hash);
}

static void show_policy(Request *request) {
    json_object_set(request->result, "devices", policy_devices(request->clerk));
}

static void set_policy(Request *request) {
    Clerk *clerk = request->clerk;
    setting_write(clerk, "devices", clerk_json(clerk, json_object_get(request->args, "devices")));
    audit(clerk, "policy", "", json_incref(request->args));
    show_policy(request);
}

static const Field review_fields[] = {FIELD_PACK, FIELD_NOTE, {0}};

static const Field run_fields[] = {
    FIELD_PACK,
    {"name", FIELD_TEXT, "The device's.", true, 1, NAME_MOST_CHARACTERS},
    {"ok", FIELD_SWITCH, "Whether it was fast enough, with the right hashes.", true},
    {"run", FIELD_OBJECT, "The run, as it is among a gate report's `devices`.", true},
    {0},
};

static const Field policy_fields[] = {
    {"devices", FIELD_TEXT, "Those that must pass a pack that can be played, before it goes live.",
     true, 1, NAME_MOST_CHARACTERS, .list = MOST_DEVICES},
    {0},
};

const Route review_routes[] = {
    {"POST", "/api/packs/{hash}/approve", ACCESS_PERSON, "Approve exactly this pack for live.",
     "`pack`.", review_fields, approve},
    {"POST", "/api/packs/{hash}/reject", ACCESS_PERSON,
     "Turn a pack down, or take back an approval.", "`pack`.", review_fields, reject},
    {"POST", "/api/packs/{hash}/devices", ACCESS_AGENT,
     "Attach a device run, in place of any with its name.", "`pack`.", run_fields, attach_run,
     .most_bytes = LARGE_BODY_BYTES},
    {"GET", "/api/policy", ACCESS_AGENT, "Say what going live needs, beyond approval.",
     "`devices`.", NULL, show_policy},
    {"PUT", "/api/policy", ACCESS_PERSON, "Set that.", "`devices`.", policy_fields, set_policy},
    {0},
};
