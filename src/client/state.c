#include "client/state.h"

#include "client/client.h"
#include "client/saved.h"
#include "client/view.h"
#include "trust/seal.h"

#include <stdlib.h>

#define STATE_FILE "state"
#define STATE_DRAFT "state.new"

static Stock *find_stock(Stock *stock, uint32_t count, const Digest *hash) {
    return count ? bsearch(hash, stock, count, sizeof *stock, kiln_digest_compare) : NULL;
}

Stock *kiln_state_stock(const State *state, const Digest *hash) {
    return find_stock(state->stock, state->stock_count, hash);
}

void kiln_state_destroy(State *state) {
    if (state) {
        kiln_arena_release(&state->arena);
    }
}

// Papers.

static KilnBytes copy_bytes(KilnArena *arena, KilnBytes bytes) {
    const uint8_t *data = kiln_arena_copy(arena, bytes.data, bytes.size);
    return (KilnBytes){data, data ? bytes.size : 0};
}

// The lists were checked when they came, and stay good for play after their key is retired. The
// root is checked again, as an update of the app may have withdrawn the key that signed it.
static void open_papers(State *state, const Setup *setup, const Papers *papers) {
    KilnArena *arena = &state->arena;
    const char *game = setup->desc.game;
    const char *channel = setup->desc.channel;
    Sealed sealed;

    KilnBytes root = copy_bytes(arena, papers->root);
    if (kiln_seal_open(root, (Purpose){SEAL_ROOT, game, ""}, setup->root_keys, &sealed, NULL) ||
        kiln_root_decode(sealed.payload, arena, &state->root, NULL)) {
        state->root = (Root){0};
        return;
    }
    state->papers.root = root;

    KilnBytes kills = copy_bytes(arena, papers->kills);
    if (kiln_seal_reopen(kills, (Purpose){SEAL_KILLS, game, channel}, &sealed, NULL) ||
        kiln_kills_decode(sealed.payload, arena, &state->kills, NULL)) {
        state->kills = (KillList){0};
        return;
    }
    state->papers.kills = kills;
    state->papers.floor = papers->floor;

    KilnBytes list = copy_bytes(arena, papers->list);
    if (kiln_seal_reopen(list, (Purpose){SEAL_LIST, game, channel}, &sealed, NULL) ||
        kiln_list_decode(sealed.payload, arena, &state->list, NULL)) {
        state->list = (ContentList){0};
        return;
    }
    state->papers.list = list;
}

// Stock.

static uint32_t count_files(const ContentList *list) {
    uint32_t count = list->pack_count;
    for (uint32_t i = 0; i < list->pack_count; i++) {
        count += list->packs[i].asset_count;
    }
    return count;
}

static void add_files(State *state, const ContentList *list, Seconds now) {
    for (uint32_t i = 0; i < list->pack_count; i++) {
        const ListedPack *pack = &list->packs[i];
        state->stock[state->stock_count++] = (Stock){pack->content.hash, now > 0 ? now : 1};
        for (uint32_t j = 0; j < pack->asset_count; j++) {
            state->stock[state->stock_count++] = (Stock){pack->assets[j].hash};
        }
    }
}

static void sort_stock(State *state) {
    qsort(state->stock, state->stock_count, sizeof(Stock), kiln_digest_compare);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < state->stock_count; i++) {
        if (kept == 0 || !kiln_digest_equal(&state->stock[kept - 1].hash, &state->stock[i].hash)) {
            state->stock[kept++] = state->stock[i];
        }
    }
    state->stock_count = kept;
}

// With `keep_all`, what was known of packs that are no longer listed is kept too.
static void take_stock(State *state, const Saved *saved, const ContentList *coming, bool keep_all,
                       Seconds now) {
    uint32_t room = count_files(&state->list) + count_files(coming) + saved->stock_count;
    state->stock = KILN_NEW(&state->arena, Stock, room);
    if (!state->stock) {
        return;
    }
    add_files(state, &state->list, now);
    add_files(state, coming, now);
    for (uint32_t i = 0; keep_all && i < saved->stock_count; i++) {
        state->stock[state->stock_count++] = saved->stock[i];
    }
    sort_stock(state);

    for (Stock *stock = state->stock; stock < state->stock + state->stock_count; stock++) {
        const Stock *known = find_stock(saved->stock, saved->stock_count, &stock->hash);
        if (known) {
            *stock =
                (Stock){known->hash, known->used, known->strikes, known->vouched, known->voucher};
        }
    }
    for (uint32_t i = 0; i < state->kills.count; i++) {
        Stock *stock = kiln_state_stock(state, &state->kills.entries[i].pack);
        if (stock) {
            stock->pulled = !state->kills.entries[i].restored;
        }
    }
}

