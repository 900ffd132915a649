#include "registry/lists/signing.h"

#include "registry/jobs/queue.h"
#include "registry/lists/listing.h"
#include "registry/log.h"
#include "trust/kills.h"
#include "trust/seal.h"

#include <sodium.h>

#define KEYS_HINT "Give this server the files that the last `kiln registry rotate` wrote."

const char *const channel_names[CHANNEL_COUNT + 1] = {"internal", "test", CHANNEL_LIVE, NULL};

bool signing_root(Clerk *clerk, SignedRoot *root) {
    root->file = clerk_bytes(clerk, setting_read(clerk, "root"));
    Sealed sealed;
    KilnError error;
    return (kiln_seal_reopen(root->file, (Purpose){SEAL_ROOT, clerk->site->game, ""}, &sealed,
                             &error) == KILN_OK &&
            kiln_root_decode(sealed.payload, &clerk->arena, &root->root, &error) == KILN_OK) ||
           refuse(clerk, HTTP_UNAVAILABLE, "bad-root",
                  "Check that this is the right database, and that `kiln registry` has run on it.",
                  "%s", root->file.size ? error.message : "the database has no root document");
}

bool signing_key(Clerk *clerk, const Root *root, KeyPair *key) {
    KilnError error;
    if (!keys_read_pair(clerk->site, LIST_KEY_FILE, key, &error)) {
        return refuse(clerk, HTTP_UNAVAILABLE, "no-key", KEYS_HINT, "%s", error.message);
    }
    return kiln_keys_hold(root->list_keys, &key->public) ||
           refuse(clerk, HTTP_UNAVAILABLE, "retired-key", KEYS_HINT,
                  "this server's " LIST_KEY_FILE " is not the one that the root document names");
}

// What follows from a new list.

static void make_public(Clerk *clerk, Shelf shelf, const FileRef *ref) {
    SQL_RUN(clerk->database, "UPDATE files SET public = 1 WHERE path = $1",
            kiln_path_of(shelf, &ref->hash).text);
}

static void note_listed(Clerk *clerk, const char *channel, const ListedPack *pack) {
    SQL_RUN(clerk->database,
            "INSERT INTO listed (channel, pack, still) VALUES ($1, $2, 1)"
            " ON CONFLICT (pack, channel) DO UPDATE SET still = 1",
            channel, pack->content.hash.hex);
    make_public(clerk, SHELF_PACK, &pack->content);
    make_public(clerk, SHELF_ENVELOPE, &pack->envelope);
    for (uint32_t i = 0; i < pack->asset_count; i++) {
        make_public(clerk, SHELF_ASSET, &pack->assets[i]);
    }
}

static void record_listed(Clerk *clerk, const char *channel, const ContentList *list) {
    json_t *before = clerk_keep(clerk, json_object());
    size_t index;
    json_t *row;
    json_t *rows = SQL_ROWS(clerk->database,
                            "SELECT pack FROM listed WHERE channel = $1 AND still = 1", channel);
    json_array_foreach(rows, index, row) {
        json_object_set(before, member_text(row, "pack"), row);
    }
    for (uint32_t i = 0; i < list->pack_count; i++) {
        if (json_object_del(before, list->packs[i].content.hash.hex) != 0) {
            note_listed(clerk, channel, &list->packs[i]);
        }
    }
    const char *hash;
    json_object_foreach(before, hash, row) {
        SQL_RUN(clerk->database, "UPDATE listed SET still = 0 WHERE channel = $1 AND pack = $2",
                channel, hash);
    }
}

// No client takes what a retired key has signed, so it goes through the gate again.
static void requeue_unvouched(Clerk *clerk, const json_t *packs, const Root *root) {
    size_t index;
    const json_t *pack;
    json_array_foreach(packs, index, pack) {
        PublicKey signer;
        if (!kiln_key_parse(member_or_empty(pack, "signer"), &signer) ||
            !kiln_keys_hold(root->gate_keys, &signer)) {
            queue_add(clerk, JOB_GATE, member_text(pack, "hash"));
        }
    }
}

// The kill list.

static uint32_t count_kills(Clerk *clerk, const char *channel) {
    return (uint32_t)member_number(
        SQL_ROW(clerk->database, "SELECT count(*) AS count FROM kills WHERE channel = $1", channel),
        "count");
}

// Only a pack that this channel has listed gets an entry, so no upload can lengthen the live one.
// Half of it is kept for the entries that would restore what the other half pulls.
// Past that, a pack is pulled by being left out of the content list.
static void extend_kills(Clerk *clerk, const char *channel) {
    Database *database = clerk->database;
    uint32_t count = count_kills(clerk, channel);
    json_t *rows = SQL_ROWS(database,
                            "SELECT pack, killed FROM listed JOIN states ON hash = pack"
                            " WHERE channel = $1 AND (status = 'pulled') <> (killed = 1)"
                            " ORDER BY number",
                            channel);
    size_t index;
    json_t *row;
    json_array_foreach(rows, index, row) {
        int64_t restored = member_number(row, "killed");
        if (restored || count < KILLS_MOST_ENTRIES / 2) {
            SQL_RUN(database, "INSERT INTO kills VALUES ($1, $2, $3, $4)", channel,
                    sql_number(database, ++count), member_text(row, "pack"),
                    sql_number(database, restored));
            SQL_RUN(database, "UPDATE listed SET killed = $3 WHERE channel = $1 AND pack = $2",
                    channel, member_text(row, "pack"), sql_number(database, !restored));
        }
    }
}

