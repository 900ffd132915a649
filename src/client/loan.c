// Loading from the store. Every file is checked against its hash each time that it is read.
#include "client/client.h"
#include "client/view.h"
#include "kiln/asset.h"

#include <string.h>

// The hashes of the packs on loan, one after another. It is read only after a crash.
#define LOANS_FILE "loans"

enum { MOST_LOANS_RECALLED = 4096, SECONDS_THAT_ARE_PLAY = 5 };

static void record_loans(const KilnClient *client) {
    const KilnFiles *files = &client->setup.desc.files;
    bool recording = files->remove(files->context, LOANS_FILE) == KILN_OK;
    for (const KilnLoan *loan = client->loans; recording && loan; loan = loan->next) {
        KilnBytes hash = {(const uint8_t *)loan->hash.hex, KILN_HASH_DIGITS};
        recording = files->append(files->context, LOANS_FILE, hash) == KILN_OK;
    }
}

static bool comes_earlier(KilnBytes hashes, size_t at) {
    for (size_t before = 0; before < at; before += KILN_HASH_DIGITS) {
        if (memcmp(hashes.data + before, hashes.data + at, KILN_HASH_DIGITS) == 0) {
            return true;
        }
    }
    return false;
}

static void save_strikes(KilnClient *client) {
    kiln_view_refresh(&client->setup, client->state);
    client->unsaved = kiln_state_write(&client->setup, client->state, NULL) != KILN_OK;
    client->urgent = true;
}

void kiln_loans_recall(KilnClient *client) {
    const KilnFiles *files = &client->setup.desc.files;
    KilnArena scratch = {client->setup.desc.allocator};
    KilnBytes hashes;
    if (client->setup.desc.crashed &&
        files->read(files->context, LOANS_FILE, (size_t)MOST_LOANS_RECALLED * KILN_HASH_DIGITS,
                    &scratch, &hashes) == KILN_OK) {
        for (size_t at = 0; at + KILN_HASH_DIGITS <= hashes.size; at += KILN_HASH_DIGITS) {
            Digest hash = {""};
            memcpy(hash.hex, hashes.data + at, KILN_HASH_DIGITS);
            Stock *stock = kiln_state_stock(client->state, &hash);
            if (stock && !comes_earlier(hashes, at)) {
                stock->strikes++;
                kiln_report_add(&client->report, MISHAP_CRASH, &hash);
            }
        }
        save_strikes(client);
    }
    kiln_arena_release(&scratch);
    record_loans(client);
}

// A file that has changed is evicted, so that the next update fetches it again.
static KilnStatus read_checked(KilnLoan *loan, const FileRef *ref, KilnArena *arena,
                               KilnBytes *bytes, KilnError *error) {
    KilnClient *client = loan->client;
    const KilnFiles *files = &client->setup.desc.files;
    Stock *stock = kiln_state_stock(client->state, &ref->hash);
    if (stock && !stock->present) {
        return kiln_fail(error, KILN_CORRUPT, "%s is still to be fetched again", ref->hash.hex);
    }
    KilnStatus status = files->read(files->context, ref->hash.hex, ref->size, arena, bytes);
    if (status == KILN_DISK_FAILED || status == KILN_OUT_OF_MEMORY) {
        return kiln_fail(error, status, "%s cannot be read from the store", ref->hash.hex);
    }
    if (status == KILN_OK && kiln_ref_matches(ref, *bytes)) {
        return KILN_OK;
    }
    files->remove(files->context, ref->hash.hex);
    if (stock) {
        stock->present = false;
        kiln_view_refresh(&client->setup, client->state);
    }
    kiln_report_add(&client->report, MISHAP_CORRUPT, &loan->hash);
    client->waiting++;
    client->urgent = true;
    return kiln_fail(error, KILN_CORRUPT, "%s was damaged in the store, and will be fetched again",
                     ref->hash.hex);
}

static const FileRef *find_file(const KilnLoan *loan, const char *hash) {
    for (uint32_t i = 0; i < loan->file_count; i++) {
        if (strcmp(loan->files[i].hash.hex, hash) == 0) {
            return &loan->files[i];
        }
    }
    return NULL;
}

static KilnStatus check_assets(const KilnLoan *loan, const KilnPack *pack, KilnError *error) {
    KilnAssets assets = kiln_pack_assets(pack);
    for (uint32_t i = 0; i < assets.count; i++) {
        if (!find_file(loan, assets.items[i].file->hash)) {
            return kiln_fail(error, KILN_INVALID, "the content list does not declare the asset %s",
                             assets.items[i].file->hash);
        }
    }
    return KILN_OK;
}

// The bytes are the approved ones, so fetching them again would not help.
static KilnStatus set_aside(KilnLoan *loan, KilnStatus status, KilnError *error) {
    KilnClient *client = loan->client;
    kiln_state_stock(client->state, &loan->hash)->strikes = STRIKES_TO_SET_ASIDE;
    save_strikes(client);
    if (status == KILN_TOO_NEW) {
        return status;
    }
    kiln_report_add(&client->report, MISHAP_INVALID, &loan->hash);
    if (error) {
        error->status = KILN_INVALID;
    }
    return KILN_INVALID;
}

