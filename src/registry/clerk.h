// One thread's hold on the registry, and the piece of work that it is doing: a request, a job or a
// command. Whatever changes the registry does so through one, on behalf of an actor.
#ifndef KILN_REGISTRY_CLERK_H
#define KILN_REGISTRY_CLERK_H

#include "author/member.h"
#include "registry/data/blobs.h"
#include "registry/data/database.h"
#include "registry/site.h"
#include "studio/remote/files.h"
#include "studio/remote/http.h"

typedef enum Role { ROLE_NOBODY, ROLE_AGENT, ROLE_PERSON } Role;

typedef struct Refusal {
    unsigned status; // As in HTTP. Zero while all is well.
    const char *code, *message, *hint;
} Refusal;

typedef struct Clerk {
    const Site *site;
    Database *database;
    Blobs *blobs;

    KilnArena arena; // This and the rest are for one piece of work.
    json_t *kept;
    const char *actor; // Such as "person:admin", "agent:nightly" or "registry".
    Refusal refusal;
} Clerk;

// Close it either way. A database that cannot be reached is only a failure of the first work.
bool clerk_open(Clerk *clerk, const Site *site, bool create);
void clerk_close(Clerk *clerk);

// Ends a piece of work. What was not committed is undone.
void clerk_rest(Clerk *clerk);

// Takes a value, which then lasts until the clerk rests.
json_t *clerk_keep(Clerk *clerk, json_t *value);

// The first refusal stands. Returns false.
bool refuse(Clerk *clerk, unsigned status, const char *code, const char *hint, const char *format,
            ...) KILN_PRINTF(5);
bool refuse_storage(Clerk *clerk, const KilnError *error);

// Why the work cannot go on, or NULL. A failure of the database comes before any refusal, as it
// will have caused it.
const Refusal *clerk_trouble(Clerk *clerk);

// Commits, unless there is trouble.
bool clerk_commit(Clerk *clerk);

// Passes any trouble on to a command, and returns whether there was none.
bool clerk_answer(Clerk *clerk, Call *call);

// The time, and other values, as a query takes them.
const char *clerk_now(Clerk *clerk);
const char *clerk_json(Clerk *clerk, const json_t *value);
const char *clerk_base64(Clerk *clerk, KilnBytes bytes);
KilnBytes clerk_bytes(Clerk *clerk, const char *base64);

// "" until it is set.
const char *setting_read(Clerk *clerk, const char *name);
void setting_write(Clerk *clerk, const char *name, const char *value);

// Adds to the audit trail, and takes `detail`, which may be NULL.
void audit(Clerk *clerk, const char *action, const char *subject, json_t *detail);

#endif
