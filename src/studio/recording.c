#include "studio/recording.h"

#include "author/disk.h"
#include "studio/assets/store.h"
#include "studio/output.h"

#include <string.h>
#include <strings.h>

bool recording_read_tape(Call *call, Tape *tape) {
    Source source;
    return content_needs(call, call->game->control_count > 0, "controls") &&
           source_read(&source, call_text(call, "tape"), MAX_DOCUMENT_MEGABYTES,
                       call->diagnostics) &&
           tape_read(tape, &source, call->game, call->diagnostics);
}

bool recording_plan_tape(Call *call, const Content *content, Tape *tape, KilnMatchDesc *desc) {
    uint64_t bots = 0;
    if (!content_plan_rules(call, content, desc) ||
        (call_given(call, "tape") && !recording_read_tape(call, tape)) ||
        (call_given(call, "bots") && !call_number(call, "bots", 0, KILN_MAX_PLAYERS, &bots))) {
        return false;
    }
    int32_t most = content->most;
    desc->players = tape->players + (uint32_t)bots;
    desc->humans = (1U << tape->players) - 1;
    if (desc->players > (uint32_t)most) {
        return call_fail(call, "usage", "The tape's players and the bots count together.",
                         "the map is for at most %d players", most);
    }
    call_set(call, "players", json_integer(desc->players));
    call_set(call, "bots", json_integer((json_int_t)bots));
    return bots == 0 || content_needs(call, call->game->bot, "bots");
}

bool recording_is_replay_name(const char *file) {
    const char *extension = strrchr(file, '.');
    return extension && strcasecmp(extension, ".sbr") == 0;
}

bool recording_check_name(Call *call) {
    return !call_given(call, "record") || recording_is_replay_name(call_text(call, "record")) ||
           call_fail(call, "usage", "That is how a replay is known.",
                     "the name after --record should end in .sbr");
}

bool recording_begin(Call *call, const Content *content, const KilnMatchDesc *desc,
                     const KilnMatch *match, Recorder **recorder) {
    *recorder = NULL;
    if (!call_given(call, "record")) {
        return true;
    }
    if (!recording_check_name(call) || !content_needs(call, call->game->hash, "hash")) {
        return false;
    }
    *recorder = recorder_create(call->game);
    if (!*recorder) {
        return call_fail(call, "out-of-memory", NULL, "no memory for the recording");
    }
    KilnStageDesc stage = content_stage_desc(content);
    recorder_add_leg(*recorder, &stage, desc, match);
    return true;
}

static void add_packs(Sources *sources, const KilnPackFile *packs, uint32_t count, Call *call) {
    for (const KilnPackFile *pack = packs; pack < packs + count; pack++) {
        Source source = {call->operands[0], (const char *)pack->bytes.data, pack->bytes.size};
        bool known = false;
        for (size_t i = 0; i < sources->count; i++) {
            known |= sources->items[i].text == source.text;
        }
        if (!known) {
            sources_add(sources, source, call->arena);
        }
    }
}

// No pack uses a film's or a cosmetic's, and the map's may be one of them, so content_load would
// not do.
bool recording_load_leg(Call *call, const ReplayLeg *leg, Content *content) {
    const KilnStageDesc *stage = &leg->stage;
    *content = (Content){.file = call->operands[0], .bytes = stage->pack};
    Sources packs = {0};
    add_packs(&packs, stage->libraries, stage->library_count, call);
    for (uint32_t i = 0; i < leg->dressing_count; i++) {
        const KilnLoadout *worn = &leg->dressings[i].loadout;
        add_packs(&packs, worn->packs, worn->pack_count, call);
    }
    Libraries *libraries = &content->libraries;
    if (!switches_read(call, &content->rules, &content->variant) ||
        !libraries_load(call, packs.items, packs.count, content->variant, libraries)) {
        return false;
    }
    KilnPackDesc pack = {stage->pack, content->variant, libraries->loaded, libraries->count};
    KilnError error;
    return kiln_pack_load_with(call->engine, &pack, &content->pack, &error) == KILN_OK ||
           refuse_pack(call, content->file, &error);
}

// A file that cannot be read is not known to be good, so it counts. An empty one has nothing to
// lose.
static bool holds_damaged_replay(const char *file) {
    struct stat old;
    if (disk_stat(file, &old) != 0 || !S_ISREG(old.st_mode) || old.st_size == 0) {
        return false;
    }
    KilnArena scratch = tool_arena();
    Source source;
    bool intact =
        source_read(&source, file, REPLAY_MAX_MEGABYTES, &(Diagnostics){.arena = &scratch}) &&
        replay_is_intact((KilnBytes){(const uint8_t *)source.text, source.size});
    kiln_arena_release(&scratch);
    return !intact;
}

// One that cannot be read was silent in the match too.
static bool copy_assets(Call *call, const Content *content, const char *to) {
    const Libraries *libraries = &content->libraries;
    bool copied = true;
    for (uint32_t pack = 0; pack <= libraries->count; pack++) {
        bool own = pack == libraries->count;
        KilnAssets assets = kiln_pack_assets(own ? content->pack : libraries->loaded[pack].pack);
        for (const KilnAsset *asset = assets.items; asset < assets.items + assets.count && copied;
             asset++) {
            const char *from = content_file_of(content, asset->node->document);
            KilnArena scratch = tool_arena();
            AssetFile file = asset_read(asset, from, &scratch);
            copied = file.problem.code || asset_write(call, to, asset->media, file.bytes);
            kiln_arena_release(&scratch);
        }
    }
    return copied;
}

bool recording_save(Call *call, const Content *content, const Recorder *recorder,
                    const char *file) {
    if (recorder_replay(recorder)->leg_count == 0) {
        return call_fail(call, "too-large", "Simplify the content.", "nothing was recorded, as %s",
                         recorder_stopped(recorder));
    }
    if (holds_damaged_replay(file) && !output_set_aside(call, file, "replay")) {
        return false;
    }
    KilnArena scratch = tool_arena();
    bool written = output_write(call, file, replay_encode(recorder_replay(recorder), &scratch));
    kiln_arena_release(&scratch);
    if (!written) {
        return false;
    }
    output_list(call, file);
    if (!copy_assets(call, content, file)) {
        return false;
    }
    if (recorder_stopped(recorder)) {
        const char *message = kiln_arena_print(call->arena, "the recording stopped early, as %s",
                                               recorder_stopped(recorder));
        diagnostics_add(call->diagnostics,
                        (Diagnostic){SEVERITY_WARNING, "recording-stopped",
                                     kiln_arena_print(call->arena, "%s", file), .message = message,
                                     .hint = "The replay is good as far as it goes."});
    }
    return true;
}
