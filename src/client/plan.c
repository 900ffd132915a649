#include "client/plan.h"

#include "client/fetch.h"
#include "client/view.h"

#include <stdlib.h>
#include <string.h>

typedef enum Need {
    NEED_NONE,
    NEED_IDLE,    // It is kept while there is room, and never fetched.
    NEED_SPARE,   // It may be wanted: by a room, as a fallback, or after an update of the app.
    NEED_PLAYING, // It is what the player has of an item, until the next revision arrives.
    NEED_OFFERED,
    NEED_PINNED, // It is owned or was asked for, so it is kept even past the store's capacity.
} Need;

typedef struct Claim {
    const ContentList *list;
    const ListedPack *pack;
    Need need;
    bool fetch;
    Seconds used;
} Claim;

typedef struct Planner {
    View view;
    Plan *plan;
    Claim *claims; // One for each pack of the view's list, and then for each of the state's.
    uint64_t bytes;
} Planner;

// Claims.

static void claim(Claim *claims, const ContentList *list, const ListedPack *pack, Need need,
                  bool fetch) {
    Claim *found = &claims[pack - list->packs];
    found->need = need > found->need ? need : found->need;
    found->fetch |= fetch;
}

// The first revision that can be played is fetched. An owner has the one after it too.
static void claim_item(Planner *planner, const ListedItem *item, bool owned) {
    View view = planner->view;
    Candidates candidates = kiln_view_candidates(view, item);
    uint32_t taken = 0;
    for (uint32_t i = 0; i < candidates.count && taken < (owned ? 2 : 1); i++) {
        const ListedPack *pack = &view.list->packs[candidates.revisions[i]->pack];
        if (!kiln_view_allows(view, pack)) {
            continue;
        }
        Need need = i < candidates.offered ? NEED_OFFERED : NEED_SPARE;
        if (owned) {
            need = taken == 0 || kiln_view_holds(view, pack) ? NEED_PINNED : NEED_SPARE;
        }
        claim(planner->claims, view.list, pack, need, true);
        taken++;
    }
}

static void claim_listed(Planner *planner, const KilnUpdateDesc *desc) {
    View view = planner->view;
    const ContentList *list = view.list;
    for (uint32_t i = 0; i < list->pack_count; i++) {
        const ListedPack *pack = &list->packs[i];
        const Stock *stock = kiln_state_stock(view.state, &pack->content.hash);
        bool early = (pack->platforms >> view.setup->desc.platform & 1) &&
                     !kiln_view_fits(view, pack) && !stock->pulled && !stock->unavailable;
        claim(planner->claims, list, pack, early ? NEED_SPARE : NEED_IDLE, early);
    }
    for (uint32_t i = 0; i < list->item_count; i++) {
        claim_item(planner, &list->items[i], false);
    }
    for (uint32_t i = 0; i < desc->owned_count; i++) {
        const ListedItem *item = kiln_list_item(list, desc->owned[i]);
        if (item) {
            claim_item(planner, item, true);
        }
    }
    for (uint32_t i = 0; i < desc->wanted_count; i++) {
        const ListedPack *pack = kiln_list_pack(list, desc->wanted[i]);
        if (pack && kiln_view_allows(view, pack)) {
            claim(planner->claims, list, pack, NEED_PINNED, true);
        }
    }
}

// The catalogue must stay playable in case the update does not finish.
static void claim_playing(Planner *planner, const KilnClient *client, const KilnUpdateDesc *desc) {
    const State *state = client->state;
    Claim *claims = planner->claims + planner->view.list->pack_count;
    for (uint32_t i = 0; i < state->item_count; i++) {
        claim(claims, &state->list, state->packs[i], NEED_PLAYING, false);
    }
    for (uint32_t i = 0; i < desc->owned_count; i++) {
        const KilnItem *item = kiln_client_item(client, desc->owned[i]);
        if (item) {
            claim(claims, &state->list, state->packs[item - state->items], NEED_PINNED, false);
        }
    }
}

static uint32_t start_claims(Claim *claims, const State *state, const ContentList *list) {
    for (uint32_t i = 0; i < list->pack_count; i++) {
        const ListedPack *pack = &list->packs[i];
        claims[i] = (Claim){list, pack, .used = kiln_state_stock(state, &pack->content.hash)->used};
    }
    return list->pack_count;
}

// Among equals the pack that was listed later, and so is newer, comes first.
static int compare_claims(const void *first, const void *second) {
    const Claim *a = first;
    const Claim *b = second;
    if (a->need != b->need) {
        return a->need > b->need ? -1 : 1;
    }
    if (a->used != b->used) {
        return a->used > b->used ? -1 : 1;
    }
    ptrdiff_t later = (a->pack - a->list->packs) - (b->pack - b->list->packs);
    return later > 0 ? -1 : later < 0;
}

// Filling the store.

static bool *kept_flag(const Planner *planner, const Stock *stock) {
    return &planner->plan->kept[stock - planner->view.state->stock];
}

