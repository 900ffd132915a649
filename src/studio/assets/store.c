#include "studio/assets/store.h"

#include "author/disk.h"
#include "media/vorbis.h"
#include "studio/output.h"
#include "studio/path.h"
#include "trust/digest.h"

#include <errno.h>
#include <string.h>

const char *asset_path(KilnArena *arena, const char *beside, KilnMedia media, const char *hash) {
    if (path_is_in_store(beside)) {
        return path_join(arena, path_folder(arena, beside), hash);
    }
    const char *slash = strrchr(beside, '/');
    return kiln_arena_print(arena, "%.*sassets/%s.%s", slash ? (int)(slash - beside) + 1 : 0,
                            beside, hash, kiln_media_extension(media));
}

// Gives 0, or an errno. Only a plain file is opened, as a pipe might never answer.
static int read_whole(const char *path, KilnArena *arena, KilnBytes *bytes) {
    struct stat status;
    if (disk_stat(path, &status) != 0) {
        return errno;
    }
    if (!S_ISREG(status.st_mode) || status.st_size > KILN_MAX_PACK_BYTES) {
        return S_ISREG(status.st_mode) ? EFBIG : S_ISDIR(status.st_mode) ? EISDIR : ENOTSUP;
    }
    FILE *stream = disk_fopen(path, "rb");
    if (!stream) {
        return errno;
    }
    uint8_t *data = KILN_NEW(arena, uint8_t, (size_t)status.st_size + 1);
    *bytes = (KilnBytes){data, fread(data, 1, (size_t)status.st_size, stream)};
    int cause = ferror(stream) ? EIO : 0;
    fclose(stream);
    return cause;
}

static bool has_hash(KilnBytes bytes, const char *hash) {
    return strcmp(kiln_digest_of(bytes).hex, hash) == 0;
}

static bool find_built_in(const char *hash, KilnBytes *bytes) {
    for (const KilnBytes *next = studio_assets; next->data; next++) {
        if (has_hash(*next, hash)) {
            *bytes = *next;
            return true;
        }
    }
    return false;
}

static KilnProblem read_problem(AssetFile *file, const KilnAsset *asset, KilnArena *arena) {
    const char *path = file->path;
    int cause = read_whole(path, arena, &file->bytes);
    if (cause == ENOENT && !find_built_in(asset->file->hash, &file->bytes)) {
        return (KilnProblem){
            .code = "missing-asset",
            .message = kiln_arena_print(arena, "the asset %s is missing", path),
            .hint = "Keep the assets folder beside this file, or import the original again."};
    }
    if (cause != 0 && cause != ENOENT && cause != EFBIG) {
        return (KilnProblem){
            .code = "unreadable",
            .message = kiln_arena_print(arena, "cannot read %s: %s", path, strerror(cause)),
            .hint = "Check the path and its permissions."};
    }
    if (cause == EFBIG || !has_hash(file->bytes, asset->file->hash)) {
        return (KilnProblem){
            .code = "altered-asset",
            .message = kiln_arena_print(arena, "the asset %s has been altered or damaged", path),
            .hint = "Its bytes no longer have the hash in its name. Restore it, or if the change "
                    "was meant, import the changed file with --force."};
    }
    const char *fault = vorbis_measure(file->bytes, &file->audio);
    return !fault ? (KilnProblem){0}
                  : (KilnProblem){.code = "bad-asset",
                                  .message = kiln_arena_print(
                                      arena, "the asset %s cannot be used, as %s", path, fault),
                                  .hint = "Make it with `kiln import`."};
}

AssetFile asset_read(const KilnAsset *asset, const char *beside, KilnArena *arena) {
    AssetFile file = {asset_path(arena, beside, asset->media, asset->file->hash)};
    file.problem = read_problem(&file, asset, arena);
    return file;
}

static void compare(AssetProblems *problems, const char *name, const KilnInt *stated, KilnInt real,
                    KilnArena *arena) {
    if (*stated != real) {
        problems->items[problems->count++] = (KilnProblem){
            KILN_PLACE(*stated), "asset-mismatch",
            kiln_arena_print(arena, "%s is %d here, but %d in the asset", name, *stated, real),
            "It describes the file, and cannot change it. Put it back as it was imported.",
            .fix = kiln_arena_print(arena, "%d", real)};
    }
}

