// A room's match, as the window keeps it: its map and films, its recording and its desyncs.
#include "host/state.h"

#include "studio/online.h"

#include <inttypes.h>

enum { MOST_REPORTED = 16 }; // Desyncs in one room, as each saves a replay.

uint32_t online_find_map(const Shelf *shelf, const KilnRoomPlan *plan) {
    for (uint32_t map = 0; map < shelf->count; map++) {
        const Slot *slot = &shelf->slots[map];
        const KilnPack *pack = slot->bundle->content.pack;
        if (strcmp(slot->bundle->hash.hex, plan->pack.hash) == 0 &&
            plan->document < kiln_pack_count(pack) &&
            strcmp(kiln_pack_document(pack, plan->document)->header.id,
                   slot->bundle->ids[slot->index]) == 0) {
            return map;
        }
    }
    return shelf->count;
}

static Reel find_reel(const Shelf *shelf, const KilnRoomFilm *film) {
    for (size_t i = 0; i < shelf_bundle_count(shelf); i++) {
        const Bundle *bundle = shelf_bundle(shelf, i);
        if (strcmp(bundle->hash.hex, film->pack.hash) == 0 &&
            film->document < kiln_pack_count(bundle->content.pack)) {
            return (Reel){bundle, kiln_pack_document(bundle->content.pack, film->document)};
        }
    }
    return (Reel){0};
}

KilnStatus online_read_plan(const Shelf *shelf, const KilnRoomPlan *plan, Programme *programme,
                            KilnError *error) {
    uint32_t map = online_find_map(shelf, plan);
    *programme = (Programme){0};
    if (map == shelf->count) {
        return kiln_fail(error, KILN_NOT_FOUND, "the host has chosen a map that is not here");
    }
    *programme = (Programme){shelf->slots[map].bundle, shelf->slots[map].index};
    for (uint32_t i = 0; i < plan->film_count; i++) {
        Reel reel = find_reel(shelf, &plan->films[i]);
        if (!reel.film || !kiln_document_film(reel.film)) {
            return kiln_fail(error, KILN_NOT_FOUND, "the host has chosen a film that is not here");
        }
        programme->reels[programme->reel_count++] = reel;
    }
    return KILN_OK;
}

KilnStatus online_load(void *context, const KilnRoomPlan *plan, const KilnStage **stage,
                       KilnError *error) {
    Host *host = context;
    Online *online = &host->online;
    Programme programme;
    KilnStatus status = online_read_plan(&host->shelf, plan, &programme, error);
    if (status != KILN_OK) {
        return status;
    }
    KilnVariant variant = host->variant;
    variant.mirror = plan->mirror;
    host->face.map = online_find_map(&host->shelf, plan);
    online->stage_desc = programme_stage(&programme, variant);
    status = host->call->game->stage_open(&online->stage_desc, &online->stage, error);
    *stage = online->stage;
    if (status == KILN_OK && online->request.headless) {
        status = host->call->game->match_start(online->stage, &plan->match, &online->pilot, error);
    }
    return status;
}

// Events.

static void begin(Host *host, const KilnRoomView *view, const KilnRoomEvent *event) {
    Online *online = &host->online;
    Bout *bout = &host->bout;
    bool fresh = !online->begun;
    if (fresh) {
        recorder_destroy(bout->recorder);
        bout->recorder = recorder_create(bout->game);
        if (!bout->recorder) {
            exit_out_of_memory();
        }
    }
    if (event->snapshot.size > 0) {
        recorder_resume(bout->recorder, &online->stage_desc, &view->plan.match, view->confirmed,
                        event->snapshot);
    } else {
        recorder_add_leg(bout->recorder, &online->stage_desc, &view->plan.match, view->confirmed);
    }
    online->begun = true;
    online->first_tick = bout->ticks = event->tick;
    online->trail = KILN_HASH_START;
    bout->desc = view->plan.match;
    bout->hash = bout->game->hash(view->confirmed);
    bout->shared = (KilnMatch *)view->shown; // The app is given it to read.
    if (fresh) {
        host_enter_match(host);
    }
}

