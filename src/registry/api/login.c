#include "registry/api/login.h"

#include "base/text.h"
#include "registry/api/front.h"
#include "registry/api/route.h"

#include <sodium.h>

#define SIGN_IN_HINT "Sign in with `kiln login`, or set KILN_TOKEN to an agent's token."

enum {
    SECRET_BYTES = 24,
    SESSION_SECONDS = 12 * 60 * 60,
    LOGINS_AT_ONCE = 2, // Each takes 64 MB, and a thread that an operator may need.

    // One address is stopped early, so that a stranger cannot easily lock a person out.
    ATTEMPT_MINUTES = 15,
    ATTEMPTS_FROM_AN_ADDRESS = 5,
    ATTEMPTS_ON_A_NAME = 100,
};

const char *secret_new(KilnArena *arena, const char *prefix) {
    uint8_t bytes[SECRET_BYTES];
    char text[2 * SECRET_BYTES + 1];
    randombytes_buf(bytes, sizeof bytes);
    return kiln_arena_print(arena, "%s%s", prefix,
                            sodium_bin2hex(text, sizeof text, bytes, sizeof bytes));
}

Digest secret_hash(const char *secret) {
    return kiln_digest_of(bytes_of_text(secret));
}

// Passwords.

// One keyboard types an accented letter as one character, and another as two.
static const char *normal_form(Clerk *clerk, const char *password) {
    char *normal = g_utf8_normalize(password, -1, G_NORMALIZE_NFKC);
    const char *kept = kiln_arena_print(&clerk->arena, "%s", normal ? normal : password);
    g_free(normal);
    return kept;
}

static const char *hash_password(Clerk *clerk, const char *password) {
    char *hash = KILN_NEW(&clerk->arena, char, crypto_pwhash_STRBYTES);
    password = normal_form(clerk, password);
    if (crypto_pwhash_str_alg(hash, password, strlen(password), crypto_pwhash_OPSLIMIT_INTERACTIVE,
                              crypto_pwhash_MEMLIMIT_INTERACTIVE, crypto_pwhash_ALG_ARGON2ID13)) {
        refuse(clerk, HTTP_UNAVAILABLE, "out-of-memory", "Try again.",
               "there is no memory to hash a password");
    }
    return hash;
}

// It takes as long with no account, so that the time does not tell which names have one.
static bool is_password(Clerk *clerk, const char *hash, const char *password) {
    if (!*hash) {
        hash_password(clerk, password);
        return false;
    }
    password = normal_form(clerk, password);
    return crypto_pwhash_str_verify(hash, password, strlen(password)) == 0;
}

void account_set(Clerk *clerk, const char *name, const char *password) {
    Database *database = clerk->database;
    SQL_RUN(
        database,
        "INSERT INTO accounts VALUES ($1, $2, $3) ON CONFLICT (name) DO UPDATE SET password = $2",
        name, password ? hash_password(clerk, password) : "", clerk_now(clerk));
    SQL_RUN(database, "DELETE FROM sessions WHERE account = $1", name);
    SQL_RUN(database, "DELETE FROM attempts WHERE name = $1", name);
    audit(clerk, password ? "set-password" : "disable-account", name, NULL);
}

// Who is asking.

static bool identify_agent(Request *request) {
    Clerk *clerk = request->clerk;
    const char *token = kiln_text_after(request->inquiry->authorization, "Bearer ");
    const json_t *row =
        SQL_ROW(request->database, "SELECT name FROM tokens WHERE hash = $1 AND revoked = 0",
                secret_hash(token ? token : "").hex);
    if (!row) {
        return refuse(clerk, HTTP_UNAUTHORIZED, "bad-token",
                      "A person can make another with `kiln tokens new`.",
                      "the token is unknown, or has been revoked");
    }
    request->role = ROLE_AGENT;
    clerk->actor = kiln_arena_print(&clerk->arena, "agent:%s", member_text(row, "name"));
    return true;
}

// A browser sends its cookie with whatever a page asks for, but only the dashboard knows the CSRF
// token.
static bool identify_person(Request *request) {
    Clerk *clerk = request->clerk;
    const Inquiry *inquiry = request->inquiry;
    const json_t *row =
        SQL_ROW(request->database, "SELECT * FROM sessions WHERE hash = $1 AND expires > $2",
                secret_hash(inquiry->session).hex, clerk_now(clerk));
    if (!row) {
        return refuse(clerk, HTTP_UNAUTHORIZED, "signed-out", SIGN_IN_HINT,
                      "the session has ended");
    }
    Digest given = secret_hash(inquiry->csrf ? inquiry->csrf : "");
    Digest wanted = secret_hash(member_text(row, "csrf"));
    if (route_most_bytes(inquiry->route) > 0 && !kiln_digest_equal(&given, &wanted)) {
        return refuse(clerk, HTTP_FORBIDDEN, "bad-csrf",
                      "Send the `csrf` that signing in gave, as " CSRF_HEADER ".",
                      "the request does not show that it came from the person who signed in");
    }
    request->role = ROLE_PERSON;
    request->session = row;
    clerk->actor = kiln_arena_print(&clerk->arena, "person:%s", member_text(row, "account"));
    return true;
}

