// A replay's bytes, as docs/formats.md lays them out.
#include "document/pack.h"
#include "gate/replay/inputs.h"
#include "kiln/network.h"
#include "room/finishers.h"
#include "trust/digest.h"

#include <string.h>

static const uint8_t magic[] = {0x89, 'S', 'B', 'R'};

enum {
    MIRROR = 1,
    NO_HAZARDS = 2,
    NO_FORMULAS = 4,
    RESUMED = 8,
    SKINNED = 16,
    FILMED = 32,
    REHEARSED = 64,
    DRESSED = 128,
    EVERY_SWITCH = 255,
};

// The packs that a file has held so far. A leg names one by its place here.
typedef struct Shelf {
    KilnArena *arena;
    KilnPackFile *packs;
    uint32_t count;
} Shelf;

static void shelve(Shelf *shelf, KilnBytes pack) {
    shelf->packs = kiln_arena_grow(shelf->arena, shelf->packs, shelf->count, sizeof *shelf->packs);
    shelf->packs[shelf->count++] = (KilnPackFile){pack};
}

static void write_pack(KilnWriter *out, Shelf *shelf, KilnBytes pack) {
    uint32_t place = 0;
    while (place < shelf->count && shelf->packs[place].bytes.data != pack.data) {
        place++;
    }
    kiln_write_unsigned(out, place);
    if (place == shelf->count) {
        kiln_write_block(out, pack);
        shelve(shelf, pack);
    }
}

static uint32_t switches_of(const ReplayLeg *leg) {
    static const uint8_t bare[KILN_MAX_PLAYERS][KILN_MAX_WEAPONS];
    const KilnMatchDesc *match = &leg->match;
    return (leg->stage.variant.mirror ? MIRROR : 0) | (match->rules.no_hazards ? NO_HAZARDS : 0) |
           (match->rules.no_formulas ? NO_FORMULAS : 0) | (leg->snapshot.size > 0 ? RESUMED : 0) |
           (memcmp(match->finishers, bare, sizeof bare) != 0 ? SKINNED : 0) |
           (leg->stage.film_count > 0 ? FILMED : 0) | (leg->stage.rehearsed ? REHEARSED : 0) |
           (leg->dressing_count > 0 ? DRESSED : 0);
}

static void write_packs(KilnWriter *out, Shelf *shelf, const KilnPackFile *packs, uint32_t count) {
    kiln_write_unsigned(out, count);
    for (uint32_t i = 0; i < count; i++) {
        write_pack(out, shelf, packs[i].bytes);
    }
}

// Each one's pack is named by its place among `packs`.
static void write_names(KilnWriter *out, const KilnItemName *names, uint32_t count,
                        const KilnPackFile *packs, uint32_t pack_count) {
    kiln_write_unsigned(out, count);
    for (const KilnItemName *name = names; name < names + count; name++) {
        uint32_t place = 0;
        while (place < pack_count && strcmp(packs[place].hash, name->pack) != 0) {
            place++;
        }
        kiln_write_unsigned(out, place);
        kiln_write_text(out, name->id);
    }
}

static void write_dressings(KilnWriter *out, Shelf *shelf, const ReplayLeg *leg) {
    kiln_write_unsigned(out, leg->dressing_count);
    for (uint32_t i = 0; i < leg->dressing_count; i++) {
        const KilnLoadout *worn = &leg->dressings[i].loadout;
        kiln_write_unsigned(out, (uint32_t)leg->dressings[i].tick);
        kiln_write_unsigned(out, leg->dressings[i].player);
        write_packs(out, shelf, worn->packs, worn->pack_count);
        write_names(out, worn->items, worn->item_count, worn->packs, worn->pack_count);
    }
}