AssetProblems asset_problems(const KilnAsset *asset, const AssetFile *file, KilnArena *arena) {
    AssetProblems problems = {0};
    if (file->problem.code) {
        KilnProblem *problem = &problems.items[problems.count++];
        *problem = file->problem;
        problem->place = KILN_PLACE(asset->file->hash);
        problem->message = kiln_arena_print(arena, "%s", problem->message);
        return problems;
    }
    compare(&problems, "bytes", &asset->file->bytes, (KilnInt)file->bytes.size, arena);
    compare(&problems, "frames", &asset->audio->frames, file->audio.frames, arena);
    compare(&problems, "channels", &asset->audio->channels, file->audio.channels, arena);
    compare(&problems, "rate", &asset->audio->rate, file->audio.rate, arena);
    return problems;
}

Diagnostic asset_diagnostic(const KilnAsset *asset, const char *beside, const KilnProblem *problem,
                            KilnArena *arena) {
    return (Diagnostic){.code = problem->code,
                        .file = beside,
                        .message =
                            kiln_arena_print(arena, "%s/%s: %s", asset->node->document->header.id,
                                             asset->node->id, problem->message),
                        .hint = problem->hint};
}

// Assets come in order of hash, so remembering one file spares reading it for each of its blocks.
typedef struct Checker {
    KilnArena *arena;
    AssetFile last; // It keeps only the size of its bytes.
} Checker;

static const AssetFile *survey(Checker *checker, const KilnAsset *asset, const char *beside) {
    const char *path = asset_path(checker->arena, beside, asset->media, asset->file->hash);
    AssetFile *last = &checker->last;
    if (!last->path || strcmp(last->path, path) != 0) {
        KilnArena scratch = tool_arena();
        *last = asset_read(asset, beside, &scratch);
        last->path = path;
        last->bytes.data = NULL;
        if (last->problem.code) {
            last->problem.message = kiln_arena_print(checker->arena, "%s", last->problem.message);
        }
        kiln_arena_release(&scratch);
    }
    return last;
}

static void inspect(void *context, KilnCheck *check, const KilnAsset *asset, const Source *source) {
    AssetProblems problems =
        asset_problems(asset, survey(context, asset, source->file), check->arena);
    for (size_t i = 0; i < problems.count; i++) {
        kiln_check_report(check, problems.items[i]);
    }
}

Inspector assets_inspector(KilnArena *arena) {
    Checker *checker = KILN_NEW(arena, Checker, 1);
    checker->arena = arena;
    return (Inspector){inspect, checker};
}

bool assets_check_pack(Call *call, const KilnPack *pack, const char *file) {
    size_t errors = call->diagnostics->errors;
    Checker checker = {call->arena};
    KilnAssets assets = kiln_pack_assets(pack);
    for (uint32_t i = 0; i < assets.count; i++) {
        const KilnAsset *asset = &assets.items[i];
        AssetProblems problems = asset_problems(asset, survey(&checker, asset, file), call->arena);
        for (size_t j = 0; j < problems.count; j++) {
            diagnostics_add(call->diagnostics,
                            asset_diagnostic(asset, file, &problems.items[j], call->arena));
        }
    }
    return call->diagnostics->errors == errors;
}

bool asset_write(Call *call, const char *beside, KilnMedia media, KilnBytes bytes) {
    struct stat status;
    if (disk_stat(beside, &status) == 0 && !S_ISREG(status.st_mode)) {
        return call_fail(call, "usage", "Name a file in an ordinary folder.",
                         "assets are kept beside the output, and %s is not a plain file", beside);
    }
    Digest digest = kiln_digest_of(bytes);
    const char *path = asset_path(call->arena, beside, media, digest.hex);
    KilnArena scratch = tool_arena();
    KilnBytes old = {0};
    bool there = read_whole(path, &scratch, &old) == 0 && has_hash(old, digest.hex);
    kiln_arena_release(&scratch);
    if (there) {
        return true;
    }
    bool written = output_write(call, path, bytes);
    if (written) {
        output_list(call, path);
    }
    return written;
}
