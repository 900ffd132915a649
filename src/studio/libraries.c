#include "studio/libraries.h"

#include "document/pack.h"
#include "studio/path.h"
#include "trust/digest.h"

#include <string.h>

#define LIBRARIES_FOLDER "libraries"

static KilnBytes bytes_of(const Source *source) {
    return (KilnBytes){(const uint8_t *)source->text, source->size};
}

// The name counts too, so that a pack whose start is damaged is not reported as bad JSON.
bool source_is_pack(const Source *source) {
    const char *extension = strrchr(source->file, '.');
    return kiln_looks_like_pack(bytes_of(source)) || (extension && strcmp(extension, ".sbp") == 0);
}

const char *library_path(KilnArena *arena, const char *beside, const char *hash) {
    const char *folder = path_folder(arena, beside);
    if (path_is_in_store(beside)) {
        return path_join(arena, folder, hash);
    }
    bool among = strcmp(path_name(folder), LIBRARIES_FOLDER) == 0;
    return path_join(arena, folder,
                     kiln_arena_print(arena, "%s%s.sbp", among ? "" : LIBRARIES_FOLDER "/", hash));
}

bool refuse_pack(Call *call, const char *file, const KilnError *error) {
    Diagnostic diagnostic = {.file = file,
                             .message = kiln_arena_print(call->arena, "%s", error->message)};
    switch (error->status) {
    case KILN_OUT_OF_MEMORY:
        return call_fail(call, "out-of-memory", "Close something, or simplify the content.", "%s",
                         error->message);
    case KILN_TOO_NEW:
        diagnostic.code = "too-new";
        diagnostic.hint = "Update Kiln.";
        break;
    case KILN_TOO_LARGE:
        diagnostic.code = "too-large";
        diagnostic.hint = "Simplify it.";
        break;
    case KILN_NOT_FOUND:
        diagnostic.code = "missing-library";
        diagnostic.hint = "Name that pack in the same command, or keep the " LIBRARIES_FOLDER
                          " folder that `kiln pack` wrote beside this file.";
        break;
    default:
        diagnostic.code = "bad-pack";
        diagnostic.hint = "Nothing in it was used. Fetch it again, or rebuild it with `kiln pack`.";
        break;
    }
    return diagnostics_add(call->diagnostics, diagnostic);
}

static bool holds(const Libraries *libraries, const char *hash) {
    for (uint32_t i = 0; i < libraries->count; i++) {
        if (strcmp(libraries->loaded[i].hash, hash) == 0) {
            return true;
        }
    }
    return false;
}

static KilnStatus load(Call *call, const Source *source, KilnVariant variant, Libraries *libraries,
                       KilnError *error) {
    KilnPackDesc desc = {bytes_of(source), variant, libraries->loaded, libraries->count};
    KilnPack *pack = NULL;
    KilnStatus status = kiln_pack_load_with(call->engine, &desc, &pack, error);
    if (status != KILN_OK) {
        return status;
    }
    Digest digest = kiln_digest_of(desc.bytes);
    if (holds(libraries, digest.hex)) {
        kiln_pack_destroy(pack);
        return KILN_OK;
    }
    const char *hash = kiln_arena_print(call->arena, "%s", digest.hex);
    libraries->loaded[libraries->count] = (KilnLibrary){hash, pack};
    libraries->files[libraries->count] = (KilnPackFile){desc.bytes, hash};
    libraries->sources[libraries->count++] = *source;
    return KILN_OK;
}

bool libraries_load(Call *call, const Source *sources, size_t count, KilnVariant variant,
                    Libraries *libraries) {
    *libraries = (Libraries){KILN_NEW(call->arena, KilnLibrary, count),
                             KILN_NEW(call->arena, KilnPackFile, count),
                             KILN_NEW(call->arena, Source, count)};
    KilnError *errors = KILN_NEW(call->arena, KilnError, count);
    for (size_t i = 0; i < count; i++) {
        errors[i].status = source_is_pack(&sources[i]) ? KILN_NOT_FOUND : KILN_OK;
    }

    // One that lacks a library is tried again once another has loaded. Hashes cannot form a loop.
    for (bool progress = true; progress;) {
        uint32_t before = libraries->count;
        for (size_t i = 0; i < count; i++) {
            if (errors[i].status == KILN_NOT_FOUND) {
                errors[i].status = load(call, &sources[i], variant, libraries, &errors[i]);
            }
        }
        progress = libraries->count > before;
    }

    bool whole = true;
    for (size_t i = 0; i < count; i++) {
        whole &= errors[i].status == KILN_OK || refuse_pack(call, sources[i].file, &errors[i]);
    }
    return whole;
}

CompileDesc libraries_compile_desc(const Call *call, const Source *sources, size_t count,
                                   const Libraries *libraries) {
    Source *documents = KILN_NEW(call->arena, Source, count + 1);
    CompileDesc desc = {call->engine, documents, 0, libraries->loaded, libraries->count};
    for (size_t i = 0; i < count; i++) {
        documents[desc.count] = sources[i];
        desc.count += !source_is_pack(&sources[i]);
    }
    return desc;
}

void libraries_release(Libraries *libraries) {
    while (libraries->count > 0) {
        kiln_pack_destroy((KilnPack *)libraries->loaded[--libraries->count].pack);
    }
}

static bool pins(const KilnPack *pack, const char *hash) {
    for (uint32_t i = 0; pack && i < kiln_pack_count(pack); i++) {
        const KilnUses *uses = &kiln_pack_document(pack, i)->header.uses;
        for (uint32_t j = 0; j < uses->count; j++) {
            if (strcmp(uses->items[j].hash, hash) == 0) {
                return true;
            }
        }
    }
    return false;
}

bool libraries_need(const Libraries *libraries, const KilnPack *pack, uint32_t index) {
    const char *hash = libraries->loaded[index].hash;
    bool needed = pins(pack, hash);
    for (uint32_t i = index + 1; i < libraries->count && !needed; i++) {
        needed = pins(libraries->loaded[i].pack, hash);
    }
    return needed;
}
