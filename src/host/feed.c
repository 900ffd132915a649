#include "host/state.h"

#include "document/engine.h"
#include "host/crash.h"
#include "studio/path.h"

#include <glib.h>

// However fast a room's members change what they wear, the registry is asked only this often.
#define ERRAND_SECONDS 2.0

// Stocking the shelf.

static bool is_due_to_player(const Host *host, const KilnItem *item) {
    return item->offered || needs_has(host->feed.needs.items, item->id);
}

static bool is_on_offer(const Host *host, const KilnItem *item) {
    const KilnKind *kind = kiln_engine_kind(host->call->engine, item->kind);
    return is_due_to_player(host, item) && kind &&
           (kind->playable || (kind->staged && host->call->game->shows_films));
}

// Reading each file through the client is what finds one that has been damaged.
static const Source *read_sources(KilnLoan *loan, const char *store, KilnArena *arena) {
    KilnLoaned loaned = kiln_loan_packs(loan);
    Source *sources = KILN_NEW(arena, Source, loaned.count);
    bool whole = true;
    for (uint32_t i = 0; whole && i < loaned.count; i++) {
        const KilnLibrary *pack = &loaned.packs[i];
        KilnBytes bytes = {0};
        whole = kiln_loan_read(loan, pack->hash, arena, &bytes, NULL) == KILN_OK;
        sources[i] = (Source){path_join(arena, store, pack->hash),
                              kiln_arena_copy(arena, bytes.data, bytes.size), bytes.size};

        KilnAssets assets = kiln_pack_assets(pack->pack);
        for (uint32_t j = 0; whole && j < assets.count; j++) {
            KilnArena scratch = tool_arena();
            whole =
                kiln_loan_read(loan, assets.items[j].file->hash, &scratch, &bytes, NULL) == KILN_OK;
            kiln_arena_release(&scratch);
        }
    }
    return whole ? sources : NULL;
}

static bool offers(const Host *host, const Bundle *bundle, const char *id) {
    const KilnItem *item = kiln_client_item(host->feed.subscription.client, id);
    return item && is_due_to_player(host, item) && strcmp(item->pack, bundle->delivered.hex) == 0;
}

// Another of a pack's items may have a newer revision elsewhere, or not be offered to this player.
static void keep_offered(Host *host, Bundle *bundle) {
    if (host->feed.wanted && kiln_room_set_has(host->feed.wanted, bundle->hash.hex)) {
        return;
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < bundle->map_count; i++) {
        if (offers(host, bundle, bundle->ids[i])) {
            bundle->ids[kept] = bundle->ids[i];
            bundle->cards[kept++] = bundle->cards[i];
        }
    }
    bundle->map_count = kept;

    kept = 0;
    for (uint32_t i = 0; i < bundle->film_count; i++) {
        if (offers(host, bundle, bundle->films[i]->header.id)) {
            bundle->films[kept++] = bundle->films[i];
        }
    }
    bundle->film_count = kept;
}

bool feed_load_bundle(Host *host, const char *hash, Bundle *bundle) {
    const Subscription *subscription = &host->feed.subscription;
    *bundle = (Bundle){job_begin(host->call)};
    KilnLoan *loan = NULL;
    kiln_loan_begin(subscription->client, host->call->engine, hash, host->variant, &loan, NULL);
    const Source *sources =
        loan ? read_sources(loan, subscription->store, &bundle->job->arena) : NULL;
    bool loaded = sources && bundle_load(bundle, bundle->job, sources, kiln_loan_packs(loan).count);
    kiln_loan_end(loan);
    if (!loaded) {
        bundle_release(bundle);
        return false;
    }
    bundle->delivered = bundle->hash;
    bundle->no_formulas = !kiln_client_catalogue(subscription->client).formulas;
    return true;
}

// From index 0, and then NULL.
static const char *wanted_pack(const Feed *feed, uint32_t index) {
    return feed->wanted && index < feed->wanted->count ? feed->wanted->packs[index].hash : NULL;
}

static Digest catalogue_digest(const Host *host) {
    KilnCatalogue catalogue = kiln_client_catalogue(host->feed.subscription.client);
    GString *text = g_string_new(catalogue.formulas ? "on" : "off");
    for (const KilnItem *item = catalogue.items; item < catalogue.items + catalogue.count; item++) {
        if (is_on_offer(host, item)) {
            g_string_append_printf(text, " %s %s", item->id, item->pack);
        }
    }
    for (uint32_t i = 0; wanted_pack(&host->feed, i); i++) {
        if (kiln_client_has(host->feed.subscription.client, wanted_pack(&host->feed, i))) {
            g_string_append_printf(text, " %s", wanted_pack(&host->feed, i));
        }
    }
    Digest digest = kiln_digest_of((KilnBytes){(const uint8_t *)text->str, text->len});
    g_string_free(text, TRUE);
    return digest;
}

