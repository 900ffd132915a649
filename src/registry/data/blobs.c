#include "registry/data/blobs.h"

#include "author/disk.h"
#include "studio/remote/files.h"
#include "studio/remote/http.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

enum { BUCKET_TRIES = 3, MICROSECONDS_BETWEEN_TRIES = 200000 };

struct Blobs {
    KilnArena arena;
    const char *address;
    CURL *easy; // NULL for a folder.
    const char *region, *access_key, *secret_key, *session_token;
};

Path blobs_private_path(const Digest *hash) {
    Path path;
    snprintf(path.text, sizeof path.text, "r/%s", hash->hex);
    return path;
}

static const char *variable(const char *name) {
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

Blobs *blobs_open(const char *address, KilnError *error) {
    KilnArena arena = tool_arena();
    Blobs *blobs = KILN_NEW(&arena, Blobs, 1);
    *blobs = (Blobs){arena};
    if (!strstr(address, "://")) {
        blobs->address = kiln_arena_print(&blobs->arena, "%s", address);
        return blobs;
    }
    blobs->address = http_base(&blobs->arena, address);
    blobs->region = variable("AWS_REGION") ? variable("AWS_REGION") : "us-east-1";
    blobs->access_key = variable("AWS_ACCESS_KEY_ID");
    blobs->secret_key = variable("AWS_SECRET_ACCESS_KEY");
    blobs->session_token = variable("AWS_SESSION_TOKEN");
    if (!blobs->address || !blobs->access_key || !blobs->secret_key) {
        kiln_fail(error, KILN_MISUSE, "%s",
                  blobs->address ? "a bucket needs AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY"
                                 : "a bucket is given by its http or https address, with no keys");
        blobs_close(blobs);
        return NULL;
    }
    blobs->easy = http_open();
    return blobs;
}

void blobs_close(Blobs *blobs) {
    if (blobs) {
        curl_easy_cleanup(blobs->easy);
        kiln_arena_release(&blobs->arena);
    }
}

static HttpReply ask_bucket(Blobs *blobs, const char *path, const KilnBytes *body,
                            KilnArena *arena) {
    Digest hash = kiln_digest_of(body ? *body : (KilnBytes){(const uint8_t *)""});
    const char *headers[5] = {kiln_arena_print(arena, "x-amz-content-sha256: %s", hash.hex)};
    size_t count = 1;
    if (body) {
        headers[count++] = "If-None-Match: *";
        headers[count++] = "Content-Type: application/octet-stream";
    }
    if (blobs->session_token) {
        headers[count++] =
            kiln_arena_print(arena, "x-amz-security-token: %s", blobs->session_token);
    }
    HttpRequest request = {body ? "PUT" : "GET",
                           kiln_arena_print(arena, "%s/%s", blobs->address, path),
                           headers,
                           body ? *body : (KilnBytes){0},
                           blobs->region,
                           blobs->access_key,
                           blobs->secret_key};

    // S3 asks for both of these to be tried again. A conflict is two writers of one new file.
    HttpReply reply = http_send(blobs->easy, &request, arena);
    for (int tries = 1; tries < BUCKET_TRIES &&
                        (reply.status >= HTTP_SERVER_ERRORS || reply.status == HTTP_CONFLICT);
         tries++) {
        g_usleep((gulong)tries * MICROSECONDS_BETWEEN_TRIES);
        reply = http_send(blobs->easy, &request, arena);
    }
    return reply;
}

static bool refuse_reply(const HttpReply *reply, const char *path, KilnError *error) {
    if (reply->problem) {
        kiln_fail(error, KILN_UNREACHABLE, "the bucket cannot be reached: %s", reply->problem);
    } else {
        kiln_fail(error, reply->status == HTTP_NOT_FOUND ? KILN_NOT_FOUND : KILN_UNREACHABLE,
                  "the bucket answered %ld for %s", reply->status, path);
    }
    return false;
}

bool blobs_put(Blobs *blobs, const char *path, KilnBytes bytes, KilnError *error) {
    KilnArena scratch = tool_arena();
    bool stored;
    if (blobs->easy) {
        HttpReply reply = ask_bucket(blobs, path, &bytes, &scratch);
        stored = reply.status == HTTP_OK || reply.status == HTTP_PRECONDITION_FAILED ||
                 refuse_reply(&reply, path, error);
    } else {
        const char *file = kiln_arena_print(&scratch, "%s/%s", blobs->address, path);
        stored = disk_exists(file) || file_write_durably(file, bytes, FOR_ANYONE, error);
    }
    kiln_arena_release(&scratch);
    return stored;
}

bool blobs_get(Blobs *blobs, const char *path, KilnArena *arena, KilnBytes *bytes,
               KilnError *error) {
    if (blobs->easy) {
        HttpReply reply = ask_bucket(blobs, path, NULL, arena);
        *bytes = reply.body;
        if (reply.status != HTTP_OK) {
            return refuse_reply(&reply, path, error);
        }
    } else {
        const char *file = kiln_arena_print(arena, "%s/%s", blobs->address, path);
        if (!disk_exists(file)) {
            kiln_fail(error, KILN_NOT_FOUND, "the stored file %s is missing", file);
            return false;
        }
        if (!file_read_whole(file, arena, bytes, error)) {
            return false;
        }
    }

    // Otherwise a CDN would keep the damage for a year.
    Digest hash = kiln_digest_of(*bytes);
    if (!strstr(path, hash.hex)) {
        kiln_fail(error, KILN_CORRUPT, "the stored file %s is damaged", path);
        return false;
    }
    return true;
}
