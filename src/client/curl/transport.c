// The client's transport, over libcurl.
#include "kiln/ports.h"

#include <curl/curl.h>
#include <string.h>

enum {
    CONNECT_MILLISECONDS = 2500,
    SLOWEST_BYTES_A_SECOND = 1000,
    SLOWEST_FOR_SECONDS = 3,
    MOST_REDIRECTS = 3,
    HTTP_OK = 200,
    HTTP_PARTIAL = 206,
    HTTP_REDIRECTS = 300,
    HTTP_NOT_MODIFIED = 304,
    HTTP_FORBIDDEN = 403, // What a bucket that cannot be listed says of a missing file.
    HTTP_NOT_FOUND = 404,
    HTTP_GONE = 410,
    HTTP_BAD_RANGE = 416,
};

typedef struct Http {
    KilnArena arena;
    const char *base;
    CURL *easy; // Kept, for the sake of its connections.
    char problem[CURL_ERROR_SIZE];
} Http;

typedef struct Download {
    CURL *easy;
    KilnSink sink;
    size_t from, received;
    bool refused;
} Download;

static long status_of(CURL *easy) {
    long status = 0;
    curl_easy_getinfo(easy, CURLINFO_RESPONSE_CODE, &status);
    return status;
}

static size_t receive(char *data, size_t size, size_t count, void *context) {
    Download *download = context;
    long status = status_of(download->easy);
    if (status != HTTP_OK && status != HTTP_PARTIAL) {
        return CURL_WRITEFUNC_ERROR;
    }
    KilnBytes part = {(const uint8_t *)data, size * count};
    size_t offset = (status == HTTP_PARTIAL ? download->from : 0) + download->received;
    download->received += part.size;
    download->refused = !download->sink.take(download->sink.context, offset, part);
    return download->refused ? CURL_WRITEFUNC_ERROR : part.size;
}

// Nothing in the body of a reply to a post is needed, and it might never end.
static size_t decline(char *data, size_t size, size_t count, void *context) {
    (void)data, (void)size, (void)count, (void)context;
    return CURL_WRITEFUNC_ERROR;
}

