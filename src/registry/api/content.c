// What players fetch, when it is not in memory already, and what they send back.
#include "registry/api/front.h"
#include "registry/api/packs.h"
#include "registry/log.h"
#include "trust/mishap.h"

#define BYTES "application/octet-stream"

static void refuse_missing(Request *request, const char *path) {
    refuse(request->clerk, HTTP_NOT_FOUND, "no-file", "Only what a channel has listed is served.",
           "there is no file %s", path);
}

static void give_signed(Request *request, const char *path) {
    front_refresh(request->front, request->clerk);
    if (!front_find(request->front, kiln_arena_print(&request->clerk->arena, "/%s", path),
                    &request->reply)) {
        refuse_missing(request, path);
    }
}

static void give_root(Request *request) {
    give_signed(request, PATH_ROOT);
}

static void give_list(Request *request) {
    give_signed(request, kiln_path_of_list(member_text(request->args, "channel")).text);
}

static Path path_asked(const Request *request, Shelf shelf) {
    Digest hash;
    kiln_digest_parse(member_text(request->args, "hash"), &hash);
    return kiln_path_of(shelf, &hash);
}

static void give_kills(Request *request) {
    Path path = path_asked(request, SHELF_KILLS);
    const char *file =
        member_text(SQL_ROW(request->database, "SELECT file FROM kill_lists WHERE hash = $1",
                            member_text(request->args, "hash")),
                    "file");
    if (file) {
        request->reply = front_add(request->front, path.text, clerk_bytes(request->clerk, file));
    } else {
        refuse_missing(request, path.text);
    }
}

static void give_file(Request *request, Shelf shelf) {
    Clerk *clerk = request->clerk;
    Path path = path_asked(request, shelf);
    KilnBytes bytes;
    KilnError error;
    if (!SQL_ROW(request->database, "SELECT size FROM files WHERE path = $1 AND public = 1",
                 path.text)) {
        refuse_missing(request, path.text);
    } else if (blobs_get(clerk->blobs, path.text, &clerk->arena, &bytes, &error)) {
        request->reply = front_add(request->front, path.text, bytes);
    } else if (error.status == KILN_NOT_FOUND || error.status == KILN_CORRUPT) {
        // A client that is told that the server has failed gives up on the rest of its update too.
        log_event(LOG_ERROR, "file-lost",
                  json_pack("{so}", "message", json_text(&clerk->arena, error.message)));
        refuse(clerk, HTTP_NOT_FOUND, "file-lost", "Its operator can put it back from a backup.",
               "the registry has lost %s", path.text);
    } else {
        refuse_storage(clerk, &error);
    }
}

static void give_pack(Request *request) {
    give_file(request, SHELF_PACK);
}

static void give_envelope(Request *request) {
    give_file(request, SHELF_ENVELOPE);
}

static void give_asset(Request *request) {
    give_file(request, SHELF_ASSET);
}

// Anyone can send these, so a pack that the channel has never listed counts as none, and the table
// cannot be made to grow without end.
static void count_failures(Request *request) {
    Database *database = request->database;
    const char *channel = member_text(request->args, "channel");
    const char *day = sql_number(database, database_now(database) / SECONDS_IN_A_DAY);
    size_t index;
    const json_t *failure;
    json_array_foreach(json_object_get(request->args, "failures"), index, failure) {
        SQL_RUN(database,
                "INSERT INTO failures VALUES ($1, $2, $3,"
                " coalesce((SELECT pack FROM listed WHERE channel = $2 AND pack = $4), ''), $5, 1)"
                " ON CONFLICT (day, channel, platform, pack, reason)"
                " DO UPDATE SET count = failures.count + 1",
                day, channel, member_text(request->args, "platform"),
                member_or_empty(failure, "pack"), member_text(failure, "reason"));
    }
    request->reply.shared = true;
}

static const Field file_fields[] = {{"hash", FIELD_HASH, "The file's SHA-256."}, {0}};
static const Field list_fields[] = {FIELD_CHANNEL, {0}};

static const char *const mishap_names[MISHAP_COUNT + 1] = MISHAP_NAMES;

static const Field failure_fields[] = {
    {"reason", FIELD_CHOICE, "What went wrong.", true, .choices = mishap_names},
    {"pack", FIELD_TEXT, "The pack's hash, or nothing.", .most = KILN_HASH_DIGITS},
    {0},
};

static const Field report_fields[] = {
    FIELD_CHANNEL,
    {"platform", FIELD_CHOICE, "The client's.", true, .choices = platform_names},
    {"failures", FIELD_OBJECT, "Each counts once.", true, .members = failure_fields,
     .list = MISHAPS_IN_A_REPORT},
    {0},
};

const Route content_routes[] = {
    {"GET", "/" PATH_ROOT, ACCESS_ANYONE, "Fetch the root document.", "The signed file.", NULL,
     give_root, BYTES},
    {"GET", "/lists/{channel}.sbl", ACCESS_ANYONE, "Fetch a content list.", "The signed file.",
     list_fields, give_list, BYTES},
    {"GET", "/k/{hash}", ACCESS_ANYONE, "Fetch a kill list.", "The signed file.", file_fields,
     give_kills, BYTES},
    {"GET", "/p/{hash}.sbp", ACCESS_ANYONE, "Fetch a pack.", "The file.", file_fields, give_pack,
     BYTES},
    {"GET", "/e/{hash}.sbe", ACCESS_ANYONE, "Fetch an envelope.", "The signed file.", file_fields,
     give_envelope, BYTES},
    {"GET", "/a/{hash}", ACCESS_ANYONE, "Fetch an asset.", "The file.", file_fields, give_asset,
     BYTES},
    {"POST", "/" PATH_FAILURES, ACCESS_ANYONE, "Count what went wrong on a client.", "Nothing.",
     report_fields, count_failures, .slow = true},
    {0},
};
