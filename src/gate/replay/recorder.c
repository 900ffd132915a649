// Records a match into memory that is reserved at the start.
#include "gate/replay/inputs.h"

#include <stdlib.h>
#include <string.h>

enum { MEGABYTE = 1024 * 1024 };

struct Recorder {
    const KilnGame *game;
    Replay replay;
    const char *stopped;
    InputWriter writer; // Of the last leg.

    KilnArena arena; // What the legs point to.
    KilnLoadout worn[KILN_MAX_PLAYERS];
    KilnBytes *packs; // Each only once.
    size_t pack_count, pack_bytes;

    // These start unset, so that pages which a short match never reaches cost nothing.
    ReplayLeg legs[REPLAY_MAX_LEGS];
    uint8_t checks[REPLAY_MAX_TICKS];
    uint8_t inputs[(size_t)REPLAY_MAX_TICKS * INPUTS_MOST_TICK_BYTES];
};

Recorder *recorder_create(const KilnGame *game) {
    Recorder *recorder = malloc(sizeof *recorder);
    if (!recorder) {
        return NULL;
    }
    memset(recorder, 0, offsetof(Recorder, legs));
    recorder->game = game;
    recorder->replay =
        (Replay){game->name, game->build, KILN_ENGINE_API, KILN_ENGINE_SIM, recorder->legs};
    recorder->writer.out = (KilnWriter){recorder->inputs, sizeof recorder->inputs};
    recorder->arena = tool_arena();
    return recorder;
}

void recorder_destroy(Recorder *recorder) {
    if (recorder) {
        kiln_arena_release(&recorder->arena);
        free(recorder);
    }
}

static bool stop(Recorder *recorder, const char *reason) {
    recorder->stopped = recorder->stopped ? recorder->stopped : reason;
    return false;
}

// Equal packs share one copy, which is how the encoder knows to write them once.
static bool keep_pack(Recorder *recorder, KilnBytes pack, KilnBytes *kept) {
    for (size_t i = 0; i < recorder->pack_count; i++) {
        *kept = recorder->packs[i];
        if (kept->size == pack.size && memcmp(kept->data, pack.data, pack.size) == 0) {
            return true;
        }
    }
    recorder->pack_bytes += pack.size;
    if (recorder->pack_bytes > (size_t)REPLAY_MAX_PACK_MEGABYTES * MEGABYTE) {
        return stop(recorder, "a replay holds at most 64 MB of packs");
    }
    *kept = (KilnBytes){kiln_arena_copy(&recorder->arena, pack.data, pack.size), pack.size};
    recorder->packs =
        kiln_arena_grow(&recorder->arena, recorder->packs, recorder->pack_count, sizeof *kept);
    recorder->packs[recorder->pack_count++] = *kept;
    return true;
}

static const KilnItemName *keep_names(KilnArena *arena, const KilnItemName *names, uint32_t count) {
    KilnItemName *kept = KILN_NEW(arena, KilnItemName, count);
    for (uint32_t i = 0; i < count; i++) {
        kept[i].pack = kiln_arena_print(arena, "%s", names[i].pack);
        kept[i].id = kiln_arena_print(arena, "%s", names[i].id);
    }
    return kept;
}

static bool keep_files(Recorder *recorder, const KilnPackFile *files, uint32_t count,
                       const KilnPackFile **kept) {
    KilnPackFile *copies = KILN_NEW(&recorder->arena, KilnPackFile, count);
    *kept = copies;
    for (uint32_t i = 0; i < count; i++) {
        copies[i].hash = kiln_arena_print(&recorder->arena, "%s", files[i].hash);
        if (!keep_pack(recorder, files[i].bytes, &copies[i].bytes)) {
            return false;
        }
    }
    return true;
}

static bool keep_stage(Recorder *recorder, const KilnStageDesc *stage, KilnStageDesc *kept) {
    *kept = (KilnStageDesc){.id = kiln_arena_print(&recorder->arena, "%s", stage->id),
                            .variant.mirror = stage->variant.mirror,
                            .library_count = stage->library_count,
                            .films = keep_names(&recorder->arena, stage->films, stage->film_count),
                            .film_count = stage->film_count,
                            .rehearsed = stage->rehearsed};
    return keep_files(recorder, stage->libraries, stage->library_count, &kept->libraries) &&
           keep_pack(recorder, stage->pack, &kept->pack);
}

