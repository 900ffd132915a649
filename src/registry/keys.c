#include "registry/keys.h"

#include "author/disk.h"
#include "studio/path.h"
#include "studio/remote/files.h"
#include "trust/paths.h"
#include "trust/seal.h"

#include <glib.h>
#include <sodium.h>
#include <string.h>

enum { KEY_DIGITS = 2 * KEY_BYTES };

// Files.

static bool write_file(const Site *site, const char *name, KilnBytes bytes, Readers readers,
                       KilnError *error) {
    KilnArena scratch = tool_arena();
    bool written = file_write_durably(path_join(&scratch, site->keys, name), bytes, readers, error);
    kiln_arena_release(&scratch);
    return written;
}

static bool read_file(const Site *site, const char *name, KilnArena *arena, KilnBytes *bytes,
                      KilnError *error) {
    return file_read_whole(path_join(arena, site->keys, name), arena, bytes, error);
}

bool keys_write_secret(const Site *site, const char *name, const char *text, KilnError *error) {
    char *line = g_strconcat(text, "\n", NULL);
    bool written = write_file(site, name, bytes_of_text(line), FOR_OWNER, error);
    sodium_memzero(line, strlen(line));
    g_free(line);
    return written;
}

bool keys_exist(const Site *site, KilnArena *arena) {
    static const char *const names[] = {PATH_ROOT, ROOT_KEY_FILE, GATE_KEY_FILE, LIST_KEY_FILE};
    bool exist = false;
    for (size_t i = 0; i < KILN_COUNT(names); i++) {
        exist |= disk_exists(path_join(arena, site->keys, names[i]));
    }
    return exist;
}

// Keys.

const char *key_text(KilnArena *arena, const PublicKey *key) {
    char *text = KILN_NEW(arena, char, KEY_DIGITS + 1);
    return sodium_bin2hex(text, KEY_DIGITS + 1, key->bytes, KEY_BYTES);
}

// A secret has a prefix, so that it is never taken for the public key that goes into an app.
#define SECRET_PREFIX "kiln-secret-1:"

static KeyPair new_pair(void) {
    uint8_t seed[KEY_BYTES];
    randombytes_buf(seed, sizeof seed);
    KeyPair pair = kiln_key_pair(seed);
    sodium_memzero(seed, sizeof seed);
    return pair;
}

static bool write_pair(const Site *site, const char *name, const KeyPair *pair, KilnError *error) {
    uint8_t seed[KEY_BYTES];
    char text[sizeof SECRET_PREFIX + KEY_DIGITS] = SECRET_PREFIX;
    crypto_sign_ed25519_sk_to_seed(seed, pair->secret);
    sodium_bin2hex(text + strlen(SECRET_PREFIX), KEY_DIGITS + 1, seed, sizeof seed);
    bool written = keys_write_secret(site, name, text, error);
    sodium_memzero(seed, sizeof seed);
    sodium_memzero(text, sizeof text);
    return written;
}

bool keys_read_pair(const Site *site, const char *name, KeyPair *pair, KilnError *error) {
    KilnArena scratch = tool_arena();
    KilnBytes file;
    if (!read_file(site, name, &scratch, &file, error)) {
        kiln_arena_release(&scratch);
        return false;
    }
    char *text = (char *)file.data;
    PublicKey seed;
    const char *secret = strstr(g_strchomp(text), SECRET_PREFIX);
    bool valid = secret && kiln_key_parse(secret + strlen(SECRET_PREFIX), &seed);
    if (valid) {
        *pair = kiln_key_pair(seed.bytes);
    } else {
        kiln_fail(error, KILN_CORRUPT, "%s/%s is not a secret key", site->keys, name);
    }
    sodium_memzero(&seed, sizeof seed);
    sodium_memzero(text, file.size);
    kiln_arena_release(&scratch);
    return valid;
}

bool keys_read_public(const Site *site, KilnArena *arena, PublicKeys *keys, KilnError *error) {
    KilnBytes file;
    if (!read_file(site, ROOT_PUBLIC_FILE, arena, &file, error)) {
        return false;
    }
    const char *const *words = file_words((const char *)file.data, arena);
    PublicKey *items = KILN_NEW(arena, PublicKey, g_strv_length((char **)words));
    *keys = (PublicKeys){items, g_strv_length((char **)words)};
    bool valid = true;
    for (uint32_t i = 0; i < keys->count; i++) {
        valid &= kiln_key_parse(words[i], &items[i]);
    }
    if (!valid || keys->count == 0) {
        kiln_fail(error, KILN_CORRUPT, "each line of %s/%s must be 64 hexadecimal digits",
                  site->keys, ROOT_PUBLIC_FILE);
        return false;
    }
    return true;
}

