// Writes a WAV file: of a match, or of a document's sounds one after another.
#include "author/disk.h"
#include "base/text.h"
#include "kiln/block.h"
#include "studio/output.h"
#include "studio/preview/preview.h"

#include <string.h>
#include <strings.h>

enum { GAP_TICKS = KILN_TICK_RATE / 2 };

bool preview_wants_wav(const Call *call) {
    const char *dot = strrchr(call_text(call, "output"), '.');
    return dot && strcasecmp(dot, ".wav") == 0;
}

void preview_hear(Preview *preview, Soundtrack *track) {
    const KilnGame *game = preview->call->game;
    const Playback *playback = preview->playback;
    if (playback && playback->leg > 0 && playback->leg_tick == 1) {
        Clips *before = track->clips;
        track->clips = clips_load(preview->call, &preview->content, before);
        clips_release(before);
    }
    KilnSoundList list = {0};
    game->listen(preview->match, &list);
    kiln_mixer_hear(track->mixer, &list);
    soundtrack_tick(track);

    // The next step will close this stage, and with it the content that is sounding.
    if (playback && (playback->leg_tick == playback->replay->legs[playback->leg].ticks ||
                     playback_will_dress(playback))) {
        kiln_mixer_forget(track->mixer);
    }
}

static void finish(Soundtrack *track, const Output *output) {
    if (!soundtrack_close(track)) {
        output_abandon(output);
    } else if (output_commit(track->call, output)) {
        output_list(track->call, output->file);
    }
}

void preview_write_wav(Preview *preview, KilnTicks length, const char *file) {
    Call *call = preview->call;
    Output output;
    Soundtrack track;
    if (!content_needs(call, call->game->listen, "sound") || !output_begin(call, &output, file)) {
        return;
    }
    if (soundtrack_open(&track, call, &preview->content, output.temporary)) {
        do {
            preview_hear(preview, &track);
        } while (track.ticks < length && preview_step(preview));
        call_set(call, "sound", soundtrack_measure(&track, "sound"));
    }
    finish(&track, &output);
}

typedef struct Programme {
    const KilnNode **clips;
    const char **ids;
    size_t count;
} Programme;

static bool names_part(const Call *call) {
    return call_given(call, "sound") || call_given(call, "section") || call_given(call, "level");
}

// The sounds of the document that --id names, or else of the first that was given. A sound or a
// section that is asked for may be in any of them.
static bool list_sounds(Call *call, const Content *content, Programme *programme) {
    const char *wanted = call_given(call, "id") ? call_text(call, "id")
                         : names_part(call)     ? NULL
                                                : content->subject;
    size_t most = 0;
    for (uint32_t i = 0; i < kiln_pack_count(content->pack); i++) {
        most += kiln_pack_document(content->pack, i)->node_count;
    }
    *programme = (Programme){KILN_NEW(call->arena, const KilnNode *, most),
                             KILN_NEW(call->arena, const char *, most)};
    for (uint32_t i = 0; i < kiln_pack_count(content->pack); i++) {
        const KilnDocument *document = kiln_pack_document(content->pack, i);
        bool chosen = !wanted || strcmp(document->header.id, wanted) == 0;
        for (uint32_t j = 0; chosen && j < document->node_count; j++) {
            if (document->nodes[j].block->voicing) {
                programme->clips[programme->count] = &document->nodes[j];
                programme->ids[programme->count++] = document->nodes[j].id;
            }
        }
    }
    return programme->count > 0 || names_part(call) ||
           call_fail(call, "no-sound", "Give a map, or a document that has sounds.",
                     "there is nothing to hear in %s", wanted ? wanted : content->file);
}

// Narrows the programme to the sound that --sound names, which may be a built-in.
static bool choose_sound(Call *call, Programme *programme) {
    const char *id = call_text(call, "sound");
    const char *builtin = kiln_text_after(id, "builtin:sound/");
    builtin = builtin ? builtin : kiln_text_after(id, "builtin:score/");
    const KilnNode *clip = builtin ? kiln_engine_sound(call->engine, builtin) : NULL;
    for (size_t i = 0; i < programme->count && !clip; i++) {
        const KilnNode *node = programme->clips[i];
        const char *whole =
            kiln_arena_print(call->arena, "%s/%s", node->document->header.id, node->id);
        clip = strcmp(node->id, id) == 0 || strcmp(whole, id) == 0 ? node : NULL;
    }
    if (!clip && programme->count == 0) {
        return call_fail(call, "usage",
                         "Give its soundset too, or name one such as builtin:sound/bell.",
                         "there is no sound \"%s\"", id);
    }
    if (!clip) {
        return call_fail_unknown(call, "sound", id, programme->ids, programme->count);
    }
    programme->clips = KILN_NEW(call->arena, const KilnNode *, 1);
    programme->clips[0] = clip;
    programme->count = 1;
    return true;
}