static FileRef publish_kills(Clerk *clerk, const char *channel, const ContentList *list,
                             const KeyPair *key) {
    Database *database = clerk->database;
    json_t *rows =
        SQL_ROWS(database, "SELECT * FROM kills WHERE channel = $1 ORDER BY number", channel);
    uint32_t count = (uint32_t)json_array_size(rows);
    Kill *entries = KILN_NEW(&clerk->arena, Kill, count);
    for (uint32_t i = 0; i < count; i++) {
        kiln_digest_parse(member_text(json_array_get(rows, i), "pack"), &entries[i].pack);
        entries[i].restored = member_number(json_array_get(rows, i), "restored");
    }
    KillList kills = {list->version, list->expires, entries, count};
    KilnBytes file = kiln_seal(&clerk->arena, (Purpose){SEAL_KILLS, clerk->site->game, channel},
                               key, kiln_kills_encode(&clerk->arena, &kills));
    FileRef ref = kiln_ref_of(file);
    SQL_RUN(database, "DELETE FROM kill_lists WHERE expires < $1", clerk_now(clerk));
    SQL_RUN(database, "INSERT INTO kill_lists VALUES ($1, $2, $3)", ref.hash.hex,
            sql_number(database, list->expires), clerk_base64(clerk, file));
    return ref;
}

// The content list.

// It is read back as a client would read it, so that nothing is served that a client would refuse.
static void publish_list(Clerk *clerk, const char *channel, const ContentList *list,
                         const KeyPair *key) {
    Database *database = clerk->database;
    KilnBytes payload = kiln_list_encode(&clerk->arena, list);
    KilnBytes file =
        kiln_seal(&clerk->arena, (Purpose){SEAL_LIST, clerk->site->game, channel}, key, payload);
    KilnError error;
    if (kiln_list_decode(payload, &clerk->arena, &(ContentList){0}, &error) != KILN_OK) {
        refuse(clerk, HTTP_UNAVAILABLE, "bad-list", "Check the database against a backup.", "%s",
               error.message);
        return;
    }
    SQL_RUN(database, "UPDATE channels SET version = $2, expires = $3, list = $4 WHERE name = $1",
            channel, sql_number(database, list->version), sql_number(database, list->expires),
            clerk_base64(clerk, file));
}

void signing_publish(Clerk *clerk, const char *channel) {
    SignedRoot root;
    KeyPair key;
    if (!clerk_trouble(clerk) && signing_root(clerk, &root) &&
        signing_key(clerk, &root.root, &key)) {
        const json_t *row = SQL_ROW(
            clerk->database, "SELECT version, formulas FROM channels WHERE name = $1", channel);
        ContentList list = {(uint32_t)member_number(row, "version") + 1,
                            database_now(clerk->database) + clerk->site->list_life,
                            .formulas = member_number(row, "formulas")};

        extend_kills(clerk, channel);
        requeue_unvouched(clerk, listing_compose(clerk, channel, &list), &root.root);
        record_listed(clerk, channel, &list);

        list.kills = publish_kills(clerk, channel, &list, &key);
        publish_list(clerk, channel, &list, &key);
    }
    sodium_memzero(&key, sizeof key);
}

// Keeping up.

// With a quarter of its life gone, so that an outage has the other three to be mended in.
static json_t *channels_due(Clerk *clerk) {
    Database *database = clerk->database;
    Seconds soon = database_now(database) + clerk->site->list_life * 3 / 4;
    return SQL_ROWS(database, "SELECT name FROM channels WHERE expires < $1",
                    sql_number(database, soon));
}

static bool is_newer(Clerk *clerk, const SignedRoot *offered) {
    SignedRoot served;
    return !*setting_read(clerk, "root") ||
           (signing_root(clerk, &served) && offered->root.version > served.root.version);
}

// The root and the lists change together, so a root whose list key is not here yet must wait.
static void take_up_root(Clerk *clerk, const SignedRoot *root) {
    setting_write(clerk, "root", clerk_base64(clerk, root->file));
    SQL_RUN(clerk->database, "UPDATE channels SET expires = 0");
    audit(clerk, "root", "",
          json_pack("{sI sI}", "version", (json_int_t)root->root.version, "expires",
                    (json_int_t)root->root.expires));
}

void signing_keep_up(Clerk *clerk) {
    SignedRoot offered;
    KilnError error;
    bool readable = keys_read_root(clerk->site, &clerk->arena, &offered, &error);
    if ((readable && is_newer(clerk, &offered)) || json_array_size(channels_due(clerk)) > 0) {
        database_begin(clerk->database);
        if (readable && is_newer(clerk, &offered)) {
            take_up_root(clerk, &offered);
        }
        json_t *due = channels_due(clerk);
        size_t index;
        json_t *channel;
        json_array_foreach(due, index, channel) {
            signing_publish(clerk, member_text(channel, "name"));
        }
        if (clerk_commit(clerk) && json_array_size(due) > 0) {
            log_event(LOG_INFO, "lists-renewed",
                      json_pack("{sI}", "count", (json_int_t)json_array_size(due)));
        }
    }
    if (!readable) {
        refuse(clerk, HTTP_UNAVAILABLE, "bad-root", KEYS_HINT, "%s", error.message);
    }
}