static void record(Host *host, const KilnRoomView *view, const KilnRoomEvent *event) {
    Bout *bout = &host->bout;
    recorder_tick(bout->recorder, event->inputs, view->confirmed);
    bout->ticks = event->tick;
    bout->hash = bout->game->hash(view->confirmed);
    host->online.trail = kiln_hash_number(host->online.trail, bout->hash);
}

static void report_desync(Host *host, const KilnRoomView *view, const KilnDesync *desync) {
    const char *name = view->members[desync->member].name;
    if (json_array_size(host->online.desyncs) == MOST_REPORTED) {
        return;
    }
    json_array_append_new(host->online.desyncs,
                          json_pack("{ss si si ss ss s[ss]}", "player", name, "tick", desync->tick,
                                    "noticed", desync->noticed, "block", desync->block, "field",
                                    desync->field, "values", desync->values[0], desync->values[1]));
    const char *hint = "They have been put back in step. Each player's replay has been saved.";
    if (*desync->field) {
        host_warn(host, "desync", hint, "%s parted from the host at tick %d: %s%s%s is %s, not %s",
                  name, desync->tick, desync->block, *desync->block ? "." : "", desync->field,
                  desync->values[1], desync->values[0]);
    } else {
        host_warn(host, "desync", hint, "%s parted from the host at tick %d", name, desync->tick);
    }
    if (host->online.begun) {
        host->face.save_replay(&host->face);
    }
}

static void end(Host *host) {
    Online *online = &host->online;
    const KilnGame *game = host->call->game;
    host_forget(host);
    if (online->pilot) {
        game->match_end(online->pilot);
    }
    host->bout.shared = online->pilot = NULL;
    online->dressed = (Dressed){0};
    memset(online->seated, 0, sizeof online->seated);
    online->begun = false;
    host_show_state(host);
}

void online_notify(void *context, const KilnRoomEvent *event) {
    Host *host = context;
    const KilnRoomView *view = kiln_room_view(host->online.room);
    switch (event->kind) {
    case KILN_ROOM_BEGAN:
        begin(host, view, event);
        break;
    case KILN_ROOM_CONFIRMED:
        record(host, view, event);
        break;
    case KILN_ROOM_PARTED:
        report_desync(host, view, event->desync);
        break;
    case KILN_ROOM_ENDING:
        end(host);
        break;
    case KILN_ROOM_ENDED:
        if (host->online.stage) {
            host->call->game->stage_close(host->online.stage);
        }
        host->online.stage = NULL;
        break;
    case KILN_ROOM_JOINED:
    case KILN_ROOM_LEFT:
        notices_say(&host->notices, NOTICE_GOOD, "%s has %s.", event->member->name,
                    event->kind == KILN_ROOM_JOINED ? "joined" : "left");
        break;
    }
}

// The result.

json_t *online_describe(const Online *online) {
    const KilnRoomView *view = kiln_room_view(online->room);
    const KilnRoomCounts *counts = &view->counts;
    json_t *members = json_array();
    for (const KilnMember *member = view->members; member < view->members + KILN_MAX_PLAYERS;
         member++) {
        if (member->state != KILN_MEMBER_NONE) {
            json_array_append_new(members, json_string(member->name));
        }
    }
    KilnDrops drops = kiln_enet_info(&online->network).drops;
    drops.malformed += counts->drops.malformed;
    drops.replayed += counts->drops.replayed;
    drops.flooding += counts->drops.flooding;
    return json_pack("{sb so si si so si so sI sI sI sI sI sI sO so}", "hosting", view->hosting,
                     "members", members, "packs", view->shared.count, "fetched", online->fetched,
                     "set", json_sprintf("%016" PRIx64, kiln_room_set_hash(&view->shared)), "from",
                     online->first_tick, "trail", json_sprintf("%016" PRIx64, online->trail),
                     "rollbacks", (json_int_t)counts->rollbacks, "replayedTicks",
                     (json_int_t)counts->replayed_ticks, "deepestRollback",
                     (json_int_t)counts->deepest_rollback, "stalls", (json_int_t)counts->stalls,
                     "lateInputs", (json_int_t)counts->late_inputs, "reconnections",
                     (json_int_t)counts->reconnections, "desyncs", online->desyncs, "dropped",
                     drops_to_json(drops));
}
