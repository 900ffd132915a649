#include "delivery/rig.h"

#include "trust/envelope.h"
#include "trust/kills.h"
#include "trust/root.h"
#include "trust/seal.h"

#include <sodium.h>
#include <stdio.h>
#include <unistd.h>

enum { MOST_WARES = 16, PART_BYTES = 4000, YEAR = 365 * 86400, START = 1800000000 };

// Mischief.

static bool strikes(Countdown *countdown) {
    bool now = countdown->left-- == 0;
    if (now && countdown->mischief == MISCHIEF_DEATH) {
        _exit(EXIT_SUCCESS);
    }
    countdown->struck |= now;
    return now || (countdown->struck && countdown->mischief == MISCHIEF_FROM_THEN);
}

static void *allocate(void *context, size_t size) {
    return strikes(&((Rig *)context)->allocations) ? NULL : malloc(size);
}

static void release(void *context, void *memory) {
    (void)context;
    free(memory);
}

static KilnStatus read_file(void *context, const char *name, size_t most, KilnArena *arena,
                            KilnBytes *bytes) {
    Rig *rig = context;
    return strikes(&rig->files)
               ? KILN_DISK_FAILED
               : kiln_folder_files(rig->folder).read(rig->folder, name, most, arena, bytes);
}

// It goes wrong half way through, as on a disk that fills.
static KilnStatus append_file(void *context, const char *name, KilnBytes bytes) {
    Rig *rig = context;
    KilnFiles real = kiln_folder_files(rig->folder);
    size_t half = bytes.size / 2;
    real.append(real.context, name, (KilnBytes){bytes.data, half});
    return strikes(&rig->files)
               ? KILN_DISK_FAILED
               : real.append(real.context, name, (KilnBytes){bytes.data + half, bytes.size - half});
}

// It can go wrong before the rename, or after it.
static KilnStatus commit_file(void *context, const char *from, const char *to) {
    Rig *rig = context;
    char old[160];
    char new[160];
    snprintf(old, sizeof old, "%s/%s", rig->folder, from);
    snprintf(new, sizeof new, "%s/%s", rig->folder, to);
    return strikes(&rig->files) || rename(old, new) != 0 || strikes(&rig->files) ? KILN_DISK_FAILED
                                                                                 : KILN_OK;
}

static KilnStatus remove_file(void *context, const char *name) {
    Rig *rig = context;
    return strikes(&rig->files) ? KILN_DISK_FAILED
                                : kiln_folder_files(rig->folder).remove(rig->folder, name);
}

static KilnStatus list_files(void *context, KilnVisit *visit, void *visitor) {
    Rig *rig = context;
    return strikes(&rig->files) ? KILN_DISK_FAILED
                                : kiln_folder_files(rig->folder).list(rig->folder, visit, visitor);
}

// The server.

static FileRef serve(Rig *rig, Path path, KilnBytes bytes) {
    size_t index = 0;
    while (index < rig->served_count && strcmp(rig->served[index].path.text, path.text) != 0) {
        index++;
    }
    assert_true(index < MOST_SERVED);
    rig->served_count += index == rig->served_count;
    rig->served[index].path = path;
    rig->served[index].bytes = bytes;
    return kiln_ref_of(bytes);
}

static FileRef shelve(Rig *rig, Shelf shelf, KilnBytes bytes) {
    Digest hash = kiln_digest_of(bytes);
    return serve(rig, kiln_path_of(shelf, &hash), bytes);
}

static KilnStatus get(void *context, KilnFetch fetch, KilnSink sink, KilnError *error) {
    const char *path = fetch.path;
    Rig *rig = context;
    rig->requests++;
    for (size_t i = 0; !rig->offline && i < rig->served_count; i++) {
        KilnBytes bytes = rig->served[i].bytes;
        if (strcmp(rig->served[i].path.text, path) != 0) {
            continue;
        }
        for (size_t at = fetch.from; at < bytes.size; at += PART_BYTES) {
            size_t size = bytes.size - at < PART_BYTES ? bytes.size - at : PART_BYTES;
            if (!sink.take(sink.context, at, (KilnBytes){bytes.data + at, size})) {
                return kiln_fail(error, KILN_CANCELLED, "not wanted");
            }
        }
        return KILN_OK;
    }
    return kiln_fail(error, rig->offline ? KILN_UNREACHABLE : KILN_NOT_FOUND, "no %s", path);
}

static KilnStatus post(void *context, const char *path, KilnBytes body, KilnError *error) {
    (void)error;
    Rig *rig = context;
    snprintf(rig->report, sizeof rig->report, "%s %.*s", path, (int)body.size, body.data);
    return KILN_OK;
}

static KilnBytes pack_of(Rig *rig, Ware ware) {
    const char *text = kiln_arena_print(
        &rig->arena,
        "{'doc': 'rig', 'id': '%s', 'rev': %u, 'blocks': [{'b': 'rig', 'id': 'main', 'p':"
        " {'parts': [{'kind': 'circle', 'radius': '1m', 'fill': '#ff0'}]}}]}",
        ware.id, ware.rev);
    return compile_text(rig->engine, text, &rig->arena);
}

Digest rig_hash(Rig *rig, Ware ware) {
    return kiln_digest_of(pack_of(rig, ware));
}

