#include "registry/api/route.h"

#include "base/text.h"
#include "registry/lists/signing.h"

#include <stdlib.h>

enum { USUAL_PAGE = 50 };

const Route *const route_groups[] = {
    content_routes, login_routes,   upload_routes,  pack_routes,   review_routes,
    pull_routes,    channel_routes, release_routes, record_routes, token_routes,
    health_routes,  openapi_routes, page_routes,    NULL,
};

// Finding.

// A step of the pattern is plain text, or {NAME} and then any plain ending.
static bool match_step(const char *pattern, size_t pattern_length, const char *step, size_t length,
                       json_t *texts) {
    if (*pattern != '{') {
        return pattern_length == length && strncmp(pattern, step, length) == 0;
    }
    const char *ending = strchr(pattern, '}') + 1;
    size_t ending_length = pattern_length - (size_t)(ending - pattern);
    if (length <= ending_length ||
        strncmp(step + length - ending_length, ending, ending_length) != 0) {
        return false;
    }
    return json_object_setn_new(texts, pattern + 1, (size_t)(ending - pattern) - strlen("{}"),
                                json_stringn(step, length - ending_length)) == 0;
}

static bool match_path(const char *pattern, const char *path, json_t *texts) {
    while (*pattern == '/' && *path == '/') {
        size_t pattern_length = strcspn(++pattern, "/");
        size_t length = strcspn(++path, "/");
        if (!match_step(pattern, pattern_length, path, length, texts)) {
            return false;
        }
        pattern += pattern_length;
        path += length;
    }
    return !*pattern && !*path;
}

const Route *route_find(const char *method, const char *path, json_t *texts, const char **allowed) {
    *allowed = NULL;
    for (const Route *const *group = route_groups; *group; group++) {
        for (const Route *route = *group; route->method; route++) {
            json_object_clear(texts);
            if (match_path(route->path, path, texts)) {
                if (strcmp(route->method, method) == 0) {
                    return route;
                }
                *allowed = route->method;
            }
        }
    }
    return NULL;
}

size_t route_most_bytes(const Route *route) {
    if (strcmp(route->method, "GET") == 0) {
        return 0;
    }
    return route->most_bytes ? route->most_bytes : USUAL_BODY_BYTES;
}

// Replies.

static Reply reply_of_json(unsigned status, const json_t *value) {
    char *text = json_dumps(value, JSON_COMPACT | JSON_REAL_PRECISION(15));
    if (!text) {
        exit_out_of_memory();
    }
    return (Reply){status, "application/json",
                   g_bytes_new_with_free_func(text, strlen(text), free, text)};
}

Reply reply_of_refusal(const Refusal *refusal, json_t *extra) {
    KilnArena scratch = tool_arena();
    json_t *body = json_pack("{s{ss so ss}}", "error", "code", refusal->code, "message",
                             json_text(&scratch, refusal->message), "hint", refusal->hint);
    json_object_update_missing(body, extra);
    Reply reply = reply_of_json(refusal->status, body);
    json_decref(body);
    kiln_arena_release(&scratch);
    return reply;
}

void reply_release(Reply *reply) {
    g_bytes_unref(reply->body);
    g_free(reply->cookie);
    *reply = (Reply){0};
}

// Answering.

static bool may(Request *request) {
    const Route *route = request->inquiry->route;
    if (route->access == ACCESS_ANYONE) {
        return true;
    }
    if (!login_identify(request)) {
        return false;
    }
    bool is_live = member_is(request->inquiry->texts, "channel", CHANNEL_LIVE);
    bool needs_person =
        route->access == ACCESS_PERSON || (route->access == ACCESS_AGENT_NOT_LIVE && is_live);
    return !needs_person || request->role == ROLE_PERSON ||
           refuse(request->clerk, HTTP_FORBIDDEN, "needs-person",
                  "Ask a person to do it, in the dashboard or after `kiln login`.",
                  "an agent's token cannot do this%s", is_live ? " on the live channel" : "");
}

// Whoever is not signed in is not told what the registry is made of.
static Reply reply_of_trouble(Request *request, Refusal trouble) {
    reply_release(&request->reply);
    if (trouble.status < HTTP_SERVER_ERRORS) {
        return reply_of_refusal(&trouble, request->result);
    }
    if (request->role == ROLE_NOBODY) {
        trouble.message = "the registry cannot answer just now";
        trouble.hint = "Try again. Its log has the cause.";
    }
    return reply_of_refusal(&trouble, NULL);
}

Reply route_answer(Clerk *clerk, struct Front *front, const Inquiry *inquiry, bool whole) {
    const Route *route = inquiry->route;
    Request request = {clerk,
                       clerk->database,
                       front,
                       inquiry,
                       .args = clerk_keep(clerk, json_object()),
                       .result = clerk_keep(clerk, json_object()),
                       .reply = {HTTP_OK}};
    clerk->actor = "nobody";
    if (may(&request) && whole && fields_read(&request)) {
        if (strcmp(route->method, "GET") != 0 && !route->slow) {
            database_begin(clerk->database);
        }
        route->answer(&request);
        clerk_commit(clerk);
    }
    if (clerk_trouble(clerk)) {
        return reply_of_trouble(&request, clerk->refusal);
    }
    if (!whole) {
        return (Reply){0};
    }
    if (request.reply.body) {
        request.reply.type = route->type;
        return request.reply;
    }
    Reply reply = reply_of_json(request.reply.status, request.result);
    reply.cookie = request.reply.cookie;
    reply.shared = request.reply.shared;
    return reply;
}

// Pages.

static int64_t page_size(const Request *request) {
    int64_t limit = member_number(request->args, "limit");
    return limit ? limit : USUAL_PAGE;
}

const char *page_limit(Request *request) {
    return sql_number(request->database, page_size(request) + 1);
}

const char *page_before(Request *request) {
    const char *after = member_text(request->args, "after");
    gint64 number = G_MAXINT64;
    if (after && !g_ascii_string_to_signed(after, 10, 0, G_MAXINT64, &number, NULL)) {
        refuse(request->clerk, HTTP_BAD_REQUEST, "bad-field", "Give the `next` of the page before.",
               "\"%s\" is no place in this list", after);
    }
    return sql_number(request->database, number);
}

void page_give(Request *request, const char *key, json_t *rows, const char *cursor) {
    size_t size = (size_t)page_size(request);
    json_t *next = json_null();
    if (json_array_remove(rows, size) == 0) {
        json_t *last = json_object_get(json_array_get(rows, size - 1), cursor);
        next = json_is_string(last)
                   ? json_incref(last)
                   : json_string(sql_number(request->database, json_integer_value(last)));
    }
    json_object_set(request->result, key, rows);
    json_object_set_new(request->result, "next", next);
}