// A pack that fails to load leaves the catalogue, so that is read again from its start.
static void stock_shelf(Host *host) {
    Feed *feed = &host->feed;
    KilnClient *client = feed->subscription.client;
    GArray *bundles = g_array_new(FALSE, FALSE, sizeof(Bundle));
    GHashTable *tried = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (uint32_t i = 0; i < kiln_client_catalogue(client).count;) {
        const KilnItem *item = &kiln_client_catalogue(client).items[i++];
        Digest hash;
        Bundle bundle;
        if (!is_on_offer(host, item) || !g_hash_table_add(tried, g_strdup(item->pack))) {
            continue;
        }
        if (kiln_digest_parse(item->pack, &hash) && feed_load_bundle(host, hash.hex, &bundle)) {
            g_array_append_val(bundles, bundle);
        } else {
            i = 0;
        }
    }
    for (uint32_t i = 0; wanted_pack(feed, i); i++) {
        Digest hash;
        Bundle bundle;
        if (kiln_digest_parse(wanted_pack(feed, i), &hash) && kiln_client_has(client, hash.hex) &&
            !g_hash_table_contains(tried, hash.hex) && feed_load_bundle(host, hash.hex, &bundle)) {
            g_array_append_val(bundles, bundle);
        }
    }
    for (guint i = 0; i < bundles->len; i++) {
        keep_offered(host, &g_array_index(bundles, Bundle, i));
    }
    host_forget(host);
    host->face.map =
        shelf_deliver(&host->shelf, (Bundle *)bundles->data, bundles->len, host->face.map);
    host_show_state(host);
    feed->shelved = catalogue_digest(host);
    g_hash_table_unref(tried);
    g_array_unref(bundles);
}

static void borrow(Host *host, Borrowed *borrowed, const Digest *pack) {
    if (!kiln_digest_equal(pack, &borrowed->pack)) {
        kiln_loan_end(borrowed->loan);
        *borrowed = (Borrowed){.pack = *pack};
        if (*pack->hex) {
            kiln_loan_begin(host->feed.subscription.client, host->call->engine, pack->hex,
                            host->variant, &borrowed->loan, NULL);
        }
    }
}

void feed_borrow_film(Host *host, const Bundle *bundle) {
    borrow(host, &host->feed.film, bundle ? &bundle->delivered : &(Digest){0});
}

// Marks the bundles that have been pulled, and gives whether the match in play has a film of one.
static bool find_pulled_films(Host *host) {
    Shelf *shelf = &host->shelf;
    Programme programme = host_programme(host);
    bool found = false;
    for (Bundle *bundle = shelf->delivered; bundle < shelf->delivered + shelf->delivered_count;
         bundle++) {
        bundle->pulled |= !kiln_client_has(host->feed.subscription.client, bundle->delivered.hex);
        found |= bundle->pulled && programme_uses(&programme, bundle);
    }
    return found && host->face.match && !host->bout.playback.replay;
}

// A match goes on without a film. One in a room cannot, as the others would have to agree.
static void withdraw(Host *host) {
    Feed *feed = &host->feed;
    bool map = feed->unshelved && *feed->map.pack.hex &&
               !kiln_client_has(feed->subscription.client, feed->map.pack.hex);
    bool film = feed->unshelved && !map && find_pulled_films(host);
    feed->stranded |= film && (host->online.room || !host_recast(host));
    feed->stranded &= host->face.match != NULL;
    host->face.delivery.withdrawn = map || feed->stranded;
}

// Updating.

static bool on_progress(void *context, KilnProgress progress) {
    Feed *feed = context;
    feed->done = progress.done;
    feed->total = progress.total;
    return !feed->stopping;
}

static int work(void *context) {
    Feed *feed = context;
    kiln_update_work(feed->update);
    feed->working = false;
    return 0;
}

static void start_work(Feed *feed) {
    feed->working = true;
    feed->thread = SDL_CreateThread(work, "update", feed);
    if (!feed->thread) {
        work(feed);
    }
}

static void begin_update(Feed *feed) {
    const Needs *needs = &feed->needs;
    const char **wanted = g_new(const char *, KILN_ROOM_MAX_PACKS + needs->packs->len);
    KilnUpdateDesc desc = {(const char *const *)needs->items->pdata, needs->items->len, wanted,
                           .progress = on_progress, .context = feed};
    for (; wanted_pack(feed, desc.wanted_count); desc.wanted_count++) {
        wanted[desc.wanted_count] = wanted_pack(feed, desc.wanted_count);
    }

    // A room waits for this update if it asked for it, so what is worn there gets the next.
    for (guint i = 0; i < needs->packs->len && !feed->asked; i++) {
        wanted[desc.wanted_count++] = needs->packs->pdata[i];
    }
    feed->grown &= feed->asked;
    feed->asked = false;
    feed->done = feed->total = 0;
    if (kiln_update_begin(feed->subscription.client, &desc, &feed->update, NULL) != KILN_OK) {
        exit_out_of_memory();
    }
    g_free(wanted);
    start_work(feed);
}

