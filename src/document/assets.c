// Lists the files that a pack's blocks pin, and checks what can be without reading them.
#include "document/validator.h"

#include <stdlib.h>
#include <string.h>

enum { DECODED_SAMPLE_BYTES = 4 }; // As in a KilnSamples.

static const struct {
    const char *type, *extension;
} media_names[] = {
    [KILN_MEDIA_VORBIS] = {"audio/ogg", "ogg"},
};

const char *kiln_media_type(KilnMedia media) {
    return media_names[media].type;
}

const char *kiln_media_extension(KilnMedia media) {
    return media_names[media].extension;
}

KilnAssets kiln_pack_assets(const KilnPack *pack) {
    return pack->assets;
}

static uint64_t decoded_bytes(const KilnAsset *asset) {
    const KilnAudioFormat *audio = asset->audio;
    return audio ? (uint64_t)audio->frames * (uint64_t)audio->channels * DECODED_SAMPLE_BYTES : 0;
}

// The hash becomes a part of a path or an address, so nothing else may pass for one.
static bool check_hash(KilnValidator *validator, const KilnAssetFile *file) {
    if (strspn(file->hash, "0123456789abcdef") == KILN_HASH_DIGITS) {
        return true;
    }
    kiln_check_report(&validator->check,
                      (KilnProblem){KILN_PLACE(file->hash), "bad-hash",
                                    "a hash has only the digits 0 to 9 and a to f",
                                    "`kiln import` fills it in. It is the file's SHA-256."});
    return false;
}

void kiln_collect_assets(KilnValidator *validator, const KilnDocumentFacts *facts) {
    KilnPack *pack = validator->pack;
    for (uint32_t i = 0; i < validator->document->node_count; i++) {
        const KilnNode *node = validator->check.node = &validator->document->nodes[i];
        if (facts->nodes[i].faulty || !node->block->asset) {
            continue;
        }
        KilnAsset asset = node->block->asset(node->params);
        asset.node = node;
        if (!check_hash(validator, asset.file)) {
            continue;
        }
        KilnAsset *items = kiln_arena_grow(&pack->arena, (void *)pack->assets.items,
                                           pack->assets.count, sizeof asset);
        if (!items) {
            return;
        }
        items[pack->assets.count++] = asset;
        pack->assets.items = items;
    }
}

static int compare_assets(const void *first, const void *second) {
    const KilnAsset *a = first;
    const KilnAsset *b = second;
    int order = strcmp(a->file->hash, b->file->hash);
    if (order == 0) {
        order = strcmp(a->node->document->header.id, b->node->document->header.id);
    }
    return order != 0 ? order : strcmp(a->node->id, b->node->id);
}

void kiln_check_assets(KilnValidator *validator) {
    KilnAssets *assets = &validator->pack->assets;
    KilnAsset *items = (KilnAsset *)assets->items;
    const KilnReporter *reporter = &validator->reporter;
    if (assets->count > 0) {
        qsort(items, assets->count, sizeof *items, compare_assets);
    }
    for (uint32_t i = 0; i < assets->count; i++) {
        KilnAsset *asset = &items[i];
        validator->document = asset->node->document;
        validator->check.node = asset->node;
        asset->repeat = i > 0 && strcmp(items[i - 1].file->hash, asset->file->hash) == 0;
        bool fitted = assets->decoded_bytes <= KILN_MAX_DECODED_BYTES;
        if (!asset->repeat) {
            assets->bytes += (uint64_t)asset->file->bytes;
            assets->decoded_bytes += decoded_bytes(asset);
        }
        if (fitted && assets->decoded_bytes > KILN_MAX_DECODED_BYTES) {
            kiln_check_report(
                &validator->check,
                (KilnProblem){KILN_PLACE(*asset->file), "too-large",
                              "the pack's assets would be over the limit of 256 MB once decoded",
                              "Shorten some, or split them between packs."});
        }
        if (reporter->inspect) {
            reporter->inspect(reporter->context, &validator->check, asset);
        }
    }
}
