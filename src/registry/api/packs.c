// Reading about packs and items.
#include "registry/api/packs.h"

#include "trust/list.h"

#define PLATFORM_NAME(constant, name, about) name,
const char *const platform_names[] = {KILN_PLATFORMS(PLATFORM_NAME) NULL};

// A sheet is made of an author's text. It is escaped, and here it could do nothing if it were not.
#define SHEET_POLICY \
    "sandbox; default-src 'none'; img-src data:; style-src 'unsafe-inline'; frame-ancestors " \
    "'self'"

enum { HUNDREDTHS = 100, MOST_DEPENDANTS_SHOWN = 200 };

const json_t *pack_asked(Request *request) {
    const char *hash = member_text(request->args, "hash");
    const json_t *pack = SQL_ROW(request->database, "SELECT * FROM states WHERE hash = $1", hash);
    if (!pack) {
        refuse(request->clerk, HTTP_NOT_FOUND, "no-pack", "`kiln packs` lists them.",
               "there is no pack %s", hash);
    }
    return pack;
}

void release_present(json_t *release) {
    int64_t rollout = member_number(release, "rollout");
    json_t *names = json_array();
    for (int i = 0; platform_names[i]; i++) {
        if (member_number(release, "platforms") >> i & 1) {
            json_array_append_new(names, json_string(platform_names[i]));
        }
    }
    json_object_set_new(release, "platforms", names);
    json_object_set_new(release, "rollout",
                        rollout % HUNDREDTHS ? json_real((double)rollout / HUNDREDTHS)
                                             : json_integer(rollout / HUNDREDTHS));
}

json_t *pack_summary(Request *request, const char *hash) {
    Database *database = request->database;
    json_t *pack =
        SQL_ROW(database,
                "SELECT hash, number, status, size AS bytes, uploader, uploaded, warnings, review, "
                "reviewer,"
                " reviewed, note, pulled AS \"pulledItself?\", playable AS \"playable?\","
                " picture <> '' AS \"hasPicture?\" FROM states WHERE hash = $1",
                hash);
    json_t *releases =
        SQL_ROWS(database,
                 "SELECT releases.channel, rollout, platforms, app,"
                 " coalesce(still, 0) AS \"listed?\" FROM releases"
                 " LEFT JOIN listed ON listed.pack = $1 AND listed.channel = releases.channel"
                 " WHERE releases.pack = $1 AND until = 0 ORDER BY releases.channel",
                 hash);
    for (size_t i = 0; i < json_array_size(releases); i++) {
        release_present(json_array_get(releases, i));
    }
    json_object_set(pack, "releases", releases);
    json_object_set(pack, "items",
                    SQL_ROWS(database,
                             "SELECT id, kind, rev, name FROM items WHERE pack = $1 ORDER BY id",
                             hash));
    return pack;
}

static json_t *summaries(Request *request, const json_t *rows) {
    json_t *packs = clerk_keep(request->clerk, json_array());
    for (size_t i = 0; i < json_array_size(rows); i++) {
        json_array_append(packs,
                          pack_summary(request, member_text(json_array_get(rows, i), "hash")));
    }
    return packs;
}

void pack_give(Request *request, const char *hash) {
    Database *database = request->database;
    json_t *pack = pack_summary(request, hash);
    json_object_update(pack, SQL_ROW(database,
                                     "SELECT engine, simulation, report <> '' AS \"hasReport?\","
                                     " sheet <> '' AS \"hasSheet?\" FROM packs WHERE hash = $1",
                                     hash));
    json_object_set(
        pack, "libraries",
        summaries(request, SQL_ROWS(database,
                                    "SELECT hash FROM needs JOIN packs ON hash = library"
                                    " WHERE pack = $1 ORDER BY number",
                                    hash)));
    json_object_set(
        pack, "dependants",
        summaries(request, SQL_ROWS(database,
                                    "SELECT hash FROM needs JOIN packs ON hash = pack"
                                    " WHERE library = $1 ORDER BY number DESC LIMIT $2",
                                    hash, sql_number(database, MOST_DEPENDANTS_SHOWN))));
    json_object_set(pack, "assets",
                    SQL_ROWS(database,
                             "SELECT hash, size AS bytes FROM assets WHERE pack = $1 ORDER BY hash",
                             hash));
    json_object_set(pack, "devices",
                    SQL_ROWS(database,
                             "SELECT name, ok AS \"ok?\", actor, at, run AS \"run{}\" FROM devices"
                             " WHERE pack = $1 ORDER BY name",
                             hash));
    json_object_set(pack, "missingDevices", pack_missing_devices(request, hash));
    json_t *job = SQL_ROW(database,
                          "SELECT state, tries, worker, problem FROM jobs WHERE subject = $1"
                          " ORDER BY number DESC LIMIT 1",
                          hash);
    json_object_set(pack, "job", job ? job : json_null());
    json_object_set(request->result, "pack", pack);
}