static void write_leg(KilnWriter *out, Shelf *shelf, const ReplayLeg *leg) {
    const KilnStageDesc *stage = &leg->stage;
    write_packs(out, shelf, stage->libraries, stage->library_count);
    write_pack(out, shelf, stage->pack);
    kiln_write_text(out, stage->id);

    const KilnMatchDesc *match = &leg->match;
    uint32_t switches = switches_of(leg);
    kiln_write_unsigned(out, switches);
    kiln_write_unsigned(out, match->rules.pace);
    kiln_write_unsigned(out, match->players);
    kiln_write_unsigned(out, match->humans);
    kiln_write_unsigned(out, match->mode);
    kiln_write_unsigned(out, match->first_round);
    kiln_write_wide(out, match->seed);
    if (switches & RESUMED) {
        kiln_write_block(out, leg->snapshot);
    }
    if (switches & SKINNED) {
        kiln_write_finishers(out, match);
    }
    if (switches & FILMED) {
        write_names(out, stage->films, stage->film_count, stage->libraries, stage->library_count);
    }

    kiln_write_block(out, (KilnBytes){leg->checks, (size_t)leg->ticks});
    kiln_write_block(out, leg->inputs);
    kiln_write_wide(out, leg->hash);
    if (switches & DRESSED) {
        write_dressings(out, shelf, leg);
    }
}

static void write_replay(KilnWriter *out, const Replay *replay, KilnArena *arena) {
    Shelf shelf = {arena};
    kiln_write_bytes(out, magic, sizeof magic);
    kiln_write_unsigned(out, REPLAY_FORMAT);
    kiln_write_text(out, replay->game);
    kiln_write_text(out, replay->build);
    kiln_write_unsigned(out, replay->engine_api);
    kiln_write_unsigned(out, replay->engine_sim);
    kiln_write_unsigned(out, replay->leg_count);
    for (uint32_t i = 0; i < replay->leg_count; i++) {
        write_leg(out, &shelf, &replay->legs[i]);
    }
}

KilnBytes replay_encode(const Replay *replay, KilnArena *arena) {
    KilnWriter out = {0};
    write_replay(&out, replay, arena);
    out = (KilnWriter){KILN_NEW(arena, uint8_t, out.size + KILN_PACK_CHECKSUM_SIZE), out.size};
    write_replay(&out, replay, arena);
    kiln_pack_checksum((KilnBytes){out.data, out.size}, out.data + out.size);
    return (KilnBytes){out.data, out.size + KILN_PACK_CHECKSUM_SIZE};
}

// A file that ends within the magic counts too.
static bool starts_like_replay(KilnBytes bytes) {
    return memcmp(bytes.data, magic, bytes.size < sizeof magic ? bytes.size : sizeof magic) == 0;
}

bool replay_is_intact(KilnBytes bytes) {
    uint8_t checksum[KILN_PACK_CHECKSUM_SIZE];
    if (bytes.size < sizeof magic + sizeof checksum || !starts_like_replay(bytes)) {
        return false;
    }
    bytes.size -= sizeof checksum;
    kiln_pack_checksum(bytes, checksum);
    return memcmp(checksum, bytes.data + bytes.size, sizeof checksum) == 0;
}

static KilnBytes read_block(KilnReader *in, uint32_t most) {
    KilnBytes block = kiln_read_block(in);
    in->failed |= block.size > most;
    return in->failed ? (KilnBytes){0} : block;
}

static KilnPackFile *read_pack(KilnReader *in, Shelf *shelf) {
    uint32_t place = kiln_read_unsigned(in, shelf->count);
    if (place == shelf->count) {
        shelve(shelf, read_block(in, KILN_MAX_PACK_BYTES));
    }
    return &shelf->packs[place];
}

static const KilnPackFile *read_packs(KilnReader *in, Shelf *shelf, uint32_t *count) {
    *count = kiln_read_unsigned(in, REPLAY_MAX_LIBRARIES);
    KilnPackFile *packs = KILN_NEW(shelf->arena, KilnPackFile, *count);
    for (uint32_t i = 0; i < *count && !in->failed; i++) {
        KilnPackFile *pack = read_pack(in, shelf);
        if (!pack->hash && !in->failed) {
            Digest digest = kiln_digest_of(pack->bytes);
            pack->hash = kiln_arena_print(shelf->arena, "%s", digest.hex);
        }
        packs[i] = *pack;
    }
    return packs;
}