static void note_present(void *state, const char *name) {
    Digest hash;
    Stock *stock = kiln_digest_parse(name, &hash) ? kiln_state_stock(state, &hash) : NULL;
    if (stock) {
        stock->present = true;
    }
}

static KilnStatus make_state(const Setup *setup, const Saved *saved, const ContentList *coming,
                             bool keep_all, State **made, KilnError *error) {
    KilnArena arena = {setup->desc.allocator};
    State *state = KILN_NEW(&arena, State, 1);
    if (state) {
        state->arena = arena;
        open_papers(state, setup, &saved->papers);
        take_stock(state, saved, coming ? coming : &(ContentList){0}, keep_all, setup_now(setup));
        state->items = KILN_NEW(&state->arena, KilnItem, state->list.item_count);
        state->packs = KILN_NEW(&state->arena, const ListedPack *, state->list.item_count);
    }
    if (!state || state->arena.exhausted) {
        kiln_state_destroy(state);
        return kiln_fail(error, KILN_OUT_OF_MEMORY, "there is no memory for the store's state");
    }
    const KilnFiles *files = &setup->desc.files;
    if (files->list(files->context, note_present, state) != KILN_OK) {
        kiln_state_destroy(state);
        return kiln_fail(error, KILN_DISK_FAILED, "the store's folder cannot be read");
    }
    kiln_view_refresh(setup, state);
    *made = state;
    return KILN_OK;
}

KilnStatus kiln_state_follow(const Setup *setup, const State *earlier, const Papers *papers,
                             const ContentList *coming, State **state, KilnError *error) {
    Saved saved = {setup->desc.app, *papers, earlier->stock, earlier->stock_count};
    bool same_list = papers->list.data == earlier->papers.list.data;
    return make_state(setup, &saved, coming, same_list && !coming, state, error);
}

// The file.

static KilnStatus read_saved(const Setup *setup, KilnArena *arena, Saved *saved, KilnError *error) {
    const KilnFiles *files = &setup->desc.files;
    KilnBytes bytes;
    KilnStatus status = files->read(files->context, STATE_FILE, SAVED_MOST_BYTES, arena, &bytes);
    if (status == KILN_DISK_FAILED || status == KILN_OUT_OF_MEMORY) {
        return kiln_fail(error, status, "the store's state cannot be read");
    }
    status = status == KILN_OK ? kiln_saved_decode(bytes, arena, saved, error) : KILN_CORRUPT;
    if (status == KILN_CORRUPT) {
        *saved = (Saved){0};
        return KILN_OK;
    }
    return status;
}

KilnStatus kiln_state_read(const Setup *setup, State **state, KilnError *error) {
    KilnArena scratch = {setup->desc.allocator};
    Saved saved = {0};
    KilnStatus status = read_saved(setup, &scratch, &saved, error);
    if (status == KILN_OK) {
        // Another version of the app may well play what this one could not.
        for (uint32_t i = 0; saved.app != setup->desc.app && i < saved.stock_count; i++) {
            saved.stock[i].strikes = 0;
        }
        status = make_state(setup, &saved, NULL, true, state, error);
    }
    kiln_arena_release(&scratch);
    return status;
}

KilnStatus kiln_state_write(const Setup *setup, const State *state, KilnError *error) {
    const KilnFiles *files = &setup->desc.files;
    KilnArena scratch = {setup->desc.allocator};
    KilnBytes bytes = kiln_saved_encode(
        &scratch, &(Saved){setup->desc.app, state->papers, state->stock, state->stock_count});

    KilnStatus status = KILN_OK;
    if (!bytes.data) {
        status = kiln_fail(error, KILN_OUT_OF_MEMORY, "there is no memory to save the store");
    } else if (files->remove(files->context, STATE_DRAFT) != KILN_OK ||
               files->append(files->context, STATE_DRAFT, bytes) != KILN_OK ||
               files->commit(files->context, STATE_DRAFT, STATE_FILE) != KILN_OK) {
        status = kiln_fail(error, KILN_DISK_FAILED, "the store's state cannot be written");
    }
    kiln_arena_release(&scratch);
    return status;
}
