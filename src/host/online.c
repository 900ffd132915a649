// Enters and leaves a room, keeps it told of what is on the shelf, and gives it its ticks.
#include "host/state.h"

#include "gate/online/pilot.h"
#include "studio/cli.h"
#include "studio/online.h"

#include <glib.h>
#include <sodium.h>

enum { LINGERING_TICKS = 10 * KILN_TICK_RATE };

// Content.

// Past the limit, those that come last on the shelf are left out.
static void take_stock(Host *host) {
    KilnRoomSet *stock = &host->online.stock;
    const Shelf *shelf = &host->shelf;
    *stock = (KilnRoomSet){.no_formulas = host->face.plan.rules.no_formulas};
    for (size_t i = 0; i < shelf_bundle_count(shelf); i++) {
        const Bundle *bundle = shelf_bundle(shelf, i);
        if (bundle->map_count + bundle->film_count > 0) {
            kiln_room_set_add(stock, bundle->hash.hex);
            stock->no_formulas |= bundle->no_formulas;
        }
    }
    host->online.listing = shelf->listing;
}

static int32_t count_held(const KilnRoomSet *offer, const KilnRoomSet *stock) {
    int32_t count = 0;
    for (uint32_t i = 0; i < offer->count; i++) {
        count += kiln_room_set_has(stock, offer->packs[i].hash);
    }
    return count;
}

static void follow_shelf(Host *host) {
    Online *online = &host->online;
    const KilnRoomView *view = kiln_room_view(online->room);
    bool needed = view->phase == KILN_ROOM_FETCHING;
    bool offered = !view->hosting && view->phase != KILN_ROOM_CONNECTING && !view->reconnecting;
    if (offered && online->offer != kiln_room_set_hash(&view->offer)) {
        online->offer = kiln_room_set_hash(&view->offer);
        feed_want(host, &view->offer, needed);
    }
    if (needed && feed_is_fetching(&host->feed)) {
        kiln_room_progress(online->room, host->face.delivery.done, host->face.delivery.total);
    } else if (needed || online->listing != host->shelf.listing) {
        int32_t before = count_held(&view->offer, &online->stock);
        take_stock(host);
        online->fetched += needed ? count_held(&view->offer, &online->stock) - before : 0;
        wardrobe_announce(host); // First, so that the host knows of a film that has just come.
        kiln_room_stock(online->room, &online->stock);
    }
}

static void mark_maps(Host *host, const KilnRoomView *view) {
    Shelf *shelf = &host->shelf;
    for (uint32_t map = 0; map < shelf->count; map++) {
        shelf->cards[map].lacked =
            view && !kiln_room_set_has(&view->shared, shelf->slots[map].bundle->hash.hex);
    }
    uint32_t planned = view && !view->hosting ? online_find_map(shelf, &view->plan) : shelf->count;
    host->face.map = planned < shelf->count ? planned : host->face.map;
}

// Gives its place in its pack.
static uint32_t name_document(const Bundle *bundle, const char *id, KilnRoomPack *name) {
    const KilnPack *pack = bundle->content.pack;
    g_strlcpy(name->hash, bundle->hash.hex, sizeof name->hash);
    return (uint32_t)(kiln_pack_find(pack, id) - kiln_pack_document(pack, 0));
}

static KilnRoomPlan plan_of(const Host *host, KilnMatchDesc desc) {
    Programme programme = host_chosen_programme(host);
    const Bundle *bundle = programme.bundle;
    KilnRoomPlan plan = {.mirror = host->variant.mirror, .match = desc};
    plan.document = name_document(bundle, bundle->ids[programme.map], &plan.pack);
    for (; plan.film_count < programme.reel_count; plan.film_count++) {
        Reel reel = programme.reels[plan.film_count];
        KilnRoomFilm *film = &plan.films[plan.film_count];
        film->document = name_document(reel.bundle, reel.film->header.id, &film->pack);
        film->tag = kiln_room_film_tag(reel.film);
    }
    return plan;
}

void online_propose(Host *host, KilnMatchDesc desc) {
    KilnRoomPlan plan = plan_of(host, desc);
    kiln_room_propose(host->online.room, &plan);
}

KilnStatus online_start(Host *host, KilnMatchDesc desc, KilnError *error) {
    KilnRoomPlan plan = plan_of(host, desc);
    KilnStatus status = kiln_room_start(host->online.room, &plan, error);
    if (status == KILN_OK && host->request.until > 0) {
        kiln_room_finish(host->online.room, host->request.until);
    }
    return status;
}

// Entering and leaving.

// A program that started this one learns from standard error how to join it.
static void announce(Host *host, const char *invitation) {
    Online *online = &host->online;
    g_strlcpy(online->invitation, invitation, sizeof online->invitation);
    if (!kiln_room_view(online->room)->hosting) {
        return;
    }
    if (host->call->for_person) {
        fprintf(stderr, "The room is open. Others join it with --join %s\n", invitation);
    } else {
        print_json_line(stderr, json_pack("{ss ss}", "event", "hosting", "join", invitation));
    }
}

static void announce_address(Host *host, const char *address) {
    KilnArena arena = tool_arena();
    if (g_str_has_prefix(address, "0.0.0.0:")) {
        address = kiln_arena_print(&arena, "%s:0", g_get_host_name());
    }
    announce(host, address_with_port(&arena, address, kiln_enet_info(&host->online.network).port));
    kiln_arena_release(&arena);
}