static void read_stage(KilnReader *in, Shelf *shelf, KilnStageDesc *stage) {
    stage->libraries = read_packs(in, shelf, &stage->library_count);
    stage->pack = read_pack(in, shelf)->bytes;
    stage->id = kiln_read_text(in, shelf->arena);
}

static const KilnItemName *read_names(KilnReader *in, KilnArena *arena, uint32_t count,
                                      const KilnPackFile *packs, uint32_t pack_count) {
    KilnItemName *names = KILN_NEW(arena, KilnItemName, count);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t place = kiln_read_unsigned(in, UINT32_MAX);
        in->failed |= place >= pack_count;
        names[i].pack = in->failed ? "" : packs[place].hash;
        names[i].id = kiln_read_text(in, arena);
    }
    return names;
}

static void read_dressings(KilnReader *in, Shelf *shelf, ReplayLeg *leg) {
    leg->dressing_count = kiln_read_unsigned(in, REPLAY_MAX_DRESSINGS);
    leg->dressings = KILN_NEW(shelf->arena, ReplayDressing, leg->dressing_count);
    for (uint32_t i = 0; i < leg->dressing_count && !in->failed; i++) {
        ReplayDressing *dressing = &leg->dressings[i];
        KilnLoadout *worn = &dressing->loadout;
        dressing->tick = (KilnTicks)kiln_read_unsigned(in, (uint32_t)leg->ticks);
        dressing->player = kiln_read_unsigned(in, UINT32_MAX);
        in->failed |=
            dressing->player >= leg->match.players || (i > 0 && dressing->tick < dressing[-1].tick);
        worn->packs = read_packs(in, shelf, &worn->pack_count);
        worn->item_count = kiln_read_unsigned(in, KILN_MAX_WORN);
        worn->items = read_names(in, shelf->arena, worn->item_count, worn->packs, worn->pack_count);
    }
}

static bool inputs_fill(const ReplayLeg *leg) {
    InputHead head = {leg->inputs};
    for (KilnTicks tick = 0; tick < leg->ticks; tick++) {
        if (!inputs_read(&head, leg->match.players)) {
            return false;
        }
    }
    return head.rest.size == 0 && head.repeats == 0;
}

static void read_leg(KilnReader *in, Shelf *shelf, KilnTicks most_ticks, ReplayLeg *leg) {
    read_stage(in, shelf, &leg->stage);

    KilnMatchDesc *match = &leg->match;
    uint32_t switches = kiln_read_unsigned(in, EVERY_SWITCH);
    leg->stage.variant.mirror = switches & MIRROR;
    match->rules.no_hazards = switches & NO_HAZARDS;
    match->rules.no_formulas = switches & NO_FORMULAS;
    match->rules.pace = (KilnPace)kiln_read_unsigned(in, KilnPace_type.count - 1);
    match->players = kiln_read_unsigned(in, KILN_MAX_PLAYERS);
    match->humans = kiln_read_unsigned(in, UINT32_MAX);
    match->mode = kiln_read_unsigned(in, UINT32_MAX);
    match->first_round = kiln_read_unsigned(in, UINT32_MAX);
    match->seed = kiln_read_wide(in);
    if (switches & RESUMED) {
        leg->snapshot = read_block(in, KILN_MAX_MESSAGE_BYTES);
    }
    if (switches & SKINNED) {
        kiln_read_finishers(in, match);
    }
    if (switches & FILMED) {
        KilnStageDesc *stage = &leg->stage;
        stage->film_count = kiln_read_unsigned(in, KILN_MAX_FILMS);
        stage->films =
            read_names(in, shelf->arena, stage->film_count, stage->libraries, stage->library_count);
    }
    leg->stage.rehearsed = switches & REHEARSED;

    KilnBytes checks = read_block(in, (uint32_t)most_ticks);
    leg->checks = checks.data;
    leg->ticks = (KilnTicks)checks.size;
    leg->inputs = read_block(in, UINT32_MAX);
    leg->hash = kiln_read_wide(in);
    if (switches & DRESSED) {
        read_dressings(in, shelf, leg);
    }
    in->failed = in->failed || !inputs_fill(leg);
}