static bool prepare(Http *http, const char *path, KilnArena *scratch) {
    CURL *easy = http->easy;
    curl_easy_reset(easy);
    http->problem[0] = '\0';
    curl_easy_setopt(easy, CURLOPT_ERRORBUFFER, http->problem);
    curl_easy_setopt(easy, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(easy, CURLOPT_CONNECTTIMEOUT_MS, (long)CONNECT_MILLISECONDS);
    curl_easy_setopt(easy, CURLOPT_LOW_SPEED_LIMIT, (long)SLOWEST_BYTES_A_SECOND);
    curl_easy_setopt(easy, CURLOPT_LOW_SPEED_TIME, (long)SLOWEST_FOR_SECONDS);
    const char *url = kiln_arena_print(scratch, "%s/%s", http->base, path);
    return curl_easy_setopt(easy, CURLOPT_PROTOCOLS_STR, "http,https") == CURLE_OK &&
           curl_easy_setopt(easy, CURLOPT_USERAGENT, "kiln/" KILN_VERSION) == CURLE_OK &&
           curl_easy_setopt(easy, CURLOPT_URL, url) == CURLE_OK && !scratch->exhausted;
}

static KilnStatus judge(Http *http, const char *path, CURLcode code, KilnError *error) {
    long status = status_of(http->easy);
    if (status == HTTP_FORBIDDEN || status == HTTP_NOT_FOUND || status == HTTP_GONE) {
        return kiln_fail(error, KILN_NOT_FOUND, "the server has no %s (%ld)", path, status);
    }
    if (status >= HTTP_REDIRECTS) {
        return kiln_fail(error, KILN_UNREACHABLE, "the server answered %ld for %s", status, path);
    }
    return code == CURLE_OK ? KILN_OK
                            : kiln_fail(error, KILN_UNREACHABLE, "%s did not arrive: %s", path,
                                        *http->problem ? http->problem : curl_easy_strerror(code));
}

static KilnStatus get_once(Http *http, KilnFetch fetch, KilnSink sink, KilnError *error) {
    KilnArena scratch = {0};
    CURL *easy = http->easy;
    struct curl_slist *headers = NULL;
    bool ready = prepare(http, fetch.path, &scratch);
    if (fetch.from > 0) {
        // Unlike libcurl's own resuming, a range lets the server answer with the whole file.
        const char *range = kiln_arena_print(&scratch, "%zu-", fetch.from);
        ready &= curl_easy_setopt(easy, CURLOPT_RANGE, range) == CURLE_OK && *range;
    }
    if (fetch.known) {
        headers = curl_slist_append(
            NULL, kiln_arena_print(&scratch, "If-None-Match: \"%s\"", fetch.known));
    }
    kiln_arena_release(&scratch);

    Download download = {easy, sink, fetch.from};
    curl_easy_setopt(easy, CURLOPT_HTTPHEADER, headers);
    curl_easy_setopt(easy, CURLOPT_FOLLOWLOCATION, 1L);
    curl_easy_setopt(easy, CURLOPT_MAXREDIRS, (long)MOST_REDIRECTS);
    curl_easy_setopt(easy, CURLOPT_WRITEFUNCTION, receive);
    curl_easy_setopt(easy, CURLOPT_WRITEDATA, &download);
    CURLcode code = ready ? curl_easy_perform(easy) : CURLE_OUT_OF_MEMORY;
    curl_easy_setopt(easy, CURLOPT_HTTPHEADER, NULL);
    curl_slist_free_all(headers);
    if (download.refused) {
        return kiln_fail(error, KILN_CANCELLED, "%s was not wanted", fetch.path);
    }
    return fetch.known && status_of(easy) == HTTP_NOT_MODIFIED
               ? KILN_OK
               : judge(http, fetch.path, code, error);
}

static KilnStatus get(void *context, KilnFetch fetch, KilnSink sink, KilnError *error) {
    Http *http = context;
    KilnStatus status = get_once(http, fetch, sink, error);
    if (fetch.from > 0 && status == KILN_UNREACHABLE && status_of(http->easy) == HTTP_BAD_RANGE) {
        status = get_once(http, (KilnFetch){fetch.path}, sink, error);
    }
    return status;
}

static KilnStatus post(void *context, const char *path, KilnBytes body, KilnError *error) {
    Http *http = context;
    KilnArena scratch = {0};
    struct curl_slist *headers = curl_slist_append(NULL, "Content-Type: application/json");
    bool ready = prepare(http, path, &scratch) && headers;
    kiln_arena_release(&scratch);

    CURLcode code = CURLE_OUT_OF_MEMORY;
    if (ready) {
        curl_easy_setopt(http->easy, CURLOPT_HTTPHEADER, headers);
        curl_easy_setopt(http->easy, CURLOPT_POSTFIELDSIZE, (long)body.size);
        curl_easy_setopt(http->easy, CURLOPT_POSTFIELDS, body.data);
        curl_easy_setopt(http->easy, CURLOPT_WRITEFUNCTION, decline);
        code = curl_easy_perform(http->easy);
        curl_easy_setopt(http->easy, CURLOPT_HTTPHEADER, NULL);
    }
    curl_slist_free_all(headers);
    return judge(http, path, code == CURLE_WRITE_ERROR ? CURLE_OK : code, error);
}

static bool is_web_address(const char *url) {
    CURLU *parsed = curl_url();
    char *scheme = NULL;
    bool web = parsed && curl_url_set(parsed, CURLUPART_URL, url, 0) == CURLUE_OK &&
               curl_url_get(parsed, CURLUPART_SCHEME, &scheme, 0) == CURLUE_OK &&
               (strcmp(scheme, "http") == 0 || strcmp(scheme, "https") == 0);
    curl_free(scheme);
    curl_url_cleanup(parsed);
    return web && !strpbrk(url, "?#");
}

KilnStatus kiln_curl_open(const char *url, KilnTransport *transport, KilnError *error) {
    *transport = (KilnTransport){0};
    if (!is_web_address(url)) {
        return kiln_fail(error, KILN_MISUSE, "\"%s\" is not the http or https address of a folder",
                         url);
    }
    size_t length = strlen(url);
    while (url[length - 1] == '/') {
        length--;
    }
    KilnArena arena = {0};
    Http *http = KILN_NEW(&arena, Http, 1);
    const char *base = kiln_arena_copy(&arena, url, length);
    CURL *easy = arena.exhausted ? NULL : curl_easy_init();
    if (!easy) {
        kiln_arena_release(&arena);
        return kiln_fail(error, KILN_OUT_OF_MEMORY, "libcurl could not start");
    }
    *http = (Http){arena, base, easy};
    *transport = (KilnTransport){get, post, http};
    return KILN_OK;
}

void kiln_curl_close(KilnTransport *transport) {
    Http *http = transport->context;
    if (http) {
        curl_easy_cleanup(http->easy);
        kiln_arena_release(&http->arena);
    }
    *transport = (KilnTransport){0};
}
