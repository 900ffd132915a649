#include "studio/content.h"

#include "document/pack.h"

#include <string.h>

enum { USUAL_BOTS = 4 };

#define LARGEST_SEED ((UINT64_C(1) << 53) - 1) // What every JSON reader keeps exactly.

Source *content_read(Call *call) {
    Source *sources = KILN_NEW(call->arena, Source, call->operand_count);
    size_t count = 0;
    for (size_t i = 0; i < call->operand_count; i++) {
        count += source_read(&sources[count], call->operands[i], MAX_DOCUMENT_MEGABYTES,
                             call->diagnostics);
    }
    if (count == call->operand_count) {
        return sources;
    }
    if (count > 0 && !source_is_pack(&sources[0])) {
        compile_sources(call->engine, sources, count, false, call->diagnostics);
    }
    return NULL;
}

static KilnBytes bytes_of(const Source *source) {
    return (KilnBytes){(const uint8_t *)source->text, source->size};
}

// The name counts too, so that a pack whose start is damaged is not reported as bad JSON.
bool source_is_pack(const Source *source) {
    const char *extension = strrchr(source->file, '.');
    return kiln_looks_like_pack(bytes_of(source)) || (extension && strcmp(extension, ".sbp") == 0);
}

static bool refuse(Call *call, const char *file, const KilnError *error) {
    if (error->status == KILN_OUT_OF_MEMORY) {
        return call_fail(call, "out-of-memory", "Close something, or simplify the content.", "%s",
                         error->message);
    }
    bool too_new = error->status == KILN_TOO_NEW;
    Diagnostic diagnostic = {
        .code = too_new                           ? "too-new"
                : error->status == KILN_TOO_LARGE ? "too-large"
                                                  : "bad-pack",
        .file = file,
        .message = kiln_arena_print(call->arena, "%s", error->message),
        .hint = too_new ? "Update Kiln."
                : error->status == KILN_TOO_LARGE
                    ? "Simplify it."
                    : "Nothing in it was used. Fetch it again, or rebuild it with `kiln pack`.",
    };
    return diagnostics_add(call->diagnostics, diagnostic);
}

bool content_load(Call *call, const Source *sources, size_t count, Content *content) {
    for (size_t i = 0; i < count && count > 1; i++) {
        if (source_is_pack(&sources[i])) {
            return call_fail(call, "usage", "Give one pack, or only documents.", "%s is a pack",
                             sources[i].file);
        }
    }
    if (source_is_pack(&sources[0])) {
        content->bytes = bytes_of(&sources[0]);
    } else {
        Compiled compiled = compile_sources(call->engine, sources, count, false, call->diagnostics);
        content->bytes = compiled.pack;
        content->subject = compiled.subject;
    }
    KilnError error;
    return content->bytes.data &&
           (kiln_pack_load(call->engine, content->bytes, &content->pack, &error) == KILN_OK ||
            refuse(call, sources[0].file, &error));
}

static const KilnDocument *choose_map(Call *call, const Content *content) {
    const char *wanted = call_given(call, "id") ? call_text(call, "id") : content->subject;
    const char **ids = KILN_NEW(call->arena, const char *, kiln_pack_count(content->pack));
    size_t count = 0;
    for (uint32_t i = 0; i < kiln_pack_count(content->pack); i++) {
        const KilnDocument *document = kiln_pack_document(content->pack, i);
        if (document->kind->playable && (!wanted || strcmp(document->header.id, wanted) == 0)) {
            return document;
        }
        ids[count] = document->header.id;
        count += document->kind->playable;
    }
    if (count > 0) {
        call_fail_unknown(call, "map", wanted, ids, count);
        return NULL;
    }
    diagnostics_add(
        call->diagnostics,
        (Diagnostic){.code = "no-map",
                     .file = call->operands[0],
                     .message = "there is no map here",
                     .hint = "To see a rig, palette or theme, give it with a map that uses it."});
    return NULL;
}

bool content_open_map(Call *call, Content *content) {
    const Source *sources = content_read(call);
    const KilnDocument *map = sources && content_load(call, sources, call->operand_count, content)
                                  ? choose_map(call, content)
                                  : NULL;
    if (!map) {
        return false;
    }
    call_set(call, "id", json_string(map->header.id));
    KilnError error;
    return kiln_scene_create(call->engine, map, &content->scene, &error) == KILN_OK ||
           refuse(call, call->operands[0], &error);
}

bool content_open_stage(Call *call, Content *content) {
    KilnError error;
    const char *id = content->scene->document->header.id;
    call_set(call, "game", json_sprintf("%s %s", call->game->name, call->game->build));
    return call->game->stage_open(
               &(KilnStageDesc){content->bytes, id, content->scene->document->variant},
               &content->stage, &error) == KILN_OK ||
           refuse(call, call->operands[0], &error);
}

void content_release(const Call *call, Content *content) {
    if (content->stage) {
        call->game->stage_close(content->stage);
    }
    kiln_scene_destroy(content->scene);
    kiln_pack_destroy(content->pack);
    *content = (Content){0};
}

bool content_plan_match(Call *call, const Content *content, bool empty, KilnMatchDesc *desc) {
    const KilnFrame *frame = &content->scene->frame;
    uint64_t bots = (uint64_t)kiln_clamp(USUAL_BOTS, frame->min_players, frame->max_players);
    if ((call_given(call, "bots") &&
         !call_number(call, "bots", empty ? 0 : 2, KILN_MAX_PLAYERS, &bots)) ||
        !call_choice(call, "mode", call->game->modes, call->game->mode_count, &desc->mode) ||
        !call_number(call, "seed", 0, LARGEST_SEED, &desc->seed)) {
        return false;
    }
    if (bots > 0 && (bots < (uint64_t)frame->min_players || bots > (uint64_t)frame->max_players)) {
        return call_fail(call, "usage", "Change --bots, or `players` in map.frame.",
                         "the map is for %d to %d players", frame->min_players, frame->max_players);
    }
    desc->players = (uint32_t)bots;
    call_set(call, "seed", json_integer((json_int_t)desc->seed));
    call_set(call, "bots", json_integer(desc->players));
    call_set(call, "mode", json_string(call->game->modes[desc->mode]));
    return bots == 0 || content_needs(call, call->game->bot, "bots");
}

bool content_needs(Call *call, bool present, const char *part) {
    return present ||
           call_fail(call, "unsupported", "Fill in that part of its KilnGame.",
                     "%s has no %s, which %s needs", call->game->name, part, call->command->name);
}