static bool read_legs(KilnReader *in, KilnArena *arena, Replay *replay) {
    Shelf shelf = {arena};
    replay->leg_count = kiln_read_unsigned(in, REPLAY_MAX_LEGS);
    replay->legs = KILN_NEW(arena, ReplayLeg, replay->leg_count);
    for (uint32_t i = 0; i < replay->leg_count && !in->failed; i++) {
        ReplayLeg *leg = &replay->legs[i];
        read_leg(in, &shelf, REPLAY_MAX_TICKS - replay->ticks, leg);
        replay->ticks += leg->ticks;

        // `inherit` is promised as much.
        in->failed |= leg->match.players != replay->legs[0].match.players ||
                      leg->match.mode != replay->legs[0].match.mode;
    }
    return !in->failed && replay->leg_count > 0 && in->rest.size == 0;
}

#define ANOTHER_COPY "The file has been left as it is. Find another copy, or record it again."

// What is wrong with a replay whose checksum holds. Its code is NULL when nothing is.
static Diagnostic read_body(KilnReader *in, const KilnGame *game, KilnArena *arena,
                            Replay *replay) {
    uint32_t format = kiln_read_unsigned(in, UINT32_MAX);
    if (format > REPLAY_FORMAT) {
        return (Diagnostic){
            .code = "too-new",
            .message = kiln_arena_print(
                arena, "the replay is of format %u, and this Kiln reads only up to format %d",
                format, REPLAY_FORMAT),
            .hint = "Update Kiln."};
    }
    in->failed |= format == 0;
    replay->game = kiln_read_text(in, arena);
    replay->build = kiln_read_text(in, arena);
    replay->engine_api = kiln_read_unsigned(in, UINT32_MAX);
    replay->engine_sim = kiln_read_unsigned(in, UINT32_MAX);
    if (!in->failed && strcmp(replay->game, game->name) != 0) {
        return (Diagnostic){.code = "other-game",
                            .message = kiln_arena_print(arena, "the replay is of %.64s, not of %s",
                                                        replay->game, game->name),
                            .hint = "Play it with that game's tools."};
    }
    if (!in->failed && replay->engine_sim != KILN_ENGINE_SIM) {
        return (Diagnostic){
            .code = "other-sim",
            .message = kiln_arena_print(
                arena, "the replay was recorded with ENGINE_SIM %u, and this is ENGINE_SIM %d",
                replay->engine_sim, KILN_ENGINE_SIM),
            .hint = kiln_arena_print(arena,
                                     "The same inputs would make another match here. Play it with "
                                     "%s %.64s, which recorded it.",
                                     game->name, replay->build)};
    }
    if (!read_legs(in, arena, replay)) {
        return (Diagnostic){.code = "bad-replay",
                            .message = "the replay is damaged: its parts do not fit together",
                            .hint = ANOTHER_COPY};
    }
    return (Diagnostic){0};
}

bool replay_read(Replay *replay, const Source *source, const KilnGame *game,
                 Diagnostics *diagnostics) {
    KilnBytes bytes = {(const uint8_t *)source->text, source->size};
    Diagnostic fault = {.code = "bad-replay",
                        .message = "the replay is cut short or altered: its checksum differs",
                        .hint = ANOTHER_COPY};
    *replay = (Replay){0};
    if (replay_is_intact(bytes)) {
        KilnReader in = {
            {bytes.data + sizeof magic, bytes.size - sizeof magic - KILN_PACK_CHECKSUM_SIZE}};
        fault = read_body(&in, game, diagnostics->arena, replay);
    } else if (!starts_like_replay(bytes)) {
        fault = (Diagnostic){.code = "not-a-replay",
                             .message = "this is not a replay, or its start is damaged",
                             .hint = "Replays are .sbr files, which --record writes."};
    }
    fault.file = source->file;
    return !fault.code || diagnostics_add(diagnostics, fault);
}