KilnStatus online_enter(Host *host, const char *invitation, KilnError *error) {
    Online *online = &host->online;
    const char *relay = call_text(host->call, "relay");
    KilnEnetDesc way = {relay || invitation ? NULL : call_text(host->call, "listen"), relay,
                        invitation};
    if (!host->app->input) {
        return kiln_fail(error, KILN_MISUSE, "%s has no online play", host->call->game->name);
    }
    KilnStatus status = kiln_enet_open(&way, &online->network, error);
    if (status != KILN_OK) {
        return status;
    }
    take_stock(host);
    KilnRoomDesc desc = {host->call->game,
                         online->network,
                         .hosting = !invitation,
                         .drawn = !online->request.headless,
                         .name = online->request.name,
                         .delay = online->request.delay,
                         .stock = &online->stock,
                         .load = online_load,
                         .notify = online_notify,
                         .context = host};
    randombytes_buf(&desc.token, sizeof desc.token);
    desc.token |= 1;
    status = kiln_room_open(&desc, &online->room, error);
    if (status != KILN_OK) {
        kiln_enet_close(&online->network);
        return status;
    }
    host->face.online.room = online->room;
    wardrobe_announce(host);
    json_decref(online->desyncs);
    online->desyncs = json_array();
    if (way.listen) {
        announce_address(host, way.listen);
    } else if (invitation) {
        announce(host, invitation);
    }
    return KILN_OK;
}

void online_leave(Host *host) {
    Online *online = &host->online;
    if (!online->room) {
        return;
    }
    json_decref(online->summary);
    online->summary = online_describe(online);
    kiln_room_close(online->room);
    feed_want(host, NULL, false);
    kiln_enet_close(&online->network);
    online->room = host->face.online.room = NULL;
    online->invitation[0] = '\0';
    online->told_of_end = false;
    online->offer = 0;
    host->wardrobe.left_out = 0;
    mark_maps(host, NULL);
    host_show_state(host);
}

// Ticks.

// With no window there is nothing more to do, and nobody to tell but the result.
static void tell_of_end(Host *host, const KilnRoomView *view) {
    const KilnChoice *end = &KilnRoomEnd_choices[view->end];
    Call *call = host->call;
    host->online.told_of_end = true;
    host->leaving |= host->online.request.headless;
    if (host->leaving || view->end != KILN_END_HOST_LEFT) {
        diagnostics_add(
            call->diagnostics,
            (Diagnostic){host->leaving ? SEVERITY_ERROR : SEVERITY_WARNING, end->name,
                         .message = kiln_arena_print(call->arena, "%s", view->error.message),
                         .hint = end->doc});
    }
}

static void start_when_ready(Host *host, const KilnRoomView *view) {
    uint32_t ready = 0;
    for (uint32_t member = 0; member < KILN_MAX_PLAYERS; member++) {
        ready += view->members[member].state == KILN_MEMBER_READY;
    }
    if (ready < host->online.request.wait) {
        return;
    }
    const KilnMapCard *map = &host->shelf.cards[host->face.map];
    KilnMatchDesc desc = host->face.plan;
    uint32_t bots = desc.players > 0 ? desc.players - 1 : 0;
    desc.players = (uint32_t)kiln_clamp((int32_t)(ready + bots), (int32_t)map->min_players,
                                        (int32_t)map->max_players);
    KilnError error;
    host->online.scripted = true;
    if (host_start(host, desc, &error) != KILN_OK) {
        diagnostics_add(
            host->call->diagnostics,
            (Diagnostic){.code = "cannot-start",
                         .message = kiln_arena_print(host->call->arena, "%s", error.message),
                         .hint = "Choose a map that everyone has or can download, and that has "
                                 "room for them all."});
        host->leaving = true;
    }
}

// A host stays until the others have the last tick too.
static bool is_done(Host *host, const KilnRoomView *view) {
    Online *online = &host->online;
    KilnTicks until = host->request.until;
    if (!view->hosting) {
        return (until > 0 && view->confirmed_tick >= until) ||
               (online->request.headless && view->phase == KILN_ROOM_OVER);
    }
    bool over = view->phase == KILN_ROOM_OVER && (until > 0 || online->request.headless);
    return over &&
           (view->agreed_tick == view->confirmed_tick || ++online->lingered > LINGERING_TICKS);
}

void online_tick(Host *host) {
    Online *online = &host->online;
    if (!online->room) {
        return;
    }
    const KilnRoomView *view = kiln_room_view(online->room);
    kiln_room_tick(online->room, online->request.headless
                                     ? pilot_input(host->call->game, online->pilot, view)
                                     : host->app->input(host->screens));
    if (!*online->invitation && *kiln_enet_info(&online->network).code) {
        announce(host, kiln_enet_info(&online->network).code);
    }
    follow_shelf(host);
    if (!view->shown) {
        mark_maps(host, view);
    }
    if (view->hosting && view->phase == KILN_ROOM_LOBBY && online->request.wait > 0 &&
        !online->scripted) {
        start_when_ready(host, view);
    }
    if (view->phase == KILN_ROOM_CLOSED && !online->told_of_end) {
        tell_of_end(host, view);
    }
    host->leaving |= is_done(host, view);
}
