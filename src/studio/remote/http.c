#include "studio/remote/http.h"

#include "author/diagnostics.h"

#include <glib.h>
#include <string.h>

enum { CONNECT_SECONDS = 5, SILENT_SECONDS = 45, MOST_REPLY_BYTES = 64 * 1024 * 1024 };

CURL *http_open(void) {
    CURL *easy = curl_easy_init();
    if (!easy) {
        exit_out_of_memory();
    }
    return easy;
}

static size_t receive(char *data, size_t size, size_t count, void *context) {
    GByteArray *body = context;
    if (body->len + size * count > MOST_REPLY_BYTES) {
        return CURL_WRITEFUNC_ERROR;
    }
    g_byte_array_append(body, (const guint8 *)data, (guint)(size * count));
    return size * count;
}

static struct curl_slist *list_headers(const HttpRequest *request) {
    struct curl_slist *headers = NULL;
    for (const char *const *line = request->headers; line && *line; line++) {
        headers = curl_slist_append(headers, *line);
        if (!headers) {
            exit_out_of_memory();
        }
    }
    return headers;
}

static void prepare(CURL *easy, const HttpRequest *request, KilnArena *arena) {
    curl_easy_reset(easy);
    curl_easy_setopt(easy, CURLOPT_URL, request->url);
    curl_easy_setopt(easy, CURLOPT_PROTOCOLS_STR, "http,https");
    curl_easy_setopt(easy, CURLOPT_USERAGENT, "kiln/" KILN_VERSION);
    curl_easy_setopt(easy, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(easy, CURLOPT_CONNECTTIMEOUT, (long)CONNECT_SECONDS);
    curl_easy_setopt(easy, CURLOPT_LOW_SPEED_LIMIT, 1L);
    curl_easy_setopt(easy, CURLOPT_LOW_SPEED_TIME, (long)SILENT_SECONDS);
    if (strcmp(request->method, "GET") != 0) {
        curl_easy_setopt(easy, CURLOPT_POSTFIELDSIZE_LARGE, (curl_off_t)request->body.size);
        curl_easy_setopt(easy, CURLOPT_POSTFIELDS,
                         request->body.data ? (const char *)request->body.data : "");
        curl_easy_setopt(easy, CURLOPT_CUSTOMREQUEST, request->method);
    }
    if (request->region) {
        curl_easy_setopt(easy, CURLOPT_AWS_SIGV4,
                         kiln_arena_print(arena, "aws:amz:%s:s3", request->region));
        curl_easy_setopt(easy, CURLOPT_USERNAME, request->access_key);
        curl_easy_setopt(easy, CURLOPT_PASSWORD, request->secret_key);
    }
}

HttpReply http_send(CURL *easy, const HttpRequest *request, KilnArena *arena) {
    char problem[CURL_ERROR_SIZE] = "";
    struct curl_slist *headers = list_headers(request);
    GByteArray *body = g_byte_array_new();
    prepare(easy, request, arena);
    curl_easy_setopt(easy, CURLOPT_ERRORBUFFER, problem);
    curl_easy_setopt(easy, CURLOPT_HTTPHEADER, headers);
    curl_easy_setopt(easy, CURLOPT_WRITEFUNCTION, receive);
    curl_easy_setopt(easy, CURLOPT_WRITEDATA, body);
    CURLcode code = curl_easy_perform(easy);

    HttpReply reply = {.body = {kiln_arena_copy(arena, body->data, body->len), body->len}};
    struct curl_header *cookie;
    if (code != CURLE_OK) {
        reply.problem =
            kiln_arena_print(arena, "%s", *problem ? problem : curl_easy_strerror(code));
    } else {
        curl_easy_getinfo(easy, CURLINFO_RESPONSE_CODE, &reply.status);
        if (curl_easy_header(easy, "Set-Cookie", 0, CURLH_HEADER, -1, &cookie) == CURLHE_OK) {
            reply.cookie = kiln_arena_print(arena, "%s", cookie->value);
        }
    }
    curl_easy_reset(easy);
    curl_slist_free_all(headers);
    g_byte_array_unref(body);
    return reply;
}

const char *http_base(KilnArena *arena, const char *text) {
    GUri *uri = g_uri_parse(text, G_URI_FLAGS_ENCODED, NULL);
    bool valid =
        uri && g_uri_get_host(uri) && *g_uri_get_host(uri) && !g_uri_get_userinfo(uri) &&
        !g_uri_get_query(uri) && !g_uri_get_fragment(uri) &&
        g_strv_contains((const char *const[]){"http", "https", NULL}, g_uri_get_scheme(uri));
    if (uri) {
        g_uri_unref(uri);
    }
    size_t length = strlen(text);
    while (valid && text[length - 1] == '/') {
        length--;
    }
    return valid ? kiln_arena_copy(arena, text, length) : NULL;
}