bool login_identify(Request *request) {
    const Inquiry *inquiry = request->inquiry;
    if (inquiry->authorization) {
        return identify_agent(request);
    }
    return inquiry->session ? identify_person(request)
                            : refuse(request->clerk, HTTP_UNAUTHORIZED, "signed-out", SIGN_IN_HINT,
                                     "this needs a login or a token");
}

// Signing in and out.

// It is counted before the password is looked at, so that guesses made at once all count.
static bool count_attempt(Request *request, const char *name) {
    Clerk *clerk = request->clerk;
    Database *database = request->database;
    const char *address = request->inquiry->address;
    database_begin(database);
    SQL_RUN(database, "DELETE FROM attempts WHERE at < $1",
            sql_number(database, database_now(database) - (Seconds)ATTEMPT_MINUTES * 60));
    const json_t *counts = SQL_ROW(database,
                                   "SELECT count(*) AS total, count(CASE WHEN address = $2 THEN 1"
                                   " END) AS here FROM attempts WHERE name = $1",
                                   name, address);
    if (member_number(counts, "here") >= ATTEMPTS_FROM_AN_ADDRESS ||
        member_number(counts, "total") >= ATTEMPTS_ON_A_NAME) {
        return refuse(clerk, HTTP_TOO_MANY, "too-many-attempts",
                      "Wait, or have the password set again with `kiln registry account`.",
                      "there have been too many wrong passwords in the last %d minutes",
                      ATTEMPT_MINUTES);
    }
    SQL_RUN(database, "INSERT INTO attempts VALUES ($1, $2, $3)", name, address, clerk_now(clerk));
    return clerk_commit(clerk);
}

static void set_cookie(Request *request, const char *session, int seconds) {
    request->reply.cookie =
        g_strdup_printf(SESSION_COOKIE "=%s; Max-Age=%d; Path=/api; HttpOnly; SameSite=Strict%s",
                        session, seconds, request->inquiry->secure ? "; Secure" : "");
}

static void start_session(Request *request, const char *name) {
    Clerk *clerk = request->clerk;
    Database *database = request->database;
    const char *session = secret_new(&clerk->arena, "");
    const char *csrf = secret_new(&clerk->arena, "");
    Seconds expires = database_now(database) + SESSION_SECONDS;
    SQL_RUN(database, "DELETE FROM attempts WHERE name = $1 AND address = $2", name,
            request->inquiry->address);
    SQL_RUN(database, "DELETE FROM sessions WHERE expires < $1", clerk_now(clerk));
    SQL_RUN(database, "INSERT INTO sessions VALUES ($1, $2, $3, $4)", secret_hash(session).hex,
            name, csrf, sql_number(database, expires));
    clerk->actor = kiln_arena_print(&clerk->arena, "person:%s", name);
    audit(clerk, "login", name, json_pack("{ss}", "address", request->inquiry->address));
    set_cookie(request, session, SESSION_SECONDS);
    json_object_update_new(request->result, json_pack("{ss ss sI}", "name", name, "csrf", csrf,
                                                      "expires", (json_int_t)expires));
}

static const char *stored_password(Request *request, const char *name) {
    return member_or_empty(
        SQL_ROW(request->database, "SELECT password FROM accounts WHERE name = $1", name),
        "password");
}

static void check_password(Request *request, const char *name) {
    const char *hash = stored_password(request, name);
    if (is_password(request->clerk, hash, member_text(request->args, "password"))) {
        database_begin(request->database);

        // It may have been changed while it was being checked.
        if (strcmp(hash, stored_password(request, name)) == 0) {
            start_session(request, name);
            return;
        }
    }
    refuse(request->clerk, HTTP_UNAUTHORIZED, "bad-login",
           "`kiln registry account` sets a password.", "the name or the password is wrong");
}

static void sign_in(Request *request) {
    const char *name = member_text(request->args, "name");
    if (++request->front->logins > LOGINS_AT_ONCE) {
        refuse(request->clerk, HTTP_TOO_MANY, "busy", "Try again in a moment.",
               "too many are signing in at once");
    } else if (count_attempt(request, name)) {
        check_password(request, name);
    }
    request->front->logins--;
}

static void sign_out(Request *request) {
    SQL_RUN(request->database, "DELETE FROM sessions WHERE hash = $1",
            member_text(request->session, "hash"));
    set_cookie(request, "", 0);
}

static void describe_caller(Request *request) {
    json_object_update_new(
        request->result,
        json_pack("{ss ss ss ss*}", "name", strchr(request->clerk->actor, ':') + 1, "role",
                  request->role == ROLE_PERSON ? "person" : "agent", "game",
                  request->clerk->site->game, "csrf", member_text(request->session, "csrf")));
}

static const Field login_fields[] = {
    {"name", FIELD_TEXT, "The account.", true, 1, NAME_MOST_CHARACTERS},
    {"password", FIELD_TEXT, "Its password.", true, 1, PASSWORD_MOST_CHARACTERS},
    {0},
};

const Route login_routes[] = {
    {"POST", "/api/login", ACCESS_ANYONE, "Sign a person in, for twelve hours.",
     "The session's cookie, with `name`, `csrf` and `expires`.", login_fields, sign_in,
     .slow = true},
    {"POST", "/api/logout", ACCESS_PERSON, "End the session.", "Nothing.", NULL, sign_out},
    {"GET", "/api/me", ACCESS_AGENT, "Say who is asking.",
     "`name`, `role`, `game` and a person's `csrf`.", NULL, describe_caller},
    {0},
};
