// Taking packs in. A server never reads what is in one: a worker does, in a process of its own.
#include "document/pack.h"
#include "registry/api/packs.h"
#include "registry/jobs/queue.h"
#include "trust/list.h"

static Path path_of(Shelf shelf, const char *hash) {
    Digest digest;
    kiln_digest_parse(hash, &digest);
    return kiln_path_of(shelf, &digest);
}

static void store_file(Request *request, Shelf shelf) {
    Clerk *clerk = request->clerk;
    KilnBytes bytes = request->inquiry->body;
    const char *hash = member_text(request->args, "hash");
    Path path = path_of(shelf, hash);
    KilnError error;
    if (bytes.size == 0 || strcmp(kiln_digest_of(bytes).hex, hash) != 0) {
        refuse(clerk, HTTP_BAD_REQUEST, "wrong-hash", "Send the whole file, under its own SHA-256.",
               "the %zu bytes that came do not have that hash", bytes.size);
    } else if (shelf == SHELF_PACK && !kiln_looks_like_pack(bytes)) {
        refuse(clerk, HTTP_BAD_REQUEST, "not-a-pack", "`kiln pack` makes one from documents.",
               "the file is not a pack");
    } else if (!blobs_put(clerk->blobs, path.text, bytes, &error)) {
        refuse_storage(clerk, &error);
    } else {
        database_begin(request->database);
        SQL_RUN(request->database,
                "INSERT INTO files (path, size) VALUES ($1, $2) ON CONFLICT DO NOTHING", path.text,
                sql_number(request->database, (int64_t)bytes.size));
    }
}

static void store_pack(Request *request) {
    store_file(request, SHELF_PACK);
}

static void store_asset(Request *request) {
    store_file(request, SHELF_ASSET);
}

// Zero, with the hash added to `missing`, if it has not been sent.
static int64_t size_of(Request *request, Shelf shelf, const char *hash, json_t *missing) {
    const json_t *file = SQL_ROW(request->database, "SELECT size FROM files WHERE path = $1",
                                 path_of(shelf, hash).text);
    if (!file) {
        json_array_append_new(missing, json_string(hash));
    }
    return member_number(file, "size");
}

static void claim_libraries(Request *request, const char *hash) {
    size_t index;
    const json_t *value;
    json_array_foreach(json_object_get(request->args, "libraries"), index, value) {
        const char *library = json_string_value(value);
        const json_t *row = SQL_ROW(request->database,
                                    "SELECT verdict, status FROM states WHERE hash = $1", library);
        if (!member_is(row, "verdict", "gated") || member_is(row, "status", "pulled")) {
            refuse(request->clerk, HTTP_CONFLICT, "library-not-ready",
                   "A library must pass the gate before what uses it, and must not be pulled.",
                   "the library %s is %s", library, row ? member_text(row, "status") : "unknown");
            return;
        }
        SQL_RUN(request->database, "INSERT INTO needs VALUES ($1, $2) ON CONFLICT DO NOTHING", hash,
                library);
    }
}

static void claim_assets(Request *request, const char *hash, json_t *missing) {
    Database *database = request->database;
    size_t index;
    const json_t *value;
    json_array_foreach(json_object_get(request->args, "assets"), index, value) {
        const char *asset = json_string_value(value);
        SQL_RUN(database, "INSERT INTO assets VALUES ($1, $2, $3) ON CONFLICT DO NOTHING", hash,
                asset, sql_number(database, size_of(request, SHELF_ASSET, asset, missing)));
    }
    const json_t *total =
        SQL_ROW(database,
                "SELECT size + coalesce((SELECT sum(size) FROM assets WHERE pack = $1), 0) AS bytes"
                " FROM packs WHERE hash = $1",
                hash);
    if (member_number(total, "bytes") > KILN_MAX_PACK_BYTES) {
        refuse(request->clerk, HTTP_TOO_LARGE, "too-large", "Split it into several packs.",
               "a pack and its assets may have %d bytes", KILN_MAX_PACK_BYTES);
    }
}

static void make_draft(Request *request, const char *hash) {
    Clerk *clerk = request->clerk;
    Database *database = request->database;
    json_t *missing = clerk_keep(clerk, json_array());
    SQL_RUN(database,
            "INSERT INTO packs (hash, number, size, uploader, uploaded)"
            " VALUES ($1, (SELECT coalesce(max(number), 0) + 1 FROM packs), $2, $3, $4)"
            " ON CONFLICT (hash) DO UPDATE SET verdict = 'draft'",
            hash, sql_number(database, size_of(request, SHELF_PACK, hash, missing)), clerk->actor,
            clerk_now(clerk));
    SQL_RUN(database, "DELETE FROM needs WHERE pack = $1", hash);
    SQL_RUN(database, "DELETE FROM assets WHERE pack = $1", hash);
    claim_libraries(request, hash);
    claim_assets(request, hash, missing);
    if (json_array_size(missing) > 0) {
        json_object_set(request->result, "missing", missing);
        refuse(clerk, HTTP_CONFLICT, "missing-files", "Send each of `missing`, and ask again.",
               "%zu of the pack's files have not been sent", json_array_size(missing));
    }
    queue_add(clerk, JOB_GATE, hash);
    audit(clerk, "upload", hash, NULL);
}

// What was refused may be tried again, as it may only have lacked a file. But once a person has
// approved a pack, its passing would put it back on the live list, so only a person may ask.
static void submit(Request *request) {
    const char *hash = member_text(request->args, "hash");
    const json_t *pack = SQL_ROW(request->database, "SELECT * FROM packs WHERE hash = $1", hash);
    bool fell = member_is(pack, "verdict", "refused") || member_is(pack, "verdict", "failed");
    if (fell && request->role != ROLE_PERSON && member_number(pack, "reviewed")) {
        refuse(request->clerk, HTTP_FORBIDDEN, "needs-person", "Ask a person to publish it again.",
               "a person reviewed this pack, and the gate has refused it since");
    } else if (!pack || fell) {
        make_draft(request, hash);
    }
    if (!clerk_trouble(request->clerk)) {
        pack_give(request, hash);
    }
}

static const Field file_fields[] = {{"hash", FIELD_HASH, "The file's SHA-256."}, {0}};

static const Field submit_fields[] = {
    FIELD_PACK,
    {"libraries", FIELD_HASH, "Every pack that it needs, directly or not.",
     .list = LIST_MOST_LIBRARIES},
    {"assets", FIELD_HASH, "Its own assets.", .list = LIST_MOST_ASSETS},
    {0},
};

const Route upload_routes[] = {
    {"PUT", "/api/files/packs/{hash}", ACCESS_AGENT, "Send a pack's bytes.", "Nothing.",
     file_fields, store_pack, .most_bytes = KILN_MAX_PACK_BYTES, .raw = true, .slow = true},
    {"PUT", "/api/files/assets/{hash}", ACCESS_AGENT, "Send an asset's bytes.", "Nothing.",
     file_fields, store_asset, .most_bytes = KILN_MAX_PACK_BYTES, .raw = true, .slow = true},
    {"POST", "/api/packs", ACCESS_AGENT, "Queue a pack for the gate. Asking again does no harm.",
     "`pack`. A refusal for want of files lists their hashes as `missing`.", submit_fields, submit,
     .most_bytes = LARGE_BODY_BYTES},
    {0},
};