// Where there are scores, the sounds beside them are only their instruments.
static bool prefer_scores(Call *call, Programme *programme) {
    size_t scores = 0;
    for (size_t i = 0; i < programme->count; i++) {
        if (programme->clips[i]->block->label) {
            programme->clips[scores++] = programme->clips[i];
        }
    }
    programme->count = scores > 0 ? scores : programme->count;
    return scores > 0 || preview_refuse_sections(call);
}

bool preview_refuse_sections(Call *call) {
    return !(call_given(call, "section") || call_given(call, "level")) ||
           call_fail(call, "usage", "Give a score document, and end the output's name in .wav.",
                     "--section and --level are for hearing a score");
}

bool preview_has_room(Soundtrack *track) {
    return !track->call->failed &&
           (track->ticks < PREVIEW_LONGEST ||
            call_fail(track->call, "usage", "Choose one with --sound, or lower --until.",
                      "the sounds last longer than the limit of 10 minutes"));
}

// One that is meant to loop is listed for `held` ticks, and then fades.
static json_t *play(Soundtrack *track, const KilnNode *clip, KilnTicks held, uint64_t seed) {
    KilnSoundInfo info = clip->block->voicing->describe(clip->params);
    KilnSoundList list = {{{clip, .volume = 1, .loop = info.endless}}, .round = seed};
    for (; preview_has_room(track) && (list.tick == 0 || kiln_mixer_voices(track->mixer) > 0);
         list.tick++) {
        list.count = list.tick < (info.endless ? held : 1);
        kiln_mixer_hear(track->mixer, &list);
        soundtrack_tick(track);
    }
    json_t *entry =
        json_pack("{ss ss sb ss}", "id", clip->id, "bus", KilnBus_choices[info.bus].name, "loop",
                  info.endless, "caption", kiln_sound_caption(list.items));
    json_object_update_new(entry, soundtrack_measure(track, clip->id));
    return entry;
}

bool preview_wants_audition(const Call *call, const Content *content) {
    bool playable = false;
    for (uint32_t i = 0; i < kiln_pack_count(content->pack); i++) {
        playable |= kiln_kind_runs(kiln_pack_document(content->pack, i)->kind);
    }
    const char *id = call_given(call, "id") ? call_text(call, "id") : NULL;
    const KilnDocument *named = id ? kiln_pack_find(content->pack, id) : NULL;
    return preview_wants_wav(call) &&
           (names_part(call) || !(named ? kiln_kind_runs(named->kind) : playable));
}

bool preview_spare_originals(Call *call, const Content *content) {
    const char *file = call_text(call, "output");
    const char *name = strrchr(file, '/') ? strrchr(file, '/') + 1 : file;
    KilnAssets assets = kiln_pack_assets(content->pack);
    for (uint32_t i = 0; i < assets.count; i++) {
        if (strcmp(assets.items[i].file->name, name) == 0 && disk_exists(file)) {
            return call_fail(call, "usage", "Name another file.",
                             "the output would replace %s, which may be the original of %s", file,
                             assets.items[i].node->id);
        }
    }
    return true;
}

void preview_audition(Call *call, const Content *content, KilnTicks held) {
    static const char *const idle[] = {"bots", "idle", "tape", "record", "round", "mode"};
    for (size_t i = 0; i < KILN_COUNT(idle); i++) {
        if (call_given(call, idle[i])) {
            call_fail(call, "usage", "Leave it out.", "--%s is for a map's match", idle[i]);
            return;
        }
    }
    Programme programme;
    KilnMatchDesc match = {0};
    Output output;
    if (!content_plan_rules(call, content, &match) || !list_sounds(call, content, &programme) ||
        (call_given(call, "sound") && !choose_sound(call, &programme)) ||
        !prefer_scores(call, &programme) ||
        !output_begin(call, &output, call_text(call, "output"))) {
        return;
    }
    json_object_del(call->result, "mode");
    json_t *sounds = json_array();
    Soundtrack track;
    bool open = soundtrack_open(&track, call, content, output.temporary);
    for (size_t i = 0; open && i < programme.count && !call->failed; i++) {
        if (i > 0) {
            soundtrack_pause(&track, GAP_TICKS);
        }
        uint64_t seed = kiln_hash_text(match.seed, programme.clips[i]->id);
        if (programme.clips[i]->block->label) {
            preview_recite(&track, programme.clips[i], call_given(call, "until") ? held : 0, seed,
                           sounds);
        } else {
            json_array_append_new(sounds, play(&track, programme.clips[i], held, seed));
        }
    }
    call_set(call, "sounds", sounds);
    finish(&track, &output);
}
