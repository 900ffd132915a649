#include "registry/clerk.h"

#include "base/text.h"

#include <glib.h>
#include <stdlib.h>

bool clerk_open(Clerk *clerk, const Site *site, bool create) {
    KilnError error;
    *clerk = (Clerk){site,
                     database_open(site->database, create),
                     blobs_open(site->blobs, &error),
                     tool_arena(),
                     json_array(),
                     "registry"};
    return (clerk->blobs && kiln_trust_start(&error) == KILN_OK) || refuse_storage(clerk, &error);
}

void clerk_close(Clerk *clerk) {
    database_close(clerk->database);
    blobs_close(clerk->blobs);
    json_decref(clerk->kept);
    kiln_arena_release(&clerk->arena);
}

void clerk_rest(Clerk *clerk) {
    database_rest(clerk->database);
    json_array_clear(clerk->kept);
    kiln_arena_release(&clerk->arena);
    clerk->actor = "registry";
    clerk->refusal = (Refusal){0};
}

json_t *clerk_keep(Clerk *clerk, json_t *value) {
    json_array_append_new(clerk->kept, value);
    return value;
}

bool refuse(Clerk *clerk, unsigned status, const char *code, const char *hint, const char *format,
            ...) {
    if (clerk->refusal.status == 0) {
        va_list arguments;
        va_start(arguments, format);
        clerk->refusal =
            (Refusal){status, code, kiln_arena_vprint(&clerk->arena, format, arguments), hint};
        va_end(arguments);
    }
    return false;
}

bool refuse_storage(Clerk *clerk, const KilnError *error) {
    return refuse(clerk, HTTP_UNAVAILABLE, "storage-failed",
                  "Check the registry's bucket or folder, and try again.", "%s", error->message);
}

const Refusal *clerk_trouble(Clerk *clerk) {
    const char *failure = database_failure(clerk->database);
    if (failure) {
        clerk->refusal = (Refusal){HTTP_UNAVAILABLE, "database-failed", failure,
                                   "Check the registry's database, and try again."};
    }
    return clerk->refusal.status ? &clerk->refusal : NULL;
}

bool clerk_commit(Clerk *clerk) {
    return !clerk_trouble(clerk) && database_commit(clerk->database);
}

bool clerk_answer(Clerk *clerk, Call *call) {
    const Refusal *trouble = clerk_trouble(clerk);
    return !trouble ||
           call_fail(call, trouble->code, kiln_arena_print(call->arena, "%s", trouble->hint), "%s",
                     trouble->message);
}

const char *clerk_now(Clerk *clerk) {
    return sql_number(clerk->database, database_now(clerk->database));
}

const char *clerk_json(Clerk *clerk, const json_t *value) {
    char *text = json_dumps(value, JSON_COMPACT | JSON_REAL_PRECISION(15));
    if (!text) {
        exit_out_of_memory();
    }
    const char *kept = kiln_arena_copy(&clerk->arena, text, strlen(text));
    free(text);
    return kept;
}

const char *clerk_base64(Clerk *clerk, KilnBytes bytes) {
    char *text = g_base64_encode(bytes.data, bytes.size);
    const char *kept = kiln_arena_copy(&clerk->arena, text, strlen(text));
    g_free(text);
    return kept;
}

KilnBytes clerk_bytes(Clerk *clerk, const char *base64) {
    gsize size = 0;
    guchar *data = g_base64_decode(base64, &size);
    KilnBytes bytes = {kiln_arena_copy(&clerk->arena, data, size), size};
    g_free(data);
    return bytes;
}

const char *setting_read(Clerk *clerk, const char *name) {
    return member_or_empty(
        SQL_ROW(clerk->database, "SELECT value FROM settings WHERE name = $1", name), "value");
}

void setting_write(Clerk *clerk, const char *name, const char *value) {
    SQL_RUN(clerk->database,
            "INSERT INTO settings VALUES ($1, $2) ON CONFLICT (name) DO UPDATE SET value = $2",
            name, value);
}

void audit(Clerk *clerk, const char *action, const char *subject, json_t *detail) {
    SQL_RUN(clerk->database,
            "INSERT INTO audit VALUES"
            " ((SELECT coalesce(max(number), 0) + 1 FROM audit), $1, $2, $3, $4, $5)",
            clerk_now(clerk), clerk->actor, action, subject,
            clerk_json(clerk, clerk_keep(clerk, detail ? detail : json_object())));
}
