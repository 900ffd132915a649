#include "import/sound/soundset.h"

#include "author/format.h"
#include "author/member.h"
#include "author/text_buffer.h"
#include "base/text.h"
#include "import/draft.h"

#include <string.h>

#define KIND "soundset"
#define CLIP "clip"

// The parameters that say how a clip is played, and not what its file is.
static const char *const playing_keys[] = {"level", "bus", "caption", "loop", "vary", "root"};

static json_t *blocks_of(const Soundset *set) {
    return json_object_get(set->root, "blocks");
}

void soundset_start(Soundset *set, const char *file, const char *id, const char *name) {
    set->root = draft_document(KIND, id, name, json_array());
    const char *text = format_document(set->engine, set->root, set->diagnostics->arena);
    set->source = (Source){file, text, strlen(text)};
}

bool soundset_open(Soundset *set, const Source *source) {
    set->source = *source;
    set->root = source_parse_json(source, set->diagnostics);
    if (set->root && !member_is(set->root, "doc", KIND)) {
        return source_report(source,
                             (Diagnostic){.code = "wrong-kind",
                                          .path = "/doc",
                                          .message = "clips can be added only to a soundset",
                                          .hint = "Name a soundset, or a new file, after -o."},
                             set->diagnostics);
    }
    if (set->root && !json_is_array(blocks_of(set))) {
        return source_report(source,
                             (Diagnostic){.code = "missing-key",
                                          .path = "/blocks",
                                          .message = "the soundset has no list of blocks",
                                          .hint = "Add \"blocks\": []."},
                             set->diagnostics);
    }
    return set->root != NULL;
}

void soundset_release(Soundset *set) {
    json_decref(set->root);
    set->root = NULL;
}

// The number of blocks, when none has that id.
static size_t index_of(const Soundset *set, const char *id) {
    size_t index = 0;
    while (index < json_array_size(blocks_of(set)) &&
           !member_is(json_array_get(blocks_of(set), index), "id", id)) {
        index++;
    }
    return index;
}

bool soundset_has(const Soundset *set, const char *id) {
    return index_of(set, id) < json_array_size(blocks_of(set));
}

static const char *stated(const char *text) {
    return *text ? text : NULL;
}

static json_t *params_of(const KilnAsset *asset, KilnProvenance provenance, bool loop) {
    json_t *params = json_pack("{s{ss si ss*} s{si si si}}", "file", "hash", asset->file->hash,
                               "bytes", asset->file->bytes, "name", stated(asset->file->name),
                               "audio", "frames", asset->audio->frames, "channels",
                               asset->audio->channels, "rate", asset->audio->rate);
    const char *ai = provenance.ai == KILN_AI_UNSTATED ? "" : KilnAiUse_choices[provenance.ai].name;
    json_t *said = json_pack("{ss* ss* ss* ss*}", "author", stated(provenance.author), "licence",
                             stated(provenance.licence), "source", stated(provenance.source), "ai",
                             stated(ai));
    if (json_object_size(said) > 0) {
        json_object_set(params, "provenance", said);
    }
    if (loop) {
        json_object_set_new(params, "loop", json_true());
    }
    json_decref(said);
    return params;
}

static const char *or_else(const char *text, const json_t *old, const char *key, KilnArena *arena) {
    const char *before = member_text(old, key);
    return *text || !before ? text : kiln_arena_print(arena, "%s", before);
}

static KilnProvenance merge_provenance(const KilnAsset *asset, const json_t *old_params,
                                       KilnArena *arena) {
    KilnProvenance merged = *asset->provenance;
    if (!member_is(json_object_get(old_params, "file"), "hash", asset->file->hash)) {
        return merged;
    }
    const json_t *old = json_object_get(old_params, "provenance");
    merged.author = or_else(merged.author, old, "author", arena);
    merged.licence = or_else(merged.licence, old, "licence", arena);
    merged.source = or_else(merged.source, old, "source", arena);
    for (KilnAiUse ai = 0; ai < KilnAiUse_type.count && merged.ai == KILN_AI_UNSTATED; ai++) {
        merged.ai = member_is(old, "ai", KilnAiUse_choices[ai].name) ? ai : merged.ai;
    }
    return merged;
}

static const char *text_at(const Source *source, const char *pointer, KilnArena *arena) {
    Span span = source_find(source, pointer, false, arena);
    return kiln_arena_copy(arena, source->text + span.start, span.end - span.start);
}

// Replaces a part of the text, with the line ends that the rest has.
static void splice(Soundset *set, Span span, const char *text) {
    const Source *source = &set->source;
    const char *line_end = strstr(source->text, "\r\n") ? "\r\n" : "\n";
    TextBuffer buffer;
    FILE *out = text_buffer_open(&buffer);
    fwrite(source->text, 1, span.start, out);
    for (; *text; text++) {
        fputs(*text == '\n' ? line_end : (char[]){*text, 0}, out);
    }
    fputs(source->text + span.end, out);
    set->source.text = text_buffer_close(&buffer, set->diagnostics->arena);
    set->source.size = buffer.size;
}

// The block is laid out as `kiln fmt` would.
static void write_block(Soundset *set, size_t index, json_t *block) {
    KilnArena *arena = set->diagnostics->arena;
    json_t *alone = json_pack("{ss s[O]}", "doc", KIND, "blocks", block);
    Source laid_out = {.text = format_document(set->engine, alone, arena)};
    json_decref(alone);

    size_t count = json_array_size(blocks_of(set));
    if (count == 0) {
        splice(set, source_find(&set->source, "/blocks", false, arena),
               text_at(&laid_out, "/blocks", arena));
        return;
    }
    const char *text = text_at(&laid_out, "/blocks/0", arena);
    const char *pointer = kiln_arena_print(arena, "/blocks/%zu", index - (index == count));
    Span span = source_find(&set->source, pointer, false, arena);
    if (index == count) {
        splice(set, (Span){span.end, span.end}, kiln_arena_print(arena, ",\n    %s", text));
    } else {
        splice(set, span, text);
    }
}

KilnProvenance soundset_put(Soundset *set, const char *id, const KilnAsset *asset, bool loop) {
    size_t index = index_of(set, id);
    json_t *old = json_array_get(blocks_of(set), index);
    const json_t *old_params = json_object_get(old, "p");
    KilnProvenance provenance = merge_provenance(asset, old_params, set->diagnostics->arena);
    json_t *params = params_of(asset, provenance, loop);
    for (size_t i = 0; i < KILN_COUNT(playing_keys); i++) {
        json_t *value = json_object_get(old_params, playing_keys[i]);
        if (value && !json_object_get(params, playing_keys[i])) {
            json_object_set(params, playing_keys[i], value);
        }
    }

    json_t *block = json_pack("{ss ss so}", "b", CLIP, "id", id, "p", params);
    if (json_object_get(old, "b")) {
        json_object_update_missing(block, old);
    }
    write_block(set, index, block);
    if (old) {
        json_array_set_new(blocks_of(set), index, block);
    } else {
        json_array_append_new(blocks_of(set), block);
    }
    return provenance;
}

bool soundset_check(const Soundset *set) {
    json_t *clips = json_array();
    size_t index;
    json_t *block;
    json_array_foreach(blocks_of(set), index, block) {
        if (member_is(block, "b", CLIP)) {
            json_array_append(clips, block);
        }
    }
    const char *id = member_text(set->root, "id");
    json_t *draft = draft_document(KIND, id ? id : "", "", clips);
    bool fits = draft_compile(set->engine, draft, set->source.file, set->diagnostics).data;
    json_decref(draft);
    return fits;
}