// With `take` false it only measures. Gives the bytes that the file adds.
static uint64_t keep_file(Planner *planner, const Claim *claim, const FileRef *file,
                          const ListedPack *pack, bool take) {
    const Stock *stock = kiln_state_stock(planner->view.state, &file->hash);
    if (*kept_flag(planner, stock) || !(stock->present || claim->fetch)) {
        return 0;
    }
    *kept_flag(planner, stock) = take;
    bool lacking = !stock->present || (pack && !kiln_view_vouched(planner->view, stock));
    if (take && claim->fetch && lacking) {
        Plan *plan = planner->plan;
        plan->downloads[plan->count++] =
            (Download){*file, pack, stock->present, claim->need <= NEED_SPARE};
    }
    return file->size;
}

static uint64_t keep_claim(Planner *planner, const Claim *claim, bool take) {
    uint64_t bytes = 0;
    for (uint32_t i = 0; i <= claim->pack->library_count; i++) {
        const ListedPack *pack = i < claim->pack->library_count
                                     ? &claim->list->packs[claim->pack->libraries[i]]
                                     : claim->pack;
        for (uint32_t j = 0; j < pack->asset_count; j++) {
            bytes += keep_file(planner, claim, &pack->assets[j], NULL, take);
        }
        bytes += keep_file(planner, claim, &pack->content, pack, take);
    }
    return bytes;
}

// What is on loan takes room whether or not anything still claims it.
static uint64_t bytes_only_on_loan(const Planner *planner, const KilnClient *client) {
    uint64_t bytes = 0;
    for (const KilnLoan *loan = client->loans; loan; loan = loan->next) {
        for (uint32_t i = 0; i < loan->file_count; i++) {
            const Stock *stock = kiln_state_stock(client->state, &loan->files[i].hash);
            bytes += stock && *kept_flag(planner, stock) ? 0 : loan->files[i].size;
        }
    }
    return bytes;
}

bool kiln_plan_make(const KilnClient *client, const ContentList *list, const KilnUpdateDesc *desc,
                    KilnArena *arena, Plan *plan) {
    const State *state = client->state;
    *plan = (Plan){KILN_NEW(arena, Download, state->stock_count),
                   .kept = KILN_NEW(arena, bool, state->stock_count)};
    Planner planner = {{&client->setup, state, list},
                       plan,
                       KILN_NEW(arena, Claim, list->pack_count + state->list.pack_count)};
    if (!plan->downloads || !plan->kept || !planner.claims) {
        return false;
    }
    uint32_t count = start_claims(planner.claims, state, list);
    count += start_claims(planner.claims + count, state, &state->list);
    claim_listed(&planner, desc);
    claim_playing(&planner, client, desc);
    qsort(planner.claims, count, sizeof(Claim), compare_claims);

    for (const Claim *next = planner.claims; next < planner.claims + count; next++) {
        if (next->need == NEED_NONE) {
            break;
        }
        uint64_t after = planner.bytes + keep_claim(&planner, next, false);
        bool until_replaced = next->need == NEED_PLAYING && list != &state->list;
        if (next->need == NEED_PINNED || until_replaced ||
            after + bytes_only_on_loan(&planner, client) <= client->setup.desc.capacity) {
            planner.bytes += keep_claim(&planner, next, true);
        }
    }
    return true;
}

// Evicting.

typedef struct Eviction {
    KilnClient *client;
    const Plan *plan;
    bool failed;
} Eviction;

static bool is_on_loan(const KilnClient *client, const Digest *hash) {
    for (const KilnLoan *loan = client->loans; loan; loan = loan->next) {
        for (uint32_t i = 0; i < loan->file_count; i++) {
            if (kiln_digest_equal(&loan->files[i].hash, hash)) {
                return true;
            }
        }
    }
    return false;
}

// A file with any other name is not the store's, and is left alone.
static void evict_file(void *context, const char *name) {
    Eviction *eviction = context;
    KilnClient *client = eviction->client;
    Digest hash;
    if (!kiln_digest_parse(name, &hash) && !kiln_part_parse(name, &hash)) {
        return;
    }
    Stock *stock = kiln_state_stock(client->state, &hash);
    if ((stock && eviction->plan->kept[stock - client->state->stock]) ||
        is_on_loan(client, &hash)) {
        return;
    }
    const KilnFiles *files = &client->setup.desc.files;
    eviction->failed |= files->remove(files->context, name) != KILN_OK;
    if (stock) {
        stock->present = false;
    }
}

KilnStatus kiln_plan_evict(KilnClient *client, const Plan *plan, KilnError *error) {
    const KilnFiles *files = &client->setup.desc.files;
    Eviction eviction = {client, plan};
    bool listed = files->list(files->context, evict_file, &eviction) == KILN_OK;
    kiln_view_refresh(&client->setup, client->state);
    return listed && !eviction.failed
               ? KILN_OK
               : kiln_fail(error, KILN_DISK_FAILED, "old content cannot be removed from the store");
}
