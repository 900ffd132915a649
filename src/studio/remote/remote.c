#include "studio/remote/remote.h"

#include "author/disk.h"
#include "base/text.h"
#include "studio/delivery/commands.h"
#include "studio/output.h"
#include "studio/remote/files.h"
#include "studio/remote/protocol.h"

#include <glib.h>
#include <stdlib.h>

enum { SESSIONS_FORMAT = 1, TRIES = 4, MICROSECONDS_BETWEEN_TRIES = 250000 };

static json_t *keep(Remote *remote, json_t *value) {
    json_array_append_new(remote->kept, value);
    return value;
}

// Sessions.

static const char *sessions_file(const Remote *remote) {
    return kiln_arena_print(remote->call->arena, "%s/kiln/sessions.json", g_get_user_config_dir());
}

// By address, so that a session goes only to the registry that gave it. Losing them only means
// signing in again.
static json_t *read_sessions(Remote *remote) {
    KilnBytes bytes = {0};
    file_read_whole(sessions_file(remote), remote->call->arena, &bytes, NULL);
    json_t *saved = bytes.data ? keep(remote, json_loads((const char *)bytes.data, 0, NULL)) : NULL;
    json_t *registries = json_object_get(saved, "registries");
    return json_is_object(registries) ? registries : keep(remote, json_object());
}

bool remote_remember(Remote *remote, const char *csrf) {
    json_t *registries = read_sessions(remote);
    const char *cookie = remote->last.cookie;
    if (csrf && cookie) {
        json_object_set_new(
            registries, remote->url,
            json_pack("{ss% ss}", "cookie", cookie, strcspn(cookie, ";"), "csrf", csrf));
    } else {
        json_object_del(registries, remote->url);
    }
    char *text = json_dumps(
        keep(remote, json_pack("{si sO}", "sessions", SESSIONS_FORMAT, "registries", registries)),
        JSON_INDENT(2));
    if (!text) {
        exit_out_of_memory();
    }
    KilnError error;
    bool written =
        file_write_durably(sessions_file(remote), bytes_of_text(text), FOR_OWNER, &error);
    free(text);
    return written || call_fail(remote->call, "unwritable", "Check XDG_CONFIG_HOME and HOME.", "%s",
                                error.message);
}

static bool fits_a_header(const char *text) {
    return text && g_str_is_ascii(text) && kiln_text_length(text) > 0;
}

// An agent that works through `kiln serve` or `kiln mcp` never acts as the person who started it.
static bool find_credentials(Remote *remote) {
    KilnArena *arena = remote->call->arena;
    const char *variable = getenv("KILN_TOKEN");
    char *token = g_strstrip((char *)kiln_arena_print(arena, " %s", variable ? variable : ""));
    if (*token) {
        remote->credentials[0] = kiln_arena_print(arena, "Authorization: Bearer %s", token);
        return fits_a_header(token) || call_fail(remote->call, "usage", "Copy the token again.",
                                                 "KILN_TOKEN holds characters that no token has");
    }
    const json_t *session =
        disk_root() ? NULL : json_object_get(read_sessions(remote), remote->url);
    const char *cookie = member_text(session, "cookie");
    const char *csrf = member_text(session, "csrf");
    if (fits_a_header(cookie) && fits_a_header(csrf)) {
        remote->credentials[0] = kiln_arena_print(arena, "Cookie: %s", cookie);
        remote->credentials[1] = kiln_arena_print(arena, CSRF_HEADER ": %s", csrf);
    }
    return true;
}

const char *remote_url(Call *call) {
    const char *given =
        call_given(call, "registry") ? call_text(call, "registry") : getenv("KILN_REGISTRY");
    const char *url = http_base(call->arena, given && *given ? given : "http://" USUAL_LISTEN);
    if (!url) {
        call_fail(call, "usage", "Give one such as https://registry.example.com, with no password.",
                  "the registry's address is not an http or https one");
    }
    return url;
}

bool remote_open(Remote *remote, Call *call) {
    *remote = (Remote){call, remote_url(call), http_open(), .kept = json_array()};
    return remote->url && find_credentials(remote);
}

void remote_close(Remote *remote) {
    curl_easy_cleanup(remote->easy);
    json_decref(remote->kept);
}

