// kiln import sound.
#include "author/disk.h"
#include "base/text.h"
#include "document/value.h"
#include "import/sound/prepare.h"
#include "import/sound/soundset.h"
#include "studio/assets/provenance.h"
#include "studio/assets/store.h"
#include "studio/cli.h"
#include "studio/naming.h"
#include "studio/output.h"
#include "trust/digest.h"

#include <string.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

typedef struct Clip {
    const char *file, *id;
    const char *name; // The file's, with no folder.
    Sound sound;
    Digest hash;
    bool replaces;
    KilnProvenance provenance; // With what the clip that it replaces said of the same file.
} Clip;

typedef struct Import {
    Call *call;
    SoundOptions options;
    KilnProvenance provenance;
    Soundset set;
    const char *mark; // What reading took off the start of its file.
    Clip *clips;      // One for each operand.
} Import;

static bool open_soundset(Import *import) {
    Call *call = import->call;
    const char *file = call_text(call, "output");
    struct stat status;
    if (disk_stat(file, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size == 0) {
        const char *name = naming_from_file(call->arena, file);
        const char *id = naming_choose_id(call, "soundset", name);
        if (id) {
            soundset_start(&import->set, file, id, name);
        }
        return id != NULL;
    }
    Source source;
    if (!source_read(&source, file, MAX_DOCUMENT_MEGABYTES, call->diagnostics) ||
        !soundset_open(&import->set, &source)) {
        return false;
    }
    import->mark = (size_t)status.st_size > source.size ? BYTE_ORDER_MARK : "";
    const char *id = json_string_value(json_object_get(import->set.root, "id"));
    return !call_given(call, "id") || (id && strcmp(id, call_text(call, "id")) == 0) ||
           call_fail(call, "usage", "Leave out --id, or name a new file.",
                     "%s is a soundset with another id", file);
}

static const char *base_name(const char *file, KilnArena *arena) {
    const char *slash = strrchr(file, '/');
    json_t *text = json_text(arena, strcmp(file, "-") == 0 ? "" : slash ? slash + 1 : file);
    char *name = kiln_arena_copy(arena, json_string_value(text), json_string_length(text));
    json_decref(text);
    return kiln_text_length(name) >= 0 ? name : "";
}

// No block may be called "game".
static const char *id_from(const char *name, KilnArena *arena) {
    const char *dot = strrchr(name, '.');
    const char *stem = kiln_arena_copy(arena, name, dot ? (size_t)(dot - name) : strlen(name));
    const char *id = naming_slug(arena, *stem ? stem : "sound");
    return strcmp(id, "game") == 0 ? "game-sound" : id;
}

static bool name_clip(Import *import, size_t index) {
    Call *call = import->call;
    Clip *clip = &import->clips[index];
    clip->file = call->operands[index];
    clip->name = base_name(clip->file, call->arena);
    clip->id =
        call_given(call, "clip") ? call_text(call, "clip") : id_from(clip->name, call->arena);
    for (const Clip *other = import->clips; other < clip; other++) {
        if (strcmp(other->id, clip->id) == 0) {
            return call_fail(call, "usage", "Rename one, or import it by itself with --clip ID.",
                             "%s and %s would both be the clip \"%s\"", other->file, clip->file,
                             clip->id);
        }
    }
    clip->replaces = soundset_has(&import->set, clip->id);
    return !clip->replaces || call_given(call, "force") ||
           call_fail(call, "exists",
                     "Replace it with --force, or choose another id with --clip ID.",
                     "%s already has a sound called \"%s\"", call_text(call, "output"), clip->id);
}

static bool name_clips(Import *import) {
    Call *call = import->call;
    if (call_given(call, "clip") && call->operand_count > 1) {
        return call_fail(call, "usage", "Import the files one at a time.",
                         "--clip names one clip, and there are several files");
    }
    if (call_given(call, "clip") && !kiln_is_name(call_text(call, "clip"), false)) {
        return call_fail(call, "usage", "Use ASCII letters, digits, \"-\" and \"_\".",
                         "--clip cannot be \"%s\"", call_text(call, "clip"));
    }
    bool named = true;
    for (size_t i = 0; i < call->operand_count; i++) {
        named &= name_clip(import, i);
    }
    return named;
}

static void add_clip(Import *import, Clip *clip) {
    clip->hash = kiln_digest_of(clip->sound.bytes);
    KilnAssetFile file = {clip->hash.hex, (KilnInt)clip->sound.bytes.size, clip->name};
    KilnAsset asset = {KILN_MEDIA_VORBIS, &file, &import->provenance, &clip->sound.format};
    clip->provenance = soundset_put(&import->set, clip->id, &asset, import->options.loop);
}

// Every file's problems are reported, unless those so far already overfill a pack.
static bool add_clips(Import *import) {
    Call *call = import->call;
    size_t bytes = 0;
    for (Clip *clip = import->clips; clip < import->clips + call->operand_count; clip++) {
        if (bytes > KILN_MAX_PACK_BYTES && !soundset_check(&import->set)) {
            return false;
        }
        if (sound_prepare(&clip->sound, clip->file, import->options, call->diagnostics)) {
            add_clip(import, clip);
            bytes += clip->sound.bytes.size;
        }
    }
    return call->diagnostics->errors == 0 && soundset_check(&import->set);
}

static const char *text_at(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

static void report(const Import *import) {
    Call *call = import->call;
    json_t *clips = json_array();
    json_t *choices = json_array();
    json_t *mapped = json_array();
    for (const Clip *clip = import->clips; clip < import->clips + call->operand_count; clip++) {
        const Sound *sound = &clip->sound;
        json_t *row = json_pack("{ss so ss sI sb}", "id", clip->id, "file",
                                json_text(call->arena, clip->file), "hash", clip->hash.hex, "bytes",
                                (json_int_t)sound->bytes.size, "replaced", clip->replaces);
        json_object_update_new(row, sound_describe(sound));
        json_array_append_new(clips, row);
        json_array_append_new(mapped, json_pack("{sO ss si}", "layer", json_object_get(row, "file"),
                                                "as", "clip", "count", 1));

        fprintf(call->text, "%s %s: %.3f s, %s, %zu bytes\n", clip->replaces ? "Replaced" : "Added",
                clip->id, (double)sound->format.frames / sound->format.rate,
                sound->format.channels == 1 ? "mono" : "stereo", sound->bytes.size);
        size_t first = json_array_size(choices);
        sound_list_choices(sound, clip->id, import->options, choices, call->arena);
        for (size_t i = first; i < json_array_size(choices); i++) {
            const json_t *choice = json_array_get(choices, i);
            fprintf(call->text, "  %s: %s (%s)\n", text_at(choice, "about"),
                    text_at(choice, "choice"), text_at(choice, "why"));
        }
    }
    call_set(call, "id", json_incref(json_object_get(import->set.root, "id")));
    call_set(call, "clips", clips);
    call_set(call, "choices", choices);
    call_set(call, "mapped", mapped);
    call_set(call, "skipped", json_array());
}

// One warning speaks for all the files: a field is unstated if it is for any of them.
static void warn_of_provenance(const Import *import) {
    KilnProvenance least = import->clips[0].provenance;
    for (size_t i = 1; i < import->call->operand_count; i++) {
        const KilnProvenance *next = &import->clips[i].provenance;
        least =
            (KilnProvenance){*least.author ? next->author : "", *least.licence ? next->licence : "",
                             *least.source ? next->source : "",
                             least.ai != KILN_AI_UNSTATED ? next->ai : KILN_AI_UNSTATED};
    }
    provenance_warn(import->call, &least);
}

// The assets go first, so that the document never names one that is not there.
static void write_files(const Import *import) {
    Call *call = import->call;
    const Source *source = &import->set.source;
    for (size_t i = 0; i < call->operand_count; i++) {
        if (!asset_write(call, source->file, KILN_MEDIA_VORBIS, import->clips[i].sound.bytes)) {
            return;
        }
    }
    const char *text = kiln_arena_print(call->arena, "%s%s", import->mark, source->text);
    if (output_write_text(call, source->file, text)) {
        output_list(call, source->file);
        report(import);
        warn_of_provenance(import);
    }
}

static void run(Call *call) {
    Import import = {call,
                     {call_given(call, "keep-level"), call_given(call, "loop")},
                     .set = {call->engine, call->diagnostics},
                     .mark = "",
                     .clips = KILN_NEW(call->arena, Clip, call->operand_count)};
    if (provenance_read(call, &import.provenance) && output_claim(call, false) &&
        open_soundset(&import) && name_clips(&import) && add_clips(&import)) {
        write_files(&import);
    }
    soundset_release(&import.set);
}

extern const Command command_import_sound;

const KilnTools kiln_sound_tools = {"sound", (const Handler[]){{&command_import_sound, run}, {0}}};
