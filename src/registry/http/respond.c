#include "registry/http/respond.h"

#include "base/text.h"

#include <stdio.h>

typedef struct Stretch {
    size_t start, size;
} Stretch;

const char *request_header(struct MHD_Connection *connection, const char *name) {
    return MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name);
}

// Moves past them. False if there are none.
static bool read_digits(const char **text, guint64 *number) {
    char *end = NULL;
    bool found = g_ascii_isdigit(**text);
    if (found) {
        *number = g_ascii_strtoull(*text, &end, 10);
        *text = end;
    }
    return found;
}

// A server may send the whole file for any range, and does for several or for one it cannot read.
static unsigned choose_stretch(const char *range, size_t size, Stretch *stretch) {
    const char *text = kiln_text_after(range, "bytes=");
    guint64 first = 0;
    guint64 last = G_MAXUINT64;
    bool has_first = text && read_digits(&text, &first);
    if (!text || *text++ != '-') {
        return HTTP_OK;
    }
    bool has_last = read_digits(&text, &last);
    if (*text || (!has_first && !has_last) || (has_first && last < first)) {
        return HTTP_OK;
    }
    if (!has_first) {
        first = size - MIN(last, size);
        last = G_MAXUINT64;
    }
    *stretch = first < size ? (Stretch){first, MIN(last, size - 1) - first + 1} : (Stretch){0};
    return first < size ? HTTP_PARTIAL : HTTP_BAD_RANGE;
}

static unsigned choose_status(struct MHD_Connection *connection, const char *tag, size_t size,
                              Stretch *stretch) {
    const char *known = request_header(connection, MHD_HTTP_HEADER_IF_NONE_MATCH);
    if (known && (strstr(known, tag) || strcmp(known, "*") == 0)) {
        return HTTP_NOT_MODIFIED;
    }
    const char *range = request_header(connection, MHD_HTTP_HEADER_RANGE);
    const char *condition = range ? request_header(connection, MHD_HTTP_HEADER_IF_RANGE) : NULL;
    return range && (!condition || strcmp(condition, tag) == 0)
               ? choose_stretch(range, size, stretch)
               : HTTP_OK;
}

static void add_header(struct MHD_Response *response, const char *name, const char *value) {
    if (value) {
        MHD_add_response_header(response, name, value);
    }
}

static void add_range(struct MHD_Response *response, unsigned status, Stretch stretch,
                      size_t size) {
    char range[80];
    if (status == HTTP_PARTIAL) {
        snprintf(range, sizeof range, "bytes %zu-%zu/%zu", stretch.start,
                 stretch.start + stretch.size - 1, size);
    } else {
        snprintf(range, sizeof range, "bytes */%zu", size);
    }
    add_header(response, MHD_HTTP_HEADER_CONTENT_RANGE, range);
}

static void release_body(void *body) {
    g_bytes_unref(body);
}

unsigned respond(struct MHD_Connection *connection, const Reply *reply, const char *allow) {
    gsize size = 0;
    const char *data = g_bytes_get_data(reply->body, &size);
    Stretch stretch = {0, size};
    char tag[sizeof(Digest) + sizeof "\"\""] = "";
    unsigned status = reply->status;
    if (*reply->tag.hex) {
        g_stpcpy(g_stpcpy(g_stpcpy(tag, "\""), reply->tag.hex), "\"");
        status = choose_status(connection, tag, size, &stretch);
    }

    // The library sends no body with 304, but still gives the length that 200 would have had.
    struct MHD_Response *response = MHD_create_response_from_buffer_with_free_callback_cls(
        stretch.size, (void *)(data + stretch.start), release_body, reply->body);
    if (!response) {
        return 0;
    }
    g_bytes_ref(reply->body);
    bool cached = reply->cache_control && status != HTTP_BAD_RANGE;
    add_header(response, MHD_HTTP_HEADER_CONTENT_TYPE, reply->type);
    add_header(response, MHD_HTTP_HEADER_CACHE_CONTROL, cached ? reply->cache_control : "no-store");
    add_header(response, "X-Content-Type-Options", "nosniff");
    add_header(response, "Content-Security-Policy", reply->policy);
    add_header(response, MHD_HTTP_HEADER_SET_COOKIE, reply->cookie);
    add_header(response, MHD_HTTP_HEADER_ACCESS_CONTROL_ALLOW_ORIGIN, reply->shared ? "*" : NULL);
    add_header(response, MHD_HTTP_HEADER_ALLOW, allow);
    add_header(response, MHD_HTTP_HEADER_WWW_AUTHENTICATE,
               status == HTTP_UNAUTHORIZED ? "Bearer" : NULL);
    if (*tag) {
        add_header(response, MHD_HTTP_HEADER_ETAG, tag);
        add_header(response, MHD_HTTP_HEADER_ACCEPT_RANGES, "bytes");
    }
    if (status == HTTP_PARTIAL || status == HTTP_BAD_RANGE) {
        add_range(response, status, stretch, size);
    }
    bool queued = MHD_queue_response(connection, status, response) == MHD_YES;
    MHD_destroy_response(response);
    return queued ? status : 0;
}
