// One HTTP request at a time, with all of each body in memory.
#ifndef KILN_STUDIO_REMOTE_HTTP_H
#define KILN_STUDIO_REMOTE_HTTP_H

#include "kiln/core.h"

#include <curl/curl.h>

enum {
    HTTP_OK = 200,
    HTTP_CREATED = 201,
    HTTP_PARTIAL = 206,
    HTTP_REDIRECTS = 300,
    HTTP_NOT_MODIFIED = 304,
    HTTP_BAD_REQUEST = 400,
    HTTP_UNAUTHORIZED = 401,
    HTTP_FORBIDDEN = 403,
    HTTP_NOT_FOUND = 404,
    HTTP_BAD_METHOD = 405,
    HTTP_CONFLICT = 409,
    HTTP_PRECONDITION_FAILED = 412,
    HTTP_TOO_LARGE = 413,
    HTTP_BAD_MEDIA = 415,
    HTTP_BAD_RANGE = 416,
    HTTP_TOO_MANY = 429,
    HTTP_SERVER_ERRORS = 500,
    HTTP_UNAVAILABLE = 503,
};

typedef struct HttpRequest {
    const char *method, *url;
    const char *const *headers; // Whole lines, and then NULL.
    KilnBytes body;

    // To sign it as S3 does. All or none.
    const char *region, *access_key, *secret_key;
} HttpRequest;

typedef struct HttpReply {
    long status;         // Zero when there was no whole answer...
    const char *problem; // ...and this says why.
    KilnBytes body;      // Followed by a zero byte.
    const char *cookie;  // What Set-Cookie says, or NULL.
} HttpReply;

// Ends the process if there is no memory. It keeps its connections until curl_easy_cleanup.
CURL *http_open(void);

// The reply lies in the arena. Redirects are not followed, as they could carry credentials away.
HttpReply http_send(CURL *easy, const HttpRequest *request, KilnArena *arena);

// An http or https address with no "/" at its end, or NULL if the text is none. It may have no
// password in it, as addresses are printed.
const char *http_base(KilnArena *arena, const char *text);

#endif