// Requests.

const char *remote_path(const Remote *remote, const char *form, ...) {
    va_list words;
    va_start(words, form);
    GString *path = g_string_new("");
    for (const char *place; (place = strstr(form, "%s")); form = place + strlen("%s")) {
        g_string_append_len(path, form, place - form);
        g_string_append_uri_escaped(path, va_arg(words, const char *), NULL, FALSE);
    }
    va_end(words);
    const char *kept = kiln_arena_print(remote->call->arena, "%s%s", path->str, form);
    g_string_free(path, TRUE);
    return kept;
}

static bool report_refusal(Remote *remote) {
    Call *call = remote->call;
    const HttpReply *reply = &remote->last;
    if (reply->problem) {
        return call_fail(call, "unreachable",
                         "Start `kiln registry`, or name another with --registry or KILN_REGISTRY.",
                         "%s did not answer: %s", remote->url, reply->problem);
    }
    remote->refusal = keep(remote, json_loads((const char *)reply->body.data, 0, NULL));
    const json_t *error = json_object_get(remote->refusal, "error");
    if (!member_text(error, "code") || !member_text(error, "message")) {
        return call_fail(call, "not-a-registry", "Check the address, and any proxy before it.",
                         "%s answered %ld, and not as a registry does", remote->url, reply->status);
    }
    if (remote->expected && member_is(error, "code", remote->expected)) {
        return false;
    }
    call->failed |= reply->status >= HTTP_SERVER_ERRORS || reply->status == HTTP_UNAUTHORIZED;
    return diagnostics_add(call->diagnostics,
                           (Diagnostic){.code = member_copy(call->arena, error, "code"),
                                        .message = member_copy(call->arena, error, "message"),
                                        .hint = member_copy(call->arena, error, "hint")});
}

// With no answer to a POST, nobody knows whether it was done, so only the others are sent again.
static bool exchange(Remote *remote, const char *method, const char *path, const char *type,
                     KilnBytes body) {
    KilnArena *arena = remote->call->arena;
    const char *headers[] = {kiln_arena_print(arena, "Content-Type: %s", type),
                             remote->credentials[0], remote->credentials[1], NULL};
    HttpRequest request = {method, kiln_arena_print(arena, "%s%s", remote->url, path), headers,
                           body};
    remote->refusal = NULL;
    for (int tries = 1;; tries++) {
        remote->last = http_send(remote->easy, &request, arena);
        bool passing = remote->last.problem || remote->last.status >= HTTP_SERVER_ERRORS;
        if (!passing || strcmp(method, "POST") == 0 || tries == TRIES) {
            return remote->last.status == HTTP_OK || report_refusal(remote);
        }
        g_usleep((gulong)tries * MICROSECONDS_BETWEEN_TRIES);
    }
}

static json_t *read_answer(Remote *remote) {
    json_t *answer = keep(remote, json_loads((const char *)remote->last.body.data, 0, NULL));
    return json_is_object(answer) || report_refusal(remote) ? answer : NULL;
}

json_t *remote_get(Remote *remote, const char *path) {
    return exchange(remote, "GET", path, "", (KilnBytes){0}) ? read_answer(remote) : NULL;
}

json_t *remote_send(Remote *remote, const char *method, const char *path, json_t *body) {
    char *text = json_dumps(keep(remote, body), JSON_COMPACT | JSON_REAL_PRECISION(15));
    if (!text) {
        call_fail(remote->call, "usage", "Check the terminal's encoding.",
                  "an argument is not UTF-8");
        return NULL;
    }
    bool sent = exchange(remote, method, path, "application/json", bytes_of_text(text));
    free(text);
    return sent ? read_answer(remote) : NULL;
}

bool remote_upload(Remote *remote, const char *path, KilnBytes bytes) {
    return exchange(remote, "PUT", path, "application/octet-stream", bytes);
}

bool remote_download(Remote *remote, const char *path, const char *file) {
    bool written = exchange(remote, "GET", path, "", (KilnBytes){0}) &&
                   output_write(remote->call, file, remote->last.body);
    if (written) {
        output_list(remote->call, file);
    }
    return written;
}