// It is given only the libraries that the list declares, whatever else is in the store.
static KilnStatus load_pack(KilnLoan *loan, const KilnEngine *engine, const ListedPack *listed,
                            KilnVariant variant, KilnError *error) {
    FileRef *file = &loan->files[loan->file_count++];
    *file = listed->content;
    for (uint32_t i = 0; i < listed->asset_count; i++) {
        loan->files[loan->file_count++] = listed->assets[i];
    }
    KilnArena scratch = {loan->arena.allocator};
    KilnPackDesc desc = {{0}, variant, loan->packs, loan->pack_count};
    KilnStatus status = read_checked(loan, file, &scratch, &desc.bytes, error);
    if (status == KILN_OK) {
        KilnPack *pack = NULL;
        status = kiln_pack_load_with(engine, &desc, &pack, error);
        if (status == KILN_OK) {
            loan->packs[loan->pack_count++] = (KilnLibrary){file->hash.hex, pack};
            status = check_assets(loan, pack, error);
        }
        if (status != KILN_OK && status != KILN_OUT_OF_MEMORY && status != KILN_MISUSE) {
            status = set_aside(loan, status, error);
        }
    }
    kiln_arena_release(&scratch);
    return status;
}

static KilnLoan *make_loan(KilnClient *client, const ListedPack *pack) {
    uint32_t files = 1 + pack->asset_count;
    for (uint32_t i = 0; i < pack->library_count; i++) {
        files += 1 + client->state->list.packs[pack->libraries[i]].asset_count;
    }
    KilnArena arena = {client->setup.desc.allocator};
    KilnLoan *loan = KILN_NEW(&arena, KilnLoan, 1);
    KilnLibrary *packs = KILN_NEW(&arena, KilnLibrary, pack->library_count + 1);
    FileRef *refs = KILN_NEW(&arena, FileRef, files);
    if (!loan || arena.exhausted) {
        kiln_arena_release(&arena);
        return NULL;
    }
    *loan = (KilnLoan){
        arena, client,       client->loans, pack->content.hash, setup_now(&client->setup),
        packs, .files = refs};
    return loan;
}

KilnStatus kiln_loan_begin(KilnClient *client, const KilnEngine *engine, const char *hash,
                           KilnVariant variant, KilnLoan **loan, KilnError *error) {
    *loan = NULL;
    if (!kiln_client_has(client, hash)) {
        return kiln_fail(error, KILN_NOT_FOUND, "the store has no approved pack %s", hash);
    }
    const ContentList *list = &client->state->list;
    const ListedPack *pack = kiln_list_pack(list, hash);
    KilnLoan *made = make_loan(client, pack);
    if (!made) {
        return kiln_fail(error, KILN_OUT_OF_MEMORY, "there is no memory to load %s", hash);
    }

    // It is recorded first, as loading may itself be what crashes.
    client->loans = made;
    record_loans(client);

    KilnStatus status = KILN_OK;
    for (uint32_t i = 0; status == KILN_OK && i < pack->library_count; i++) {
        status = load_pack(made, engine, &list->packs[pack->libraries[i]], variant, error);
    }
    status = status == KILN_OK ? load_pack(made, engine, pack, variant, error) : status;
    if (status != KILN_OK) {
        kiln_loan_end(made);
        return status;
    }
    *loan = made;
    return KILN_OK;
}

const KilnPack *kiln_loan_pack(const KilnLoan *loan) {
    return loan->packs[loan->pack_count - 1].pack;
}

KilnLoaned kiln_loan_packs(const KilnLoan *loan) {
    return (KilnLoaned){loan->packs, loan->pack_count};
}

KilnStatus kiln_loan_read(KilnLoan *loan, const char *hash, KilnArena *arena, KilnBytes *bytes,
                          KilnError *error) {
    const FileRef *file = find_file(loan, hash);
    return file ? read_checked(loan, file, arena, bytes, error)
                : kiln_fail(error, KILN_NOT_FOUND, "the loan has no file %s", hash);
}

// A game borrows a pack for a moment to read its name or draw its picture, and that is not play.
static void note_use(const KilnLoan *loan) {
    KilnClient *client = loan->client;
    Stock *stock = kiln_state_stock(client->state, &loan->hash);
    Seconds now = setup_now(&client->setup);
    if (stock && now >= loan->began + SECONDS_THAT_ARE_PLAY) {
        stock->used = now;
        client->unsaved = true;
    }
}

void kiln_loan_end(KilnLoan *loan) {
    if (!loan) {
        return;
    }
    note_use(loan);
    KilnLoan **link = &loan->client->loans;
    while (*link != loan) {
        link = &(*link)->next;
    }
    *link = loan->next;
    record_loans(loan->client);
    while (loan->pack_count > 0) {
        kiln_pack_destroy((KilnPack *)loan->packs[--loan->pack_count].pack);
    }
    kiln_arena_release(&loan->arena);
}
