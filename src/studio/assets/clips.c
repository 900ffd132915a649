#include "studio/assets/clips.h"

#include "media/vorbis.h"
#include "studio/assets/store.h"
#include "trust/digest.h"

#include <stdlib.h>
#include <string.h>

typedef struct Decoded {
    size_t users;
    KilnAudioFormat format;
    float samples[];
} Decoded;

typedef struct Clip {
    Digest hash;
    Decoded *decoded; // NULL when it could not be loaded.
} Clip;

struct Clips {
    size_t count;
    Clip items[]; // In order of hash.
};

// One block's need of a file, and where to look for it.
typedef struct Want {
    const KilnAsset *asset;
    const char *beside;
} Want;

typedef struct Wants {
    Want *items;
    size_t count;
} Wants;

static int compare_wants(const void *first, const void *second) {
    const Want *a = first;
    const Want *b = second;
    int order = strcmp(a->asset->file->hash, b->asset->file->hash);
    return order != 0 ? order : strcmp(a->beside, b->beside);
}

static Wants list_wants(const Content *content, KilnArena *arena) {
    const Libraries *libraries = &content->libraries;
    Wants wants = {0};
    for (uint32_t pack = 0; pack <= libraries->count; pack++) {
        bool library = pack < libraries->count;
        KilnAssets assets =
            kiln_pack_assets(library ? libraries->loaded[pack].pack : content->pack);
        for (uint32_t i = 0; i < assets.count; i++) {
            const KilnAsset *asset = &assets.items[i];
            if (asset->media == KILN_MEDIA_VORBIS) {
                wants.items = kiln_arena_grow(arena, wants.items, wants.count, sizeof(Want));
                wants.items[wants.count++] =
                    (Want){asset, content_file_of(content, asset->node->document)};
            }
        }
    }
    if (wants.count > 0) {
        qsort(wants.items, wants.count, sizeof(Want), compare_wants);
    }
    return wants;
}

// NULL, with the reason in `problem` and its text in `arena`, when it cannot be had.
static Decoded *decode(Want want, KilnProblem *problem, KilnArena *arena) {
    KilnArena scratch = tool_arena();
    AssetFile file = asset_read(want.asset, want.beside, &scratch);
    AssetProblems problems = asset_problems(want.asset, &file, arena);
    Decoded *decoded = NULL;
    *problem = problems.items[0];
    if (problems.count == 0) {
        size_t count = (size_t)file.audio.frames * (size_t)file.audio.channels;
        decoded = malloc(sizeof *decoded + count * sizeof(float));
        const char *fault = decoded ? vorbis_decode(file.bytes, file.audio, decoded->samples)
                                    : "there is no memory for it";
        if (fault) {
            *problem =
                (KilnProblem){.code = "bad-asset",
                              .message = kiln_arena_print(
                                  arena, "the asset %s cannot be decoded, as %s", file.path, fault),
                              .hint = "Import the original again."};
            free(decoded);
            decoded = NULL;
        } else {
            *decoded = (Decoded){0, file.audio};
        }
    }
    kiln_arena_release(&scratch);
    return decoded;
}

static int compare_hash_with_clip(const void *hash, const void *clip) {
    return strcmp(hash, ((const Clip *)clip)->hash.hex);
}

static const Clip *find_clip(const Clips *clips, const char *hash) {
    return clips ? bsearch(hash, clips->items, clips->count, sizeof(Clip), compare_hash_with_clip)
                 : NULL;
}

// The wants all have one hash, and a good copy in any of their folders serves them all.
static Clip load_clip(Call *call, Wants wants, const Clips *previous) {
    const char *hash = wants.items->asset->file->hash;
    const Clip *known = find_clip(previous, hash);
    Clip clip = {.decoded = known ? known->decoded : NULL};
    memcpy(clip.hash.hex, hash, sizeof clip.hash.hex);

    Diagnostic warning = {0};
    for (size_t i = 0; i < wants.count && !clip.decoded; i++) {
        Want want = wants.items[i];
        if (i == 0 || compare_wants(&want, &wants.items[i - 1]) != 0) {
            KilnProblem problem;
            clip.decoded = decode(want, &problem, call->arena);
            warning = clip.decoded
                          ? warning
                          : asset_diagnostic(want.asset, want.beside, &problem, call->arena);
        }
    }
    if (clip.decoded) {
        clip.decoded->users++;
    } else if (!known) {
        warning.severity = SEVERITY_WARNING;
        warning.message = kiln_arena_print(call->arena, "%s, so it is silent", warning.message);
        diagnostics_add(call->diagnostics, warning);
    }
    return clip;
}

Clips *clips_load(Call *call, const Content *content, const Clips *previous) {
    Wants wants = list_wants(content, call->arena);
    Clips *clips = calloc(1, sizeof *clips + wants.count * sizeof(Clip));
    if (!clips) {
        exit_out_of_memory();
    }
    for (size_t first = 0, end = 0; first < wants.count; first = end) {
        const char *hash = wants.items[first].asset->file->hash;
        while (end < wants.count && strcmp(wants.items[end].asset->file->hash, hash) == 0) {
            end++;
        }
        clips->items[clips->count++] =
            load_clip(call, (Wants){&wants.items[first], end - first}, previous);
    }
    return clips;
}

void clips_release(Clips *clips) {
    for (size_t i = 0; clips && i < clips->count; i++) {
        Decoded *decoded = clips->items[i].decoded;
        if (decoded && --decoded->users == 0) {
            free(decoded);
        }
    }
    free(clips);
}

bool clips_find(void *context, const char *hash, KilnSamples *samples) {
    const Clip *clip = find_clip(*(Clips **)context, hash);
    if (!clip || !clip->decoded) {
        return false;
    }
    const KilnAudioFormat *format = &clip->decoded->format;
    *samples = (KilnSamples){clip->decoded->samples, (uint32_t)format->frames,
                             (uint32_t)format->channels, (uint32_t)format->rate};
    return true;
}
