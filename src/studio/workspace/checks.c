#include "studio/workspace/checks.h"

#include "base/text.h"
#include "document/engine.h"
#include "gate/playtest/playtest.h"
#include "studio/aside.h"
#include "studio/workspace/workspace.h"

#include <string.h>

static void check_cap(Call *call, const File *brief, const char *path, const char *noun,
                      size_t count, KilnInt most) {
    if (count > (size_t)most) {
        const char *message =
            kiln_arena_print(call->arena, "the brief allows %d %s%s, and the repository has %zu",
                             most, noun, most == 1 ? "" : "s", count);
        source_report(
            &brief->source,
            (Diagnostic){.code = "over-scope",
                         .path = path,
                         .message = message,
                         .hint = "Remove some, or ask the brief's owner to raise the cap."},
            call->diagnostics);
    }
}

static bool check_kind(Call *call, const File *brief, const char *path, const char *kind) {
    if (kiln_engine_kind(call->engine, kind) || strcmp(kind, PLAYTEST_KIND) == 0) {
        return true;
    }
    KilnGuess guess = {.word = kind};
    const char *listed = PLAYTEST_KIND;
    kiln_guess_offer(&guess, PLAYTEST_KIND);
    for (uint32_t i = 0; i < call->engine->kind_count; i++) {
        kiln_guess_offer(&guess, call->engine->kinds[i]->name);
        listed = kiln_arena_print(call->arena, "%s, %s", listed, call->engine->kinds[i]->name);
    }
    Diagnostic diagnostic = {
        .code = "unknown-key",
        .path = path,
        .allowed = listed,
        .message = kiln_arena_print(call->arena, "there is no kind of document \"%s\"", kind),
        .hint = guess.best ? kiln_arena_print(call->arena, "Did you mean \"%s\"?", guess.best)
                           : "Name a kind, such as \"map\".",
        .repair.key = guess.doubtful ? NULL : guess.best};
    return source_report(&brief->source, diagnostic, call->diagnostics);
}

static void check_brief(Call *call, const File *file) {
    Brief brief = {0};
    form_read(&form_brief, &file->source, &brief, call->diagnostics);
    const char *root = path_folder(call->arena, file->path);
    if (brief.scope.packs.given) {
        check_cap(call, file, "/scope/packs", "pack", packs_of(file->checkout, root).count,
                  brief.scope.packs.value);
    }
    const KindCaps *caps = &brief.scope.documents;
    Files files = caps->count > 0 ? workspace_files(file->checkout, root) : (Files){0};
    for (uint32_t i = 0; i < caps->count; i++) {
        const KindCap *cap = &caps->items[i];
        const char *path = pointer_to_key(call->arena, "/scope/documents", cap->kind);
        size_t count = 0;
        for (size_t j = 0; j < files.count; j++) {
            count += strcmp(files.items[j]->kind, cap->kind) == 0;
        }
        if (check_kind(call, file, path, cap->kind)) {
            check_cap(call, file, path, cap->kind, count, cap->most);
        }
    }
}

bool workspace_check_own(Call *call, const File *file) {
    Call aside = aside_begin(call);
    if (!file->source.text) {
        file_refuse(file, aside.diagnostics);
    } else if (file->sort == SORT_MANIFEST) {
        PackFolder *pack = pack_holding(file->checkout, file->path);
        pack_check_declared(&aside, pack);
        pack_check(&aside, pack);
    } else if (file->sort == SORT_BRIEF) {
        check_brief(&aside, file);
    } else {
        form_read(&form_repository, &file->source, &(Repository){0}, aside.diagnostics);
    }
    return !aside_end(call, &aside, true);
}

void workspace_check_ids(Call *call, Sources sources) {
    json_t *first_with = json_object();
    for (size_t i = 0; i < sources.count; i++) {
        const Origin *origin = source_origin(&sources.items[i]);
        if (!origin || !origin->pack || origin->file->sort != SORT_DOCUMENT || !*origin->file->id) {
            continue;
        }
        const char *id = origin->file->id;
        json_t *index = json_object_get(first_with, id);
        const Origin *other =
            index ? source_origin(&sources.items[json_integer_value(index)]) : origin;
        if (!index) {
            json_object_set_new(first_with, id, json_integer((json_int_t)i));
        } else if (other->pack != origin->pack) {
            const char *message =
                kiln_arena_print(call->arena, "%s has the id %s too", other->file->path, id);
            source_report(&sources.items[i],
                          (Diagnostic){.code = "duplicate-id",
                                       .path = "/id",
                                       .found = id,
                                       .message = message,
                                       .hint = "An id names one document in all of a game's packs. "
                                               "Give each its own."},
                          call->diagnostics);
        }
    }
    json_decref(first_with);
}

void workspace_warn_of_scope(Call *call, const char *root) {
    Call aside = aside_begin(call);
    Checkout checkout = {&aside};
    const File *brief = checkout_read(&checkout, path_join(call->arena, root, WORKSPACE_BRIEF));
    if (brief && brief->source.text) {
        check_brief(&aside, brief);
    }
    for (size_t i = 0; i < aside.diagnostics->count; i++) {
        Diagnostic diagnostic = aside.diagnostics->items[i];
        diagnostic.severity = SEVERITY_WARNING;
        if (strcmp(diagnostic.code, "over-scope") == 0) {
            diagnostics_add(call->diagnostics, diagnostic);
        }
    }
    aside_end(call, &aside, false);
}