// Of two in one tick for one player, only the second would be seen.
static void add_dressing(Recorder *recorder, ReplayLeg *leg, uint32_t player) {
    for (uint32_t i = leg->dressing_count; i-- > 0 && leg->dressings[i].tick == leg->ticks;) {
        if (leg->dressings[i].player == player) {
            leg->dressings[i].loadout = recorder->worn[player];
            return;
        }
    }
    leg->dressings = kiln_arena_grow(&recorder->arena, leg->dressings, leg->dressing_count,
                                     sizeof *leg->dressings);
    leg->dressings[leg->dressing_count++] =
        (ReplayDressing){leg->ticks, player, recorder->worn[player]};
}

bool recorder_dress(Recorder *recorder, uint32_t player, const KilnLoadout *loadout) {
    if (recorder->stopped) {
        return false;
    }
    if (loadout->item_count + recorder->worn[player].item_count == 0) {
        return true;
    }
    ReplayLeg *leg = &recorder->legs[recorder->replay.leg_count - 1];
    if (leg->dressing_count == REPLAY_MAX_DRESSINGS || loadout->pack_count > REPLAY_MAX_LIBRARIES) {
        return stop(recorder, "a replay's leg has at most 1,024 loadouts, of 256 packs each");
    }
    KilnLoadout kept = *loadout;
    kept.items = keep_names(&recorder->arena, loadout->items, loadout->item_count);
    if (!keep_files(recorder, loadout->packs, loadout->pack_count, &kept.packs)) {
        return false;
    }
    recorder->worn[player] = kept;
    add_dressing(recorder, leg, player);
    return true;
}

bool recorder_add_leg(Recorder *recorder, const KilnStageDesc *stage, const KilnMatchDesc *desc,
                      const KilnMatch *match) {
    Replay *replay = &recorder->replay;
    if (recorder->stopped || replay->leg_count == REPLAY_MAX_LEGS) {
        return stop(recorder, "a replay holds at most 4,096 legs");
    }
    if (stage->library_count > REPLAY_MAX_LIBRARIES) {
        return stop(recorder, "a replay's map and films use at most 256 library packs");
    }
    ReplayLeg leg = {.match = *desc,
                     .checks = recorder->checks + replay->ticks,
                     .hash = recorder->game->hash(match)};
    leg.match.drawn = false;
    if (!keep_stage(recorder, stage, &leg.stage)) {
        return false;
    }
    for (uint32_t player = 0; player < desc->players; player++) {
        if (recorder->worn[player].item_count > 0) {
            add_dressing(recorder, &leg, player);
        }
    }
    KilnWriter before = recorder->writer.out;
    recorder->writer =
        (InputWriter){.out = {before.data + before.size, before.capacity - before.size}};
    leg.inputs.data = recorder->writer.out.data;
    replay->legs[replay->leg_count++] = leg;
    return true;
}

bool recorder_resume(Recorder *recorder, const KilnStageDesc *stage, const KilnMatchDesc *desc,
                     const KilnMatch *match, KilnBytes snapshot) {
    KilnBytes kept;
    if (!keep_pack(recorder, snapshot, &kept) || !recorder_add_leg(recorder, stage, desc, match)) {
        return false;
    }
    recorder->legs[recorder->replay.leg_count - 1].snapshot = kept;
    return true;
}

bool recorder_tick(Recorder *recorder, const KilnInput *inputs, const KilnMatch *match) {
    Replay *replay = &recorder->replay;
    if (recorder->stopped || replay->ticks == REPLAY_MAX_TICKS) {
        return stop(recorder, "a replay lasts at most an hour");
    }
    ReplayLeg *leg = &replay->legs[replay->leg_count - 1];
    inputs_write(&recorder->writer, inputs, leg->match.players);
    leg->inputs.size = recorder->writer.out.size;
    leg->hash = recorder->game->hash(match);
    leg->ticks++;
    recorder->checks[replay->ticks++] = (uint8_t)leg->hash;
    return true;
}

const char *recorder_stopped(const Recorder *recorder) {
    return recorder->stopped;
}

const Replay *recorder_replay(const Recorder *recorder) {
    return &recorder->replay;
}