// The root document.

bool keys_read_root(const Site *site, KilnArena *arena, SignedRoot *root, KilnError *error) {
    PublicKeys trusted;
    Sealed sealed;
    return read_file(site, PATH_ROOT, arena, &root->file, error) &&
           keys_read_public(site, arena, &trusted, error) &&
           kiln_seal_open(root->file, (Purpose){SEAL_ROOT, site->game, ""}, trusted, &sealed,
                          error) == KILN_OK &&
           kiln_root_decode(sealed.payload, arena, &root->root, error) == KILN_OK;
}

static bool write_root(const Site *site, const Root *root, const KeyPair *key, KilnArena *arena,
                       KilnError *error) {
    KilnBytes file =
        kiln_seal(arena, (Purpose){SEAL_ROOT, site->game, ""}, key, kiln_root_encode(arena, root));
    return write_file(site, PATH_ROOT, file, FOR_ANYONE, error);
}

bool keys_create(const Site *site, Seconds now, KilnArena *arena, KilnError *error) {
    KeyPair offline = new_pair();
    KeyPair gate = new_pair();
    KeyPair list = new_pair();
    Root root = {
        1, now + (Seconds)USUAL_ROOT_DAYS * SECONDS_IN_A_DAY, {&gate.public, 1}, {&list.public, 1}};
    const char *line = kiln_arena_print(arena, "%s\n", key_text(arena, &offline.public));

    // The folder may lie within a repository, and must never be committed with it.
    bool made = write_file(site, ".gitignore", bytes_of_text("*\n"), FOR_ANYONE, error) &&
                write_pair(site, ROOT_KEY_FILE, &offline, error) &&
                write_pair(site, GATE_KEY_FILE, &gate, error) &&
                write_pair(site, LIST_KEY_FILE, &list, error) &&
                write_file(site, ROOT_PUBLIC_FILE, bytes_of_text(line), FOR_ANYONE, error) &&
                write_root(site, &root, &offline, arena, error);
    sodium_memzero(&offline, sizeof offline);
    sodium_memzero(&gate, sizeof gate);
    sodium_memzero(&list, sizeof list);
    return made;
}

// The new key comes first, and then those before it that are still trusted.
static bool renew_key(const Site *site, const char *name, bool keep_earlier, PublicKeys *keys,
                      KilnArena *arena, KilnError *error) {
    uint32_t kept = keep_earlier ? keys->count : 0;
    PublicKey *items = KILN_NEW(arena, PublicKey, kept + 1);
    KeyPair pair = new_pair();
    items[0] = pair.public;
    memcpy(items + 1, keys->items, kept * sizeof *items);
    *keys = (PublicKeys){items, kept + 1};
    bool written = write_pair(site, name, &pair, error);
    sodium_memzero(&pair, sizeof pair);
    return written;
}

bool keys_rotate(const Site *site, Rotation rotation, Seconds now, KilnArena *arena, Root *root,
                 KilnError *error) {
    SignedRoot last;
    PublicKeys trusted;
    KeyPair offline;
    if (!keys_read_root(site, arena, &last, error) ||
        !keys_read_public(site, arena, &trusted, error) ||
        !keys_read_pair(site, ROOT_KEY_FILE, &offline, error)) {
        return false;
    }
    *root = last.root;
    root->version++;
    root->expires = now + (Seconds)rotation.days * SECONDS_IN_A_DAY;

    bool done = false;
    if (!kiln_keys_hold(trusted, &offline.public)) {
        kiln_fail(error, KILN_UNTRUSTED,
                  ROOT_KEY_FILE " is not one of the keys in " ROOT_PUBLIC_FILE);
    } else if (rotation.gate && !rotation.retire_gate && root->gate_keys.count == ROOT_MOST_KEYS) {
        kiln_fail(error, KILN_TOO_LARGE,
                  "%d gate keys are trusted already, so they must be retired", ROOT_MOST_KEYS);
    } else {
        done = (!rotation.list ||
                renew_key(site, LIST_KEY_FILE, false, &root->list_keys, arena, error)) &&
               (!rotation.gate || renew_key(site, GATE_KEY_FILE, !rotation.retire_gate,
                                            &root->gate_keys, arena, error)) &&
               write_root(site, root, &offline, arena, error);
    }
    sodium_memzero(&offline, sizeof offline);
    return done;
}
