// The routes. Each is declared once, beside its handler, and that one row gives its checks, its
// rights and its part of the OpenAPI description.
#ifndef KILN_REGISTRY_API_ROUTE_H
#define KILN_REGISTRY_API_ROUTE_H

#include "registry/clerk.h"

#include <glib.h>

enum { USUAL_BODY_BYTES = 16 * 1024, LARGE_BODY_BYTES = 1024 * 1024 };

typedef enum FieldKind {
    FIELD_TEXT, // On one line, of up to `most` characters.
    FIELD_HASH,
    FIELD_CHOICE,
    FIELD_NUMBER, // Whole, from `least` to `most`.
    FIELD_PERCENT,
    FIELD_SWITCH,
    FIELD_OBJECT,
} FieldKind;

// It is in the path if the path names it. If not, it is in the query of a GET, or else in the body.
typedef struct Field {
    const char *name;
    FieldKind kind;
    const char *about;
    bool required;
    int64_t least, most;
    const char *const *choices;  // Ends with NULL.
    const struct Field *members; // Of an object. With none, it may hold anything.
    size_t list;                 // It is a list of up to this many.
} Field;

typedef enum Access {
    ACCESS_ANYONE,
    ACCESS_AGENT,          // Or a person.
    ACCESS_AGENT_NOT_LIVE, // Only a person, when the channel is live.
    ACCESS_PERSON,
} Access;

typedef struct Request Request;

typedef struct Route {
    const char *method, *path;
    Access access;
    const char *summary;
    const char *gives;   // What its answer holds.
    const Field *fields; // Ends with a NULL name. May be NULL.
    void (*answer)(Request *request);

    const char *type;  // Of its answer, if that is not JSON.
    size_t most_bytes; // Of its body, if that is not USUAL_BODY_BYTES.
    bool raw;          // Its body is a file.
    bool slow;         // It begins its own transactions, so that no writer waits for it.
} Route;

// Each ends with a NULL method.
extern const Route content_routes[], page_routes[], health_routes[], login_routes[], token_routes[],
    upload_routes[], pack_routes[], review_routes[], pull_routes[], channel_routes[],
    release_routes[], record_routes[], openapi_routes[];
extern const Route *const route_groups[]; // Ends with NULL.

// What came over the wire. Text is NULL where there was none.
typedef struct Inquiry {
    const Route *route;
    json_t *texts; // The values in the path and the query.
    KilnBytes body;
    const char *address, *authorization, *session, *csrf, *content_type;
    bool secure;
} Inquiry;

typedef struct Reply {
    unsigned status;
    const char *type;
    GBytes *body;
    const char *cache_control, *policy; // Literals. The second is a Content-Security-Policy.
    char *cookie;
    Digest tag;  // A file that has one can be fetched in part, or only if it has changed.
    bool shared; // A page from any origin may read it.
} Reply;

struct Request {
    Clerk *clerk;
    Database *database;
    struct Front *front;
    const Inquiry *inquiry;
    Role role;
    const json_t *session; // A person's row.

    json_t *args;   // Every field that was given, checked.
    json_t *result; // An object to fill in. It goes with a refusal too.
    Reply reply;    // In place of the result, if it is given a body.
};

// The route for a path, with the path's values put in `texts`. NULL if there is none, and then
// `allowed` is a method that the path does have, or NULL.
const Route *route_find(const char *method, const char *path, json_t *texts, const char **allowed);

size_t route_most_bytes(const Route *route);

// With `whole` false it only asks whether the caller may, before the body is read, and gives a
// status of zero if so. The clerk's actor is then who asked.
Reply route_answer(Clerk *clerk, struct Front *front, const Inquiry *inquiry, bool whole);

// `extra` may be NULL.
Reply reply_of_refusal(const Refusal *refusal, json_t *extra);
void reply_release(Reply *reply);

// Fills in the request's arguments, or refuses it.
bool fields_read(Request *request);
bool field_is_in_path(const Route *route, const Field *field);

// Sets the request's role and its clerk's actor, or refuses credentials that are no good.
bool login_identify(Request *request);

// Lists come a page at a time.

#define FIELDS_PAGE \
    {"limit", FIELD_NUMBER, "How many to give. 50 if left out.", .least = 1, .most = 200}, { \
        "after", FIELD_TEXT, "The `next` of the page before.", .most = 200 \
    }

const char *page_limit(Request *request);  // One more than is to be given, for a LIMIT.
const char *page_before(Request *request); // The cursor of a list that runs down by number.

// Puts the rows in the result under `key`, with the `next` that the last one's `cursor` gives.
void page_give(Request *request, const char *key, json_t *rows, const char *cursor);

#endif
