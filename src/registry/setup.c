#include "registry/setup.h"

#include "registry/api/login.h"
#include "registry/data/schema.h"
#include "registry/lists/signing.h"

#include <sodium.h>

// A file of random bytes, which only this registry's store has.
static void leave_mark(Clerk *clerk) {
    KilnBytes bytes = bytes_of_text(secret_new(&clerk->arena, ""));
    Digest hash = kiln_digest_of(bytes);
    Path path = blobs_private_path(&hash);
    KilnError error;
    if (!blobs_put(clerk->blobs, path.text, bytes, &error)) {
        refuse_storage(clerk, &error);
    }
    setting_write(clerk, "mark", path.text);
    SQL_RUN(clerk->database, "INSERT INTO files (path, size) VALUES ($1, $2)", path.text,
            sql_number(clerk->database, (int64_t)bytes.size));
}

bool setup_check_blobs(Clerk *clerk) {
    KilnError error;
    return blobs_get(clerk->blobs, setting_read(clerk, "mark"), &clerk->arena, &(KilnBytes){0},
                     &error) ||
           refuse(clerk, HTTP_UNAVAILABLE, "storage-failed",
                  "Give it the bucket or the folder that goes with this database.", "%s",
                  error.message);
}

static void found(Clerk *clerk) {
    const Site *site = clerk->site;
    leave_mark(clerk);
    if (clerk_trouble(clerk)) {
        return;
    }
    const char *password = secret_new(&clerk->arena, "");
    KilnError error;
    if ((!keys_exist(site, &clerk->arena) &&
         !keys_create(site, database_now(clerk->database), &clerk->arena, &error)) ||
        !keys_write_secret(site, FIRST_PASSWORD_FILE, password, &error)) {
        refuse(clerk, HTTP_UNAVAILABLE, "unwritable", "Check the keys folder's permissions.", "%s",
               error.message);
    }
    setting_write(clerk, "game", site->game);
    account_set(clerk, FIRST_ACCOUNT, password);
    for (const char *const *channel = channel_names; *channel; channel++) {
        SQL_RUN(clerk->database, "INSERT INTO channels (name) VALUES ($1)", *channel);
    }
}

static bool check_game(Clerk *clerk) {
    const char *game = setting_read(clerk, "game");
    return strcmp(game, clerk->site->game) == 0 ||
           refuse(clerk, HTTP_UNAVAILABLE, "other-game", "Give each game a database of its own.",
                  "the database is for \"%s\", and this is for \"%s\"", game, clerk->site->game);
}

bool setup_server(Clerk *clerk) {
    database_begin(clerk->database);
    schema_migrate(clerk->database, schema_latest);
    bool is_new = !*setting_read(clerk, "game") && !clerk_trouble(clerk);
    if (is_new) {
        found(clerk);
    }
    if (check_game(clerk) && clerk_commit(clerk) && setup_check_blobs(clerk)) {
        signing_keep_up(clerk);
    }
    SignedRoot root;
    KeyPair key;
    if (signing_root(clerk, &root)) {
        signing_key(clerk, &root.root, &key);
    }
    sodium_memzero(&key, sizeof key);
    return is_new;
}

bool setup_check(Clerk *clerk) {
    database_begin(clerk->database);
    if (schema_version(clerk->database) < schema_latest) {
        return refuse(clerk, HTTP_UNAVAILABLE, "not-set-up", "Start `kiln registry` on it first.",
                      "the database is empty, or is of an earlier version");
    }
    return check_game(clerk) && clerk_commit(clerk);
}