static ListedPack list_ware(Rig *rig, Ware ware) {
    KilnArena *arena = &rig->arena;
    FileRef content = shelve(rig, SHELF_PACK, pack_of(rig, ware));
    KilnBytes envelope = kiln_seal(arena, (Purpose){SEAL_ENVELOPE, "game", ""}, &rig->gate,
                                   kiln_envelope_encode(arena, &(Envelope){content}));
    FileRef *asset = KILN_NEW(arena, FileRef, 1);
    if (ware.asset_bytes > 0) {
        uint8_t *noise = KILN_NEW(arena, uint8_t, ware.asset_bytes);
        randombytes_buf_deterministic(noise, ware.asset_bytes, (const uint8_t *)content.hash.hex);
        *asset = shelve(rig, SHELF_ASSET, (KilnBytes){noise, ware.asset_bytes});
    }
    return (ListedPack){content,         shelve(rig, SHELF_ENVELOPE, envelope),
                        .platforms = 1,  .rollout = ROLLOUT_EVERYONE,
                        .assets = asset, .asset_count = ware.asset_bytes > 0};
}

void rig_publish(Rig *rig, const Ware *wares) {
    KilnArena *arena = &rig->arena;
    ListedPack packs[MOST_WARES];
    ListedItem items[MOST_WARES];
    Revision revisions[MOST_WARES];
    Kill entries[MOST_WARES];
    KillList kills = {++rig->version, START + YEAR, entries};
    ContentList list = {kills.version, kills.expires, .formulas = true, packs, items};
    for (uint32_t i = 0; wares[i].id; i++) {
        packs[list.pack_count++] = list_ware(rig, wares[i]);
        revisions[i] = (Revision){wares[i].rev, i};
        if (i == 0 || strcmp(wares[i].id, wares[i - 1].id) != 0) {
            items[list.item_count++] = (ListedItem){wares[i].id, "rig", &revisions[i]};
        }
        items[list.item_count - 1].revision_count++;
        if (wares[i].pulled) {
            entries[kills.count++] = (Kill){packs[i].content.hash};
        }
    }
    list.kills = shelve(rig, SHELF_KILLS,
                        kiln_seal(arena, (Purpose){SEAL_KILLS, "game", "live"}, &rig->list,
                                  kiln_kills_encode(arena, &kills)));
    serve(rig, kiln_path_of_list("live"),
          kiln_seal(arena, (Purpose){SEAL_LIST, "game", "live"}, &rig->list,
                    kiln_list_encode(arena, &list)));
}

// The rig.

static int64_t time_now(void *context) {
    return ((Rig *)context)->now;
}

static void wait_for(void *context, uint32_t milliseconds) {
    ((Rig *)context)->waited += milliseconds;
}

int rig_open(void **state) {
    Rig *rig = *state = calloc(1, sizeof *rig);
    kiln_trust_start(NULL);
    *rig = (Rig){.engine = brawl_engine(),
                 kiln_key_pair((uint8_t[KEY_BYTES]){1}),
                 kiln_key_pair((uint8_t[KEY_BYTES]){2}),
                 kiln_key_pair((uint8_t[KEY_BYTES]){3}),
                 .folder = "/tmp/kiln-store-XXXXXX",
                 .files.left = -1,
                 .allocations.left = -1,
                 .now = START};
    char *key = KILN_NEW(&rig->arena, char, 2 * KEY_BYTES + 1);
    rig->root_key = sodium_bin2hex(key, 2 * KEY_BYTES + 1, rig->root.public.bytes, KEY_BYTES);
    Root root = {1, START + YEAR, {&rig->gate.public, 1}, {&rig->list.public, 1}};
    serve(rig, (Path){PATH_ROOT},
          kiln_seal(&rig->arena, (Purpose){SEAL_ROOT, "game", ""}, &rig->root,
                    kiln_root_encode(&rig->arena, &root)));
    rig->desc = (KilnClientDesc){
        "game",
        "live",
        &rig->root_key,
        1,
        "player",
        .app = 1,
        .report_failures = true,
        .allocator = {allocate, release, rig},
        .files = {read_file, append_file, commit_file, remove_file, list_files, rig},
        .transport = {get, post, rig},
        .clock = {time_now, wait_for, rig},
    };
    return mkdtemp(rig->folder) ? 0 : -1;
}

static void discard(void *folder, const char *name) {
    kiln_folder_files(folder).remove(folder, name);
}

void rig_empty_store(Rig *rig) {
    kiln_folder_files(rig->folder).list(rig->folder, discard, rig->folder);
}

int rig_close(void **state) {
    Rig *rig = *state;
    rig_empty_store(rig);
    rmdir(rig->folder);
    kiln_engine_destroy(rig->engine);
    kiln_arena_release(&rig->arena);
    free(rig);
    return 0;
}

bool rig_holds(Rig *rig, Ware ware) {
    return access(kiln_arena_print(&rig->arena, "%s/%s", rig->folder, rig_hash(rig, ware).hex),
                  F_OK) == 0;
}

KilnClient *rig_client(Rig *rig) {
    KilnClient *client;
    assert_int_equal(kiln_client_open(&rig->desc, &client, NULL), KILN_OK);
    return client;
}

void rig_sync(KilnClient *client) {
    KilnError error = {0};
    kiln_client_sync(client, &(KilnUpdateDesc){0}, &error);
    assert_string_equal(error.message, "");
}

const char *rig_catalogue(Rig *rig, KilnClient *client, bool loading) {
    KilnCatalogue catalogue = kiln_client_catalogue(client);
    const char *text = "";
    for (const KilnItem *item = catalogue.items; item < catalogue.items + catalogue.count; item++) {
        text = kiln_arena_print(&rig->arena, "%s%s%s %u", text, *text ? ", " : "", item->id,
                                item->rev);
        if (loading) {
            KilnLoan *loan;
            assert_int_equal(
                kiln_loan_begin(client, rig->engine, item->pack, KILN_USUAL_VARIANT, &loan, NULL),
                KILN_OK);
            assert_int_equal(kiln_pack_find(kiln_loan_pack(loan), item->id)->header.rev, item->rev);
            kiln_loan_end(loan);
        }
    }
    return text;
}
