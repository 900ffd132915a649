// Agents' tokens. Only a hash is kept, so each is shown just once.
#include "registry/api/login.h"
#include "registry/api/route.h"

static void list_tokens(Request *request) {
    page_give(request, "tokens",
              SQL_ROWS(request->database,
                       "SELECT number, name, creator, created, revoked FROM tokens"
                       " WHERE number < $1 ORDER BY number DESC LIMIT $2",
                       page_before(request), page_limit(request)),
              "number");
}

// A name is never used again, so that the audit trail's actors stay apart.
static void make_token(Request *request) {
    Clerk *clerk = request->clerk;
    const char *name = member_text(request->args, "name");
    if (SQL_ROW(request->database, "SELECT name FROM tokens WHERE name = $1", name)) {
        refuse(clerk, HTTP_CONFLICT, "name-taken", "Choose another name.",
               "there is, or has been, a token called \"%s\"", name);
        return;
    }
    const char *token = secret_new(&clerk->arena, "kiln_");
    SQL_RUN(request->database,
            "INSERT INTO tokens (number, name, hash, creator, created)"
            " VALUES ((SELECT coalesce(max(number), 0) + 1 FROM tokens), $1, $2, $3, $4)",
            name, secret_hash(token).hex, clerk->actor, clerk_now(clerk));
    audit(clerk, "new-token", name, NULL);
    json_object_update_new(request->result, json_pack("{ss ss}", "name", name, "token", token));
}

static void revoke_token(Request *request) {
    Clerk *clerk = request->clerk;
    const char *name = member_text(request->args, "name");
    if (!SQL_ROW(request->database,
                 "UPDATE tokens SET revoked = $2 WHERE name = $1 AND revoked = 0 RETURNING name",
                 name, clerk_now(clerk))) {
        refuse(clerk, HTTP_NOT_FOUND, "no-token", "`kiln tokens` lists them.",
               "no token in use is called \"%s\"", name);
        return;
    }
    audit(clerk, "revoke-token", name, NULL);
    json_object_set_new(request->result, "name", json_string(name));
}

static const Field page_fields[] = {FIELDS_PAGE, {0}};

static const Field name_fields[] = {
    {"name", FIELD_TEXT, "What the audit trail calls the agent.", true, 1, NAME_MOST_CHARACTERS},
    {0},
};

const Route token_routes[] = {
    {"GET", "/api/tokens", ACCESS_PERSON, "List agents' tokens, newest first.",
     "`tokens`, each with `name`, `creator`, `created` and `revoked` (or 0); and `next`.",
     page_fields, list_tokens},
    {"POST", "/api/tokens", ACCESS_PERSON, "Make a token for an agent.",
     "`name`, and `token`, which is never shown again.", name_fields, make_token},
    {"POST", "/api/tokens/revoke", ACCESS_PERSON, "Revoke a token, at once and for good.",
     "`name`.", name_fields, revoke_token},
    {0},
};