static void list_packs(Request *request) {
    json_t *rows = SQL_ROWS(request->database,
                            "SELECT hash FROM states WHERE number < $1 AND $2 IN ('', status)"
                            " ORDER BY number DESC LIMIT $3",
                            page_before(request), member_or_empty(request->args, "status"),
                            page_limit(request));
    page_give(request, "packs", summaries(request, rows), "number");
}

static void show_pack(Request *request) {
    if (pack_asked(request)) {
        pack_give(request, member_text(request->args, "hash"));
    }
}

static void give_private(Request *request, const char *column) {
    Clerk *clerk = request->clerk;
    const json_t *pack = pack_asked(request);
    Digest hash;
    KilnBytes bytes;
    KilnError error;
    if (!kiln_digest_parse(member_or_empty(pack, column), &hash)) {
        refuse(clerk, HTTP_NOT_FOUND, "no-file", "The pack's `status` and `job` say how it stands.",
               "the gate has made no %s of this pack", column);
    } else if (blobs_get(clerk->blobs, blobs_private_path(&hash).text, &clerk->arena, &bytes,
                         &error)) {
        request->reply.body = g_bytes_new(bytes.data, bytes.size);
        request->reply.cache_control = "private, no-cache";
        request->reply.tag = hash;
    } else {
        refuse_storage(clerk, &error);
    }
}

static void give_report(Request *request) {
    give_private(request, "report");
}

static void give_sheet(Request *request) {
    give_private(request, "sheet");
    request->reply.policy = SHEET_POLICY;
}

static void give_picture(Request *request) {
    give_private(request, "picture");
}

// What a refused pack says that it holds is no item's history.
static void list_items(Request *request) {
    page_give(request, "items",
              SQL_ROWS(request->database,
                       "SELECT id, min(kind) AS kind, max(rev) AS rev, count(*) AS packs FROM items"
                       " JOIN packs ON hash = pack WHERE id > $1 AND verdict = 'gated'"
                       " GROUP BY id ORDER BY id LIMIT $2",
                       member_or_empty(request->args, "after"), page_limit(request)),
              "id");
}

static void show_item(Request *request) {
    const char *id = member_text(request->args, "id");
    json_t *rows = SQL_ROWS(request->database,
                            "SELECT hash, number, rev, name, status, uploader, uploaded FROM items"
                            " JOIN states ON hash = pack WHERE id = $1 AND number < $2"
                            " ORDER BY number DESC LIMIT $3",
                            id, page_before(request), page_limit(request));
    if (json_array_size(rows) == 0 && !json_object_get(request->args, "after")) {
        refuse(request->clerk, HTTP_NOT_FOUND, "no-item", "`kiln items` lists them.",
               "no pack holds \"%s\"", id);
        return;
    }
    page_give(request, "revisions", rows, "number");
}

static const char *const statuses[] = {"draft",    "refused", "failed",  "gated",  "rejected",
                                       "approved", "live",    "retired", "pulled", NULL};

static const Field list_fields[] = {
    {"status", FIELD_CHOICE, "Only those that have this.", .choices = statuses}, FIELDS_PAGE, {0}};
static const Field pack_fields[] = {FIELD_PACK, {0}};
static const Field page_fields[] = {FIELDS_PAGE, {0}};
static const Field item_fields[] = {
    {"id", FIELD_TEXT, "A document's id.", true, 1, 96}, FIELDS_PAGE, {0}};

const Route pack_routes[] = {
    {"GET", "/api/packs", ACCESS_AGENT, "List packs, newest first.",
     "`packs`, each with `hash`, `status`, `items` and `releases`; and `next`.", list_fields,
     list_packs},
    {"GET", "/api/packs/{hash}", ACCESS_AGENT, "Describe a pack.",
     "`pack`, as in a list, and with `libraries`, `dependants`, `assets`, `devices`, "
     "`missingDevices` and `job`.",
     pack_fields, show_pack},
    {"GET", "/api/packs/{hash}/report", ACCESS_AGENT, "Fetch the worker's gate report.",
     "The report.", pack_fields, give_report, "application/json"},
    {"GET", "/api/packs/{hash}/sheet", ACCESS_AGENT, "Fetch the check sheet.", "The page.",
     pack_fields, give_sheet, "text/html; charset=utf-8"},
    {"GET", "/api/packs/{hash}/picture", ACCESS_AGENT,
     "Fetch a still of a pack that can be played.", "The picture.", pack_fields, give_picture,
     "image/png"},
    {"GET", "/api/items", ACCESS_AGENT, "List the items that have passed the gate, by id.",
     "`items`, each with `id`, `kind`, its highest `rev` and a count of `packs`; and `next`.",
     page_fields, list_items},
    {"GET", "/api/items/{id}", ACCESS_AGENT, "List an item's revisions, newest first.",
     "`revisions`, each with `rev` and its pack's `hash` and `status`; and `next`.", item_fields,
     show_item},
    {0},
};
