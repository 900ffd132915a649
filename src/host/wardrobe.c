// Keeps every player dressed as things come, go and change.
#include "host/state.h"

#include "gate/builtin.h"

#include <glib.h>

static const KilnRoomView *room_of(const Host *host) {
    return host->online.room ? kiln_room_view(host->online.room) : NULL;
}

// This player.

static bool shares_own(const Host *host, const KilnMatchDesc *desc, uint32_t player) {
    return player == 0 || (host->wardrobe.for_bots && !(desc->humans >> player & 1));
}

void wardrobe_fill_finishers(Host *host, const Programme *programme, KilnMatchDesc *desc) {
    Wearing own = wardrobe_own(host);
    memset(desc->finishers, 0, sizeof desc->finishers);
    for (uint32_t player = 0; player < desc->players && player < KILN_MAX_PLAYERS; player++) {
        if (shares_own(host, desc, player)) {
            wearing_finishers(&own, programme, desc->finishers[player]);
        }
    }
}

// What a skin carries is part of a match's description, so a change goes on as after a reload.
static void follow_finishers(Host *host) {
    Programme programme = host_chosen_programme(host);
    KilnMatchDesc desc = host->bout.desc;
    wardrobe_fill_finishers(host, &programme, &desc);
    if (memcmp(desc.finishers, host->bout.desc.finishers, sizeof desc.finishers) != 0) {
        host_recast(host);
    }
}

void wardrobe_announce(Host *host) {
    Wearing own = wardrobe_own(host);
    KilnRoomLoadout loadout = wearing_announcement(&own, &host->shelf);
    uint32_t left_out = kiln_room_wear(host->online.room, &loadout);
    for (uint32_t i = 0; i < own.count; i++) {
        if ((left_out & ~host->wardrobe.left_out) >> i & 1) {
            host_warn(host, "loadout-too-large", "Wear less, or items that share a pack.",
                      "%s is not worn in this room, as a loadout has at most %d bytes",
                      own.items[i].cosmetic->document->header.id, KILN_MAX_LOADOUT_BYTES);
        }
    }
    host->wardrobe.left_out = left_out;
}

// A room's members.

// A file that both players have will do, as it does for a map.
static const Bundle *find_announced(Host *host, const KilnRoomItem *item, Needs *needs) {
    const KilnGame *game = host->call->game;
    for (size_t i = 0; i < shelf_bundle_count(&host->shelf); i++) {
        const Bundle *bundle = shelf_bundle(&host->shelf, i);
        if (*item->pack ? !*bundle->delivered.hex && g_str_has_prefix(bundle->hash.hex, item->pack)
                        : bundle->builtin == &game->builtins[item->document]) {
            return bundle;
        }
    }
    if (!*item->pack) {
        return NULL;
    }
    needs_add(needs->packs, item->pack);
    return closet_find(host, item->pack);
}

static Wearing wearing_of(Host *host, const KilnRoomLoadout *loadout, Needs *needs) {
    Wearing wearing = {0};
    for (const KilnRoomItem *item = loadout->items; item < loadout->items + loadout->count;
         item++) {
        const Bundle *bundle = find_announced(host, item, needs);
        uint32_t place = *item->pack ? item->document : 0;
        if (bundle && bundle->cosmetic_count > 0 && place < kiln_pack_count(bundle->content.pack)) {
            wearing_add(&wearing, bundle, kiln_pack_document(bundle->content.pack, place));
        }
    }
    return wearing;
}

static void need_films(const Wearing *wearing, Needs *needs) {
    for (const Worn *worn = wearing->items; worn < wearing->items + wearing->count; worn++) {
        const char *film = worn->cosmetic->film;
        if (*film && !g_str_has_prefix(film, BUILTIN_PREFIX)) {
            needs_add(needs->items, film);
        }
    }
}

// Outside a match, members are in the order that they will sit in.
static void cast_members(Host *host, Wearing *players, Needs *needs) {
    const KilnRoomView *room = room_of(host);
    int32_t place = 0;
    for (uint32_t member = 0; member < KILN_MAX_PLAYERS; member++) {
        if (room->members[member].state == KILN_MEMBER_NONE) {
            continue;
        }
        Wearing wearing = wearing_of(host, &room->loadouts[member], needs);
        need_films(&wearing, needs);
        if (!room->shown) {
            players[place++] = wearing;
        } else if (room->members[member].seat != KILN_NO_SEAT) {
            host->online.seated[room->members[member].seat] = room->loadouts[member];
        }
    }
    for (uint32_t seat = 0; room->shown && seat < KILN_MAX_PLAYERS; seat++) {
        players[seat] = wearing_of(host, &host->online.seated[seat], needs);
    }
}

// Works out what each player wears, and tells the room and the store.
static void cast(Host *host, Wearing *players) {
    Wearing own = wardrobe_own(host);
    Needs needs = needs_begin();
    wardrobe_list_owned(host, &needs);
    need_films(&own, &needs);
    if (host->online.room) {
        wardrobe_announce(host);
        cast_members(host, players, &needs);
    } else {
        for (uint32_t player = 0; player < KILN_MAX_PLAYERS; player++) {
            bool wears =
                host->face.match ? shares_own(host, &host->bout.desc, player) : player == 0;
            players[player] = wears ? own : (Wearing){0};
        }
    }
    feed_need(host, needs);
}

