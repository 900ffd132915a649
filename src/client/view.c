#include "client/view.h"

#include "client/client.h"

#include <stdlib.h>
#include <string.h>

typedef bool PackTest(View view, const ListedPack *pack);

static bool with_libraries(View view, const ListedPack *pack, PackTest *test) {
    for (uint32_t i = 0; i < pack->library_count; i++) {
        if (!test(view, &view.list->packs[pack->libraries[i]])) {
            return false;
        }
    }
    return test(view, pack);
}

// A library goes wherever what needs it goes, so only the pack itself is asked.
bool kiln_view_fits(View view, const ListedPack *pack) {
    const KilnClientDesc *desc = &view.setup->desc;
    return (pack->platforms >> desc->platform & 1) && pack->engine <= KILN_ENGINE_API &&
           pack->simulation <= KILN_ENGINE_SIM && pack->app <= desc->app;
}

static bool is_allowed(View view, const ListedPack *pack) {
    for (uint32_t i = 0; i < pack->asset_count; i++) {
        if (kiln_state_stock(view.state, &pack->assets[i].hash)->unavailable) {
            return false;
        }
    }
    const Stock *stock = kiln_state_stock(view.state, &pack->content.hash);
    return !stock->pulled && !stock->unavailable && stock->strikes < STRIKES_TO_SET_ASIDE;
}

bool kiln_view_vouched(View view, const Stock *stock) {
    return stock->vouched && kiln_keys_hold(view.state->root.gate_keys, &stock->voucher);
}

static bool is_held(View view, const ListedPack *pack) {
    for (uint32_t i = 0; i < pack->asset_count; i++) {
        if (!kiln_state_stock(view.state, &pack->assets[i].hash)->present) {
            return false;
        }
    }
    const Stock *stock = kiln_state_stock(view.state, &pack->content.hash);
    return stock->present && kiln_view_vouched(view, stock);
}

bool kiln_view_allows(View view, const ListedPack *pack) {
    return kiln_view_fits(view, pack) && with_libraries(view, pack, is_allowed);
}

bool kiln_view_holds(View view, const ListedPack *pack) {
    return with_libraries(view, pack, is_held);
}

Candidates kiln_view_candidates(View view, const ListedItem *item) {
    Candidates candidates = {0};
    const Revision *others[LIST_MOST_REVISIONS];
    uint32_t other_count = 0;
    for (uint32_t i = 0; i < item->revision_count; i++) {
        const ListedPack *pack = &view.list->packs[item->revisions[i].pack];
        if (!kiln_view_fits(view, pack)) {
            continue;
        }
        if (kiln_rollout_includes(pack, view.setup->desc.player)) {
            candidates.revisions[candidates.count++] = &item->revisions[i];
        } else {
            others[other_count++] = &item->revisions[i];
        }
    }
    candidates.offered = candidates.count;
    for (uint32_t i = 0; i < other_count; i++) {
        candidates.revisions[candidates.count++] = others[i];
    }
    return candidates;
}

const ListedPack *kiln_list_pack(const ContentList *list, const char *hash) {
    size_t length =
        strlen(hash) == KILN_SHORT_HASH_DIGITS ? KILN_SHORT_HASH_DIGITS : sizeof(Digest);
    for (uint32_t i = 0; i < list->pack_count; i++) {
        if (strncmp(list->packs[i].content.hash.hex, hash, length) == 0) {
            return &list->packs[i];
        }
    }
    return NULL;
}

static int compare_id(const void *id, const void *item) {
    return strcmp(id, ((const ListedItem *)item)->id);
}

const ListedItem *kiln_list_item(const ContentList *list, const char *id) {
    return list->item_count
               ? bsearch(id, list->items, list->item_count, sizeof(ListedItem), compare_id)
               : NULL;
}

void kiln_view_refresh(const Setup *setup, State *state) {
    const ContentList *list = &state->list;
    View view = {setup, state, list};
    state->item_count = 0;
    for (uint32_t i = 0; i < list->item_count; i++) {
        const ListedItem *item = &list->items[i];
        Candidates candidates = kiln_view_candidates(view, item);
        for (uint32_t choice = 0; choice < candidates.count; choice++) {
            const Revision *revision = candidates.revisions[choice];
            const ListedPack *pack = &list->packs[revision->pack];
            if (kiln_view_allows(view, pack) && kiln_view_holds(view, pack)) {
                state->packs[state->item_count] = pack;
                state->items[state->item_count++] =
                    (KilnItem){item->id, item->kind, pack->content.hash.hex, revision->rev,
                               .offered = choice<candidates.offered, .fallback = choice> 0};
                break;
            }
        }
    }
}