// The player sees only a small note. The cause is in the result, once.
static void end_update(Host *host) {
    Feed *feed = &host->feed;
    KilnError error;
    bool worked = kiln_update_end(feed->update, &error) == KILN_OK;
    feed->update = NULL;
    feed->fetching = feed->asked;
    host->face.delivery.state = worked ? KILN_DELIVERY_CURRENT : KILN_DELIVERY_BEHIND;
    if (!worked && !feed->warned) {
        feed->warned = true;
        Diagnostic warning = subscription_diagnostic(&error, host->call->arena);
        warning.severity = SEVERITY_WARNING;
        diagnostics_add(host->call->diagnostics, warning);
    }
}

static void compare_shelf(Host *host) {
    Digest now = catalogue_digest(host);
    host->feed.unshelved = !kiln_digest_equal(&now, &host->feed.shelved);
}

static void restock_between_matches(Host *host) {
    if (host->feed.unshelved && !host->face.match) {
        host->feed.unshelved = false;
        stock_shelf(host);
    }
}

void feed_want(Host *host, const KilnRoomSet *wanted, bool fetch) {
    Feed *feed = &host->feed;
    if (feed->subscription.client) {
        feed->wanted = wanted;
        feed->asked = feed->fetching = fetch;
        compare_shelf(host);
        restock_between_matches(host);
    }
}

void feed_need(Host *host, Needs needs) {
    Feed *feed = &host->feed;
    feed->grown |= !needs_cover(&feed->needs, &needs);
    needs_release(&feed->needs);
    feed->needs = needs;
    if (feed->subscription.client) {
        compare_shelf(host);
        restock_between_matches(host);
    }
}

static void advance_update(Host *host) {
    Feed *feed = &host->feed;
    SDL_WaitThread(feed->thread, NULL);
    feed->thread = NULL;
    if (kiln_update_advance(feed->update)) {
        start_work(feed);
    } else {
        end_update(host);
    }
    feed->revision++;
    compare_shelf(host);
}

static bool has_errand(Feed *feed) {
    if (!feed->grown || timings_now() < feed->next_errand) {
        return false;
    }
    feed->grown = !needs_are_met(&feed->needs, feed->subscription.client);
    feed->next_errand = feed->grown ? timings_now() + ERRAND_SECONDS : 0;
    return feed->grown;
}

static void poll_update(Host *host) {
    Feed *feed = &host->feed;
    if (feed->update && !feed->working) {
        advance_update(host);
    } else if (!feed->update &&
               (feed->asked || kiln_client_due(feed->subscription.client) || has_errand(feed))) {
        begin_update(feed);
    }
    host->face.delivery.done = feed->done;
    host->face.delivery.total = feed->total;
}

void feed_poll(Host *host) {
    Feed *feed = &host->feed;
    if (!feed->subscription.client) {
        return;
    }
    poll_update(host);
    restock_between_matches(host);
    borrow(host, &feed->map, &host->shelf.slots[host->face.map].bundle->delivered);
    withdraw(host);
}

// Opening and closing.

bool feed_is_wanted(const Call *call) {
    static const Option options[] = {OPTIONS_SUBSCRIPTION};
    bool wanted = false;
    for (size_t i = 0; i < KILN_COUNT(options); i++) {
        wanted |= call_given(call, options[i].name);
    }
    return wanted;
}

bool feed_open(Host *host, bool wait) {
    Call *call = host->call;
    Feed *feed = &host->feed;
    if (!feed_is_wanted(call)) {
        return true;
    }
    const char *store =
        subscription_store(call, path_join(call->arena, host->data_folder, "content"));
    KilnClientDesc desc = {.platform = host->variant.platform, .crashed = crash_was_marked(store)};
    if (!subscription_open(&feed->subscription, call, desc, store)) {
        return false;
    }
    crash_watch(feed->subscription.lock);
    host->face.delivery.state = KILN_DELIVERY_STARTING;
    begin_update(feed);
    while (wait && feed->update) {
        advance_update(host);
    }
    feed->unshelved = false;
    stock_shelf(host);
    return true;
}

void feed_close(Feed *feed) {
    needs_release(&feed->needs);
    if (!feed->subscription.store) {
        return;
    }
    feed->stopping = true;
    SDL_WaitThread(feed->thread, NULL);
    kiln_update_end(feed->update, NULL);
    kiln_loan_end(feed->film.loan);
    kiln_loan_end(feed->map.loan);
    crash_ignore();
    subscription_close(&feed->subscription);
}