// Dressing.

// That of the match in play, or else of the chosen map's showcase. NULL when that is not open.
static Scene *scene_on_show(Host *host) {
    Scene *scene =
        host->face.match ? &host->bout.scene : &host->shelf.slots[host->face.map].showcase;
    return scene->match ? scene : NULL;
}

static Dressed *dressed_on_show(Host *host) {
    Scene *scene = scene_on_show(host);
    return host->bout.shared ? &host->online.dressed : scene ? &scene->dressed : NULL;
}

static KilnStatus put_on(Host *host, uint32_t player, const KilnLoadout *loadout,
                         KilnError *error) {
    if (host->online.request.headless) {
        return KILN_OK;
    }
    return host->bout.shared
               ? kiln_room_dress(host->online.room, player, loadout, error)
               : host->call->game->dress(scene_on_show(host)->match, player, loadout, error);
}

// A recording outlasts the matches of its legs, so it is told even of a new one's bare players.
static void dress_player(Host *host, Dressed *dressed, uint32_t player, const Wearing *wearing) {
    uint64_t identity = wearing_identity(wearing);
    bool changed = identity != dressed->identities[player];
    if (!changed && dressed->stamp != 0) {
        return;
    }
    if (dressed->identities[player] != 0) {
        host_forget(host);
    }
    KilnArena scratch = tool_arena();
    KilnLoadout loadout = wearing_loadout(wearing, &scratch);
    KilnError error;
    if (changed && put_on(host, player, &loadout, &error) != KILN_OK && host->face.match) {
        host_warn(host, "not-worn", NULL, "player %u keeps what they wore, as %s", player + 1,
                  error.message);
    } else if (host->face.match) {
        recorder_dress(host->bout.recorder, player, &loadout);
    }
    dressed->identities[player] = identity;
    kiln_arena_release(&scratch);
}

static void describe(Host *host, const Wearing *players) {
    json_t *lists = json_array();
    for (const Wearing *wearing = players; wearing < players + host->bout.desc.players; wearing++) {
        json_t *ids = json_array();
        for (uint32_t i = 0; i < wearing->count; i++) {
            json_array_append_new(ids,
                                  json_string(wearing->items[i].cosmetic->document->header.id));
        }
        json_array_append_new(lists, ids);
    }
    call_set(host->call, "wearing", lists);
}

static void dress(Host *host, Dressed *dressed, const Wearing *players) {
    uint32_t count = host->face.match ? host->bout.desc.players : KILN_MAX_PLAYERS;
    bool new_assets = false;
    for (uint32_t player = 0; player < count; player++) {
        new_assets |= wearing_identity(&players[player]) != dressed->identities[player] &&
                      wearing_has_assets(&players[player]);
        dress_player(host, dressed, player, &players[player]);
    }
    if (host->face.match) {
        describe(host, players);
    }
    if (host->face.match && new_assets) {
        Job *job = job_begin(host->call);
        host_load_clips(host, &job->call);
        host_end_job(host, job);
    }
}

// It is never zero.
static uint64_t stamp_of(const Host *host) {
    const KilnRoomView *room = room_of(host);
    uint64_t hash = kiln_hash_number(KILN_HASH_START, host->shelf.listing);
    hash = kiln_hash_number(hash, host->feed.revision);
    for (uint32_t member = 0; room && member < KILN_MAX_PLAYERS; member++) {
        const KilnRoomLoadout *loadout = &room->loadouts[member];
        hash = kiln_hash_number(hash, room->members[member].state != KILN_MEMBER_NONE);
        hash = kiln_hash_number(hash, (uint32_t)room->members[member].seat);
        for (uint32_t i = 0; i < loadout->count; i++) {
            hash = kiln_hash_text(hash, loadout->items[i].pack);
            hash = kiln_hash_number(hash, loadout->items[i].document);
        }
    }
    return hash | 1;
}

void wardrobe_follow(Host *host) {
    uint64_t stamp = stamp_of(host);
    Dressed *dressed = dressed_on_show(host);
    if (!host->call->game->dress || host->request.replay.leg_count > 0 ||
        (stamp == host->wardrobe.stamp && (!dressed || stamp == dressed->stamp))) {
        return;
    }
    host->wardrobe.stamp = stamp;
    Wearing players[KILN_MAX_PLAYERS] = {0};
    cast(host, players);
    if (host->bout.scene.match) {
        follow_finishers(host);
    }

    // Either of those may have replaced the match.
    dressed = dressed_on_show(host);
    if (dressed) {
        dress(host, dressed, players);
        dressed->stamp = stamp;
    }
}

void wardrobe_add_content(const Host *host, Content *all, KilnArena *arena) {
    const Shelf *shelf = &host->shelf;
    for (size_t i = 0; i <= shelf->worn_count; i++) {
        if (shelf_bundle(shelf, i)->cosmetic_count > 0) {
            content_add_bundle(all, shelf_bundle(shelf, i), arena);
        }
    }
    for (const Hanger *hanger = host->closet.first; hanger; hanger = hanger->next) {
        if (hanger->bundle.cosmetic_count > 0) {
            content_add_bundle(all, &hanger->bundle, arena);
        }
    }
}
