#include "host/state.h"

#include "author/disk.h"
#include "document/signals.h"
#include "studio/peek/glimpse.h"
#include "studio/rpc/local.h"
#include "studio/workspace/workspace.h"

#include <errno.h>
#include <inttypes.h>
#include <unistd.h>

// The repository of the first file, wherever the game was started, or else the folder it was.
static const char *find_home(const Call *call) {
    const char *file =
        call->operand_count > 0 ? disk_real_path(call->arena, *call->operands) : NULL;
    const char *root = file ? workspace_find(call->arena, file) : NULL;
    return root ? root : ".";
}

void peephole_open(Host *host) {
    KilnArena *arena = host->call->arena;
    const char *home = find_home(host->call);
    errno = EADDRINUSE;
    for (int number = 1; number <= MOST_GAMES && errno == EADDRINUSE; number++) {
        const char *address = glimpse_address(arena, home, number);
        if (*address != '@') {
            disk_mkdir(path_folder(arena, address), S_IRWXU | S_IRWXG | S_IRWXO);
        }
        int listener = local_listen(address);
        if (listener >= 0) {
            host->peephole = (Peephole){address, listener};
            return;
        }
    }
    host_warn(host, "no-peek", NULL, "`kiln peek` will not find this game: %s",
              errno == EADDRINUSE ? "too many are running here" : strerror(errno));
}

void peephole_close(Peephole *peephole) {
    if (peephole->address) {
        local_stop(peephole->listener, peephole->address);
    }
}

static json_t *in_millimetres(KilnVec2 vector) {
    return json_pack("[ii]", kiln_to_millimetres(vector.x), kiln_to_millimetres(vector.y));
}

static json_t *list_players(const KilnMatchDesc *desc, const KilnObservation *seen) {
    json_t *players = json_array();
    for (uint32_t player = 0; player < desc->players; player++) {
        json_array_append_new(players, json_pack("{si sb sb}", "player", player, "bot",
                                                 !(desc->humans >> player & 1), "alive", false));
    }
    for (const KilnBody *body = seen->players; body < seen->players + seen->player_count; body++) {
        json_object_update_new(json_array_get(players, body->id),
                               json_pack("{sb si so so sb}", "alive", true, "team", body->team,
                                         "at", in_millimetres(body->at), "velocity",
                                         in_millimetres(body->velocity), "grounded",
                                         body->ground != 0));
    }
    return players;
}

static json_t *list_signals(const KilnDocument *map, const KilnObservation *seen,
                            KilnArena *arena) {
    json_t *signals = json_object();
    for (uint32_t slot = 1; slot < map->signal_count; slot++) {
        const KilnSignal *signal = &map->signals[slot];
        int16_t value = seen->signals[slot];
        bool named = value >= 0 && (uint32_t)value < signal->label_count;
        json_object_set_new(signals, kiln_signal_name(arena, signal),
                            named ? json_string(signal->labels[value]) : json_integer(value));
    }
    return signals;
}

static void describe_match(const Host *host, const KilnMatchDesc *desc, const KilnDocument *map,
                           json_t *state, KilnArena *arena) {
    const KilnGame *game = host->call->game;
    const Bout *bout = &host->bout;
    json_object_update_new(state,
                           json_pack("{si ss sI ss}", "tick", bout->ticks, "hash",
                                     kiln_arena_print(arena, "%016" PRIx64, bout->hash), "seed",
                                     (json_int_t)desc->seed, "mode", game->modes[desc->mode]));
    if (game->observe) {
        KilnObservation seen;
        game->observe(host->face.match, &seen);
        json_object_set_new(state, "players", list_players(desc, &seen));
        json_object_set_new(state, "signals",
                            map ? list_signals(map, &seen, arena) : json_object());
    }
}

static json_t *describe(const Host *host, Job *job) {
    const Slot *slot = &host->shelf.slots[host->face.map];
    const KilnPack *pack = slot->bundle->content.pack;
    const char *id = slot->bundle->ids[slot->index];
    const KilnMatchDesc *desc = &host->bout.desc;

    // A replay carries its own packs, which only the game has loaded.
    Content replayed = {0};
    if (host->bout.playback.replay && host->face.match) {
        const ReplayLeg *leg = &host->bout.playback.replay->legs[host->bout.playback.leg];
        pack = host_load_leg(host, job, &replayed) ? replayed.pack : NULL;
        id = leg->stage.id;
        desc = &leg->match;
    }
    const KilnDocument *map = pack ? kiln_pack_find(pack, id) : NULL;
    const json_t *log = host->reload_log;
    json_t *state =
        json_pack("{si ss ss ss sn s[] s{} sO?}", "process", (int)getpid(), "screen", host->title,
                  "id", id, "name", map ? map->header.name : "", "tick", "players", "signals",
                  "reload", json_array_get(log, json_array_size(log) - 1));
    if (host->face.match) {
        describe_match(host, desc, map, state, &job->arena);
    }
    content_release(&job->call, &replayed);
    return state;
}

void peephole_answer(Host *host) {
    int connection = host->peephole.address ? local_accept(host->peephole.listener) : -1;
    if (connection < 0) {
        return;
    }
    Job *job = job_begin(host->call);
    Glimpse glimpse = {describe(host, job)};
    if (display_capture(&host->display, &glimpse.image)) {
        glimpse_send(connection, &glimpse);
    }
    glimpse_release(&glimpse);
    job_end(job);
    close(connection);
}
